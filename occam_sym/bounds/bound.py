"""A bound as users hold it: its numbers, its proof, its LaTeX, and the steps that lead on to another bound.

Each method imports late, so that listing the catalogue loads neither the prover nor NumPy.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from occam_sym.bounds import formula, typeset
from occam_sym.bounds.entry import Entry
from occam_sym.bounds.rewriting import AnyEntry
from occam_sym.bounds.statement import Side
from occam_sym.bounds.steps import combining, common, unions
from occam_sym.reference import Enclosure
from occam_sym.syntax import parse, show
from occam_sym.terms.binding import substitute
from occam_sym.terms.term import Term

if TYPE_CHECKING:
    from occam_sym.checking.derivation import Derivation
    from occam_sym.checking.result import Result


class Bound(Entry):
    """A generalization bound. Each step returns a new bound, and only once the kernel has accepted its proof."""

    def value(self, *, side: Side | None = None, digits: int = 50, **inputs: Any) -> Enclosure:
        """The certified value. A float means its exact binary value; a string or `Fraction` means itself."""
        from occam_sym.bounds.evaluating import value

        return value(self, inputs, side, digits)

    def floats(self, *, side: Side | None = None, **inputs: Any) -> Any:
        """The value as a float on the safe side. Broadcasts over arrays, except for `losses`, which is one sample."""
        from occam_sym.bounds.evaluating import floats

        return floats(self, inputs, side)

    def smallest_sample(self, target: Any, **inputs: Any) -> int | None:
        """The smallest m at which the bound is at most `target`, for a fixed count k or rate q. None if none is."""
        from occam_sym.bounds.sample_size import smallest_sample

        return smallest_sample(self, target, inputs)

    def plot(self, path: str | PathLike[str], against: str = "m", span: Any = None, **inputs: Any) -> None:
        """Draw the bound against m, k or bits, from `span[0]` to `span[1]`, in a .png, .svg or .pdf file."""
        from occam_sym.bounds.plots import plot_bounds

        plot_bounds(Path(path), [self], inputs, against, span)

    def takes(self, names: Iterable[str]) -> list[str]:
        """The inputs among `names` that this bound has a use for."""
        return formula.takes(self, names)

    @property
    def upper(self) -> Any:
        """The upper limit as a SymPy expression, or None."""
        return self._in_sympy(self.guarantee.limits.get("upper"))

    @property
    def lower(self) -> Any:
        """The lower limit as a SymPy expression, or None."""
        return self._in_sympy(self.guarantee.limits.get("lower"))

    @property
    def statement(self) -> Any:
        """`Pr(failure) <= delta`, as a SymPy relation."""
        return self._in_sympy(parse(self.claim))

    def _in_sympy(self, term: Term | None) -> Any:
        from occam_sym.symbolic import to_sympy

        definitions = {parse(symbol): parse(meaning) for symbol, meaning in self.let.items()}
        return None if term is None else to_sympy(substitute(term, definitions), {})

    def latex(
        self, notation: Mapping[str, str] | None = None, proof: bool = False, standalone: bool = False
    ) -> str:
        """The bound as a `theorem` environment; with its `proof`, and as a whole document, if those are asked for."""
        if not (proof or standalone):
            return typeset.theorem(self, notation or {})
        from occam_sym.bounds.document import Document
        from occam_sym.checking.api import DEFAULT_TIMEOUT
        from occam_sym.latex.writer import Notation

        document = Document(Notation(dict(notation or {})), DEFAULT_TIMEOUT)
        document.add_bound(self, proof)
        return document.text(standalone)

    def derivation(self) -> "Derivation":
        """The bound's setting and proof, to check or to go on from. Its claim is the step labelled with its name."""
        from occam_sym.bounds.proving import derivation

        return derivation(self)

    @property
    def result(self) -> "Result":
        """The verdict on the claim, with its certificate."""
        from occam_sym.bounds.proving import proved_steps

        return proved_steps(self)[-1].result

    def save_certificate(self, path: str | PathLike[str]) -> None:
        self.result.save_certificate(path)

    def named(self, name: str, title: str = "") -> Self:
        return replace(self, name=name, title=title or self.title)

    def union(self, over: Any = "h", weights: Any = None, assume: Any = (), **values: Any) -> Self:
        """For all members `h` of a class at once, all of a range such as `("j", 1, "J")`, or all sample sizes `"m"`.

        Each gets its weight's share of delta. With `values`, only those parameters vary with the index.
        """
        return checked(unions.union(self, over, weights, assume, values))

    def mirrored(self) -> Self:
        """The bound on the other side."""
        return checked(combining.mirrored(self))

    def two_sided(self) -> Self:
        """Each side gets half of delta."""
        return checked(combining.two_sided(self))

    def combine(self, other: Entry, share: Any = "1/2", assume: Any = ()) -> Self:
        """Both bounds at once, and so the better of the two. This one gets its `share` of delta."""
        return checked(combining.combined(self, other, share, assume))

    def where(self, assume: Any = (), **values: Any) -> Self:
        """The bound with values for its parameters."""
        return checked(common.specialised(self, values, assume))

    def relax(self, rule: Any = None, assume: Any = ()) -> Self:
        """A simpler, weaker bound. `rule` names an inequality, or is any formula in q and c above `kl_inv(q, c)`.

        A new constant in that formula becomes an input, and `assume` gives its range.
        """
        from occam_sym.bounds.steps.relaxing import relaxed

        return checked(relaxed(self, rule, assume))

    def sample_size(self, gap: Any = "eps") -> Any:
        """A SymPy expression such that, for any larger m, the bound is within `gap` of the average loss."""
        from occam_sym.bounds.steps.inverting import sample_size

        return sample_size(self, gap)

    def __repr__(self) -> str:
        return f"<{self.name}: {show(self.guarantee.conclusion)}>"

    def _repr_markdown_(self) -> str:
        return typeset.markdown(self)


def checked(bound: AnyEntry) -> AnyEntry:
    """The bound, if the kernel accepts its proof."""
    from occam_sym.bounds import proving

    return proving.checked(bound)
