"""The relative entropy form on both sides, for which delta is halved."""

from occam_sym.bounds.catalogue import occam_kl
from occam_sym.bounds.steps.combining import two_sided

BOUND = two_sided(occam_kl.BOUND).named("occam-kl-two-sided", "Occam's Razor bound, two-sided form")
