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
    Pattern(
        Cue.FOR_ALL,
        r"for (all|any|every|each|arbitrary)|(any|every)(?= $)|for(?= " + _NOUNS + "$)",
        "For all $x > 0$.",
    ),
    Pattern(Cue.EXISTS, r"there (exists?|is|are)|for (some|at least one)", "There is a constant $c > 0$."),
    Pattern(
        Cue.ASSUME,
        r"assum(e|es|ed|ing)|suppos(e|ing)|(assumption|induct\w+ hypothesis) that",
        "Assume that $x > 0$.",
    ),
    Pattern(
        Cue.IF,
        r"(?<!only )if|when(ever)?|while(?= $)|provided|as (long|soon) as|case( \d)?( [:(])?(?= "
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
        _words("(assumes?|supposes?|assumption) that|(assume|suppose)(?= (we|for|there))"),
    ),
    (Cue.GOAL, _words("(to|we|will|shall|now|first|next|us) (show|prove|establish|verify|claim)")),
    (
        Cue.MENTION,
        _words(
            "(event|probability|chance) that|whether|unless|until|hypothesis that|(like|want|wish|hope) to (have"
            "|get|ensure)|if (we|it|there)(?= ha| hold)"
        ),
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
    "|events?|^(on|under) (,|we|it)|condition(ed|ing|ally) on"
)
# A sentence that begins so is about the display before it.
LOOKS_BACK = re.compile(
    r"(here|where|in which|in the above|with|for all|for any"
    r"|(in |for )?the (\w+ )?(first|second|third|fourth|last|final) (\w+ )?(in)?(equality|step|line))\b"
)
# A theorem and its proof that are set by hand, in no environment.
STATES = re.compile(r"(theorem|lemma|claim|proposition|corollary|conjecture|goal)( \d\w*)*( [:(]|$)")
PROVES = re.compile(r"(proof|pf)\b")
# A sentence that begins so stays under the "if" or the "for all" with which the one before began.
GOES_ON = re.compile(r"(then|in (this|that) case)\b")
MAY_GO_ON = re.compile(
    r"((now|first|next|also|and|moreover|thus|hence|so|finally) (, )?)*(if|when|for|given|let|fix|suppose|assume)\b"
)
_CONTRADICTION = (
    r"contradict(s|ing)|(?<!for a )(?<!towards a )(?<!toward a )(?<!for )(?<!by )(?<!of )contradiction"
    r"|absurd|impossible"
)
BY_CONTRADICTION = _words("contradiction|contrary")
CONTRADICTS = _words(_CONTRADICTION)
ENDS_A_CASE = _words(
    r"otherwise|cases|case \d|(other|second|next|remaining|either|each|any|general) case|converse(ly)?|other hand"
    rf"|general|we now|now we|turn to|remaining|no longer"
    rf"|drop\w*|relax\w*|instead|however|(remov|without)\w* (the|this|that) assumption|{_CONTRADICTION}"
)
OTHERWISE = re.compile(r"(otherwise|else|if not)\b")
# A phrase that opens with a place, a time or a manner sets a scene of its own, unless it is one of the asides.
_ASIDES = (
    r"in (particular|addition|fact|turn|total|summary|other words|order|view|light|what follows|the (following|sequel)"
    r"|(the )?(same|a similar) (way|manner)|conclusion|detail|short|words|terms of|symbols|(the )?(last|next) step)"
    r"|(in|on|for|with|under) (this|that|these|the same) (?!new)|for (all|any|every|each|some|brevity"
    r"|simplicity|convenience|ease)|(for|with|when) ((?!the|an?\b)\w+ )?$|after (\w+ing|some (algebra|manipulations?))"
    r"|(at|in|on|after) ((each|every|any) )?(time|round|step|iteration|epoch)( step)? $"
    r"|for the (\w+ )?(term|sum|inequality|factor|sake|rest)|with (\w+ )?probability|on the (one|other) hand"
    r"|without loss|at (last|the same time|this point)"
    r"|(similar|final|consequent|clear|additional|equivalent|obvious|explicit|specifical|precise|first|second|last"
    r"|formal|concrete|according|analogous|trivial|direct|immediate|evident|app|multip|simp|notab|important)ly"
)
SCENE = re.compile(
    rf"(?!{_ASIDES})(in|on|at|for|under|with|within|without|after|before|during|when|once|until|inside|outside|near"
    r"|about|above|across|against|amid|around|away|behind|below(?! (, )?we)|beneath|between|despite|off|out|over"
    r"|past|per|prior|towards?(?! (a )?contra)|unlike|upon(?! \w+ing)|while|almost surely|always|surely"
    r"|beyond|along|among|up to|ignoring|neglecting|barring|except|there(?= ,| $)|\w+ly(?= ,| we| $))\b"
)
# These end a phrase, so that a scene may follow them.
PHRASE_ENDS = re.compile(r"[,;:(] |\b(?:and|but|so|then|thus|hence|therefore|that|now|also|whereas|while) ")
# A sentence that begins so goes on with an example.
CONTINUES = re.compile(
    r"$|\W|(then|thus|hence|therefore|so|we|this|these|it|that|by|from|since|because|as|in th(is|at)|with th(is|ese)"
    r"|now|also|moreover|and|note|consequently|\w+ing)\b"
)
# The author supposes a thing only if one of these comes before the verb.
OWN_VOICE = re.compile(
    r"(^|[,:;()]|\b(we|us|and|also|now|further(more)?|may|can|will|shall|to|then|first(ly)?|next|by"
    r"|therefore|thus|hence"
    r"|so|is|are|be|was|generality|wlog|always|simply|just|here|throughout|finally|moreover|additionally|again|the|our"
    r"|this|induction|inductive|if|upon|after|on|for|with|simplicity|that|proof|where|when|and so|\d)) $"
)
# Words that make a formula hold only in part, or only in thought.
QUALIFIES = _words(
    "(?<!for )some|one of|most|least (one|half)|half|either|all but|even|odd|sufficiently|enough|infinitely|finitely"
    "|many|few|resp|respectively|approximately|roughly|typically|usually|often|sometimes"
    "|eventually|outcome|average|expectation"
)
IN_THOUGHT = _words("would(?! (give|yield|imply))|had|were|could|might|suppose[sd] to")
ALTERNATIVES = _words("one of the following|either")
# After a formula, these words begin a limit on it, unless it is one of the harmless ones.
LIMITING = re.compile(
    r" (holds? )?(for|on|in|under|at|except|unless|up to|only|if|when(ever)?|provided|as long|as soon|most|almost|or"
    r"|\( (resp|or)|\w+ly|infinitely|often|w h p|with (high|overwhelming|positive))\b"
)
_QUANTIFIED = (
    r"for( (all|any|every|each))?( (?!but|even|odd|large|small|suff|some|most|almost|the|at|a\b)\w+){0,2}"
)
HARMLESS = re.compile(
    rf" (holds? )?(({_QUANTIFIED}|if|when(ever)?|provided( that)?|as long as|in|on|at|for (some|an?"
    rf"|the)( \w+){{0,3}}) $"
    r"|for (all|any|every|each) (round|time|step|arm|index|example|point|iteration)s? ([,;:]|$)"
    r"|(almost surely|uniformly|respectively|trivially|clearly|identically|simultaneously) ([,;:]|and |for |$)"
    r"|in (the )?(ref|eq|equation|above|previous|last|lemma|theorem|bound|inequality|what follows|this|the sequel)"
    r"|for (simplicity|brevity|convenience|short|the rest)|for (a )?contradiction|(\w+ly) (gives|yields"
    r"|implies|follows))"
)
SUPPOSED_IN_WORDS = _words(
    r"assum\w+|suppos\w+|case|symmetry|generality|if|when\w*|under|provided|enough|sufficiently|as long as"
)
LASTS = re.compile("assum|suppos|case|symmetry|generality")
SOLVES = _words("(derivative|gradient) (\\w+ )?to zero|(optimality|stationarity|kkt|order) conditions?")
OTHER_ARITHMETIC = _words(
    "modulo|mod|field|ring|group|binary|boolean|base|bits?|tropical|rounded|integer division"
)
    "modulo|mod|field|ring|group|binary|boolean|base|bits?|tropical|rounded|integer division"
)
DERIVES = _words(
    "differentiating|integrating|summing|computing|expanding|rearranging|combining|simplifying|solving"
)
NO_THING = re.compile(
    r"\b(that|fact|(in)?equality|bound|assumption|hypothesis|case|point|regime|range|interval|which) $"
)
PREPOSITION = _words("of|on|in|to|from|at|over|with|by|under|than")
NORMED_SPACE = re.compile(r"\b(equipped|endowed|throughout)\b.*\bnorm\b")
NEW_BRACKETS = re.compile(
    r"(\[|\|)(\\cdot|[A-Za-z])(\]|\|) (\w+ ){1,4}(integer part|floor|nearest|round|fractional|determinant|rank)"
)
# What may stand between "for every" and its letter without narrowing the letter's range.
EVERY_ONE = re.compile(r"( (\w+|time step|data point))? $")
NARROWED = re.compile(
    r" (in|on|with|that|whose|which|where|from|near|outside|inside|of|such that|satisfying|except|but|other than|save|apart|besides) \w"
)
EUCLIDEAN = re.compile(r"euclid|\\ell_2|\b[lL]_2|\\\|_2")
SPEAKS_OF_LOGARITHMS = re.compile(
    r"\blogarithms?\b|\blogs?\b(?! (loss|like|conc|odds|rat|part|fact|dens|prob|wea))"
)
LOG_BASES = [
    ("2", re.compile(r"\bbase (\w+ )?(2|two)\b|\bbinary( log|\W*$)|\bbits\b")),
    ("10", re.compile(r"\bbase (\w+ )?(10|ten)\b|\b(common|decimal)( log|\W*$)")),
    ("e", re.compile(r"\bbase (\w+ )?e\b|\bnatural( log|\W*$| and| unless| ,)")),
]
NAMES_PI = re.compile(
    r"\b(called|denoted( by)?|denote( \w+){0,6} by|write|policy|prior|proportion|permutation) \\pi( |$)"
)
IN_BITS = re.compile(r"(entropy|information) (\w+ ){0,3}in bits")
NEW_LOGARITHM = re.compile(
    r"\blog\b.{0,12} (means|denotes?|stands for|for) (\w+ ){0,3}(larger|max|trunc|clip|posit|\\max)"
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
        "(?<!non )random|stopping time|i i d|iid|martingale|estimator|posterior",
        "Let $x$ be a random variable.",
        is_random=True,
    ),
    Trait("(vector|iterate|gradient)s?$", "Let $x$ be a unit vector.", "vector"),
    Trait(
        "matri(x|ces)$|hessian$|operators?$|(definite|symmetric|orthogonal|invertible|hermitian)$",
        "Let $x$ be a symmetric matrix.",
        "matrix",
    ),
    Trait("(sub)?sets?$|class$|(body|ball|polytope|subspace)$", "Let $x$ be a finite set.", "set"),
    Trait(
        "(distribution|density|pdf|pmf|prior|posterior)s?( function)?$",
        "Let $x$ be a density.",
        is_density=True,
    ),
    Trait("events?$", "Let $x$ be an event.", "event"),
    Trait(
        "functions?$|maps?$|polynomials?$|(sigmoid|activation|nonlinearity|softmax|relu)$",
        "Let $x$ be a smooth function.",
        "function",
    ),
    Trait(
        "complex(?! (model|class))|quaternions?|th root$|tensors?$|permutations?$",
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
    rf"(^|\b)(?P<phrase>(an?|the|any|all|every|each|some|two|for|given|let|fix|with) {_PHRASE}{{1,4}})$"
)
DESCRIBED_FURTHER = re.compile(r" (be|is|are|denotes?) (\w+ )+(of|on|in|that|which|whose|from) ")
# A description with only these words leaves nothing unsaid.
PLAIN_WORD = re.compile(
    "an?|any|all|every|each|two|some|for|given|let|fix|with|arbitrary|fixed|positive|non|(non)?(negative|zero)|natural"
    "|(integer|number|real|scalar|constant|vector)s?"
)
QUANTITY = _words(
    "(bound|parameter|radius|size|rate|horizon|time|loss|losse|error|risk|regret|diameter|value|level|probability"
    "|mean|average|variance|sum|cost|reward|budget|length|dimension|count|gap|threshold|norm|distance|variable|term"
    "|quantity|factor|coefficient|margin|complexity|degree|depth|width|round|sample|temperature|range|volume)s?"
)
NAMED_LAW = _words(
    "normal|(?<!sub )gaussian|bernoulli|binomial|uniform|poisson|(?<!sub )exponential|rademacher|cauchy"
)
INFINITE = _words("(is|be|possibly|perhaps) (infinite|infinity)|extended real")
FROM_DATA = _words(
    "(comput|estimat|select|tun|learn|train|fitt|obtain|deriv|bas)ed|chosen (by|from|on|using)|adaptive(ly)?"
    r"|empirical|depend\w+|function of|stochastic"
)
ABBREVIATES = re.compile(r" (for|instead of|in place of) $")
CHANGED = re.compile(
    r"\b(replac|doubl|halv|updat|increas|decreas|rescal|redefin|reset|increment|overwrit)\w* $"
    r"|\b(multipl|divid|scal|shift|modif)\w*(s|ed) (each|every|the) (entry|entries|coordinates?) of $"
)
STANDS_FOR = re.compile(
    r" (now |will )?(stands? for|denotes?|refers? to|is (now|redefined|replaced|updated)) "
)
