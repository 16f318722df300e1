"""From a step's syntax tree and situation to one problem for the kernel.

Vectors and matrices become their entries, and what may be random becomes a function of what is drawn. What is not
understood becomes an unknown function of everything in reach. No law is added here: the kernel proves those.

Start at `obligation`. `elaborating` is the interface that the parts share, and `elaborator` joins them.
"""
