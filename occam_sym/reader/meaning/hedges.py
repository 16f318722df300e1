"""The words that deny or limit a formula, so that it is no fact and no witness refutes it.

`patterns.py` explains how these expressions are written.
"""

import re

from occam_sym.reader.meaning.patterns import words_of

DOUBTED_AFTER = re.compile(
    r" (or|(is|are) (false|not|wrong|impossible|violated|broken|untrue|ruled out|excluded|dropped|removed|relaxed"
    r"|lifted|rejected|unnecessary|never|no longer)|(may|might|need) not|may fail|breaks"
    r"|does not|fails|cannot|iff|if and only if) "
)
# After these, no formula of the clause is claimed or assumed.
DENIAL = words_of(
    "not|never|cannot|no longer|false|wrong(ly)?|incorrect(ly)?|fails?|tempting|mistake|naive(ly)?|n t|neither|nor"
    r"|(claimed|asserted|believed|conjectured?s?|hoped?|guess(ed)?|expected) that"
    r"|(dispens\w+ with|without|remov\w+|drop\w*|avoid\w*|lift\w*|relax\w*|waiv\w+|violat\w+) (\w+ ){1,3}"
    "(requirement|assumption|condition|restriction|hypothesis|constraint)"
)
# The author supposes a thing only if one of these comes before the verb.
OWN_VOICE = re.compile(
    r"(^|[,:;()]|\b(we|us|and|also|now|further(more)?|may|can|will|shall|to|then|first(ly)?|next|by"
    r"|therefore|thus|hence"
    r"|so|is|are|be|was|generality|wlog|always|simply|just|here|throughout|finally|moreover|additionally|again|the|our"
    r"|similarly|likewise|as well"
    r"|this|induction|inductive|if|upon|after|on|for|with|simplicity|that|proof|where|when|and so|\d)) $"
)
# Words that make a formula hold only in part, or only in thought.
QUALIFIES = words_of(
    "(?<!for )some|one of|most|least (one|half)|half|either|all but|even|odd|sufficiently|enough|infinitely|finitely"
    "|many|few|resp|respectively|approximately|roughly|typically|usually|often|sometimes"
    "|eventually|outcome|average(?! (iterate|point))"
    "|(?<!linearity of )(?<!law of total )(?<!definition of )expectation"
)
# A sentence with these, or the one after it, supposes or defines a thing only roughly or in part.
ROUGHLY = words_of(
    r"(ignoring|neglecting|omitting|suppressing|up to) (\w+ ){0,3}(factors?|terms?|constants?)"
)
EXCEPTS = words_of(r"(exclu|except|exempt)\w* (\w+ ){0,3}(following|next|below)")
EXTREME = words_of("(as|sufficiently|arbitrarily) (small|large)|(small|large) enough")
IN_THOUGHT = words_of("would(?! (give|yield|imply))|had|were|could|might|suppose[sd] to")
BY_CHANCE = re.compile(" (with probability|w p) (?!one ([,;:]|$))")
ALTERNATIVES = words_of("one of the following|either")
# After a formula, these words begin a limit on it, unless it is one of the harmless ones.
LIMITING = re.compile(
    r" (holds? )?(for|on|in|under|at|except|unless|up to|only|if|when(ever)?|provided|as long|as soon|most|almost|or"
    r"|to (\w+ )?(order|within)|times|plus|minus|divided"
    r"|\( (resp|or)|\w+ly|infinitely|often|w h p|with (high|overwhelming|positive))\b"
)
_QUANTIFIED = (
    r"for( (all|any|every|each))?( (?!but|even|odd|large|small|suff|some|most|almost|the|at|a\b)\w+){0,2}"
)
# Most words after a definition only say what it is for, so fewer of them count as a limit.
LIMITS_A_DEFINITION = re.compile(
    r" ((if|unless|when(ever)?|except|only|plus|minus|times|divided) \w"
    r"|(for|in|on|at) (all )?(odd|even|small|large|positive|negative|most|some) \w)"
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
RUNS_OVER = words_of(
    r"(sum(mation)?s?|products?|maximum|minimum|ind(ex|ices)|runs?|rang(es?|ing)) (\w+ ){0,3}over"
)
# After these, random variables need not have the laws that they were given.
CHANGES_LAWS = words_of(
    r"sorted|(sort|relabel|reorder|renumber|reindex|order)\w* (them|these|the (\w+ )?(sample|variable|observation)s?)"
    r"|in (increasing|decreasing|ascending|descending) order|(^|we )condition on (the|an?) event"
)
# Such a "number" need not be whole, or may be negative.
NO_COUNT = re.compile(r" \w+ the (total )?number (?!of (?!bits|nats|(\w+ )+(minus|per|divided) ))")
# After a description, these words may take it back, as ", truncated at zero" does.
ALTERED = re.compile(r" ?, (or|(?!defined|denoted|obtained|indexed|called|assumed)\w+ed) ")
SOLVES = words_of("(derivative|gradient) (\\w+ )?to zero|(optimality|stationarity|kkt|order) conditions?")
OTHER_ARITHMETIC = words_of(
    "modulo|mod|field|(semi)?ring|group|binary|boolean|base|bits?|tropical|round(ed|ing)|integer division|degrees"
    r"|cyclic\w*|decibels?|parity|precision|float\w*|discard\w*|truncat\w+|remainder|decimals|fractional part"
)
# What may stand between "for every" and its letter without narrowing the letter's range.
EVERY_ONE = re.compile(r"( (\w+|time step|data point))? $")
NARROWED = re.compile(
    r" (in|on|with|that|whose|which|where|from|near|outside|inside|of|such that|satisfying"
    r"|except|but|other than|save|apart|besides) \w"
)
