"""Jensen's inequality for the root and for exp, chords of powers, and the inequality of Paley and Zygmund."""

from occam_sym.library.entry import BY_SHAPE, Entry, lemma
from occam_sym.library.notation import each, has_mean, mean

_F, _FF, _ROOT = mean("F[x]"), mean("F[x]**2"), mean("sqrt(F[x])")
_WEIGHTED, _OF_EXP = mean("W[x]*F[x]"), mean("W[x]*exp(F[x])")
_WEIGHTS = f"{has_mean('W[x]')}, {mean('W[x]')} == 1, {each('W[x] >= 0')}"
_MEAN = "Sum(F[y], (y, D))"


def _paley_zygmund(name: str, sign: str) -> list[Entry]:
    event = f"Indicator(F[x] {sign} c)"
    setting = f"Probability(D), {has_mean('F[x]')}, {has_mean('F[x]**2')}"
    chance = f"Pr(F[x] {sign} t*{_MEAN}, (x, D))"
    return [
        lemma(
            f"{name}_at",
            f"{setting}, 0 <= c, c <= {_F}",
            f"({_F} - c)**2 <= {_FF}*Pr(F[x] {sign} c, (x, D))",
            has_mean(event),
            has_mean(f"{event}*F[x]"),
            each(f"F[x] <= c + {event}*F[x]"),
            f"{_F} <= {mean(f'c + {event}*F[x]')}",
            f"{_F} - c <= {mean(f'{event}*F[x]')}",
            each(f"({event}*F[x])**2 == F[x]**2*{event}"),
            f"cauchy_schwarz; F[x] := F[x]**2; G[x] := {event}; H[x] := {event}*F[x]",
            f"{mean(f'{event}*F[x]')}**2 <= {_FF}*{mean(event)}",
        ),
        lemma(
            name,
            f"{setting}, {_F} >= 0, 0 <= t, t <= 1",
            f"(1 - t)**2*{_F}**2 <= {_FF}*{chance}",
            f"{name}_at; c := t*{_MEAN}",
            on=chance,
            level=BY_SHAPE,
        ),
    ]


ENTRIES = [
    lemma(
        "mean_of_root",
        f"Probability(D), {has_mean('F[x]')}, {each('F[x] >= 0')}",
        f"And({has_mean('sqrt(F[x])')}, {_ROOT} <= sqrt({_F}))",
        has_mean("1 + F[x]"),
        each("abs(sqrt(F[x])) <= 1 + F[x]"),
        "sum_dominated; F[x] := sqrt(F[x]); G[x] := 1 + F[x]",
        has_mean("sqrt(F[x])"),
        "mean_constant; c := 1",
        each("sqrt(F[x])**2 == F[x]*1"),
        "cauchy_schwarz_roots; G[x] := 1; H[x] := sqrt(F[x])",
        on=_ROOT,
        level=BY_SHAPE,
    ),
    lemma(
        "weighted_exp_at",
        f"{_WEIGHTS}, {has_mean('W[x]*F[x]')}, {has_mean('W[x]*exp(F[x])')}",
        f"{_OF_EXP} >= exp(c)*(1 - c + {_WEIGHTED})",
        "exp_convex; x := c; y := F[z]; for z := (_, D)",
        each("exp(c)*(1 - c)*W[x] + exp(c)*(W[x]*F[x]) <= W[x]*exp(F[x])"),
        "sum_monotone; F[x] := exp(c)*(1 - c)*W[x] + exp(c)*(W[x]*F[x]); G[x] := W[x]*exp(F[x])",
    ),
    lemma(
        "weighted_exp",
        f"{_WEIGHTS}, {has_mean('W[x]*F[x]')}, {has_mean('W[x]*exp(F[x])')}",
        f"And({_OF_EXP} > 0, {_OF_EXP} >= exp({_WEIGHTED}), log({_OF_EXP}) >= {_WEIGHTED})",
        f"weighted_exp_at; c := {_WEIGHTED}",
        f"{_OF_EXP} >= exp({_WEIGHTED})",
        f"log_beyond; x := {_OF_EXP}; c := {_WEIGHTED}",
        on=_OF_EXP,
        level=BY_SHAPE,
    ),
    *_paley_zygmund("paley_zygmund", ">"),
    *_paley_zygmund("paley_zygmund_weak", ">="),
]
