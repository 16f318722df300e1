"""What a range, a condition or a common law says of a second moment, and the tail bounds that follow from one."""

from occam_sym.library.conditioning import LAW
from occam_sym.library.entry import BY_SHAPE, lemma
from occam_sym.library.notation import (
    always,
    chance,
    each,
    expect,
    given,
    has_mean,
    integrable,
    mean,
    total,
)

_SQUARE_INTEGRABLE = f"Probability(D), {has_mean('X[x]')}, {has_mean('X[x]**2')}"
_NEXT, _SUM = given("X[s]", "Y[s]"), total("X[i, s]")
_LIKE = (
    "Integer(m), m >= 0, Independent(Random(X[i, s], s), (i, 1, m)), "
    f"ForAll((i, 1, m), And({integrable('X[i, s]')}, {integrable('X[i, s]**2')})), "
    f"ForAll((i, 1, m), {expect('X[i, s]')} == u), ForAll((i, 1, m), {expect('X[i, s]**2')} == v)"
)
_GAP = f"(c*({_SUM} - m*u))**2"
_SHIFTED = "(X[x] - u + b)**2"

ENTRIES = [
    lemma(
        "square_below_chord",
        f"Probability(D), {each('And(a <= X[x], X[x] <= b)')}",
        f"{mean('X[x]**2')} <= (a + b)*{mean('X[x]')} - a*b",
        each("And(abs(X[x]) <= abs(a) + abs(b), abs(X[x]**2) <= a**2 + b**2)"),
        f"And({has_mean('X[x]')}, {has_mean('X[x]**2')})",
        each("X[x]**2 <= (a + b)*X[x] - a*b"),
        "sum_monotone; F[x] := X[x]**2; G[x] := (a + b)*X[x] - a*b",
    ),
    lemma("square_of_mean", _SQUARE_INTEGRABLE, f"{mean('X[x]')}**2 <= {mean('X[x]**2')}"),
    lemma(
        "square_of_conditional_mean",
        f"{integrable('X[s]')}, {integrable('X[s]**2')}",
        f"And({integrable(_NEXT + '**2')}, {expect(_NEXT + '**2')} <= {expect('X[s]**2')}, "
        f"{expect('X[s]')}**2 <= {expect(_NEXT + '**2')})",
        f"square_of_mean; D := (_, {LAW}); for s := Sample",
        always(f"abs({_NEXT}**2) <= {given('X[s]**2', 'Y[s]')}"),
        "total_mean",
        "total_mean; X[s] := X[s]**2",
        f"sum_dominated; D := Sample; F[s] := {_NEXT}**2; G[s] := {given('X[s]**2', 'Y[s]')}",
        integrable(_NEXT + "**2"),
        always(f"{_NEXT}**2 <= {given('X[s]**2', 'Y[s]')}"),
        f"sum_monotone; D := Sample; F[s] := {_NEXT}**2; G[s] := {given('X[s]**2', 'Y[s]')}",
        f"square_of_mean; D := Sample; X[s] := {_NEXT}",
    ),
    lemma(
        "size_of_conditional_mean",
        integrable("X[s]"),
        f"{expect(f'abs({_NEXT})')} <= {expect('abs(X[s])')}",
        "sum_absolute; D := Sample; F[s] := X[s]",
        "total_mean",
        "total_mean; X[s] := abs(X[s])",
        f"abs_of_sum; D := (_, {LAW}); F[x] := X[x]; for s := Sample",
        always(f"abs({_NEXT}) <= {given('abs(X[s])', 'Y[s]')}"),
        f"sum_absolute; D := Sample; F[s] := {_NEXT}",
        f"sum_monotone; D := Sample; F[s] := abs({_NEXT}); G[s] := {given('abs(X[s])', 'Y[s]')}",
    ),
    lemma(
        "moments_of_like_sum",
        _LIKE,
        f"And({integrable(_SUM + '**2')}, {expect(_SUM + '**2')} == m*v + m*(m - 1)*u**2, "
        f"{total(expect('X[i, s]'))} == m*u)",
        "variance_of_sum",
        f"{total(expect('X[i, s]'))} == m*u",
        f"{total(expect('X[i, s]**2'))} == m*v",
        f"{total(expect('X[i, s]') + '**2')} == m*u**2",
    ),
    lemma(
        "weak_law",
        f"{_LIKE}, r > 0",
        f"Pr(abs(c*({_SUM} - m*u)) >= r, (s, Sample)) <= c**2*m*(v - u**2)/r**2",
        "moments_of_like_sum",
        integrable(_SUM + "**2"),
        integrable(_SUM),
        f"{expect(_SUM)} == m*u",
        f"And({integrable(_GAP)}, {expect(_GAP)} == c**2*m*(v - u**2))",
        f"markov; D := Sample; F[s] := {_GAP}; t := r**2",
        always(f"Implies(abs(c*({_SUM} - m*u)) >= r, {_GAP} >= r**2)"),
        f"event_inclusion; D := Sample; Holds(P, s) := abs(c*({_SUM} - m*u)) >= r; Holds(Q, s) := {_GAP} >= r**2",
        always(f"{_GAP} >= 0"),
    ),
    lemma(
        "cantelli_at",
        f"{_SQUARE_INTEGRABLE}, u == {mean('X[x]')}, v == {mean('X[x]**2')} - u**2, r > 0, b >= 0",
        f"{chance('X[x] - u >= r')} <= (v + b**2)/(r + b)**2",
        f"And({has_mean(_SHIFTED)}, {mean(_SHIFTED)} == v + b**2)",
        each(f"{_SHIFTED} >= 0"),
        f"markov; F[x] := {_SHIFTED}; t := (r + b)**2",
        each(f"Implies(X[x] - u >= r, {_SHIFTED} >= (r + b)**2)"),
        f"event_inclusion; Holds(P, x) := X[x] - u >= r; Holds(Q, x) := {_SHIFTED} >= (r + b)**2",
    ),
    lemma(
        "cantelli",
        f"{_SQUARE_INTEGRABLE}, u == {mean('X[x]')}, v == {mean('X[x]**2')} - u**2, r > 0",
        f"{chance('X[x] - u >= r')} <= v/(v + r**2)",
        "square_of_mean",
        "v >= 0",
        "cantelli_at; b := v/r",
        "(v + (v/r)**2)/(r + v/r)**2 == v/(v + r**2)",
    ),
    lemma(
        "tail_by_moment",
        f"Probability(D), {has_mean('abs(X[x])**p')}, p > 0, c > 0",
        f"{chance('abs(X[x]) >= c')} <= {mean('abs(X[x])**p')}/c**p",
        "power_rises; x := c; y := abs(X[x]); z := p; for x := (_, D)",
        each("Implies(abs(X[x]) >= c, abs(X[x])**p >= c**p)"),
        "power_nonnegative; x := abs(X[x]); y := p; for x := (_, D)",
        each("abs(X[x])**p >= 0"),
        "c**p > 0",
        "markov; F[x] := abs(X[x])**p; t := c**p",
        "event_inclusion; Holds(P, x) := abs(X[x]) >= c; Holds(Q, x) := abs(X[x])**p >= c**p",
        on=f"{chance('abs(X[x]) >= c')}; {mean('abs(X[x])**p')}",
        level=BY_SHAPE,
    ),
]
