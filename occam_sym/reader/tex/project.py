"""The files of a paper, in a folder or in an archive, and the one among them that is its root."""

import gzip
import io
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from occam_sym.errors import InputError
from occam_sym.files import decoded, read_bytes

MAX_FILES = 10_000
MAX_FILE_MEGABYTES = 30
MAX_ARCHIVE_MEGABYTES = 200  # packed, and unpacked
ARCHIVE_SUFFIXES = (".zip", ".gz", ".tgz", ".tar")

_BEYOND_ASCII = re.compile(rb"([\x80-\xff]+)")
_COMMENT = re.compile(r"(?<!\\)%.*")
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\]]{0,2000}\])?\s*\{\s*([^}\s]{0,100})")
_INPUT = re.compile(r"\\input\b\s*\{?\s*([^\s{}\\]{1,300})")
_LANDMARKS = (r"\document", r"\begin{document}", r"\end{document}")  # the first starts the name of the class
_PARTS = ("subfiles", "standalone")  # classes of a file that another one inputs
_DAMAGED = (
    zipfile.BadZipFile,
    tarfile.TarError,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
)


class Project:
    """An archive is read into memory and never unpacked. Its files have paths like `paper.zip/main.tex`."""

    def __init__(self, paper: Path, allowed: Sequence[Path] = ()) -> None:
        archive = archive_of(paper)
        self._members = _members(archive) if archive else None
        self.archive = archive
        self.folder = archive or (paper if paper.is_dir() else paper.parent)
        # Overleaf also looks for files from the top of a project, which may lie above the root file.
        self.folders = [self.folder] if archive else [self.folder, *allowed]
        self._allowed = [folder.resolve() for folder in self.folders]
        self.root = self._only_root() if paper == self.folder else paper
        if self._members is not None and self.root not in self._members:
            raise InputError("the archive has no such file", str(paper))

    def text(self, path: Path) -> str:
        data = read_bytes(path, MAX_FILE_MEGABYTES) if self._members is None else self._members[path]
        if len(data) > MAX_FILE_MEGABYTES * 10**6:
            raise InputError(f"too large: a source file has at most {MAX_FILE_MEGABYTES} MB", str(path))
        # Co-authors' editors differ, so one file may mix encodings. Each run of bytes is decoded by itself.
        runs = [data] if b"\0" in data else _BEYOND_ASCII.split(data)
        text = "".join(run.decode() if run.isascii() else _decoded(run) for run in runs)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def find(self, names: Sequence[str], folders: Sequence[Path], place: str) -> Path | None:
        """The first of `names` in the first folder that has one. As in TeX Live, letter case counts only at first."""
        paths = [
            Path(os.path.normpath(folder / name)) for folder in folders for name in names if "\0" not in name
        ]
        found = next(filter(self.has, paths), None) or next(filter(None, map(self._in_any_case, paths)), None)
        if found and self._members is None and not any(map(found.resolve().is_relative_to, self._allowed)):
            advice = f"pass --allow {found.resolve().parent} to read it"
            raise InputError(f"{names[-1]} lies outside the paper's folder: {advice}", place)
        return found

    def has(self, path: Path) -> bool:
        return os.path.isfile(path) if self._members is None else path in self._members

    def beside(self, suffix: str) -> Path:
        """Where a file that goes with the paper is written: beside the root file, or beside its archive."""
        if self.archive is None:
            return self.root.with_suffix(suffix)
        return self.archive.with_name(self.archive.stem.removesuffix(".tar").removesuffix(".tex") + suffix)

    def _in_any_case(self, path: Path) -> Path | None:
        try:
            beside = (
                list(islice(path.parent.iterdir(), MAX_FILES)) if self._members is None else self._members
            )
        except OSError:  # there is no such folder
            return None
        wanted = str(path).lower()
        return next((p for p in beside if str(p).lower() == wanted and self.has(p)), None)

    def _sources(self) -> Iterator[Path]:
        if self._members is not None:
            yield from (path for path in self._members if path.suffix.lower() in (".tex", ".ltx"))
            return
        for count, (folder, folders, names) in enumerate(os.walk(self.folder)):
            if count > MAX_FILES:
                raise InputError(
                    f"it holds more than {MAX_FILES:,} folders: name the root file", str(self.folder)
                )
            folders[:] = [name for name in folders if not name.startswith(".")]
            paths = (Path(folder, name) for name in names if name.lower().endswith((".tex", ".ltx")))
            yield from (path for path in paths if path.is_file() and not path.is_symlink())

    def _only_root(self) -> Path:
        r"""The one file that is a whole document with what it inputs, or failing that has a `\begin{document}`."""
        sources = sorted(path for path in self._sources() if not path.name.startswith("."))
        if len(sources) > MAX_FILES:
            raise InputError(
                f"it holds more than {MAX_FILES:,} .tex files: name the root file", str(self.folder)
            )
        outlines = {path: _outline(path, _COMMENT.sub("", self.text(path))) for path in sources}
        ranks = {path: _rank(outline, outlines) for path, outline in outlines.items()}
        best = max(ranks.values(), default=None)
        candidates = [path for path in sources if ranks[path] == best]
        if len(candidates) == 1:
            return candidates[0]
        if not candidates:
            raise InputError("it holds no .tex file", str(self.folder))
        listed = "".join(f"\n    {path}" for path in candidates[:20])
        more = f"\n    and {len(candidates) - 20} more" if candidates[20:] else ""
        raise InputError(
            f"{len(candidates)} files may be the root. Name one of them:{listed}{more}", str(self.folder)
        )


_decoded = lru_cache(maxsize=1024)(decoded)


class _Outline(NamedTuple):
    landmarks: frozenset[str]  # of `_LANDMARKS`; a part of another document has none
    inputs: set[Path]


def _outline(path: Path, source: str) -> _Outline:
    if (kind := _CLASS.search(source)) and kind[1] in _PARTS:
        return _Outline(frozenset(), set())
    names = {name.removesuffix(".tex") + ".tex" for name in _INPUT.findall(source)}
    inputs = {Path(os.path.normpath(path.parent / name)) for name in names}
    return _Outline(frozenset(mark for mark in _LANDMARKS if mark in source), inputs)


def _rank(outline: _Outline, outlines: dict[Path, _Outline]) -> tuple[bool, bool]:
    reached = outline.landmarks.union(
        *(outlines[path].landmarks for path in outline.inputs if path in outlines)
    )
    is_whole = len(reached) == len(_LANDMARKS)
    return is_whole, is_whole or r"\begin{document}" in outline.landmarks


def archive_of(path: Path) -> Path | None:
    """The archive that `path` is, or that it leads into."""
    archives = (p for p in (path, *path.parents) if p.suffix.lower() in ARCHIVE_SUFFIXES)
    return next(filter(os.path.isfile, archives), None)


def _members(archive: Path) -> dict[Path, bytes]:
    """Its plain files. Links, and names that lead out of it, are left out."""
    data = read_bytes(archive, MAX_ARCHIVE_MEGABYTES)
    try:
        named = dict(_from_zip(data) if data.startswith(b"PK") else _from_tar(data, archive))
    except InputError as error:
        raise error.at(str(archive)) from None
    except _DAMAGED as error:
        raise InputError(
            f"the archive is damaged, locked, or of another kind ({error})", str(archive)
        ) from None
    paths = ((PurePosixPath(name.replace("\\", "/")), content) for name, content in named.items())
    return {archive / p: content for p, content in paths if not p.is_absolute() and ".." not in p.parts}


def _check_size(files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_ARCHIVE_MEGABYTES * 10**6:
        limits = f"{MAX_FILES:,} files and {MAX_ARCHIVE_MEGABYTES} MB when unpacked"
        raise InputError(f"an archive holds at most {limits}: unpack it, and name its root file")


def _from_zip(data: bytes) -> Iterator[tuple[str, bytes]]:
    _check_size(data.count(b"PK\x01\x02"), 0)  # before the list of its files is built
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and m.external_attr >> 28 != 0o12]
        _check_size(len(members), sum(member.file_size for member in members))
        for member in members:
            # With other methods, zipfile does not limit how far a member swells.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(f"{member.filename} is packed in an unusual way: unpack the archive first")
            with archive.open(member) as file:
                yield member.filename, file.read(member.file_size + 1)


def _from_tar(data: bytes, archive: Path) -> Iterator[tuple[str, bytes]]:
    stream = io.BytesIO(data)
    if data.startswith(b"\x1f\x8b"):
        packed, stream = gzip.GzipFile(fileobj=stream), io.BytesIO()
        while stream.write(packed.read(10**6)):
            _check_size(0, stream.tell())
        stream.seek(0)
    is_tar = bytes(stream.getbuffer()[257:262]) == b"ustar"
    if not is_tar and archive.suffix.lower() == ".gz" and not archive.name.lower().endswith(".tar.gz"):
        yield archive.stem.removesuffix(".tex") + ".tex", stream.getvalue()  # arXiv's form for a single file
        return
    with tarfile.open(fileobj=stream, mode="r:") as tar:
        size = 0
        for count, member in enumerate(tar, 1):
            size += member.size
            _check_size(count, size)
            if member.isfile() and (file := tar.extractfile(member)):
                yield member.name, file.read()
