"""Closed forms for a terminal, as JSON and as LaTeX."""

from collections.abc import Iterable
from typing import Any

from occam_sym.checking import terminal
from occam_sym.checking.result import givens
from occam_sym.latex.writer import Notation, display, formula, in_prose, inline
from occam_sym.relaxation.api import Relaxations
from occam_sym.relaxation.forms import Form
from occam_sym.syntax import show
from occam_sym.terms.term import Term, apply, var


def record(form: Form, notation: Notation) -> dict[str, Any]:
    return {
        "bound": form.bound,
        "verdict": form.result.verdict,
        "via": form.route,
        "conditions": form.conditions,
        "tightest": form.tightest,
        "latex": formula(form.claim, notation),
        "reading": form.result.reading,
        "given": form.result.given,
        "rests_on": form.result.rests_on,
    }


def print_forms(found: Relaxations) -> None:
    question = found.question
    each = f", for every {question.parameter.name}" if question.parameter else ""
    terminal.write(*terminal.rows([("from", show(question.relation) + each)], ""))
    terminal.write(*terminal.rows([("given", "; ".join(givens(question.stated)))], ""))
    for form in found.forms:
        terminal.print_verdict(form.result.verdict, show(form.claim), form.findings())


def as_latex(found: Relaxations, notation: Notation) -> str:
    """A paragraph that states the relation, then a display for each form."""
    question = found.question

    def listed(formulas: Iterable[Term]) -> str:
        return ", ".join(inline(f, notation) for f in formulas)

    stated = question.stated
    given = listed([*(apply("Integer", var(name)) for name in sorted(stated.integers)), *stated.assumptions])
    each = f"for every such {inline(question.parameter, notation)}, " if question.parameter else ""
    lines = [f"Let {given}."] * bool(given)
    lines.append(f"Suppose that {each}{in_prose(question.relation, notation, end='.')}")
    for number, form in enumerate(found.forms):
        lead = "Also" if number else "Then"
        lines.append(f"% via {terminal.printable(form.route)}")
        lines.append(f"{lead}, if {listed(form.requirements)}," if form.requirements else lead)
        lines.append(display(form.claim, notation, end="."))
    return "\n".join(lines)
