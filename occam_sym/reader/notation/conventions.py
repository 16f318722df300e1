r"""Evidence in a paper's formulas of its conventions: the base of `\log`, and the scripts that count time."""

import re

from occam_sym.reader.layout.nodes import Node, Nodes, spell, split_at, walk

INFORMATION = ("H", "I")  # their arguments are random variables, and no numbers

_WHOLE_LOG = re.compile(r"-?(\\left)?(\\l(ceil|floor) ?-?)?\\log(?![_^a-z])")
_ENTROPY_RATE = re.compile(r"-?[nN](\\cdot )? ?\(?-?[HI]\(")
_EVALUATED_LOG = re.compile(r"(?:^|[=&])\\log\(?([0-9]{1,9})\)?&?=&?([0-9]{1,2})(?![0-9]|\.[0-9])(?:$|[,.=])")


def log_bases(nodes: Nodes) -> set[str]:
    r"""The bases, "2" or "e", that this run suggests for a plain `\log`. The runs nested in it are not looked at."""
    bases = set()
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        if node.kind == "number" and node.text == "2" and node.sup:
            above = spell(node.sup)
            if _WHOLE_LOG.match(above) or _ENTROPY_RATE.match(above):
                bases.add("2")
        exponent = node.sup if node.text == "e" else [after] if node.text == "exp" and after else None
        if exponent and any(n.text == "log" and n.sub is None for n in walk(exponent)):
            bases.add("e")
    if any(node.text == "log" for node in nodes):
        found = _EVALUATED_LOG.findall(spell(nodes))
        bases |= {"2" for number, value in found if int(number) == 2 ** int(value) > 1}
    return bases


def sequences(node: Node, after: Node | None) -> set[str]:
    r"""The LaTeX of each sequence that is written like a power: the `X^n` of `H(X^n)`, or the `x^n` of `\sum_{x^n}`."""
    runs: list[list[Node]] = []
    if node.is_sign(r"\sum") and node.sub:
        runs = split_at(split_at(node.sub, r"\in", ":")[0], ",")
    elif node.text in ("P", "p", "Q", "q") and node.sub:
        runs = split_at(node.sub, ",", r"\mid")
    elif node.text in INFORMATION and after and after.is_group("("):
        runs = [run for run in split_at(after.parts[0], ",", ";", r"\mid") if are_capitals(run)]
    letters = [letter for run in runs if all(n.kind == "symbol" for n in run) for letter in run]
    return {spell([letter]) for letter in letters if letter.sup and letter.sup[0].kind == "symbol"}


def are_capitals(nodes: Nodes) -> bool:
    return all(node.kind == "symbol" and re.search(r"\b[A-Z]\b", node.text) for node in nodes)


def times(node: Node, after: Node | None) -> set[str]:
    r"""The letters that count a history, as in `\mathcal{F}_t`, `E_{t-1}` and `E_t[x_{t+1}]`."""
    if not node.sub or not (node.text == r"\mathcal{F}" or re.search(r"\bE\b", node.text)):
        return set()
    below = spell(node.sub)
    if node.text == r"\mathcal{F}":
        return {below[0]} if re.fullmatch("t(-1)?", below) else set()
    later = {spell(script or []) for n in walk([after] if after else []) for script in (n.sub, n.sup)}
    return (
        {below[0]} if re.fullmatch("[tkn]-1", below) or (below in "tkn" and f"{below}+1" in later) else set()
    )


def iterates(nodes: Nodes) -> list[Node]:
    r"""The x of `\|x^k - y\|`, `\nabla f(x^k)` and `x^k = x^{k-1} + d`, where the k is no power."""
    terms: list[list[Node]] = []
    for i, node in enumerate(nodes):
        if node.is_group(r"\|") or (node.is_group("(") and i > 1 and nodes[i - 2].is_sign(r"\nabla")):
            terms += split_at(node.parts[0], "+", "-", ",")
        elif node.is_sign("=") and i and (right := [n for n in nodes[i + 1 : i + 4] if not n.is_sign("&")]):
            left = next((n for n in reversed(nodes[:i]) if not n.is_sign("&")), node)
            is_update = (
                left.text == right[0].text and spell(right[0].sup or []) == f"{spell(left.sup or [])}-1"
            )
            terms += [[left]] * (is_update and any(n.is_sign("+", "-") for n in right[1:2]))
    alone = [term[0] for term in terms if len(term) == 1 and term[0].kind == "symbol"]
    return [n for n in alone if re.fullmatch("[kt]([-+]1)?", spell(n.sup or [])) and not are_capitals([n])]
