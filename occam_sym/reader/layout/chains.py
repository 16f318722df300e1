"""Cuts a display's rows into links: each relation sign with its two sides, and what is said beside it."""

from dataclasses import dataclass
from itertools import pairwise

from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.nodes import ROW, Node, Nodes, spell, split, split_at
from occam_sym.reader.layout.remarks import Aside
from occam_sym.reader.layout.rows import Piece, read_row
from occam_sym.reader.layout.vocabulary import EXTREMA
from occam_sym.reader.tex.tokens import Unread


@dataclass
class Link:
    left: Nodes
    sign: Node
    right: Nodes
    aside: Aside
    hints: list[Nodes]  # from the rest of the display
    length: int  # of its chain
    position: int
    faults: list[Unread]


class Chains:
    def __init__(self, nodes: Nodes, environment: str) -> None:
        self._statements: list[list[Node]] = []
        self._asides: dict[Node, Aside] = {}
        self._rows: list[Aside] = []
        self._environment = environment
        self._is_one_of_several = False
        self._aligned: list[Node] | None = (
            None  # among those several, the one that has its sign in the column
        )
        self._is_after_gap = False
        self._is_after_stop = False  # the row above ends with a comma or a word
        self._condition: list[Node] | None = None  # of the row above, if that claims nothing
        for row in split_at(nodes, ROW):
            self._row(row)
            self._is_after_gap = not row
            self._is_after_stop = bool(row) and (row[-1].is_sign(",", ";") or row[-1].kind == "text")
        places = {node: place for place, node in enumerate(self._asides)}
        self._statements.sort(key=lambda statement: places[statement[0]])

    def links(self) -> list[Link]:
        conditions = [nodes for aside in self._rows for nodes in aside.conditions]
        links = []
        for statement in self._statements:
            runs, signs = split(statement, lambda node: node.is_connective)
            if len(runs) == 2 and not runs[0]:  # it follows from what came before the display
                for node in runs[1]:
                    self._asides[node].is_hedged = True
                statement, signs = runs[1], []
            if not signs and (joint := _joint(statement)):
                runs, signs = [statement[:joint], statement[joint + 1 :]], [statement[joint]]
            if not signs:
                runs, signs = split(statement, lambda node: node.is_relation)
            for i, (sign, (left, right)) in enumerate(zip(signs, _sides(runs, signs), strict=True)):
                faults = [fault for node in (*left, sign, *right) if (fault := self._asides[node].fault)]
                faults += self._unclear_quantifiers(left, sign, right)
                premises = runs[:i] if sign.is_connective else []
                hints: list[Nodes] = [*conditions, *filter(None, premises)]
                last = self._asides[right[-1] if right else sign]
                aside = _joined(self._asides[sign], last)
                links.append(Link(left, sign, right, aside, hints, len(signs), i, faults[:1]))
        return links

    def bare(self) -> list[Nodes]:
        """The formulas that compare nothing."""
        return [s for s in self._statements if not Piece("", s).states]

    def _unclear_quantifiers(self, left: Nodes, sign: Node, right: Nodes) -> list[Unread]:
        r"""Where x is on one side only, `\forall x, A \iff B` may quantify just that side."""
        letters = self._asides[left[0]].quantified if left and sign.is_connective else []
        return [
            Unread("the reach of a quantifier", "put brackets around what it governs", letter.at)
            for letter in letters
            if is_written([letter], left) and not is_written([letter], right)
        ]

    def _row(self, row: list[Node]) -> None:
        claims, aside = read_row(row)
        self._rows.append(aside)
        if aside.has_constraint:
            self._refuse_objective(claims, aside)
        if self._condition is not None and claims and _goes_on(self._condition, claims[0].nodes):
            self._condition += claims.pop(0).nodes
        elif claims:
            self._condition = None
        if not claims:  # a row of conditions belongs to the row above
            self._condition = aside.conditions[-1] if aside.conditions else self._condition
            if len(self._rows) > 1 and self._statements:
                above = self._asides[self._statements[-1][-1]]
                above.conditions += aside.conditions
                above.hints += aside.hints
                above.is_hedged |= aside.is_hedged
            return
        if self._aligned is not None and len(claims) == 1 and claims[0].nodes[0] is _aligned_sign(row):
            self._statements = [*(s for s in self._statements if s is not self._aligned), self._aligned]
            self._is_one_of_several = False
        for number, piece in enumerate(claims):
            if number == 0 and self._continues(piece, row, aside):
                self._statements[-1] += piece.nodes
            else:
                self._statements.append(piece.nodes)
            self._asides |= dict.fromkeys(piece.nodes, aside)
        self._is_one_of_several = sum(piece.states for piece in claims) > 1
        sign = _aligned_sign(row) if self._is_one_of_several else None
        self._aligned = next((s for s in self._statements[-len(claims) :] if sign in s), None)

    def _refuse_objective(self, claims: list[Piece], aside: Aside) -> None:
        """A minimum without the constraint that follows it is another quantity."""
        is_here = bool(claims) and not claims[0].words
        nodes = claims[0].nodes if is_here else self._statements[-1] if self._statements else []
        for node in split(nodes, lambda n: n.is_relation)[0][-1]:
            if node.text in EXTREMA:
                fault = Unread("a constraint beside an extremum", f"put it under the {node.text}", node.at)
                (aside if is_here else self._asides[node]).fault = fault

    def _continues(self, piece: Piece, row: list[Node], aside: Aside) -> bool:
        if not self._statements:
            return False
        first, last = piece.nodes[0], self._statements[-1][-1]
        if last.joins or last.is_prefix:
            if first.joins and first.text == last.text:  # the sign is repeated after the break
                del self._statements[-1][-1]
            return True
        if first.is_sign("-") and piece.states:
            cells = split_at(row, "&")
            is_left_side = len(cells) > 1 and any(n.is_relation for n in (*cells[0][-1:], *cells[1][:1]))
            return not (is_left_side and cells[0]) and self._environment != "gather"
        if first.joins:
            if (
                len(self._statements) > 1
                and spell(self._statements[-1]) == r"\dots"
                and not first.is_relation
            ):
                self._statements[-2:] = [self._statements[-2] + self._statements[-1]]  # terms are left out
            if self._is_one_of_several:
                aside.fault = Unread(
                    "a row after several statements", "give each chain its own rows", first.at
                )
            return True
        is_indented = row[0].is_sign("&") or self._environment == "multline"
        if self._is_after_gap or self._is_after_stop:
            return False
        if (
            not piece.states
            and is_indented
            and not piece.words
            and not first.is_sign(r"\dots")
            and not self._is_ended()
        ):
            if not first.is_sign(r"\prod"):
                aside.fault = Unread(
                    "a row with no operator", r"start it with \cdot if it is a factor", first.at
                )
            return True
        return False

    def _is_ended(self) -> bool:
        return not Piece("", self._statements[-1]).states and self._environment != "multline"


def _sides(runs: list[list[Node]], signs: list[Node]) -> list[tuple[list[Node], list[Node]]]:
    r"""Of each sign. Both signs of `a \le \dots \le b` compare a with b."""
    sides = list(pairwise(runs))
    for i in range(1, len(signs)):
        if spell(runs[i]) == r"\dots" and signs[i - 1].text == signs[i].text and signs[i].text != r"\ne":
            sides[i - 1] = sides[i] = (runs[i - 1], runs[i + 1])
    return sides


def _goes_on(condition: Nodes, row: Nodes) -> bool:
    """Whether `row` continues a definition, as in `where a = b` and then `+ c`."""
    is_definition = any(node.is_sign("=", r"\coloneqq") for node in condition)
    return is_definition and (condition[-1].joins or (row[0].joins and not row[0].is_connective))


def _aligned_sign(row: list[Node]) -> Node | None:
    """The relation that the row is aligned at, if there is just one and it follows the first `&`."""
    cells = split_at(row, "&")
    signs = [cell[0] for cell in cells[1:] if cell and cell[0].is_relation]
    return signs[0] if len(signs) == 1 and cells[1] and cells[1][0] is signs[0] else None


def _joint(statement: list[Node]) -> int | None:
    """Where "or", a wedge or a quantifier's colon joins comparisons into one step."""
    if statement and statement[0].is_sign(r"\exists"):
        return next((i for i, node in enumerate(statement) if node.is_sign(":")), None)
    relations = [i for i, node in enumerate(statement) if node.is_relation]
    between = range(relations[0] + 1, relations[-1]) if relations else ()
    return next((i for i in between if statement[i].is_sign(r"\lor", r"\land")), None)


def _joined(first: Aside, last: Aside) -> Aside:
    if first is last:
        return first
    return Aside(
        first.conditions + last.conditions,
        first.hints + last.hints,
        is_hedged=first.is_hedged or last.is_hedged,
    )
