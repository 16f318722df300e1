"""How names are spelled: by convention, unless the user says otherwise."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from occam_sym.errors import InputError
from occam_sym.latex.writer.escaping import GREEK, escape
from occam_sym.terms.functions import FUNCTIONS

OPERATORS = {
    **{op: f.latex for op, f in FUNCTIONS.items() if f.latex and not f.long_name},
    "Pr": r"\Pr",
    "Expect": r"\mathbb{E}",
    "Indicator": r"\mathbf{1}",
    "Class": r"\mathcal{H}",
    "pi": r"\pi",
    "<=": r"\le",
    ">=": r"\ge",
    "And": r"\text{ and }",
    "Or": r"\text{ or }",
}
SLOT = re.compile(r"#([1-9])")

_LETTERS = {name: f"\\{name}" for name in GREEK.values()} | {
    "eps": r"\varepsilon",
    "lam": r"\lambda",
    "lamda": r"\lambda",
}
_LETTER = "|".join([*_LETTERS, "[A-Za-z]"])
_ACCENTED = re.compile(rf"(?P<letter>{_LETTER})_?(?P<accent>hat|bar|tilde|star)")
_SUBSCRIPTED = re.compile(rf"((?:{_LETTER})(?:_?(?:hat|bar|tilde))?)(?:_([^\W_]+)|([0-9]+))")


@dataclass(frozen=True)
class Notation:
    """LaTeX for variables and functions, by their plain-text names. `#1`, `#2` stand for a function's arguments."""

    symbols: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def read(settings: Iterable[str], place: str = "notation") -> "Notation":
        """From settings such as `ehat=\\hat{e}` or `kl=\\mathrm{KL}(#1 \\| #2)`."""
        symbols = {}
        for setting in settings:
            match = re.fullmatch(r"\s*([<>]=|[\w']+)\s*=\s*\$?(\S.*?)\$?\s*", setting)
            if not match:
                raise InputError(rf"{setting!r} is not NAME=LATEX, such as log=\log", place)
            if not _is_whole(match[2]):
                raise InputError(f"{match[2]!r} has an unbalanced brace, or a bare %, $, & or #", place)
            symbols[{"ln": "log"}.get(match[1], match[1])] = match[2]
        return Notation(symbols)

    def over(self, defaults: "Notation") -> "Notation":
        return Notation({**defaults.symbols, **self.symbols})

    def spellings(self, names: Iterable[str]) -> dict[str, str]:
        """LaTeX for each operator and each of `names`. Two names never look the same unless the user asks."""
        usual = {name: _usual(name) for name in names}
        uses = Counter((OPERATORS | usual | dict(self.symbols)).values())
        table = OPERATORS | {
            name: tex if uses[tex] == 1 or len(name) == 1 else _literal(name) for name, tex in usual.items()
        }
        table["E"] = r"\mathrm{e}" if "e" in uses else "e"
        table |= self.symbols
        for name in ("kl", "Bin"):
            table.setdefault(f"{name}_inv", f"{re.split(r'[(#]|.left', table[name])[0]}^{{-1}}")
        return table


PLAIN = Notation()


def _is_whole(tex: str) -> bool:
    bare = re.sub(r"\\.|#[1-9]", "", tex)
    depth = 0
    for char in bare:
        depth += (char == "{") - (char == "}")
        if depth < 0 or char in "%$&#\\":
            return False
    return depth == 0


def _usual(name: str) -> str:
    stem = name.rstrip("'")
    primes = name[len(stem) :]
    stem = "".join(GREEK.get(char, char) for char in stem)
    if match := _SUBSCRIPTED.fullmatch(stem):
        index = match[2] or match[3]
        below = index if re.fullmatch("[0-9]+", index) else _letter(index) or _literal(index, "mathrm")
        if letter := _letter(match[1]):
            return f"{letter}_{below if len(below) == 1 else f'{{{below}}}'}{primes}"
    letter = _letter(stem)
    return _literal(name) if letter is None or (primes and "^" in letter) else letter + primes


def _letter(stem: str) -> str | None:
    if re.fullmatch(_LETTER, stem):
        return _LETTERS.get(stem, stem)
    if match := _ACCENTED.fullmatch(stem):
        letter = _letter(match["letter"])
        return f"{letter}^*" if match["accent"] == "star" else f"\\{match['accent']}{{{letter}}}"
    return None


def _literal(name: str, font: str = "mathit") -> str:
    if re.fullmatch(r"[A-Za-z0-9_']+", name):
        return f"\\{'mathrm' if name.isupper() else font}{{{escape(name)}}}"
    return f"\\text{{{escape(name)}}}"
