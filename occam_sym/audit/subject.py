"""The function under audit: finding it, and calling it the way its author wants."""

import ast
import builtins
import inspect
import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from occam_sym.audit.inputs import Case
from occam_sym.errors import InputError

_MODULE_NAME = "audited_module"


@dataclass(frozen=True)
class Subject:
    """`function` is a callable, `FILE.py:NAME` or `module:NAME`. `call` is an expression in `f` and `names`."""

    function: Callable[..., Any] | str
    names: tuple[str, ...]
    call: str | None = None

    @property
    def takes_bits(self) -> bool:
        return "m" in self.names and "bits" in self._mentioned()

    def loaded(self) -> Callable[[Case], Any]:
        """Load the function. This runs the author's code, so only the worker process calls it."""
        function, namespace = _found(self.function) if isinstance(self.function, str) else (self.function, {})
        if not callable(function):
            raise InputError(f"{self.function} is not a function")
        if self.call is None:
            self._check_signature(function)
            return lambda case: function(*(case[name] for name in self.names))
        import numpy

        namespace = {"math": math, "np": numpy, **namespace, "f": function}
        given = [*self.names, *["bits"] * self.takes_bits]
        if unknown := self._mentioned() - {*given, *namespace, *vars(builtins)}:
            raise InputError(f"unknown name {min(unknown)}; use f, {', '.join(given)}", "--call")
        code = compile(self._expression(), "--call", "eval")
        return lambda case: eval(code, namespace | case)

    def _expression(self) -> ast.Expression:
        text = "None" if self.call is None else self.call.strip()
        try:
            return ast.parse(text, mode="eval")
        except SyntaxError as error:
            raise InputError(error.msg, "--call", text, max((error.offset or len(text)) - 1, 0)) from None
        except (ValueError, RecursionError, MemoryError):
            raise InputError("this is not a Python expression", "--call") from None

    def _mentioned(self) -> set[str]:
        """The names that the call reads and does not bind itself."""
        nodes = list(ast.walk(self._expression()))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        return {node.id for node in names} - bound - {node.arg for node in nodes if isinstance(node, ast.arg)}

    def _check_signature(self, function: Callable[..., Any]) -> None:
        try:
            signature = inspect.signature(function)
        except (TypeError, ValueError):  # compiled functions may have none
            return
        try:
            signature.bind(*self.names)
        except TypeError:
            usual = f"f({', '.join(self.names)})"
            raise InputError(f"the function takes {signature}, not {usual}; say how with --call") from None


def _found(spec: str) -> tuple[Any, dict[str, Any]]:
    home, _, name = spec.rpartition(":")
    if not home or not name:
        raise InputError(f"{spec!r} does not name a function; write FILE.py:FUNCTION or MODULE:FUNCTION")
    if home.endswith(".py") and not Path(home).is_file():
        raise InputError("there is no such file", home)
    sys.argv, sys.dont_write_bytecode = [home], True
    sys.path.insert(0, str(Path(home).resolve().parent))
    try:
        module = _from_file(Path(home)) if home.endswith(".py") else import_module(home)
    except BaseException as error:
        raise InputError(f"loading it raised {type(error).__name__}: {error}", _place(error, home)) from None
    try:
        return reduce(getattr, name.split("."), module), vars(module)
    except AttributeError:
        raise InputError(f"it defines no {name}", home) from None


def _from_file(path: Path) -> ModuleType:
    spec = spec_from_file_location(_MODULE_NAME, path)
    if spec is None or spec.loader is None:
        raise ImportError("not a Python file")
    module = sys.modules[_MODULE_NAME] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _place(error: BaseException, home: str) -> str:
    trace, place = error.__traceback__, home
    while trace:
        if trace.tb_frame.f_globals.get("__name__") == _MODULE_NAME:
            place = f"{home}:{trace.tb_lineno}"
        trace = trace.tb_next
    return place
