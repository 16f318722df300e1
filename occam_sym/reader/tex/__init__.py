"""From a paper's files to the tokens that TeX would typeset. Start reading at `sources`."""
