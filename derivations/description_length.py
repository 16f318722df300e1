"""The description length bound: Occam's Razor, where a prefix-free code describes h in d(h) bits."""

from occam_sym import Derivation

d = Derivation("The description length bound")
d.integer("m")
d.random("k(h) ~ Binomial(m, e(h))")
d.assume("m >= 1", "0 < delta <= 1", "0 <= e(h) <= 1", "d(h) >= 0")
d.let("c(h)", "(d(h)*log(2) + log(1/delta))/m")

exceeds = "e(h) > kl_inv(k(h)/m, c(h))"
one = (
    d.chain(f"Pr({exceeds})", label="One classifier")
    .le("exp(-m*c(h))", "the relative entropy Chernoff bound")
    .eq("delta*2**-d(h)", "a bit costs log 2 nats")
)
claim = f"Pr(Exists(h, {exceeds})) <= delta"
every = d.step(claim, "the union bound", label="Every classifier", assume="Sum(2**-d(h), h) <= 1", by=one)

# The numbers whose binary digits start with the codeword of h fill an interval of length 2**-d(h).
# No codeword is the start of another, so the intervals do not overlap. U is uniform on [0, 1].
starts = "a(h) <= x < b(h)"
d.assume(f"ForAll((x, Reals), Sum(Indicator({starts}), h) <= 1)", f"Pr({starts}, x, U) == 2**-d(h)")
kraft = d.step(
    "Sum(2**-d(h), h) <= 1",
    "disjoint events have total probability at most 1",
    label="Kraft's inequality",
    by="disjoint_events",
)
d.step(claim, "the weights sum to at most 1", label="description-length", by=[every, kraft])

if __name__ == "__main__":
    d.main()
