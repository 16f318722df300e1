"""The verdict on one step of a paper: as it is written, restated, or with a constant, and less what is in doubt."""

from contextlib import suppress
from dataclasses import replace

from occam_sym.checking.paper import orders
from occam_sym.checking.paper.judging import MOST_SEARCHES, QUICK_TIMEOUT, SHARES, Judge
from occam_sym.checking.paper.records import Finding, Request, finding_of, needing
from occam_sym.checking.paper.slips.rates import wrong_rate
from occam_sym.checking.paper.slips.shapes import sort_slip
from occam_sym.checking.result import Result
from occam_sym.reader.elaboration.obligation import obligation_of
from occam_sym.reader.meaning.facts import evidence
from occam_sym.reader.tex.tokens import Unread
from occam_sym.terms.problem import Problem


def judge(request: Request) -> Finding:
    try:
        if request.is_given:
            obligation = obligation_of(request.situation)
            return finding_of(obligation, Result("assumed", Problem(obligation.problem.claim)))
        judging = Judge(_as_written(request))
        finding = replace(_beyond_doubt(request, judging.examined()), is_late=judging.is_late)
    except Unread as fault:
        slip = sort_slip(request.situation, fault)
        return _with_a_constant(request) or Finding(Result("unread", reason=str(fault)), slip=slip)
    finding = _restated(request, finding) or finding
    is_settled = finding.result.verdict == "proved" or not request.situation.loose_constants
    other = None if is_settled else _with_a_constant(request)
    return other if other and (other.result.verdict == "proved" or other.slip) else finding


def _as_written(request: Request) -> Request:
    """Without the words that restate it, a step is no closed statement."""
    if request.situation.restated is None or request.setting is None:
        return request
    return replace(request, setting=replace(request.setting, introduced=frozenset()))


def _restated(request: Request, finding: Finding) -> Finding | None:
    """A proof or a flag for the step in the plain notation of probability."""
    situation, verdict = request.situation.restated, finding.result.verdict
    if situation is None or verdict in ("proved", "refuted"):
        return None
    with suppress(Unread):
        # It is a whole theorem rather than one link of a chain, so it gets more time.
        timeout = request.timeout or SHARES * QUICK_TIMEOUT
        judging = Judge(replace(request, situation=situation, timeout=timeout))
        if found := judging.proof() or (judging.conditional() if verdict == "unknown" else None):
            said = evidence(f"it is read as {situation.claim.latex}", situation.claim.at, "customary")
            found = replace(found, context=(said, *found.context), is_late=True)
            return _beyond_doubt(judging.request, found)
        if request.setting and request.setting.introduced and not (finding.slip or judging.searched):
            found = judging.examined()
            return found if found.slip else None
    return None


def _beyond_doubt(request: Request, finding: Finding) -> Finding:
    """A proof from what the prose may have left behind is conditional, unless another needs none of that."""
    doubted = [said for said in finding.context if said in request.situation.in_doubt]
    if finding.result.verdict in ("proved", "conditional"):
        finding = needing(finding, tuple(said.fact for said in finding.context if said.is_disputed))
    result = finding.result
    lines = sorted({said.line for said in finding.context if said in request.situation.by_chance})
    if lines and result.verdict in ("proved", "conditional"):
        places = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
        finding = needing(
            finding, (f"all that it uses of {places} holds at once, with the stated probability",)
        )
        result = finding.result
    if not doubted or result.verdict not in ("proved", "conditional"):
        return finding
    if result.verdict == "proved":
        with suppress(Unread):
            if found := Judge(replace(request, situation=request.situation.without_doubts())).proof():
                return found
    return needing(finding, tuple(said.still_holds for said in doubted))


def _with_a_constant(request: Request) -> Finding | None:
    """The finding for a step with an order or a limit, from its exact restatements. None for any other step."""
    situation, best, searches = request.situation, None, 0
    try:
        if not request.is_given and request.setting and (flag := wrong_rate(situation, request.setting)):
            return Finding(Result("unknown", reason=flag.slip.message), context=flag.context, slip=flag.slip)
        for restated in orders.restatements(situation):
            if restated.is_uniform and searches >= MOST_SEARCHES:
                continue
            judge = Judge(replace(request, situation=restated.situation))
            if request.is_given:
                return Finding(Result("assumed"))
            finding = judge.proof() or (judge.conditional() if judge.searched else None)
            searches += len(judge.searched)
            if finding and any(need.startswith("HasLimit") for need in finding.result.conditions):
                finding = None  # an order does not say that its ratio has a limit
            if finding:
                finding = _beyond_doubt(judge.request, finding)
                about_constant, needs = orders.about_the_constant(situation, restated)
                finding = needing(replace(finding, context=(*about_constant, *finding.context)), needs)
                if finding.result.verdict == "proved":
                    return finding
            if best is None or (finding and best.result.verdict == "unknown"):
                best = finding or Finding(Result("unknown", reason="no constant or limit was found for it"))
    except Unread:
        pass
    return best
