"""The numbers that users give a bound, what each must satisfy, and which can stand in for which."""

from collections.abc import Collection
from typing import NamedTuple


class Input(NamedTuple):
    about: str
    condition: str
    requirement: str  # the condition in words


_COUNT = "a whole number, at least 1"
_NOT_NEGATIVE = "at least 0"

# Conditions are checked in this order, so each may rely on those before it.
INPUTS = {
    "m": Input("the number of examples", "And(Integer(m), m >= 1)", _COUNT),
    "k": Input("the number of errors", "And(Integer(k), 0 <= k <= m)", "a whole number from 0 to m"),
    "q": Input("the average loss on the sample", "0 <= q <= 1", "from 0 to 1"),
    "delta": Input("the probability that the bound fails", "0 < delta <= 1", "above 0 and at most 1"),
    "bits": Input("the length of the description, in bits", "bits >= 0", _NOT_NEGATIVE),
    "nats": Input("the length of the description, in nats", "nats >= 0", _NOT_NEGATIVE),
    "prior": Input("the prior weight", "0 <= prior <= 1", "from 0 to 1"),
    "hypotheses": Input("the size of the class", "hypotheses >= 1", "at least 1"),
    "choices": Input("the product of the numbers of options, such as 30*29*8", "choices >= 1", "at least 1"),
    "kept": Input(
        "the size of the compression set", "And(Integer(kept), 0 <= kept < m)", "a whole number below m"
    ),
    "variance": Input("a bound on the variance, known before the sample", "variance > 0", "above 0"),
    "sample_variance": Input(
        "the unbiased variance of the losses in the sample", "0 <= sample_variance <= 1/2", "from 0 to 1/2"
    ),
    "mu": Input(
        "where split-kl splits a loss, fixed before the sample; 1/2 if left out",
        "0 < mu < 1",
        "between 0 and 1",
    ),
    "excess": Input("the average of max(loss - mu, 0)", "excess >= 0", _NOT_NEGATIVE),
    "shortfall": Input("the average of max(mu - loss, 0)", "shortfall >= 0", _NOT_NEGATIVE),
    "population": Input(
        "the number of examples that the sample is drawn from",
        "And(Integer(population), population >= m)",
        "a whole number, at least m",
    ),
    "kl": Input("the divergence of the posterior from the prior, in nats", "kl >= 0", _NOT_NEGATIVE),
    "t": Input("the trade-off of PAC-Bayes-lambda; the best one if left out", "0 < t < 2", "between 0 and 2"),
    "B": Input("the trade-off of Catoni's bound, fixed before the sample", "B > 0", "above 0"),
    "draws": Input("the number of draws from the posterior", "And(Integer(draws), draws >= 1)", _COUNT),
    "delta2": Input("the probability that the draws mislead", "0 < delta2 <= 1", "above 0 and at most 1"),
}

# A count is never recovered from a rate: rounding would decide it.
STAND_INS = {
    "q": {"k": "k/m"},
    "prior": {"bits": "2**-bits", "nats": "exp(-nats)", "hypotheses": "1/hypotheses", "choices": "1/choices"},
}

# A list of losses gives these. The last is the list itself, for a bound that no statistic suffices for.
FROM_LOSSES = ("m", "k", "q", "sample_variance", "excess", "shortfall", "losses")

# What a bound pays for a choice that was made after seeing the sample.
COMPLEXITIES = ("bits", "nats", "prior", "hypotheses", "choices", "kept", "kl")


def about(name: str) -> str:
    return "the loss on each example" if name == "losses" else INPUTS[name].about


def names_for(name: str) -> list[str]:
    return [name, *STAND_INS.get(name, ())]


def listed(names: Collection[str], word: str = "and") -> str:
    *others, last = names
    return f"{', '.join(others)} {word} {last}" if others else last
