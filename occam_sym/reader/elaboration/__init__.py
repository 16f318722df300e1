"""Elaboration: from a step's syntax tree and situation to one problem for the kernel, called its *obligation*.

Vectors and matrices become their entries. Under a mean, what may be random becomes a function of the *draw*, which
is the variable that the mean ranges over. A part that is not understood is *opaque*: an unknown function of every
variable that it may depend on. No law of mathematics is added here, since the kernel proves those.

Start reading at `obligation.py`. `elaborating.py` is the interface that the parts share, which they call `state`,
and `elaborator.py` joins them. `place.py` says what is bound and drawn at one point of a formula.
"""
