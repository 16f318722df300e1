"""From a paper's files to the tokens that TeX would typeset, each with its place. No TeX is run.

Start at `sources`. `project` finds the files, `mouth` and `reading` make tokens of them, and `expander` runs them with
the meanings in `scopes`. The commands are in `commands/` and `loading` (Python) and in `prelude/` (TeX macros).
LaTeX's and amsmath's own commands are passed on; `names` knows which they are.
"""
