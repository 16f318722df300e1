- id: occam-sym
  name: occam-sym
  description: Check the steps of a LaTeX paper for slips
  language: python
  entry: occam-sym check --fail-on slip
  # A step is read with the whole paper, so the hook gets the paper, and not the files that changed.
  args: [.]
  pass_filenames: false
  files: \.(tex|ltx|sty|cls|occam)$
