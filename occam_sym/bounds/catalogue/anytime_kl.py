"""The relative entropy bound for all sample sizes at once, so that one may stop sampling at any time."""

from occam_sym.bounds.catalogue import chernoff_kl
from occam_sym.bounds.steps.unions import union

BOUND = union(chernoff_kl.BOUND, "m").named("anytime-kl", "Anytime relative entropy bound")
