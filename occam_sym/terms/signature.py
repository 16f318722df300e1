"""Every operator of the term language: the sorts it takes, and the sort it gives.

Sorts are letters: `n` a real number, `f` a formula, `d` a domain (a set with a measure on it) and `r` a random
variable or a real function as a whole. A pattern is a regular expression over them.
"""

import re

from occam_sym.terms.functions import FUNCTIONS

NUMBER, FORMULA, DOMAIN, RANDOM = "n", "f", "d", "r"

RELATIONS = ("<", "<=", "==", "!=", ">=", ">")
INEQUALITIES = ("<", "<=", ">=", ">")
MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}  # with the sides swapped
DIRECTION = {"<": -1, "<=": -1, "==": 0, ">=": 1, ">": 1}  # the sign that the left side minus the right has
# The signs that the left side minus the right may have.
SIGNS = {"<": (-1,), "<=": (-1, 0), "==": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}
OPPOSITE = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}  # the negation

# A binder's arguments are (variable, domain, body), and it binds the variable in the body alone.
EXTREMA = {"Sup": "HasSup", "Inf": "HasInf"}  # each with the statement that it exists
BINDERS = frozenset(
    {"integral", "Product", "Pr", "ForAll", "Exists", "Integrable", "random", "IndependentFamily"}
    | {"where", "Vector", "Limit", "HasLimit", "Eventually", *EXTREMA, *EXTREMA.values()}
)

# `w(h)` and `x[i]`: real functions about which nothing is known. They differ only in how they are written.
FREE_FUNCTIONS = frozenset({"call", "item"})

# These carry a name; `holds` and `domain` stand for any formula and any domain, in axioms and lemmas.
NAMED_DOMAINS = frozenset({"measure", "set", "space"})
NAMED = FREE_FUNCTIONS | NAMED_DOMAINS | {"var", "holds", "domain"}

_BY_RESULT = {
    NUMBER: {
        **{op: function.arguments for op, function in FUNCTIONS.items()},
        **dict.fromkeys(["num", "var", "E", "pi", "oo"], ""),
        **dict.fromkeys(["add", "mul"], "nn+"),
        **dict.fromkeys(["div", "pow"], "nn"),
        **dict.fromkeys(FREE_FUNCTIONS, "n+"),
        "neg": "n",
        "Piecewise": "(nf)+",
        "Indicator": "f",
        "integral": "ndn",  # a sum or an expectation, as its domain says
        "Product": "ndn",
        "Pr": "ndf",
        "ExpectGiven": "rrn",  # E[X | Y], at a sample point
        **dict.fromkeys(EXTREMA, "ndn"),
        "Vector": "ndn",  # one real that codes the tuple of the body's values over a range
        "Entry": "nn",  # the entry of such a code at an index
        "Derivative": "rn",  # of a function over the reals, at a point
        "Limit": "ndn",  # as the variable grows without bound in the domain
        "LimitAt": "rnn",  # of a function over the reals, at a point, from above (1), below (-1) or both sides (0)
    },
    FORMULA: {
        **dict.fromkeys(RELATIONS, "nn"),
        **dict.fromkeys(["True", "False"], ""),
        **dict.fromkeys(["And", "Or"], "f+"),
        **dict.fromkeys(["Implies", "Equivalent"], "ff"),
        **dict.fromkeys(["ForAll", "Exists"], "ndf"),
        "Not": "f",
        "Integer": "n",
        "In": "nd",
        "Integrable": "ndn",  # the sum or expectation converges absolutely
        **dict.fromkeys(EXTREMA.values(), "ndn"),  # the domain has a point, and the body is bounded on it
        "Differentiable": "rn",
        "HasLimit": "ndn",  # a finite one
        "Eventually": "ndf",  # the domain has no upper bound, and the formula holds from some point on
        "Probability": "d",  # the domain's measure has total mass 1
        "Countable": "d",  # the domain is countable, and its measure counts
        "Binomial": "rnn",
        "Independent": "rr",
        "Measurable": "rr",  # the first variable is a function of the second
        "IndependentFamily": "ndr",
        "holds": "n*",
    },
    DOMAIN: {
        "range": "nn",  # the integers from one to the other
        "from": "n",  # the integers from here on
        "class": "",
        "reals": "",
        "measure": "n*|rn",  # a probability measure, which may depend on these numbers; or see `term.GIVEN`
        "set": "n*",  # a countable set with its counting measure; it may be empty
        "space": "n*",  # any set with a sigma-finite measure
        "interval": "nn",  # the reals from one end to the other, with Lebesgue measure
        "line": "",  # all reals with Lebesgue measure; the kernel has no infinite ends
        "where": "ndf",  # the points of a domain that meet a formula, with the same measure
        "domain": "",
    },
    RANDOM: {"random": "ndn"},
}

SIGNATURES = {
    op: (re.compile(takes), gives) for gives, ops in _BY_RESULT.items() for op, takes in ops.items()
}
