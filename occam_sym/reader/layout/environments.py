"""Environments inside a display: alignments, which only break its rows; cases; and matrices."""

from occam_sym.reader.layout import vocabulary as known
from occam_sym.reader.layout.nodes import ROW, Node, bad, split, split_at
from occam_sym.reader.layout.run import Run
from occam_sym.reader.tex.stream import END
from occam_sym.reader.tex.tokens import Token


def read(run: Run, token: Token, name: str) -> None:
    if name in known.ALIGNMENTS | known.WITH_AN_ARGUMENT and run.stream.peek() == "[":
        run.stream.optional()
    if name in known.WITH_AN_ARGUMENT:
        run.stream.argument()
    tokens, depth = [], 1
    while (part := run.stream.take()) is not END:
        depth += part.text.startswith(r"\begin{") - part.text.startswith(r"\end{")
        if not depth:
            break
        tokens.append(part)
    is_ruled = name.endswith("matrix")  # a rule there only draws a row or a column
    inner = run.inner([part for part in tokens if not (is_ruled and part.text in (r"\vrule", r"\vline"))])
    last = run.nodes[-1] if run.nodes else None
    is_layout = name in known.ALIGNMENTS or name == "array"
    has_conditions = any(node.kind == "text" or node.is_relation for node in inner.arranged())
    if is_layout and last and last.is_sign(r"\{") and has_conditions:
        name = "cases"
        run.nodes.pop()
    is_cases = name.endswith("cases")
    if is_cases and run.stream.peek() == r"\right" and name == "cases" and is_layout:
        run.stream.visible()
        run.stream.argument()
    if is_cases and _is_system(inner.arranged()):
        if any(node.is_connective for node in run.nodes[-1:]):  # its later rows are no claims of their own
            run.add(bad("a system in a statement", r"join its rows with \text{and} or \text{or}", token))
        else:
            run.splice(inner)
    elif is_cases or not is_layout or (name == "array" and last and last.is_sign("(", "[", r"\lvert", "|")):
        kind = "cases" if is_cases else "matrix" if name == "array" else name
        run.add(Node("rows", kind, token, (inner.arranged(),)))
    else:
        run.splice(inner)
        if last and last.is_sign(r"\{") and run.stream.accept(r"\right"):
            run.add(Node("sign", r"\}", run.stream.single()))


def _is_system(nodes: list[Node]) -> bool:
    """Whether a brace gathers equations, and no cases of a value."""
    first, *later = split_at(split_at(nodes, ROW)[0], "&")
    value = split(first, lambda node: node.kind == "text")[0][0]
    return any(node.is_relation for node in (*value, *(later[0][:1] if later else ())))
