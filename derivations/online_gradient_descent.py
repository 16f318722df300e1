"""The regret of online gradient descent (Zinkevich, 2003), with a fixed step size.

The iterate w[t], the gradient g[t] and the comparator u are vectors, written by their entries k = 1..d.
The loss at time t is convex, so its excess over that of u is at most the inner product of g[t] and w[t] - u.
"""

from occam_sym import Derivation

d = Derivation("The regret of online gradient descent")
d.integer("T", "d")
d.assume("T >= 1", "d >= 1", "eta > 0", "G > 0", "R > 0")
d.let("distance[t]", "Sum((w[t, k] - u[k])**2, (k, 1, d))")  # both are squared norms
d.let("gradient[t]", "Sum(g[t, k]**2, (k, 1, d))")
d.let("linear[t]", "Sum(g[t, k]*(w[t, k] - u[k]), (k, 1, d))")
d.let("regret", "Sum(excess[t], (t, 1, T))")
d.assume("ForAll((t, 1, T), ForAll((k, 1, d), w[t + 1, k] == w[t, k] - eta*g[t, k]))")
d.assume("ForAll((t, 1, T), And(excess[t] <= linear[t], gradient[t] <= G**2))", "distance[1] <= R**2")

one_step = d.step(
    "ForAll((t, 1, T), linear[t] == (distance[t] - distance[t + 1])/(2*eta) + eta/2*gradient[t])",
    "expand the square",
    label="One step",
)
any_step = (
    d.chain("regret", label="The regret, at any step size")
    .le("Sum(linear[t], (t, 1, T))", "convexity")
    .le("Sum((distance[t] - distance[t + 1])/(2*eta), (t, 1, T)) + eta*T*G**2/2", "each step", by=one_step)
    .eq("(distance[1] - distance[T + 1])/(2*eta) + eta*T*G**2/2", "the sum telescopes")
    .le("R**2/(2*eta) + eta*T*G**2/2", "a square is not negative")
)
d.step(
    "regret <= R*G*sqrt(T)",
    "the best step size",
    label="online-gradient-descent",
    assume="eta == R/(G*sqrt(T))",
    by=any_step,
)

if __name__ == "__main__":
    d.main()
