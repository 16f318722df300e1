"""The relative entropy Chernoff bound for losses in [0, 1], solved for the mean.

The losses L[i] on m independent examples have mean p, and average q.
"""

from occam_sym import Derivation

d = Derivation("The relative entropy Chernoff bound")
d.integer("m")
d.random("L[i]")
d.assume("m >= 1", "0 <= p <= 1", "Always(0 <= L[i] <= 1)")
d.let("q", "Sum(L[i], (i, 1, m))/m")
average = d.step("Always(0 <= q <= 1)", "so is each loss", label="The average is in [0, 1]")

# No loss in [0, 1] has a larger exponential moment than a coin with the same mean.
d.assume("Expect(L[i]) == p")
d.let("coin[t]", "1 - p + p*exp(-t)")
chord = d.step("Expect(exp(-t*L[i])) <= coin[t]", "exp lies below its chord", label="One loss")

# Chernoff's method, whose steps hoeffding.py spells out.
d.assume("Independent(L[i], (i, 1, m))")
bound = "Pr(q <= z) <= exp(t*m*z)*coin[t]**m"
tail = d.step(
    bound,
    "Markov's inequality, and independence",
    label="The tail",
    assume="t > 0",
    by=[chord, "chernoff_method"],
)
tails = d.step(
    f"ForAll((z, Reals), ForAll((t, Reals), Implies(t > 0, {bound})))", label="At every rate", by=tail
)
d.step(
    "exp(t*z)*coin[t] == exp(-kl(z, p))",
    "so the tail is at most exp(-m kl(z, p))",
    label="The best rate",
    assume=["0 < z < p < 1", "t == log(p*(1 - z)/(z*(1 - p)))"],
    by="kl_best_rate",
)

# Where the bound fails, the best rate shows that the tail at the observed q is at most delta. That tail is a
# p-value. The library's lemma says both, and takes care of q = 0 and p = 1, where no rate is best.
d.assume("0 < delta <= 1")
d.step(
    "Pr(p > kl_inv(q, log(1/delta)/m)) <= delta",
    "invert the tail",
    label="chernoff-kl",
    by=[average, tails, "tails_to_kl_inv"],
)

if __name__ == "__main__":
    d.main()
