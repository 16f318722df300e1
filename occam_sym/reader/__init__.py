"""Reads a paper's LaTeX, and turns each step into one problem for the kernel.

Start reading at `paper.py`. From the bottom up: `tex` expands the source, `document` finds its blocks and
sentences, `layout` arranges each formula as it looks on the page, `notation` parses it, `meaning` reads the text
around it, and `elaboration` turns a step and its facts into terms.
"""
