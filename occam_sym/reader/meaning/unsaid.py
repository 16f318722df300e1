"""What papers leave unsaid: a count is at least 1, a rate is positive, weights add up to 1, a sum is not empty.

No proof is given these. They let a step be tested, and be `conditional` on them.
"""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.facts import Fact, Sort, evidence
from occam_sym.reader.meaning.letters import Custom, is_bold, is_capital, is_estimate, is_usually, stem
from occam_sym.reader.meaning.names import Name, bound_letters, free_letters, keys_in, name_of, symbol_in
from occam_sym.reader.meaning.own_means import fair_signs
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.reasons import MINIMISES
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.syntax import Tree

_MOST_RESULTS = 4
_SIGNED_WITH_AN_INDEX = (r"\alpha", r"\beta", "t", "m", "M", "R", "G", "D", "H")
_LE = r"\le"
_PROJECTION = re.compile(
    r"(\\Pi|\\mathrm\{[Pp]roj\}|P)_(\w|\\\w+|\{.+?\}+)(\\left)?[(\[](?P<point>.+?)(\\right)?[)\]]"
)
_COMPARATORS = {"u", "w^*", "x^*", r"\theta^*", r"\mathbf{u}"}
_NEGATIVE = re.compile(r"-|\\pm|(<|\\le)0$|\\mathbb\{[RZ]\}$|\breal")


def unsaid_facts(situation: Situation) -> list[Fact]:
    """The usual facts about the step's symbols, and about those of the definitions that it names."""
    claim, own = situation.claim, keys_in(situation.claim.nodes)
    trees = [claim, *(definition.value for definition in situation.definitions if definition.name.key in own)]
    defined = {definition.name.key for definition in situation.definitions}
    names = {
        name.latex: name for tree in trees for name in _names(tree, situation) if name.key not in defined
    }
    sums = [part for part in claim.subtrees() if part.kind == "operator" and part.text in ("sum", "product")]
    found = [
        *(latex for name in names.values() for latex in _ranges(name, situation)),
        *(
            latex
            for part in claim.subtrees()
            for latex in _signs_of_parts(part)
            if not _may_be_negative(keys_in(part.nodes), situation)
        ),
        *_memberships(situation),
        *(latex for name in names.values() for latex in _of_bandits(name, situation)),
        *(latex for name in names.values() for latex in _of_optimisation(name, names, situation)),
        *_of_spaces(situation),
        *(latex for total in sums for latex in _of_a_sum(total, situation)),
    ]
    facts = [_fact(latex, situation) for latex in dict.fromkeys(found)]
    facts = [fact for fact in facts if not _is_the_claim(fact, claim)]
    return [*facts, *(fact for name in names.values() for fact in _random_signs(name, situation))]


def with_usual_dimension(situation: Situation) -> Situation:
    """A vector beside a `d` has d entries."""
    claim, habits = situation.claim, situation.habits
    if "d" not in free_letters(claim):
        return situation
    insides = (part.args[0] for part in claim.subtrees() if part.is_group(r"\|") and part.args)
    terms = (term for inside in insides for term in (inside.args if inside.kind == "add" else [inside]))
    names = [name for term in terms if (name := symbol_in(term, habits)) and not is_capital(name.letter.text)]
    size = (parsed("d", habits, claim.at),)
    sorts = {
        name.template: Sort(
            "vector", evidence(rf"{name.latex} \in \mathbb{{R}}^d", claim.at, "customary"), size
        )
        for name in names
    }
    known = {
        template: sort
        for template, sort in situation.sorts.items()
        if sort.name != "vector" or sort.dimensions
    }
    return replace(situation, sorts={**situation.sorts, **sorts, **known})


def _fact(latex: str, situation: Situation) -> Fact:
    at, habits = situation.claim.at, situation.habits
    return Fact(parsed(latex, habits, at), habits, evidence(latex, at, "customary"))


def _is_the_claim(fact: Fact, claim: Tree) -> bool:
    r"""Whether the fact is the claim itself, or nearly so, as `n > 0` is `n \ge 1`."""
    sides = {side.latex for side in claim.args if keys_in(side.nodes)}
    return fact.formula is not None and sides <= {side.latex for side in fact.formula.args}


def _may_be_negative(keys: Set[str], situation: Situation) -> bool:
    """Whether the text, or a declaration, gives one of the symbols a range with negative values."""
    said = [
        f.evidence.fact for f in situation.hypotheses if len(own := f.keys - f.variables) == 1 and own <= keys
    ]
    said += [
        sort.evidence.fact for key, sort in situation.sorts.items() if key in keys and sort.name == "number"
    ]
    return any(map(_NEGATIVE.search, said)) or not situation.declared.free.keys().isdisjoint(keys)


def _signs_of_parts(part: Tree) -> Iterator[str]:
    """A symbol or a difference below a fraction bar is positive, and so is the logarithm of a count."""
    if part.kind == "command" and part.text == r"\frac" and len(part.args) == 2:
        below = part.args[1]
        for factor in below.args if below.kind == "row" else [below]:
            inner = factor.args[0] if factor.is_group("(") and factor.args else factor
            yield from [f"{inner.latex} > 0"] * (
                inner.kind in ("letter", "beside") or (inner.kind == "add" and "-" in inner.latex)
            )
    elif part.kind == "function" and part.text in ("log", "ln") and not part.sup:
        yield from [rf"{part.latex} \ge 0"] * any(
            is_usually(Custom.COUNT, key.rstrip("_")) for key in keys_in(part.nodes)
        )
    elif part.kind == "operator" and part.text == "integral" and part.sup and part.sup.latex == r"\infty":
        tails = (p.args[0] for p in part.args[0].subtrees() if p.signs in ((">",), (r"\ge",)))
        ends = [*tails, *[part.sub] * (part.sub is not None)]
        yield from (rf"{end.latex} \ge 0" for end in ends if end and end.kind == "letter")


def _memberships(situation: Situation) -> Iterator[str]:
    """A letter that stands where a bound variable stands elsewhere is in its range, as k is beside a sum over i."""
    claim = situation.claim
    uses = [name for part in claim.subtrees() if (name := _name(part, situation))]
    nearby = (
        fact.formula for fact in situation.results[:_MOST_RESULTS] if fact.formula and not fact.property
    )
    for operator in (part for tree in (claim, *nearby) for part in tree.subtrees()):
        below, above = operator.sub, operator.sup
        if operator.kind != "operator" or not below or not below.signs or not below.args[0].is_plain_letter:
            continue
        x, body = below.args[0].latex, list(operator.args[0].subtrees())
        inside = (name for part in body if (name := _name(part, situation)))
        places = {
            (n.template, at) for n in inside for at, argument in enumerate(n.arguments) if argument.latex == x
        }
        members = [a for n in uses for at, a in enumerate(n.arguments) if (n.template, at) in places]
        members += [p.args[0] for p in body if p.signs == ("=",) and p.args[1].latex == x]
        for member in (member for member in members if member.kind == "letter" and member.latex != x):
            if member.is_plain_letter and member.latex not in free_letters(claim):
                continue
            if below.signs == (r"\in",):
                yield rf"{member.latex} \in {below.args[1].latex}"
            elif below.signs == ("=",) and above and member.latex != above.latex:
                yield rf"{below.args[1].latex} \le {member.latex} \le {above.latex}"
                yield rf"{member.latex} \in \mathbb{{Z}}"


def _of_bandits(name: Name, situation: Situation) -> Iterator[str]:
    """The standing notation of gaps, of counts of pulls and of bounded losses."""
    claim, latex, letter = situation.claim, name.latex, name.letter.text
    arm = name.indices[0].latex if len(name.indices) == 1 else ""
    if letter == r"\Delta" and arm and not name.brackets:
        best = re.search(r"(\\mu|r)(\^\*|_\*)", claim.latex)
        yield from [f"{latex} = {best[0]} - {best[1]}_{{{arm}}}"] if best else [rf"{latex} \le 1"]
    if (
        letter in "NT"
        and arm
        and len(name.points) == 1
        and (n := name.points[0].latex) in free_letters(claim)
    ):
        yield rf"{latex} \le {n}"
        sums = (
            spell(part.nodes[:1])
            for part in claim.subtrees()
            if part.text == "sum" and arm in bound_letters(part)
        )
        yield from (rf"{head} {latex} {_LE if ':' in head else '='} {n}" for head in sums)
        if pull := re.search(rf"[AI]_([st])={re.escape(arm)}", claim.latex):
            yield rf"{latex} = \sum_{{{pull[1]}=1}}^{{{n}}} \mathbb{{1}}\{{{pull[0]}\}}"
    if letter == r"\ell" and name.arguments and r"\nabla" not in claim.latex:
        yield rf"0 \le {latex} \le 1"


def _of_optimisation(name: Name, names: Mapping[str, Name], situation: Situation) -> Iterator[str]:
    """Bregman divergences, conjugates, projections and empirical minimisers."""
    latex, letter, points = name.latex, name.letter.text, [point.latex for point in name.points]
    script = name.indices[0].latex if len(name.indices) == 1 else ""
    if (
        letter in ("B", "D")
        and len(points) == 2
        and re.fullmatch(r"[RFfh]|\\(psi|phi|Phi|Psi|omega)", script)
    ):
        x, y = points
        yield rf"{latex} \ge 0"
        if rf"{script}(" in situation.claim.latex:
            yield rf"{latex} = {script}({x}) - {script}({y}) - \langle \nabla {script}({y}), {x} - ({y}) \rangle"
    if len(points) != 1:
        return
    head = spell(name.nodes[:1])
    for other in (other for other in names.values() if len(other.points) == 1 and other is not name):
        x, own = other.points[0].latex, spell(other.nodes[:1])
        if head == f"{own}^*":
            yield rf"\langle {points[0]}, {x} \rangle \le {latex} + {other.latex}"
        elif head == own and letter == r"\Pi":
            yield rf"\|{latex} - {other.latex}\|_2 \le \|{points[0]} - ({x})\|_2"
        elif head == own and _is_its_minimiser(name, situation):
            yield rf"{latex} \le {other.latex}"


def _is_its_minimiser(call: Name, situation: Situation) -> bool:
    """An empirical risk has an estimate for its minimiser, and any other function has a starred letter."""
    head, point = spell(call.nodes[:1]), call.points[0].latex
    if is_estimate(head) and is_estimate(point):
        return True
    is_empirical = is_estimate(head) or head.endswith(("_n", "_S"))
    is_marked = is_estimate(point) or point.endswith(("_n", "_S")) if is_empirical else "*" in point
    return is_marked and MINIMISES in situation.reasons


def _of_spaces(situation: Situation) -> Iterator[str]:
    """What it means to lie on the sphere or in the simplex, or to be a projection."""
    formulas = (fact.formula for fact in (*situation.hypotheses, *situation.results))
    for tree in (tree for tree in formulas if tree and tree.kind == "relation" and len(tree.args) == 2):
        x, space = (side.latex for side in tree.args)
        if tree.signs == (r"\in",) and re.fullmatch(r"(S|\\mathbb\{S\})\^\{\w-1\}", space):
            yield rf"\|{x}\|_2 = 1"
        elif tree.signs == (r"\in",) and re.match(r"\\Delta[_^(]", space):
            yield from (rf"{x} \ge 0", rf"\|{x}\|_1 = 1")
        elif tree.signs == ("=",) and (projected := _PROJECTION.fullmatch(space)):
            for u in sorted(keys_in(situation.claim.nodes) & _COMPARATORS):
                yield rf"\|{x} - {u}\|_2 \le \|{projected['point']} - {u}\|_2"


def _name(part: Tree, situation: Situation) -> Name | None:
    return name_of(part, situation.habits) if part.kind == "letter" else symbol_in(part, situation.habits)


def _of_a_sum(total: Tree, situation: Situation) -> Iterator[str]:
    below, above, free = total.sub, total.sup, free_letters(situation.claim)
    if below is None:
        return
    if below.signs == ("=",) and above and set() < free_letters(above) | free_letters(below.args[1]) <= free:
        yield rf"{above.latex} \ge {below.args[1].latex}"
    if below.signs == (r"\in",) and (members := re.fullmatch(r"\\mathcal\{(\w)\}", below.args[1].latex)):
        size = "K" if members[1] == "A" and "A" not in free else members[1]
        yield from [f"|{members[0]}| = {size}"] * (size in free)
    for name in _names(total.args[0], situation) if total.text == "sum" else ():
        is_summed = any(argument.latex in bound_letters(total) for argument in name.arguments)
        is_over_time = bool(bound_letters(total) & {"t"})
        if is_usually(Custom.DENSITY | Custom.POSTERIOR | Custom.POLICY, stem(name.letter.text)):
            yield from [rf"{name.latex} \ge 0", f"{spell(total.nodes[:1])} {name.latex} = 1"] * (
                is_summed and not is_over_time
            )


def _random_signs(name: Name, situation: Situation) -> Iterator[Fact]:
    """Under a mean, a `\\sigma_i` of which nothing is said is a Rademacher variable."""
    is_described = any(
        name.key in fact.keys for fact in situation.hypotheses if fact.property == "independent"
    )
    is_a_member = len(name.arguments) == 1 and is_usually(
        Custom.INDEX, name.indices[0].latex if name.indices else ""
    )
    if (
        _has_a_mean(situation.claim)
        and not is_described
        and is_a_member
        and is_usually(Custom.SIGN, name.letter.text)
    ):
        yield from fair_signs(f"{name.letter.text}_i", situation.claim, situation.habits)


def _names(tree: Tree, situation: Situation, bound: frozenset[str] = frozenset()) -> Iterator[Name]:
    """The symbols that are computed with. One that is only an index or an argument needs no range."""
    bound |= bound_letters(tree)
    name = _name(tree, situation)
    if name and name.latex not in bound:
        yield name
    parts = tree.parts if name is None else [name.power] if name.power else []
    for part in parts:
        yield from _names(part, situation, bound)


def _ranges(name: Name, situation: Situation) -> Iterator[str]:
    letter, symbol = stem(name.letter.text), situation.symbols.get(name.key)
    sort = situation.sorts.get(name.template)
    is_a_number = (sort is None or sort.name == "number") and not is_bold(name.letter.text)
    is_a_number &= name.key not in situation.habits.section.arrays and r"\mathcal" not in name.letter.text
    if not is_a_number or _may_be_negative({name.key, name.template, name.latex}, situation):
        return
    if name.brackets or (symbol and symbol.is_random):
        yield from [rf"{name.latex} \ge 0"] * (
            letter in "NTn" and bool(name.indices)
        )  # how often an arm is pulled
    elif name.is_plain and is_usually(Custom.COUNT, letter):
        yield rf"{name.latex} \ge 1"
    elif is_estimate(name.letter.text):
        return
    elif is_usually(Custom.COUNT | Custom.POSITIVE, letter) and not _may_have_any_sign(name, situation):
        yield f"{name.latex} > 0"
        if is_usually(Custom.SMALL, letter) and not (symbol and symbol.has_range):
            yield f"{name.latex} < 1"


def _may_have_any_sign(name: Name, situation: Situation) -> bool:
    """With an index, some letters are as often noise or dual variables, and others are random signs under a mean."""
    letter = stem(name.letter.text)
    is_a_sign = is_usually(Custom.SIGN, letter) and _has_a_mean(situation.claim)
    return bool(name.indices) and (is_a_sign or letter in _SIGNED_WITH_AN_INDEX)


def _has_a_mean(claim: Tree) -> bool:
    return any(part.text in ("mean", "probability") for part in claim.subtrees())
