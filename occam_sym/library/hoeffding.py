"""Hoeffding's lemma and inequality, for variables between a and b."""

from occam_sym.library.entry import lemma
from occam_sym.library.notation import always, each, expect, has_mean, integrable, mean, total


def _chord(x: str) -> str:
    return f"((b - {x})*exp(t*a) + ({x} - a)*exp(t*b))/(b - a)"


def _each_one(statement: str) -> str:
    return f"ForAll((i, 1, m), {statement})"


_COIN = "1 - p + p*exp(t)"
_SPREAD = "t**2*(b - a)**2/8"
_SHARE = "((x - a)/(b - a))"
_FAMILY = (
    "Integer(m), m >= 1, a < b, Independent(Random(X[i, s], s), (i, 1, m)), "
    f"{_each_one(always('And(a <= X[i, s], X[i, s] <= b)'))}, {_each_one(expect('X[i, s]') + ' == M[i]')}"
)
_TILTED, _TILTED_TOTAL = "exp(t*X[i, s])", f"exp(t*{total('X[i, s]')})"
_MOMENT = f"exp(t*{total('M[i]')} + m*{_SPREAD})"
_TAIL = f"Pr(c*({total('X[i, s]')} - {total('M[i]')}) >= r, (s, Sample))"
_SAME_TAIL = _TAIL.replace(total("M[i]"), "m*p")
_GAUSSIAN = "exp(-2*r**2/(m*c**2*(b - a)**2))"

ENTRIES = [
    lemma("coin_log_moment_up", "0 <= p, p <= 1, t >= 0", f"log({_COIN}) <= t*p + t**2/8", f"{_COIN} > 0"),
    lemma("coin_log_moment_down", "0 <= p, p <= 1, t <= 0", f"log({_COIN}) <= t*p + t**2/8", f"{_COIN} > 0"),
    lemma(
        "hoeffding_coin",
        "0 <= p, p <= 1",
        f"{_COIN} <= exp(t*p + t**2/8)",
        f"{_COIN} > 0",
        "coin_log_moment_up",
        "coin_log_moment_down",
        f"log({_COIN}) <= t*p + t**2/8",
    ),
    lemma(
        "exp_below_chord",
        "a < b, a <= x, x <= b",
        f"exp(t*x) <= {_chord('x')}",
        f"exp_chord; u := {_SHARE}; x := t*a; y := t*b; z := t*x; t := t*(a - b)",
    ),
    lemma(
        "chord_below_gaussian_at",
        "0 <= p, p <= 1",
        "(1 - p)*exp(z) + p*exp(z + t) <= exp(z + t*p + t**2/8)",
        "hoeffding_coin",
    ),
    lemma(
        "chord_below_gaussian",
        "a < b, a <= x, x <= b",
        f"{_chord('x')} <= exp(t*x + {_SPREAD})",
        f"chord_below_gaussian_at; p := {_SHARE}; z := t*a; t := t*(b - a)",
    ),
    lemma(
        "hoeffding_lemma",
        f"Probability(D), a < b, {each('And(a <= F[x], F[x] <= b)')}",
        f"And({has_mean('exp(t*F[x])')}, {mean('exp(t*F[x])')} <= exp(t*{mean('F[x]')} + {_SPREAD}))",
        f"And({has_mean('F[x]')}, {has_mean('exp(t*F[x])')}, a <= {mean('F[x]')}, {mean('F[x]')} <= b)",
        "exp_below_chord; x := F[x]; for x := (_, D)",
        f"sum_monotone; F[x] := exp(t*F[x]); G[x] := {_chord('F[x]')}",
        f"{mean('exp(t*F[x])')} <= {_chord(mean('F[x]'))}",
        f"chord_below_gaussian; x := {mean('F[x]')}",
    ),
    lemma(
        "moment_of_total",
        f"{_FAMILY}, {_each_one(f'{expect(_TILTED)} <= exp(t*M[i] + k)')}",
        f"And({integrable(_TILTED_TOTAL)}, {expect(_TILTED_TOTAL)} <= exp(t*{total('M[i]')} + m*k))",
        f"product_monotone; a := 1; b := m; F[i] := {expect(_TILTED)}; G[i] := exp(t*M[i] + k)",
        f"Product({expect(_TILTED)}, (i, 1, m)) <= Product(exp(t*M[i] + k), (i, 1, m))",
    ),
    lemma(
        "hoeffding_moment",
        _FAMILY,
        f"And({integrable(_TILTED_TOTAL)}, {expect(_TILTED_TOTAL)} <= {_MOMENT})",
        "hoeffding_lemma; D := (_, Sample); F[s] := X[i, s]; for i := (_, 1, m)",
        _each_one(f"{expect(_TILTED)} <= exp(t*M[i] + {_SPREAD})"),
        f"moment_of_total; k := {_SPREAD}",
    ),
    lemma(
        "tail_of_moment",
        f"u >= 0, t == u*c, {integrable('exp(t*Y[s])')}, {expect('exp(t*Y[s])')} <= exp(t*y + k)",
        "Pr(c*(Y[s] - y) >= r, (s, Sample)) <= exp(k - u*r)",
        "markov; D := (_, Sample); F[s] := exp(t*Y[s]); t := exp(t*y + u*r)",
        "Pr(c*(Y[s] - y) >= r, (s, Sample)) <= Pr(exp(t*Y[s]) >= exp(t*y + u*r), (s, Sample))",
    ),
    lemma(
        "hoeffding_at_rate",
        f"{_FAMILY}, u >= 0",
        f"{_TAIL} <= exp(m*(u*c)**2*(b - a)**2/8 - u*r)",
        "hoeffding_moment; t := u*c",
        f"tail_of_moment; t := u*c; Y[s] := {total('X[i, s]')}; y := {total('M[i]')}; k := m*(u*c)**2*(b - a)**2/8",
    ),
    lemma(
        "hoeffding",
        f"{_FAMILY}, c != 0, r >= 0",
        f"{_TAIL} <= {_GAUSSIAN}",
        "hoeffding_at_rate; u := 4*r/(m*c**2*(b - a)**2)",
    ),
    lemma("constant_total", "Integer(m), m >= 1", f"{_SAME_TAIL} == {_TAIL.replace('M[i]', 'p')}"),
    lemma(
        "hoeffding_same_mean",
        f"{_FAMILY.replace('M[i]', 'p')}, c != 0, r >= 0",
        f"{_SAME_TAIL} <= {_GAUSSIAN}",
        "hoeffding; M[i] := p",
        "constant_total",
    ),
]
