"""Braces, formulas and environments: where definitions end, and where mathematics begins."""

import re

from occam_sym.reader.tex.commands.definitions import is_typesetting
from occam_sym.reader.tex.commands.quantities import accept, number
from occam_sym.reader.tex.commands.verbatim import skip_environment
from occam_sym.reader.tex.expander import Expander, made_by
from occam_sym.reader.tex.meanings import Doubtful, Macro, Meaning, Number, Passed, Primitive, primitive
from occam_sym.reader.tex.mouth import ACTIVE, Mouth
from occam_sym.reader.tex.reading import Source
from occam_sym.reader.tex.scopes import Formula
from occam_sym.reader.tex.tokens import Token, fault
from occam_sym.reader.tex.vocabulary import DISPLAYS, VERBATIM

_WITH_CELLS = re.compile(r".*(align|array|matrix|cases|tabular|gather|split|multline).*")
_DISPLAY_COMMANDS = [name + star for name in DISPLAYS for star in ("", "*")]
_DISPLAY_OPENERS = [rf"\begin{{{name}}}" for name in _DISPLAY_COMMANDS]
_LEAVE = r"\environment:end"


def _close_from(tex: Expander, depth: int) -> list[Token]:
    """Close the group at `depth` and those inside it. Gives the tokens that were saved for after them."""
    after: list[Token] = []
    while depth and len(tex.scopes.groups) > depth:
        group = tex.scopes.close()
        after += group.after
        if group.formula and group.formula.fault and group.formula is not tex.group.formula:
            tex.emit(group.formula.fault)
    return after


@primitive("{")
def _open_brace(tex: Expander, token: Token) -> None:
    group, (mode, leak) = tex.scopes.open("{"), tex.next_group
    group.mode, group.leak, group.arguments_due = mode or group.mode, leak, max(tex.arguments_due - 1, 0)
    tex.arguments_due, tex.next_group = 0, (None, None)
    tex.emit(token)


@primitive("}")
def _close_brace(tex: Expander, token: Token) -> list[Token]:
    depth = tex.scopes.depth_of("{")
    group = tex.scopes.groups[depth]
    after = _close_from(tex, depth)
    tex.arguments_due, tex.next_group = group.arguments_due, (None, group.leak)
    tex.emit(token)
    return after


@primitive(r"\begingroup")
def _begin_group(tex: Expander, token: Token) -> None:
    tex.scopes.open(token.text)


@primitive(r"\endgroup")
def _end_group(tex: Expander, _: Token) -> list[Token]:
    return _close_from(tex, len(tex.scopes.groups) - 1) if tex.group.opener == r"\begingroup" else []


@primitive(r"& \\")
def _end_cell(tex: Expander, token: Token) -> None:
    if tex.group.has_cells:
        tex.scopes.restore()
    tex.emit(token)


def _open_formula(tex: Expander, opener: str, token: Token) -> None:
    if tex.source.is_quiet:
        return
    group = tex.scopes.open(opener)
    group.mode, group.has_cells = "math", bool(_WITH_CELLS.fullmatch(opener))
    group.formula = group.formula or Formula()
    if tex.scopes.forks:
        cause = tex.scopes.forks[0].fault
        tex.taint(token.spelled(cause.text))


def _close_formula(tex: Expander, *openers: str) -> list[Token]:
    return _close_from(tex, tex.scopes.depth_of(*openers))


@primitive("$")
def _dollar(tex: Expander, token: Token) -> list[Token]:
    is_math, is_inline = tex.group.mode == "math", tex.group.opener == "$"
    is_double = (
        not is_inline and tex.group.mode != "text in math" and tex.reading.peek(over_spaces=False) == "$"
    )
    dollars = [token, tex.reading.next()] if is_double else [token]
    after = _close_formula(tex, "$" * len(dollars), r"\[" if is_double else r"\(") if is_math else []
    if not is_math:
        _open_formula(tex, "$" * len(dollars), token)
    for dollar in dollars:
        tex.emit(dollar)
    if not is_math and not is_double and tex.reading.peek(over_spaces=False).startswith("\\"):
        tex.emit(token.spelled(" "))  # the formula may come to nothing, and `$$` would start a display
    return after


@primitive(r"\[ \(")
def _open_bracket(tex: Expander, token: Token) -> None:
    _open_formula(tex, token.text, token)
    tex.emit(token)


@primitive(r"\] \)")
def _close_bracket(tex: Expander, token: Token) -> list[Token]:
    after = _close_formula(tex, *((r"\[", "$$") if token.text == r"\]" else (r"\(", "$")))
    tex.emit(token)
    return after


@primitive(" ".join("\\" + name for name in _DISPLAY_COMMANDS))
def _open_display(tex: Expander, token: Token) -> None:
    marker = token.spelled(rf"\begin{{{token.text[1:]}}}")
    _open_formula(tex, marker.text, token)
    tex.emit(marker)


@primitive(" ".join(r"\end" + name for name in _DISPLAY_COMMANDS))
def _close_display(tex: Expander, token: Token) -> list[Token]:
    r"""Any of them ends any display: `\endalign` ends an `align*`."""
    depth = tex.scopes.depth_of(*_DISPLAY_OPENERS)
    opener = tex.scopes.groups[depth].opener or rf"\begin{{{token.text[4:]}}}"
    after = _close_from(tex, depth)
    tex.emit(token.spelled(opener.replace("begin", "end", 1)))
    return after


def _is_followed(tex: Expander, command: str) -> bool:
    """Whether an environment is made of commands that are run here. Any other is passed on by its name."""
    meaning = tex.meaning(command)
    if isinstance(meaning, Macro):
        return not meaning.is_layout
    return isinstance(meaning, Primitive | Doubtful) or (
        isinstance(meaning, Passed) and meaning.text != command
    )


@primitive(r"\begin")
def _begin(tex: Expander, token: Token) -> list[Token]:
    name = tex.name()
    marker, command = token.spelled(rf"\begin{{{name}}}"), "\\" + name
    if name == "document":
        return _begin_document(tex, marker)
    if name in _DISPLAY_COMMANDS:
        tex.scopes.open(f"environment {name}")
        return [*_hook(tex, name, token), token.spelled(command)]
    group, meaning = tex.scopes.open(f"environment {name}"), tex.meaning(command)
    if isinstance(meaning, Passed) and meaning.text != command:  # `\let\lem\lemma`
        marker = token.spelled(rf"\begin{{{meaning.text[1:]}}}")
    is_run = _is_followed(tex, command) and not isinstance(meaning, Passed)
    # In a formula, and for a package's environment, only what it expands to counts.
    if not is_run or (not group.formula and command in tex.scopes.values):
        group.closer = marker.text.replace("begin", "end", 1)
        tex.emit(marker)
    group.has_cells = not is_run and bool(_WITH_CELLS.fullmatch(name))
    if not is_run and name.rstrip("*") in VERBATIM:
        skip_environment(tex, name, token)
    if "beamer.cls" in tex.names.loaded and not (is_run or group.formula):
        _take_overlay(tex, name, token)
    return [*_hook(tex, name, token), *([token.spelled(command)] if is_run else [])]


def _take_overlay(tex: Expander, name: str, token: Token) -> None:
    """A frame that is on no overlay is not printed."""
    if tex.text(tex.reading.optional("<", ">")) in ("0", "all:0", "beamer:0", "presentation:0"):
        skip_environment(tex, name, token)


def _hook(tex: Expander, name: str, token: Token) -> list[Token]:
    return [made_by(token, hook)] if (hook := rf"\@begin@{name}@hook") in tex.scopes.values else []


@primitive(r"\end")
def _end(tex: Expander, token: Token) -> list[Token]:
    name = tex.name() if tex.reading.peek() == "{" else ""
    if name == "document":
        return _end_document(tex, token)
    command = r"\end" + name
    is_run = _is_followed(tex, "\\" + name) and isinstance(tex.meaning(command), Macro | Primitive | Doubtful)
    leave = [token.spelled(_LEAVE), token.spelled(rf"\environment {name}")]
    return [] if not name else [token.spelled(command), *leave] if is_run else leave


@primitive(_LEAVE)
def _leave(tex: Expander, token: Token) -> list[Token]:
    opener = tex.reading.take().text[1:]
    depth = tex.scopes.depth_of(opener)
    name = opener.partition(" ")[2]
    closer = (
        tex.scopes.groups[depth].closer
        if depth
        else ""
        if _is_followed(tex, "\\" + name)
        else rf"\end{{{name}}}"
    )
    after = _close_from(tex, depth)
    if closer:
        tex.emit(token.spelled(closer))
    return after


@primitive(r"\AtBeginDocument \AtEndPreamble \AfterEndPreamble \AfterPreamble")
def _at_begin_document(tex: Expander, token: Token) -> list[Token]:
    code = tex.reading.argument()
    if tex.documents:
        return code
    if tex.scopes.forks:
        tex.fork(tex.scopes.forks[0].fault, [code, []])
        code = tex.reading.argument()
    tex.hooks += [*code, token.spelled(r"\relax")]
    return []


def _begin_document(tex: Expander, marker: Token) -> list[Token]:
    tex.documents += 1
    if tex.documents == 1:
        tex.emit(marker)
        tex.open(Source(Mouth("", marker.file), is_quiet=True, pending=tex.hooks[::-1]))
    return []


def _end_document(tex: Expander, token: Token) -> list[Token]:
    """TeX reads no further. A file that is a document of its own, inside another, only ends itself."""
    if tex.scopes.forks:  # it may not be reached
        return []
    tex.documents = max(tex.documents - 1, 0)
    if not tex.documents:
        tex.emit(token.spelled(r"\end{document}"))
    for source in tex.reading.sources[-1:] if tex.documents else tex.reading.sources:
        source.pending.clear()
        source.mouth.jump(len(source.mouth.text))
    return []


@primitive(r"\mathcode", "assignment")
def _set_math_code(tex: Expander, _: Token) -> None:
    """The code "8000 makes a character a macro in formulas. Any other only chooses its glyph."""
    code = number(tex)
    accept(tex, "=")
    is_active = number(tex) == 0x8000
    if code is not None and 32 < code < 127 and not (character := chr(code)).isalnum():
        tex.built_in.setdefault(character, Primitive(character, "command", _math_character))
        meaning = Number(is_active)
        tex.scopes.set(f"mathcode {character}", meaning, globally=r"\global" in tex.prefixes)


def _math_character(tex: Expander, token: Token) -> list[Token]:
    is_active = tex.scopes.values.get(f"mathcode {token.text}", Number(0)) != Number(0)
    meaning = tex.meaning(ACTIVE + token.text)
    if is_active and tex.group.mode == "math" and meaning and not _only_respaces(tex, meaning):
        return [made_by(token, ACTIVE + token.text)]
    tex.emit(token)
    return []


def _only_respaces(tex: Expander, meaning: Meaning) -> bool:
    r"""As when a comma is its old glyph, saved with `\mathchardef`, and a place to break the line."""
    saved = (
        (tex.meaning(part) for part in meaning.body if isinstance(part, str))
        if isinstance(meaning, Macro)
        else ()
    )
    return is_typesetting(meaning) or any(isinstance(m, Passed) and m.is_declared for m in saved)


@primitive("\ufffd")
def _undecodable(tex: Expander, token: Token) -> None:
    is_math = tex.group.mode == "math"
    tex.emit(fault("a byte that cannot be decoded", "type the character again", token) if is_math else token)


@primitive(r"\@overlay")
def _overlay(tex: Expander, token: Token) -> None:
    """What beamer shows from some overlay on, as with `<2->`, is all there on the last one."""
    overlays = tex.name().split("|")[0].split(",")
    if not all(overlay.strip().endswith("-") for overlay in overlays):
        tex.taint(fault("a formula that changes between overlays", "write each version as a formula", token))
