"""Whether a sentence only carries the derivation on, so that what was supposed before it surely still holds.

There is no end to the ways of leaving a case: "turning the penalty back on", "with more classes". So the words that
are listed here are those that do *not* leave it. Past any other sentence, a supposition is in doubt: a proof that
needs it is `conditional`. `patterns.py` explains how the expressions are written; `$` is a formula.
"""

import re

from occam_sym.reader.document.tree import Sentence
from occam_sym.reader.meaning.patterns import words_of
from occam_sym.reader.meaning.sentences import sets_a_scene

_CONNECTIVES = (
    r"and|then|thus|hence|therefore|so( that)?|consequently|whence|moreover|further(more)?|also|now|next|first(ly)?"
    r"|finally|lastly|indeed|clearly|obviously|trivially|additionally|altogether|overall|together|equivalently|i e"
    r"|that is|namely|in (particular|addition|fact|turn|total|summary|other words)|as a (result|consequence)"
    r"|(in|under|with|for) (this|that|these|the same|the above)( (?!new)\w+){1,2}(?= we| it| \$| $)"
    r"|for the (\w+ )?(term|sum|factor)|for (all|any|every|each) (\w+ )?\$|for \$|as (desired|required|claimed)"
    r"|(with|after|under) (the|a) (substitution|change of variables?)"
    r"|after some (algebra|manipulations?)|(up)?on(?= \w+ing)|after(?= \w+ing)|(holds )?almost surely"
)
# The verbs of a derivation, without their endings.
_VERBS = (
    r"hav|has|obtain|get|gett|find|see|know|conclud|deduc|infer|deriv|arriv|reach|verif[yi]|check|not|notic|observ"
    r"|recall|us|appl[yi]|invok|combin|substitut|insert|plug|plugg|sum|summ|add|subtract|multipl[yi]|divid|expand"
    r"|rearrang|simplif[yi]|squar|integrat|differentiat|exponentiat|telescop|unroll|iterat|collect|cancel|factor"
    r"|comput|calculat|bound|estimat|decompos|split|splitt|writ|rewrit|express|solv|follow|hold|giv|yield|impl[yi]"
    r"|satisf[yi]|show|lead|becom|equal|mean|read|reduc|ensur|guarante|prov|stat|say"
    r"|putt|defin|denot|evaluat|(maxim|minim|optim)i[sz]|compar(?=ing (the|this) (sum|series) )"
    r"|chang(?=(e|ing) (the )?variables? )"
)
_VERB = rf"({_VERBS})(e|es|s|ed|ing|)"
# These verbs go on only before a formula or an operation: "taking logarithms", but not "taking a larger step".
_SELECTS = (
    r"(tak|choos|set|sett|put|pick|let|lett|fix|suppos|assum)(e|ing|) ((also|further|now|that|an?|any) )*(\w+ \$|\$|"
    r"(the )?(expectation|log|square|sup|inf|max|min|norm)\w*)"
)
_ADVERBS = r"( (can|will|may|must|now|then|also|thus|therefore|first|next|further|\w+ly))*"
_CLAUSE = re.compile(
    rf"(({_CONNECTIVES}) )*($|\$ ((and|for( all| any| every| each)?|with|or) )?(?=$|\$)"
    r"|(by|since|because|as|from|due to|thanks to|owing to|according to|where|which|such that|if|provided) "
    rf"|(we|one|it|let us){_ADVERBS} ({_VERB}|{_SELECTS}) |({_VERB}|{_SELECTS}) "
    # With any other subject, the clause must claim a formula.
    rf"|(?P<subject>[\w$]+( [\w$]+){{0,8}}?){_ADVERBS} "
    rf"({_VERB}|(is|are|be)(?!{_ADVERBS} (?!{_VERB} )\w+ed ))( \w+)* \$ )"
)
# The small, closed class of words that deny, contrast, compare or widen.
_TURNS = words_of(
    r"not|cannot|no|never|nor|none|n t|but|however|although|though|whereas|while|yet|instead|rather|unlike"
    r"|without|except|(an)?other(?! words)|others"
    r"|otherwise|else|different|new|original|opposite|reversed?|back|again|still|larger"
    r"|smaller|bigger|higher|longer|shorter|(more|less|fewer)(?! than)|half|twice|general|arbitrary|remaining|rest"
    r"|(any|every|all)(?! (\w+ )?\$| together| th(is|ese))|would|could|might|before|afterwards|later|eventually|until"
)
_WEAKENS = re.compile(rf"{_TURNS.pattern}|\b(merely|only|just|now|non ?(convex|concave|smooth))\b")
_SUPPOSITIONS = (
    r"(assumption|hypothes[ie]|condition|restriction|requirement|constraint|case|regime|setting|situation|scenario"
    r"|variant|version|modification|counterpart|analogue"
    r"|example|phase|stage|direction|role|symmetry|alternative|choice|value)s?"
)
# These rely on a supposition, and so do not leave it: "by assumption", "in this case".
_RELIES = re.compile(
    rf"\b((by|us\w+|from|to|of) (the |our |this |these )?(induct\w+ )?|(in|under|with|for) (this|that|these|the same"
    rf"|the above) ){_SUPPOSITIONS}\b|conditional version(?= of)"
)
_SPEAKS_OF_SUPPOSITIONS = words_of(_SUPPOSITIONS)
_ALTERS = "normali[sz]|project|clip|truncat|negat|cent(er|r)"  # these change a value and keep its name
_RENAMES = words_of(
    r"from (here|now|then) on|henceforth|rest of the \w+|same name|we now \w+ (it|them)"
    r"|(same|this|that) (letter|symbol|notation)|abus\w+ (of )?notation|redefin\w+|overload\w*|reus\w+|in place(?! of)"
    rf"|swap(ping)? and|roles of|we (then |now |next )?({_ALTERS})e?|after ({_ALTERS})ing"
)
_STATES = words_of("let|define|denote|assume|suppose|write|fix|set")
_OPENS_A_SCENE = re.compile(
    rf" (afterwards?|thereafter|later|subsequently|from (here|now|then) on|(?!{_VERB} |{_SELECTS}"
    r"|hoeffding|stirling|tak|choos|sett|lett|assum|suppos|fix)\w+ing) "
)
# What may follow a formula, or the first comma after it, without limiting the formula.
_SEQUEL = re.compile(
    rf" ?(?!(, )?and (then )?({_ALTERS})e? )"
    r"(?!and (then )?(?!so|hence|thus|then|therefore)\w+ (it|them) )(?!(?!defin|denot|obtain|provid|us)\w+ed\b)"
    rf"($|({_CONNECTIVES}|{_VERB}|be|is|are|represents?|we|one|it|let|set|the|an?|there|this|these|that|which|where"
    r"|whose|with|such|s t|by|since|because|as|from( $| (the|ref|lemma|theorem|eq)\w*)|due|if"
    r"|when(ever)?|provided|for|in|on|at|to|of|over|ref|see|cf|e g|i i d|iid|respectively"
    r"|(\w+ ){1,7}(shows?|gives?|yields?|implies|imply|reads|states|says|becomes)"
    r"|can|may|must|will|being|ie|w r t|according|stand"
    r"|\w+s|tak\w+|choos\w+|sett\w+|lett\w+|\d\w*)(\b|$))"
)
# A display, and then words that only explain it.
_EXPLANATION = re.compile(r" \$ (, |; )?(\( )?(where|since|because|as|by|here) .*")


def goes_on(sentence: Sentence) -> bool:
    """Whether every clause of the sentence is a known way of continuing a derivation."""
    text = _without_explanation(sentence)
    clauses = [clause.strip() + " " for clause in re.split(r"[,;:()]", text) if clause.strip()]
    found = [_CLAUSE.match(clause) for clause in clauses]
    is_understood = all(match and not sets_a_scene(f"{match['subject'] or ''} ") for match in found)
    return is_understood and not _TURNS.search(text) and not may_leave_a_case(sentence)


def may_leave_a_case(sentence: Sentence) -> bool:
    """Whether the sentence opens a scene of its own, or speaks of a supposition other than to rely on it."""
    text = _without_explanation(sentence)
    is_elsewhere = sets_a_scene(text.partition("$")[0]) or _OPENS_A_SCENE.match(text)
    return bool(is_elsewhere or _SPEAKS_OF_SUPPOSITIONS.search(_RELIES.sub("", text)))


def may_rename(sentence: Sentence) -> bool:
    """Whether the sentence announces in words that a letter changes its meaning."""
    return bool(_RENAMES.search(sentence.words)) and not _STATES.search(sentence.words)


def is_left_as_stated(after: str) -> bool:
    """Whether the words `after` a formula leave it unlimited. Those of "X > 0, truncated at one" may not."""
    return all(_SEQUEL.match(phrase) for phrase in re.split(r"[,;:()]", after)[:2])


def describes_anew(sentence: Sentence, after: str) -> bool:
    """Whether the words `after` a function may take a property from it, as "is merely smooth" does."""
    return bool(re.match(r" (is|are|be|may|need|can)\w* ", after) and _WEAKENS.search(sentence.words))


def _without_explanation(sentence: Sentence) -> str:
    """The words of the sentence, without a "where ..." after its last display, which may say anything."""
    displays = [i for i, part in enumerate(sentence.parts) if not isinstance(part, str) and part.environment]
    words = [part if isinstance(part, str) else "$" for part in sentence.parts]
    is_explained = bool(displays) and _EXPLANATION.match(" " + " ".join(words[displays[-1] :]))
    text = " ".join(words[: displays[-1] + 1] if is_explained else words)
    return " " + re.sub(r"\( (ref|\w( \d+)?) \)", "ref", text) + " "
