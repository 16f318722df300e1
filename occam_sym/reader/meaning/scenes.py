"""The words that open and end a case, a scene or a proof, and so say how long a fact lasts.

`patterns.py` explains how these expressions are written.
"""

import re

from occam_sym.reader.meaning.patterns import words_of

_WITH_PROBABILITY = r"with (\w+ )?(probability|confidence)(?! (one|1)\b)|w h p|w p"
WITH_PROBABILITY = words_of(_WITH_PROBABILITY)
ON_AN_EVENT = words_of(
    rf"{_WITH_PROBABILITY}|(on|under|in) (the|this|that) (\w+ )?event"
    "|events?|^(on|under) (,|we|it)|condition(ed|ing|ally) on"
)
# A sentence that begins so is about the display before it.
LOOKS_BACK = re.compile(
    r"(here|where|in which|in the above|with|for all|for any"
    r"|(in |for )?the (\w+ )?(first|second|third|fourth|last|final) (\w+ )?(in)?(equality|step|line))\b"
)
# A theorem and its proof that are set by hand, in no environment.
STATES = re.compile(r"(theorem|lemma|claim|proposition|corollary|conjecture|goal)( \d\w*)*( [:(]|$)")
NUMBERED = re.compile(r"\( ([ivx]+|[a-h]|\d) \) \w")  # an item that is set by hand
PROVES = re.compile(r"(proof|pf)\b")
# A sentence that begins so stays under the "if" or the "for all" with which the one before began.
GOES_ON = re.compile(r"(then|in (this|that) case)\b")
MAY_GO_ON = re.compile(
    r"((now|first|next|also|and|moreover|thus|hence|so|finally) (, )?)*(if|when|for|given|let|fix|suppose|assume)\b"
)
_CONTRADICTION = (
    r"contradict(s|ing)|(?<!for a )(?<!towards a )(?<!toward a )(?<!for )(?<!by )(?<!of )contradiction"
    r"|absurd\w*|impossible"
)
BY_CONTRADICTION = words_of("contradiction|contrary")
CONTRADICTS = words_of(_CONTRADICTION)
ENDS_A_CASE = words_of(
    r"^(else|if not|failing|or else)\b|otherwise|cases|case \d"
    r"|(other|second|next|remaining|either|each|any|general) case"
    r"|(assume|suppose) (\w+ ){0,4}(fails|does not (hold|occur)|is violated)"
    rf"|converse(ly)?|{_CONTRADICTION}"
)
OTHERWISE = re.compile(r"(otherwise|else|if not|failing)\b")
# A phrase that opens with a place, a time or a manner sets a scene of its own, unless it is one of the asides.
_ASIDES = (
    r"in (particular|addition|fact|turn|total|summary|other words|order|view|light|what follows|the (following|sequel)"
    r"|(the )?(same|a similar) (way|manner)|conclusion|detail|short|words|terms of|symbols|(the )?(last|next) step)"
    r"|(in|on|for|with|under) (this|that|these|the same) (?!new)|for (all|any|every|each|some|brevity"
    r"|simplicity|convenience|ease)|(for|with|when) ((?!the|an?\b)\w+ )?$|after (\w+ing|some (algebra|manipulations?))"
    r"|(at|in|on|after) ((each|every|any) )?(time|round|step|iteration|epoch)( step)? $"
    r"|for the (\w+ )?(term|sum|inequality|factor|sake|rest)|with (\w+ )?probability|on the (one|other) hand"
    r"|(with|after|under) (the|a) (substitution|change of variables?)"
    r"|without loss|at (last|the same time|this point)"
    r"|(similar|final|consequent|clear|additional|equivalent|obvious|explicit|specifical|precise|first|second|last"
    r"|formal|concrete|according|analogous|trivial|direct|immediate|evident|app|multip|simp|notab|important)ly"
)
SCENE = re.compile(
    rf"(?!{_ASIDES})(in|on|at|for|under|with|within|without|after|before|during|when|once|until|inside|outside|near"
    r"|about|above|across|against|amid|around|away|behind|below(?! (, )?we)|beneath|between|despite|off|out|over"
    r"|past|per|prior|towards?(?! (a )?contra)|unlike|upon(?! \w+ing)|while|almost surely|always|surely"
    r"|consider (the|an?) (\w+ ){1,3}(case|model|setting|regime|example|situation)"
    r"|beyond|along|among|up to|ignoring|neglecting|barring|except|there(?= ,| $)|\w+ly(?= ,| we| $))\b"
)
# These end a phrase, so that a scene may follow them.
PHRASE_ENDS = re.compile(r"[,;:(] |\b(?:and|but|so|then|thus|hence|therefore|that|now|also|whereas|while) ")
SUPPOSED_IN_WORDS = words_of(
    r"assum\w+|suppos\w+|case|symmetry|generality|if|when\w*|under|provided|enough|sufficiently|as long as"
)
LASTS = re.compile("assum|suppos|case|symmetry|generality")
FOR_A_WHILE = words_of(r"section|chapter|only|temporar\w+|for now")
FOR_THE_WHOLE_PAPER = words_of("throughout|(this|the) (paper|thesis|article|notes)|from now on|henceforth")
