"""Steps as one page that needs no network and holds no script: the findings, and then the paper in reading order.

A page is made to be passed on, so it holds none of the paper's `%` comments, and not the folder that the paper is in.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from itertools import takewhile
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from occam_sym.checking.steps import Part, Step
from occam_sym.report import findings
from occam_sym.report.findings import Mark, Sources
from occam_sym.report.mathml import Mathematics

_MEANINGS: dict[Mark, str] = {
    "error": "A declaration is wrong or cannot be met.",
    "refuted": "False at the values shown, which meet the declarations.",
    "slip": "Probably wrong, for the reason shown.",
    "expected": "False, as the author has marked.",
    "proved": "The kernel accepted a proof from the facts listed.",
    "conditional": "Proved under a condition that the text was not seen to state.",
    "tested": "It held on every small instance that was tried. That is evidence, and no proof.",
    "open": "Neither proved nor tested. Read it yourself.",
    "unread": "It has no safe reading, so it was not checked.",
    "assumed": "A definition, a hypothesis or a cited result.",
}


@dataclass
class Node:
    """A part of the paper. A step in it is given by its position among all steps."""

    part: Part | None
    members: list["Node | int"] = field(default_factory=list)

    def numbers(self) -> Iterator[int]:
        for member in self.members:
            yield from member.numbers() if isinstance(member, Node) else [member]


def page(steps: Sequence[Step], title: str, sources: Sources, skipped: int = 0) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["public"] = findings.without_comments
    template = environment.from_string(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    found = [number for number, step in enumerate(steps) if findings.is_finding(step)]
    text = template.render(
        title=title,
        steps=steps,
        skipped=skipped,
        found=sorted(found, key=lambda number: findings.rank_of(steps[number])),
        outline=_outline(steps),
        meanings=_MEANINGS,
        math=Mathematics(),
        findings=findings,
        excerpt_of=partial(findings.excerpt_of, sources=sources, has_comments=False),
        short=_shortener({*sources, *(step.file for step in steps)}),
    )
    return text.encode("utf-8", "replace").decode()


def _outline(steps: Sequence[Step]) -> Node:
    path = [Node(None)]
    for number, step in enumerate(steps):
        within = step.location.within if step.location else (Part("section", step.file, step.file, 1, 1),)
        for depth, part in enumerate(within, 1):
            if depth >= len(path) or path[depth].part != part:
                path[depth:] = [Node(part)]
                path[depth - 1].members.append(path[depth])
        del path[len(within) + 1 :]
        path[-1].members.append(number)
    return path[0]


def _shortener(names: set[str]) -> Callable[[str], str]:
    """Takes the folder that these files share off their names, wherever they stand in a text."""
    folders = zip(*(Path(name).parent.parts for name in names), strict=False)
    depth = sum(1 for _ in takewhile(lambda level: len(set(level)) == 1, folders))
    pattern = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)")
    return partial(pattern.sub, lambda found: "/".join(Path(found[0]).parts[depth:]))
