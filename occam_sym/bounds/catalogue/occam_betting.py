"""Each predictor of a class gets the betting bound at its own share of delta."""

from occam_sym.bounds.catalogue import betting
from occam_sym.bounds.steps.unions import union

BOUND = union(betting.BOUND).named("occam-betting", "Occam's Razor bound, betting form")
