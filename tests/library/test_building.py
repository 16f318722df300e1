import json
import shutil

from occam_sym.library import build


def test_a_stored_proof_stays_when_the_search_cannot_find_it_again(tmp_path, monkeypatch, capsys):
    def fail(entry, earlier):
        raise build.Unproved(entry.name)

    folder = shutil.copytree(build.FOLDER, tmp_path / "stored")
    before = sorted(path.name for path in folder.glob("*.json"))
    monkeypatch.setattr(build, "FOLDER", folder)
    monkeypatch.setattr(build, "INDEX", folder / "index.json")
    monkeypatch.setattr(build, "prove_entry", fail)
    build.main(["--all"])
    assert sorted(path.name for path in folder.glob("*.json")) == before
    assert json.loads(build.INDEX.read_text()) == build.index()
    assert "its stored proof stays" in capsys.readouterr().out


def test_two_entries_may_not_share_a_name(monkeypatch, capsys):
    monkeypatch.setattr(build, "ENTRIES", [*build.ENTRIES, build.ENTRIES[-1]])
    assert build.main([]) == 1
    assert build.ENTRIES[-1].name in capsys.readouterr().out
