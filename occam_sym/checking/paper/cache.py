"""Results kept between runs, so that after an edit only the steps that it touched are searched again.

An entry is one call of a pure function. Its name is a hash of the arguments, which hold no place in the paper, and of
all the code that computed it. Whatever goes wrong with an entry or with the folder only makes the call run again.

An entry is sealed with a secret that is kept outside the folder. So what this user's own kernel has accepted can be
told from an entry that was copied in or changed, whose proof has to be replayed.
"""

import hashlib
import hmac
import io
import os
import pickle
import re
import secrets
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, Self, TypeVar

import platformdirs

import occam_sym
from occam_sym.clock import cpu_seconds
from occam_sym.terms.term import Term

P = ParamSpec("P")
T = TypeVar("T")

FOLDER_VARIABLE = "OCCAM_SYM_CACHE"
MOST_ENTRIES, MOST_ENTRY_BYTES = 20_000, 5_000_000
_LIBRARIES = re.compile(r"(z3_solver|python_flint|sympy|mpmath|numpy|scipy)-.*\.(dist|egg)-info")
_ENTRY = re.compile(r"[0-9a-f]{64}\.occam-cache(\.[0-9]+)?")
_SECRET_BYTES = 32
ABSENT: Any = object()


@dataclass(frozen=True)
class Cache:
    folder: Path
    version: str
    secret: bytes = field(default=b"", repr=False)  # with none, no entry counts as the user's own

    @classmethod
    def of_user(cls) -> Self:
        folder = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("occam-sym", appauthor=False)
        return cls(Path(folder).absolute(), version_of(Path(occam_sym.__file__).parent), _secret())

    def key(self, *call: object) -> str:
        return _digest((self.version, cpu_seconds(1), call))

    def read(self, key: str, *, must_be_own: bool = False) -> Any:
        path = self._path(key)
        # The checksum of zlib finds damage. Unpickling what is left may raise anything.
        with suppress(Exception):
            data = zlib.decompressobj()
            written = data.decompress(path.read_bytes(), MOST_ENTRY_BYTES + 1)
            is_own = bool(self.secret) and hmac.compare_digest(data.unused_data, self._seal(written))
            is_usable = data.eof and (is_own or not must_be_own)
            if is_usable and (entry := _RecordsOnly(io.BytesIO(written)).load())[0] == key:
                with suppress(OSError):
                    path.touch()
                return entry[1]
        return ABSENT

    def write(self, key: str, value: object) -> None:
        with suppress(OSError, RecursionError):
            if len(data := pickle.dumps((key, value))) <= MOST_ENTRY_BYTES:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                scratch = Path(f"{self._path(key)}.{os.getpid()}")
                scratch.write_bytes(zlib.compress(data, 1) + self._seal(data))
                scratch.replace(self._path(key))

    def trim(self, most_entries: int = MOST_ENTRIES) -> None:
        """Once there are too many entries, removes the half that has gone unused for longest."""
        with suppress(OSError):
            entries = [entry for entry in os.scandir(self.folder) if _ENTRY.fullmatch(entry.name)]
            if len(entries) > most_entries:
                entries.sort(key=lambda entry: entry.stat().st_mtime, reverse=True)
                for entry in entries[most_entries // 2 :]:
                    os.unlink(entry)

    def _seal(self, data: bytes) -> bytes:
        return hmac.digest(self.secret, data, "sha256")

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.occam-cache"


def _secret() -> bytes:
    """The key that seals entries. It is made on the first run, and only the user can read it."""
    path = platformdirs.user_state_path("occam-sym", appauthor=False) / "cache-secret"
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(secrets.token_bytes(_SECRET_BYTES))
    with suppress(OSError):
        if len(secret := path.read_bytes()) == _SECRET_BYTES:
            return secret
    return b""


def version_of(package: Path) -> str:
    """A hash of the package's own files, since an editable install changes them under one version number."""
    found = hashlib.sha256(sys.version.encode())
    for path in sorted(package.rglob("*")):
        if path.suffix != ".pyc" and "__pycache__" not in path.parts and path.is_file():
            found.update(
                f"{path.relative_to(package)}\0".encode() + hashlib.sha256(path.read_bytes()).digest()
            )
    for folder in sys.path:
        with suppress(OSError):
            found.update(" ".join(sorted(filter(_LIBRARIES.fullmatch, os.listdir(folder)))).encode())
    return found.hexdigest()


class Postponed(Exception):
    """A call is not in the cache, and is not to be made yet."""


_in_use: ContextVar[Cache | None] = ContextVar("cache", default=None)
_is_postponing = ContextVar("is_postponing", default=False)


@contextmanager
def _set(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def using(cache: Cache | None) -> AbstractContextManager[None]:
    """Within this block, `remembered` functions read and write `cache`."""
    return _set(_in_use, cache)


def postponing(is_postponing: bool) -> AbstractContextManager[None]:
    """Within this block, a `remembered` function raises `Postponed` if its result is not in the cache."""
    return _set(_is_postponing, is_postponing)


def remembered(function: Callable[P, T], confirms: Callable[..., bool] | None = None) -> Callable[P, T]:
    """`function` must depend on its arguments alone: terms, numbers, texts, and records and collections of these.

    A result that is not the user's own is used only if `confirms(result, *arguments)`.
    """

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        cache = _in_use.get()
        key = cache.key(function.__module__, function.__qualname__, args, kwargs) if cache else ""
        result: T = cache.read(key, must_be_own=True) if cache else ABSENT
        if result is not ABSENT:
            return result
        result = cache.read(key) if cache else ABSENT
        if result is not ABSENT and (confirms is None or confirms(result, *args, **kwargs)):
            return result
        if _is_postponing.get():
            raise Postponed
        result = function(*args, **kwargs)
        if cache:
            cache.write(key, result)
        return result

    return call


def _digest(value: Any) -> str:
    """A hash that is the same for equal values in every process. Their pickles may differ."""
    if isinstance(value, Term):
        if "digest" not in value.memo:
            number = f"{value.value.numerator:x}/{value.value.denominator:x}"
            value.memo["digest"] = _hash(repr((value.op, value.name, number)), *map(_digest, value.args))
        return str(value.memo["digest"])
    if value is None or isinstance(value, str | int | float | Fraction):
        return _hash(repr(value))
    if is_dataclass(value):
        return _hash(type(value).__name__, *(_digest(getattr(value, part.name)) for part in fields(value)))
    if isinstance(value, Mapping):
        return _hash("mapping", *map(_digest, value.items()))
    if isinstance(value, set | frozenset):
        return _hash("set", *sorted(map(_digest, value)))
    if isinstance(value, tuple | list):
        return _hash("sequence", *map(_digest, value))
    raise TypeError(f"a {type(value).__name__} cannot be part of a key")


def _hash(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode(errors="backslashreplace")).hexdigest()


class _RecordsOnly(pickle.Unpickler):
    """Builds only terms, fractions and the package's own records, so that an entry is data and never code."""

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules.get(module), name, None)
        is_own = isinstance(found, type) and found.__module__.startswith("occam_sym.")
        if found in (Term, Fraction) or (is_own and (is_dataclass(found) or hasattr(found, "_fields"))):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no record")
