"""Expands macros and runs commands by TeX's rules. What is left over is what TeX would typeset."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from occam_sym.errors import InputError
from occam_sym.reader.tex.arguments import OPTIONAL, arguments_of
from occam_sym.reader.tex.meanings import EXPANDABLE, RELAX, Doubtful, Macro, Meaning, Passed, Primitive
from occam_sym.reader.tex.mouth import ACTIVE, OTHER, Mouth, is_command, written
from occam_sym.reader.tex.names import Names
from occam_sym.reader.tex.reading import BRANCH, FORK, JOIN, Reading, Runaway, Source, braced
from occam_sym.reader.tex.scopes import Group, Mode, Scopes
from occam_sym.reader.tex.stream import END
from occam_sym.reader.tex.tokens import DIRECTIVE, FAULT, PARAGRAPH, Token, fault
from occam_sym.reader.tex.vocabulary import ARGUMENTS, BOXES, HOOKS

# Work is counted in tokens made.
MAX_CALL_WORK = 200_000  # for one call that stands in the paper
MAX_WORK, WORK_PER_CHARACTER = 1_000_000, 20  # for the whole paper
MAX_NESTING = 60  # of expansions that wait for each other, as in `\csname\csname`
MAX_FORKS = 12  # open at once

UNKNOWN = r"\unknown"  # stands for a value that only TeX can know, such as the page number
_WORK_OF_A_CALL = 5
_ESCAPED = {OTHER + c: "\\" + c for c in "{}$&#%"} | {OTHER + "\\": r"\backslash"}
_TEST = re.compile(r"\\(@?if(?!f$)|If[A-Z]).+")


@dataclass
class Conditional:
    state: str = "testing"  # then "taken"


class Expander:
    def __init__(self, built_in: Mapping[str, Meaning]) -> None:
        self.built_in, self.names, self.scopes = dict(built_in), Names(), Scopes()
        self.reading = Reading(self.scopes)
        self.conditionals: list[Conditional] = []
        self.prefixes: set[str] = set()  # `\global` and the like, for the assignment that is being run
        self.after_assignment: list[Token] = []
        self.unexpanded = END  # the token after `\noexpand`
        self.arguments_due = 0  # of the last command that was passed on
        self.next_group: tuple[Mode | None, Token | None] = None, None  # the mode and the leak of its braces
        self.output: list[Token] = []  # of the running call, which a loop takes back
        self.characters = 0  # in the files opened so far
        self.documents = 0  # that have begun and not ended
        self.hooks: list[Token] = []  # to be run as the document begins
        self._work = self._granted = self._nesting = self._loops = 0
        self._call, self._groups, self._forks, self._conditionals = END, 1, 0, 0  # as the running call began
        self._seen: set[Token] = set()

    # Meanings

    def meaning(self, text: str) -> Meaning | None:
        """What running the token does. None if it is passed on."""
        meaning = self.scopes.values.get(text)
        if isinstance(meaning, Doubtful):
            # TeX stops at an undefined command, so where one is used, it has been defined.
            defined = [m for m in meaning.alternatives if self._is_defined(text, m) and m != RELAX]
            return defined[0] if len(defined) == 1 else meaning
        return meaning or self.built_in.get(text)

    def is_defined(self, text: str) -> bool | None:
        return self._is_defined(text, self.scopes.values.get(text)) if is_command(text) else True

    def _is_defined(self, text: str, meaning: Meaning | None) -> bool | None:
        if isinstance(meaning, Doubtful):
            answers = {self._is_defined(text, alternative) for alternative in meaning.alternatives}
            return answers.pop() if len(answers) == 1 else None
        if isinstance(meaning, Passed) and not meaning.is_declared and is_command(meaning.text):
            text = meaning.text
        elif meaning is not None:
            return True
        if text[0] == ACTIVE:
            return text == ACTIVE + "~"
        return ("@" in text and text in self.built_in) or self.names.defines(text)

    def is_conditional(self, text: str) -> bool:
        r"""Also of a package's own, such as `\if@twocolumn`. One that braces follow is a command with arguments."""
        meaning = self.meaning(text)
        if isinstance(meaning, Doubtful):
            return any(isinstance(m, Primitive) and m.kind == "conditional" for m in meaning.alternatives)
        if isinstance(meaning, Passed):
            return meaning.text.startswith(r"\if") and meaning.text != r"\iff"
        if meaning is None:
            return text.startswith(r"\if") and text != r"\iff" and self.reading.peek() != "{"
        return isinstance(meaning, Primitive) and meaning.kind == "conditional"

    @property
    def group(self) -> Group:
        return self.scopes.groups[-1]

    @property
    def source(self) -> Source:
        return self.reading.sources[-1]

    # Expansion

    def expand(self, token: Token, *, in_definition: bool = False) -> bool:
        """Expand `token` once, and say whether it could be. The result is read next."""
        if not is_command(token.text):
            return False
        if token is self.unexpanded:
            self.unexpanded = END
            return False
        meaning = self.meaning(token.text)
        is_held = in_definition and isinstance(meaning, Macro) and meaning.is_protected
        return not is_held and self._expand(token, meaning)

    def _expand(self, token: Token, meaning: Meaning | None) -> bool:
        if isinstance(meaning, Macro):
            if meaning.is_layout and self.group.mode != "math":
                return False
            self.call(meaning, token)
        elif isinstance(meaning, Primitive):
            if meaning.kind not in EXPANDABLE:
                return False
            self.run(meaning, token)
        elif (meaning or token.text.startswith(r"\if")) and self.is_conditional(token.text):
            self.run(self.built_in[r"\if@unknown"], token, token.text)
        elif isinstance(meaning, Doubtful) and any(isinstance(m, Macro) for m in meaning.alternatives):
            self._call_each(meaning, token)
        else:
            return False
        return True

    def run(self, meaning: Meaning, token: Token, name: str = "") -> None:
        if result := self._result(meaning, token, name):
            self.reading.push(result)

    def _result(self, meaning: Meaning, token: Token, name: str = "") -> Sequence[Token]:
        if not isinstance(meaning, Primitive):
            return []
        self.reading.spend(_WORK_OF_A_CALL)
        self._nesting += 1
        try:
            if self._nesting > MAX_NESTING:
                raise Runaway
            return meaning.run(self, renamed(token, name or meaning.name)) or []
        finally:
            self._nesting -= 1

    def call(self, macro: Macro, token: Token) -> None:
        here = partial(made_by, token)
        arguments = arguments_of(macro, self.reading, here) if macro.parameters else []
        self.unexpanded = END
        self.reading.spend(_WORK_OF_A_CALL + len(macro.body))
        if arguments is None:
            advice = f"what follows {written(token.text)} does not fit its definition"
            self.taint(fault("a macro without its arguments", advice, token))
            return
        _, file, line, column, within = here("")
        result: list[Token] = []
        for part in macro.body:
            if isinstance(part, str):
                result.append(Token(part, file, line, column, within))
            elif not isinstance(part, int):
                result.append(part)
            elif part < len(arguments):
                self.reading.spend(len(arguments[part]) // 16)
                result += arguments[part]
        self.reading.push(result)

    def next_expanded(self) -> Token:
        while self.expand(token := self.reading.next()):
            pass
        return token

    def expanded_group(self) -> list[Token]:
        r"""The tokens up to the closing brace, as `\edef` expands them."""
        tokens, depth = [], 1
        while (token := self.reading.take()) is not END:
            meaning = self.meaning(token.text)
            if isinstance(meaning, Primitive) and meaning.kind == "final" and token is not self.unexpanded:
                result = self._result(meaning, token)
                self.reading.spend(len(result))
                tokens += [part for part in result for _ in range(2 if part.text == "#" else 1)]
            elif not self.expand(token, in_definition=True):
                depth += (token.text == "{") - (token.text == "}")
                if not depth:
                    break
                tokens.append(token)
        return tokens

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        self.reading.push([*tokens, self._call.spelled("}")])
        return self.expanded_group()

    def text(self, tokens: Sequence[Token] | None) -> str:
        """What `tokens` spell once they are expanded: a name, or a list of options."""
        if tokens and any(is_command(token.text) for token in tokens):
            tokens = self.expanded(tokens)
        return "".join(written(token.text) for token in tokens or [] if token.text[0] != DIRECTIVE).strip()

    def name(self) -> str:
        return self.text(self.reading.argument())

    # What cannot be followed

    def fork(self, cause: Token, branches: Sequence[Sequence[Token]]) -> None:
        """Have every branch read, in doubt. One that ends in a macro may take the groups that follow as arguments."""
        following: list[Token] = []
        last = [self.meaning(branch[-1].text) for branch in branches if branch]
        for _ in range(max((len(m.parameters) for m in last if isinstance(m, Macro)), default=0)):
            if self.reading.peek() == "{":
                following += braced(self.reading.argument(), cause)
        tokens = [cause.spelled(FORK), cause]
        for branch in branches:
            tokens += [*branch, *following, cause.spelled(BRANCH)]
        self.reading.spend(len(self.scopes.groups))
        self.reading.push([*tokens[:-1], cause.spelled(JOIN)])

    def _call_each(self, meaning: Doubtful, token: Token) -> None:
        branches = []
        for alternative in meaning.alternatives:
            if isinstance(alternative, Macro):
                alias = rf"\alternative:{id(alternative)}"
                self.scopes.values[alias] = alternative
                branches.append([made_by(token, alias)])
        self.fork(doubt_about(token, meaning), [*branches, []])

    def taint(self, cause: Token) -> None:
        """Make the formula that is being read unread, if there is one."""
        if self.group.formula and not self.group.formula.fault:
            self.group.formula.fault = cause

    # Running commands

    def emit(self, token: Token) -> None:
        if not self.source.is_quiet:
            self.output.append(token)

    def execute(self, token: Token) -> None:
        is_unexpanded, meaning = token is self.unexpanded, self.meaning(token.text)
        if is_unexpanded:
            self.unexpanded = END
        elif self._expand(token, meaning):
            return
        if isinstance(meaning, Passed) and meaning.text != token.text and not is_command(meaning.text):
            token = renamed(token, meaning.text)
            meaning = self.built_in.get(meaning.text)
        if isinstance(meaning, Primitive):
            if meaning.kind not in EXPANDABLE:
                self.run(meaning, token)
            if self.after_assignment and meaning.kind in ("assignment", "count", "toks"):
                self.reading.back(self.after_assignment.pop())
        elif isinstance(meaning, Doubtful):
            self.taint(doubt_about(token, meaning))
            self.emit(token)
        elif not (is_unexpanded and isinstance(meaning, Macro)):
            is_alias = isinstance(meaning, Passed) and "undef" not in meaning.text
            self.pass_on(renamed(token, meaning.text) if isinstance(meaning, Passed) and is_alias else token)

    def pass_on(self, token: Token) -> None:
        text = token.text
        if text[0] != "\\":
            self.emit(token.spelled(_ESCAPED.get(text, written(text))))
            return
        if _TEST.fullmatch(text) and self.reading.peek() == "{":
            self._unknown_test(token)
            return
        if text == PARAGRAPH and self.group.opener == "$":  # TeX ends it here, with an error
            self.scopes.close()
        self.emit(token)
        self.arguments_due = ARGUMENTS.get(text, 0)
        if text == r"\sqrt" and (degree := self.reading.optional()) is not None:
            # With a degree it is a macro, which takes its argument before that is expanded.
            radicand = braced(self.reading.argument(), token)
            self.reading.push([token.spelled("["), *degree, token.spelled("]"), *radicand])
        elif text == r"\label":
            self.reading.optional("<", ">")  # beamer's overlay
        elif text in BOXES and self.group.formula:
            self.next_group = "text in math", None
        elif not text.startswith(FAULT) and (not self.is_defined(text) or HOOKS.fullmatch(text)):
            self.next_group = None, fault("an unknown macro", f"{text} may make a definition", token)

    def _unknown_test(self, token: Token) -> None:
        r"""Such as `\IfSubStr{a}{b}{yes}{no}`: any of its arguments may be run."""
        branches: list[list[Token]] = [[]]
        while self.reading.peek() == "{" and (argument := self.reading.argument()) is not None:
            branches.append([*argument, token.spelled(r"\relax")])
            if len(branches) > 9:
                break
        self.fork(undecided(token), branches)

    def _take_argument(self, token: Token) -> bool:
        r"""Count off an argument of a command like `\frac`. A macro is one argument, whatever it expands to."""
        text = token.text
        if text in (" ", "{", "*") or text[0] == DIRECTIVE:
            return False
        meaning = self.meaning(text)
        if isinstance(meaning, Macro) and all(p.kind in OPTIONAL for p in meaning.parameters):
            self.reading.push(braced([token], made_by(token, "")))
            return True
        self.arguments_due = max(0, self.arguments_due - (len(text) if text[0].isalpha() else 1))
        return False

    def open(self, source: Source) -> None:
        self.characters += len(source.mouth.text)
        self.reading.open(source)

    def tokens(self) -> Iterator[Token]:
        """Read the innermost open file to its end, with all that it opens."""
        reading, built_in, depth = self.reading, self.built_in, len(self.reading.sources)
        self._begin_call(END)
        while len(reading.sources) >= depth:
            is_from_file = not reading.pending
            if is_from_file and self.output:
                yield from self._flush()
            token = reading.take()
            text = token.text
            try:
                if token is END:
                    self._close_source()
                elif self.arguments_due and self._take_argument(token):
                    pass
                elif text[0] in "\\\0\1" or text in built_in:
                    if is_from_file or not (token.within or token in self._seen):
                        yield from self._flush()
                        self._begin_call(token, is_from_file=is_from_file)
                    if text != "{":
                        self.next_group = None, None
                    self.execute(token)
                    self.output += reading.passed_comments
                    reading.passed_comments.clear()
                elif text[0] == DIRECTIVE or not reading.sources[-1].is_quiet:
                    self.output.append(token)
                    if text != " ":
                        self.next_group = None, None
                    if is_from_file and text != " " and not self.arguments_due:
                        self.output += reading.take_text(built_in)
            except Runaway:
                self._give_up_call()
        yield from self._flush()

    def _flush(self) -> list[Token]:
        ready, self.output = self.output, []
        return ready

    def _close_source(self) -> None:
        source = self.source
        while len(self.scopes.forks) > source.forks:
            self.scopes.join()
        self.reading.close()
        self._begin_call(END)
        if source.at_end:
            source.at_end()

    def _begin_call(self, token: Token, *, is_from_file: bool = False) -> None:
        """A command that stands in a file, and was not met before, shows progress and gets a fresh allowance."""
        reading = self.reading
        self._work += self._granted - reading.allowance
        if self._work + reading.searched_in_vain > MAX_WORK + WORK_PER_CHARACTER * self.characters:
            limit = f"{MAX_WORK:,} tokens and {WORK_PER_CHARACTER} for each character"
            raise InputError(
                f"the paper's macros loop, miss their closers, or grow past {limit}", self._call.place
            )
        if is_from_file:
            self._seen.clear()
        self._seen.add(token)
        # Each loop halves the allowance, so that a paper that often calls one is still read quickly.
        reading.allowance = self._granted = (MAX_CALL_WORK >> min(self._loops, 5)) + self.characters // 4
        reading.untouched = len(reading.pending)
        self._call, self._conditionals = token if token is not END else self._call, len(self.conditionals)
        self._groups, self._forks = len(self.scopes.groups), len(self.scopes.forks)

    def _give_up_call(self) -> None:
        """Put one fault in the place of all that the running call has made."""
        token, self._loops = self._call, self._loops + 1
        del self.reading.pending[self.reading.untouched :], self.conditionals[self._conditionals :]
        while len(self.scopes.forks) > self._forks:
            self.scopes.join()
        while len(self.scopes.groups) > self._groups:
            self.scopes.close()
        self.output, self.arguments_due = [], 0
        self.names.is_complete &= not self.source.is_quiet
        advice = f"{written(token.text)} calls itself without end, or grows past {MAX_CALL_WORK:,} tokens"
        self.emit(fault("a macro that loops", advice, token))
        self._begin_call(END)

    def aside(self, text: str, file: str, line: int, group: Group) -> list[Token]:
        """The tokens of `text` with the meanings in force now. It leaves no trace on the reading of the paper."""
        groups, forks = list(self.scopes.groups), self.scopes.forks
        state = self.output, self.conditionals, self.arguments_due, self.next_group
        self.output, self.conditionals, self.arguments_due, self.scopes.forks = [], [], 0, []
        self.scopes.groups.append(group)
        self.open(Source(Mouth(text, file, line)))
        tokens = list(self.tokens())
        while len(self.scopes.groups) > len(groups):
            self.scopes.close()
        self.scopes.groups[:], self.scopes.forks = groups, forks
        self.output, self.conditionals, self.arguments_due, self.next_group = state
        return [*tokens, group.formula.fault] if group.formula and group.formula.fault else tokens


def made_by(call: Token, text: str) -> Token:
    """A token that the command `call` makes. It stands where the call does."""
    name, within = written(call.text), call.within
    is_new = name not in within and len(within) < MAX_NESTING and ":" not in name
    return Token(text, call.file, call.line, call.column, (*within, name) if is_new else within)


def renamed(token: Token, text: str) -> Token:
    return token if token.text == text else made_by(token, text)


def undecided(test: Token) -> Token:
    advice = (
        f"only TeX can decide {written(test.text)} at {test.place}: keep one branch, or define what it tests"
    )
    return fault("a conditional that cannot be followed", advice, test)


def doubt_about(token: Token, meaning: Doubtful) -> Token:
    reason = meaning.fault.text.partition("\n")[2]
    advice = f"the meaning of {written(token.text)} is in doubt: {reason.rpartition('in doubt: ')[2]}"
    return fault("a macro that cannot be followed", advice, token)
