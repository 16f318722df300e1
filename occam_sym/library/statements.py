"""The library's entries, each proved from the axioms and from those before it."""

from occam_sym.library import (
    betting,
    concentration,
    convex_order,
    counting,
    divergence,
    elementary,
    event_limits,
    factorials,
    hoeffding,
    jensen,
    mean_bounds,
    moments,
    occam,
    pac_bayes,
    posteriors,
    probability,
    products,
    relaxations,
    series,
    sums,
    tail_estimates,
    tails,
    unions,
    weights,
)

ENTRIES = [
    entry
    for part in (
        elementary,
        divergence,
        counting,
        sums,
        series,
        factorials,
        probability,
        concentration,
        tails,
        relaxations,
        tail_estimates,
        occam,
        weights,
        convex_order,
        posteriors,
        moments,
        jensen,
        event_limits,
        products,
        hoeffding,
        unions,
        mean_bounds,
        betting,
        pac_bayes,
    )
    for entry in part.ENTRIES
]
