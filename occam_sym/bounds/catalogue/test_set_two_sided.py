"""The Clopper-Pearson interval: each side gets half of delta."""

from occam_sym.bounds.catalogue import test_set
from occam_sym.bounds.steps.combining import two_sided

BOUND = two_sided(test_set.BOUND).named("test-set-two-sided", "Two-sided test set bound")
