"""The microchoice bound: Occam's Razor, with the chance that a learner who chose blindly would reach h.

The learner reaches h by a sequence of choices. Its options at each step may depend on its earlier choices, but
not on the sample. N(h) is the product of the numbers of options on the way to h.
"""

from occam_sym import Derivation

d = Derivation("The microchoice bound")
d.integer("m")
d.random("k(h) ~ Binomial(m, e(h))")
d.assume("m >= 1", "0 < delta <= 1", "0 <= e(h) <= 1", "N(h) >= 1")

exceeds = "e(h) > Bin_inv(m, k(h), delta/N(h))"
claim, budget = f"Pr(Exists(h, {exceeds})) <= delta", "Sum(1/N(h), h) <= 1"
one = d.step(f"Pr({exceeds}) <= delta/N(h)", "the test set bound", label="One classifier")
every = d.step(claim, "the union bound", label="Every classifier", assume=budget, by=one)
d.step(
    "Pr(Exists(h, e(h) > k(h)/m + sqrt((log(N(h)) + log(1/delta))/(2*m)))) <= delta",
    "each choice costs the log of its number of options",
    label="Hoeffding form",
    assume=budget,
)

# Read the choices as the digits of a fraction: those that lead to h fill an interval of length 1/N(h).
# The learner stops at h, so the intervals do not overlap. A blind learner is a point x, uniform on [0, 1].
reaches = "a(h) <= x < b(h)"
d.assume(f"ForAll((x, Reals), Sum(Indicator({reaches}), h) <= 1)", f"Pr({reaches}, x, U) == 1/N(h)")
weights = d.step(
    budget,
    "disjoint events have total probability at most 1",
    label="The weights",
    by="disjoint_events",
)
d.step(claim, "the weights sum to at most 1", label="microchoice", by=[every, weights])

# A decision list takes three of 50 tests in turn, each with a label, then stops and picks a default label.
d.step("Bin_inv(1000, 40, 0.05/(101*99*97*95*2)) <= 0.0915", "40 errors in 1000 examples", label="Example")

if __name__ == "__main__":
    d.main()
