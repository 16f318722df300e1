"""The tails from which a derivation of a bound starts. `occam_sym.derive` has them under these names."""

from dataclasses import dataclass, replace
from typing import Any

from occam_sym.bounds.bound import Bound, checked
from occam_sym.bounds.entry import Proof, Step, UseBound
from occam_sym.bounds.registry import named
from occam_sym.bounds.rewriting import (
    random_symbols,
    require_assumable,
    require_new_names,
    symbols_in,
    term_of,
    texts_of,
    tidy,
)
from occam_sym.bounds.settings import ANY_LOSS, BOUNDED_LOSS, KNOWN_VARIANCE, Setting
from occam_sym.bounds.shared_steps import AVERAGE_IN_RANGE, BY_BERNSTEIN
from occam_sym.bounds.steps.best_rate import at_best_rate
from occam_sym.bounds.steps.inverting import inverted
from occam_sym.errors import InputError
from occam_sym.syntax import parse, show
from occam_sym.terms.term import Term, all_of, apply, conjuncts, var

_AT_ONE_RATE = Bound(
    "chernoff-at-one-rate",
    "Chernoff's method",
    ANY_LOSS.further("", "t > 0", "Expect(exp(t*(p - L[i]))) <= exp(g)"),
    "Pr(p > q + (g + log(1/delta)/m)/t) <= delta",
    proof=Proof(
        Step(
            "{claim}",
            "Markov's inequality, and independence",
            ("chernoff_bound; X[i, s] := L[i]; d := delta",),
        )
    ),
)


def binomial() -> Bound:
    """The exact bound for a classifier that errs on k of m examples."""
    return named("test-set")


def chernoff_kl() -> Bound:
    """The relative entropy Chernoff bound, for losses in [0, 1] that average q."""
    return named("chernoff-kl")


def hoeffding() -> Bound:
    """Hoeffding's bound, for losses in [0, 1] that average q."""
    return chernoff_kl().relax("pinsker").named("hoeffding", "Hoeffding's bound")


def bernstein() -> Bound:
    """Bernstein's bound, for losses in [0, 1] with a known variance. Its last term is half the catalogue's."""
    claim = "Pr(p > q + sqrt(2*v*log(1/delta)/m) + log(1/delta)/(3*m)) <= delta"
    return checked(
        Bound(
            "bernstein",
            "Bernstein's bound",
            KNOWN_VARIANCE,
            claim,
            proof=Proof(AVERAGE_IN_RANGE, BY_BERNSTEIN),
        )
    )


def chernoff(moment: Any, assume: Any = (), both_tails: bool = False) -> Bound:
    """Chernoff's method, for independent losses L[i] of any size with `Expect(exp(t*(p - L[i]))) <= moment`.

    That is assumed for every t > 0 that the assumptions allow. With `both_tails`, it is assumed of `L[i] - p` too.
    """
    size, conditions = term_of(moment), [part for text in texts_of(assume) for part in conjuncts(parse(text))]
    if "t" not in size.free or symbols_in(size, *conditions).keys() & {"p", "q", "L", "delta", "level"}:
        raise InputError(
            "the bound on the moment is a formula in t and in constants, without p, q, L, delta or level"
        )
    allowed = all_of(dict.fromkeys([parse("t > 0"), *(part for part in conditions if "t" in part.free)]))
    fixed = tuple(show(part) for part in conditions if "t" not in part.free)
    moments = [
        f"Expect(exp(t*({gap}))) <= {show(size)}" for gap in ["p - L[i]", "L[i] - p"][: 1 + both_tails]
    ]
    words = f"Each loss has {' and '.join(f'`{text}`' for text in moments)} whenever `{show(allowed)}`."
    setting = _with_constants(ANY_LOSS, words, fixed, [size, *conditions], {"t"})
    setting = replace(setting, mirror={"p": "-p", "L[i]": "-L[i]", "q": "-q"} if both_tails else {})
    exponent = size.args[0] if size.op == "exp" else apply("log", size)
    radius = (exponent + parse("log(1/delta)/m")) / var("t")
    at_one_rate = Bound(
        "chernoff",
        "Chernoff bound",
        replace(setting, assume=(*setting.assume, *map(show, conjuncts(allowed)), moments[0])),
        f"Pr(p > q + {show(radius)}) <= delta",
        proof=Proof(
            Step("{claim}", "with this bound on the moment", (UseBound(_AT_ONE_RATE, {"g": show(exponent)}),))
        ),
    )
    for_every_rate = tuple(f"ForAll((t, Reals), Implies({show(allowed)}, {text}))" for text in moments)
    *closed, numeric = at_best_rate(checked(at_one_rate), radius, allowed, for_every_rate)
    for candidate in closed:
        try:
            return checked(candidate)
        except InputError:  # this root is not shown to be an allowed rate
            continue
    return checked(numeric)


@dataclass(frozen=True, repr=False)
class Tail:
    """`Pr(event) <= risk`, proved or cited, and not yet solved for the mean."""

    _entry: Bound

    def invert(self, parameter: Any = None) -> Bound:
        """Choose the `parameter` that makes the risk delta, and solve the event for p."""
        return checked(inverted(self._entry, parameter))

    def __repr__(self) -> str:
        return f"<tail: {self._entry.claim}>"


def tail(claim: Any, assume: Any = (), cite: str = "", bounded: bool = True) -> Tail:
    """A tail of the average q of m independent losses L[i] with mean p. They lie in [0, 1] if they are `bounded`.

    The prover must prove it, unless `cite` names a source. Then every bound that is derived from it says so.
    """
    stated, assumptions = term_of(claim), texts_of(assume)
    if stated.op != "<=" or stated.args[0].op != "Pr":
        raise InputError("a tail is stated as Pr(event) <= risk")
    words = f"Assume that {' and '.join(f'`{text}`' for text in assumptions)}." if assumptions else ""
    # At delta = 1 the deviation would be 0, which a tail seldom allows.
    base = BOUNDED_LOSS.further("", "delta < 1") if bounded else ANY_LOSS
    setting = _with_constants(base, words, assumptions, [stated, *map(parse, assumptions)], set())
    setting = replace(
        setting, cited={show(stated): cite} if cite else {}, mirror={} if cite or assumptions else base.mirror
    )
    steps = [AVERAGE_IN_RANGE] * bounded + [Step("{claim}", "the tail")]
    return Tail(checked(Bound("tail", "Tail bound", setting, show(tidy(stated)), proof=Proof(*steps))))


def _with_constants(
    base: Setting, words: str, assume: tuple[str, ...], terms: list[Term], spare: set[str]
) -> Setting:
    known = {"p", *base.inputs, *(symbol.name for symbol in random_symbols(base)), *spare}
    constants = {name: show(symbol) for name, symbol in symbols_in(*terms).items() if name not in known}
    require_new_names(constants, base)
    require_assumable(assume, base)
    conditions = f" Here {' and '.join(f'`{text}`' for text in assume)}." if assume and spare else ""
    return replace(
        base.further(words + conditions, *assume, inputs=constants), parameters=(*base.parameters, *constants)
    )
