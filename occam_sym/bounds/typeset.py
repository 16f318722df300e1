"""A bound in words and formulas: as a LaTeX theorem, as Markdown for Jupyter, and as plain text."""

import re
from collections.abc import Callable, Mapping

from occam_sym.bounds.entry import Entry
from occam_sym.latex.writer import Notation, display, documents, escape, formula, inline
from occam_sym.syntax import parse, show
from occam_sym.terms.term import CLASS, ONE, Term, all_of, equal

_SHORT = 5  # symbols, in a definition that stays in the running text
_LONG = 26  # symbols, beyond which a formula of the setting is displayed


def notation_of(bound: Entry, symbols: Mapping[str, str]) -> Notation:
    return Notation({**bound.setting.notation, **symbols})


def theorem(bound: Entry, symbols: Mapping[str, str]) -> str:
    notation = notation_of(bound, symbols)
    body = _statement(
        bound, escape, lambda term: inline(term, notation), lambda term, end: display(term, notation, end=end)
    )
    notes = [f"% Assumed, not proved: {escape(source)}" for source in bound.trusts]
    return "\n".join([documents.theorem(body, bound.title), *notes])


def markdown(bound: Entry) -> str:
    notation = notation_of(bound, {})
    body = _statement(
        bound, str, lambda t: inline(t, notation), lambda t, end: f"$${formula(t, notation)}{end}$$"
    )
    return "\n\n".join([f"**{bound.title}.** {body}", *(f"Assumed, not proved: {s}" for s in bound.trusts)])


def plain(bound: Entry) -> str:
    return _statement(bound, str, show, lambda term, end: f"    {show(term)}")


def _statement(
    bound: Entry,
    text: Callable[[str], str],
    in_line: Callable[[Term], str],
    displayed: Callable[[Term, str], str],
) -> str:
    def words(match: re.Match[str]) -> str:
        if not match[1]:
            return text(match[0])
        term = parse(match[1])
        return in_line(term) + match[2] if term.size <= _LONG else f"\n{displayed(term, match[2])}\0"

    guarantee = bound.guarantee
    risks = guarantee.risk.args if guarantee.risk.op == "add" else [guarantee.risk]
    lead = f"With probability at least {in_line(Term('add', [ONE, *(-risk for risk in risks)]))},"
    if guarantee.indices:
        guards = f" with {in_line(all_of(guarantee.guards))}" if guarantee.guards else ""
        lead += f" {' and '.join(f'every {in_line(_ranging(*index))}' for index in guarantee.indices)}{guards} has"
    definitions = [equal(parse(symbol), parse(meaning)) for symbol, meaning in bound.let.items()]
    lines = [
        re.sub(r"`([^`]+)`([,.]?)|[^`\s]+", words, bound.setting.words)
        .replace(" \n", "\n")
        .replace("\0 ", "\n")
        .strip("\0"),
        lead,
        displayed(guarantee.conclusion, "," if definitions else "."),
    ]
    for number, definition in enumerate(definitions, 1):
        word, end = "where" if number == 1 else "and", "." * (number == len(definitions))
        short = definition.args[1].size <= _SHORT
        lines += [f"{word} {in_line(definition)}{end}"] if short else [word, displayed(definition, end)]
    return "\n".join(lines)


def _ranging(index: Term, domain: Term) -> Term:
    if domain is CLASS:
        return index
    first = domain.args[0]
    return all_of([first <= index, index <= domain.args[1]]) if domain.op == "range" else index >= first
