"""The usual divergences between distributions, as integrals of their densities.

The Hellinger distance has two usual scales, so it is read only where the paper defines it.
"""

import re
from collections.abc import Callable

from occam_sym.reader.elaboration import distributions
from occam_sym.reader.elaboration.elaborating import Elaborating
from occam_sym.reader.elaboration.laws import named_divergence
from occam_sym.reader.elaboration.place import Binding, Place
from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.facts import evidence
from occam_sym.reader.meaning.names import Name, symbol_in
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.term import ONE, TRUE, ZERO, Term, all_of, apply, equal

_PAIR = r"\(#(\\\||,|\\mid)#\)"
_KL = re.compile(rf"(KL|[Dd]_KL){_PAIR}|D\(#\\\|#\)")
_TV = re.compile(rf"(TV|([Dd]|\\delta)_TV){_PAIR}")
_CHI_SQUARE = re.compile(rf"(\\chi\^2|[Dd]_\\chi\^2){_PAIR}")
_ENTROPY = re.compile(r"H\(#\)")
_COPIES = re.compile(r"(?:\\otimes ?|(?=[nm]$))([a-zA-Z])")
_PRODUCT = re.compile(
    r"\\(bigotimes|otimes|prod)_\{(?P<index>[ijkt])=1\}\^(?P<count>[a-zA-Z]) ?(?P<law>\\?[A-Za-z]+_(?P=index))"
)


def _plain(latex: str) -> str:
    return re.sub(r"\\math(rm|sf)|[{} ]", "", latex)


def _where_positive(p: Term, term: Term) -> Term:
    return apply("Piecewise", term, p > 0, ZERO, TRUE)


def _has_natural_logs(place: Place) -> bool:
    habits = place.habits
    return {habits.notation.log_base or "e", *habits.paper.stated_log_bases, *habits.section.log_bases} == {
        "e"
    }


def _is_spelled_out(state: Elaborating, laws: list[Tree], place: Place) -> bool:
    state.may_spell_out = True
    state.known.compared.update(law.latex for law in laws)
    return state.choices.spells_out and all(law.kind != "number" for law in laws)


def _dominated(
    state: Elaborating, name: Name, laws: list[Tree], place: Place, body: Callable[[Term, Term], Term]
) -> Term:
    """A divergence that is infinite unless the second density is positive wherever the first is."""
    whole = distributions.integrated(state, laws, place, body)
    said = evidence(f"{name.latex} is finite", name.letter.at, "inferred")
    state.unbounded[whole] = name.latex
    state.implied[whole].append((Term("Integrable", whole.args), said))
    for pair in distributions.factors_of(laws) or [laws]:
        x, domain = state.fresh("x"), distributions.common_domain(state, pair, place)
        p, q = (distributions.density(state, law, x, domain, place) for law in pair)
        state.implied[whole].append((Term("ForAll", [x, domain, apply("Implies", p > 0, q > 0)]), said))
    return whole


def _relative_entropy(state: Elaborating, name: Name, laws: list[Tree], place: Place) -> Term:
    return _dominated(state, name, laws, place, lambda p, q: _where_positive(p, p * apply("log", p / q)))


def _copies(state: Elaborating, laws: list[Tree], place: Place) -> tuple[list[Tree], Term] | None:
    r"""The laws P and Q and the count n, from `P^{\otimes n}` and `Q^{\otimes n}`."""
    counts = {_COPIES.fullmatch(law.sup.latex) if law.kind == "letter" and law.sup else None for law in laws}
    letters = {count and count[1] for count in counts}
    if len(letters) != 1 or not (letter := letters.pop()):
        return None
    bases = [parsed(re.sub(r"\^(\{.*?\}|[nm])", "", law.latex), place.habits, law.at) for law in laws]
    if "otimes" not in laws[0].latex and not all(distributions.is_stated(state, base) for base in bases):
        return None  # the n of `Q^n` may be a label
    return bases, state.number(parsed(letter, place.habits, laws[0].at), place)


def _indexed_factors(
    state: Elaborating, laws: list[Tree], place: Place
) -> tuple[list[Tree], Term, str] | None:
    r"""The laws `P_i` and `Q_i`, the count n and the index, from `\bigotimes_{i=1}^n P_i` and the same of Q."""
    found = [_PRODUCT.fullmatch(law.latex) for law in laws]
    ranges = {match and match.group("index", "count") for match in found}
    if len(ranges) != 1 or not (limits := ranges.pop()):
        return None
    factors = [parsed(match["law"], place.habits, laws[0].at) for match in found if match]
    return factors, state.number(parsed(limits[1], place.habits, laws[0].at), place), limits[0]


def _of_products(
    state: Elaborating, name: Name, laws: list[Tree], count: Term, index: str, place: Place
) -> Term:
    """The mean of the log of the ratio of the densities, over tuples whose every entry is drawn from the first law."""
    z, i, indices = state.fresh("z"), state.fresh("i"), apply("range", ONE, count)
    codes = [state.argument(name.points[0], place)] if index else [state.argument(laws[0], place), count]
    place = place.binding({index: Binding(i, "counter")}) if index else place
    single = _relative_entropy(state, name, laws, place)
    joint = state.unknown("copies", codes, name.points[0].latex, "copies", "measure")
    pair = [state.argument(law, place) for law in laws]
    ratio = state.unknown("ratio", [*pair, apply("Entry", z, i)], "the ratio of the densities", "ratio")
    whole = Term("integral", [z, joint, apply("log", Term("Product", [i, indices, ratio]))])
    drawn = Term("ForAll", [z, joint, ratio > 0])
    value = state.unknown(
        "divergence", pair, f"the divergence of {laws[0].latex} from {laws[1].latex}", "divergence"
    )
    marginal = equal(Term("integral", [z, joint, apply("log", ratio)]), value)
    said = evidence(
        f"each entry under {name.points[0].latex} has the law {laws[0].latex}", laws[0].at, "customary"
    )
    of_one = [(equal(value, single), said), *state.implied[single]]
    state.implied[whole].append((Term("ForAll", [i, indices, all_of([drawn, marginal])]), said))
    state.implied[whole] += [
        (Term("ForAll", [i, indices, fact]) if index else fact, why) for fact, why in of_one
    ]
    state.unbounded[whole] = name.latex
    return whole


def _variation(state: Elaborating, whole: Tree, laws: list[Tree], place: Place) -> Term:
    state.note("the total variation is half the integral of the densities' distance", whole, "customary")
    return distributions.integrated(state, laws, place, lambda p, q: apply("abs", p - q)) / 2


def divergence(state: Elaborating, name: Name, place: Place) -> Term | None:
    """The term for a usual divergence. None for any other symbol, and for one that the paper itself defines."""
    form, laws = _plain(spell([name.letter]) + name.brackets), list(name.points)
    is_entropy = _ENTROPY.fullmatch(form) and distributions.support(state, laws[0], place) is not None
    is_of_logs = _KL.fullmatch(form) or is_entropy
    if not (is_of_logs or _TV.fullmatch(form) or _CHI_SQUARE.fullmatch(form)):
        return None
    is_own = any(definition.name.key == name.key for definition in state.situation.definitions)
    is_own |= place.habits.paper.has_unnormalised
    if is_own or (is_of_logs and not _has_natural_logs(place)) or not _is_spelled_out(state, laws, place):
        return None
    if is_entropy:
        state.note(f"{name.latex} is the entropy, in nats", laws[0], "customary")
        return -distributions.integrated(
            state, laws, place, lambda p: _where_positive(p, p * apply("log", p))
        )
    if _TV.fullmatch(form):
        return _variation(state, laws[0], laws, place)
    if _CHI_SQUARE.fullmatch(form) and distributions.rates_of_coins(state, laws, place):
        return distributions.integrated(state, laws, place, lambda p, q: (p - q) ** 2 / q)
    if _CHI_SQUARE.fullmatch(form):
        return _dominated(state, name, laws, place, lambda p, q: _where_positive(q, (p - q) ** 2 / q))
    if copies := _copies(state, laws, place):
        return _of_products(state, name, *copies, "", place)
    if factors := _indexed_factors(state, laws, place):
        return _of_products(state, name, *factors, place)
    if rates := distributions.rates_of_coins(state, laws, place):
        return apply("kl", *rates)
    return named_divergence(state, laws, place) or _relative_entropy(state, name, laws, place)


def distance(state: Elaborating, whole: Tree, inside: Tree, kind: str, place: Place) -> Term | None:
    r"""The term for `\|P - Q\|_{TV}`, or for `\|P - Q\|_1` of two distributions that stand in a divergence."""
    if inside.kind != "add" or len(inside.args) != 2 or inside.args[1].kind != "negative":
        return None
    laws = [inside.args[0], inside.args[1].args[0]]
    if not all(symbol_in(law, place.habits) for law in laws):
        return None
    if _plain(kind) == "TV" and _is_spelled_out(state, laws, place):
        return _variation(state, whole, laws, place)
    if kind == "1" and all(distributions.has_a_density(state, law, place) for law in laws):
        return distributions.integrated(state, laws, place, lambda p, q: apply("abs", p - q))
    return None
