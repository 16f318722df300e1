"""The test set bound for the examples that the classifier gets right."""

from occam_sym.bounds.catalogue import test_set
from occam_sym.bounds.steps.combining import mirrored

BOUND = mirrored(test_set.BOUND).named("test-set-lower", "Test set lower bound")
