"""The form in which a description in words, such as "convex" or "standard normal", is given its meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from occam_sym.reader.meaning.spaces import is_interval
from occam_sym.reader.notation.syntax import Tree


def is_a_quantity(tree: Tree) -> bool:
    return tree.kind not in ("relation", "list") and not is_interval(tree)


@dataclass(frozen=True)
class Property:
    """A description in words, and the facts that it stands for.

    In `words`, `$` is a formula that `accepts` takes. In `facts`, `@` is that formula, `&` a second one, and `#` the
    symbol. `<x>` and `<y>` are any points of a function's domain, `<t>` is any number, and `<next>` follows `#` in a
    sequence.
    """

    words: str
    example: str
    facts: tuple[str, ...]
    accepts: Callable[[Tree], bool] = is_a_quantity
    of_numbers: tuple[str, ...] | None = None  # the facts for a function of one number, if they differ
    is_random: bool = False
    is_of_matrices: bool = False  # its words say something else of a kernel or of a random variable
    is_of_functions: bool = False  # its words say something else of a symbol with no signature
    is_global: bool = False  # its facts are false of a function on a part of the space
    is_positive: bool = False  # its constant is positive by definition
    is_partial: bool = False  # its words say more than its facts do
    kind: str = ""  # the property of its first fact, where that is a list
    process: str = ""  # its name in `processes.py`, if it is said of a sequence
    accepts_second: Callable[[Tree], bool] = lambda _: True

    def takes(self, formulas: Sequence[Tree]) -> bool:
        return any(map(self.accepts, formulas[:1])) and all(map(self.accepts_second, formulas[1:]))
