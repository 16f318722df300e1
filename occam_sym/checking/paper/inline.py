"""What the mathematics in a paper's prose says."""

import re
from contextlib import suppress

from occam_sym.latex.reader import Paper, statements
from occam_sym.latex.reader.document import Formula
from occam_sym.latex.reader.nodes import spell, split
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.signature import RELATIONS
from occam_sym.terms.term import Term

_CASES = re.compile(
    r"\b(if|when|whenever|case|otherwise|unless|not|then|show|prove|example|e g|either|or$|contradiction)\b[^$]*$"
)
_AIMS = re.compile(r"\b(show|prove|claim|want|goal|aim|verify|check)\b[^$]*$")
_CONCLUDES = re.compile(
    r"\b(hence|thus|so|therefore|implies|gives|yields|conclude|proves|shows|means)\b[^$]*$"
)
_SUPPOSES = re.compile(
    r"\b(assum\w+|suppose|let|where|given|defin\w+|denot\w+|writ\w+)\b(?!.*\b(then|have|holds?|so)\b)"
)
_PROVISO = re.compile(r"(only )?(if|when|whenever|unless|provided)\b")
_RANGES_OVER = re.compile(r"for ((all|any|every|each) )?")


def is_asserted(formula: Formula) -> bool:
    """Whether the words before it leave it standing, and make no case, goal or example of it."""
    return not _CASES.search(formula.before)


def is_an_aim(formula: Formula) -> bool:
    """Whether the words before it say that it is yet to be shown."""
    return bool(_AIMS.search(formula.before))


def is_concluded(formula: Formula) -> bool:
    return bool(_CONCLUDES.search(formula.before))


def is_supposed(formula: Formula) -> bool:
    return bool(_SUPPOSES.search(formula.before))


def is_restricted(paper: Paper, formula: Formula, following: Formula) -> bool:
    r"""Whether the words after it confine it to a case, as "for $i \ne j$" does."""
    if following.environment or not _RANGES_OVER.fullmatch(formula.after):
        return bool(_PROVISO.match(formula.after))
    found = read_inline(paper, following)
    return found is not None and (
        found[0].op == "!=" or (found[0].op in RELATIONS and len(found[0].free) > 1)
    )


def read_inline(paper: Paper, formula: Formula) -> tuple[Term, str] | None:
    """A statement, or a symbol that the prose speaks of, with its LaTeX."""
    nodes, parser = paper.nodes(formula), paper.parser(formula)
    nodes = nodes[:-1] if nodes and nodes[-1].is_sign(".", ",", ";") else nodes
    runs, signs = split(nodes, lambda node: node.is_relation)
    with suppress(Unread):
        if signs and signs[0].text != r"\sim":
            return statements.formula(parser, nodes), spell(nodes)
        if len(runs[0]) <= 2:
            return parser.number(runs[0]), spell(nodes)
    return None
