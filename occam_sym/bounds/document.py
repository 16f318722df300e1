"""Bounds and checked derivations as a LaTeX document. A step that is not proved says so beside itself."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from occam_sym.bounds import proving, typeset
from occam_sym.bounds.entry import Entry
from occam_sym.checking.steps import Step, exit_status
from occam_sym.errors import InputError
from occam_sym.latex.writer import Notation, Row, chain, documents, escape, in_prose, inline
from occam_sym.syntax import parse
from occam_sym.terms.term import OUTCOME, SAMPLE, Term, all_of, equal, subterms

if TYPE_CHECKING:
    from occam_sym.checking.claims import Claim
    from occam_sym.checking.derivation import Derivation
    from occam_sym.checking.setting import Setting

_GLOSSARY = {
    "Bin": (
        "Bin(m, k, p)",
        "the probability of at most {} errors in {} trials at the rate {}",
        "k",
        "m",
        "p",
    ),
    "Bin_inv": ("Bin_inv(m, k, d)", "the largest {} with {}", "p", "Bin(m, k, p) >= d"),
    "kl": ("kl(q, p)", "the relative entropy {}", "q*log(q/p) + (1 - q)*log((1 - q)/(1 - p))"),
    "kl_inv": ("kl_inv(q, c)", "the largest {} with {}", "p <= 1", "kl(q, p) <= c"),
}
_VERDICTS = {"refuted": "false", "conditional": "not proved as it stands", "unknown": "not proved"}
_LONGEST_REMARK = 300


class Document:
    def __init__(self, notation: Notation, timeout: float) -> None:
        self.notation, self.timeout = notation, timeout
        self._parts: list[str] = []
        self._terms: list[Term] = []
        self._steps: list[Step] = []

    @property
    def status(self) -> int:
        return exit_status(step.status for step in self._steps)

    def text(self, standalone: bool) -> str:
        if not standalone:
            return "\n\n".join(self._parts)
        return documents.standalone("\n\n".join(filter(None, [self._glossary(), *self._parts])))

    def add_bound(self, bound: Entry, with_proof: bool) -> None:
        self._parts.append(typeset.theorem(bound, self.notation.symbols))
        self._terms.append(parse(bound.claim))
        if not with_proof:
            return
        derivation, notation = proving.derivation(bound), typeset.notation_of(bound, self.notation.symbols)
        steps = self._checked([derivation[bound.name]])
        body = _derivation(derivation, steps, notation) if bound.proof.file else _stages(steps, notation)
        self._parts.append(documents.proof(body))

    def add_file(self, path: Path) -> None:
        if not path.is_file():
            raise InputError("there is no such file", str(path))
        derivations = proving.derivations_in(path)
        if not derivations:
            raise InputError("the file makes no Derivation at its top level", str(path))
        for derivation in derivations:
            self._parts += [documents.section(derivation.title)] if derivation.title else []
            self._parts.append(_derivation(derivation, self._checked(derivation.claims), self.notation))

    def _checked(self, wanted: Sequence["Claim"]) -> dict["Claim", Step]:
        """The steps that are wanted, and those that they use."""
        from occam_sym.checking.api import SHARED_WORKER
        from occam_sym.checking.claims import check_claims, with_all_they_use

        claims = with_all_they_use(wanted)
        steps = dict(zip(claims, check_claims(claims, self.timeout, SHARED_WORKER), strict=True))
        self._steps += steps.values()
        self._terms += [claim.written for claim in steps if claim.written is not None]
        return steps

    def _glossary(self) -> str:
        used = {term.op for term in subterms(*self._terms)}
        sentences = [
            f"{inline(parse(call), self.notation)} is {words.format(*(inline(parse(p), self.notation) for p in parts))}"
            for op, (call, words, *parts) in _GLOSSARY.items()
            if used & {op, f"{op}_inv"}
        ]
        return f"\\noindent Here {'; '.join(sentences)}." if sentences else ""


def _stages(steps: dict["Claim", Step], notation: Notation) -> str:
    """One display for each setting on the way to the bound. A single setting is the theorem's, and is not repeated."""
    stages: list[tuple[list[str], dict[Term | None, list[Row]]]] = []
    known = set[object]()
    for claim, step in steps.items():
        if (declarations := _declarations(claim, known, notation)) or not stages:
            stages.append((declarations, {}))
        # A proved step with no reason only sums up those before it.
        if claim.reason or step.verdict != "proved":
            stages[-1][1].setdefault(claim.written, _row(claim, step))
    paragraphs = []
    for declarations, rows in stages:
        paragraphs += declarations if len(stages) > 1 else []
        paragraphs += [chain([row for own in rows.values() for row in own], notation)] if rows else []
    return "\n".join([*paragraphs, _summary(list(steps.values()))])


def _derivation(derivation: "Derivation", steps: dict["Claim", Step], notation: Notation) -> str:
    paragraphs, known = [], set[object]()
    for entry in derivation.entries:
        links = [claim for claim in getattr(entry, "links", [entry]) if claim in steps]
        if links:
            claims = [claim for claim in getattr(entry, "claims", links) if claim in steps]
            paragraphs += [
                *_declarations(links[0], known, notation),
                _entry(entry.label, links, claims, steps, notation),
            ]
    return "\n\n".join([*paragraphs, _summary(list(steps.values()))])


def _declarations(claim: "Claim", known: set[object], notation: Notation) -> list[str]:
    """What has been declared for this step that `known` does not hold yet."""
    setting = claim.setting
    shared = setting.assumptions[: len(setting.assumptions) - len(claim.local)]

    def new(terms: Iterator[Term]) -> list[Term]:
        fresh = [term for term in dict.fromkeys(terms) if term not in known]
        known.update(fresh)
        return fresh

    integers = new(Term("Integer", [parse(name)]) for name in setting.integers)
    sentences = [
        _sentence(
            "The sample determines", new(d.variable.term for d in setting.random if not d.binomial), notation
        ),
        _sentence("Let", new(equal(*definition) for definition in setting.definitions), notation),
        _sentence("Assume", [*new(_laws(setting)), *integers, *new(a.term for a in shared)], notation),
    ]
    return [documents.ragged("\n".join(filter(None, sentences)))] if any(sentences) else []


def _laws(setting: "Setting") -> Iterator[Term]:
    for declared in setting.random:
        if declared.binomial:
            yield Term(
                "Binomial", [Term("random", [OUTCOME, SAMPLE, declared.variable.term]), *declared.binomial]
            )


def _sentence(start: str, terms: Sequence[Term], notation: Notation) -> str:
    parts = [in_prose(term, notation, end="," if n < len(terms) else ".") for n, term in enumerate(terms, 1)]
    return "\n".join([start, *parts]) if parts else ""


def _entry(
    label: str,
    links: Sequence["Claim"],
    claims: Sequence["Claim"],
    steps: dict["Claim", Step],
    notation: Notation,
) -> str:
    """One step, or one chain. `claims` has a chain's conclusion too, which is shown only if it is not proved."""
    shown = [claim for claim in claims if claim in links or steps[claim].verdict != "proved"]
    heading = f"\\textbf{{{escape(label)}.}}" if label else ""
    everywhere = [term for term in links[0].local if all(term in link.local for link in links)]
    rows = [row for claim in shown for row in _row(claim, steps[claim], everywhere)]
    opening = " ".join(filter(None, [heading, _sentence("Assume here", everywhere, notation)]))
    remarks = [remark for claim in shown if (remark := _remark(steps[claim]))]
    lines = [f"\\medskip\\noindent {opening}" if opening else "", chain(rows, notation), *remarks]
    return "\n".join(filter(None, lines))


def _row(claim: "Claim", step: Step, stated: Sequence[Term] = ()) -> list[Row]:
    if claim.written is None:
        return []
    own = [term for term in claim.local if term not in stated]
    reason = step.reason or (f"by {', '.join(step.uses)}" if step.uses else "")
    if step.verdict != "proved":
        reason = ": ".join(filter(None, [_VERDICTS.get(step.verdict, step.verdict), reason]))
    return [Row(Term("Implies", [all_of(own), claim.written]) if own else claim.written, reason or "checked")]


def _remark(step: Step) -> str:
    if step.verdict in ("proved", "assumed", "unknown"):
        return ""
    lead = {"refuted": "Counterexample", "conditional": "Proved with more"}.get(step.verdict, "Not read")
    found = "; ".join(f"{word} {text}" for word, text in step.result.findings())
    return documents.remark(f"{lead}: {textwrap.shorten(found, _LONGEST_REMARK)}.")


def _summary(steps: Sequence[Step]) -> str:
    counts = Counter(step.verdict for step in steps)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    return documents.remark(f"Steps checked by occam-sym: {tally}.")
