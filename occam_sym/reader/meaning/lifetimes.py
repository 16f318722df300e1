"""How long a supposition lasts, and under which conditions it holds.

`quantified` has the letters after the "for all" of its sentence.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from occam_sym.reader.meaning import continuity, hedges, scenes
from occam_sym.reader.meaning.contents import keys_outside_means
from occam_sym.reader.meaning.embedding import is_embedded
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.introductions import Introducer, stated
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import Name, free_letters, keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.scope import Region
from occam_sym.reader.meaning.sentences import Mention
from occam_sym.reader.meaning.spaces import is_interval
from occam_sym.reader.notation.syntax import Tree

_CONDITIONING = re.compile(r"\\mid|\\mathbb\{[EP]\}_")
_SURELY = re.compile(" (almost surely|a s|with probability one) (,|then|and) ")


def introducer_for(
    passage: Passage,
    quantified: frozenset[str],
    mention: Mention,
    clause: Tree,
    cue: Cue | None,
    names: Sequence[Name],
    equation: tuple[Name, Tree] | None,
    reading: Reading | None,
) -> Introducer:
    """An `Introducer` for one supposed clause, set up with the region and the conditions under which it holds."""
    frame, habits, keys = passage.frame, passage.formulas.habits(mention.formula), keys_in(clause.nodes)
    cue = Cue.IF if mention.is_restricting and cue is Cue.FOR_ALL else cue
    # "Let n = 100" and "with eta = 1/T" pick one value of a parameter, where "let c = 2x" names a new quantity.
    is_a_choice = (
        equation is not None
        and cue is not Cue.DEFINE
        and (not keys_in(equation[1].nodes) or are_parameters(names))
    )
    sets_the_scene = cue is Cue.WHERE and mention is passage.mentions[0]
    is_in_a_scene = mention.is_in_a_scene and clause.kind == "relation"
    is_in_a_scene &= equation is None or is_a_choice or sets_the_scene
    is_example = is_a_choice and frame.is_running_text and all(name.is_plain for name in names)
    is_one_value = is_example or (is_a_choice and not keys - {names[0].key} and frame.block.is_proof)
    # Under a heading of its own, "let r < 1" opens a case, where "let r > 0" only says what r is.
    is_a_case = frame.has_items and not equation and _narrows(clause) and not are_parameters(names)
    is_a_case |= _narrows(clause) and mention.before.endswith(" consider ")
    is_passing = is_in_a_scene or is_a_case or is_one_value
    region = region_for(
        passage,
        quantified,
        cue,
        names,
        keys,
        is_passing=is_passing,
        is_standing=_is_standing(clause, names, equation),
    )
    if is_example and region is frame.paper:
        region = frame.region
    has_a_law = any(passage.scope.symbol(key, passage.scope.now).has_law for key in keys)
    is_an_event = cue is Cue.IF and not _is_about_every_outcome(passage, mention, keys)
    is_an_event |= is_in_a_scene or (region is frame.case and frame.block.is_proof)
    is_an_event |= cue is Cue.ASSUME and (frame.is_on_an_event or has_a_law)
    earlier = passage.mentions[: passage.mentions.index(mention) + 1]
    # In "let A and B be events with A in B", the inclusion is about every outcome.
    is_of_events = clause.signs in ((r"\subset",), (r"\subseteq",)) and mention.describes
    is_on_one = any(scenes.ON_AN_EVENT.search(other.before) for other in earlier)
    is_an_event |= is_on_one and not (are_parameters(names) or is_of_events)
    # An induction hypothesis holds at one index, as an event does at one outcome.
    is_an_event |= cue is Cue.ASSUME and "induct" in f"{passage.previous.words} {passage.words}"
    guards = [Fact(tree, habits, stated(tree)) for tree in reading.conditions] if reading else []
    variables = reading.quantified if reading else frozenset()
    used = quantified & free_letters(clause)
    # "For all i in S, assume x_i > 0" outlasts the sentence, and takes the range of i with it.
    if (
        region is not passage.local
        and cue in (Cue.ASSUME, Cue.LET, Cue.WHERE)
        and not any(n.latex in used for n in names)
    ):
        guards += [
            f for f in passage.local.suppositions if f.keys & used or (f.formula and not f.keys & quantified)
        ]
        variables |= used
    if equation:
        guards = [guard for guard in guards if _limits_a_definition(guard, clause, variables)]
    said = stated(clause, (reading.number,) if reading else ())
    is_passing = region is frame.case and (is_passing or cue in (Cue.ASSUME, Cue.IF, Cue.CHOOSE))
    model = Fact(
        None,
        habits,
        said,
        tuple(guards),
        variables,
        at_every_outcome=not is_an_event,
        is_passing=is_passing,
    )
    limits = [mention, *(other for other in passage.mentions if other.cue is Cue.FOR_ALL)]
    is_unclear = clause.kind == "relation" and not all(continuity.is_left_as_stated(m.after) for m in limits)
    # As in "suppose that, after a burn-in, a_t < 1".
    is_unclear |= bool(re.search(r"\b(suppose|assume) that , (?!for (all|any|every|each))\w", mention.before))
    is_unclear |= bool(hedges.ROUGHLY.search(mention.before) or hedges.EXCEPTS.search(passage.previous.words))
    is_unclear |= cue is Cue.DEFINE and bool(hedges.LIMITS_A_DEFINITION.match(mention.after))
    is_unclear |= clause.kind == "relation" and is_embedded(passage, mention)
    return Introducer(passage.scope, region, habits, replace(model, is_unclear=is_unclear))


def _is_about_every_outcome(passage: Passage, mention: Mention, keys: frozenset[str]) -> bool:
    r"""Whether an "if" supposes a thing surely, as in "if $X \ge 0$, then $\mathbb{E}[X] \ge 0$".

    That claim has X only under a mean, so it cannot be about the outcomes of a case.
    """
    if _SURELY.match(mention.after):
        return True
    claims = [step.tree for steps in passage.steps.values() for step in steps]
    drawn = {key for key in keys if is_usually(Custom.RANDOM, key.rstrip("_"))}
    is_a_rule = (
        mention.before in (" if ", " and ")
        and passage.words.startswith("if ")
        and not passage.frame.block.is_proof
        and bool(drawn and claims)
    )
    # A variable that has a law cannot be given another range, so the "if" picks outcomes.
    is_a_rule &= not any(passage.scope.symbol(key, passage.scope.now).has_law for key in drawn)
    # A conditional mean is random itself.
    return is_a_rule and all(
        drawn <= keys_in(claim.nodes) - keys_outside_means(claim) and not _CONDITIONING.search(claim.latex)
        for claim in claims
    )


def region_for(
    passage: Passage,
    quantified: frozenset[str],
    cue: Cue | None,
    names: Sequence[Name],
    keys: frozenset[str],
    *,
    is_passing: bool = False,
    is_standing: bool = False,
) -> Region:
    """The region in which a supposition holds.

    One that `is_passing` belongs to an example or a scene, and ends with it. One that `is_standing` outlasts its
    section.
    """
    frame, kind, words = passage.frame, passage.frame.block.kind, passage.words
    if cue is Cue.FOR_ALL or (cue is Cue.IF and not words.startswith("case")):
        return passage.local
    if cue in (Cue.CHOOSE, Cue.WHERE) and passage.local.suppositions and not quantified:
        return passage.local
    if kind in ("definition", "assumption"):
        is_lasting = cue is Cue.DEFINE or (kind == "assumption" and cue is not Cue.LET)
        is_lasting &= not scenes.FOR_A_WHILE.search(frame.block.title.words)
        return frame.paper if is_lasting else frame.region
    if frame.is_running_text and not frame.case and not is_passing:
        is_named = cue in (Cue.LET, Cue.WHERE) and is_standing
        if (
            cue is Cue.DEFINE
            or is_named
            or (scenes.FOR_THE_WHOLE_PAPER.search(words) and are_parameters(names))
        ):
            return frame.paper
    if (is_passing or cue in (Cue.ASSUME, Cue.IF, Cue.CHOOSE)) and (kind != "theorem" or frame.has_items):
        return frame.case_about(keys)
    return frame.case or frame.region


def are_parameters(names: Sequence[Name]) -> bool:
    """Whether these letters usually keep one meaning through a paper."""
    letters = [name.latex for name in names]
    return bool(names) and all(
        letter == "n" or (is_usually(Custom.PARAMETER, letter) and not is_usually(Custom.INDEX, letter))
        for letter in letters
    )


def _narrows(clause: Tree) -> bool:
    """Whether it is one inequality that says more than that something is positive."""
    is_positive = clause.signs in ((">",), (r"\ge",)) and clause.args[1].latex == "0"
    return len(clause.signs) == 1 and clause.signs[0] in ("<", ">", r"\le", r"\ge") and not is_positive


def _is_standing(clause: Tree, names: Sequence[Name], equation: tuple[Name, Tree] | None) -> bool:
    """Whether it may hold for the whole paper: a letter with a hat or an index, or a parameter in its usual range."""
    are_decorated = bool(names) and not any(re.fullmatch(r"\\?[A-Za-z]+", name.head) for name in names)
    if equation:
        return are_decorated and bool(keys_in(equation[1].nodes))
    numerals = {part.text for part in clause.subtrees() if part.kind == "number"}
    return (are_decorated or are_parameters(names)) and numerals <= {"0", "1"}


def _limits_a_definition(guard: Fact, definition: Tree, variables: frozenset[str]) -> bool:
    """With "for x > 0", `f(x) = x` defines f in part. The range of an index or of a parameter limits nothing."""
    formula, arguments = guard.formula, free_letters(definition.args[0])
    if formula is None or not guard.keys & arguments:
        return formula is not None and not guard.keys & variables
    if formula.signs not in ((r"\in",), ("=",)) or formula.args[0].latex not in arguments:
        return True
    members = formula.args[1]
    return is_interval(members) or (formula.signs == ("=",) and members.kind != "list")
