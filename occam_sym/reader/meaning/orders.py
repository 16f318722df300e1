r"""A step with `\lesssim`, `O`, `\Omega`, `\Theta`, `o` or `\sim`, spelled in LaTeX with a constant or as a limit."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from occam_sym.reader.layout.nodes import Node, Nodes, spell
from occam_sym.reader.notation.syntax import Tree

_ORDER = re.compile(r"(?P<soft>\\tilde\{)?(\\math(cal|rm|scr|sf)\{)?(?P<kind>O|o|\\Omega|\\Theta)\}*")
_AT_MOST, _AT_LEAST = ("=", r"\in", r"\le", "<", r"\lesssim"), ("=", r"\in", r"\ge", ">", r"\gtrsim")
_INEQUALITIES = (r"\le", "<", r"\ge", ">")
_APPROACHES = {r"\to": "", r"\downarrow": "^+", r"\searrow": "^+", r"\uparrow": "^-", r"\nearrow": "^-"}
_REGIME = re.compile(rf"(\\?[A-Za-z]+?) ?({'|'.join(map(re.escape, _APPROACHES))}) ?(.+?)(\^\{{?[-+]\}}?)?")


@dataclass(frozen=True)
class Regime:
    r"""As in "as $x \to 0^+$"."""

    letter: str = ""  # none, if the words about it were not understood
    point: str = ""
    side: str = ""  # `^+` or `^-`
    is_pointwise: bool = field(default=False, compare=False)  # as in "for each fixed k"

    @property
    def latex(self) -> str:
        return rf"{self.letter} \to {self.point}{self.side}"

    @property
    def is_infinite(self) -> bool:
        return self.point == r"\infty"


def regime_in(formulas: Iterable[Nodes]) -> Regime | None:
    """The regime that the formulas state, if they state exactly one."""
    found = set()
    for match in filter(None, (_REGIME.fullmatch(spell(nodes)) for nodes in formulas)):
        letter, arrow, point, side = match.groups("")
        point = point.removeprefix("+")
        side = "" if r"\infty" in point else re.sub("[{}]", "", side) or _APPROACHES[arrow]
        found.add(Regime(letter, point, side))
    return found.pop() if len(found) == 1 else None


def _bracketed(latex: str) -> str:
    """A lone letter in brackets would be the label of a term."""
    return latex if len(latex) == 1 else rf"\left({latex}\right)"


@dataclass(frozen=True)
class Order:
    """The claim that the first of each pair is at most a constant times the second."""

    pairs: tuple[tuple[str, str], ...]
    is_little: bool = False  # a little-o: every positive constant will do, in the limit

    def with_constant(self, constant: str) -> str:
        return r" \land ".join(rf"{a} \le {constant} \cdot {_bracketed(b)}" for a, b in self.pairs)

    def as_limit(self, regime: Regime) -> str:
        """The LaTeX of the stronger claim that each ratio has a limit."""
        parts, limit = [], rf"\lim_{{{regime.latex}}}"
        for a, b in self.pairs:
            ratio = rf"{limit} \left(\frac{{{a}}}{{{b}}}\right)"
            parts.append(f"{ratio} = 0" if self.is_little else rf"\left|{ratio}\right| < \infty")
            if not b.startswith(r"\left|") or not b.endswith(r"\right|"):
                parts.append(rf"{limit} \left(\frac{{{b}}}{{\left|{b}\right|}}\right) = 1")
        return r" \land ".join(parts)


def _kind(head: Node, group: Node) -> str:
    found = _ORDER.fullmatch(spell([head]))
    is_plain = group.is_group("(", "[") and not any(node.is_sign(",") for node in group.parts[0])
    return found["kind"] if found and is_plain else ""


def _order(term: Nodes) -> tuple[str, str] | None:
    """The kind of an order term, with a minus sign if it is subtracted, and its argument."""
    sign = term[0].text if term[0].is_sign("+", "-") else ""
    if len(term) != len(sign) + 2 or not term[-1].is_plain or not (kind := _kind(*term[-2:])):
        return None
    return sign.strip("+") + kind, spell(term[-1].parts[0])


def _split(side: Tree) -> tuple[str, set[str], str]:
    """The exact terms of a side, the kinds of the orders that are added to them, and the size of those."""
    starts = [n for n, node in enumerate(side.nodes) if n == 0 or node.is_sign("+", "-")]
    terms = [side.nodes[start:end] for start, end in pairwise([*starts, len(side.nodes)])]
    exact = spell([node for term in terms if not _order(term) for node in term])
    orders = [order for term in terms if (order := _order(term))]
    return exact, {kind for kind, _ in orders}, " + ".join(rf"\left|{size}\right|" for _, size in orders)


def order_of(claim: Tree) -> Order | None:
    """None unless the claim has one of the usual forms."""
    if claim.kind != "relation" or len(claim.signs) != 1:
        return None
    [sign], (left, right) = claim.signs, claim.args
    (own, own_kinds, own_size), (exact, kinds, size) = _split(left), _split(right)
    a, b = (_bracketed(side.latex) for side in claim.args)
    if not kinds and not own_kinds:
        pairs = {r"\lesssim": ((a, b),), r"\gtrsim": ((b, a),), r"\asymp": ((a, b), (b, a))}.get(sign)
        return Order(pairs) if pairs else None
    if not own and not exact and (between := _between_orders(own_kinds, own_size, sign, kinds, size)):
        return between
    if not own_kinds <= {"O", "-O", "o", "-o", r"\Theta"} or (exact and sign in (r"\lesssim", r"\gtrsim")):
        return None
    gap = _bracketed(own or "0") + f" - {_bracketed(exact)}" * bool(exact)
    gap = gap if own or exact else ""
    is_one_sided = sign not in ("=", r"\in")
    excess = " + ".join(filter(None, [gap if is_one_sided or not gap else rf"\left|{gap}\right|", own_size]))
    if (kinds == {"O"} and sign in _AT_MOST) or (kinds and kinds <= {"O", "-O"} and sign == "="):
        return Order(((excess, size),))
    if kinds and kinds <= {"o", "-o"} and not own_kinds & {"o", "-o"} and sign in _AT_MOST[:4]:
        return Order(((excess, size),), is_little=True)
    if own_kinds:
        return None
    if kinds == {"-O"} and sign == r"\ge":
        return Order(((f"-{_bracketed(gap)}", size),))
    if kinds == {r"\Omega"} and sign in _AT_LEAST:
        return Order(((size, gap),))
    return Order(((excess, size), (size, gap))) if kinds == {r"\Theta"} and not is_one_sided else None


def _between_orders(own: set[str], a: str, sign: str, other: set[str], b: str) -> Order | None:
    r"""As in `\Theta(a) = \Omega(b)`, where each side is nothing but orders of one kind."""
    if other == {r"\Omega"} and own <= {r"\Omega", r"\Theta"} and own and sign in _AT_LEAST:
        return Order(((b, a),))
    if own == other == {r"\Theta"} and sign == "=":
        return Order(((a, b), (b, a)))
    return Order(((a, b),)) if own == other == {"o"} and sign == "=" else None


def hides_logarithms(claim: Tree) -> bool:
    return any(match["soft"] for match in _ORDER.finditer(claim.latex))


def _respelled(nodes: Nodes, spelling: Callable[[Nodes], tuple[int, str]]) -> Nodes:
    """Replace parts of a formula. Given the nodes from some place on, `spelling` says how many to replace, and by
    what.
    """
    found: list[Node] = []
    position = 0
    while position < len(nodes):
        count, latex = spelling(nodes[position:])
        position += count or 1
        node = nodes[position - 1]
        if count:
            node = Node("symbol", rf"\left({latex}\right)", node.at, sub=node.sub, sup=node.sup)
        below, above = (script and list(_respelled(script, spelling)) for script in (node.sub, node.sup))
        parts = [list(_respelled(part, spelling)) for part in node.parts]
        found.append(replace(node, parts=tuple(parts), sub=below, sup=above))
    return found


def with_right_side(claim: Tree, spelling: Callable[[Nodes], tuple[int, str]]) -> str | None:
    """An inequality with its right side respelled, or None if that changes nothing."""
    if len(claim.signs) != 1 or claim.signs[0] not in _INEQUALITIES:
        return None
    left, right = claim.args
    changed = spell(_respelled(right.nodes, spelling))
    return None if changed == right.latex else f"{left.latex} {claim.signs[0]} {changed}"


def with_orders_chosen(claim: Tree, constant: str) -> str | None:
    r"""Replace each `O(n)` by a constant times n. `a \le 2^{O(n)}` holds if it does for that one choice."""

    def chosen(nodes: Nodes) -> tuple[int, str]:
        kind = _kind(*nodes[:2]) if len(nodes) > 1 else ""
        if kind not in ("O", r"\Omega"):
            return 0, ""
        factor = constant if kind == "O" else rf"\frac{{1}}{{{constant}}}"
        return 2, rf"{factor} \cdot \left|{spell(nodes[1].parts[0])}\right|"

    return with_right_side(claim, chosen)


def letters_as(letters: Sequence[str], values: Sequence[str]) -> Callable[[Nodes], tuple[int, str]]:
    known = dict(zip(letters, values, strict=True))

    def spelling(nodes: Nodes) -> tuple[int, str]:
        is_meant = nodes[0].kind == "symbol" and nodes[0].text in known and not nodes[0].sub
        return (1, known[nodes[0].text]) if is_meant else (0, "")

    return spelling


def with_letters(claim: Tree, letters: Sequence[str], values: Sequence[str]) -> str:
    return spell(_respelled(claim.nodes, letters_as(letters, values)))
