"""Hoeffding's bound at all times at once, so that it holds whenever one stops to look.

The losses L[i] are independent, lie in [0, 1], and have mean p. Time n gets the share 1/(n*(n + 1)) of delta.
"""

from occam_sym import Derivation

d = Derivation("A time-uniform Hoeffding bound")
d.random("L[i]")
d.assume("0 < delta <= 1", "Always(0 <= L[i] <= 1)", "Expect(L[i]) == p")
d.assume("ForAll((n, 1, oo), Independent(L[i], (i, 1, n)))")
d.let("q[n]", "Sum(L[i], (i, 1, n))/n")
d.let("share[n]", "delta/(n*(n + 1))")
d.let("radius[n]", "sqrt(log(1/share[n])/(2*n))")

each = d.step(
    "ForAll((n, 1, oo), Pr(p > q[n] + radius[n]) <= share[n])", "Hoeffding's inequality", label="One time"
)
total = d.step("Sum(share[n], (n, 1, oo)) == delta", "the sum telescopes", label="The shares")
d.step(
    "Pr(Exists((n, 1, oo), p > q[n] + radius[n])) <= delta",
    "a union bound over the times",
    label="time-uniform-hoeffding",
    by=[each, total],
)

if __name__ == "__main__":
    d.main()
