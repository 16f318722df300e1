"""Where a step stands, in a reader's words. Theorems and equations go by their labels, since no TeX numbers them."""

from occam_sym.checking.steps import Location, Part
from occam_sym.reader.document.tree import Block
from occam_sym.reader.layout.nodes import ROW, spell
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.paper import Paper

_NUMBERED_BY_ROW = ("align", "alignat", "flalign", "eqnarray", "gather", "IEEEeqnarray")


def location_of(paper: Paper, reading: Reading) -> Location:
    blocks = [block for block in reading.within if block.kind != "document"]
    nodes = reading.tree.nodes
    sign = next((n for n, node in enumerate(nodes) if node.is_relation and node.at is reading.at), 0)
    return Location(
        tuple(
            Part("proof" if b.is_proof else b.kind, _title(b), b.at.file, b.at.line, b.at.column)
            for b in blocks
        ),
        _equation(paper, reading),
        spell(nodes[sign:]) if reading.position and sign else "",
        is_gap=reading.formula.environment == "text",
    )


def _title(block: Block) -> str:
    if block.proves:
        return f"proof of {_title(block.proves)}"
    if block.kind == "section":
        return block.caption or "Section"
    name = block.caption or block.name.lstrip("\\").capitalize()
    if block.kind == "proof":
        return (
            f"proof of {block.title.references[0]}"
            if block.title.references
            else f"proof at line {block.at.line}"
        )
    if name.endswith(")"):
        return name
    return f"{name} {block.labels[0]}" if block.labels else f"{name} at line {block.at.line}"


def _equation(paper: Paper, reading: Reading) -> str:
    """The label of the step's own row, or of its display if that has only one number."""
    formula, at = reading.formula, reading.at
    lines = paper.document.lines.get(at.file, [])
    if formula.environment not in _NUMBERED_BY_ROW or not formula.labels or not 0 < at.line <= len(lines):
        return next(iter(formula.labels), "")
    head, tail = lines[at.line - 1][: at.column], lines[at.line - 1][at.column :]
    before = "".join([*lines[formula.start.line - 1 : at.line - 1], head]).rpartition(ROW)[2]
    after = "".join([tail, *lines[at.line : formula.last_line]]).partition(ROW)[0]
    return next((label for label in formula.labels if rf"\label{{{label}}}" in before + after), "")
