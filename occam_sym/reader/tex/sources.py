r"""A paper's files as one run of expanded tokens: `\input`, `\include`, and local styles and classes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from occam_sym.errors import InputError
from occam_sym.files import read_text
from occam_sym.reader.tex.macros import Macros
from occam_sym.reader.tex.stream import END, Stream
from occam_sym.reader.tex.tokens import PARAGRAPH, Token, as_text, fault, tokenize

MAX_CHARACTERS = 30_000_000
MAX_INPUT_DEPTH = 30
MAX_INPUTS = 10_000
FILE_START, FILE_END = r"\file:start", r"\file:end"

_INPUTS = (r"\input", r"\include", r"\subfile", r"\import", r"\subimport")
_STYLES = {
    r"\usepackage": ".sty",
    r"\RequirePackage": ".sty",
    r"\documentclass": ".cls",
    r"\LoadClass": ".cls",
}


class Sources:
    """Reads only below the paper's folder and the folders in `allowed`."""

    def __init__(self, paper: Path, allowed: Sequence[Path] = ()) -> None:
        self.paper = paper
        self.macros = Macros()
        self.lines: dict[str, list[str]] = {}
        self._allowed = [folder.resolve() for folder in (paper.parent, *allowed)]
        self._open: list[Path] = []
        self._characters = self._inputs = 0

    def tokens(self, path: Path, *, is_style: bool = False) -> Iterator[Token]:
        self._characters += path.stat().st_size
        self._inputs += 1
        if self._characters > MAX_CHARACTERS or self._inputs > MAX_INPUTS:
            limits = f"{MAX_CHARACTERS:,} characters and {MAX_INPUTS:,} files"
            raise InputError(f"a paper has at most {limits}", str(path))
        text = read_text(path)
        self.lines[str(path)] = text.split("\n")
        self._open.append(path)
        self.macros.new_file()
        stream = Stream(tokenize(text, str(path)))
        yield Token(FILE_START, str(path), 0, 0)
        for token in self.macros.expand(stream, definitions_only=is_style):
            if token.text in _INPUTS:
                yield from self._input(token, stream, is_style=is_style)
            elif token.text in _STYLES:
                self._load_styles(token, stream)
            elif token.text == r"\endinput" and not is_style:
                break
            else:
                yield token
        yield Token(FILE_END, str(path), 0, 0)
        self._open.pop()

    def expanded(self, text: str, at: Token) -> list[Token]:
        """The tokens of a declaration that stands at `at`, with the macros in force now."""
        return list(self.macros.expand(Stream(tokenize(text, at.file, at.line))))

    def _input(self, token: Token, stream: Stream, *, is_style: bool) -> Iterator[Token]:
        name = self._file_name(stream)
        if token.text.endswith("import"):
            name = str(Path(name, self._file_name(stream)))
        path = self._find(token, [name + ".tex", name])
        if path is None:
            yield fault("a missing file", f"{name} was not found", token)
        elif path.resolve() in map(Path.resolve, self._open):
            circle = " -> ".join(p.name for p in (*self._open, path))
            raise InputError(f"the files input each other in a circle: {circle}", token.place)
        elif len(self._open) >= MAX_INPUT_DEPTH:
            raise InputError(f"files are input more than {MAX_INPUT_DEPTH} deep", token.place)
        else:
            yield from self.tokens(path, is_style=is_style)

    def _file_name(self, stream: Stream) -> str:
        if stream.peek() == "{":
            tokens = stream.argument()
        else:
            tokens = [stream.visible()]
            while (token := stream.take()) is not END and token.text not in (" ", PARAGRAPH, r"\relax", "}"):
                tokens.append(token)
        return as_text(self.macros.expand(Stream(tokens))).strip().strip('"')

    def _load_styles(self, token: Token, stream: Stream) -> None:
        stream.optional()
        for name in stream.name().split(","):
            path = self._find(token, [name.strip() + _STYLES[token.text]])
            if path and str(path) not in self.lines and len(self._open) < MAX_INPUT_DEPTH:
                for _ in self.tokens(path, is_style=True):
                    pass

    def _find(self, token: Token, names: list[str]) -> Path | None:
        for path in (
            folder / name for folder in (self.paper.parent, self._open[-1].parent) for name in names
        ):
            try:
                if not path.is_file():
                    continue
            except OSError:  # no file can have that name
                continue
            if not any(path.resolve().is_relative_to(folder) for folder in self._allowed):
                advice = f"pass --allow {path.resolve().parent} to read it"
                raise InputError(f"{names[-1]} lies outside the paper's folder: {advice}", token.place)
            return path
        return None


def plain_tokens(text: str, file: str = "") -> list[Token]:
    """The expanded tokens of LaTeX that belongs to no paper."""
    return list(Macros().expand(Stream(tokenize(text, file))))
