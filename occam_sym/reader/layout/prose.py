"""Words in a formula: a name, a remark, or prose with mathematics of its own."""

import re

from occam_sym.reader.layout import vocabulary as known
from occam_sym.reader.layout.nodes import Kind, Node, bad
from occam_sym.reader.layout.run import Run
from occam_sym.reader.layout.words import is_prose
from occam_sym.reader.tex.stream import END, Stream
from occam_sym.reader.tex.tokens import Token, as_text


def read(run: Run, tokens: list[Token], token: Token, font: str) -> None:
    visible = [t for t in tokens if t.text != " " and t.text not in known.SPACES]
    if visible and visible[0].text in known.REFERENCES and visible[-1].text == "}" and not _prose(visible):
        run.stream.push(visible)  # it may stand for a quantity
        return
    runs = _between_dollars(tokens)
    prose = [_prose(part) for part in runs[::2]]
    whole = "".join(prose)
    # Prose that opens with a symbol speaks of it, as in "$x$ is fixed", and the symbol is no factor.
    is_about = len(runs) > 1 and whole.strip() and not prose[0].strip()
    if is_about and len(runs) == 3 and re.fullmatch(r"-\w+", whole):
        run.add(Node("name", as_text(runs[1]).replace("\\", "") + whole, token))
    elif whole.strip().startswith("(") or (is_about and not _compares(run.inner(runs[1], ""))):
        run.add(remark(run, tokens, token))
    elif len(runs) == 1 and re.fullmatch(r"(there )?exists( an?)?", whole.strip()):
        run.add(Node("sign", r"\exists", token))
    elif any(re.search(r"\w\($", part) for part in prose):
        run.add(bad("prose in a formula", "put the brackets of a call outside its name", token))
    elif len(runs) == 1 and re.fullmatch(r"[^\W_][\w-]*", whole) and not is_prose(whole):
        is_letter = len(whole) == 1 and font == r"\mathbf"
        kind: Kind = "number" if whole.isdecimal() else "name"
        run.add(Node("symbol", rf"\mathbf{{{whole}}}", token) if is_letter else Node(kind, whole, token))
    elif len(runs) == 1 and whole.strip() in ("", ",", ".", ";"):
        run.splice(run.inner([t.spelled(r"\ ") if t.text == " " else t for t in tokens], font))
    else:
        for i, part in enumerate(runs):
            words = prose[i // 2]
            if i % 2:
                run.gap += known.SPACES[r"\quad"] * bool(is_about and i == 1)
                run.splice(run.inner(part, ""))
            elif words.strip() in (",", ".", ";"):
                run.add(Node("sign", words.strip(), part[0]))
            elif words.strip():
                run.gap += known.SPACES["~"] * words.startswith(" ")
                run.add(Node("text", " ".join(words.split()), part[0]))


def remark(run: Run, tokens: list[Token], token: Token) -> Node:
    runs = _between_dollars(tokens)
    words = " ".join("".join(map(_prose, runs[::2])).split())
    return Node("remark", words, token, tuple(run.inner(part, "").arranged() for part in runs[1::2]))


def _between_dollars(tokens: list[Token]) -> list[list[Token]]:
    """Prose and mathematics in turn."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in ("$", r"\(", r"\)"):
            runs.append([])
        else:
            runs[-1].append(token)
    return runs


def _compares(run: Run) -> bool:
    return any(node.is_relation for node in run.nodes)


def _prose(tokens: list[Token]) -> str:
    stream, text = Stream(tokens), ""
    while (token := stream.take()) is not END:
        if known.INVISIBLE.get(token.text) or known.WRAPPERS.get(token.text):
            stream.argument()
        elif token.text in known.SPACES:
            text += " " * (known.SPACES[token.text] > 0)
        elif token.text == r"\char" or token.text in known.LETTERS:
            text += token.text[1:]
        elif token.text == r"\_" or (token.text[0] != "\\" and token.text not in "{}"):
            text += token.text[-1] if token.text == r"\_" else token.text
    return text
