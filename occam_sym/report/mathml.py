"""A step's formulas as MathML, in the author's notation. What cannot be typeset safely is shown as its text."""

import re
from collections import Counter
from itertools import groupby

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from occam_sym.checking.steps import Step
from occam_sym.errors import InputError
from occam_sym.latex.writer import formula
from occam_sym.latex.writer.notation import Notation
from occam_sym.syntax import parse
from occam_sym.terms.binding import bound_over, replace
from occam_sym.terms.signature import NUMBER
from occam_sym.terms.term import Term, subterms, var

_PLAIN_TAG = re.compile(r'</?m(?!eta|arquee)[a-z]+( (?!on|href|src)[a-z]+="[^"<>]*")*/?>')
_WORD = re.compile(r"[A-Za-z][a-z'-]+[,.;:]?|\S+\.tex:\d+\S*")
_BEFORE_AN_ARTICLE = re.compile("is|has|by|of|be|.*:")


class Mathematics:
    def __init__(self) -> None:
        self._converter = LatexToMathML()

    def of_step(self, step: Step) -> Markup:
        if not step.latex:
            return self.of_plain(step.reading, step, displayed=True)
        return self.of_latex(step.latex, displayed=True)

    def of_latex(self, latex: str, *, displayed: bool = False) -> Markup:
        return self._converted(latex, displayed) or _code(latex)

    def of_plain(self, text: str, step: Step, *, displayed: bool = False) -> Markup:
        """A formula in the plain-text syntax, whose names are those of the step's reading."""
        try:
            term = parse(text)
            whole = _atoms_in(term, step)
            notation = Notation({atom.name: f"{{{step.atoms[atom.name]}}}" for atom in whole})
            latex = formula(replace(term, {atom: var(atom.name) for atom in whole}), notation)
            return self._converted(latex, displayed) or _code(text)
        except InputError:
            return self.of_words(text) if " is " in text or text.startswith("the ") else _code(text)

    def of_words(self, text: str) -> Markup:
        r"""Words around LaTeX that has no dollar signs, as in `\theta^* is a vector`."""
        pieces = _pieces(text)
        is_word = [
            bool(_WORD.fullmatch(piece))
            or (piece == "a" and n > 0 and _BEFORE_AN_ARTICLE.fullmatch(pieces[n - 1]) is not None)
            for n, piece in enumerate(pieces)
        ]
        runs = groupby(zip(is_word, pieces, strict=True), key=lambda pair: pair[0])
        texts = [(are_words, " ".join(piece for _, piece in run)) for are_words, run in runs]
        return Markup(" ").join(text if are_words else self.of_latex(text) for are_words, text in texts)

    def _converted(self, latex: str, displayed: bool) -> Markup | None:
        """Nothing, if the converter refuses it or lets through anything that is not plain MathML."""
        try:
            mathml = self._converter.convert_with_local_state(latex, displaystyle=displayed)
        except (LatexError, UnicodeError):
            return None
        return None if "<" in _PLAIN_TAG.sub("", mathml) else Markup(mathml)


def _code(text: str) -> Markup:
    return Markup("<code>{}</code>").format(text)


def _atoms_in(term: Term, step: Step) -> list[Term]:
    """`step.atoms` spells one use of each name, so a function with two sets of arguments keeps its plain name."""
    claim = [step.result.problem.claim] if step.result.problem else []
    uses = Counter(name for name, _ in {(t.name, t.args) for t in subterms(*claim)})
    bound = {variable.name for variable, _ in bound_over(term)}
    atoms = (t for t in subterms(term) if t.name in step.atoms and t.sort == NUMBER and not t.free & bound)
    return [atom for atom in atoms if not atom.args or uses[atom.name] == 1]


def _pieces(text: str) -> list[str]:
    """Split at the spaces that are outside braces."""
    pieces: list[str] = []
    for piece in text.split():
        if pieces and pieces[-1].count("{") > pieces[-1].count("}"):
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    return pieces
