"""An audit as JSON and as terminal text."""

from dataclasses import asdict
from typing import Any

import mpmath
from rich.text import Text

from occam_sym.audit.findings import Audit, Risk, arguments_text
from occam_sym.audit.grading import Trial

_COLOURS = {"none": "green", "rounding": "yellow", "tolerance": "yellow", "gross": "red", "invalid": "red"}
_INDENT = " " * 11
_WORTH_MENTIONING = 1e-3


def audit_record(audit: Audit) -> dict[str, Any]:
    return {
        "worst": audit.worst,
        "findings": [
            _trial_record(audit, found.example) | {"count": found.count} for found in audit.findings
        ],
        "deepest": audit.deepest and _trial_record(audit, audit.deepest),
        "loosest": audit.loosest and _trial_record(audit, audit.loosest),
        "against": audit.target.name,
        "tried": audit.tried,
        "complete": audit.complete,
    }


def _trial_record(audit: Audit, trial: Trial) -> dict[str, Any]:
    (low, high), risk = audit.truth(trial), audit.risk(trial)
    return {
        "grade": trial.grade,
        "kind": "excess" if trial.grade == "none" else trial.kind[1],
        "arguments": {name: repr(x) for name, x in trial.case.items()},
        "returned": trial.returned,
        "lo": low,
        "hi": high,
        "shortfall": None if trial.returned is None else f"{trial.shortfall:.6g}",
        "failure": risk and {name: str(x) for name, x in asdict(risk).items()},
        "message": audit.sentence(trial),
    }


def audit_text(audit: Audit) -> Text:
    text = Text()
    for found in audit.findings:
        _add(
            text,
            audit,
            found.example.grade,
            found.example,
            f"  ({found.count:,} like it)" * (found.count > 1),
        )
    if audit.deepest:
        _add(text, audit, "deepest", audit.deepest)
    if audit.loosest and -audit.loosest.shortfall > _WORTH_MENTIONING:
        _add(text, audit, "loosest", audit.loosest, "  (safe)")
    text.append("\n" * bool(text) + "worst: ").append(audit.worst, style=f"bold {_COLOURS[audit.worst]}")
    text.append(f", in {audit.tried:,} inputs with {_limits(audit)}")
    if not audit.complete:
        text.append("\nTime ran out before every input was tried; --seconds allows more.")
    return text


def _add(text: Text, audit: Audit, label: str, trial: Trial, remark: str = "") -> None:
    text.append(label.ljust(len(_INDENT)), style=f"bold {_COLOURS.get(label, '')}")
    text.append(arguments_text(trial.case)).append(remark, style="dim")
    sentence = "".join(c if c.isprintable() else " " for c in audit.sentence(trial))
    text.append(f"\n{_INDENT}{sentence}\n")
    if label in ("gross", "deepest") and (risk := audit.risk(trial)):
        text.append(f"{_INDENT}{_cost(risk, 'm' in trial.case)}\n")


def _cost(risk: Risk, is_binomial: bool) -> str:
    sample = "" if is_binomial else f"with m = {risk.m}, "
    if mpmath.mpf(risk.probability) > mpmath.mpf(risk.promised):
        return f"{sample}the bound can fail with probability {risk.probability}, where {risk.promised} is promised"
    if is_binomial:  # every undercut of the exact inverse breaks its promise, if only beyond the digits shown
        return f"the bound can fail a little more often than the {risk.promised} that is promised"
    return "this is not the value that the theorem guarantees, though here the slack of the kl bound may hide that"


def _limits(audit: Audit) -> str:
    domain = audit.domain
    if "q" in audit.target.family.names:
        return f"c >= {domain.min_c:g}"
    return f"m <= {domain.max_m:,} and delta >= {domain.min_delta:g}"
