"""What stands under a sum, a quantifier or an expectation: its variables and what they range over."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from occam_sym.latex.reader import symbols
from occam_sym.latex.reader.atoms import MEMBER, Form
from occam_sym.latex.reader.nodes import ROW, Node, Nodes, clauses_of, spell, split, split_at, walk
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms import binding
from occam_sym.terms.signature import BINDERS
from occam_sym.terms.term import CLASS, INFINITY, ONE, OUTCOME, SAMPLE, Term, apply, equal, subterms, var

if TYPE_CHECKING:
    from occam_sym.latex.reader.grammar import Parser


@dataclass
class Limit:
    """`parts` says what the body's symbols are in terms of `variable`, if that is a tuple or has a subscript."""

    variable: Term
    domain: Term
    letters: list[Node]
    parts: dict[Term, Term] = field(default_factory=dict)
    member: Term | None = None  # over the class: the formula that picks out those meant


def bind(op: str, limit: Limit, body: Term) -> Term:
    r"""Under `\sum_{t = t_0}^T`, the `t_0` is no function of t. Nor is `a_t` one of `a`, if the two are compared."""
    variable, body = limit.variable, binding.replace(body, limit.parts)
    ends = [t for t in subterms(limit.domain) if t.op == "item" and t.args[-1] is variable]
    namesakes = [t for t in subterms(body) if _is_namesake(t, variable)]
    is_compared = any(
        t.op in ("==", "!=") and variable in t.args and any(side in namesakes for side in t.args)
        for t in subterms(body)
    )
    if is_compared or limit.domain.op in ("range", "from"):  # a whole number has no entries
        ends += namesakes
    if any(part in ends for part in subterms(body)):
        variable = var(variable.name + "_")
        body = _renamed(body, limit.variable, variable, ends)
    return Term(op, [variable, limit.domain, body])


def _renamed(term: Term, old: Term, new: Term, kept: list[Term]) -> Term:
    if term is old:
        return new
    if term in kept or old.name not in term.free:
        return term
    if term.op in BINDERS and term.args[0] is old:
        return term.with_args([old, _renamed(term.args[1], old, new, kept), term.args[2]])
    return term.with_args([_renamed(arg, old, new, kept) for arg in term.args])


def _is_namesake(term: Term, variable: Term) -> bool:
    is_subscripted = term.op == "item" and term.name.startswith(variable.name + "_{")
    return (
        is_subscripted
        and term.args[-1] is variable
        and not any(variable.name in a.free for a in term.args[:-1])
    )


def of_sum(parser: Parser, below: Nodes, above: Nodes | None) -> list[Limit] | None:
    """None if it is unclear which variables are bound."""
    first, *later = clauses_of(below)
    known = {*parser.bound, *(symbols.head_of(letter).name for letter in _subjects(first))}
    if all(symbols.head_of(letter).name in known for clause in later for letter in _subjects(clause)):
        return _of_clause(parser, below, above)
    if above or any(
        sum(n.is_relation for n in c) != sum(n.is_sign(r"\in") for n in c) for c in (first, *later)
    ):
        return None
    found = [_of_clause(parser, clause, None) for clause in (first, *later)]
    limits = [limit for part in found for limit in part or ()]
    return limits if all(found) and len({limit.variable for limit in limits}) == len(limits) else None


def _subjects(clause: Nodes) -> list[Node]:
    """The letters that a clause may bind."""
    runs, cuts = split(clause, lambda node: node.is_relation or node.is_sign(":", r"\mid"))
    is_between = len(cuts) == 2 and all(cut.is_sign("<", r"\le") for cut in cuts)
    return [letter for run in split_at(runs[is_between], ",") for letter in _letters(run)] if cuts else []


def _of_clause(parser: Parser, below: Nodes, above: Nodes | None) -> list[Limit] | None:
    runs, cuts = split(below, lambda node: node.is_relation or node.is_sign(":", r"\mid", ROW))
    signs = [cut.text for cut in cuts]
    is_between = len(signs) == 2 and set(signs) <= {"<", r"\le"}
    if is_between and any(node.is_sign(",") for node in (*runs[0], *runs[2])):
        return None  # as in `k, 0 < l < n`
    names = runs[1] if is_between else runs[0]
    groups = [_letters(run) for run in split_at(names, ",")]
    if not all(groups):
        return None
    if signs and signs[0] in ("<", ">", r"\ne", r"\le") and not is_between:
        other = _letters(runs[1])
        if len(other) == 1 and symbols.head_of(other[0]).name not in parser.bound:
            return None  # `i < j` may bind either, or both
    if (
        any(symbols.head_of(letter).name in parser.bound for letter in groups[0])
        and signs[:1] != ["="]
        and signs
    ):
        return None
    try:
        domain = _counted(parser, runs, signs, above)
    except Unread:
        domain = None
    limits = [_limit(parser, letters, domain or CLASS) for letters in groups]
    if domain is None and (signs or above):
        if signs == [r"\in"] and not above:
            for limit in limits if spell(runs[1]) not in parser.notation.classes else ():
                limit.member = _membership(parser, limit.variable, runs[1])
        else:
            limits[-1].member = equal(parser.opaque([*below, *(above or [])]), ONE)
    return limits


def of_expectation(parser: Parser, sign: Node) -> list[Limit]:
    below = sign.sub or []
    if (not below and not sign.sup) or spell(below) in parser.notation.samples:
        return [Limit(OUTCOME, SAMPLE, [])]
    if len(below) == 1 and below[0].is_group("(") and any(n.is_sign(r"\sim") for n in below[0].parts[0]):
        below = below[0].parts[0]
    draws: list[list[Node]] = [[]]
    for run in filter(None, split_at(below, ",", ROW, ";")):
        is_condition = any(n.is_relation for n in run) and not any(n.is_sign(r"\sim", r"\in") for n in run)
        is_listed = any(n.is_sign(r"\dots") for n in (*run, *draws[-1][-1:]))  # the rest of `i = 1, \dots, n`
        is_condition |= is_listed and any(n.is_sign("=") for n in draws[-1])
        is_new = any(n.is_sign(r"\sim") for n in draws[-1]) and not is_condition
        draws += [[]] * is_new
        draws[-1] = [*draws[-1], *([Node("sign", ",", sign.at)] if draws[-1] else []), *run]
    limits = []
    for draw in draws:
        names, *law = split_at(draw, r"\sim")
        groups = [_letters(run) for run in split_at(names if law else split_at(draw, r"\in")[0], ",")]
        letters = [letter for group in groups for letter in group] if all(groups) else []
        is_drawn_again = spell([sign]) in parser.habits.display.redrawn
        if (
            not law
            and not is_drawn_again
            and any(symbols.head_of(letter).name in parser.bound for letter in letters)
        ):
            letters = []  # the law of the k-th, and not a second k
        if spell(below) in parser.habits.paper.times:
            letters = []  # a mean given the history up to then
        if law and any(n.is_sign(r"\dots") for n in law[0]):
            letters = []  # one is drawn for each index
        described = law[0] if len(law) == 1 and letters else draw
        name = ("" if described is not draw else "law of ") + spell([*described, *(sign.sup or [])])
        mentioned = parser.mentions([*described, *(sign.sup or [])])
        if described is not draw or is_drawn_again:  # the z of `z \sim Q(z|y)` only says whose law it is
            own = {symbols.head_of(letter) for letter in letters if letter.is_plain}
            outer = parser.bound if law else ()
            mentioned = [term for term in mentioned if term not in own or term.name in outer]
        measure = parser.atoms.measure(name, mentioned)
        drawn = [node for node in walk(names) if node.kind == "symbol" and not _is_script(node, names)]
        unnamed = Limit(var(f"draw {name}"), measure, drawn if law else [])
        limits.append(_limit(parser, letters, measure) if letters else unnamed)
    return limits


def _is_script(node: Node, nodes: Nodes) -> bool:
    return any(node in walk([*(base.sub or []), *(base.sup or [])]) for base in walk(nodes))


def _letters(nodes: Nodes) -> list[Node]:
    """The one letter that `nodes` is, or those of its tuple; otherwise none."""
    if len(nodes) != 1:
        return []
    if nodes[0].is_group("(", r"\langle") and nodes[0].is_plain:
        parts = [_letters(run) for run in split_at(nodes[0].parts[0], ",")]
        return [letter for part in parts for letter in part] if all(parts) else []
    return list(nodes) if nodes[0].is_letter else []


def _limit(parser: Parser, letters: list[Node], domain: Term) -> Limit:
    terms = [symbols.indexed(parser, letter) for letter in letters]
    if len(terms) == 1 and terms[0].op == "var":
        return Limit(terms[0], domain, letters)
    variable = var(",".join(spell([letter]) for letter in letters))
    if len(terms) == 1:
        # Under a sum over x_i, the y_i goes with it.
        counters = [
            a
            for a in terms[0].args[:-1]
            if a.name in ("i", "j") and a.name not in parser.bound and domain is CLASS
        ]
        moved = {i: parser.atoms.make("index of #", Form(i.name, 1), [variable], i.name) for i in counters}
        return Limit(variable, domain, letters, {terms[0]: variable, **moved})
    parts = {}
    for place, (term, letter) in enumerate(zip(terms, letters, strict=True)):
        text = spell([letter])
        parts[term] = parser.atoms.make(f"part {place} of #, {text}", Form(text, 1), [variable], text)
    return Limit(variable, domain, letters, parts)


def _counted(parser: Parser, runs: list[list[Node]], signs: list[str], above: Nodes | None) -> Term | None:
    """The range of integers that the limits spell out, if they do."""
    if signs == ["="] and above:
        first, last = parser.number(runs[1]), parser.side(above)
    elif above:
        return None
    elif len(signs) == 2 and set(signs) <= {"<", r"\le"}:
        first, last = parser.number(runs[0]), parser.side(runs[2])
        first = first + 1 if signs[0] == "<" else first
        last = last - 1 if signs[1] == "<" and last is not INFINITY else last
    elif signs == [r"\ge"] and spell(runs[1]).isdecimal():
        first, last = parser.number(runs[1]), INFINITY
    elif signs == [r"\in"] and (ends := listed(parser, runs[1])):
        first, last = ends
    else:
        return None
    return apply("from", first) if last is INFINITY else apply("range", first, last)


def listed(parser: Parser, nodes: Nodes) -> tuple[Term, Term] | None:
    r"""The ends of `[n]`, `\{1, \dots, n\}` or `\{0, 1, \dots\}`."""
    if len(nodes) != 1 or not nodes[0].is_group("[", r"\{", r"\llbracket") or not nodes[0].is_plain:
        return None
    runs = split_at(nodes[0].parts[0], ",")
    if not nodes[0].is_group(r"\{"):
        if nodes[0].is_group(r"\llbracket") and len(runs) == 2:
            return parser.number(runs[0]), parser.number(runs[1])
        return (ONE, parser.number(runs[0])) if len(runs) == 1 else None
    return enumerated(parser, nodes[0].parts[0])


def enumerated(parser: Parser, nodes: Nodes) -> tuple[Term, Term] | None:
    r"""The ends of `1, \dots, n`."""
    runs = split_at(nodes, ",")
    texts = [spell(run) for run in runs]
    if (
        r"\dots" not in texts[1:]
        or len(texts) - texts.index(r"\dots") > 2
        or any("_" in t for t in texts[:1])
    ):
        return None
    start = texts[: texts.index(r"\dots")]
    if len(start) > 1 and not (
        all(t.isdecimal() and len(t) < 9 for t in start)
        and [int(t) - i for i, t in enumerate(start)] == [int(start[0])] * len(start)
    ):
        return None
    return parser.number(runs[0]), INFINITY if texts[-1] == r"\dots" else parser.side(runs[-1])


def _membership(parser: Parser, variable: Term, collection: Nodes) -> Term:
    name = MEMBER + spell(collection)
    atom = parser.atoms.make(name, Form(name, 1), [variable, *parser.mentions(collection)], name)
    return equal(atom, ONE)
