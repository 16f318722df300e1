"""The standing notation of bandits, of convex optimisation and of Rademacher averages."""

import re
from collections.abc import Iterator, Sequence

from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.letters import Custom, is_estimate, is_usually
from occam_sym.reader.meaning.names import Name, bound_letters, free_letters, keys_in
from occam_sym.reader.meaning.own_means import fair_signs
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.reasons import MINIMISES
from occam_sym.reader.meaning.unsaid.uses import has_a_mean
from occam_sym.reader.notation.syntax import Tree

_BEST_MEAN = re.compile(r"(\\mu|r)(\^\*|_\*)")
_POTENTIAL = re.compile(r"[RFfh]|\\(psi|phi|Phi|Psi|omega)")
_SPHERE, _SIMPLEX = re.compile(r"(S|\\mathbb\{S\})\^\{\w-1\}"), re.compile(r"\\Delta[_^(].*")
_PROJECTION = re.compile(
    r"(\\Pi|\\mathrm\{[Pp]roj\}|P)_(\w|\\\w+|\{.+?\}+)(\\left)?[(\[](?P<point>.+?)(\\right)?[)\]]"
)
_COMPARATORS = {"u", "w^*", "x^*", r"\theta^*", r"\mathbf{u}"}


def usual(names: Sequence[Name], situation: Situation) -> Iterator[str]:
    claim, calls = situation.claim, [name for name in names if len(name.points) == 1]
    for name in names:
        index = name.indices[0].latex if len(name.indices) == 1 else ""
        letter = name.letter.text
        if letter == r"\Delta" and index and not name.brackets:
            yield _of_a_gap(name, index, claim)
        elif letter in ("N", "T") and index and name in calls:
            yield from _of_pulls(name, index, claim)
        elif letter == r"\ell" and name.arguments and r"\nabla" not in claim.latex:
            yield rf"0 \le {name.latex} \le 1"
        elif letter in ("B", "D") and len(name.points) == 2 and _POTENTIAL.fullmatch(index):
            yield from _of_a_bregman_divergence(name, index, claim)
    for call in calls:
        for other in (other for other in calls if other is not call):
            yield from _of_two_calls(call, other, situation)
    for fact in (*situation.hypotheses, *situation.results):
        if fact.formula and fact.formula.kind == "relation" and len(fact.formula.args) == 2:
            yield from _of_a_point(fact.formula, claim)


def random_signs(names: Sequence[Name], situation: Situation) -> Iterator[Fact]:
    r"""Under a mean, a `\sigma_i` that the text does not call independent is a Rademacher variable."""
    described = {key for fact in situation.hypotheses if fact.property == "independent" for key in fact.keys}
    for name in names if has_a_mean(situation.claim) else ():
        is_a_member = (
            len(name.indices) == 1 and not name.points and is_usually(Custom.INDEX, name.indices[0].latex)
        )
        if is_a_member and is_usually(Custom.SIGN, name.letter.text) and name.key not in described:
            yield from fair_signs(f"{name.letter.text}_i", situation.claim, situation.habits)


def _of_a_gap(gap: Name, arm: str, claim: Tree) -> str:
    best = _BEST_MEAN.search(claim.latex)
    return f"{gap.latex} = {best[0]} - {best[1]}_{{{arm}}}" if best else rf"{gap.latex} \le 1"


def _of_pulls(count: Name, arm: str, claim: Tree) -> Iterator[str]:
    """`T_i(n)` is how often the arm i is pulled in n rounds."""
    rounds = count.points[0].latex
    if rounds not in free_letters(claim):
        return
    yield rf"{count.latex} \le {rounds}"
    for total in (part for part in claim.subtrees() if part.text == "sum" and arm in bound_letters(part)):
        head = spell(total.nodes[:1])
        sign = r"\le" if ":" in head else "="  # over some of the arms, or over all
        yield f"{head} {count.latex} {sign} {rounds}"
    if pull := re.search(rf"[AI]_([st])={re.escape(arm)}", claim.latex):
        yield rf"{count.latex} = \sum_{{{pull[1]}=1}}^{{{rounds}}} \mathbb{{1}}\{{{pull[0]}\}}"


def _of_a_bregman_divergence(divergence: Name, f: str, claim: Tree) -> Iterator[str]:
    x, y = (point.latex for point in divergence.points)
    yield rf"{divergence.latex} \ge 0"
    if f"{f}(" in claim.latex:
        yield rf"{divergence.latex} = {f}({x}) - {f}({y}) - \langle \nabla {f}({y}), {x} - ({y}) \rangle"


def _of_two_calls(call: Name, other: Name, situation: Situation) -> Iterator[str]:
    """A conjugate and its function, two projections, or a function at its minimiser and elsewhere."""
    f, g, x, y = spell(call.nodes[:1]), spell(other.nodes[:1]), call.points[0].latex, other.points[0].latex
    if f == f"{g}^*":
        yield rf"\langle {x}, {y} \rangle \le {call.latex} + {other.latex}"
    elif f == g and call.letter.text == r"\Pi":
        yield rf"\|{call.latex} - {other.latex}\|_2 \le \|{x} - ({y})\|_2"
    elif f == g and _minimises(x, f, situation):
        yield rf"{call.latex} \le {other.latex}"


def _minimises(point: str, function: str, situation: Situation) -> bool:
    """An empirical risk has an estimate for its minimiser, and any other function has a starred letter."""

    def is_empirical(latex: str) -> bool:
        return is_estimate(latex) or latex.endswith(("_n", "_S"))

    is_marked = is_empirical(point) if is_empirical(function) else "*" in point
    return (is_estimate(function) and is_estimate(point)) or (is_marked and MINIMISES in situation.reasons)


def _of_a_point(fact: Tree, claim: Tree) -> Iterator[str]:
    """What it means to lie on the sphere or in the simplex, or to be a projection."""
    x, other = (side.latex for side in fact.args)
    if fact.signs == (r"\in",) and _SPHERE.fullmatch(other):
        yield rf"\|{x}\|_2 = 1"
    elif fact.signs == (r"\in",) and _SIMPLEX.fullmatch(other):
        yield from (rf"{x} \ge 0", rf"\|{x}\|_1 = 1")
    elif fact.signs == ("=",) and (projected := _PROJECTION.fullmatch(other)):
        for u in sorted(keys_in(claim.nodes) & _COMPARATORS):
            yield rf"\|{x} - {u}\|_2 \le \|{projected['point']} - {u}\|_2"
