"""Steps as one page that needs no network and holds no script. Formulas are MathML."""

import re
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from occam_sym.checking.steps import Step, by_suspicion
from occam_sym.checking.terminal import context_of
from occam_sym.errors import InputError
from occam_sym.latex.writer import formula
from occam_sym.syntax import parse

# Each group's heading, what it means, and whether it starts open.
_GROUPS = {
    "fault": ("Refuted", "Each is false at the values shown, which meet the declarations.", True),
    "slip": ("Likely slips", "Each fails as it stands, and a small change makes it provable.", True),
    "conditional": ("Conditional", "Proved under the conditions shown.", True),
    "unknown": ("Unknown", "Neither proved nor refuted. Most rest on the prose or on a cited result.", False),
    "unread": ("Unread", "These have no safe reading, so they were not checked.", False),
    "assumed": ("Assumed", "Definitions, and steps that are cited and taken on trust.", False),
    "refuted": ("Refuted as expected", "The author marked these as false.", False),
    "proved": ("Proved", "The kernel accepted a proof of each, as it was read.", False),
}
_PLAIN_TAG = re.compile(r'</?m(?!eta|arquee)[a-z]+( (?!on|href|src)[a-z]+="[^"<>]*")*/?>')
_ESCAPE_OR_COMMENT = re.compile(r"(\\.)|%.*")


def page(steps: Sequence[Step], title: str) -> str:
    groups: dict[str, list[Step]] = {name: [] for name in _GROUPS}
    for step in by_suspicion(steps):
        groups["fault" if step.is_fault else "slip" if step.repair else step.verdict].append(step)
    shown = [(name, *_GROUPS[name], members) for name, members in groups.items() if members]
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    text = template.render(
        title=title,
        total=len(steps),
        groups=shown,
        math=_Mathematics(),
        source=_public_source,
        context=context_of,
    )
    return text.encode("utf-8", "replace").decode()


def _public_source(step: Step) -> str:
    """A page is made to be passed on, and a paper's `%` comments are its authors' own."""
    if step.file.lower().endswith(".py"):
        return step.source
    return _ESCAPE_OR_COMMENT.sub(r"\1", step.source).rstrip()


class _Mathematics:
    def __init__(self) -> None:
        self._converter = LatexToMathML()

    def of_step(self, step: Step) -> Markup | str:
        return self.of_latex(step.latex, displayed=True) if step.latex else self.of_plain(step.reading)

    def of_plain(self, text: str) -> Markup | str:
        try:
            return self.of_latex(formula(parse(text)), displayed=True)
        except InputError:
            return ""

    def of_latex(self, latex: str, *, displayed: bool = False) -> Markup | str:
        """Nothing, if the converter refuses it or lets through anything that is not plain MathML."""
        try:
            mathml = self._converter.convert_with_local_state(latex, displaystyle=displayed)
        except (LatexError, UnicodeError):
            return ""
        return "" if "<" in _PLAIN_TAG.sub("", mathml) else Markup(mathml)
