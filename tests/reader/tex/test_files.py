"""Folders, archives, encodings, and the limits on what a paper may cost."""

import gzip
import io
import random
import tarfile
import zipfile
from pathlib import Path

import pytest

from occam_sym.errors import InputError
from occam_sym.reader.tex import project
from occam_sym.reader.tex.formats import built_in
from occam_sym.reader.tex.sources import Sources
from tests.printing import folder_with, printed, printed_by

PAPER = {
    "src/main.tex": r"\documentclass{article}\usepackage{mine}\begin{document}\input{parts/One}\end{document}",
    "src/mine.sty": r"\def\c{1}",
    "src/parts/one.tex": r"\[\c\]",
    "src/figure.tex": r"\documentclass{standalone}\begin{document}\end{document}",
    "src/old.tex": "%\\documentclass{article}\\begin{document}",
}
WHOLE = r"\begin{document}\[1\]\end{document}"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def tarred(path, files, links=()):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
        for name, target in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            archive.addfile(member)
    return path


def test_the_root_is_found_in_a_folder_and_in_each_kind_of_archive(tmp_path):
    folder_with(tmp_path / "paper", PAPER)
    (tmp_path / "one.gz").write_bytes(gzip.compress(WHOLE.encode()))
    papers = [tmp_path / "paper", zipped(tmp_path / "a.zip", PAPER), tmp_path / "one.gz"]
    papers += [tarred(tmp_path / name, PAPER) for name in ("a.tar.gz", "2401.00001.gz")]
    assert [printed_by(Sources(paper)) for paper in papers] == [WHOLE] * 5
    assert Sources(papers[1]).paper == tmp_path / "a.zip/src/main.tex"


def test_several_roots_are_listed_and_one_can_be_named(tmp_path):
    archive = zipped(tmp_path / "a.zip", PAPER | {"reply.tex": r"\documentclass{letter}" + WHOLE})
    with pytest.raises(InputError, match=r"2 files may be the root.*\n.*a\.zip.reply\.tex\n.*main\.tex"):
        Sources(archive)
    assert printed_by(Sources(archive / "src/main.tex")) == WHOLE


@pytest.mark.parametrize(
    "files",
    [
        {"root.tex": r"\documentclass{article}\input body", "body.tex": WHOLE},
        {
            "root.tex": r"\input{head.tex}\end{document}",
            "head.tex": r"\documentclass{article}\begin{document}",
        },
        {"root.tex": r"\input{./head}" + WHOLE, "head.tex": r"\documentclass{article}\input{macros}"},
        {"root.tex": WHOLE, "macros.tex": ""},
    ],
)
def test_the_root_may_input_its_class_or_its_body(files, tmp_path, monkeypatch):
    root = folder_with(tmp_path, files)
    assert Sources(tmp_path).paper == root
    monkeypatch.chdir(tmp_path)
    assert Sources(Path()).paper == Path("root.tex")


def test_nothing_in_an_archive_reaches_outside_it(tmp_path):
    secret = folder_with(tmp_path, {"secret.tex": "secret"})
    files = {
        "a.tex": rf"\begin{{document}}\input{{../secret}}\input{{{secret}}}\input{{link}}",
        "../b.tex": WHOLE,
    }
    archive = tarred(tmp_path / "a.tgz", files, [("link.tex", str(secret))])
    assert printed_by(Sources(archive, [tmp_path])) == r"\begin{document}" + "<a missing file>" * 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tgz", "secret.tex"]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    "files", [{"a.tex": " " * 2_000_000}, {f"{n}.tex": "" for n in range(30)}], ids=["size", "count"]
)
def test_an_archive_that_swells_is_refused(pack, files, tmp_path, monkeypatch):
    monkeypatch.setattr(project, "MAX_ARCHIVE_MEGABYTES", 1)
    monkeypatch.setattr(project, "MAX_FILES", 20)
    with pytest.raises(InputError, match=r"a\.gz: an archive holds at most 20 files and 1 MB"):
        Sources(pack(tmp_path / "a.gz", files))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_a_damaged_archive_is_bad_input(pack, tmp_path):
    path, generator = pack(tmp_path / "a.tgz", PAPER), random.Random(0)
    data, refused = path.read_bytes(), 0
    for _ in range(150):
        place = generator.randrange(len(data))
        path.write_bytes(data[:place] + generator.randbytes(2) + data[place + 2 :] * generator.randrange(2))
        try:
            Sources(path)
        except InputError:
            refused += 1
    assert refused > 75


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "cp1252", "utf-16"])
def test_an_encoding_changes_nothing(encoding):
    assert printed("naïve % résumé\r\n$2 × 3 ± x²$".encode(encoding)) == "naïve$2×3±x²$"


def test_a_stray_byte_leaves_the_rest_of_its_file_alone():
    assert printed(b"% \xe9\x81\n" + "$δ ≤ 1$ $\ufffd$".encode()) == "$δ≤1$$<abytethatcannotbedecoded>$"


def test_import_and_subfiles(tmp_path):
    files = {
        "main.tex": r"\def\c{1}\begin{document}\import{a/}{x}\subfile{b/part}z\end{document}",
        "a/x.tex": r"\subimport{deep/}{y}",
        "a/deep/y.tex": r"\input{w}",
        "a/deep/w.tex": "w",
        "b/part.tex": r"\documentclass[../main]{subfiles}\def\d{}\begin{document}\c\end{document}lost",
    }
    assert printed_by(Sources(folder_with(tmp_path, files))) == r"\begin{document}w1z\end{document}"
    assert printed_by(Sources(tmp_path / "b/part.tex", [tmp_path])) == r"\begin{document}1\end{document}"


def test_a_file_is_also_looked_for_from_the_top_of_the_project(tmp_path):
    root = folder_with(tmp_path, {"v2/main.tex": r"\begin{document}\input{v2/a}", "v2/a.tex": "a"})
    assert printed_by(Sources(tmp_path)) == printed_by(Sources(root, [tmp_path])) == r"\begin{document}a"


def test_includeonly_and_a_file_that_inputs_itself_once():
    assert printed(r"\includeonly{a}\include{a}\include{b}", a_tex="a", b_tex="b") == "a"
    assert printed(r"\ifdefined\again b\else\def\again{}a\input{paper}\fi") == "ab"


@pytest.mark.parametrize(
    "definition",
    [
        r"\def\a{x\a}",
        r"\def\a{\[1=2\]{\a}}",
        r"\def\b#1{\b{#1#1}}\def\a{\b x}",
        r"\def\b{x}\def\a{\edef\b{\b\b}\a}",
        r"\def\a{\csname\a}",
        r"\def\a{\number\a}",
        r"\def\a{\romannumeral2000000000 }",
        r"\def\a{\loop\iftrue\repeat}",
        r"\def\a{\foreach\x in{1,...,999999}{\x}}",
    ],
)
def test_a_loop_costs_only_its_call(definition):
    assert printed(definition + r"\[\a\]\[b\]") == r"\[<amacrothatloops>\]\[b\]"


def test_a_paper_of_loops_is_refused():
    with pytest.raises(InputError, match=r"paper\.tex:1: the paper's macros loop"):
        printed(r"\def\a{" + "1" * 99 + r"\a}" + r"\a" * 500)


def test_any_soup_of_commands_is_read_or_refused():
    generator = random.Random(0)
    words = [name + " " for name in sorted(built_in()) if name[1:].replace("@", "").isalpha()]
    glue = [*"{}{}{}$[]#1a=,&\n", r"\a", r"\b", "#1", "{a}", r"\fi", r"\else", "% occam: skip\n", r"\input"]
    read = 0
    for _ in range(150):
        soup = "".join(generator.choice(generator.choice([words, glue, glue])) for _ in range(25))
        try:
            read += printed(rf"\makeatletter before{soup}").startswith("before")
        except InputError:
            read += 1
    assert read == 150
