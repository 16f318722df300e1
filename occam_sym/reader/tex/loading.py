r"""The commands that open files: `\input` and its kin, and local styles and classes with their options."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path

from occam_sym.errors import InputError
from occam_sym.reader.tex.commands.latex import chosen
from occam_sym.reader.tex.expander import Expander, made_by
from occam_sym.reader.tex.formats import on_request
from occam_sym.reader.tex.meanings import Macro, Meaning, Primitive
from occam_sym.reader.tex.mouth import LETTER, Mouth, is_command, plain, written
from occam_sym.reader.tex.names import is_catalogued
from occam_sym.reader.tex.project import Project
from occam_sym.reader.tex.reading import Source, braced
from occam_sym.reader.tex.tokens import Token, fault

MAX_CHARACTERS = 30_000_000
MAX_INPUT_DEPTH = 30
MAX_INPUTS = 10_000
FILE_START, FILE_END = r"\file:start", r"\file:end"

_IMPORTS = r"\import \subimport \inputfrom \subinputfrom \includefrom \subincludefrom"


@dataclass
class _Style:
    file: str
    options: list[str]
    declared: dict[str, list[Token]] = field(default_factory=dict)  # `*` is for any other option


class Loader:
    def __init__(self, tex: Expander, project: Project) -> None:
        self.lines: dict[str, list[str]] = {}
        self._tex, self._project = tex, project
        self._open: list[Path] = []
        self._imported: list[Path] = []  # folders that `\import` searches first
        self._styles: list[_Style] = []
        self._options: dict[str, list[str]] = {}  # for each style; for "", those of the document
        self._only: list[str] | None = None
        self._inputs = 0

    def commands(self) -> dict[str, Meaning]:
        methods: dict[str, Callable[[Token], list[Token] | None]] = {
            r"\input \@input \include \subfile \subfileinclude": self._input,
            _IMPORTS: self._import,
            r"\IfFileExists": self._if_exists,
            r"\includeonly": self._include_only,
            r"\endinput": self._end_input,
            r"\usepackage \RequirePackage \RequirePackageWithOptions": partial(self._use, ".sty"),
            r"\documentclass \documentstyle \LoadClass \LoadClassWithOptions": partial(self._use, ".cls"),
            r"\@loadstyle": self._load_style,
            r"\PassOptionsToPackage \PassOptionsToClass": self._pass_options,
            r"\DeclareOption": self._declare_option,
            r"\ProcessOptions \ExecuteOptions": self._run_options,
            r"\@ifpackageloaded \@ifclassloaded \IfPackageLoadedTF \IfClassLoadedTF": self._if_loaded,
        }
        commands: dict[str, Meaning] = {r"\jobname": Macro(tuple(map(plain, self._project.root.stem)))}
        for names, method in methods.items():
            commands |= {name: Primitive(name, "command", partial(_call, method)) for name in names.split()}
        return commands

    def open(
        self, path: Path, place: str, *, is_style: bool = False, then: Callable[[], object] = bool
    ) -> None:
        tex, file = self._tex, str(path)
        if len(self._open) >= MAX_INPUT_DEPTH:
            # A file may input itself under a switch, so a circle shows only here.
            if path in self._open:
                first = self._open.index(path)
                last = (
                    self._open.index(path, first + 1) if path in self._open[first + 1 :] else len(self._open)
                )
                circle = " -> ".join(p.name for p in (*self._open[first:last], path))
                raise InputError(f"the files input each other in a circle: {circle}", place)
            raise InputError(f"files are input more than {MAX_INPUT_DEPTH} deep", place)
        text = self._project.text(path)
        self._inputs += 1
        if tex.characters + len(text) > MAX_CHARACTERS or self._inputs > MAX_INPUTS:
            raise InputError(
                f"a paper has at most {MAX_CHARACTERS:,} characters and {MAX_INPUTS:,} files", place
            )
        if file not in self.lines:
            self.lines[file] = text.split("\n")
            tex.names.note_definitions(text)

        def close() -> None:
            self._open.pop()
            tex.output.append(Token(FILE_END, file, 0, 0))
            then()

        self._open.append(path)
        tex.output.append(Token(FILE_START, file, 0, 0))
        tex.open(
            Source(Mouth(text, file), is_style or (bool(tex.reading.sources) and tex.source.is_quiet), close)
        )

    def _find(self, names: list[str], token: Token) -> Path | None:
        root, extra = self._project.root.parent, self._tex.scopes.values.get(r"\input@path")
        listed = "".join(map(str, extra.body)).replace("{", "").split("}") if isinstance(extra, Macro) else []
        folders = [*self._imported[::-1], root, *(root / name for name in listed), *self._project.folders]
        return self._project.find(
            names, [*dict.fromkeys([*folders, *(p.parent for p in self._open[-1:])])], token.place
        )

    def _file_name(self) -> str:
        tex = self._tex
        if tex.reading.peek() == "{":
            return tex.name().strip('"')
        name = ""
        while (token := tex.next_expanded()).text not in ("", " ", "}") and not is_command(token.text):
            name += written(token.text)
        if token.text != " ":
            tex.reading.back(token)
        return name.strip('"')

    def _input(self, token: Token) -> None:
        name = self._file_name()
        if (
            token.text.endswith("include")
            and self._only is not None
            and name.removesuffix(".tex") not in self._only
        ):
            return
        self._read(name, token, Path(name).parent if token.text.startswith(r"\subfile") else None)

    def _import(self, token: Token) -> None:
        self._tex.reading.accept("*")
        folder = Path(self._tex.name())
        self._read(str(folder / self._tex.name()), token, folder)

    def _read(self, name: str, token: Token, folder: Path | None) -> None:
        tex, path = self._tex, self._find([name + ".tex", name], token)
        if path is None:
            if not is_catalogued(name.removesuffix(".tex") + ".tex"):
                tex.names.is_complete = False
                if token.text != r"\@input":
                    tex.emit(fault("a missing file", f"{name} was not found", token))
        elif folder is None:
            self.open(path, token.place)
        else:
            depth = len(Path(name).parts) - len(folder.parts)
            self._imported.append(path.parents[depth - 1] if 0 < depth <= len(path.parents) else path.parent)
            self.open(path, token.place, then=self._imported.pop)

    def _if_exists(self, token: Token) -> list[Token]:
        """A style that is not among the paper's files may be part of the TeX distribution."""
        name = self._tex.name()
        is_found = is_catalogued(name) or bool(self._find([name + ".tex", name], token))
        return chosen(
            self._tex, is_found or (None if name.endswith((".sty", ".cls", ".def")) else False), token
        )

    def _include_only(self, _: Token) -> None:
        self._only = [name.removesuffix(".tex") for name in _listed(self._tex.name())]

    def _end_input(self, _: Token) -> None:
        source, forks = self._tex.source, self._tex.scopes.forks
        if len(forks) > source.forks:
            source.doubt = forks[-1].fault
        else:
            source.mouth.stop_after_line()

    def _use(self, suffix: str, token: Token) -> list[Token]:
        tex = self._tex
        options, names = _listed(tex.text(tex.reading.optional())), _listed(tex.name())
        if token.text.endswith("WithOptions") and self._styles:
            options = self._styles[-1].options
        if token.text.startswith(r"\document"):
            if names == ["subfiles"] and len(self._open) == 1 and options:
                return self._preamble_of(options[0], token)
            if len(self._open) > 1 and (tex.documents or names == ["subfiles"]):
                return self._skip_preamble(names)
            self._options[""] = options
        for name in names:
            self._options[name + suffix] = self._options.get(name + suffix, []) + options
        here = partial(made_by, token)
        return [t for name in names for t in (here(r"\@loadstyle"), here("\\" + name + suffix))]

    def _preamble_of(self, main: str, token: Token) -> list[Token]:
        """A subfile that is checked by itself has the preamble of its main file."""
        if path := self._find([main + ".tex", main], token):
            self._imported.append(path.parent)
            self.open(path, token.place, is_style=True)
            mouth = self._tex.source.mouth
            mouth.stop_at(r"\begin{document}")
        else:
            self._tex.emit(fault("a missing file", f"{main} was not found", token))
        return []

    def _skip_preamble(self, names: list[str]) -> list[Token]:
        """Of a subfile. The preamble of any other document that is input is read, for its definitions."""
        mouth = self._tex.source.mouth
        if names == ["subfiles"] and (start := mouth.text.find(r"\begin{document}", mouth.position)) >= 0:
            self._tex.reading.pending.clear()
            mouth.jump(start)
        return []

    def _load_style(self, token: Token) -> None:
        tex, file = self._tex, self._tex.reading.take().text[1:]
        if file in tex.names.loaded:
            return
        # A copy of a package that the prelude stands in for is not run: its code would need all of TeX.
        path = self._find([file], token)
        if path and is_catalogued(file) and _is_published(self._project.text(path)):
            path = None
        tex.names.load(file, is_read=bool(path))
        if path is None:
            for name, meaning in on_request(file).items():
                if name not in tex.scopes.values or file != "commath.sty":  # which only provides them
                    tex.scopes.set(name, meaning, globally=True)
            return
        code, depth = tex.scopes.catcodes["@"], len(tex.scopes.groups)

        def close() -> None:
            # A group that is left open was misread, and must not end the file's definitions.
            del tex.scopes.groups[depth:]
            tex.scopes.set_catcode("@", code)
            self._styles.pop()

        tex.scopes.set_catcode("@", LETTER)
        self._styles.append(_Style(file, self._options.get(file, [])))
        self.open(path, token.place, is_style=True, then=close)

    def _pass_options(self, token: Token) -> None:
        options, suffix = _listed(self._tex.name()), ".sty" if token.text.endswith("Package") else ".cls"
        for name in _listed(self._tex.name()):
            self._options[name + suffix] = self._options.get(name + suffix, []) + options

    def _declare_option(self, _: Token) -> None:
        name = "*" if self._tex.reading.accept("*") else self._tex.name()
        code = self._tex.reading.argument()
        if self._styles:
            self._styles[-1].declared[name] = _undoubled(code)

    def _run_options(self, token: Token) -> list[Token]:
        r"""`\ProcessOptions` goes by the order of declaration, and with a star by the order given."""
        style = self._styles[-1] if self._styles else _Style("", [])
        given = [o for o in self._options.get("", []) if o in style.declared and o not in style.options]
        given += style.options
        if token.text == r"\ExecuteOptions":
            given = [option for option in _listed(self._tex.name()) if option in style.declared]
        elif not self._tex.reading.accept("*"):
            given = [o for o in style.declared if o in given] + [o for o in given if o not in style.declared]
        here, result = partial(made_by, token), []
        for option in given:
            result += [here(r"\def"), here(r"\CurrentOption"), *braced([*map(here, option)], token)]
            result += style.declared.get(option, style.declared.get("*", []))
            self._tex.reading.spend(len(result) // 64)
        return result

    def _if_loaded(self, token: Token) -> list[Token]:
        names, suffix = self._tex.names, ".sty" if "package" in token.text.lower() else ".cls"
        is_loaded = self._tex.name() + suffix in names.loaded
        is_known = names.is_complete or (
            suffix == ".cls" and any(file.endswith(".cls") for file in names.loaded)
        )
        return chosen(self._tex, is_loaded or (False if is_known else None), token)


def _call(method: Callable[[Token], list[Token] | None], _: Expander, token: Token) -> list[Token] | None:
    return method(token)


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _undoubled(code: list[Token]) -> list[Token]:
    """An option's code is the body of a macro, in which `##` stands for `#`."""
    is_doubled = any(a.text == b.text == "#" for a, b in pairwise(code))
    tokens = iter(code)
    return [next(tokens, token) if is_doubled and token.text == "#" else token for token in tokens]


def _is_published(source: str) -> bool:
    """Whether a local file with the name of a well-known package is that package, and not the author's own."""
    return any(
        word in source[:5000].lower() for word in ("copyright", "license", "licence", "generated with")
    )
