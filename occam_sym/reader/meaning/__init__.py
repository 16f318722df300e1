"""What the text says of its symbols: sorts, definitions and facts, each with its place and its scope.

Start reading at `discourse.py`, which walks the document and keeps the `scope`. `sentences.py` reads one sentence by
the English in `patterns`, `hedges`, `scenes` and `continuity`. `suppositions` and `descriptions` record what it says,
for as long as `lifetimes` allows. `selection` gives each step its `situation`: the part of the scope that bears on it.
For a step that fails with those facts, `vicinity`, `glossary` and `unsaid/` offer others, which no proof may rely on.

These words recur:

- A *mention* is one formula in a sentence, and its *cue* is what the words before it make of it, such as "let".
- A *key* names a symbol whatever its arguments are: `x_` for `x_i` and `x_{t+1}`. A *template* keeps their places, as
  in `x_{#}(#)`. To *file* a fact is to record it in the scope, under the keys of its symbols.
- A *region* is a stretch of text in which a supposition holds: a sentence, a case, a proof or a section.
- A *scene* is a setting that only words open, such as "in the convex setting". Earlier facts may not hold there.
"""
