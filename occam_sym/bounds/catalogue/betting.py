"""Betting against each candidate for the mean, as in Waudby-Smith and Ramdas, and in Orabona and Jun.

The money is spread over constant bets, as in a universal portfolio. So the order of the losses does not matter.
"""

from dataclasses import replace
from typing import Any

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Root, Step
from occam_sym.bounds.settings import BETS, BOUNDED_LOSS, CUSHION
from occam_sym.reference import Enclosure

_WEALTH = f"Sum(Product((1 + b[j] - L[i])/(1 + b[j] - x), (i, 1, m)), (j, 1, {BETS}))/{BETS}"
_BETS = f"n := {BETS}; B[j] := b[j]"

_SETTING = BOUNDED_LOSS.further(
    f"The losses `L[i]` give a bettor against the mean `x` the wealth `W[x] == {_WEALTH}`, with `b[j] == {CUSHION}`. "
    "Let `U` be 1, or any smaller number with `W[U] >= 1/delta`.",
    "Always(Implies(U < 1, W[U] >= 1/delta))",
    random=("U",),
    let={"b[j]": CUSHION, "W[x]": _WEALTH},
)
_MARKOV = Step(
    "Pr(W[p] >= 1/delta) <= delta",
    "each bet against p is fair, so Markov's inequality applies",
    (f"rarely_rich; X[i, s] := L[i]; d := delta; {_BETS}",),
)


def _least(*arguments: Any, **options: Any) -> Enclosure:
    from occam_sym.bounds.roots import betting

    return betting(*arguments, **options)


BOUND = Bound(
    name="betting",
    title="Betting bound",
    setting=replace(_SETTING, inputs={"losses": "L[i]", "m": "m", "delta": "delta"}, mirror={}),
    claim="Pr(p > U) <= delta",
    root=Root("U", _least, ("delta",)),
    proof=Proof(
        _MARKOV,
        Step(
            "Always(Implies(U < p, W[U] <= W[p]))",
            "the wealth rises with the mean",
            (f"mixed_wealth_rises; Y[i] := L[i]; u := U; {_BETS}",),
        ),
        Step("{claim}", "the bound fails only if the bettor against p is rich", (_MARKOV,)),
    ),
)
