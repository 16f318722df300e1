"""What a worker is asked about one step, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from occam_sym.checking.paper.slips.setting import Setting
from occam_sym.checking.result import Result
from occam_sym.checking.steps import Slip
from occam_sym.reader.elaboration.obligation import Obligation
from occam_sym.reader.meaning.evidence import Evidence
from occam_sym.reader.meaning.situation import Situation
from occam_sym.terms.term import apply, subterms, var


@dataclass(frozen=True)
class Request:
    situation: Situation
    timeout: float | None = None
    is_given: bool = False  # a definition, a hypothesis or a cited result, which is only read
    setting: Setting | None = None  # None for a step that is meant to fail
    is_first_look: bool = False  # a search for its proof raises `Postponed`, unless it is in the cache


@dataclass(frozen=True)
class Finding:
    result: Result
    atoms: Mapping[str, str] = field(default_factory=dict)
    context: tuple[Evidence, ...] = ()
    tested: int = 0
    repair: str = ""
    slip: Slip | None = None
    is_late: bool = False  # whether it passed a trial, and so waited for a proof search


def finding_of(obligation: Obligation, result: Result, tested: int = 0) -> Finding:
    problem = result.problem or obligation.problem
    has_proof = result.verdict in ("proved", "conditional")
    used = [problem.assumptions[n] for n in result.used] if has_proof else list(problem.assumptions)
    names = {term.name for term in subterms(problem.claim, *used)}
    used += [apply("Integer", var(name)) for name in sorted(problem.integers & names)]
    used += [law.variable for law in problem.laws if law.variable.name in names]
    context = [
        *obligation.reading,
        *(said for formula in used for said in obligation.sources.get(formula, ())),
    ]
    atoms = {
        name: latex
        for name, latex in obligation.atoms.items()
        if name in names and latex.lstrip("\\") != name
    }
    return Finding(result, atoms, tuple(dict.fromkeys(context)), 0 if obligation.needs else tested)


def needing(finding: Finding, needs: tuple[str, ...]) -> Finding:
    if not needs:
        return finding
    result = replace(
        finding.result,
        verdict="conditional",
        conditions=tuple(dict.fromkeys([*finding.result.conditions, *needs])),
    )
    return replace(finding, result=result)
