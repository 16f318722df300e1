"""Massart's lemma: the Rademacher complexity of a finite class is at most r*sqrt(2*log(N))/m.

The class has N members, and a[h, i] is the loss of member h on example i. The signs s[i] are independent.
"""

from occam_sym import Derivation

d = Derivation("The Rademacher complexity of a finite class")
d.integer("m", "N")
d.random("s[i]")
d.assume("m >= 1", "N >= 2", "r > 0", "ForAll((h, 1, N), Sum(a[h, i]**2, (i, 1, m)) <= r**2)")
d.assume("Independent(s[i], (i, 1, m))", "Always(Or(s[i] == 1, s[i] == -1))", "Expect(s[i]) == 0")
d.let("X[h]", "Sum(s[i]*a[h, i], (i, 1, m))")
d.let("best", "Sup(X[h], (h, 1, N))")
d.assume("Integrable(best)")

moment = d.step(
    "ForAll((h, 1, N), Expect(exp(t*X[h])) <= exp(t**2*r**2/2))",
    "Hoeffding's lemma for each sign, and independence",
    label="Each member is sub-Gaussian",
)
any_rate = d.step(
    "Expect(best) <= log(N)/t + t*r**2/2",
    "Jensen's inequality, and a maximum is at most a sum",
    label="The maximum, at any rate",
    assume="t > 0",
    by=moment,
)
d.step(
    "Expect(best)/m <= r*sqrt(2*log(N))/m",
    "the best rate",
    label="massart",
    by=any_rate.at(t="sqrt(2*log(N))/r"),
)

if __name__ == "__main__":
    d.main()
