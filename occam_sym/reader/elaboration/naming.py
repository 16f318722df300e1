"""Gives the symbols of a problem names that can be typed in plain text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from occam_sym.reader.elaboration.elaborating import UNKNOWN_SIZE, Elaborating
from occam_sym.reader.meaning.properties import INDEX, POINTS
from occam_sym.terms import linear_algebra
from occam_sym.terms.binding import canonical
from occam_sym.terms.functions import FUNCTIONS
from occam_sym.terms.signature import BINDERS, NAMED_DOMAINS
from occam_sym.terms.term import OUTCOME, SAMPLE, Term, rational_value, subterms, var

_LONGEST_NAME = 40
_RESERVED = {"E", "pi", "oo", "True", "False", "Reals"}
_RESERVED_CALLS = re.compile(rf"{'|'.join(FUNCTIONS)}|ln|ceiling|log10|[A-Z][A-Za-z]+")
# No symbol of a paper gets one of these names, since they have the form of reserved calls.
_STANDARD = {
    "matrix power": linear_algebra.MATRIX_POWER,
    "determinant": linear_algebra.DETERMINANT,
    "norm  of a vector": linear_algebra.NORM,
    "norm * of a vector": linear_algebra.DUAL_NORM,
    "norm # of a vector": linear_algebra.WEIGHTED_NORM,
    "norm  of a matrix": linear_algebra.MATRIX_NORM,
    "norm 2 of a matrix": linear_algebra.SPECTRAL_NORM,
    r"norm \mathrm{op} of a matrix": linear_algebra.OPERATOR_NORM,
    "norm * of a matrix": linear_algebra.NUCLEAR_NORM,
    r"\lambda_{\min}(#)": linear_algebra.LEAST_EIGENVALUE,
    r"\lambda_{\max}(#)": linear_algebra.GREATEST_EIGENVALUE,
    r"\sigma_{\min}(#)": linear_algebra.LEAST_SINGULAR_VALUE,
    r"\sigma_{\max}(#)": linear_algebra.GREATEST_SINGULAR_VALUE,
}
_REWRITES = [
    (r"\\(hat|bar|tilde|dot|ddot|check|vec)\{(?:\\math[a-z]+\{)?\\?([A-Za-z]+)\}+", r" \2\1 "),
    (r"\\math(cal|bf|bb|scr|frak)\{\\?([A-Za-z1]+)\}", r" \1\2 "),
    (r"\s*[_^]\*", "star "),
    (r"\\(math[a-z]+|text|frac|left|right|rangle|begin|end)\b", " "),
    (r"\\\|(.*?)\\\|", r" norm \1 "),
    (r"\|(.*?)\|", r" size \1 "),
    (r"\\#", " size "),
    (r"\\langle", " inner "),
    (r"\\mid\b", " given "),
    (r"\\top\b", " T "),
    (r"\s*'", "prime "),
    (r"\+", " plus "),
    (r"-", " minus "),
    (r"=", " eq "),
    (r"<", " lt "),
    (r">", " gt "),
]

Bound = Mapping[str, tuple[Term, Term]]  # each bound variable's name, to its plain variable and its domain


def identifier(latex: str) -> str:
    r"""A plain name for a symbol, such as `ehat_h` for `\hat{e}(h)`."""
    stem = latex.rstrip("'")
    primes = latex[len(stem) :]
    for pattern, replacement in _REWRITES:
        stem = re.sub(pattern, replacement, stem)
    name = "_".join(re.findall(r"[^\W_²³¹¼-¾⁰-ⁿ⅐-⅞]+", stem))[:_LONGEST_NAME].rstrip("_")
    return (name if name[:1].isalpha() else "a_" + name) + primes


class Naming:
    """A member of a family, such as `L(h)`, becomes a plain variable where nothing relates it to the other members."""

    def __init__(self, state: Elaborating, terms: Sequence[Term], others: Sequence[Term] = ()) -> None:
        self._state = state
        self._names: dict[object, str] = {}
        self._taken = {name for name in state.declared.free.values() if name}
        self.atoms: dict[str, str] = {}  # from each name to its LaTeX
        self.unexplained: set[str] = set()  # the LaTeX of what has a meaning that the problem does not spell
        self._families = {part.name for part in subterms(*terms, *others) if _is_standard(part)}
        self._calls: dict[str, bool] = {}
        self._find_families([*terms, *others])
        for term in (*terms, *others):  # the plain letters choose their names first
            for part, bound in self._visible(term, {}):
                if part.op == "var" and part.name not in bound and part is not OUTCOME:
                    self._variable(part)

    def _visible(self, term: Term, bound: Mapping[str, Term]) -> Iterator[tuple[Term, Mapping[str, Term]]]:
        """The subterms that the plain term keeps, each with the domains of the variables bound around it."""
        yield term, bound
        if term.op in BINDERS:
            yield from self._visible(term.args[1], bound)
            yield from self._visible(term.args[2], {**bound, term.args[0].name: term.args[1]})
        elif not self._is_collapsed(term):
            for arg in term.args:
                yield from self._visible(arg, bound)

    def _is_collapsed(self, term: Term) -> bool:
        return term.op in ("item", *NAMED_DOMAINS) and term.name not in self._families

    def _find_families(self, terms: Sequence[Term]) -> None:
        while True:  # the arguments of a family may show another
            members: dict[str, dict[Term, None]] = defaultdict(dict)
            computed, found = set(), set(self._families)
            for part, bound in (place for term in terms for place in self._visible(term, {})):
                if part.op == "var":
                    computed.add(part.name)
                elif part.name and part is not SAMPLE:
                    members[part.name][canonical(part)] = None
                    is_call = all(
                        a is OUTCOME or (a.name in bound and bound[a.name].op in ("class", "measure"))
                        for a in part.args
                    )
                    self._calls[part.name] = self._calls.get(part.name, True) and is_call
                    if not part.free.isdisjoint(bound):
                        found.add(part.name)
            for name, uses in members.items():
                if len(uses) > 1 and not all(_is_a_label(arg, computed) for use in uses for arg in use.args):
                    found.add(name)
            if found == self._families:
                return
            self._families = found

    def plain(self, term: Term, bound: Mapping[str, Term] | None = None) -> Term:
        bound = bound or {}
        if term is OUTCOME or term is SAMPLE:
            return term
        if term.op == "var":
            return bound.get(term.name) or self._variable(term)
        if term.op in BINDERS:
            variable, domain, body = term.args
            name = variable if variable is OUTCOME else self._bound(variable, bound)
            return term.with_args(
                [name, self.plain(domain, bound), self.plain(body, {**bound, variable.name: name})]
            )
        if self._is_collapsed(term):
            plain = self._variable(term)
            return plain if term.op == "item" else Term(term.op, name=plain.name)
        args = [self.plain(arg, bound) for arg in term.args]
        return self._applied(term, args) if term.name else term.with_args(args)

    def _bound(self, variable: Term, bound: Mapping[str, Term]) -> Term:
        wanted, depth = identifier(self._state.written.get(variable, "x")), 0
        while (name := var(self._name(("bound", wanted, depth), wanted))) in bound.values():
            depth += 1
        return name

    def _variable(self, term: Term) -> Term:
        latex = self._state.written.get(term, term.name)
        if term.name.startswith(UNKNOWN_SIZE):
            return var(self._name(term, "dim"))
        given = self._state.declared.free.get(latex, "")
        name = self._name(canonical(term), given or identifier(latex), is_given=bool(given))
        self._note(name, term, latex)
        return var(name)

    def _applied(self, term: Term, args: list[Term]) -> Term:
        state = self._state
        latex = state.written.get(term, "") or state.stems[term.name]
        given = state.declared.free.get(latex, "")
        is_call = self._calls.get(term.name, False) and (term.name in state.calls or args == [OUTCOME])
        wanted = given or identifier(state.stems[term.name])
        wanted += "_" * bool(_RESERVED_CALLS.fullmatch(wanted) and not given and args != [OUTCOME])
        wanted = _STANDARD[term.name] if _is_standard(term) else wanted
        name = self._name(term.name, wanted, is_given=bool(given))
        self._note(name, term, latex)
        return Term("call" if is_call and term.op == "item" else term.op, args, name)

    def _note(self, name: str, term: Term, latex: str) -> None:
        is_at_a_point = any(point in latex for point in POINTS.values())  # which is no letter of the paper
        latex = latex.replace(INDEX, "i") if INDEX + "'" not in latex else latex
        self.atoms.setdefault(name, re.sub(r"(\\left)?\(.*", r"(\\cdot)", latex) if is_at_a_point else latex)
        if (
            self._state.stems.get(term.name) == latex
            and term.name.startswith(latex)
            and re.search(r"[(\[|]|\\(int|sum)", latex)
        ):
            self.unexplained.add(latex)

    def _name(self, key: object, wanted: str, *, is_given: bool = False) -> str:
        if key not in self._names:
            stem = wanted.rstrip("'")
            name, count = wanted, 1
            is_given &= wanted not in self._names.values()
            while name in _RESERVED or (name in self._taken and not is_given):
                name, count = f"{stem}_{count if count > 1 else ''}{wanted[len(stem) :]}", count + 1
                is_given = False
            self._names[key] = name
            self._taken.add(name)
        return self._names[key]


def _is_standard(term: Term) -> bool:
    return term.name in _STANDARD and bool(term.args) and term.args[0].op == "Vector"


def _is_a_label(argument: Term, computed: set[str]) -> bool:
    """Whether it is `3`, `t` or `t + 1`, with a t of which nothing is said. Two that differ can then be unequal."""
    if argument.op == "add" and len(argument.args) == 2 and rational_value(argument.args[1]):
        argument = argument.args[0]
        return argument.op == "var" and argument.name not in computed
    return argument.op == "num" or (argument.op == "var" and argument.name not in computed)
