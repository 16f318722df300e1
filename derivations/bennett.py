"""Bennett's inequality for losses in [0, 1], and Bernstein's as its closed form.

The losses L[i] on m independent examples have mean p, variance at most v, and average q.
"""

from occam_sym import Derivation

d = Derivation("Bennett's and Bernstein's bounds")
d.integer("m")
d.random("L[i]")
d.let("phi[t]", "exp(t) - 1 - t")
d.let("gain[u]", "(1 + u)*log(1 + u) - u")
parabola = d.step(
    "exp(t*x) <= 1 + t*x + x**2*phi[t]",
    "compare second derivatives in t",
    label="A parabola above exp",
    assume=["x <= 1", "t >= 0"],
)

# A loss is at most 1 below its mean, so the parabola bounds its exponential moment by its variance.
d.assume("Always(0 <= L[i] <= 1)", "Expect(L[i]) == p", "0 <= p <= 1", "v > 0", "Expect((L[i] - p)**2) <= v")
centred = (
    d.chain("Expect(exp(t*(p - L[i])))", label="One loss, centred", assume="t >= 0")
    .le("Expect(1 + t*(p - L[i]) + (p - L[i])**2*phi[t])", "the parabola", by=parabola.at(x="p - L[i]"))
    .le("1 + v*phi[t]", "the mean is p, and the variance at most v")
    .le("exp(v*phi[t])", "1 + x <= exp(x)")
)
d.let("moment", "exp(-t*p + v*phi[t])")
one = d.step("Expect(exp(-t*L[i])) <= moment", "take p out", label="One loss", assume="t >= 0", by=centred)

d.assume("m >= 1", "Independent(L[i], (i, 1, m))")
d.let("q", "Sum(L[i], (i, 1, m))/m")
method = d.step(
    "Pr(q <= z) <= exp(t*m*z)*B**m",
    "Markov's inequality, and independence",
    label="Chernoff's method",
    assume=["t >= 0", "B > 0", "Expect(exp(-t*L[i])) <= B"],
    by="chernoff_method",
)
any_rate = d.step(
    "Pr(q <= p - v*u) <= exp(m*v*(phi[t] - t*u))",
    "the method, for these losses",
    label="The tail, at any rate",
    assume="t >= 0",
    by=[one, method.at(z="p - v*u", B="moment")],
)
tail = d.step(
    "Pr(q <= p - v*u) <= exp(-m*v*gain[u])",
    "the best rate is t = log(1 + u)",
    label="Bennett's inequality",
    assume="u >= 0",
    by=any_rate.at(t="log(1 + u)"),
)

d.assume("0 < delta <= 1")
bennett = (
    d.chain("Pr(p > q + v*u)", label="bennett", assume=["u >= 0", "gain[u] >= log(1/delta)/(m*v)"])
    .le("Pr(q <= p - v*u)", "a larger event")
    .le("exp(-m*v*gain[u])", "Bennett's inequality", by=tail)
    .le("delta", "u is large enough")
)

# Bernstein's bound names a u that is large enough.
simpler = d.step("gain[u] >= u**2/(2 + 2*u/3)", "by derivatives", label="A simpler gain", assume="u >= 0")
root = ["c >= 0", "u == (sqrt(2*v*c) + 2*c/3)/v"]
enough = d.step("gain[u] >= c/v", "solve the quadratic", label="Large enough", assume=root, by=simpler)
d.let("radius", "sqrt(2*v*log(1/delta)/m) + 2*log(1/delta)/(3*m)")
d.step(
    "Pr(p > q + sqrt(2*v*log(1/delta)/m) + 2*log(1/delta)/(3*m)) <= delta",
    "Bennett's bound, with that u",
    label="bernstein",
    by=[enough.at(u="radius/v", c="log(1/delta)/m"), bennett.at(u="radius/v")],
)

if __name__ == "__main__":
    d.main()
