"""The tail of a sum of terms X[i], which in some of these have weights W[i] and centres M[i].

Hoeffding's, the sub-Gaussian and Bernstein's inequalities are for independent terms. Azuma's two and Freedman's are
the same three for terms that are centred given the past Y[i].
"""

from typing import NamedTuple

from occam_sym.library.chernoff import COUNT, GROWTH, LAW, PAST, every, in_the_past, total
from occam_sym.library.entry import Entry, lemma
from occam_sym.library.notation import always, expect, given, integrable, random


class _Setting(NamedTuple):
    premises: str
    law: str  # under which one term is averaged
    places: str  # at which that is done

    @property
    def is_adapted(self) -> bool:
        return self.law != "Sample"

    def mean(self, term: str) -> str:
        return given(term, PAST) if self.is_adapted else expect(term)

    def says(self, statement: str) -> str:
        return every(always(statement) if self.is_adapted else statement)


class _Tilt(NamedTuple):
    """The term t*deviation - cost*spread is fair. With `rate` for t, the tail is at most exp(-exponent)."""

    deviation: str
    cost: str
    spread: str
    rate: str
    exponent: str


_INDEPENDENT = _Setting(f"Independent({random('X[i, s]')}, (i, 1, m))", "Sample", "for i := (1, m)")
_ADAPTED = _Setting(in_the_past("X[i, s]", "n - 1"), LAW, "for i := (1, m); for s := Sample")


def _drawn(term: str) -> str:
    return term.replace(", s]", ", x]")


def _tail(
    name: str, setting: _Setting, premises: str, tilt: _Tilt, steps: list[str], is_spread_random: bool = False
) -> list[Entry]:
    """`steps` show that one tilted term is fair; `#` in them is that term."""
    term = f"t*({tilt.deviation}) - ({tilt.cost})*({tilt.spread})"
    is_small, event = f"{total(tilt.spread)} <= v", f"{total(tilt.deviation)} >= r"
    event = f"And({event}, {is_small})" if is_spread_random else event
    known = f"{COUNT}, r > 0, {setting.premises}, {premises}" + f", {is_small}" * (not is_spread_random)
    claim, wealth = f"Pr({event}, (s, Sample)) <= exp(-({tilt.exponent}))", f"exp({_drawn(term)})"
    rate = f"And(t > 0, {tilt.cost} >= 0, {tilt.exponent} <= t*r - ({tilt.cost})*v)"
    if setting.is_adapted:
        structure = in_the_past(term, "n - 1")
    else:
        structure = f"family_map; a := 1; b := m; F[i, x] := {term.replace('X[i, s]', 'x')}"
    at_rate = lemma(
        f"{name}_tilted_sum",
        f"{known}, t == {tilt.rate}",
        claim,
        *(step.replace("#", _drawn(term)) for step in steps),
        setting.says(
            f"And(Integrable({wealth}, (x, {setting.law})), Sum({wealth}, (x, {setting.law})) <= 1)"
        ),
        structure,
        rate,
        f"tilted_above; F[i] := {tilt.deviation}; G[i] := {tilt.spread}; k := {tilt.cost}; "
        f"u := {tilt.exponent}; for s := Sample",
        always(f"Implies({event}, {total(term)} >= {tilt.exponent})"),
        f"{'adapted' if setting.is_adapted else 'independent'}_chernoff; Z[i, s] := {term}; "
        f"Holds(P, s) := {event}; u := {tilt.exponent}",
    )
    return [at_rate, lemma(name, known, claim, f"{name}_tilted_sum; t := {tilt.rate}")]


def _bounded(name: str, setting: _Setting) -> list[Entry]:
    centre = "M[i, s]" if setting.is_adapted else "M[i]"
    premises = [
        f"v > 0, {every(always('And(A[i] <= X[i, s], X[i, s] <= B[i])'))}",
        setting.says(f"{setting.mean('X[i, s]')} == {centre}"),
        *[in_the_past(centre, "n")] * setting.is_adapted,
    ]
    step = (
        f"hoeffding_tilted; D := (_, {setting.law}); F[x] := X[i, x]; a := A[i]; b := B[i]; c := {centre}; "
        f"t := t*W[i]; G[x] := #; {setting.places}"
    )
    tilt = _Tilt(f"W[i]*(X[i, s] - {centre})", "t**2/8", "W[i]**2*(B[i] - A[i])**2", "4*r/v", "2*r**2/v")
    return _tail(name, setting, ", ".join(premises), tilt, [step])


def _sub_gaussian(name: str, setting: _Setting) -> list[Entry]:
    def has_moment(rate: str) -> str:
        moment = f"exp({rate}*X[i, s])"
        bound = f"{setting.mean(moment)} <= exp({rate}**2*V[i]/2)"
        return f"And({integrable(moment)}, {always(bound) if setting.is_adapted else bound})"

    steps = [
        f"for_this_real; Holds(P, u) := {has_moment('u')}; y := t*W[i]; for i := (1, m)",
        every(has_moment("(t*W[i])")),
        f"sub_gaussian_tilted; D := (_, {setting.law}); F[x] := X[i, x]; v := V[i]; t := t*W[i]; G[x] := #; "
        + setting.places,
    ]
    premises = "v > 0, " + every(f"ForAll((u, Reals), {has_moment('u')})")
    tilt = _Tilt("W[i]*X[i, s]", "t**2/2", "W[i]**2*V[i]", "r/v", "r**2/(2*v)")
    return _tail(name, setting, premises, tilt, steps)


def _with_variances(name: str, setting: _Setting) -> list[Entry]:
    variance = "V[i, s]" if setting.is_adapted else "V[i]"
    premises = [
        f"b > 0, v >= 0, {every(always('X[i, s] <= b'))}",
        every(f"And({integrable('X[i, s]')}, {integrable('X[i, s]**2')})"),
        setting.says(f"{setting.mean('X[i, s]')} == 0"),
        setting.says(f"{setting.mean('X[i, s]**2')} == {variance}"),
        *[in_the_past(variance, "n")] * setting.is_adapted,
    ]
    steps = [
        "bernstein_best_rate",
        f"And(t > 0, {GROWTH} >= 0)",
        f"bernstein_tilted; D := (_, {setting.law}); F[x] := X[i, x]; c := {variance}; G[x] := #; {setting.places}",
    ]
    tilt = _Tilt("X[i, s]", GROWTH, variance, "r/(v + b*r/3)", "r**2/(2*(v + b*r/3))")
    return _tail(name, setting, ", ".join(premises), tilt, steps, is_spread_random=setting.is_adapted)


ENTRIES = [
    *_bounded("hoeffding_weighted", _INDEPENDENT),
    *_bounded("azuma_hoeffding", _ADAPTED),
    *_sub_gaussian("sub_gaussian_sum", _INDEPENDENT),
    *_sub_gaussian("azuma_sub_gaussian", _ADAPTED),
    *_with_variances("bernstein_inequality", _INDEPENDENT),
    *_with_variances("freedman", _ADAPTED),
]
