"""Finds the statements that stand on their own, as those of a textbook do: "Let X be ... Then ...".

Every word of such a statement either became a fact or says nothing, so no fact about its letters has been missed.
"""

import re
from collections.abc import Iterator

from occam_sym.reader.meaning import forms
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters, keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue, words_of
from occam_sym.reader.meaning.processes import process_of, unbracketed
from occam_sym.reader.meaning.roles import DEFINING
from occam_sym.reader.meaning.sentences import SUPPOSING, Mention, sets_a_scene
from occam_sym.reader.notation.syntax import Tree

_REASON = re.compile(
    r" by (the |an? )?(((?!on |for |if |when )\w+ ){1,4}(inequality|lemma|theorem|bound|rule|law|property)"
    "|data processing|linearity|cauchy schwarz|jensen|markov|hoeffding|pinsker)"
    "( of (total )?(expectation|probability|variance))? "
)
# These name the way to the claim, and may have a formula in them or right after them.
_METHOD = re.compile(
    r" (?:((the|an?) )?((?!and |for |with |that |if )\w+ ){0,4}(inequality|lemma|theorem|bound|method|formula|identity"
    r"|computation|calculation|symmetri[sz]ation) (gives|yields|implies|shows|states|says|reads|asserts|tells us)"
    r"|(applying|using) (the )?(\w+ ){1,3}(inequality|lemma|bound) to|conditioning on|(optimi|minimi)[sz]ing over"
    r"|since (the|a|every|any) (logarithm|exponential|square( root)?|absolute value|norm|mean(?= minimi)"
    r"|(?<!the )probability)( (?!and |for )\w+){1,7}(?= ,)|(the )?conditional (version|form) of"
    r"|we (get|obtain|find|see|conclude)|it (is (well known|standard)|follows)|since the cross terms vanish"
    r"|its (moment generating function|mgf|mean|variance|second moment|tail) (is|equals|satisfies)"
    r"|(is additive|tensori[sz]es)( over products| over product measures)?|by (symmetri[sz]ation|monotonicity(?= ,))"
    r"|by (the )?(joint )?(convexity|concavity|monotonicity) of (the )?(kl |relative )?(divergence|entropy|logarithm"
    r"|exponential|square root|square|norm|probability|expectation))(?= )"
)
# A reason that only repeats what the statement has supposed, with the words by which it does so.
_REPEATS = {
    r"(by|using) (the )?independence( of the \$( s)?)?|since (they|the \$( s)?|the \w+s) are independent": (
        r"independent|i i d|iid|otimes"
    ),
    r"by symmetry": r"normal|gaussian|rademacher|\bN\(|mathcal\{N\}|copy",
    r"by the (super|sub)?martingale property": "martingale",
}
# A trial has finitely many outcomes, so its variables are bounded and have all their moments.
_EMPTY_WORDS = re.compile(
    r"[$,.:;]|let|be|is|are|an?|and|two|then|for|all|any|every|each|with|where|we|have|it|holds|that|suppose|assume"
    "|such|fix|arbitrary|almost|surely|random|variables?|real|valued|numbers?|vectors?|events?|square|integrable"
    "|bounded|constants?|filtration|finite|non|(non)?empty|set|functions?|differentiable|denotes?"
    "|if|since|fixed|given|consider|define|integers?|twice|continuous(ly)?|matri(x|ces)|points?|as|assuming"
    "|satisf(y|ies|ying)|put|write|measurable|class"
)
# The usual names of what is read in the usual way.
_NOTATION = re.compile(
    " ((the|its|their) (binary |shannon )?((relative )?entropy|(kl|kullback leibler) divergence"
    "|total variation( distance)?)( satisf(y|ies))?|finite (variances?|means?|second moments?)"
    "|the divergence|(?:(?<=class )|(?<=\\$ ))of( bounded)?( real valued)? functions) "
)
# A phrase with no formula of its own may name the bound or the method. These words may bring in a fact instead.
_BRINGS_A_FACT = words_of(
    r"since|because|as|if|when\w*|under|provided|assum\w+|suppos\w+|hypothes\w+|conditions?"
    r"|conditional(?! version| form| jensen)\w*|case|choice"
    r"|defin\w+|construction|ref|above|previous|earlier|last|this|these|that(?! \$ ?$| ?$)|our|its?|their|not|no|only"
    r"|large\w*|small\w*|enough|some|most|near|close|approxima\w+ly|roughly|up|event|high|order|but|however|without"
    r"|(lemma|theorem|proposition|corollary|equation|eq|claim|step) \w?\d\w*|normali[sz]\w+|scal\w+|sort\w+"
    r"|(?!(in)?equality|identity|density|probability|quantity|linearity|complexity|divergence|difference|sequence|hence"
    r"|(sub)?multiplicativity|orthogonality)\w+(ity|ness|ence)|symmetry|lipschitz|bounded(?! (above |below )?by)"
)
# So may these, unless a colon follows: then the phrase says in words what the display says.
_STATES = words_of(
    r"(is|are)(?! (given by |equal to |at most |at least |bounded (above |below )?by )?\$? ?$)"
)
_OF_THE_CLAIM = re.compile(
    r" (the|its) (\w+ ){0,3}(divergence|distance|entropy|variance|moment|tail|probability|expectation|function)s? "
)
_SAYS_MORE = re.compile(" (constant|continuous) (\\w+ )*random ")  # each word alone says nothing
# A name, before the formula that defines it.
_NAME = re.compile(r"(?<= )the( (?!of |with |for |in |on |and )\w+){1,4} $")


class ClosedStatements:
    def __init__(self) -> None:
        self._introduced: frozenset[str] = frozenset()  # by the sentences that lead up to this one
        self._parameters = set[str]()  # as the x of "let f(x) = ...", which stands for any argument
        self._said = ""  # the words and formulas of those sentences

    def read(self, passage: Passage) -> None:
        """If the sentence completes a closed statement, tell its steps which symbols the statement introduces."""
        steps = [step for steps in passage.steps.values() for step in steps if step.role != "hypothesis"]
        claims = [step for step in steps if step.role != "definition"]
        latex = " ".join(passage.formulas.tree(mention.formula).latex for mention in passage.mentions)
        self._said = f"{self._said * bool(self._introduced)} {latex}"
        is_read = _is_wholly_read(passage, self._said + " ".join(m.after for m in passage.mentions[:-2]))
        self._said += f" {passage.words}"
        # To introduce a letter again is to forget what was said of it.
        is_read &= (self._introduced - self._parameters).isdisjoint(_subjects(passage))
        if is_read:
            self._parameters = (self._parameters - set(_subjects(passage))) | _parameters(passage)
            self._introduced |= {*_subjects(passage), *_first_seen(passage)}
        for step in claims if is_read else ():
            counts = {key for key in keys_in(step.tree.nodes) if is_usually(Custom.COUNT, key)}
            step.introduced = self._introduced and self._introduced | (counts - passage.seen)
        if claims or not is_read:
            self._introduced = frozenset()


def _supposed(passage: Passage) -> Iterator[tuple[Mention, Tree]]:
    for mention in passage.mentions:
        if mention.formula in passage.inline and not passage.steps[mention.formula]:
            yield mention, passage.inline[mention.formula]


def _parameters(passage: Passage) -> set[str]:
    points, others = set[str](), set[str]()
    for mention, tree in _supposed(passage):
        equation = forms.equated(tree, passage.formulas.habits(mention.formula))
        if equation and equation[0].points:
            points |= {point.latex for point in equation[0].points}
        elif tree.kind in ("group", "scripted") and process_of(tree):
            points |= {first.sub.latex for first in unbracketed(tree).items()[:1] if first.sub}
        elif mention.cue is not Cue.FOR_ALL:
            others |= keys_in(tree.nodes)
    return points - others


def _first_seen(passage: Passage) -> set[str]:
    """The keys that the paper has not used before, and the counts."""
    keys = {key for _, tree in _supposed(passage) for key in keys_in(tree.nodes)}
    sequences = [tree for _, tree in _supposed(passage) if tree.kind != "letter" and process_of(tree)]
    keys -= {letter for tree in sequences for letter in free_letters(tree) if letter in "ijkst"}
    return {key for key in keys if key not in passage.seen or is_usually(Custom.COUNT, key)}


def _subjects(passage: Passage) -> Iterator[str]:
    """The keys after "let" and "for all"."""
    for mention, tree in _supposed(passage):
        habits = passage.formulas.habits(mention.formula)
        is_introducing = mention.cue in (Cue.LET, Cue.FOR_ALL) and mention.is_subject
        for clause in forms.clauses_of(tree) if is_introducing else ():
            yield from (
                name.key for name in (*forms.names_in(clause, habits), *forms.subjects_of(clause, habits))
            )


def _is_wholly_read(passage: Passage, said: str) -> bool:
    if not passage.mentions or not all(_is_filed(passage, mention) for mention in passage.mentions):
        return False
    words = "".join(_telling_words(passage, mention) + "$" for mention in passage.mentions)
    words += passage.mentions[-1].after
    for _, pattern in sorted(passage.understood, key=lambda pair: -len(pair[1])):
        words = re.sub(rf"(?<= )(?:{pattern}) ", "", words, count=1)
    for reason, supposition in _REPEATS.items():
        words = (
            re.sub(rf" (?:{reason}) ", " ", words)
            if re.search(supposition, re.sub(reason, "", said))
            else words
        )
    words = _METHOD.sub("", _METHOD.sub("", words))
    if " bounded " in words and re.search("convex|concave|smooth", f"{said} {passage.words}"):
        return False  # trial meets such a shape by a paraboloid, which has no bound
    return not _SAYS_MORE.search(words) and all(
        map(_EMPTY_WORDS.fullmatch, _NOTATION.sub(" ", _REASON.sub(" ", words)).split())
    )


def _telling_words(passage: Passage, mention: Mention) -> str:
    """The words before a formula, without the phrases that only name it or say how it is derived."""
    phrases = re.split(r"(?=[,;:] )", mention.before)
    # After another formula, the first phrase is about that one.
    first = 0 if mention is passage.mentions[0] else 1
    last = len(phrases) - (not mention.formula.environment)
    for n in range(first, last):
        phrase = _REASON.sub(" ", phrases[n]).lstrip(",;:")
        is_announced = phrases[n + 1 :] == [": "] and bool(mention.formula.environment)
        states = _STATES.search(phrase) and not (is_announced and _OF_THE_CLAIM.match(phrase))
        if not (_BRINGS_A_FACT.search(phrase) or states or sets_a_scene(phrase)):
            phrases[n] = " "
    tree, habits = passage.inline.get(mention.formula), passage.formulas.habits(mention.formula)
    is_defined = tree is not None and mention.cue in DEFINING and forms.equated(tree, habits)
    return _NAME.sub("", "".join(phrases)) if is_defined else "".join(phrases)


def _is_filed(passage: Passage, mention: Mention) -> bool:
    if passage.steps[mention.formula] or not passage.formulas.states(mention.formula):
        return True
    return (
        mention.cue in (*SUPPOSING, Cue.DEFINE, Cue.EQUATE)
        and mention.cue is not Cue.EXISTS
        and mention.is_understood
    )
