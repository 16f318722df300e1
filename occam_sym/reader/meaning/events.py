"""Events in the prose: those that a sentence names, and those on which it makes its claim."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from occam_sym.reader.meaning import forms, hedges
from occam_sym.reader.meaning.facts import Definition, Fact
from occam_sym.reader.meaning.introductions import stated
from occam_sym.reader.meaning.names import key_of, symbol_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue, words_of
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.sentences import Mention
from occam_sym.reader.notation.syntax import Tree

_ENTRIES_BACK = 24
_CONDITIONS = re.compile(r"\b(condition\w+ (up)?on( the event( that)?)?|given that|having|under|once) $")
_NAMES = re.compile(
    r" (be|denote|as|to be) the ((good|bad|clean|nice|favou?rable|failure|concentration|following) )?event "
    r"(that |where |in which |on which |: )?"
)
_EVENT = re.compile(r"([EG]|\\math(cal|scr|bb)\{[A-Z]\}|\\xi|\\Omega)(_\S+)?")
_ON = re.compile(r"\b(on|under|assum\w+( that)?|suppose( that)?|if|when) (the (\w+ )?event )?$")
_OPENS = re.compile(
    r" ((now|then|thus|hence|therefore|so|finally|moreover|note that|observe that) (, )?)?"
    r"(?P<word>on|under|condition(ed|ally) on|if|when|(assume|suppose)( that)?) (the (\w+ )?event )?"
)
_HOLDS = re.compile(r" (holds|occurs) (, )?($|then |we |for )")
_CLAIMS = re.compile(r" ((, )?(we|it|for) |, $)")
_LEAVES = words_of(
    r"otherwise|else|while|whereas|but|outside|off|complement\w*|probability|average|expectation"
)


def mark_conditions(passage: Passage) -> None:
    """The formula of "conditioned on $X = m$" is supposed for its sentence, and not claimed."""
    for mention in passage.mentions:
        is_a_statement = mention.formula in passage.inline and passage.formulas.states(mention.formula)
        if is_a_statement and mention.cue is not Cue.MENTION and _CONDITIONS.search(mention.before):
            mention.cue = Cue.IF


def file_events(passage: Passage) -> None:
    for position, mention in enumerate(passage.mentions):
        if (
            mention.cue in (Cue.LET, Cue.DEFINE)
            and mention.is_in_own_voice
            and _NAMES.fullmatch(mention.after)
        ):
            _define(passage, mention, passage.mentions[position + 1 :])
    if passage.mentions:
        _suppose(passage, *passage.mentions)


def _define(passage: Passage, subject: Mention, later: Sequence[Mention]) -> None:
    """File "let $E$ be the event that $X_t > 0$ for all $t$" as a definition, if the sentence says no more."""
    habits, tree = passage.formulas.habits(subject.formula), passage.inline.get(subject.formula)
    name = tree and symbol_in(tree, habits)
    ranges = list(takewhile(lambda m: m.formula in passage.inline, later[1:]))
    joints = "$".join(mention.before for mention in ranges)
    if not (name and later) or len(ranges) < len(later) - 1 or later[-1].after.strip() not in ("", "holds"):
        return
    is_in_a_case = any(mention.cue is Cue.IF for mention in passage.mentions)
    if is_in_a_case or not re.fullmatch(r"( (holds )?for (all|every) (\$ and )*)?", joints):
        return
    steps = passage.steps[later[0].formula]
    is_plain = len(steps) == 1 and not (steps[0].conditions or steps[0].remarks or steps[0].doubt)
    body = passage.inline.get(later[0].formula) or (steps[0].tree if is_plain else None)
    body = body.args[0] if body and body.is_group(r"\{") and body.args else body
    if body is None or body.kind not in ("relation", "quantifier"):
        return
    heads = "".join(rf"\forall {passage.inline[mention.formula].latex} : " for mention in ranges)
    clause = parsed(rf"{name.latex} = \{{{heads}{body.latex}\}}", habits, body.at)
    region = passage.frame.case or passage.frame.region
    if clause.args and (definition := forms.abbreviation(name, clause.args[1], habits, stated(clause))):
        passage.scope.define(definition, region)


def _suppose(passage: Passage, mention: Mention, *later: Mention) -> None:
    """A sentence that opens with "on $E$" or "assume that $E$ holds" supposes the condition that defines E."""
    tree, opening = passage.inline.get(mention.formula), _OPENS.fullmatch(mention.before)
    name = tree and symbol_in(tree, passage.formulas.habits(mention.formula))
    if not (name and opening) or _LEAVES.search(passage.words) or hedges.DENIAL.search(passage.words):
        return
    is_a_place = opening["word"].endswith(("on", "under"))
    is_elsewhere = any(re.search(r"\b(on|under|if|when) (the \w+ )*$", other.before) for other in later)
    if is_elsewhere or not (_CLAIMS if is_a_place else _HOLDS).match(mention.after):
        return
    scope, lasts = passage.scope, mention.cue is Cue.ASSUME
    known = (entry.value for entry in scope.in_force(scope.generation(name.key).definitions, scope.now))
    definition = next((found for found in known if found.name.template == name.template), None)
    if definition is None or definition.name.latex != name.latex or definition.is_passing:
        return
    for condition in _conditions_of(definition.value):
        region = passage.frame.case_about(frozenset()) if lasts else passage.local
        fact = Fact(condition, definition.habits, stated(condition), at_every_outcome=False)
        fact = replace(fact, is_passing=lasts, is_unclear=definition.is_unclear)
        region.suppositions.append(fact)
        scope.add(fact, region)


def named_conditions(passage: Passage, mention: Mention) -> Iterator[Fact]:
    """The condition of an event that the sentence seems to suppose, wherever that was defined. No proof may use it."""
    tree, scope = passage.inline.get(mention.formula), passage.scope
    if tree is None or not tree.nodes or not _ON.search(mention.before):
        return
    is_an_event = " event " in mention.before or _EVENT.fullmatch(tree.latex.partition("=")[0])
    if not is_an_event or re.search(r"\^\{?c|\\bar", tree.latex[:20]):
        return
    habits, entries = passage.formulas.habits(mention.formula), scope.supposed[key_of(tree.node)]
    known = [e.value.value for e in entries[-_ENTRIES_BACK:] if isinstance(e.value, Definition)]
    for value in tree.args[1:2] if tree.signs == ("=",) else known[-1:]:
        yield from (Fact(condition, habits, stated(condition)) for condition in _conditions_of(value))


def _conditions_of(event: Tree) -> Iterator[Tree]:
    for part in event.args if event.text == r"\cap" else [event]:
        inside = part.args[0] if part.is_group(r"\{") and part.args else None
        if inside and inside.kind in ("relation", "quantifier", "logic"):
            yield inside
        elif inside and inside.text == "," and all(clause.kind == "relation" for clause in inside.args):
            yield from inside.args
        elif part.text == "intersection" and part.args and part.args[0].is_group(r"\{"):
            yield part
