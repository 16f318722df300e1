"""Files what a sentence claims, for later steps to use, and notes where the words leave a claim in doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from occam_sym.reader.layout.vocabulary import DEFINITIONS
from occam_sym.reader.meaning import continuity, forms, hedges, scenes
from occam_sym.reader.meaning.chances import chance_of
from occam_sym.reader.meaning.embedding import is_embedded
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.introductions import stated
from occam_sym.reader.meaning.names import free_letters, keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import DESCRIBED_AFTER, Cue
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.scope import Entry
from occam_sym.reader.meaning.sentences import SUPPOSING, Mention, mentions_in, sets_a_scene
from occam_sym.reader.notation.syntax import Tree

LIMITED = "the words around the step may rule this out"

MOST_GUARDS = 12

_ORDERS = ({"="}, {"=", r"\le", "<"}, {"=", r"\ge", ">"})


def file_claims(passage: Passage, mention: Mention) -> Iterator[Entry[Fact]]:
    """Each link of a chain is a result, and so is what the chain says of its two ends."""
    frame, scope, steps = passage.frame, passage.scope, passage.steps[mention.formula]
    regions = [
        region
        for region in (frame.case, passage.local, None if frame.is_running_text else frame.region)
        if region
    ]
    is_supposed = any(
        fact.formula is None for region in regions for fact in region.suppositions[-MOST_GUARDS:]
    )
    is_usable = mention.cue not in (Cue.GOAL, Cue.MENTION, Cue.EXISTS) and not frame.is_stating
    is_usable &= not scenes.CONTRADICTS.search(passage.words) and not hedges.ALTERNATIVES.search(
        passage.words
    )
    is_elsewhere = mention.is_in_a_scene or continuity.may_leave_a_case(passage.sentence)
    began = passage.began if is_elsewhere else 0
    if any(passage.steps[m.formula] for m in passage.mentions[: passage.mentions.index(mention)]):
        # In "here A, and on the complement B", even the sentence's own A is left behind.
        began = scope.tick() if steps and sets_a_scene(mention.before.partition(",")[2]) else began
    chance = chance_of(passage) if steps else None
    has_ranges_in_words = bool(hedges.RUNS_OVER.search(f"{passage.previous.words} {passage.words}"))
    reasons = [
        tree for m in passage.mentions if m.cue is Cue.SINCE and (tree := passage.inline.get(m.formula))
    ]
    for _, links in groupby(enumerate(steps), lambda pair: pair[0] - pair[1].position):
        chain = [reading for _, reading in links]
        for reading in chain:
            reading.time, reading.is_supposed = scope.tick(), is_supposed
            reading.chance, reading.has_ranges_in_words = chance, has_ranges_in_words
            reading.scene_began = began
            reading.described = _described(passage) if reading.declared.free else frozenset()
            if not reading.is_inline:
                reading.remarks += tuple(reason for reason in reasons if reason.kind == "relation")
        usable = [reading for reading in chain if is_usable and _is_a_result(reading)]
        for reading in chain:
            if "expect" not in reading.marks:
                reading.doubt = reading.doubt or _doubt(passage, mention, reading)
        scope.tick()
        claims = [(reading.tree, [reading]) for reading in usable]
        if len(usable) > 1 and usable == chain[-len(usable) :] and (whole := ends_of(chain)):
            claims.append((whole, chain))
        for tree, readings in claims:
            if entry := _filed(passage, mention, tree, readings):
                yield entry


def _described(passage: Passage) -> frozenset[str]:
    """The symbols to which words may give a range that no formula spells, as in "let p be the chance of rejecting"."""
    formulas, words = passage.formulas, f"{passage.previous.words} {passage.words}"
    if hedges.OTHER_ARITHMETIC.search(words) or hedges.EXTREME.search(words):
        return frozenset().union(*(keys_in(formulas.nodes(formula)) for formula in passage.sentence.formulas))
    mentions = (*mentions_in(passage.previous.parts, formulas.states), *passage.mentions)
    inline = (mention for mention in mentions if not mention.formula.environment)
    said = (
        mention for mention in inline if _says_more(mention, is_statement=formulas.states(mention.formula))
    )
    return frozenset().union(*(keys_in(formulas.nodes(mention.formula)) for mention in said))


def _says_more(mention: Mention, *, is_statement: bool) -> bool:
    """Whether the words around a formula do more than introduce its symbols as numbers."""
    if is_statement:
        return bool(DESCRIBED_AFTER.match(mention.after)) and not mention.is_plainly_described
    is_complete = bool(mention.description) or mention.after in (" ", " and ", " , ")
    return not (mention.is_plainly_described and is_complete and mention.cue in SUPPOSING)


def _doubt(passage: Passage, mention: Mention, reading: Reading) -> str:
    """Why a counterexample to the formula may be none to what the sentence says."""
    words, keys = passage.words, keys_in(reading.tree.nodes)
    if mention.cue is Cue.MENTION or scenes.CONTRADICTS.search(words) or hedges.SOLVES.search(words):
        return "the text does not seem to claim this"
    if not keys:
        is_other = hedges.OTHER_ARITHMETIC.search(f"{passage.previous.words} {words}") or any(
            re.search(r"\\mathbb\{(F|Z\}_)", passage.formulas.tree(formula).latex)
            for formula in (*passage.previous.formulas, *passage.inline)
            if not formula.environment
        )
        if scenes.BY_CONTRADICTION.search(f"{passage.previous.words} {words}"):
            return "it may be the contradiction that the proof is after"
        if mention.is_qualified:
            return LIMITED
        return "the text may mean another arithmetic" * bool(is_other)
    if reading.is_inline and forms.subjects_of(reading.tree, reading.habits):
        return "it gives the range of a symbol"
    is_described = any(
        (tree := passage.inline.get(other.formula)) and keys & keys_in(tree.nodes)
        for other in passage.mentions
        if other.cue is Cue.EXISTS
        or (not passage.formulas.states(other.formula) and not other.is_plainly_described)
    )
    frame = passage.frame
    is_supposed = any(
        fact.formula is None
        for region in (frame.case, passage.local)
        if region
        for fact in region.suppositions
    )
    is_supposed |= bool(scenes.LASTS.search(passage.previous.words)) and not any(
        map(passage.formulas.states, passage.previous.formulas)
    )
    is_limited = is_described or is_supposed or not mention.is_understood or scenes.OTHERWISE.match(words)
    return LIMITED * bool(is_limited or " only " in mention.after)


def _filed(passage: Passage, mention: Mention, tree: Tree, chain: Sequence[Reading]) -> Entry[Fact] | None:
    frame, local, first = passage.frame, passage.local, chain[0]
    conditions = dict.fromkeys(condition for reading in chain for condition in reading.conditions)
    own = tuple(Fact(condition, first.habits, stated(condition)) for condition in conditions)
    said = replace(stated(tree, tuple(reading.number for reading in chain)), line=first.at.line)
    quantified = frozenset().union(*(reading.quantified for reading in chain))
    variables = quantified | {key for key, _ in local.introduced} & free_letters(tree)
    is_sure = not frame.is_on_an_event and not (frame.case and frame.case.suppositions)
    case = frame.case.suppositions if frame.case and frame.states_a_theorem else []
    fact = Fact(tree, first.habits, said, (*case, *local.suppositions, *own), variables, False, is_sure)
    if not mention.is_understood:
        return None
    is_passing = bool(frame.case and frame.case.suppositions) and not frame.states_a_theorem
    is_unclear = not continuity.is_left_as_stated(mention.after) or is_embedded(passage, mention)
    fact = replace(fact, is_passing=is_passing, is_unclear=is_unclear)
    if frame.states_a_theorem:
        if mention.is_in_a_scene:
            fact = replace(fact, guards=(*fact.guards, Fact(None, first.habits, said)))
        frame.statements.append((fact, first.formula.labels))
        frame.claiming += [local] * (local not in frame.claiming)
        return None
    is_confined = any(guard.formula is None for guard in fact.guards) or len(fact.guards) > MOST_GUARDS
    if (
        is_confined
        or mention.is_in_a_scene
        or any(generation.definitions for _, generation in local.introduced)
    ):
        return passage.scope.add(
            replace(fact, guards=own, variables=quantified, at_every_outcome=False), local
        )
    if frame.has_items and first.is_inline and forms.subjects_of(tree, first.habits):
        return passage.scope.add(fact, frame.case_about(fact.keys))  # a range that tells the items apart
    return passage.scope.add(fact, frame.case or frame.region)


def _is_a_result(reading: Reading) -> bool:
    is_claimed = reading.role not in ("definition", "hypothesis") and "expect" not in reading.marks
    is_whole = not reading.tree.fault and all(side.nodes for side in reading.tree.args)
    return is_claimed and is_whole and not reading.doubt


def ends_of(chain: Sequence[Reading]) -> Tree | None:
    """What a chain says of its first and its last side."""
    signs = {
        "=" if sign in DEFINITIONS else sign for reading in chain for sign in reading.tree.signs or ("",)
    }
    if not any(signs <= order for order in _ORDERS) or any(
        reading.tree.kind != "relation" for reading in chain
    ):
        return None
    sign = next(s for s in ("<", ">", r"\le", r"\ge", "=") if s in signs)
    first, last = chain[0].tree.args[0], chain[-1].tree.args[1]
    between = replace(chain[0].tree.nodes[len(first.nodes)], text=sign)
    return Tree("relation", [*first.nodes, between, *last.nodes], "", (first, last), signs=(sign,))
