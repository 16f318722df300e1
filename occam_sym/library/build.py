"""Prove the library: `python -m occam_sym.library.build [--all] [NAME...]`.

A stored proof is kept while its statement and those that it cites stay the same.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

from occam_sym.errors import InputError
from occam_sym.files import write_text
from occam_sym.kernel.calculus import mean_value
from occam_sym.kernel.certificate import write_proof
from occam_sym.kernel.logic import detach, discharge, generalise
from occam_sym.kernel.statement import axioms_behind
from occam_sym.kernel.theorem import Theorem
from occam_sym.library.entry import Entry
from occam_sym.library.hints import Hint, is_hint, read_hint
from occam_sym.library.proofs import FOLDER, INDEX, as_lemma, index
from occam_sym.library.statements import ENTRIES
from occam_sym.search.core.session import Lemma
from occam_sym.search.proving import Proving
from occam_sym.syntax.schemas import parse_schema
from occam_sym.terms.term import REALS, TRUE, Term, conjuncts

_WORK = 1_500


class Unproved(Exception):
    """The search did not find this step."""


def prove_entry(entry: Entry, earlier: Sequence[Lemma]) -> Theorem:
    proving = Proving(earlier, math.inf)
    statement = entry.statement
    premises, claim = statement.args if statement.op == "Implies" else (TRUE, statement)
    given: list[Term | Theorem] = [] if premises is TRUE else [premises]

    def proved(goal: Term, called: str) -> Theorem:
        theorem = (
            proving.by_logic_alone(given, goal)
            or proving.by_structure(given, goal, _WORK / 2)
            or proving.prove(given, goal, _WORK)
        )
        if theorem is None:
            raise Unproved(f"{entry.name}: {called}")
        return theorem

    def rises(hint: Hint) -> Theorem:
        """For `mean_value; F[x] := ...; a := ...; b := ...`. Earlier steps may speak of the slope at x."""
        (x, f), a, b = (cast(Any, hint.values[name]) for name in "Fab")
        rule = mean_value(f, x, a, b, ">=")
        *ends, between = conjuncts(rule.conclusion.args[0])
        slope = generalise(x, REALS, proved(between.args[2], "the slope"))
        return detach(rule, slope, *(proved(end, "an end") for end in ends))

    for step in entry.steps:
        if not is_hint(step):
            given.append(proved(parse_schema(step), step))
        else:
            hint = read_hint(step)
            given.append(rises(hint) if hint.name == "mean_value" else hint.instance(proving.session))
    theorem = proved(claim, "the claim")
    return discharge(premises, theorem) if statement.op == "Implies" else theorem


def main(arguments: Sequence[str]) -> int:
    if repeated := [name for name, count in Counter(entry.name for entry in ENTRIES).items() if count > 1]:
        print(f"two entries have one name: {', '.join(repeated)}")  # they would share one stored proof
        return 1
    old = index() if INDEX.exists() else {}
    new: dict[str, dict[str, Any]] = {}
    earlier: list[Lemma] = []
    for entry in ENTRIES:
        record = old.get(entry.name, {})
        cited = record.get("lemmas", [])
        is_current = record.get("text") == entry.text and all(
            n in new and new[n]["text"] == old.get(n, {}).get("text") for n in cited
        )
        if not entry.is_axiom and (not is_current or entry.name in arguments or "--all" in arguments):
            try:
                record = _stored(entry, prove_entry(entry, earlier))
            except (Unproved, InputError) as error:
                # A proof that the search no longer finds is still a proof.
                print(f"not proved{', so its stored proof stays' * is_current}: {error}", flush=True)
                if not is_current:
                    continue
        if not entry.is_axiom:
            new[entry.name] = record
        earlier.append(as_lemma(entry))
    for path in FOLDER.glob("*.json"):
        if path.stem not in new and path != INDEX:
            path.unlink()
    write_text(
        INDEX, "{\n" + ",\n".join(f"{json.dumps(n)}: {json.dumps(r)}" for n, r in new.items()) + "\n}\n"
    )
    return 0 if len(earlier) == len(ENTRIES) else 1


def _stored(entry: Entry, theorem: Theorem) -> dict[str, Any]:
    write_text(FOLDER / f"{entry.name}.json", json.dumps(write_proof(theorem), separators=(",", ":")) + "\n")
    cited = sorted({step.args[0] for step in theorem.steps() if step.rule == "cite"})
    print(f"proved {entry.name}", flush=True)
    return {"text": entry.text, "lemmas": cited, "axioms": axioms_behind(theorem.steps())}


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
