"""Files what the words around a symbol say of it: its kind, its properties, and what it may depend on."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from occam_sym.reader.meaning import forms, hedges, joint_laws, patterns, processes
from occam_sym.reader.meaning.facts import DIFFERENCES, Fact, Symbol
from occam_sym.reader.meaning.introductions import Introducer, stated
from occam_sym.reader.meaning.letters import Custom, is_capital, is_usually
from occam_sym.reader.meaning.names import Name, free_letters
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.sentences import SUPPOSING, Mention
from occam_sym.reader.meaning.subjects import is_subject
from occam_sym.reader.meaning.unsaid.reasons import reasons_in
from occam_sym.reader.notation.syntax import Tree

_MOST_PARAMETERS = 6
_MOST_DESCRIBING_FORMULAS = 3
_FIXES = re.compile(r" (fix|fixed)( an?| any| some)?( hypothesis| function| classifier| predictor)? $")
_CHANGES_LITTLE = re.compile(
    r"\b((where|that) changing (any one|one|any|a single) (argument|coordinate|variable|input) changes \$ by at most"
    r"|(let|suppose|assume)( that)? \$ (has|have|satisf(y|ies)) (the )?bounded differences? (property |condition )?"
    r"with( (constants?|parameters?|bounds?))?) \$ ([.;]|, then|$)"
)
_SAYS_BOUNDED = (
    r"changing (\w+ ){2,3}changes \$ by at most"
    r"|(has|have|satisf(y|ies)) (the )?bounded differences? (property |condition )?with( (parameters?|bounds?))?"
)
_VARIES_WITH = re.compile(
    r" ((is|may|can|to|allowed) ){0,3}((grow|scale|depend|increase|decrease|shrink|decay)s?|vary|varies|proportional)"
    r" (\w+ly )?(with|on|in|to|as|like) "
)
_NAMES = re.compile(r"\b(write \$ as|use \$ to denote) ")
_INTRODUCING = (Cue.LET, Cue.FOR_ALL)
_LONGEST_PHRASE = 90  # characters
_PHRASE = r"(?P<phrase>((?!(an?|the|any|every|of) )[\w$]+ ){1,6})$"
_INTRODUCES = re.compile(
    rf"\b((consider|fix|given) (an?|any|two)( sequence of)?|for (any|every|each|all)|consider|given) {_PHRASE}"
)
_BEFORE_A_LIST = re.compile(
    r"\b(for|consider|given|fix) (an?|any|all|every|(any )?two)? ?"
    r"(?P<phrase>(\w+ ){0,5}(variables?|distributions?|measures?|vectors?) )$"
)
_GOES_ON_DESCRIBING = re.compile(" (with|on|over|in|taking|of|,) ")
_MENTIONS = re.compile(rf"(^|\b(an?|the|any|every|each|all|of|two|for|given|consider)) {_PHRASE}")
_TAKES_A_CONSTANT = re.compile(" (smooth|lipschitz|strongly convex|sub ?gaussian) ")
_ENDS_A_NOUN_PHRASE = re.compile(r" ($|[,;:]|and |we |it |with )")
_SAYS_IS = re.compile(
    r"^ (s )?((is|are) (assumed|supposed|known) to be |l(ie|ies) |belongs? |(?=with |takes? values ))"
)
_OTHER_WORDS = re.compile(
    r" (so|thus|hence|therefore|by|since|because|as|for|which|that|it|this|on(?! \$)) .*"
)
_DEPENDS_ON_DATA = re.compile(
    r" (, )?(\w+ ){0,3}depend(s|ing|ent)? on (the |all )(\w+ )?(sample|data|past|history|noise)"
)
_OPENS_A_REASON = re.compile(
    r"\b(since|because|(^|,) as|(fact|recall(ing)?|not(e|ing)|observe|us(e|es|ed|ing)) that|using) "
    r"(the (functions? |(random )?variables? )?|each |every )?$"
)
_NAMED_PROPERTY = re.compile(
    r"\b(?:by|from|us\w+|to) (?:the )?(convexity|concavity|independence) of (?:the )?$"
)
_ADJECTIVES = {"convexity": "convex", "concavity": "concave"}
_ENDS_A_REASON = re.compile(r" (s )?($|[,;:)]|we |and (?!$)|that |it )")
_SAID_INDEPENDENT = re.compile(
    r" (s )?are ((?P<alike>i i d|iid|independent (, |and )?identically distributed)|(mutually )?independent)"
    r"( random variables)? ($|[,;:)]|we |and |with )"
)
_LIMITS_A_REASON = re.compile(r"\b(given|condition\w*|as if|would|were)\b")


def describe(
    passage: Passage,
    introducer: Introducer,
    mention: Mention,
    clause: Tree,
    names: Sequence[Name],
    cue: Cue | None,
) -> None:
    # The adjective of "a nonnegative $L$-smooth function" is not about L.
    phrase = "" if _TAKES_A_CONSTANT.match(mention.after) else mention.description
    is_supposed = cue in SUPPOSING or cue is Cue.DEFINE
    if not is_supposed and clause.kind != "relation":
        _give_reason(passage, introducer, mention, clause, names)
    if not hedges.DENIAL.search(passage.words):
        _give_hearsay(passage, introducer, mention, clause, names)
    sides = clause.args if clause.kind == "relation" else (clause,)
    subject = next((side for side in sides if forms.names_in(side, introducer.habits)), None)
    if phrase and subject and not hedges.DENIAL.search(phrase):
        is_told = (
            (is_supposed or cue is None or bool(_NAMES.search(f"{mention.before}${mention.after}")))
            and mention.is_in_own_voice
            and not hedges.QUALIFIES.search(mention.after[:60])
            and f"{phrase} or " not in mention.after
            and not hedges.NO_COUNT.match(mention.after)
            and (not _has_a_verb(mention) or is_subject(passage, mention))
        )
        given = introducer.describe(subject, names, phrase, mention.after, with_facts=is_told)
        passage.understood |= {
            (mention.formula, pattern) for pattern in given or () if mention.after != " and "
        }
        is_limited = " given " in mention.after or "condition" in mention.after
        is_limited |= bool(re.match("given (the|an?) |condition", passage.words))
        is_limited |= bool(patterns.PARTLY_INDEPENDENT.search(mention.after))
        is_drawn = given is not None or phrase.endswith("events")
        if (
            is_told
            and is_drawn
            and not is_limited
            and not joint_laws.give_copies(passage, introducer, mention, subject)
        ):
            joint_laws.give_pairs(passage, introducer, mention)
            if patterns.DESCRIBED_AS_INDEPENDENT.search(phrase):
                joint_laws.give_independence(passage, introducer, mention, subject)
    if cue is Cue.LET and mention.is_in_own_voice:
        joint_laws.give_densities(passage, introducer, mention)
    _note_from_neighbours(passage, introducer, mention, names)
    if is_supposed and mention.is_in_own_voice and is_subject(passage, mention):
        _give_properties(passage, introducer, mention, clause, names)
    if cue in _INTRODUCING and mention.is_in_own_voice:
        _give_adjectives(passage, introducer, mention, clause, names)
    if is_supposed and (not mention.is_plainly_described or cue is Cue.EXISTS):
        introducer.suppose(None)
    is_explained = bool(
        patterns.DESCRIBED_AFTER.match(mention.after) or patterns.ABBREVIATES.match(mention.after)
    )
    later = passage.mentions[passage.mentions.index(mention) + 1 :][:_MOST_DESCRIBING_FORMULAS] * is_explained
    about = {
        letter
        for m in later
        if m.formula in passage.inline
        for letter in free_letters(passage.inline[m.formula])
    }
    members = (passage.inline.get(m.formula) for m in later if m.cue is Cue.FOR_ALL)
    subjects = {name.latex for name in names}  # a set does not depend on what runs over it
    about -= {t.args[0].latex for t in members if t and t.signs == (r"\in",) and t.args[1].latex in subjects}
    # Nor does Y depend on the t of "with Pr(Y > t) < c for all t > 0".
    for first, second in pairwise(later):
        if (
            second.cue is Cue.FOR_ALL
            and passage.formulas.states(first.formula)
            and second.formula in passage.inline
        ):
            about -= {
                name.latex for name in forms.subjects_of(passage.inline[second.formula], introducer.habits)
            }
    said = " ".join(passage.inline[m.formula].latex for m in later if m.formula in passage.inline)
    # Nor does a function depend on the x of "with f(x) > 0".
    about -= {x for subject in subjects for x in re.findall(rf"(?<!\w){re.escape(subject)}\((\w)\)", said)}
    if processes.process_of(clause):  # the i of "X_1, ..., X_n with X_i > 0" only runs over the family
        trees = [passage.inline[m.formula] for m in later if m.formula in passage.inline]
        about -= processes.indices_in(trees, {name.key for name in names})
    is_particular = cue is Cue.EXISTS or (
        is_supposed and cue is not Cue.FOR_ALL and bool(patterns.SINGLES_OUT.search(phrase))
    )
    # What is said of "a suboptimal arm $i$" is not said of every i.
    is_of_a_kind = (
        cue in (Cue.LET, Cue.DEFINE) and len(phrase.split()) > 2 and not mention.is_plainly_described
    )
    is_particular |= is_of_a_kind and all(is_usually(Custom.INDEX, name.latex) for name in names)
    for name in names:
        own = {name.latex, *(argument.latex for argument in name.arguments)}
        behind = (
            frozenset(x for x in about if is_usually(Custom.INDEX, x) or (name.is_plain and is_supposed))
            - own
        )
        is_from_data = (
            is_explained
            and bool(patterns.FROM_DATA.search(mention.after))
            and not _is_a_count(name, introducer)
        )
        is_from_data |= bool(_DEPENDS_ON_DATA.match(mention.after))
        symbol = Symbol(
            is_random=is_from_data, is_particular=is_particular and name.is_plain, depends_on=behind
        )
        introducer.note(name.key, symbol)
        if subject and (family := processes.process_of(subject)) and family.last:
            introducer.note(name.key, Symbol(last_indices=frozenset([family.last])))
        if name.latex in ("f", "g", "h") and _FIXES.search(mention.before) and not is_explained:
            introducer.note(name.key, Symbol(introducer.said(f"{name.latex} is fixed")))


def _has_a_verb(mention: Mention) -> bool:
    return bool(re.match(" (is|are|be) ", mention.after))


def _adjectives(passage: Passage, mention: Mention, after: re.Pattern[str]) -> tuple[str, list[Tree]]:
    """The words of "an $L$-smooth function $f$" as if they followed "$f$ is", if they come `after` such words."""
    earlier = passage.mentions[: passage.mentions.index(mention)][-1:]
    constants = [passage.inline[m.formula] for m in earlier if m.formula in passage.inline]
    has_a_constant = bool(constants) and bool(_TAKES_A_CONSTANT.match(mention.before))
    before = f"{earlier[0].before}${mention.before}" if has_a_constant else mention.before
    found = after.search(before[-_LONGEST_PHRASE:])
    is_whole = found is not None and _ENDS_A_NOUN_PHRASE.match(mention.after)
    return (f" is {found['phrase']}; " if found and is_whole else ""), constants * has_a_constant


def _give_adjectives(
    passage: Passage, introducer: Introducer, mention: Mention, clause: Tree, names: Sequence[Name]
) -> None:
    """In "for distributions $P$ and $Q$ on $S$", the words before the list and after it describe each member."""
    first, *_, last = joint_laws.listed_with(passage, mention) * 2
    words, formulas = _adjectives(passage, first, after=_INTRODUCES)
    before = _BEFORE_A_LIST.search(first.before[-_LONGEST_PHRASE:])
    is_plain = mention.is_understood and not mention.is_in_a_scene
    # After "for", the facts end with the sentence, and words that limit them would not be understood.
    if before and _GOES_ON_DESCRIBING.match(last.after) and (is_plain or mention.cue is Cue.FOR_ALL):
        rest, later = _words_after(passage, last)
        head = f" is {before['phrase']}"
        given = introducer.give_properties(clause, names, head + rest[1:], later)
        for found in filter(
            None, (re.search(rf"(?<= )(?:{words})(?= )", head + rest[1:]) for words in given)
        ):
            cut = max(0, len(head) - found.start())  # the list stands there in the sentence
            pieces = (found[0][:cut].strip(), found[0][cut:].strip())
            passage.understood |= {(last.formula, re.escape(piece)) for piece in pieces if piece}
        if given:
            return
    if is_plain and (first is mention or first.description.endswith("s")):
        given = introducer.give_properties(clause, names, words, formulas)
        passage.understood |= {(last.formula, pattern) for pattern in given}


def _give_hearsay(
    passage: Passage, introducer: Introducer, mention: Mention, clause: Tree, names: Sequence[Name]
) -> None:
    """Whatever any sentence calls the symbol. No proof may use that, but a step that fails is tried with it."""
    introducer = Introducer(
        introducer.scope, introducer.scope.hearsay, introducer.habits, introducer.prototype
    )
    if is_subject(passage, mention) or mention.before.endswith(" sequence of "):
        _give_properties(passage, introducer, mention, clause, names, is_hearsay=True)
    introducer.give_properties(clause, names, *_adjectives(passage, mention, after=_MENTIONS))
    if patterns.INDEPENDENT.search(mention.description or mention.before[-_LONGEST_PHRASE:]):
        is_alike = bool(re.search("i i d|iid|identically", f"{mention.description} {mention.before}"))
        subject = clause.args[0] if clause.kind == "relation" else clause
        introducer.suppose(subject, property="independent", is_alike=is_alike)
        introducer.region.suppositions.clear()


def _give_reason(
    passage: Passage, introducer: Introducer, mention: Mention, clause: Tree, names: Sequence[Name]
) -> None:
    """In "since f is convex" and "by the convexity of f", the paper says so, though it does not suppose it."""
    if _LIMITS_A_REASON.search(passage.words) or hedges.DENIAL.search(passage.words):
        return
    if reasons_in(passage.words) & reasons_in(passage.previous.words, even_if_denied=True):
        return  # the sentence before says how far the property holds, and what is understood of that is filed
    is_local = passage.local.suppositions or mention.is_in_a_scene or passage.frame.is_on_an_event
    region = passage.local if is_local else introducer.region
    introducer = Introducer(introducer.scope, region, introducer.habits, introducer.prototype)
    position = passage.mentions.index(mention)
    first = passage.mentions[position - 1] if position and mention.before == " and " else mention
    pair = [
        passage.inline[m.formula].latex
        for m in passage.mentions[position - (first is not mention) : position + 1]
        if m.formula in passage.inline
    ]
    noun = _NAMED_PROPERTY.search(first.before)
    if noun and noun[1] != "independence" and _ENDS_A_REASON.match(mention.after):
        introducer.give_properties(clause, names, f" is {_ADJECTIVES[noun[1]]} , ", [])
    elif not noun and _OPENS_A_REASON.search(first.before):
        _give_properties(passage, introducer, mention, clause, names)
    is_named = noun and noun[1] == "independence" and _ENDS_A_REASON.match(mention.after)
    said = _OPENS_A_REASON.search(first.before) and _SAID_INDEPENDENT.match(mention.after)
    if is_named or said:
        subject = parsed(", ".join(pair), introducer.habits, clause.at)
        for name in forms.names_in(subject, introducer.habits):
            introducer.note(name.key, Symbol(is_random=True))
        introducer.suppose(subject, property="independent", is_alike=bool(said and said["alike"]))


def _note_from_neighbours(
    passage: Passage, introducer: Introducer, mention: Mention, names: Sequence[Name]
) -> None:
    """The formulas after a symbol may say what it is: "both $d \\times d$", or "$d$ grows with $n$"."""
    later = passage.mentions[passage.mentions.index(mention) + 1 :][:_MOST_DESCRIBING_FORMULAS]
    trees = [passage.inline[other.formula] for other in later if other.formula in passage.inline]
    shape = next((tree for tree in trees if re.fullmatch(r"[a-zA-Z]\\times [a-zA-Z]", tree.latex)), None)
    for name in names:
        if shape and is_capital(name.letter.text) and not is_usually(Custom.NUMBER, name.letter.text):
            known = passage.scope.generation(name.key).sorts
            if not any(passage.scope.in_force(known, passage.scope.now)):
                introducer.give_sort(name, "matrix", f"{name.latex} is {shape.latex}")
        if trees and _VARIES_WITH.fullmatch(mention.after):
            introducer.note(name.key, Symbol(depends_on=free_letters(trees[0])))


def _words_after(passage: Passage, mention: Mention) -> tuple[str, list[Tree]]:
    """The rest of the sentence, with a `$` for each formula, and those formulas."""
    later = passage.mentions[passage.mentions.index(mention) + 1 :]
    read = list(takewhile(lambda other: other.formula in passage.inline, later[:_MOST_PARAMETERS]))
    runs = [*(other.before for other in later[: len(read) + 1]), (later or [mention])[-1].after]
    words = "$".join(runs[: len(read) + 1]) + "$ " * (len(read) < len(later))
    return words, [passage.inline[other.formula] for other in read]


def _give_properties(
    passage: Passage,
    introducer: Introducer,
    mention: Mention,
    clause: Tree,
    names: Sequence[Name],
    *,
    is_hearsay: bool = False,
) -> None:
    last = joint_laws.listed_with(passage, mention)[-1]
    mention = last if re.match(" (be|are) ", last.after) else mention  # as in "let $p$ and $q$ be"
    words, formulas = _words_after(passage, mention)
    if is_hearsay:  # what follows a property need not be understood
        introducer.give_properties(
            clause, names, _OTHER_WORDS.sub(" ; ", _SAYS_IS.sub(" is ", words)), formulas
        )
        return
    given = introducer.give_properties(clause, names, words, formulas)
    passage.understood |= {(mention.formula, pattern) for pattern in given}


def note_bounded_differences(passage: Passage, first: Mention, second: Mention) -> None:
    function, width = passage.inline.get(first.formula), passage.inline.get(second.formula)
    words = f"{first.before}${first.after}${second.after}"
    if not (function and width and _CHANGES_LITTLE.search(words) and first.is_in_own_voice):
        return
    function = function.args[0] if function.text == ":" else function
    if not function.is_plain_letter or passage.formulas.states(second.formula):
        return
    members = width.items()  # of "c_1, ..., c_n"
    latex = f"{members[0].text}_i" if any(member.is_dots for member in members) else width.latex
    habits, region = passage.formulas.habits(first.formula), passage.frame.case or passage.frame.region
    introducer = Introducer(passage.scope, region, habits, Fact(None, habits, stated(function)))
    introducer.suppose(parsed(f"{function.latex}, {latex}", habits, function.at), property=DIFFERENCES)
    passage.understood.add((first.formula, _SAYS_BOUNDED))


def _is_a_count(name: Name, introducer: Introducer) -> bool:
    return name.latex.islower() and name.key in introducer.habits.paper.counts
