"""The situations that bounds are about. Each is told in words, and stated for the prover."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal


@dataclass(frozen=True)
class Setting:
    """Formulas are plain text; in `words` they stand between backticks."""

    name: str
    words: str
    inputs: Mapping[str, str]  # the symbol that each input gives a value to
    assume: tuple[str, ...]
    random: tuple[str, ...]
    integer: tuple[str, ...] = ("m",)
    let: Mapping[str, str] = field(default_factory=dict)  # what the symbols that `words` introduce stand for
    notation: Mapping[str, str] = field(default_factory=dict)
    cited: Mapping[str, str] = field(default_factory=dict)  # statements taken on trust, with their sources
    consistent: tuple[str, ...] = ()  # what the statistics satisfy by their definitions, and so inputs must
    parameters: tuple[str, ...] = ()  # the inputs that a user has introduced
    mirror: Mapping[str, str] = field(default_factory=dict)  # what each symbol becomes for the loss 1 - L
    losses: Literal["", "bounded", "real"] = ""  # of what kind, if a list of losses can give the statistics
    split: str = ""  # where each loss is split into an excess and a shortfall
    rescales: bool = True  # false once a parameter has a value, which is meant for losses in [0, 1]

    def further(
        self,
        words: str,
        *assume: str,
        inputs: Mapping[str, str] | None = None,
        random: tuple[str, ...] = (),
        integer: tuple[str, ...] = (),
        let: Mapping[str, str] | None = None,
        cited: Mapping[str, str] | None = None,
    ) -> "Setting":
        return replace(
            self,
            words=f"{self.words} {words}".rstrip(),
            assume=self.assume + assume,
            inputs={**self.inputs, **(inputs or {})},
            random=self.random + random,
            integer=self.integer + integer,
            let={**self.let, **(let or {})},
            cited={**self.cited, **(cited or {})},
        )


_BASICS = ("m >= 1", "0 < delta <= 1")

TEST_SET = Setting(
    "one classifier",
    "A classifier with true error `p`, chosen before the sample, errs on `k` of `m` independent examples.",
    {"m": "m", "k": "k", "delta": "delta"},
    (*_BASICS, "0 <= p <= 1"),
    ("k ~ Binomial(m, p)",),
    mirror={"p": "1 - p", "k": "m - k"},
    losses="bounded",
)

BOUNDED_LOSS = Setting(
    "one predictor, losses in [0, 1]",
    "A predictor is chosen before the sample. Its losses on `m` independent examples lie between 0 and 1, "
    "have mean `p`, and average `q`.",
    {"m": "m", "q": "q", "delta": "delta"},
    (*_BASICS, "Always(0 <= L[i] <= 1)", "Expect(L[i]) == p", "0 <= p <= 1", "Independent(L[i], (i, 1, m))"),
    ("L[i]",),
    let={"q": "Sum(L[i], (i, 1, m))/m"},
    mirror={"p": "1 - p", "L[i]": "1 - L[i]", "q": "1 - q"},
    losses="bounded",
)

ANY_LOSS = replace(
    BOUNDED_LOSS,
    name="one predictor, losses of any size",
    words="A predictor is chosen before the sample. Its losses `L[i]` on `m` independent examples have mean `p`, "
    "and average `q`.",
    assume=("m >= 1", "0 < delta < 1", "Expect(L[i]) == p", "Independent(L[i], (i, 1, m))"),
    parameters=("q",),
    mirror={},
    losses="real",
)

KNOWN_VARIANCE = BOUNDED_LOSS.further(
    "The variance of each is at most `v > 0`, a number known before the sample.",
    "v > 0",
    "Expect((L[i] - p)**2) <= v",
    inputs={"variance": "v"},
)

CLASS = Setting(
    "a class of classifiers",
    "Each classifier `h` of a countable class has true error `e(h)`, and errs on `k(h)` of `m` independent "
    "examples.",
    {"m": "m", "k": "k(h)", "delta": "delta"},
    (*_BASICS, "0 <= e(h) <= 1"),
    ("k(h) ~ Binomial(m, e(h))",),
    mirror={"e(h)": "1 - e(h)", "k(h)": "m - k(h)"},
    losses="bounded",
)


def with_prior(positivity: str) -> Setting:
    return CLASS.further(
        f"Weights `{positivity}` with `Sum(w(h), h) <= 1` are fixed before the sample.",
        positivity,
        "Sum(w(h), h) <= 1",
        inputs={"prior": "w(h)"},
    )


WEIGHTED_CLASS = with_prior("w(h) > 0")


def prefix_free(length: str) -> tuple[str, ...]:
    """Read as the digits of a fraction, the choices that lead to h are an interval of this length.

    No path is the start of another, so no x lies in two intervals. U is the uniform distribution on [0, 1].
    """
    inside = "a(h) <= x < b(h)"
    return f"ForAll((x, Reals), Sum(Indicator({inside}), h) <= 1)", f"Pr({inside}, x, U) == {length}"


# The posterior is its density r(h) against the prior P. It is random: it may depend on the sample in any way.
POSTERIOR = Setting(
    "a posterior, losses in [0, 1]",
    "Losses lie between 0 and 1, and the prior `P` is fixed before the sample of `m` independent examples. "
    "The posterior `Q` may depend on the sample. It has true loss `p`, empirical loss `q`, and divergence `K` "
    "from the prior.",
    {"m": "m", "q": "q", "kl": "K", "delta": "delta"},
    (
        *_BASICS,
        "Always(0 <= L[i, h] <= 1)",
        "Expect(L[i, h]) == e(h)",
        "Independent(L[i, h], (i, 1, m))",
        "Always(r(h) > 0)",
        "Always(Expect(r(h), h, P) == 1)",
        "Always(Integrable(r(h)*log(r(h)), h, P))",
    ),
    ("L[i, h]", "r(h)"),
    let={
        "p": "Expect(r(h)*e(h), h, P)",
        "q": "Expect(r(h)*(Sum(L[i, h], (i, 1, m))/m), h, P)",
        "K": "Expect(r(h)*log(r(h)), h, P)",
    },
    notation={"p": "L(Q)", "q": r"\hat{L}(Q)", "K": r"\mathrm{KL}(Q \,\|\, P)"},
    losses="bounded",
)

PAC_BAYES_PENALTY = {"c": "(K + log(2*sqrt(m)/delta))/m"}
OCCAM_RATE = {"ehat(h)": "k(h)/m"}
OCCAM_PENALTY = {"c(h)": "(log(1/w(h)) + log(1/delta))/m"}

# The betting bound spreads its money over 16 constant bets. Against the mean x, bet j stakes 1/(1 - x + b[j]),
# where b[j] is its cushion. The cushions rise geometrically, from a bold bet to about the best one for a fair coin.
BETS = 16
CUSHION = f"(1 + 32*m/(1 + log(1/delta)))**(j/{2 * BETS})/16"

# x is the average excess of a loss over mu, and y the average shortfall. The last term is the lower inverse of kl.
SPLIT_LIMIT = "mu + (1 - mu)*kl_inv(x/(1 - mu), c) - mu*(1 - kl_inv(1 - y/mu, c))"
SPLIT_RANGES = ("x <= 1 - mu", "y <= mu")
