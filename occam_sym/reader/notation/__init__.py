"""A formula as a syntax tree, with no meaning yet: juxtaposition is not yet a product, a call or a matrix product.

Start at `syntax` for the tree and `parser` for the grammar. `reach` says where an operator's body ends, and `usage`
and `habits` collect how the paper uses its letters.
"""
