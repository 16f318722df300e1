r"""A step with `\lesssim`, `O`, `\Omega` or `\Theta`, as the statement with a given constant.

One number for all values of all symbols says more than any reading of these does, so a proof of it settles each.
"""

import re
from itertools import pairwise

from occam_sym.reader.layout.nodes import Nodes, spell
from occam_sym.reader.notation.syntax import Tree

_ORDER = re.compile(r"(\\tilde\{)?(\\math(cal|rm|scr|sf)\{)?(?P<kind>O|\\Omega|\\Theta)\}*")
_AT_MOST, _AT_LEAST = ("=", r"\in", r"\le"), ("=", r"\in", r"\ge")


def _order(term: Nodes) -> tuple[str, str] | None:
    """Its kind, with a minus sign if it is taken away, and its argument."""
    sign = term[0].text if term[0].is_sign("+", "-") else ""
    if len(term) != len(sign) + 2:
        return None
    head, group = term[-2:]
    found = _ORDER.fullmatch(spell([head]))
    if found is None or not group.is_group("(", "[") or group.sub or group.sup:
        return None
    is_a_call = any(node.is_sign(",") for node in group.parts[0])
    return None if is_a_call else (sign.strip("+") + found["kind"], spell(group.parts[0]))


def _split(side: Tree) -> tuple[str, list[tuple[str, str]]]:
    """The exact terms of a side, and the orders that are added to them."""
    starts = [n for n, node in enumerate(side.nodes) if n == 0 or node.is_sign("+", "-")]
    terms = [side.nodes[start:end] for start, end in pairwise([*starts, len(side.nodes)])]
    exact = spell([node for term in terms if not _order(term) for node in term])
    return exact, [order for term in terms if (order := _order(term))]


def with_constant(claim: Tree, constant: int) -> str | None:
    """In LaTeX, or None unless the step has one of the usual forms."""
    if claim.kind != "relation" or len(claim.signs) != 1:
        return None
    [sign], (left, right) = claim.signs, claim.args
    a, b = (rf"\left({side.latex}\right)" for side in claim.args)
    below, above = rf"{a} \le {constant} \cdot {b}", rf"{b} \le {constant} \cdot {a}"
    if sign in (r"\lesssim", r"\gtrsim", r"\asymp"):
        return {r"\lesssim": below, r"\gtrsim": above}.get(sign, rf"{below} \land {above}")
    (exact, orders), (own, own_orders) = _split(right), _split(left)
    kinds = {kind for kind, _ in orders}
    size = " + ".join(rf"\left|{argument}\right|" for _, argument in orders)
    if own_orders:
        is_plain = not own and not exact and kinds | {kind for kind, _ in own_orders} == {"O"}
        total = " + ".join(rf"\left|{argument}\right|" for _, argument in own_orders)
        return rf"{total} \le {constant} \cdot \left({size}\right)" if is_plain and sign in _AT_MOST else None
    gap = rf"{a} - \left({exact}\right)" if exact else a
    gap_or_size = gap if sign == r"\le" else rf"\left|{gap}\right|"
    at_most = rf"{gap_or_size} \le {constant} \cdot \left({size}\right)"
    at_least = rf"{size} \le {constant} \cdot \left({gap}\right)"
    if (kinds == {"O"} and sign in _AT_MOST) or (kinds and kinds <= {"O", "-O"} and sign == "="):
        return at_most
    if kinds == {"-O"} and sign == r"\ge":
        return rf"-\left({gap}\right) \le {constant} \cdot \left({size}\right)"
    if kinds == {r"\Omega"} and sign in _AT_LEAST:
        return at_least
    return rf"{at_most} \land {at_least}" if kinds == {r"\Theta"} and sign in ("=", r"\in") else None
