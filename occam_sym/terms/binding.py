"""Substitution that never captures a variable, and equality up to the names of bound variables."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from occam_sym.terms.signature import BINDERS, NAMED, NAMED_DOMAINS
from occam_sym.terms.term import MalformedTerm, Term, subterms, var


def fresh(name: str, taken: Collection[str]) -> Term:
    while name in taken:
        name += "'"
    return var(name)


def replace(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """`term` with each free occurrence of a key replaced by its value, all at once."""
    return _Substitution(replacements, {}).of(term)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """`term` with its symbols given values, all at once.

    A key is a variable, a domain symbol, or a function symbol on distinct variables: `{F[i]: i**2}` turns
    `F[n + 1]` into `(n + 1)**2`.
    """
    plain, functions = {}, {}
    for symbol, value in values.items():
        parameters = symbol.args
        distinct = all(p.op == "var" for p in parameters) and len(set(parameters)) == len(parameters)
        if symbol.op not in NAMED - NAMED_DOMAINS or symbol.sort != value.sort or not distinct:
            raise MalformedTerm(f"cannot substitute for {symbol!r}")
        if parameters:
            functions[symbol.op, symbol.name, len(parameters)] = (parameters, value)
        else:
            plain[symbol] = value
    return _Substitution(plain, functions).of(term)


def body_at(binder: Term, point: Term) -> Term:
    """The body of `binder`, with `point` for its variable."""
    variable, _, body = binder.args
    return body if point is variable else replace(body, {variable: point})


class _Substitution:
    def __init__(
        self,
        plain: Mapping[Term, Term],
        functions: Mapping[tuple[str, str, int], tuple[tuple[Term, ...], Term]],
    ) -> None:
        self.plain, self.functions = plain, functions
        self.done = dict(plain)

    def of(self, term: Term) -> Term:
        result = self.done.get(term)
        if result is None:
            result = self.done[term] = self._rebuilt(term)
        return result

    def _rebuilt(self, term: Term) -> Term:
        if not term.args:
            return term
        if term.op in BINDERS:
            return self._under_binder(term)
        args = [self.of(a) for a in term.args]
        definition = self.functions.get((term.op, term.name, len(args))) if term.name else None
        if definition is None:
            return term.with_args(args)
        parameters, value = definition
        return replace(value, dict(zip(parameters, args, strict=True)))

    def _under_binder(self, term: Term) -> Term:
        variable, domain, body = term.args
        # A key that mentions the bound name means the outer variable, which the body cannot see.
        plain = {k: v for k, v in self.plain.items() if variable.name not in k.free and k.free <= body.free}
        incoming = {name for value in plain.values() for name in value.free}
        for parameters, value in self.functions.values():
            incoming |= value.free - {p.name for p in parameters}
        if variable.name in incoming:
            variable = fresh(variable.name, incoming | body.free)
            body = body_at(term, variable)
        if plain or self.functions:
            body = _Substitution(plain, self.functions).of(body)
        return term.with_args([variable, self.of(domain), body])


def for_all(variables: Iterable[tuple[Term, Term]], formula: Term) -> Term:
    """`formula` quantified over each variable in its domain, the first outermost."""
    for variable, domain in reversed(list(variables)):
        formula = Term("ForAll", [variable, domain, formula])
    return formula


def for_all_occurring(variables: Iterable[tuple[Term, Term]], formula: Term) -> Term:
    """As `for_all`, without the variables that neither `formula` nor an inner domain mentions."""
    for variable, domain in reversed(list(variables)):
        if variable.name in formula.free:
            formula = for_all([(variable, domain)], formula)
    return formula


def for_all_within(binders: Sequence[Term], formula: Term) -> Term:
    """`formula` quantified over its variables that the enclosing `binders` bind, the first outermost."""
    return for_all_occurring(((binder.args[0], binder.args[1]) for binder in binders), formula)


def core_of(formula: Term) -> Term:
    """The statement under all the formula's quantifiers "for all" and premises."""
    return core_of(formula.args[-1]) if formula.op in ("ForAll", "Implies") else formula


def with_core(formula: Term, core: Term) -> Term:
    """`core` under the quantifiers and premises of `formula`."""
    if formula.op not in ("ForAll", "Implies"):
        return core
    return formula.with_args([*formula.args[:-1], with_core(formula.args[-1], core)])


def canonical(term: Term) -> Term:
    """One representative of all the terms that differ from `term` only in the names of bound variables."""
    if "canonical" not in term.memo:
        result = _with_standard_names(term)
        term.memo["canonical"] = None if result is term else result
    known: Term | None = term.memo["canonical"]
    return term if known is None else known


def _with_standard_names(term: Term) -> Term:
    if term.op not in BINDERS:
        return term.with_args([canonical(a) for a in term.args])
    # A bound variable is named by the depth of binders inside it, so that inner and outer names never clash.
    inside = _binder_height(term.args[2])
    variable = fresh(f"%{inside}", term.free)
    return term.with_args([variable, canonical(term.args[1]), canonical(body_at(term, variable))])


def _binder_height(term: Term) -> int:
    if "height" not in term.memo:
        term.memo["height"] = (term.op in BINDERS) + max(map(_binder_height, term.args), default=0)
    height: int = term.memo["height"]
    return height


def same(left: Term, right: Term) -> bool:
    return left is right or canonical(left) is canonical(right)


def bound_over(*terms: Term) -> list[tuple[Term, Term]]:
    """Each variable that is bound somewhere in `terms`, with its domain."""
    return [(t.args[0], t.args[1]) for t in subterms(*terms) if t.op in BINDERS]
