"""Results as text, JSON, LaTeX and HTML, one file for each kind of output.

For a paper, start reading at `findings.py`, which gives each step the mark that every report shows.
"""
