"""The meanings that a paper starts with: the commands of `commands/`, and the macros of `prelude/` on top of them."""

from functools import cache
from importlib.resources import files

from occam_sym.reader.tex.commands import (  # noqa: F401
    conditionals,
    definitions,
    expansion,
    glossaries,
    groups,
    latex,
    lists,
    quantities,
    tests,
    verbatim,
)
from occam_sym.reader.tex.expander import Expander
from occam_sym.reader.tex.meanings import PRIMITIVES, Meaning
from occam_sym.reader.tex.mouth import Mouth
from occam_sym.reader.tex.reading import Source

# These are there whether or not a package is seen to load them, since a class out of sight may have.
_ALWAYS = ("latex", "packages", "customary")
# These take names that papers also use for their own ends, so they wait to be loaded.
ON_REQUEST = ("physics.sty", "commath.sty", "braket.sty", "breqn.sty", "glossaries.sty", "beamer.cls")


class _Builder(Expander):
    def is_defined(self, text: str) -> bool | None:
        return text in self.built_in or super().is_defined(text)


def _defined_by(name: str, built_in: dict[str, Meaning]) -> dict[str, Meaning]:
    tex = _Builder(built_in)
    tex.scopes.set_catcode("@", 11)
    tex.open(
        Source(Mouth(files(__package__).joinpath(f"prelude/{name}.tex").read_text(encoding="utf-8"), name))
    )
    list(tex.tokens())
    return tex.scopes.values


@cache
def built_in() -> dict[str, Meaning]:
    meanings = dict(PRIMITIVES)
    for name in _ALWAYS:
        meanings |= _defined_by(name, meanings)
    return meanings


@cache
def on_request(file: str) -> dict[str, Meaning]:
    file = file.replace("glossaries-extra", "glossaries")
    return _defined_by(file.partition(".")[0], built_in()) if file in ON_REQUEST else {}
