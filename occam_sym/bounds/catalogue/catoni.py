"""Catoni's bound. B has no default: tuning it on the sample would need a union bound."""

from occam_sym.bounds.bound import Bound
from occam_sym.bounds.entry import Proof, Step
from occam_sym.bounds.settings import POSTERIOR

_AVERAGE = "Sum(L[i, h], (i, 1, m))/m"
_EXPONENT = f"m*(-B*({_AVERAGE}) - log(1 - e(h) + e(h)*exp(-B)))"
_MIXTURE, _MEAN = f"Expect(exp({_EXPONENT}), h, P)", f"Expect(r(h)*({_EXPONENT}), h, P)"

_MARKOV = Step(
    f"Pr({_MIXTURE} > 1/delta) <= delta",
    "the prior is fixed, so the two means may be exchanged, and Markov's inequality applies",
    (f"mixture_markov; D := P; F[h, s] := {_EXPONENT}; b := m*B; c := 1; d := delta",),
)
_STEPS = (
    Step(
        f"ForAll((h, P), And(0 <= e(h) <= 1, Always(0 <= {_AVERAGE} <= 1)))",
        "so is each loss",
        ("loss_ranges; X[i, s] := L[i, h]; p := e(h)",),
    ),
    Step(f"ForAll((h, P), Always(-m*B <= {_EXPONENT} <= m*B))", "so every mean below exists"),
    Step(
        f"ForAll((h, P), Expect(exp({_EXPONENT})) <= 1)",
        "the mean factors by independence, and exp lies below its chord",
        ("catoni_moment; X[i, s] := L[i, h]; p := e(h); t := B",),
    ),
    _MARKOV,
    Step(
        f"Always({_MEAN} <= K + log({_MIXTURE}))",
        "change of measure",
        (f"change_of_measure; D := P; R[h] := r(h); F[h] := {_EXPONENT}; a := -m*B; b := m*B",),
    ),
    Step(
        f"Always(m*(-B*q - log(1 - p + p*exp(-B))) <= {_MEAN})",
        "Jensen's inequality",
        (
            f"dual_of_means; D := P; R[h] := r(h); X[h] := {_AVERAGE}; Y[h] := e(h); U[h] := {_EXPONENT}; t := B",
        ),
    ),
    Step("{claim}", "solve for p", (_MARKOV,)),
)

BOUND = Bound(
    name="catoni",
    title="Catoni's bound",
    setting=POSTERIOR.further("The number `B > 0` is fixed before the sample.", "B > 0", inputs={"B": "B"}),
    claim="Pr(p > (1 - exp(-B*q - (K + log(1/delta))/m))/(1 - exp(-B))) <= delta",
    proof=Proof(*_STEPS, file="catoni.py"),
)
