"""Matches a general fact against the terms of a goal, to guess its instances. A wrong guess costs only time."""

from collections.abc import Iterable, Sequence

from occam_sym.kernel.ring import Ring, constant
from occam_sym.search.core.forms import expanded, solved_for, tidied
from occam_sym.terms.binding import body_at, canonical, replace
from occam_sym.terms.signature import BINDERS, FREE_FUNCTIONS, NAMED_DOMAINS, NUMBER
from occam_sym.terms.term import SAMPLE, Term, subterms, var

Values = dict[Term, Term]

UNKNOWN = "?"  # the first character of a pattern's variables
BOUND = var("#bound")  # stands for an argument that mentions a bound variable
_INDEXED = FREE_FUNCTIONS | NAMED_DOMAINS | {"holds", "Entry"}
_ARITHMETIC = ("add", "mul", "neg", "div")


def entries(term: Term) -> tuple[Term, ...]:
    """The values of unknown functions in `term`: `Sum(w[t, k], (k, 1, d))` has `w[t, BOUND]`."""
    if "entries" not in term.memo:
        found = [entry for arg in term.args for entry in entries(arg)]
        if term.op in BINDERS:
            name = term.args[0].name
            found = [e.with_args(BOUND if name in a.free else a for a in e.args) for e in found]
        elif term.op in _INDEXED and term.args:
            found.append(term.with_args(map(_plain, term.args)))
        term.memo["entries"] = tuple(dict.fromkeys(found))
    known: tuple[Term, ...] = term.memo["entries"]
    return known


def _plain(index: Term) -> Term:
    return tidied(index) if index.op in _ARITHMETIC and index.size < 30 else canonical(index)


def functions(term: Term) -> frozenset[str]:
    """The names of the unknown functions, sets and distributions in `term`."""
    if "functions" not in term.memo:
        own = [term.name] if term.op in _INDEXED and term.name and term is not SAMPLE else []
        term.memo["functions"] = frozenset(own).union(*map(functions, term.args))
    known: frozenset[str] = term.memo["functions"]
    return known


def quantities(term: Term) -> frozenset[str]:
    """The functions, and the variables other than those that are only indices or limits."""
    if "quantities" not in term.memo:
        if term.op == "var":
            found = frozenset() if term.name.startswith(UNKNOWN) else term.free
        elif term.op in BINDERS:
            found = quantities(term.args[2]) - term.args[0].free | functions(term.args[1])
        elif term.op in _INDEXED and term.name:
            found = functions(term)
        else:
            found = frozenset().union(*map(quantities, term.args))
        term.memo["quantities"] = found
    known: frozenset[str] = term.memo["quantities"]
    return known


def unknowns(pattern: Term) -> list[Term]:
    return [var(name) for name in sorted(pattern.free) if name.startswith(UNKNOWN)]


def match(pattern: Term, term: Term, values: Values, bound: frozenset[str] = BOUND.free) -> Values | None:
    """`values`, extended so that `pattern` becomes `term`. No value may mention a `bound` variable."""
    if pattern is term or pattern is BOUND:
        return values
    if not unknowns(pattern):
        return values if _plain(pattern) is _plain(term) else None
    if pattern.op == "var":
        if term.sort != NUMBER or term.free & bound:
            return None
        return values | {pattern: term} if _plain(values.get(pattern, term)) is _plain(term) else None
    if pattern.op == term.op == "Vector" and pattern.args[2].op == "Entry":
        return match(pattern.args[2].args[0], term, values, bound)  # any vector is the code of its entries
    found = _match_parts(pattern, term, values, bound)
    return _solved(pattern, term, values, bound) if found is None and pattern.op in _ARITHMETIC else found


def _match_parts(pattern: Term, term: Term, values: Values, bound: frozenset[str]) -> Values | None:
    if (pattern.op, pattern.name, len(pattern.args)) != (term.op, term.name, len(term.args)):
        return None
    pairs = list(zip(pattern.args, term.args, strict=True))
    if pattern.op in BINDERS:
        x = term.args[0]
        pairs, bound = [pairs[1], (body_at(pattern, x), term.args[2])], bound | x.free
    found: Values | None = values
    for one, other in pairs:
        if found is not None:
            found = match(one, other, found, bound)
    return found


def _solved(pattern: Term, term: Term, values: Values, bound: frozenset[str]) -> Values | None:
    """Match by solving for the one unknown: `t + 1` matches `s` with `t = s - 1`."""
    pattern = replace(pattern, values)
    missing = unknowns(pattern)
    if term.sort != NUMBER or term is BOUND or len(missing) > 1 or pattern.size + term.size > 60:
        return None
    if not missing:
        return values if tidied(pattern) is tidied(term) else None
    line = solved_for(pattern - term, missing[0])
    if line is None:
        return None
    value = tidied(line[1]) if constant(line[0]) else _cancelled(line[1])
    return None if value is None or value.free & bound else values | {missing[0]: value}


def _cancelled(quotient: Term) -> Term | None:
    ring = Ring([quotient], quotient.args[1:])
    top, bottom = ring.quotient(quotient)
    return expanded(ring, top) if bottom.is_one() else None


def triggers(pattern: Term) -> list[Term]:
    """The parts of `pattern` to look for: its entries, and whole atoms for variables in limits or in no entry."""
    found = [entry for entry in entries(pattern) if unknowns(entry)]
    left = set(unknowns(pattern)).difference(*map(unknowns, found))
    wholes = (t for t in subterms(pattern, under_binders=False) if t.sort == NUMBER and t.args)
    return found + [
        t
        for t in wholes
        if t.op not in _ARITHMETIC
        and (not left.isdisjoint(unknowns(t)) or (t.op in BINDERS and unknowns(t.args[1])))
    ]


def best_values(
    parts: Sequence[Term], targets: Iterable[Term], most: int, is_wide: bool = False
) -> list[Values]:
    """The values under which the most `parts` of a pattern are among the `targets`; or any, if `is_wide`."""
    heads = {(part.op, part.name) for part in parts}
    targets = [target for target in targets if (target.op, target.name) in heads]
    options = [[v for t in targets if (v := _match_parts(part, t, {}, BOUND.free))] for part in parts]
    joined: dict[frozenset[tuple[Term, Term]], Values] = {}
    for start in (values for group in options for values in group[:most]):
        branches = [start]
        for group in options:
            branches = [
                wider
                for values in branches
                for wider in [values | v for v in group if v.keys() - values.keys() and _agree(values, v)]
                or [values]
            ][:most]
        joined |= {frozenset(values.items()): values for values in branches}

    def hits(values: Values) -> int:
        return sum(any(v.keys() <= values.keys() and _agree(values, v) for v in group) for group in options)

    scores = [(hits(values), values) for values in joined.values()]
    best = max((score for score, _ in scores), default=0)
    scores.sort(key=lambda pair: -pair[0])
    return [values for score, values in scores if score == best or is_wide][:most]


def _agree(one: Values, other: Values) -> bool:
    return all(_plain(one[x]) is _plain(value) for x, value in other.items() if x in one)
