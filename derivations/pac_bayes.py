"""The PAC-Bayes-kl bound with Maurer's 2 sqrt(m), in the setting and by the steps of catoni.py.

kl is infinite where e(h) = 1. So the losses are shrunk by a[k] = k/(k + 1), and k grows at the end.
"""

from occam_sym import Derivation

d = Derivation("The PAC-Bayes-kl bound")
d.integer("m")
d.random("L[i, h]", "r(h)")
d.assume("m >= 1", "0 < delta <= 1", "Always(0 <= L[i, h] <= 1)")
d.assume("Expect(L[i, h]) == e(h)", "Independent(L[i, h], (i, 1, m))")
d.assume("Always(r(h) > 0)", "Always(Expect(r(h), h, P) == 1)", "Always(Integrable(r(h)*log(r(h)), h, P))")
d.let("ehat(h)", "Sum(L[i, h], (i, 1, m))/m")
d.let("p", "Expect(r(h)*e(h), h, P)")
d.let("q", "Expect(r(h)*ehat(h), h, P)")
d.let("K", "Expect(r(h)*log(r(h)), h, P)")
d.let("c", "(K + log(2*sqrt(m)/delta))/m")
d.let("a[k]", "k/(k + 1)")
d.let("f[k, h]", "m*kl(min(a[k]*ehat(h), a[k]*e(h)), a[k]*e(h))")  # the one-sided kl
d.let("Z[k]", "Expect(exp(f[k, h]), h, P)")

EACH = "ForAll((k, 1, oo), {})".format

losses = d.step(
    "ForAll((h, P), And(0 <= e(h) <= 1, Always(0 <= ehat(h) <= 1)))",
    "means of losses",
    by="loss_ranges",
)
ranges = d.step(
    "Always(And(0 <= p <= 1, 0 <= q <= 1, c > 0))",
    "K is not negative",
    label="Ranges",
    by=[losses, "posterior_ranges"],
)
size = d.step(
    EACH("ForAll((h, P), Always(0 <= f[k, h] <= -m*log(1 - a[k])))"),
    "so its means exist",
    by=[losses, "kl_below_range"],
)
moment = d.step(
    EACH("ForAll((h, P), Expect(exp(f[k, h])) <= 2*sqrt(m))"),
    "Maurer's bound",
    by=[size, "maurer_moment"],
)
markov = d.step(
    EACH("Pr(Z[k] > 2*sqrt(m)/delta) <= delta"),
    "exchange the two means, and apply Markov's inequality",
    by=[size, moment, "mixture_markov"],
)
change = d.step(
    EACH("Always(Expect(r(h)*f[k, h], h, P) <= K + log(Z[k]))"),
    "change of measure",
    by=[size, "change_of_measure"],
)
jensen = d.step(
    EACH("Always(Implies(Expect(r(h)*f[k, h], h, P) <= m*c, a[k]*p <= kl_inv(q, c)))"),
    "kl is convex, so Jensen's inequality applies",
    by=[losses, ranges, change, "kl_jensen"],
)
shrunk = d.step(
    EACH("Pr(a[k]*p > kl_inv(q, c)) <= delta"), "Z must be large", by=[ranges, markov, change, jensen]
)
d.step(
    "Pr(p > kl_inv(q, c)) <= delta",
    "the events grow with k",
    label="pac-bayes-kl",
    by=[ranges, shrunk, "limit_of_events"],
)

if __name__ == "__main__":
    d.main()
