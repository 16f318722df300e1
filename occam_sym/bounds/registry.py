"""Finding the entries of the catalogue."""

import pkgutil
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from occam_sym.bounds import catalogue, settings
from occam_sym.bounds.bound import Bound
from occam_sym.bounds.inputs import listed
from occam_sym.errors import InputError

_FIRST = [settings.TEST_SET.name, settings.BOUNDED_LOSS.name, settings.CLASS.name, settings.POSTERIOR.name]


@cache
def entries() -> tuple[Bound, ...]:
    """All bounds of the catalogue, grouped by subject, the simplest first."""
    modules = pkgutil.iter_modules(catalogue.__path__, f"{catalogue.__name__}.")
    found: list[Bound] = [import_module(module.name).BOUND for module in modules]
    kinds = list(dict.fromkeys([*_FIRST, *(bound.setting.name for bound in found)]))
    return tuple(sorted(found, key=lambda bound: (kinds.index(bound.setting.name), bound.name)))


def named(name: str) -> Bound:
    wanted = name.strip().lower().replace("_", "-")
    for bound in entries():
        if bound.name == wanted:
            return bound
    near = get_close_matches(wanted[:100], [bound.name for bound in entries()])
    advice = f"did you mean {listed(near, 'or')}?" if near else "`occam-sym bound` lists them"
    raise InputError(f"there is no bound named {name[:40]!r}; {advice}")
