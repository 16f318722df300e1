"""Pairs the brackets and bars in a flat run of nodes, and attaches the scripts."""

from dataclasses import replace

from occam_sym.reader.layout.nodes import ROW, Node, bad, spell, split
from occam_sym.reader.layout.vocabulary import BRACKETS, MATRIX_PRODUCTS
from occam_sym.reader.tex.tokens import Unread

MAX_NESTING = 40
UNBALANCED = "unbalanced brackets"

_CLOSERS = frozenset(BRACKETS.values())
_BARS = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}
_LOOKALIKES = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}
_SPLIT_NAMES = {
    (rf"\{font}{{{word[0]}}}", word[1:]): word
    for word in ("Var", "Pr", "Prob", "Cov")
    for font in ("mathbb", "mathbf")
}
_SMALL_OPERATORS = {r"\cup": r"\bigcup", r"\cap": r"\bigcap", r"\lor": r"\bigvee", r"\land": r"\bigwedge"}
_SMALL_OPERATORS |= {r"\oplus": r"\bigoplus", r"\otimes": r"\bigotimes", r"\sqcup": r"\bigsqcup"}
_THICK_SPACE = 5
_MARKS = {r"\prime": "'", "*": "^*"}


def too_deep(node: Node) -> Unread:
    return Unread("deep nesting", f"a formula is nested at most {MAX_NESTING} deep", node.at)


def arrange(flat: list[Node], *, depth: int = 0) -> list[Node]:
    levels: list[list[Node]] = [[]]  # each but the first starts with its opening bracket
    for node in _with_round_ends(flat):
        last = levels[-1][-1] if levels[-1] else None
        if last and last.is_plain and not node.gap and (word := _split_name(last, node)):
            levels[-1][-1] = replace(last, kind="name", text=word)
        elif node.kind == "sign" and node.text in BRACKETS:
            levels.append([node])
            if len(levels) + depth > MAX_NESTING:
                raise too_deep(node)
        elif node.kind == "sign" and node.text in _CLOSERS:
            _close(levels, node)
        else:
            levels[-1].append(node)
    while len(levels) > 1:
        _abandon(levels)
    return _finished(levels[0], in_brackets=False)


def _split_name(first: Node, rest: Node) -> str | None:
    r"""The name that two adjacent pieces spell together, as in `\mathbb{V}\mathrm{ar}` and `\mathbf{Pr}`."""
    if (first.text, rest.text) == (r"\mathbf{P}", r"\mathbf{r}"):
        return "Pr"
    return _SPLIT_NAMES.get((first.text, rest.text)) if rest.kind == "name" else None


def _with_round_ends(flat: list[Node]) -> list[Node]:
    """The intervals `]0, 1[`, `[0, 1[` and `]0, 1]`, after the sign of membership, with their usual brackets."""
    result = list(flat)
    for start, opener in enumerate(flat):
        if start and opener.is_sign("[", "]") and flat[start - 1].is_sign(r"\in", r"\notin", r"\subset"):
            end = next((i for i in range(start + 1, len(flat)) if flat[i].is_sign("[", "]")), start)
            is_ended = end + 1 == len(flat) or flat[end + 1].kind in ("sign", "text", "script")
            is_ended &= end + 1 == len(flat) or not flat[end + 1].is_sign("-", "(", "|")
            if is_ended and sum(node.is_sign(",", ";") for node in flat[start:end]) == 1:
                result[start] = replace(opener, text="(" if opener.text == "]" else "[")
                result[end] = replace(flat[end], text=")" if flat[end].text == "[" else "]")
    return result


def _close(levels: list[list[Node]], closer: Node) -> None:
    inner = levels[-1]
    is_interval = inner and inner[0].text + closer.text in ("(]", "[)") and any(n.is_sign(",") for n in inner)
    if not is_interval:
        if all(BRACKETS[level[0].text] != closer.text for level in levels[1:]):
            inner.append(_unpaired(closer))
            return
        while BRACKETS[levels[-1][0].text] != closer.text:
            _abandon(levels)
    opener, *inside = levels.pop()
    levels[-1].append(_group(opener, _finished(inside, in_brackets=True), closer))


def _abandon(levels: list[list[Node]]) -> None:
    opener, *inside = levels.pop()
    levels[-1] += [_unpaired(opener), *inside]


def _unpaired(bracket: Node) -> Node:
    if bracket.text in _BARS:  # `\left|` may be closed by a plain bar
        return replace(bracket, text=_BARS[bracket.text])
    return bad(UNBALANCED, f"{bracket.text} has no partner", bracket.at)


def _group(opener: Node, inside: list[Node], closer: Node) -> Node:
    text = " ".join(_BARS.get(bracket.text, bracket.text) for bracket in (opener, closer))
    if text == "| |" and len(inside) == 1 and inside[0].is_group("|") and inside[0].is_plain:
        text, inside = r"\| \|", inside[0].parts[0]  # a norm, typed as \left|\left|
    return Node("group", text, opener.at, (inside,), gap=opener.gap)


def _finished(nodes: list[Node], *, in_brackets: bool) -> list[Node]:
    if in_brackets:
        nodes = [node for node in nodes if not node.is_sign("&", ROW)]
    nodes = _with_thousands(nodes, in_brackets=in_brackets)
    if not any(node.is_sign("|", r"\|") for node in nodes):
        return _attached(nodes)
    runs, cuts = split(nodes, lambda node: node.is_relation or node.is_connective or node.is_sign(","))
    result = []
    for i, run in enumerate(runs):
        paired = _paired_bars(_with_double_bars(run))
        is_tight = all(node.gap < _THICK_SPACE for node in run if node.is_sign("|"))
        if is_tight and _has_stray_bar(paired) and not _has_stray_bar(singly := _paired_bars(run)):
            paired = singly  # as in ||a| - |b||
        result += [*paired, *cuts[i : i + 1]]
    return _attached(result)


def _has_stray_bar(nodes: list[Node]) -> bool:
    inside = (part for node in nodes if node.is_group(r"\|") for part in node.parts[0])
    return any(node.is_sign(r"\mid", r"\|") for node in (*nodes, *inside))


def _with_thousands(nodes: list[Node], *, in_brackets: bool) -> list[Node]:
    """`10,000` as one number. In brackets, `(1,200)` stays a pair."""
    result: list[Node] = []
    for node in nodes:
        follows = len(result) > 1 and result[-1].is_sign(",") and result[-2].kind == node.kind == "number"
        tight = follows and is_unspaced(result[-2], result[-1], node) and "." not in result[-2].text
        is_triple = len(node.text.split(".")[0]) == 3 and (not in_brackets or node.text[0] == "0")
        if tight and is_triple and result[-2].text != "0":
            result[-2:] = [replace(result[-2], text=result[-2].text + node.text)]
        else:
            result.append(node)
    return result


def is_unspaced(digits: Node, comma: Node, more: Node) -> bool:
    """Whether the comma stands between digits with no space, as in `1,5` or `1{,}5`."""
    is_braced = comma.at.column > digits.at.column + len(digits.text)
    return (
        more.gap <= 0 and more.at.line == comma.at.line and more.at.column <= comma.at.column + 1 + is_braced
    )


def _with_double_bars(nodes: list[Node]) -> list[Node]:
    result: list[Node] = []
    open_bars = 0
    for node in nodes:
        if node.is_sign("|") and result and result[-1].is_sign("|") and node.gap <= 0 and open_bars % 2:
            result[-1] = replace(result[-1], text=r"\|")
            open_bars -= 1
        else:
            result.append(node)
            open_bars += node.is_sign("|")
    return result


def _paired_bars(nodes: list[Node]) -> list[Node]:
    """Pair the bars. A bar closes after a whole operand and opens elsewhere; one that never closes is a separator."""
    levels: list[list[Node]] = [[]]
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        inner = levels[-1]
        is_spaced = len(levels) == 1 and inner and after and min(node.gap, after.gap) >= _THICK_SPACE
        if is_spaced and node.is_sign("|", r"\|") and not inner[-1].joins:
            inner.append(replace(node, text=r"\mid") if node.text == "|" else node)
        elif not node.is_sign("|", r"\|"):
            inner.append(node)
        elif len(levels) > 1 and inner[0].text == node.text and len(inner) > 1 and not _awaits(inner):
            levels.pop()
            levels[-1].append(_group(inner[0], _attached(inner[1:]), node))
        elif len(levels) > MAX_NESTING:
            raise too_deep(node)
        else:
            levels.append([node])
    for bar, *inside in levels[1:]:
        levels[0] += [replace(bar, text=r"\mid") if bar.text == "|" else bar, *inside]
    return levels[0]


def _awaits(inner: list[Node]) -> bool:
    is_placeholder = len(inner) == 2 and inner[1].is_sign(r"\cdot")
    return (inner[-1].joins or inner[-1].is_prefix) and not is_placeholder


def _attached(nodes: list[Node]) -> list[Node]:
    result: list[Node] = []
    for node in nodes:
        if node.kind == "name" and _ends_in_dot(result) and not node.gap and not node.is_prefix:
            result[-2:] = [replace(result[-2], text=f"{result[-2].text}.{spell([node])}")]  # as in x.grad
        elif node.kind != "script":
            result.append(node)
        elif result and node.text == "_" and _starts_an_operator(result):
            result[-1] = replace(result[-1], text=_SMALL_OPERATORS[result[-1].text], sub=node.parts[0])
        elif not result or not _takes_a_script(result[-1], node.text):
            result.append(bad("a script on nothing", f"put {node.text} after its base", node.at))
        elif node.parts[0]:
            result[-1] = _scripted(result[-1], node.text, node.parts[0])
    return result


def _starts_an_operator(nodes: list[Node]) -> bool:
    r"""Whether the nodes start a big operator, as `\cup_i` does. Between two factors, `\otimes_k` is a plain
    product.
    """
    is_first = len(nodes) == 1 or nodes[-2].kind == "sign"
    return nodes[-1].is_sign(r"\cup", r"\cap") or (is_first and nodes[-1].is_sign(*_SMALL_OPERATORS))


def _takes_a_script(base: Node, mark: str) -> bool:
    is_a_mode_product = mark == "_" and base.is_sign(r"\times", *MATRIX_PRODUCTS)
    return not base.joins or base.is_relation or is_a_mode_product


def _ends_in_dot(nodes: list[Node]) -> bool:
    return len(nodes) > 1 and nodes[-1].is_sign(".") and nodes[-2].kind == "symbol"


def _scripted(base: Node, mark: str, script: list[Node]) -> Node:
    while mark == "^" and base.is_letter and script and script[0].is_sign(*_MARKS) and script[0].is_plain:
        text = base.text if base.kind == "symbol" else rf"\mathrm{{{base.text}}}"
        base, script = replace(base, kind="symbol", text=text + _MARKS[script[0].text]), script[1:]
    if not script:
        return base
    if mark == "_" and base.text in _LOOKALIKES and any(node.is_sign("=", r"\in") for node in script):
        base = replace(base, kind="sign", text=_LOOKALIKES[base.text])
    if (base.sup if mark == "^" else base.sub) is not None:
        if base.is_group("{"):
            return bad("a double script", "add brackets", base.at)
        base = Node("group", "{ }", base.at, ([base],), gap=base.gap)
    return replace(base, sup=script) if mark == "^" else replace(base, sub=script)
