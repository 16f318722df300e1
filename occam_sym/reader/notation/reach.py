"""Which signs act on what follows them, and how far each reaches."""

from occam_sym.reader.layout.binding import bound_by, is_written
from occam_sym.reader.layout.nodes import Node, Nodes, walk
from occam_sym.reader.layout.vocabulary import EXPECTATIONS, EXTREMA, LIMITS, OPENERS, TIMES
from occam_sym.reader.notation.cursor import Cursor
from occam_sym.reader.notation.parsing import Parsing
from occam_sym.reader.notation.usage import holds_arithmetic

# These doubts end with their term, unless an operator in it reaches further.
WITHIN_A_TERM = frozenset(
    {
        "a product after a slash",
        "a function without brackets before a product",
        "a power after a function's brackets",
        "a power after an expectation's brackets",
        "the reach of a product",
    }
)
ACROSS_TERMS = frozenset({"the reach of an operator", "the reach of an expectation"})


def is_expectation_sign(node: Node) -> bool:
    return node.text in EXPECTATIONS or (node.kind == "name" and node.text == "E")


def is_expectation(parser: Parsing, cursor: Cursor, ahead: int) -> bool:
    node, following = cursor.peek(ahead), cursor.peek(ahead + 1)
    if not node or not following or (node.text != "E" and node.text not in EXPECTATIONS):
        return False
    if following.joins and not (following.is_sign("-") and (node.sub or following.gap > 0)):
        return False
    if is_expectation_sign(node):
        return True
    if "E" in parser.notation.numbers or "E" in parser.notation.functions or node.sup:
        return False
    if node.sub and node.sub[-1].is_sign(":"):
        return False  # a row of a matrix
    if any(n.is_sign(r"\sim") for n in walk(node.sub or [])) or following.is_group("["):
        return True
    if following.is_group("(") and not node.sub and not holds_arithmetic(following):
        return False  # an energy or an error, as likely as a mean: an atom is right for both
    is_like_a_mean = node.sub is None and (following.is_group("(") or following.is_prefix)
    if is_like_a_mean and not parser.habits.section.e_is_a_number:
        return True
    letters = [n for n in node.sub or [] if n.is_letter]
    is_used = is_written(letters, cursor.nodes[cursor.position + ahead + 1 :])
    return (
        parser.habits.paper.e_is_expectation or following.gap > 0 or (is_used and not following.is_group("("))
    )


def is_prefix(parser: Parsing, cursor: Cursor, ahead: int = 0) -> bool:
    """Whether the node that far ahead acts on what follows it."""
    node = cursor.peek(ahead)
    if node is None:
        return False
    return (
        node.is_prefix
        or (node.kind == "name" and node.text in EXTREMA)
        or is_expectation(parser, cursor, ahead)
    )


def term_length(parser: Parsing, cursor: Cursor, start: int = 0) -> int:
    """How far ahead the next plus or minus sign is that stands between two terms."""
    ahead = start
    while node := cursor.peek(ahead):
        before = cursor.peek(ahead - 1) if ahead > start else None
        if (
            node.is_sign("+", "-")
            and before
            and not before.joins
            and not is_prefix(parser, cursor, ahead - 1)
        ):
            break
        ahead += 1
    return ahead


def may_reach_on(term: Nodes, rest: Nodes) -> bool:
    """Whether an operator in `term` may take in some of the terms after it."""
    operators = [n for n in term if (n.kind == "sign" and n.is_prefix) or n.text in (*EXTREMA, *LIMITS)]
    is_unclear = any(not bound_by(node) for node in operators)
    letters = [letter for node in term for letter in bound_by(node)]
    return bool(rest) and (is_unclear or is_written(letters, rest))


def body(
    parser: Parsing, cursor: Cursor, letters: Nodes, *, trimmed: bool = False, exactly: bool = True
) -> Nodes:
    """The body of an operator: the product after it, and any later terms in which its variable is written."""
    is_extremum = cursor.last.text in EXTREMA  # a sum after it may be negative, and so cannot be taken out
    length = end = term_length(parser, cursor)
    first = cursor.peek()
    is_closed = length == 1 and first is not None and first.is_group(*OPENERS)
    letters = [letter for letter in letters if letter.text not in parser.bound]
    # The body holds all that an operator within it reaches.
    nested = [letter for node in cursor.ahead(length) for letter in bound_by(node)]
    ends_closed = (
        length > 1 and bound_by(cursor.ahead(length)[-2]) and cursor.ahead(length)[-1].is_group(*OPENERS)
    )
    reaching = [*letters, *(n for n in nested if n.text not in parser.bound and not ends_closed)]
    while reaching and not is_closed and cursor.peek(end):
        start, end = end, term_length(parser, cursor, end)
        term = cursor.ahead(end)[start:]
        if is_written(reaching, term, exactly=exactly):
            length = end
            parser.stretched += letters
        again = {letter.text for node in term for letter in bound_by(node)}
        reaching = [letter for letter in reaching if letter.text not in again]  # later terms are that one's
    if trimmed and length == term_length(parser, cursor):
        for ahead in range(1, length):
            node, before = cursor.nodes[cursor.position + ahead], cursor.nodes[cursor.position + ahead - 1]
            is_operator = node.text in EXTREMA if is_extremum else is_prefix(parser, cursor, ahead)
            is_break = node.is_sign(*TIMES, "/") or (is_operator and not before.joins)
            if (
                is_break
                and is_written(letters, cursor.ahead(ahead))
                and not is_written(letters, cursor.ahead(length)[ahead:])
            ):
                return cursor.skip(ahead)
    return cursor.skip(length)
