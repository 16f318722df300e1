"""The tails of a rate Q in [0, 1], in Catoni's form and through kl, on one side or both.

Q is a count over its number of trials, or an average of independent losses. All that the proofs use of it is that its
exponential moments are at most those of m coins of bias p.
"""

from occam_sym.library.entry import Entry, lemma
from occam_sym.library.notation import always, every_rate, expect, integrable, random


def _chance(event: str) -> str:
    return f"Pr({event}, (s, Sample))"


def _tilt(q: str, p: str = "p", t: str = "t") -> str:
    return f"exp(m*(-{t}*({q}) - log(1 - {p} + {p}*exp(-{t}))))"


def _is_fair(q: str, p: str = "p", t: str = "t") -> str:
    return f"And({integrable(_tilt(q, p, t))}, {expect(_tilt(q, p, t))} <= 1)"


def _like_coins(q: str, p: str = "p") -> str:
    return (
        f"And(m > 0, 0 <= {p}, {p} <= 1, {always(f'And(0 <= {q}, {q} <= 1)')}, "
        f"ForAll((t, Reals), {_is_fair(q, p)}))"
    )


def _is_far(q: str, p: str, level: str) -> str:
    """That kl is at least the `level`, or is infinite."""
    return f"Implies(Or(And({p} > 0, {p} < 1), {q} == {p}), kl({q}, {p}) >= {level})"


_COINS = _like_coins("Q[s]")
_LEVEL, _HALVED = "log(1/d)/m", "log(2/d)/m"
_EVENT = _chance("Holds(P, s)")
_AVERAGE = "Sum(X[i, s], (i, 1, m))/m"
_COIN = "(1 - p + p*exp(-t))"
_BELOW, _ABOVE = (f"And(Holds(P, s), Q[s] {sign} p)" for sign in ("<=", ">="))
_THRESHOLD = "0 < p, p < 1, exp(-m*kl(z, p)) <= d"
_BETWEEN = f"(({_EVENT} + d)/2)"

_COUNT = f"Binomial({random('K[s]')}, m, p), Integer(m), m >= 1, 0 <= p, p <= 1, u == m*p"
_TOTAL, _TILTED = "Sum(X[i, s], (i, 1, m))", expect("exp(t*X[i, s])")
_LOSSES = (
    f"Integer(m), m >= 1, Independent({random('X[i, s]')}, (i, 1, m)), "
    f"ForAll((i, 1, m), {always('And(0 <= X[i, s], X[i, s] <= 1)')}), u == Sum({expect('X[i, s]')}, (i, 1, m))"
)


def _like_poisson(count: str, t: str = "t") -> str:
    return f"And({integrable(f'exp({t}*{count})')}, {expect(f'exp({t}*{count})')} <= exp(u*(exp({t}) - 1)))"


def _multiplicative(name: str, premises: str, count: str) -> list[Entry]:
    """Chernoff's bound at r times the mean u, for a count whose moments are at most Poisson's."""
    exact = [
        lemma(
            f"{name}_{side}",
            f"{premises}, {ratio}",
            f"{_chance(f'{count} {sign} r*u')} <= exp(u*(r - 1 - r*log(r)))",
            f"{name}_like_poisson; t := log(r)",
            f"poisson_{side}; K[s] := {count}",
        )
        for side, sign, ratio in _SIDES
    ]
    rational = [
        lemma(
            f"{name}_far_{side}",
            f"{premises}, {ratio}, {_ENOUGH}",
            f"{_chance(f'{count} {sign} r*u')} <= b",
            f"{name}_{side}",
            "u >= 0",
            "poisson_rate",
        )
        for side, sign, ratio in _SIDES
    ]
    return exact + rational


_SIDES = (("above", ">=", "r >= 1"), ("below", "<=", "r > 0, r <= 1"))
_RATE = "3*(r - 1)**2/(2*(r + 2))"
_ENOUGH = "b > 0, Implies(u >= 0, 2*(r + 2)*log(b) >= -3*u*(r - 1)**2)"
_MULTIPLICATIVE = [
    lemma(
        "poisson_rate",
        f"r > 0, u >= 0, {_ENOUGH}",
        "exp(u*(r - 1 - r*log(r))) <= b",
        "log_bernstein; x := r",
        f"r - 1 - r*log(r) <= -{_RATE}",
        f"u*(r - 1 - r*log(r)) <= -u*{_RATE}",
        f"-u*{_RATE} <= log(b)",
        "exp_rises; x := u*(r - 1 - r*log(r)); y := log(b)",
    ),
    *(
        lemma(
            f"poisson_{side}",
            f"{ratio}, {_like_poisson('K[s]', 'log(r)')}",
            f"{_chance(f'K[s] {sign} r*u')} <= exp(u*(r - 1 - r*log(r)))",
            "markov; D := (_, Sample); F[s] := exp(log(r)*K[s]); t := exp(log(r)*r*u)",
            always(f"Implies(K[s] {sign} r*u, log(r)*K[s] >= log(r)*r*u)"),
            f"{_chance(f'K[s] {sign} r*u')} <= {_chance('exp(log(r)*K[s]) >= exp(log(r)*r*u)')}",
        )
        for side, sign, ratio in _SIDES
    ),
    lemma(
        "count_like_poisson",
        _COUNT,
        _like_poisson("K[s]"),
        "binomial_mean; F[x] := exp(t*x)",
        "count_exp_mean",
        "1 - p + p*exp(t) > 0",
        "log(1 - p + p*exp(t)) <= p*(exp(t) - 1)",
        "(1 - p + p*exp(t))**m <= exp(u*(exp(t) - 1))",
    ),
    lemma(
        "loss_like_poisson",
        f"{always('And(0 <= K[s], K[s] <= 1)')}, u == {expect('K[s]')}",
        _like_poisson("K[s]"),
        "coin_moment; D := (_, Sample); F[s] := K[s]; p := u; t := -t",
        "1 - u + u*exp(t) <= exp(u*(exp(t) - 1))",
    ),
    lemma(
        "total_like_poisson",
        _LOSSES,
        _like_poisson(_TOTAL),
        f"loss_like_poisson; K[s] := X[i, s]; u := {expect('X[i, s]')}; for i := (_, 1, m)",
        f"product_monotone; a := 1; b := m; F[i] := {_TILTED}; G[i] := exp({expect('X[i, s]')}*(exp(t) - 1))",
        f"Product({_TILTED}, (i, 1, m)) <= Product(exp({expect('X[i, s]')}*(exp(t) - 1)), (i, 1, m))",
    ),
    *_multiplicative("count", _COUNT, "K[s]"),
    *_multiplicative("total", _LOSSES, _TOTAL),
]

ENTRIES = [
    *_MULTIPLICATIVE,
    lemma(
        "row_gaussian",
        "Integer(n), Integer(k), n >= 1, 0 <= k, 2*k <= n",
        "Sum(binomial(n, j), (j, 0, k)) <= 2**n*exp(-2*(n/2 - k)**2/n)",
        "Bin; m := n; p := 1/2",
        "ForAll((j, 0, k), 2**n*(binomial(n, j)*(1/2)**j*(1 - 1/2)**(n - j)) == binomial(n, j))",
        "Sum(binomial(n, j), (j, 0, k)) == 2**n*Bin(n, k, 1/2)",
        "Bin(n, k, 1/2) <= exp(-2*(n/2 - k)**2/n)",
        on="row[n, k]",
        level=3,
    ),
    lemma(
        "losses_like_coins",
        f"Integer(m), m >= 1, Independent({random('X[i, s]')}, (i, 1, m)), "
        f"ForAll((i, 1, m), {always('And(0 <= X[i, s], X[i, s] <= 1)')}), "
        f"ForAll((i, 1, m), {expect('X[i, s]')} == p)",
        _like_coins(_AVERAGE),
        "loss_ranges",
        "And(0 <= p, p <= 1)",
        "catoni_moment; for t := (_, Reals)",
    ),
    lemma(
        "count_is_fair",
        f"Binomial({random('K[s]')}, m, p), Integer(m), m >= 1, 0 <= p, p <= 1",
        _is_fair("K[s]/m"),
        f"{_COIN} > 0",
        "binomial_mean; F[x] := exp(-t*x)",
        "count_exp_mean; t := -t",
        f"{expect('exp(-t*K[s])')} <= exp(m*log{_COIN})",
        always(f"m*(-t*(K[s]/m) - log{_COIN}) == -t*K[s] - m*log{_COIN}"),
        f"tilted_by; D := Sample; F[s] := -t*K[s]; G[s] := m*(-t*(K[s]/m) - log{_COIN}); k := m*log{_COIN}",
    ),
    lemma(
        "count_like_coins",
        f"Binomial({random('K[s]')}, m, p), Integer(m), m >= 1, 0 <= p, p <= 1",
        _like_coins("K[s]/m"),
        "binomial_values",
        "count_is_fair; for t := (_, Reals)",
    ),
    lemma(
        "mirrored_is_fair",
        f"0 <= p, p <= 1, {_is_fair('Q[s]', t='(-t)')}",
        _is_fair("1 - Q[s]", "(1 - p)"),
        "1 - p + p*exp(-(-t)) > 0",
        "log(1 - (1 - p) + (1 - p)*exp(-t)) == log(1 - p + p*exp(-(-t))) - t",
        always(f"{_tilt('1 - Q[s]', '(1 - p)')} == {_tilt('Q[s]', t='(-t)')}"),
        f"sum_congruent; D := Sample; F[s] := {_tilt('1 - Q[s]', '(1 - p)')}; G[s] := {_tilt('Q[s]', t='(-t)')}",
    ),
    lemma(
        "mirrored_like_coins",
        _COINS,
        _like_coins("1 - Q[s]", "(1 - p)"),
        f"for_this_real; Holds(P, t) := {_is_fair('Q[s]')}; y := -t; for t := (_, Reals)",
        f"ForAll((t, Reals), {_is_fair('Q[s]', t='(-t)')})",
        "mirrored_is_fair; for t := (_, Reals)",
    ),
    lemma(
        "tail_of_tilt",
        f"{_COINS}, d > 0, {always(f'Implies(Holds(P, s), -t*Q[s] - log{_COIN} >= {_LEVEL})')}",
        f"{_EVENT} <= d",
        f"for_this_real; Holds(P, t) := {_is_fair('Q[s]')}; y := t",
        always(f"Implies(Holds(P, s), m*(-t*Q[s] - log{_COIN}) >= log(1/d))"),
        f"tail_of_fair; Z[s] := m*(-t*Q[s] - log{_COIN}); u := log(1/d)",
        "exp(-log(1/d)) == d",
    ),
    lemma(
        "past_catoni",
        "0 <= p, p <= 1, Or(p*(1 - exp(-t)) >= 1 - exp(-t*q - c), p*(1 - exp(-t)) >= t*q + c)",
        f"-t*q - log{_COIN} >= c",
        f"{_COIN} > 0",
        "exp_tangent; x := -t*q - c",
        f"{_COIN} <= exp(-t*q - c)",
        f"log_below; x := {_COIN}; c := -t*q - c",
    ),
    # The second form is the first, with exp replaced by its tangent.
    lemma(
        "catoni_tail",
        f"{_COINS}, d > 0, "
        + always(
            f"Implies(Holds(P, s), Or(p*(1 - exp(-t)) >= 1 - exp(-t*Q[s] - {_LEVEL}),"
            f" p*(1 - exp(-t)) >= t*Q[s] + {_LEVEL}))"
        ),
        f"{_EVENT} <= d",
        f"past_catoni; q := Q[s]; c := {_LEVEL}; for s := Sample",
        always(f"Implies(Holds(P, s), -t*Q[s] - log{_COIN} >= {_LEVEL})"),
        "tail_of_tilt",
    ),
    lemma(
        "tail_at_a_rate",
        f"{_COINS}, t > 0",
        f"{_chance('Q[s] <= z')} <= exp(t*m*z)*{_COIN}**m",
        f"{_COIN} > 0",
        f"And(exp(t*m*z)*{_COIN}**m > 0, log(1/(exp(t*m*z)*{_COIN}**m))/m == -t*z - log{_COIN})",
        always(f"Implies(Q[s] <= z, -t*Q[s] - log{_COIN} >= log(1/(exp(t*m*z)*{_COIN}**m))/m)"),
        f"tail_of_tilt; Holds(P, s) := Q[s] <= z; d := exp(t*m*z)*{_COIN}**m",
    ),
    lemma(
        "kl_inv_tail",
        f"{_COINS}, d > 0, {always(f'Implies(Holds(P, s), p > kl_inv(Q[s], {_LEVEL}))')}",
        f"{_EVENT} <= d",
        "tail_at_a_rate; for z := (_, Reals); for t := (_, Reals)",
        f"ForAll((z, Reals), {every_rate(_chance('Q[s] <= z') + f' <= exp(t*m*z)*{_COIN}**m')})",
        "tails_to_kl_inv",
        f"event_inclusion; D := Sample; Holds(Q, s) := p > kl_inv(Q[s], {_LEVEL})",
    ),
    lemma(
        "past_kl_inv",
        f"0 <= q, q <= p, p <= 1, 0 <= a, a < c, {_is_far('q', 'p', 'c')}",
        "p > kl_inv(q, a)",
        "q != p",
        "Implies(p == 1, p > kl_inv(q, a))",
        "above_kl_inv; r := q; c := a",
    ),
    # If the event were likelier than d, a level between the two would give a contradiction.
    lemma(
        "kl_tail_between",
        f"{_COINS}, 0 < d, d < e, e <= 1, "
        + always(f"Implies(Holds(P, s), And(Q[s] <= p, {_is_far('Q[s]', 'p', _LEVEL)}))"),
        f"{_EVENT} <= e",
        f"And(0 <= log(1/e)/m, log(1/e)/m < {_LEVEL})",
        f"past_kl_inv; q := Q[s]; a := log(1/e)/m; c := {_LEVEL}; for s := Sample",
        always("Implies(Holds(P, s), p > kl_inv(Q[s], log(1/e)/m))"),
        "kl_inv_tail; d := e",
    ),
    lemma(
        "kl_tail_below",
        f"{_COINS}, d > 0, "
        + always(f"Implies(Holds(P, s), And(Q[s] <= p, {_is_far('Q[s]', 'p', _LEVEL)}))"),
        f"{_EVENT} <= d",
        "probability_range; D := Sample",
        f"kl_tail_between; e := {_BETWEEN}",
    ),
    lemma(
        "mirrored_is_far",
        f"0 <= q, q <= 1, {_is_far('q', 'p', 'c')}",
        _is_far("1 - q", "1 - p", "c").replace("1 - p", "(1 - p)"),
        "kl_mirror; r := 1 - q; s := 1 - p",
        "kl_same",
        "kl_same; q := 1 - q; p := 1 - p",
    ),
    lemma(
        "kl_tail_above",
        f"{_COINS}, d > 0, "
        + always(f"Implies(Holds(P, s), And(Q[s] >= p, {_is_far('Q[s]', 'p', _LEVEL)}))"),
        f"{_EVENT} <= d",
        "mirrored_like_coins",
        f"mirrored_is_far; q := Q[s]; c := {_LEVEL}; for s := Sample",
        always(f"Implies(Holds(P, s), And(1 - Q[s] <= (1 - p), {_is_far('1 - Q[s]', '(1 - p)', _LEVEL)}))"),
        "kl_tail_below; Q[s] := 1 - Q[s]; p := 1 - p",
    ),
    lemma(
        "farther_below",
        "0 <= q, q <= z, z <= p, 0 < p, p < 1, m > 0, exp(-m*kl(z, p)) <= d",
        f"And(d > 0, kl(q, p) >= {_LEVEL})",
        "log_beyond; x := d; c := -m*kl(z, p)",
        f"And(d > 0, kl(z, p) >= {_LEVEL})",
        "kl_falls; r := z; s := p",
    ),
    lemma(
        "chernoff_hoeffding_below",
        f"{_COINS}, 0 <= z, z <= p, {_THRESHOLD}, {always('Implies(Holds(P, s), Q[s] <= z)')}",
        f"{_EVENT} <= d",
        "d > 0",
        "farther_below; q := Q[s]; for s := Sample",
        always(f"Implies(Holds(P, s), And(Q[s] <= p, {_is_far('Q[s]', 'p', _LEVEL)}))"),
        "kl_tail_below",
    ),
    lemma(
        "chernoff_hoeffding_above",
        f"{_COINS}, p <= z, z <= 1, {_THRESHOLD}, {always('Implies(Holds(P, s), Q[s] >= z)')}",
        f"{_EVENT} <= d",
        "mirrored_like_coins",
        "kl_mirror; q := z; r := 1 - z; s := 1 - p",
        "exp(-m*kl(1 - z, 1 - p)) <= d",
        always("Implies(Holds(P, s), 1 - Q[s] <= 1 - z)"),
        "chernoff_hoeffding_below; Q[s] := 1 - Q[s]; p := 1 - p; z := 1 - z",
    ),
    lemma(
        "kl_tails",
        f"{_COINS}, d > 0, " + always(f"Implies(Holds(P, s), {_is_far('Q[s]', 'p', _HALVED)})"),
        f"{_EVENT} <= d",
        f"And(d/2 > 0, log(1/(d/2))/m == {_HALVED})",
        *(
            step
            for side, event, sign in (("below", _BELOW, "<="), ("above", _ABOVE, ">="))
            for step in (
                always(f"Implies({event}, And(Q[s] {sign} p, {_is_far('Q[s]', 'p', 'log(1/(d/2))/m')}))"),
                f"kl_tail_{side}; Holds(P, s) := {event}; d := d/2",
            )
        ),
        always(f"Implies(Holds(P, s), Or({_BELOW}, {_ABOVE}))"),
        f"within_two; D := Sample; Holds(Q, s) := {_BELOW}; Holds(R, s) := {_ABOVE}; a := d/2; b := d/2",
    ),
]
