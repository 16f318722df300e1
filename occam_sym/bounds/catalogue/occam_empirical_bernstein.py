"""Each predictor of a class gets the empirical Bernstein bound at its own share of delta."""

from occam_sym.bounds.catalogue import empirical_bernstein
from occam_sym.bounds.steps.unions import union

BOUND = union(empirical_bernstein.BOUND).named(
    "occam-empirical-bernstein", "Occam's Razor bound, empirical Bernstein form"
)
