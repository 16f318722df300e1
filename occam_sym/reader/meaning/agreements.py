"""The conventions that a paper's prose sets for all its formulas: its norm, its brackets and its logarithm."""

import re

from occam_sym.reader.document.tree import Block, Sentence
from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.pasts import write_out_pasts
from occam_sym.reader.meaning.patterns import words_of
from occam_sym.reader.meaning.readings import Formulas
from occam_sym.reader.notation.usage import REDEFINED_LOG

_NORMED_SPACE = re.compile(r"\b(equipped|endowed|throughout)\b.*\bnorm\b")
_NEW_BRACKETS = re.compile(
    r"(\[|\|)\\?[A-Za-z]+(\]|\|) (\w+ ){1,4}(integer part|floor|nearest|round|fractional|determinant|rank|clip|trunc)"
)
_SQUARE_BRACKETS = re.compile(r"\bbrackets (\w+ ){0,4}(integer part|floor|nearest|round|indicator|iverson)")
_EUCLIDEAN = re.compile(r"euclid|\\ell_2|\b[lL]_2|\\\|_2")
_SPEAKS_OF_LOGARITHMS = re.compile(
    r"\blogarithms?\b|\blogs?\b(?! (loss|like|conc|odds|rat|part|fact|dens|prob|wea))"
)
_LOG_BASES = [
    ("2", re.compile(r"\bbase (\w+ )?(2|two)\b|\bbinary( log|\W*$)|\bbits\b")),
    ("10", re.compile(r"\bbase (\w+ )?(10|ten)\b|\b(common|decimal)( log|\W*$)")),
    ("e", re.compile(r"\bbase (\w+ )?e\b|\bnatural( log|\W*$| and| unless| ,)")),
]
_NAMES_PI = re.compile(
    r"\b(called|denoted( by)?|denote( \w+){0,6} by|write|policy|prior|proportion|permutation) \\pi( |$)"
)
_UNNORMALISED = words_of(r"un ?normali[sz]ed|generali[sz]ed|(positive|finite) measures|total mass")
_IN_BITS = re.compile(r"(entropy|information) (\w+ ){0,3}in bits")
_NEW_LOGARITHM = re.compile(
    r"\blog\b.{0,12} (means|denotes?|stands for|for) (\w+ ){0,3}(larger|max|trunc|clip|posit|\\max)"
)
_ANY_NORM = words_of("(arbitrary|any|general|dual|some|a|operator|spectral|nuclear) norms?|normed|banach")
# A paper that names or defines its plain norm may not mean the Euclidean one.
_PLAIN_NORM = re.compile(r"\\\|(\\cdot|\.|\\bullet)\\\|($|=)|\\\|[^|]{1,12}\\\|\\coloneqq")
_LETTER, _ITS_POINT = r"\\(?:Gamma|Phi|phi|varphi)|Q", r"(?:\((?:\\cdot|[a-z])\))?"
_STANDARD = r"standard (?:normal|gaussian)(?: distribution| random variable| law)?"
_OF_THE_NORMAL_LAW = {
    "Phi": "(?:cumulative )?distribution function|cdf|c d f",
    "density": "(?:probability )?density(?: function)?|pdf|p d f",
    "tail": "tail(?: function| probability)?|survival function",
}
_SPECIAL_WORDS = {"Gamma": "gamma function"} | {
    meaning: rf"standard (?:normal|gaussian) (?:{noun})|(?:{noun}) of (?:the|a) {_STANDARD}"
    for meaning, noun in _OF_THE_NORMAL_LAW.items()
}
_SPECIAL_FUNCTIONS = [
    (
        meaning,
        re.compile(
            rf"(?<!\S)(?P<before>{_LETTER}){_ITS_POINT} (?:is |be |denotes? |for )?"
            rf"the (?:{words})(?= ?($|[.,;]|and|then))"
            rf"|the (?:{words}) ,? ?(?:by )?(?P<after>{_LETTER}){_ITS_POINT}(?!\S)"
        ),
    )
    for meaning, words in _SPECIAL_WORDS.items()
]
_NOUN = "|".join(_OF_THE_NORMAL_LAW.values())
_TWO_NAMED = re.compile(
    rf"(?<!\S)(?P<first>{_LETTER}){_ITS_POINT} (?:and |, ?)(?P<second>{_LETTER}){_ITS_POINT} (?:are|be|denote|for) the "
    rf"(?:standard (?:normal|gaussian) |(?=.{{,60}} of (?:the|a) {_STANDARD}))(?P<one>{_NOUN}) and (?:the |its )?"
    rf"(?:standard (?:normal|gaussian) )?(?P<other>{_NOUN})(?: of (?:the|a) {_STANDARD})?(?: ,? ?respectively)?"
)
# The L of "L-smooth" is a number, so `L(a - b)` is a product.
_MODULUS = re.compile(r"(?<!\S)(\\?[A-Za-z]+) (?:smooth|lipschitz|strongly)\b")
_DESCRIBED_LETTER = re.compile(rf"(?<!\S)({_LETTER}){_ITS_POINT} (?:be|denotes?) (?:the|an?) ")
_DESCRIBED_PRIME = re.compile(
    r"\bwrite (\S+')(?:\(\S+\))? for (?!(?:\w+ ){0,3}(?:derivative|slope|gradient))"
)
_MEANS = r" (?:to )?(?:is|be|denotes?|stands for|for) "
_ODD_NORM = re.compile(
    r"\b(quasi|pseudo)\W*norm|not a norm"
    rf"|\\\|[^| ]+\\\|{_MEANS}(?!(the|an?|any|some|its) (\S+ ){{0,4}}(semi)?norm|(\w+ )?(bounded|small|large|at) )"
    rf"|\\\|_\{{?(2|\*|\\mathrm\{{op\}})\}}?{_MEANS}(half|twice|(the|an?) "
    r"(?!(\S+ ){0,3}(operator|spectral|euclid|dual|nuclear|singular|\\ell_\{?2)))"
)
_DESCRIBED_NORM = re.compile(
    r"\\\|\w\\\| (is|denotes?|stands for|be) (the|an?|its) (\w+ )?(distance|norm|length)"
)


def _note_special_functions(text: str, special: dict[str, str]) -> None:
    """Note which letters name Gamma or the normal law. One that the section also describes otherwise names neither."""
    for pair in _TWO_NAMED.finditer(text):  # the words fit the second letter only by their order
        first, second = (f"the standard normal {pair[noun]}" for noun in ("one", "other"))
        text = text.replace(pair[0], f"{pair['first']} is {first} , {pair['second']} is {second}")
    named = {
        found["before"] or found["after"]: meaning
        for meaning, phrase in _SPECIAL_FUNCTIONS
        for found in phrase.finditer(text)
    }
    described = dict.fromkeys([*_DESCRIBED_LETTER.findall(text), *_DESCRIBED_PRIME.findall(text)], "")
    for letter, meaning in (described | named).items():
        special[letter] = meaning if special.get(letter, meaning) == meaning else ""


class Agreements:
    """Knows where a norm need not be Euclidean. It notes the other conventions in `formulas.usage`."""

    def __init__(self, root: Block, formulas: Formulas) -> None:
        self._sections: set[int] = set()  # those that speak of a norm that need not be Euclidean
        self._is_norm_general = False
        sentences = [part for block in root.blocks() for part in block.parts if isinstance(part, Sentence)]
        write_out_pasts(sentences, formulas)
        for sentence in sentences:
            spelled = [
                part if isinstance(part, str) else spell(formulas.nodes(part)[:6]) for part in sentence.parts
            ]
            text = " ".join(spelled)
            if not _EUCLIDEAN.search(text):
                self._is_norm_general |= bool(_DESCRIBED_NORM.search(text))
                self._is_norm_general |= any(map(_PLAIN_NORM.match, spelled)) or bool(
                    _NORMED_SPACE.search(text)
                )
                if _ANY_NORM.search(text):
                    self._sections.update(formula.section for formula in sentence.formulas)
            formulas.usage.redefined_brackets.update(found[1] for found in _NEW_BRACKETS.finditer(text))
            if _SPEAKS_OF_LOGARITHMS.search(text) or _IN_BITS.search(text):
                formulas.usage.stated_log_bases.update(base for base, rule in _LOG_BASES if rule.search(text))
            formulas.usage.has_odd_norm |= bool(_ODD_NORM.search(text))
            if sentence.formulas:
                _note_special_functions(text, formulas.habits(sentence.formulas[0]).section.special)
                for constant in _MODULUS.findall(text):
                    formulas.habits(sentence.formulas[0]).section.multiplied[constant] += 1
            if _SQUARE_BRACKETS.search(text):
                formulas.usage.redefined_brackets.add("[")
            formulas.usage.has_unnormalised |= "KL" in text and bool(_UNNORMALISED.search(text))
            formulas.usage.pi_is_a_name |= bool(_NAMES_PI.search(text))
            if _NEW_LOGARITHM.search(text):
                formulas.usage.stated_log_bases.add(REDEFINED_LOG)

    def has_general_norm(self, section: int) -> bool:
        return self._is_norm_general or section in self._sections
