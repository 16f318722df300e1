"""Results and steps as JSON, one object a line."""

import json
from typing import Any

from occam_sym.checking.result import Result
from occam_sym.checking.steps import Step


def result_record(result: Result) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "reading": result.reading,
        "given": result.given,
        "fixed": result.fixed,
        "witness": result.witness,
        "sides": result.sides,
        "conditions": result.conditions,
        "reason": result.reason,
        "rests_on": result.rests_on,
    }


def step_record(step: Step) -> dict[str, Any]:
    slip = step.slip
    return {
        "file": step.file,
        "line": step.line,
        **result_record(step.result),
        "reading": step.reading,
        "source": step.source,
        "label": step.label,
        "because": step.reason,
        "expected": step.expected,
        "uses": step.uses,
        "assumed": step.assumed,
        "repair": step.repair or None,
        "atoms": dict(step.atoms),
        "role": step.role,
        "inline": step.inline,
        "column": step.column,
        "context": [
            {"fact": said.fact, "file": said.file, "line": said.line, "basis": said.basis}
            for said in step.context
        ],
        "tested": step.tested,
        "slip": slip and {"kind": slip.kind, "message": slip.message, "edit": slip.edit},
    }


def print_record(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)
