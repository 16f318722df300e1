"""Standard notation that a paper uses without defining it, as customary facts about the symbols of one step."""

import re
from collections.abc import Iterator

from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.letters import Custom, is_capital, is_usually, stem
from occam_sym.reader.meaning.names import Name, bound_letters, free_letters, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

# Each is a mean under the first argument, P. The second argument is Q, and x is what is drawn.
_MEANS = {
    r"(\\mathrm\{KL\}|[Dd]_\{\\mathrm\{KL\}\}|D)\(#\\\|#\)|\\mathrm\{KL\}\(#,#\)": r"\ln\frac{<P>(<x>)}{<Q>(<x>)}",
    r"H\(#\)": r"-\ln <P>(<x>)",
    r"H\(#,#\)": r"-\ln <Q>(<x>)",
}
_MOST_FACTS = 6


def customary_facts(claim: Tree, habits: Habits) -> list[Fact]:
    """The facts behind the standard notation in `claim`."""
    names = {
        name.latex: name for part in claim.subtrees() if (name := symbol_in(part, habits)) and name.brackets
    }
    operators = [part for part in claim.subtrees() if part.kind == "operator" and part.sub]
    found = [
        *_divergences(names, operators),
        *_densities(names, operators),
        *_means_as_sums(names, operators),
    ]
    facts = []
    for latex, variables in list(dict.fromkeys(found))[:_MOST_FACTS]:
        said = evidence(latex, claim.at, "customary")
        facts.append(Fact(parsed(latex, habits, claim.at), habits, said, (), variables, is_hypothesis=False))
    return facts


def definitions_of_duals(claim: Tree, habits: Habits) -> list[Fact]:
    """The facts that define dual norms. They are always given, since trial passes without them and would not ask."""
    found = [] if habits.paper.has_odd_norm else list(dict.fromkeys(_dual_norms(claim)))[:_MOST_FACTS]
    return [
        Fact(parsed(latex, habits, claim.at), habits, evidence(latex, claim.at, "customary"), (), variables)
        for latex, variables in found
    ]


def is_of_densities(fact: Fact) -> bool:
    """Whether the fact spells a divergence for positive densities. The exact reading of divergences replaces it."""
    return fact.evidence.basis == "customary" and r"\ln" in fact.evidence.fact


Found = Iterator[tuple[str, frozenset[str]]]  # formulas, each with the letters for whose every value it holds


def _variable(operator: Tree) -> str:
    below = operator.sub
    subject = below.args[0] if below and below.signs in ((r"\sim",), (r"\in",), ("=",)) else below
    return subject.latex if subject and subject.is_plain_letter else ""


def _law(operator: Tree) -> str:
    below = operator.sub
    return below.args[1].latex if below and operator.text == "mean" and below.signs == (r"\sim",) else ""


def _divergences(names: dict[str, Name], operators: list[Tree]) -> Found:
    """Spell each divergence out as the kind of sum or mean that the step itself has."""
    for name in names.values():
        body = next((body for form, body in _MEANS.items() if re.fullmatch(form, name.template)), "")
        laws = [point.latex for point in name.points]
        for operator in operators if body else ():
            x, head = _variable(operator), spell(operator.nodes[:1])
            term = body.replace("<P>", laws[0]).replace("<Q>", laws[-1]).replace("<x>", x)
            if x and _law(operator) == laws[0]:
                yield rf"{name.latex} = {head}\left[{term}\right]", frozenset()
            elif x and operator.text == "sum" and f"{laws[0]}({x})" in names:
                yield rf"{name.latex} = {head} {laws[0]}({x}) \cdot \left({term}\right)", frozenset()


def _densities(names: dict[str, Name], operators: list[Tree]) -> Found:
    """The product rule for each conditional density, and the marginal of a sum over its condition."""
    for name in names.values():
        is_density = is_usually(Custom.DENSITY, stem(name.letter.text)) and len(name.points) == 2
        if not is_density or r"\mid" not in name.brackets or not all(p.is_plain_letter for p in name.points):
            continue
        p, (y, x) = spell(name.nodes[:1]), (point.latex for point in name.points)
        product = rf"{p}({x}) \cdot {name.latex}"
        for joint in (f"{p}({x},{y})", f"{p}({y},{x})"):
            if joint in names:
                yield f"{joint} = {product}", frozenset([x, y])
        if rf"{p}({x}\mid {y})" in names or rf"{p}({x}\mid{y})" in names:
            yield rf"{p}({y}) \cdot {p}({x} \mid {y}) = {product}", frozenset([x, y])
        for operator in operators:
            if operator.text == "sum" and _variable(operator) == x and f"{p}({y})" in names:
                yield f"{p}({y}) = {spell(operator.nodes[:1])} {product}", frozenset()


def _means_as_sums(names: dict[str, Name], operators: list[Tree]) -> Found:
    for mean in operators:
        x, law = _variable(mean), _law(mean)
        for total in operators if law and f"{law}({x})" in names else ():
            if total.text == "sum" and _variable(total) == x:
                weighted = rf"{spell(total.nodes[:1])} {law}({x}) \cdot \left({mean.args[0].latex}\right)"
                yield rf"{spell(mean.nodes[:1])}\left[{mean.args[0].latex}\right] = {weighted}", frozenset()


def _dual_norms(claim: Tree) -> Found:
    """By its definition, the dual norm of u is the least factor by which the norm of v bounds their inner product."""
    parts = list(claim.subtrees())
    duals = [part for part in parts if part.kind == "scripted" and part.sub and part.sub.latex == "*"]
    marked = [part.args[0] for part in parts if part.kind == "scripted" and part.sub]
    plain = [part for part in parts if part.is_group(r"\|") and part.args and part not in marked]
    is_paired = any(part.is_group(r"\langle") or part.text == "transpose" for part in parts)
    bound = frozenset().union(*map(bound_letters, parts))
    for dual in (
        part.args[0] for part in duals if is_paired and part.args[0].is_group(r"\|") and part.args[0].args
    ):
        if is_capital(dual.args[0].node.text):  # of a matrix, it is the nuclear norm
            continue
        for norm in plain:
            u, v = dual.args[0].latex, norm.args[0].latex
            fact = rf"\left|\langle {u}, {v} \rangle\right| \le \|{u}\|_* \cdot \|{v}\|"
            yield fact, bound & (free_letters(dual) | free_letters(norm))
