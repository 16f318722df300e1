"""Whether a formula is defined, supposed, cited, stated or derived."""

import re

from occam_sym.reader.layout.vocabulary import DEFINITIONS
from occam_sym.reader.meaning import forms, patterns
from occam_sym.reader.meaning.evidence import Role
from occam_sym.reader.meaning.names import keys_in
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import Cue
from occam_sym.reader.meaning.readings import Reading
from occam_sym.reader.meaning.sentences import Mention
from occam_sym.reader.notation.syntax import Tree

DEFINING = (Cue.DEFINE, Cue.EQUATE, Cue.LET, Cue.CHOOSE, Cue.WHERE)

_COMPARING = ("=", "<", ">", r"\le", r"\ge", r"\ne", r"\implies", r"\iff", *DEFINITIONS)
_DIVERGENCE = re.compile(r"([Dd]_\{)?\\mathrm\{(KL|TV)\}|\\chi\^2|D\(.*\\\|")


def settle_cue(passage: Passage, mention: Mention) -> None:
    """Where the words leave an inline formula's cue open, decide it by the formula's form and the block around it."""
    tree, cue, kind = passage.inline.get(mention.formula), mention.cue, passage.frame.block.kind
    if tree is None or cue is Cue.MENTION or not passage.formulas.states(mention.formula):
        return
    habits = passage.formulas.habits(mention.formula)
    is_range = all(forms.subjects_of(clause, habits) for clause in forms.clauses_of(tree))
    is_equation = all(forms.equated(clause, habits) for clause in forms.clauses_of(tree))
    is_introduction = is_range or bool(forms.signature_of(tree, habits))
    if _has_a_defining_sign(tree):
        mention.cue = Cue.DEFINE
    elif mention.is_restricting and cue is not Cue.EXISTS:
        return
    elif (
        cue in (None, Cue.SINCE, Cue.EQUATE)
        and mention.is_apposition
        and (is_introduction or (is_equation and _is_new(passage, mention, tree)))
    ):
        mention.cue = Cue.WHERE
    elif (
        cue is None and is_introduction and kind != "proof" and patterns.DESCRIBED_AFTER.match(mention.after)
    ):
        mention.cue = Cue.WHERE  # as in "and $\gamma < 1$ is the discount"
    elif cue is Cue.FOR_ALL and not is_introduction:
        mention.cue = Cue.CHOOSE if is_equation else Cue.IF
    elif cue is None and is_introduction and mention.continues_a_let:
        mention.cue = Cue.LET  # as in "let X be a random variable, $t > 0$ and ..."
    elif cue is None and is_equation and mention.continues_a_let and _is_new(passage, mention, tree):
        mention.cue = Cue.LET  # as in "let x be a vector, and $y = 2x$"
    elif cue is Cue.WHERE and (kind == "theorem" or mention.describes) and not is_equation:
        mention.is_restricting = not is_introduction
    elif cue in (Cue.WHERE, Cue.EXISTS) and not (is_introduction or is_equation):
        mention.cue = Cue.SINCE if cue is Cue.WHERE else Cue.MENTION
    elif cue is Cue.EQUATE and not (is_equation and _is_new(passage, mention, tree)):
        mention.cue = Cue.THEN if is_equation or not is_range else Cue.MENTION
    elif cue is None:
        is_claim = kind in ("theorem", "proof") or not keys_in(tree.nodes)
        mention.cue = Cue.ASSUME if kind == "assumption" else Cue.THEN if is_claim else Cue.MENTION


def readings_of(passage: Passage, mention: Mention) -> list[Reading]:
    """The steps of a display, or of inline mathematics that is claimed, each with its role."""
    formula = mention.formula
    is_claimed = mention.cue in (Cue.THEN, Cue.SINCE, Cue.GOAL) and passage.formulas.states(formula)
    if not (formula.environment or is_claimed or formula.marks):
        return []
    readings = [r for r in passage.formulas.readings(formula) if formula.environment or _compares(r.tree)]
    for reading in readings:
        reading.within, reading.time = passage.frame.blocks, passage.scope.now
        reading.references = (*passage.sentence.references, *formula.references)
        reading.role = _given(passage, mention, reading) or _claimed(passage, mention, reading)
    return readings


def _compares(tree: Tree) -> bool:
    return bool(tree.signs) and tree.signs[0] in _COMPARING and all(side.nodes for side in tree.args)


def _has_a_defining_sign(tree: Tree) -> bool:
    return bool(tree.signs) and tree.signs[0] in DEFINITIONS


def _given(passage: Passage, mention: Mention, reading: Reading) -> Role | None:
    kind, cue, tree = passage.frame.block.kind, mention.cue, reading.tree
    if "cite" in reading.marks:
        return "cited"
    if _has_a_defining_sign(tree):
        return "definition"
    if reading.position or reading.is_inline or "expect" in reading.marks or not keys_in(tree.nodes):
        return None
    is_equation = forms.equated(tree, reading.habits) is not None
    given: Role = "definition" if tree.signs[:1] == ("=",) and not mention.is_restricting else "hypothesis"
    if cue is Cue.DEFINE or (is_equation and cue in DEFINING and cue is not Cue.EQUATE):
        return given
    if cue in (Cue.ASSUME, Cue.IF, Cue.LET) or (mention.is_restricting and cue is not Cue.EXISTS):
        return "hypothesis"
    if kind in ("definition", "assumption") and cue is not Cue.THEN:
        return given if kind == "definition" else "hypothesis"
    has_words = bool(re.search(r"\w", mention.before)) or mention is not passage.mentions[0]
    may_define = cue is Cue.EQUATE or (cue is None and has_words and kind != "theorem")
    reading.is_guessed = may_define and is_equation and _is_new(passage, mention, tree)
    reading.is_guessed |= is_equation and cue in (None, Cue.EQUATE) and _states_a_method(passage, mention)
    return "definition" if reading.is_guessed else None


def _states_a_method(passage: Passage, mention: Mention) -> bool:
    """Whether a display outside any proof only gives each iterate from earlier ones, as in `x_{t+1} = x_t - g_t`."""
    frame = passage.frame
    if frame.block.kind == "theorem" or any(block.is_proof for block in frame.blocks):
        return False
    steps = [reading for reading in passage.formulas.readings(mention.formula) if reading.is_step]
    rules = [forms.equated(step.tree, step.habits) for step in steps]
    if patterns.DERIVES.search(mention.before) or not all(rule and rule[0].indices for rule in rules):
        return False
    is_recursive = any(
        step.chain_length == 1 and re.search(r"_\{[a-z][-+]1\}", step.latex) for step in steps
    ) and any(a and b and a[0].key in keys_in(b[1].nodes) for a in rules for b in rules)
    return is_recursive and not any(_has_an_equation(passage, rule[0].key) for rule in rules if rule)


def _has_an_equation(passage: Passage, key: str) -> bool:
    """Whether this section has already given the symbol by an equation, from which another might follow."""
    generation, began = passage.scope.generation(key), passage.frame.region.spans[-1][0]
    facts = (
        entry for entry in (*generation.hypotheses[-4:], *generation.results[-4:]) if entry.time >= began
    )
    return any(entry.time >= began for entry in generation.definitions[-1:]) or any(
        entry.value.formula and entry.value.formula.signs == ("=",) for entry in facts
    )


def _claimed(passage: Passage, mention: Mention, reading: Reading) -> Role:
    frame, cites = passage.frame, passage.sentence.cites
    if frame.states_a_theorem:
        return "cited" if frame.block.title.cites or cites or frame.is_quoted else "statement"
    if mention.cue is Cue.GOAL or frame.is_stating:
        return "statement"
    is_quoted = cites and reading.chain_length == 1 and mention.cue is not Cue.THEN
    return "cited" if is_quoted and not any(block.is_proof for block in reading.within) else "derived"


def _is_new(passage: Passage, mention: Mention, tree: Tree) -> bool:
    """Whether the symbol on the left of the equation has no meaning yet from which the equation could follow."""
    found = forms.equated(tree, passage.formulas.habits(mention.formula))
    if found is None:
        return False
    (name, value), declared, scope = found, passage.formulas.declared(mention.formula), passage.scope
    is_declared = name.latex in declared.free or any(
        d.name.template == name.template for d in declared.definitions
    )
    is_derivative = name.key.startswith(r"\nabla") or (name.key.endswith("'") and bool(name.brackets))
    # A divergence between laws that are written out has its value already.
    is_declared |= bool(_DIVERGENCE.match(name.latex)) and any(
        p.kind != "letter" or p.sup for p in name.points
    )
    if is_declared or is_derivative or patterns.DERIVES.search(mention.before):
        return False
    if passage.frame.block.is_proof or not mention.formula.environment or (name.indices and not name.points):
        return name.key not in passage.seen
    # Outside a proof, a symbol that has only been named is new enough.
    generation = scope.generation(name.key)
    has_a_value = any(scope.in_force(generation.definitions, scope.now)) or any(
        scope.in_force(generation.results, scope.now)
    )
    return not has_a_value and name.key not in keys_in(value.nodes)
