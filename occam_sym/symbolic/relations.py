"""Relations that stay relations when numbers are put in, so that they can be handed back to `prove`."""

from typing import Any

import sympy


class _Kept:
    """A relation that `subs` does not evaluate. It equals the plain relation, and other operations rebuild it as
    that.
    """

    args: tuple[Any, ...]

    @property
    def func(self) -> Any:
        return type(self).__bases__[1]

    def subs(self, *args: Any, **options: Any) -> Any:
        if len(args) == 1 and not hasattr(args[0], "__len__"):
            args = (list(args[0]),)  # an iterator would be spent on the left side
        return kept(self.func(*(side.subs(*args, **options) for side in self.args), evaluate=False))

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, sympy.Rel) and (self.func, self.args) == (other.func, other.args)

    def __hash__(self) -> int:
        return hash(self.func(*self.args, evaluate=False))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return _rebuilt, (self.func, *self.args)


_KEPT = {
    kind: type(kind.__name__, (_Kept, kind), {})
    for kind in (sympy.Lt, sympy.Le, sympy.Eq, sympy.Ne, sympy.Ge, sympy.Gt)
}


def _rebuilt(kind: Any, left: Any, right: Any) -> Any:
    return sympy.Basic.__new__(_KEPT[kind], left, right)


def kept(statement: Any) -> Any:
    return _rebuilt(statement.func, *statement.args) if statement.func in _KEPT else statement
