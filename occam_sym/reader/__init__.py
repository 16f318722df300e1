"""A paper's LaTeX, read into statements. Start at `tex`, which turns its files into tokens."""
