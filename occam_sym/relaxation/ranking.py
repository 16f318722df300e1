"""Which forms are the same, and where each is the tightest. Both are judged at sample points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_low

from flint import arb, fmpq

from occam_sym.kernel import statement
from occam_sym.relaxation.forms import Form, Question
from occam_sym.relaxation.samples import Samples
from occam_sym.search.core.guide import Point, abstracted, holds_at, value_at

Table = dict[Form, list[arb | None]]  # values at the points; None where a form has none

_NOWHERE = "nowhere that was sampled"
_POINTS, _FEWEST_POINTS, _MOST_FORMS = 250, 25, 10
_HARDLY_LONGER = 2  # symbols
_CLEAR_TREND = 0.2  # how far from a coin's toss a variable must be at predicting where a form wins


def ranked(question: Question, forms: Sequence[Form], samples: Samples) -> list[Form]:
    """The forms without duplicates: short ones first, then long ones, then those with conditions.

    Each form is compared with the others of its group and with the groups before it.
    """
    if not forms:
        return []
    given = statement.hypotheses(question.pointwise)
    points = samples.meeting(given, _POINTS)
    needed = list(dict.fromkeys(r for form in forms for r in form.requirements))
    points += samples.meeting([*given, *needed], _POINTS) if needed else []
    points = list({id(point): point for point in points}.values())
    table: Table = {}
    for form in sorted(forms, key=lambda f: (len(f.requirements), f.term.size, len(f.via))):
        values = [_slack(question, form, point) for point in points]
        if not any(_repeats(values, other) for other in table.values()):
            table[form] = values
    table = {
        form: values for form, values in table.items() if form.is_classic or not _is_dominated(form, table)
    }
    informative = {
        form: values
        for form, values in table.items()
        if not all(
            v is None or _is_vacuous(question, point, v) for v, point in zip(values, points, strict=True)
        )
    }
    table = informative or table
    longest = max(1.8 * median_low(form.term.size for form in table), 16)  # of a short form, in symbols
    kinds = {form: (bool(form.requirements), form.term.size > longest) for form in table}
    result: list[Form] = []
    for kind in sorted(set(kinds.values())):
        rivals = {form: values for form, values in table.items() if kinds[form] <= kind}
        among = "of the short forms, " if not kind[1] and (kind[0], True) in kinds.values() else ""
        described = _described(question, [form for form in table if kinds[form] == kind], rivals, points)
        result += [
            replace(form, tightest=where if where in ("", _NOWHERE) else among + where)
            for form, where in described
            if form.is_classic or not kind[1] or (where != _NOWHERE and form.term.size < 2 * longest)
        ]
    return result


def _slack(question: Question, form: Form, point: Point) -> arb | None:
    """The form's value, with the sign that makes less better."""
    if not all(holds_at(abstracted(condition), point) for condition in form.requirements):
        return None
    return value_at(form.term if question.is_upper else -form.term, point)


def _repeats(values: list[arb | None], earlier: list[arb | None]) -> bool:
    return all(a is None or (b is not None and a.overlaps(b)) for a, b in zip(values, earlier, strict=True))


def _is_dominated(form: Form, table: Table) -> bool:
    """Whether another form is nowhere weaker, and hardly longer."""
    return any(
        other is not form
        and other.term.size <= form.term.size + _HARDLY_LONGER
        and all(a is None or (b is not None and not a < b) for a, b in zip(table[form], values, strict=True))
        for other, values in table.items()
    )


def _described(
    question: Question, group: list[Form], rivals: Table, points: list[Point]
) -> Iterator[tuple[Form, str]]:
    """Each form of the group, with where it beats all its rivals."""
    winners: dict[int, tuple[Form, arb, arb]] = {}
    for index in range(len(points)):
        entries = [(form, value) for form, values in rivals.items() if (value := values[index]) is not None]
        entries.sort(key=lambda entry: entry[1].mid())
        if len(entries) > 1 and entries[0][1] < entries[1][1]:
            winners[index] = *entries[0], entries[1][1]
    useful = {i: w for i, w in winners.items() if not _is_vacuous(question, points[i], w[1])}
    winners = useful if len(useful) >= _FEWEST_POINTS else winners
    wins = {form: [i for i, winner in winners.items() if winner[0] is form] for form in group}
    names = sorted({name for rival in rivals for name in rival.term.free} & points[0].keys())
    for form in sorted(group, key=lambda form: (-len(wins[form]), form.term.size))[:_MOST_FORMS]:
        lost = [points[i] for i in winners if winners[i][0] is not form]
        if not (lost and wins[form]):
            yield form, "" if not winners else _NOWHERE if lost else "wherever sampled"
            continue
        example = min(wins[form], key=lambda i: _example_cost(points[i], names, *winners[i][1:]))
        own, next_best = (float(value if question.is_upper else -value) for value in winners[example][1:])
        at = ", ".join(f"{name} = {points[example][name]}" for name in names)
        trends = " and ".join(_trends(names, [points[i] for i in wins[form]], lost))
        yield form, f"{trends and f'for {trends}, as '}at {at} ({own:.4g} against {next_best:.4g})"


def _is_vacuous(question: Question, point: Point, slack: arb) -> bool:
    """Whether the best bound lies outside the range that the unknown is known to have anyway."""
    x = question.unknown
    there = {**point, x.name: slack if question.is_upper else -slack}
    return any(holds_at(abstracted(f), there) is False for f in question.ranges)


def _example_cost(point: Point, names: list[str], own: arb, next_best: arb) -> tuple[bool, int]:
    """A good example shows a difference in its first digits, at short numbers other than 0."""
    values = [point[name] for name in names]
    length = sum(len(str(v)) + 3 * (v == 0) if isinstance(v, fmpq) else 100 for v in values)
    return not next_best - own > abs(own) / 100, length


def _trends(names: list[str], won: list[Point], lost: list[Point]) -> Iterator[str]:
    for name in names:
        ours, theirs = ([float(arb(point[name])) for point in points] for points in (won, lost))
        above = sum((a > b) - (a < b) for a in ours for b in theirs) / (2 * len(ours) * len(theirs))
        if abs(above) > _CLEAR_TREND and len(won) > 2:
            yield f"{'large' if above > 0 else 'small'} {name}"
