"""A paper's LaTeX, read into one problem for the kernel a step.

Start at `paper`. From the bottom up: `tex` expands the source, `document` finds its blocks and sentences, `layout`
arranges each formula as it looks on the page, `notation` parses it, `meaning` reads the text around it, and
`elaboration` turns a step and its facts into terms.
"""
