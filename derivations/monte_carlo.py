"""The PAC-Bayes-kl bound when the empirical loss q is itself estimated, by n draws from the posterior.

S is the sample, and W the randomness of the draws. For a sample x, draw j has the empirical loss loss[j, x, W].
"""

from occam_sym import bounds

d = bounds.get("pac-bayes-kl").derivation()  # the steps of pac_bayes.py
d.title = "The Monte Carlo PAC-Bayes certificate"
d.integer("n")
d.random("S", "W")
d.assume("n >= 1", "0 < delta2 <= 1", "Independent(S, W)", "Always(mean[S] == q)")
d.assume("ForAll((x, Reals), Always(0 <= loss[j, x, W] <= 1))")
d.assume("ForAll((x, Reals), Expect(loss[j, x, W]) == mean[x])")
d.assume("ForAll((x, Reals), Independent(loss[j, x, W], (j, 1, n)))")
d.let("R[x]", "Sum(loss[j, x, W], (j, 1, n))/n")
d.let("U[x]", "kl_inv(R[x], log(1/delta2)/n)")

# For the library's lemmas: the draws for any sample x, and the event that they miss its mean.

average = d.step("ForAll((x, Reals), Always(0 <= R[x] <= 1))", "a mean of losses", by="loss_ranges")
fixed = d.step(
    "ForAll((x, Reals), Pr(mean[x] > U[x]) <= delta2)",
    "the relative entropy Chernoff bound",
    label="For a fixed sample",
    by=[average, "chernoff_kl"],
)
drawn = d.step(
    "Pr(mean[S] > U[S]) <= delta2",
    "the draws' randomness is independent of the sample",
    label="For the sample that was drawn",
    by=[average, fixed, "conditioning"],
)
d.step(
    "Pr(p > kl_inv(U[S], c)) <= delta + delta2",
    "kl_inv rises with the empirical loss, so one of the two bounds must fail",
    label="monte-carlo",
    by=[d["Ranges"], average, d["pac-bayes-kl"], drawn],
)

if __name__ == "__main__":
    d.main()
