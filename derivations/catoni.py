"""Catoni's bound, for a trade-off B that is fixed before the sample.

Predictor h has losses L[i, h] on m independent examples, and true loss e(h). The posterior is its density r(h)
against the prior P, and may depend on the sample in any way.
"""

from occam_sym import Derivation

d = Derivation("Catoni's bound")
d.integer("m")
d.random("L[i, h]", "r(h)")
d.assume("m >= 1", "0 < delta <= 1", "B > 0", "Always(0 <= L[i, h] <= 1)")
d.assume("Expect(L[i, h]) == e(h)", "Independent(L[i, h], (i, 1, m))")
d.let("ehat(h)", "Sum(L[i, h], (i, 1, m))/m")
d.let("f(h)", "m*(-B*ehat(h) - log(1 - e(h) + e(h)*exp(-B)))")
d.let("Z", "Expect(exp(f(h)), h, P)")

losses = d.step(
    "ForAll((h, P), And(0 <= e(h) <= 1, Always(0 <= ehat(h) <= 1)))",
    "so is each loss",
    label="The means are in [0, 1]",
    by="loss_ranges",
)
size = d.step(
    "ForAll((h, P), Always(-m*B <= f(h) <= m*B))", "so every mean below exists", label="Bounded", by=losses
)
moment = d.step(
    "ForAll((h, P), Expect(exp(f(h))) <= 1)",
    "the mean factors by independence, and exp lies below its chord",
    label="One predictor",
    by=[losses, "catoni_moment"],
)
markov = d.step(
    "Pr(Z > 1/delta) <= delta",
    "the prior is fixed, so the two means may be exchanged, and Z has a mean of at most 1",
    label="Markov's inequality",
    by=[size, moment, "mixture_markov"],
)

# The rest holds for every sample, which is why the posterior may depend on it.
d.assume("Always(r(h) > 0)", "Always(Expect(r(h), h, P) == 1)", "Always(Integrable(r(h)*log(r(h)), h, P))")
d.let("p", "Expect(r(h)*e(h), h, P)")
d.let("q", "Expect(r(h)*ehat(h), h, P)")
d.let("K", "Expect(r(h)*log(r(h)), h, P)")
change = d.step(
    "Always(Expect(r(h)*f(h), h, P) <= K + log(Z))",
    "from the posterior to the prior, at the price of K",
    label="Change of measure",
    by=[size, "change_of_measure"],
)
jensen = d.step(
    "Always(m*(-B*q - log(1 - p + p*exp(-B))) <= Expect(r(h)*f(h), h, P))",
    "log is concave",
    label="Jensen's inequality",
    by=[
        losses,
        change,
        "dual_of_means",
    ],
)
d.step(
    "Pr(p > (1 - exp(-B*q - (K + log(1/delta))/m))/(1 - exp(-B))) <= delta",
    "where Z is at most 1/delta, solve for p",
    label="catoni",
    by=[markov, change, jensen],
)

if __name__ == "__main__":
    d.main()
