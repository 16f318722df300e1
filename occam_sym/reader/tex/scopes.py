"""The meanings in force: TeX's groups, and the branches of conditionals that cannot be decided."""

from dataclasses import dataclass, field
from typing import Literal

from occam_sym.reader.tex.meanings import Meaning, either
from occam_sym.reader.tex.mouth import Catcodes
from occam_sym.reader.tex.tokens import Token

Mode = Literal["text", "math", "text in math"]
_SEARCHED = 100  # groups that a closer may look through for its opener


@dataclass
class Formula:
    fault: Token | None = None  # to be put inside it


@dataclass
class Group:
    opener: str  # `{`, `\begingroup`, `$`, `$$`, `\[`, or `\begin{name}`
    mode: Mode
    formula: Formula | None = None  # the one that it lies in
    has_cells: bool = False  # each cell of an alignment is a group
    closer: str = ""  # the token that is passed on at the end of an environment
    arguments_due: int = 0  # that the command before it takes after it
    leak: Token | None = None  # the fault of an unknown command that may take these braces off
    after: list[Token] = field(default_factory=list)
    saved: dict[str, tuple[Meaning | None, int]] = field(default_factory=dict)
    catcodes: Catcodes | None = None  # to bring back


@dataclass
class Fork:
    """Every branch is run from the same meanings, and what they leave different becomes doubtful."""

    fault: Token
    groups: list[Group]
    before: dict[str, Meaning | None] = field(default_factory=dict)
    outcomes: list[dict[str, Meaning | None]] = field(default_factory=list)


class Scopes:
    """`values` has the paper's commands by their text, and registers and the like by a name with a space in it."""

    def __init__(self) -> None:
        self.values: dict[str, Meaning] = {}
        self.catcodes = Catcodes()
        self.groups = [Group("", "text")]
        self.forks: list[Fork] = []
        self._clock = 0
        self._made_global: dict[str, int] = {}  # when; what groups saved before that is void

    def set(self, key: str, meaning: Meaning | None, *, globally: bool = False) -> None:
        self._clock += 1
        saved = self.groups[-1].saved
        if globally:
            self._made_global[key] = self._clock
        elif key not in saved or saved[key][1] < self._made_global.get(key, 0):
            saved[key] = self.values.get(key), self._clock
        self._write(key, meaning)

    def _write(self, key: str, meaning: Meaning | None) -> None:
        if self.forks:
            self.forks[-1].before.setdefault(key, self.values.get(key))
        if meaning is None:
            self.values.pop(key, None)
        else:
            self.values[key] = meaning

    def set_catcode(self, character: str, code: int) -> None:
        group = self.groups[-1]
        group.catcodes = group.catcodes or self.catcodes
        self.catcodes = self.catcodes.changed(character, code)

    def open(self, opener: str) -> Group:
        outer = self.groups[-1]
        self.groups.append(Group(opener, outer.mode, outer.formula))
        return self.groups[-1]

    def close(self) -> Group:
        self.restore()
        return self.groups.pop()

    def restore(self) -> None:
        """Undo the local assignments of the innermost group."""
        group = self.groups[-1]
        self.catcodes = group.catcodes or self.catcodes
        for key, (meaning, time) in group.saved.items():
            if time > self._made_global.get(key, 0):
                if group.leak and meaning is not None:
                    meaning = either([meaning, self.values.get(key)], group.leak)
                self._write(key, meaning)

    def depth_of(self, *openers: str) -> int:
        """How many groups lie outside the innermost one that has such an opener, or 0 if none has."""
        top = len(self.groups) - 1
        return next(
            (i for i in range(top, max(0, top - _SEARCHED), -1) if self.groups[i].opener in openers), 0
        )

    def fork(self, fault: Token) -> None:
        self.forks.append(Fork(fault, list(self.groups)))

    def next_branch(self) -> None:
        self._end_branch()
        self.groups[:] = self.forks[-1].groups

    def _end_branch(self) -> None:
        fork = self.forks[-1]
        fork.outcomes.append({key: self.values.get(key) for key in fork.before})
        for key, meaning in fork.before.items():
            self._write(key, meaning)

    def join(self) -> None:
        self._end_branch()
        fork = self.forks.pop()
        for key, before in fork.before.items():
            self._write(key, either([outcome.get(key, before) for outcome in fork.outcomes], fork.fault))
