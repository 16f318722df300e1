"""The English of a paper, as data. Each pattern has an example, which a test reads.

A pattern is a regular expression over words in lower case, with one space between words and around punctuation.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from occam_sym.reader.meaning.facts import SortName


class Cue(Enum):
    """What the words before a formula make of it."""

    DEFINE = auto()
    EQUATE = auto()  # it defines a new symbol, and claims something of an old one
    LET = auto()  # its symbol gets a new meaning
    CHOOSE = auto()  # its symbol gets a value, and keeps what is known of it
    WHERE = auto()
    FOR_ALL = auto()
    EXISTS = auto()
    ASSUME = auto()
    IF = auto()  # it is assumed for this sentence
    SINCE = auto()  # it is claimed, as a reason for the rest of the sentence
    THEN = auto()
    GOAL = auto()  # it is yet to be shown
    MENTION = auto()  # it is neither claimed nor assumed


@dataclass(frozen=True)
class Pattern:
    cue: Cue
    words: str
    example: str  # the cue is that of its last formula


_NOUNS = r"(\w+ ){0,4}"
_CUES = [
    Pattern(
        Cue.DEFINE, r"defin(e|es|ed|ing)( \w+){0,8}( (as|by|with|to be)( follows)?)?", "Define $c = 2x$."
    ),
    Pattern(Cue.DEFINE, r"denot(e|es|ed|ing)( (by|as))?|notation|shorthand|abbreviat\w+", "Denote $c = 2x$."),
    Pattern(Cue.EQUATE, r"(given|computed|described|updated) (by|as)( follows)?", "It is given by $c = 2x$."),
    Pattern(Cue.EQUATE, r"writ(e|ing)|call(ed)?|introduc\w+|update( rule)?s?|is(?= $)", "We write $c = 2x$."),
    Pattern(Cue.LET, r"let(ting)?(?! (us|s)\b)|fix|consider|given(?= " + _NOUNS + "$)", "Let $x > 0$."),
    Pattern(
        Cue.CHOOSE,
        r"(choos|tak|substitut)(e|ing)(?= "
        + _NOUNS
        + r"$)|(?<!a )(?<!the )set(?= $)|setting(?= $)|put(ting)?(?= $)"
        r"|pick(ing)?|plugg?(ing)? in(?= $)|choice( of)?(?= $)",
        "Choosing $x = 2$.",
    ),
    Pattern(Cue.WHERE, r"where|here|with(?= " + _NOUNS + "$)", "It holds, where $x > 0$."),
    Pattern(Cue.FOR_ALL, r"for (all|any|every|each|arbitrary)|for(?= " + _NOUNS + "$)", "For all $x > 0$."),
    Pattern(Cue.EXISTS, r"there (exists?|is|are)|for (some|at least one)", "There is a constant $c > 0$."),
    Pattern(
        Cue.ASSUME, r"assum(e|es|ed|ing)|suppos(e|ing)|(assumption|hypothesis) that", "Assume that $x > 0$."
    ),
    Pattern(
        Cue.IF,
        r"(?<!only )if|when(ever)?|provided|as (long|soon) as|case( \d)?( [:(])?(?= "
        + _NOUNS
        + "$)|on the event",
        "If $x > 0$.",
    ),
    Pattern(
        Cue.SINCE,
        r"since|because|as(?= $)|us(e|es|ed|ing)|by(?! definition of $)|from|due to|fact|recall(ing)?|applying|noting",
        "This holds since $x > 0$.",
    ),
    Pattern(
        Cue.THEN,
        r"then|thus|hence|therefore|so( that)?|consequently|whence|(we|one) (\w+ )?(ha(ve|s)|see|find|know)"
        r"|gets?|obtain(s|ed)?|gives?|giving|yield(s|ing)?|(?<!as )follows|impl(y|ies|ying)|holds?|shows|means"
        r"|leads? to|conclude|deduce|becomes|not(e|ice) that|observe|remark that|clearly|bounded (\w+ )?(by|as)"
        r"|(re)?written( as)?|rewrite|can write|simplif\w+( to)?|arrive at|in particular|reduces to|ha(s|ve)(?= $)",
        "Hence $x > 0$.",
    ),
    Pattern(
        Cue.GOAL,
        r"(to|we|will|shall|now|first|next|us) (show|prove|establish|verify)|we claim|goal is",
        "It remains to show that $x > 0$.",
    ),
    Pattern(
        Cue.MENTION,
        r"whether|unless|until|either|or(?= $)|iff|only if|equivalent(ly)?( to)?|solv(e|es|ing)|solutions?( (of|to))?"
        r"|(event|probability|chance) (that|of)|(the|a|this) (event|condition|constraint|test|equation)s?(?= $)"
        r"|subject to|(need|want|require)s?|(like|wish) to|(number|set|fraction) of \w+ (with|where|for which)"
        r"|e g|for (example|instance)|instead of|rather than|than|limit",
        "We ask whether $x > 0$.",
    ),
]
CUES = [(pattern, re.compile(rf"\b({pattern.words})(?= )")) for pattern in _CUES]


def _words(expression: str) -> re.Pattern[str]:
    return re.compile(rf"\b({expression})\b")


# These open a clause that governs the formulas in it, until a main clause begins.
THAT_CLAUSES = [
    (
        Cue.ASSUME,
        _words("(assumes?|supposes?|assumption|hypothesis) that|(assume|suppose)(?= (we|for|there))"),
    ),
    (Cue.GOAL, _words("(to|we|will|shall|now|first|next|us) (show|prove|establish|verify|claim)")),
    (
        Cue.MENTION,
        _words("(event|probability|chance) that|whether|unless|until|if (we|it|there)(?= ha| hold)"),
    ),
]
MAIN_CLAUSE = re.compile(
    r";|\b(then|thus|hence|therefore|so|gets?|obtain|gives|yields|follows|implies|note|observe|since|because|indeed)\b"
)
DOUBTED_AFTER = re.compile(
    r" (or|(is|are) (false|not|wrong|impossible)|does not|fails|cannot|iff|if and only if) "
)
SUCH_THAT = _words("such that|satisfy(ing)?|satisfies|for which|s t")
# After these, no formula of the clause is claimed or assumed.
DENIAL = _words("not|never|cannot|no longer|false|wrong(ly)?|incorrect(ly)?|fails?|tempting|n t|neither|nor")
ON_AN_EVENT = _words(
    r"with (\w+ )?(probability|confidence)(?! (one|1)\b)|w h p|w p|(on|under|in) (the|this|that) (\w+ )?event"
    "|event (holds|occurs)|condition(ed|ing|ally) on"
)
# A sentence that begins so is about the display before it.
LOOKS_BACK = re.compile(
    r"(here|where|in which|in the above|with|for all|for any"
    r"|(in |for )?the (\w+ )?(first|second|third|fourth|last|final) (\w+ )?(in)?(equality|step|line))\b"
)
# A theorem and its proof that are set by hand, in no environment.
STATES = re.compile(r"(theorem|lemma|claim|proposition|corollary|conjecture|goal)(?! ref)\b")
PROVES = re.compile(r"(proof|pf)\b")
GOES_ON = re.compile(r"(then|in (this|that) case)\b")  # under the "if" or "for all" of the sentence before
ENDS_A_CASE = _words(
    r"otherwise|cases|case \d|(other|second|next|remaining|either|each|any|general) case|conversely|other hand"
    r"|in general|contradict(s|ing)|(?<!for a )(?<!towards a )(?<!toward a )(?<!for )(?<!by )(?<!of )contradiction"
    r"|absurd|impossible|instead|(drop|remov|without|relax)\w* (the|this|that) assumption"
)
FOR_THE_WHOLE_PAPER = _words("throughout|(this|the) (paper|thesis|article|notes)|from now on|henceforth")
ANY_NORM = _words("(arbitrary|any|general|dual|some|a|operator|spectral|nuclear) norms?|normed|banach")
SINGLES_OUT = _words(
    "the|smallest|largest|first|last|best|optimal|which|whose|that|maximi[sz]\\w+|minimi[sz]\\w+"
)


@dataclass(frozen=True)
class Trait:
    """What a noun or an adjective says of a symbol. In `fact`, `#` stands for the symbol."""

    words: str
    example: str
    sort: SortName | None = None
    fact: str = ""
    is_fixed: bool = False
    is_random: bool = False
    is_density: bool = False


_TRAITS = [
    Trait(
        r"(?<!non )(?<!not )positive(?! (semi|definite|or|part|example|class|label|root))",
        "Let $x$ be a positive real.",
        fact="# > 0",
    ),
    Trait("non ?negative(?! definite)", "Let $x$ be non-negative.", fact=r"# \ge 0"),
    Trait("non ?zero(?! (vector|matri))", "Let $x$ be a nonzero real.", fact=r"# \ne 0"),
    Trait("(?<!non )integers?", "Let $x$ be an integer.", "number", r"# \in \mathbb{Z}"),
    Trait("natural numbers?", "Let $x$ be a natural number.", "number", r"# \in \mathbb{N}"),
    Trait("(?<=the )(total )?number$", "Let $x$ be the number of arms.", "number", r"# \in \mathbb{N}"),
    Trait("reals?( numbers?)?$|scalars?$|numbers?$", "Let $x$ be a real number.", "number"),
    Trait("constants?|deterministic|non ?random", "Let $x$ be a constant.", is_fixed=True),
    Trait(
        "(?<!non )random|stopping time|i i d|iid|martingale|estimator",
        "Let $x$ be a random variable.",
        is_random=True,
    ),
    Trait("(vector|iterate|gradient)s?$", "Let $x$ be a unit vector.", "vector"),
    Trait("matri(x|ces)$|hessian$|operators?$", "Let $x$ be a symmetric matrix.", "matrix"),
    Trait("(sub)?sets?$|class$", "Let $x$ be a finite set.", "set"),
    Trait(
        "(distribution|density|pdf|pmf|prior|posterior)s?( function)?$",
        "Let $x$ be a density.",
        is_density=True,
    ),
    Trait("events?$", "Let $x$ be an event.", "event"),
    Trait("functions?$|maps?$|polynomials?$", "Let $x$ be a smooth function.", "function"),
    Trait(
        "complex(?! (model|class))|quaternions?|tensors?$|permutations?$",
        "Let $x$ be a complex number.",
        "complex",
    ),
]
TRAITS = [(trait, re.compile(rf"\b({trait.words})(?!\w)")) for trait in _TRAITS]
CHANGING_CONSTANT = _words(
    r"(chang|vary|differ)\w* (\w+ ){0,3}(line|place|occurrence|appearance)s?|generic constants?"
)
INDEPENDENT = _words("(?<!not )(?<!pairwise )(?<!conditionally )independent(?! of)|i i d|iid")

# The words that describe a symbol: after it, as in "be a positive integer", or before it, as in "any integer".
_ENDS_A_PHRASE = (
    "of|on|in|with|that|which|whose|such|for|from|at|to|and (the|let|a)|by|if|then|where|we|is|so|or"
)
_PHRASE = rf"((?!({_ENDS_A_PHRASE})\b)\w+ ?)"
DESCRIBED_AFTER = re.compile(rf" ?(be|is|are|denotes?|represents?|as) (?P<phrase>{_PHRASE}{{1,7}})")
DESCRIBED_BEFORE = re.compile(
    rf"(^|\b)(?P<phrase>(an?|the|any|all|every|each|some|two|for|given|let|fix) {_PHRASE}{{1,4}})$"
)
# A description with only these words leaves nothing unsaid.
PLAIN_WORDS = frozenset(
    [
        "a",
        "an",
        "any",
        "all",
        "every",
        "each",
        "two",
        "some",
        "for",
        "given",
        "let",
        "fix",
        "arbitrary",
        "fixed",
        "positive",
        "non",
        "nonnegative",
        "negative",
        "nonzero",
        "zero",
        "integer",
        "integers",
        "natural",
        "number",
        "numbers",
        "real",
        "reals",
        "scalar",
        "scalars",
        "constant",
        "constants",
        "vector",
        "vectors",
    ]
)
