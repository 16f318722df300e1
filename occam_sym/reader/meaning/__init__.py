"""What the text says of its symbols: sorts, definitions and facts, each with its place and its scope.

`discourse` walks the document and keeps the `scope`. `sentences` reads one sentence by the English in `patterns`,
`hedges`, `scenes` and `continuity`. `suppositions` and `descriptions` file what it says, for as long as `lifetimes`
allows. `selection` gives each step its `situation`: the part of the scope that bears on it.
"""
