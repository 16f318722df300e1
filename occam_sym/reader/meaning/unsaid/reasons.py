"""A reason that names a property and not its subject, as "by convexity" does, as facts about the step's symbols.

Which symbol is meant is a guess, so no proof is given these facts.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning import forms, hedges
from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.introductions import Introducer
from occam_sym.reader.meaning.letters import Custom, is_usually, stem
from occam_sym.reader.meaning.names import Name, free_letters
from occam_sym.reader.meaning.patterns import words_of
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.scope import Scope
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.meaning.unsaid.uses import all_names


@dataclass(frozen=True)
class Reason:
    words: str  # a pattern, written as those of `patterns` are
    subject: str  # `function`, `sequence`, `variable` (a random one) or `distance`
    property: str  # in the words of `properties`, with `$` for its constant
    constants: str = ""  # the letters that usually stand for that


_INCREASING, _DECREASING = "(?<!non )increasing|non ?decreasing", "(?<!non )decreasing|non ?increasing"
CENTERED = "centered"
REASONS = [
    Reason(r"(?<!non )(?<!strong )(?<!strongly )convex(ity)?|jensen", "function", "convex"),
    Reason(r"(?<!non )concav(e|ity)", "function", "concave"),
    Reason(r"strong(ly)? convex(ity)?", "function", "$ strongly convex", r"\mu \alpha \lambda \sigma m"),
    Reason(
        r"(?<!non )smooth(ness)?|descent lemma|lipschitz( continuous)? gradients?",
        "function",
        "$ smooth",
        r"L \beta M",
    ),
    Reason(
        r"(?<!gradient is )lipschitz\w*(?!( continuous)? (gradient|hessian|with respect|w r t))",
        "function",
        "$ lipschitz",
        r"L G \rho K B",
    ),
    Reason(_INCREASING, "function", "increasing"),
    Reason(_DECREASING, "function", "decreasing"),
    Reason(_INCREASING, "sequence", "increasing sequence"),
    Reason(_DECREASING, "sequence", "decreasing sequence"),
    Reason(r"independen(t|ce|tly)(?! of $)|i i d|iid", "variable", "independent"),
    Reason(r"identical(ly)? distribut\w+|same (distribution|law)|i i d|iid", "variable", "i i d"),
    # Many authors count a zero mean as a part of being sub-Gaussian.
    Reason(r"mean zero|zero mean|cent(e?red|ered)|sub ?gaussian\w*", "variable", CENTERED),
    Reason(r"sub ?gaussian\w*", "variable", "$ sub gaussian", r"\sigma R"),
    Reason(r"triangle|triangular inequality|metric", "distance", "a metric"),
]
MINIMISES, _MINIMUM = "a minimiser", words_of(r"minimi[sz]\w+|erm|optimality|least squares")
_PATTERNS = [(reason, words_of(reason.words)) for reason in REASONS]
_MOST_SUBJECTS = 3


def reasons_in(words: str, *, even_if_denied: bool = False) -> frozenset[str]:
    """The properties that the words name, unless they deny something."""
    if not even_if_denied and hedges.DENIAL.search(words):
        return frozenset()
    found = [reason.property for reason, pattern in _PATTERNS if pattern.search(words)]
    return frozenset([*found, *[MINIMISES] * bool(_MINIMUM.search(words))])


def facts_of_reasons(situation: Situation) -> Iterator[Fact]:
    free = free_letters(situation.claim)
    for reason in (reason for reason in REASONS if reason.property in situation.reasons):
        constants = [letter for letter in reason.constants.split() if letter in free][:1]
        subjects = _subjects(situation, reason.subject)[:_MOST_SUBJECTS]
        if reason.property == "independent" and len(plain := [x for x in subjects if "_" not in x]) == 2:
            subjects.append(", ".join(plain))
        for subject in subjects if constants or not reason.constants else ():
            yield from _described(situation, subject, reason, constants)


def _subjects(situation: Situation, kind: str) -> list[str]:
    found = []
    for name in all_names(situation.claim, situation.habits):
        if kind == "variable" and not name.brackets and _may_be_drawn(name, situation):
            found.append(f"{name.letter.text}_i" if len(name.indices) == 1 else name.latex)
        elif kind == "sequence" and re.fullmatch(r".+_\{[a-z][-+]1\}", name.latex):
            found += [f"{name.letter.text}_t"] * (not is_usually(Custom.ITERATE, name.letter.text))
        elif len(name.points) == {"function": 1, "distance": 2}.get(kind):
            found.append(spell(name.nodes[:1]).removeprefix(r"\nabla "))
    return list(dict.fromkeys(found))


def _may_be_drawn(name: Name, situation: Situation) -> bool:
    symbol, letter = situation.symbols.get(name.key), stem(name.letter.text)
    is_a_sample = bool(name.indices) and (letter in "xz" or is_usually(Custom.SIGN, letter))
    return bool(symbol and symbol.is_random) or is_usually(Custom.RANDOM, letter) or is_a_sample


def _described(situation: Situation, latex: str, reason: Reason, constants: Sequence[str]) -> list[Fact]:
    """The facts that "let `latex` be ..." would give."""
    habits, at, scope = situation.habits, situation.claim.at, Scope()
    said = evidence(
        f"{latex} is {re.sub(r'[$] ', lambda _: f'{constants[0]}-', reason.property)}", at, "customary"
    )
    introducer = Introducer(scope, scope.open(), habits, Fact(None, habits, said))
    subject = parsed(latex, habits, at)
    if reason.property in ("independent", "i i d"):
        introducer.suppose(subject, property="independent", is_alike=reason.property == "i i d")
        said = replace(said, fact=f"{latex} are {reason.property.replace('i i d', 'i.i.d.')}")
    else:
        takes_numbers = reason.subject == "function" and not re.search(r"\\nabla|\\\|", situation.claim.latex)
        clause = parsed(rf"{latex} : \mathbb{{R}} \to \mathbb{{R}}", habits, at) if takes_numbers else subject
        formulas = [parsed(constant, habits, at) for constant in constants]
        introducer.give_properties(
            clause, forms.names_in(subject, habits), f" is {reason.property} , ", formulas
        )
    facts = [replace(entry.value, evidence=said) for entry in scope.hypotheses]
    # A convex function lies above its tangents and below its chords, and a step with a gradient uses the first.
    tangents = [fact for fact in facts if fact.formula and r"\nabla" in fact.formula.latex]
    return tangents or facts
