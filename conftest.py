"""Runs the examples of README.md and docs/, each page in its own folder that holds a copy of derivations/.

`>>>` lines are doctests. In a `console` block, each `$` line is run and must print the lines after it. In both,
`...` stands for any text. A block that follows `<!-- file: NAME -->` is saved under that name.
"""

import doctest
import gc
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from sybil import Region, Sybil
from sybil.parsers.doctest import DocTestParser
from sybil.parsers.markdown import CodeBlockParser, SkipParser

_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
_STATE = tempfile.TemporaryDirectory()

# No test is a timed test: a verdict depends on the work that a search may do, and not on the machine.
os.environ["OCCAM_SYM_PATIENCE"] = "5"
os.environ["OCCAM_SYM_CACHE"] = (
    os.devnull
)  # nothing can be kept there; this is for fixtures that outlive a test

os.environ["XDG_STATE_HOME"] = _STATE.name  # where the cache keeps its secret

# Tests start hundreds of processes. Without cached bytecode, each would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    """As in a worker: a search makes many terms and few cycles."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test sees the user's cache, or that of another test."""
    monkeypatch.setenv("OCCAM_SYM_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="module")
def page_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    shutil.copytree(Path(__file__).parent / "derivations", folder / "derivations")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        yield folder


def run_console(example):
    for session in re.split(r"^\$ ", example.parsed, flags=re.M)[1:]:
        command, expected = re.fullmatch(r"((?:\\\n|.)*)\n?((?s:.*))", session).groups()
        run = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if not doctest.OutputChecker().check_output(expected, run.stdout, _FLAGS):
            return f"$ {command}\nexpected:\n{expected}\nprinted:\n{run.stdout}"
    return None


def saved_files(document):
    def save(example):
        name, text = example.parsed
        Path(name).write_text(text, encoding="utf-8")

    for match in re.finditer(r"<!-- file: (\S+) -->(?=\s*```\w*\n(.*?)^```)", document.text, re.S | re.M):
        yield Region(match.start(), match.end(), match.groups(), save)


def doctests(document):
    """Without a blank line before it, doctest would take a closing fence for output."""
    fenced = document.text
    document.text = re.sub(r"(?m)^```$", "   ", fenced)
    try:
        return list(DocTestParser(_FLAGS)(document))
    finally:
        document.text = fenced


pytest_collect_file = Sybil(
    parsers=[doctests, CodeBlockParser("console", run_console), saved_files, SkipParser()],
    patterns=["README.md", "docs/*.md"],
    fixtures=["page_folder"],
).pytest()
