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
    Pattern(
        Cue.WHERE,
        r"where|here(?! on)|with(?! (\w+ )?(probability|confidence) )(?= " + _NOUNS + "$)",
        "It holds, where $x > 0$.",
    ),
    Pattern(
        Cue.FOR_ALL,
        r"for (all|any|every|each|arbitrary)( given)?|(any|every)(?= $)|for(?= " + _NOUNS + "$)",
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
        r"(?<!only )if|when(ever)?|(while|once)(?= $)|provided|as (long|soon) as"
        r"|(?<!this )(?<!that )case( \d)?( [:(])?(?= " + _NOUNS + "$)|on the event",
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
        r"|(event|probability|chance|indicator( function)?) (that|of)|hypothesis (be|is)(?= $)"
        r"|(the|a|this) (event|condition|constraint|test|equation)s?(?= $)"
        r"|subject to|(need|want|require)s?|(like|wish) to"
        r"|(number|set|fraction) of \w+ (with|where|when|(for|in|at|on) which)"
        r"|e g|for (example|instance)|instead of|rather than|than|limit",
        "We ask whether $x > 0$.",
    ),
]
CUES = [(pattern, re.compile(rf"\b({pattern.words})(?= )")) for pattern in _CUES]


def words_of(expression: str) -> re.Pattern[str]:
    return re.compile(rf"\b({expression})\b")


# These open a clause that governs the formulas in it, until a main clause begins.
THAT_CLAUSES = [
    (
        Cue.ASSUME,
        words_of("(assumes?|supposes?|assumption) that|(assume|suppose)(?= (we|for|there))"),
    ),
    (Cue.GOAL, words_of("(to|we|will|shall|now|first|next|us) (show|prove|establish|verify|claim)")),
    (
        Cue.MENTION,
        words_of(
            "(event|probability|chance) that|whether|unless|until|hypothesis that|(like|want|wish|hope) to (have"
            "|get|ensure)|if (we|it|there)(?= ha| hold)"
        ),
    ),
]
MAIN_CLAUSE = re.compile(
    r";|\b(then|thus|hence|therefore|so|gets?|obtain|gives|yields|follows|implies|note|observe|since|because|indeed)\b"
)
SUCH_THAT = words_of("such that|satisfy(ing)?|satisfies|for which|s t")
DERIVES = words_of(
    "differentiating|integrating|summing|computing|expanding|rearranging|combining|simplifying|solving"
)
NO_THING = re.compile(
    r"\b(that|fact|(in)?equality|bound|assumption|hypothesis|case|point|regime|range|interval|which) $"
)
PREPOSITION = words_of("of|on|in|to|from|at|over|with|by|under|than")
SINGLES_OUT = words_of(
    "the|smallest|largest|first|last|best|optimal|which|whose|that|maximi[sz]\\w+|minimi[sz]\\w+"
)


@dataclass(frozen=True)
class Trait:
    """What a noun or an adjective says of a symbol. In `fact`, `#` stands for the symbol."""

    words: str
    example: str
    sort: SortName | None = None
    fact: str = ""
    is_adjective: bool = False
    is_fixed: bool = False
    is_random: bool = False
    is_density: bool = False


# An adjective states a fact only if no prefix or adverb weakens it, as in "non-i.i.d." or "nearly independent".
_WEAKENING = ("non", "not", "almost", "near", "quasi", "semi", "half", "wise", "pairwise", "maybe", "perhaps")
_STRENGTHENING = (
    "strictly",
    "mutually",
    "jointly",
    "statistically",
    "stochastically",
    "uniformly",
    "universally",
)
_UNHEDGED = "".join(rf"(?<!\b{word} )" for word in _WEAKENING) + (
    "(?:(?<!ly )" + "".join(rf"|(?<=\b{word} )" for word in _STRENGTHENING) + ")"
)
# An adjective is about the symbol only if such words lead up to it. That of "the log positive ratio" is not.
_LEADING = (
    r"^((an?|the|any|all|every|each|some|two|three|for|given|let|fix|with|another|other|arbitrary|fixed|known"
    r"|unknown|small|large|suitable|appropriate|certain|universal|absolute|numerical|finite|bounded|real|valued|even|odd"
    r"|distinct|unique|smallest|largest|least|greatest|positive|non|(non)?(negative|zero)|independent|i|d|iid|random"
    r"|deterministic|constant|(non)?(in|de)creasing|continuous|measurable|integrable|and|\w+ly) )*"
)
_ITSELF = "(an?|the|any|every|with|for|fixed|constant|given) "  # and not, say, its logarithm
_TRAITS = [
    Trait(
        r"positive(?!.*(?<!non )negative)(?! (semi|definite|or|part|example|class|label|root))",
        "Let $x$ be a positive real.",
        fact="# > 0",
        is_adjective=True,
    ),
    Trait(
        "non ?negative(?! (definite|matri))", "Let $x$ be non-negative.", fact=r"# \ge 0", is_adjective=True
    ),
    Trait("non ?zero(?! (vector|matri))", "Let $x$ be a nonzero real.", fact=r"# \ne 0", is_adjective=True),
    Trait("integers?(?! (program|solution))", "Let $x$ be an integer.", "number", r"# \in \mathbb{Z}"),
    Trait("natural numbers?", "Let $x$ be a natural number.", "number", r"# \in \mathbb{N}"),
    Trait("(?<=the )(total )?number$", "Let $x$ be the number of arms.", "number", r"# \in \mathbb{N}"),
    Trait(
        f"{_ITSELF}((sample|batch) size|(time )?horizon)$",
        "Let $x$ be the sample size.",
        fact="# > 0",
    ),
    Trait(f"{_ITSELF}(step ?size|learning rate|bandwidth)s?$", "Let $x$ be the step size.", fact="# > 0"),
    Trait(
        f"{_ITSELF}(radius|diameter|variance|standard deviation)$", "Let $x$ be the radius.", fact=r"# \ge 0"
    ),
    Trait("reals?( numbers?)?$|scalars?$|numbers?$", "Let $x$ be a real number.", "number"),
    Trait("constants?|deterministic|non ?random", "Let $x$ be a constant.", is_fixed=True),
    Trait(
        "(?<!non )random|stopping time|i i d|iid|martingale|estimator|posterior|noise( term| variable)?s?( and)?$",
        "Let $x$ be a random variable.",
        is_random=True,
    ),
    Trait("(vector|iterate|gradient)s?$", "Let $x$ be a unit vector.", "vector"),
    Trait(
        "matri(x|ces)$|hessian$|linear (operator|map)s?$|(definite|symmetric|orthogonal|invertible|hermitian)$",
        "Let $x$ be a symmetric matrix.",
        "matrix",
    ),
    Trait(
        "finite (non ?empty )?(hypothesis )?(set|class)$", "Let $x$ be a finite set.", "set", r"|#| < \infty"
    ),
    Trait("(sub)?sets?$|class$|(body|ball|polytope|subspace)$", "Let $x$ be a finite set.", "set"),
    Trait(
        "(distribution|density|pdf|pmf|prior|posterior)s?( function)?$",
        "Let $x$ be a density.",
        is_density=True,
    ),
    Trait("events?$", "Let $x$ be an event.", "event"),
    Trait(
        "functions?$|(?<!linear )(operator|map)s?$|polynomials?$"
        "|(sigmoid|binary entropy|activation|nonlinearity|softmax|relu)$",
        "Let $x$ be a smooth function.",
        "function",
    ),
    Trait(
        "complex(?! (model|class))|quaternions?|th root$|tensors?$|permutations?$|fourier transforms?$",
        "Let $x$ be a complex number.",
        "complex",
    ),
]


def _rule_of(trait: Trait) -> re.Pattern[str]:
    start = _LEADING if trait.is_adjective else r"\b"
    return re.compile(rf"{start}{_UNHEDGED * (bool(trait.fact) or trait.is_fixed)}({trait.words})(?!\w)")


TRAITS = [(trait, _rule_of(trait)) for trait in _TRAITS]
CHANGING_CONSTANT = words_of(
    r"(chang|vary|differ)\w* (\w+ ){0,3}(line|place|occurrence|appearance)s?|generic constants?"
)
INDEPENDENT = words_of(f"{_UNHEDGED}(independent(?! of)|i i d|iid)")
# In a noun phrase, the adjective is about the symbol only if it is led up to as any other is.
DESCRIBED_AS_INDEPENDENT = re.compile(rf"{_LEADING}{_UNHEDGED}(?<!the )(independent(?! of)|i i d|iid)\b")
# The words around `X_i \sim P`, with a `$` for it, that make the members independent.
DRAWN_INDEPENDENTLY = re.compile(
    rf"\b{_UNHEDGED}(independent|i i d|iid) ((random|variables?|samples?|draws|copies|examples|points|noises?) )*\$"
    r"|\$ ([,(] )?(that |which )?((be|are) )?((drawn|sampled|generated) )?(mutually )?(independent(?! of)|i i d|iid)\b"
)
# These words say of what else the variables are independent, or that only some of them are.
PARTLY_INDEPENDENT = words_of(
    r"independent (from|between|within|under|across(?! rounds| time| $))"
    r"|(independent|i i d|iid) (\w+ ){0,2}(, )?(except|unless|apart|once|after|if|when|only)"
)

# The words that describe a symbol: after it, as in "be a positive integer", or before it, as in "any integer".
_ENDS_A_PHRASE = (
    "of|on|over|in|with|that|which|whose|such|for|from|at|to|and (the|let|a)"
    "|by|if|then|where|we|is|so|or|between"
)
_PHRASE = rf"((?!({_ENDS_A_PHRASE})\b)\w+ ?)"
DESCRIBED_AFTER = re.compile(rf" ?((to )?(be|denotes?|represents?)|is|are|as) (?P<phrase>{_PHRASE}{{1,7}})")
DESCRIBED_BEFORE = re.compile(
    rf"(^|\b)(?P<phrase>(an?|the|any|all|every|each|some|two|for|given|let|fix|with) {_PHRASE}{{1,4}})$"
)
# What follows "the support of $x$" describes the support.
GOVERNED = re.compile(
    r"\b(of|at|on|in|to|from|over|under|between|than) ((an?|the|any|each|every) (\w+ ){0,3})?$"
)
DESCRIBED_FURTHER = re.compile(r" (be|is|are|denotes?) (\w+ )+(of|on|in|that|which|whose|from) ")
# A description with only these words leaves nothing unsaid.
PLAIN_WORD = re.compile(
    "an?|any|all|every|each|two|some|for|given|let|fix|with|arbitrary|fixed|positive|non|(non)?(negative|zero)|natural"
    "|(integer|number|real|scalar|constant|vector)s?"
)
QUANTITY = words_of(
    "(bound|parameter|radius|size|rate|horizon|time|loss|losse|error|risk|regret|diameter|value|level|probability"
    "|mean|average|variance|sum|cost|reward|budget|length|dimension|count|gap|threshold|norm|distance|variable|term"
    "|quantity|factor|coefficient|margin|complexity|degree|depth|width|round|sample|temperature|range|volume)s?"
)
NAMED_LAW = words_of(
    "normal|(?<!sub )gaussian|bernoulli|binomial|uniform|poisson|(?<!sub )exponential|rademacher|cauchy(?! schwar)"
)
INFINITE = words_of(
    "(is|be|possibly|perhaps) (infinite|infinity)|extended real|cauchy(?! schwar)|heavy tailed|pareto"
)
FROM_DATA = words_of(
    "(comput|estimat|select|tun|learn|train|fitt|obtain|deriv|bas)ed|chosen (by|from|on|using)|adaptive(ly)?"
    r"|empirical|depend\w+|function of|stochastic"
)
ABBREVIATES = re.compile(r" (for|instead of|in place of) $")
CHANGED = re.compile(
    r"\b(replac|doubl|halv|updat|increas|decreas|rescal|redefin|reset|increment|overwrit)\w* $"
    r"|\b(move|perturb|vary|change|call (it|the result|them)) $"
    r"|\b(again|also|still|now|keep) (call(ed|ing)?|denoted? by|written|name[d]?)( it| the \w+)? $"
    r"|\b(multipl|divid|scal|shift|modif)\w*(s|ed) (each|every|the) (entry|entries|coordinates?) of $"
)
STANDS_FOR = re.compile(
    r" (now |will )?(stands? for|denotes?|refers? to|counts|indexes|represents|is (now|redefined|replaced|updated)) "
)
