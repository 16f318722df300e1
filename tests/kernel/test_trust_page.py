import re
from pathlib import Path

from occam_sym.kernel.axioms import AXIOMS, DEFINITIONS
from occam_sym.kernel.certificate import VERSION
from occam_sym.kernel.theorem import RULES

PAGE = (Path(__file__).parents[2] / "docs" / "trust.md").read_text(encoding="utf-8")


def section(title):
    return PAGE.split(f"\n## {title}\n")[1].split("\n## ")[0]


def test_each_rule_has_an_entry():
    assert sorted(re.findall(r"(?m)^\| `(\w+)\(", section("Rules"))) == sorted(RULES)


def test_each_axiom_has_an_entry_with_its_statement():
    assert dict(re.findall(r"(?m)^\| `(\w+)` \| [^|]+ \| `(.+)` \|$", section("Axioms"))) == AXIOMS


def test_the_definitions_stand_apart():
    tables = re.findall(r"(?s)\| Definition \|.*?\n\n", section("Axioms"))
    assert sorted(re.findall(r"(?m)^\| `(\w+)`", "".join(tables))) == sorted(DEFINITIONS)


def test_the_version_is_the_present_one():
    assert f"| `version` | `{VERSION}`" in section("Certificates")
