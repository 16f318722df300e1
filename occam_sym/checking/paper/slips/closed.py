"""Closed statements, which introduce all their letters in words that were all understood. If one fails, it is wrong."""

import re

from occam_sym.checking.paper.conditions import symbols_of
from occam_sym.checking.paper.proving import Attempt, with_more_fixed
from occam_sym.checking.paper.searches import trial
from occam_sym.checking.paper.slips.pinning import is_clear
from occam_sym.reader.meaning.contents import MEANS
from occam_sym.reader.meaning.facts import COPIES, DENSITY, DISCRETE, DISTRIBUTION, MEASURABLE, Fact, Symbol
from occam_sym.reader.meaning.forms import equated
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import free_letters, keys_in
from occam_sym.reader.meaning.properties import POINTS
from occam_sym.reader.meaning.situation import Situation
from occam_sym.search.refuter.trial import Failure
from occam_sym.search.refuter.trial.clauses import is_only_an_index
from occam_sym.search.refuter.trial.named_laws import has_named_laws
from occam_sym.search.refuter.trial.special_cases import special_case
from occam_sym.search.refuter.trial.special_shapes import Shapes
from occam_sym.terms.signature import NAMED_DOMAINS
from occam_sym.terms.term import SAMPLE, subterms

_WHOLE_SPACE = re.compile(r"\\mathbb\{R\}(\^.*)?")
# What the text has no letter for.
_UNNAMED = re.compile(r"the (outcomes|ratio of|space of)|\\text\{range of|dim(_\d*)?$")
_DERIVED = re.compile(r"^\\nabla |'(?=\()")
_DERIVATIVE = re.compile(r"\\nabla(?:\^2)? ?\\?[A-Za-z]+|\\?[A-Za-z]+'+(?=\()")
_RUNS_IN_A_PRODUCT = re.compile(r"\\(?:big)?otimes_\{(\w)=1\}")
_POWER = re.compile(r"\^(\{\\otimes.*\}|[nm])$|^\\(bigotimes|otimes|prod)_\{.=1\}\^. ?")
_LAWS = (DISTRIBUTION, DISCRETE)
_MORE_TRIALS = 4
_START = re.compile(r"(\w)\\ge ?[1-9]")
_FEW_VALUES = re.compile(r"\\mathrm\{(Ber|Bin|Rad)")  # the laws that facts describe in full


def failure_as_stated(situation: Situation, attempt: Attempt, introduced: frozenset[str]) -> Failure | None:
    """An instance that a closed statement allows and fails on. `introduced` has the keys that it introduces."""
    obligation = attempt.obligation
    used = {fact.formula.latex for fact in obligation.facts if fact.formula}
    if (
        not {remark.latex for remark in situation.remarks} <= used
        or obligation.needs
        or obligation.folded
        or not _has_only(introduced, situation, attempt)
    ):
        return None
    if _has_a_loose_index(situation, attempt) or _has_a_vague_letter(situation, attempt):
        return None
    if _has_a_loose_derivative(situation, introduced):
        return None
    spoken_of = {key for fact in obligation.facts for key in fact.keys}
    unused = (d for d in situation.definitions if d not in attempt.choices.unfolded)
    if any(definition.name.key.removeprefix(r"\nabla ") in spoken_of for definition in unused):
        return None
    keys = keys_in(situation.claim.nodes)
    entries = {key.removesuffix("_") for key in keys} - keys  # what is said of p is said of its p_i
    if any(
        fact.keys & entries and fact not in obligation.facts and not _is_a_sort(fact)
        for fact in situation.hypotheses
    ):
        return None
    if not all(_is_in(attempt, fact) for fact in situation.hypotheses if fact.keys & keys):
        return None
    if _has_a_sign_that_may_be_independent(situation):
        return None
    fixed = with_more_fixed(situation, attempt)
    return _sure_failure(attempt) if fixed is None or fixed.trial.failure or _sure_failure(fixed) else None


def _sure_failure(attempt: Attempt) -> Failure | None:
    """A failure on an instance that meets every fact at all its points. A confirmed one is preferred."""
    problem, failures = attempt.obligation.problem, []
    # "Smooth" may mean more than its fact says, and only the special case meets every meaning.
    for found in (*[attempt.trial] * (not Shapes(problem).has_smoothness), trial(special_case(problem))):
        if failure := found.sure_failure:
            failures.append(failure)
    # A quadrature misses the jumps of a probability.
    is_enough = SAMPLE not in subterms(problem.claim)
    clear = (failure for failure in failures if is_clear(failure, problem.claim, attempt.trial))
    return next(clear, failures[0] if failures and is_enough else None)


def _has_a_loose_derivative(situation: Situation, introduced: frozenset[str]) -> bool:
    """Whether it supposes something of a derivative that no tangent ties to its function."""
    facts = [fact for fact in situation.hypotheses if fact.formula]
    tangents = " ".join(
        fact.formula.latex for fact in facts if fact.formula and POINTS["<y>"] in fact.variables
    )
    others = " ".join(
        fact.formula.latex for fact in facts if fact.formula and POINTS["<y>"] not in fact.variables
    )
    said = set(_DERIVATIVE.findall(others))
    said |= {
        key for key in introduced if key.endswith("'") and key.rstrip("'") in situation.habits.paper.called
    }
    return any(derivative not in tangents for derivative in said)


def fails_on_more_instances(attempt: Attempt) -> bool:
    """Whether a step that has passed one trial surely fails another, as a tail bound that is nearly right does."""
    special = special_case(attempt.obligation.problem)
    return any(trial(special, seed=seed).surely_fails for seed in range(_MORE_TRIALS))


def _has_a_sign_that_may_be_independent(situation: Situation) -> bool:
    """Whether a single random sign stands beside another variable. That it is independent goes without saying."""
    drawn = {key for key, symbol in situation.symbols.items() if symbol.is_random} & keys_in(
        situation.claim.nodes
    )
    independent = {
        key for fact in situation.hypotheses if fact.property == "independent" for key in fact.keys
    }
    return len(drawn) > 1 and any(is_usually(Custom.SIGN, key) for key in drawn - independent)


def _has_a_loose_index(situation: Situation, attempt: Attempt) -> bool:
    """Whether the claim has a free index with no stated range. Its "for all t" then means only the t of the family."""
    if _is_alike_at_every_index(situation, attempt):
        return False
    scripts = (part.sub for part in situation.claim.subtrees() if part.kind == "letter" and part.sub)
    indices = free_letters(situation.claim) & {x for script in scripts for x in free_letters(script)}
    indices -= {key for key, sort in situation.sorts.items() if sort.name == "function"}  # as the R of D_R
    indices -= set(_RUNS_IN_A_PRODUCT.findall(situation.claim.latex))
    starts = (_START.match(fact.formula.latex) for fact in situation.hypotheses if fact.formula)
    return any(not is_usually(Custom.COUNT, x) for x in indices - {start[1] for start in starts if start})


def _is_alike_at_every_index(situation: Situation, attempt: Attempt) -> bool:
    """Whether no fact or formula tells one index from another, as with a single step of a recurrence."""
    problem = attempt.obligation.problem
    trees = [situation.claim, *(fact.formula for fact in situation.hypotheses if fact.formula)]
    parts = [part for tree in trees for part in tree.subtrees()]
    scripts = [part.sub for part in parts if part.kind == "letter" and part.sub]
    indices = free_letters(situation.claim) & {x for script in scripts for x in free_letters(script)}
    return not (
        any(fact.guards or fact.property for fact in situation.hypotheses)
        or any(definition.name.indices for definition in situation.definitions)
        or any(symbol.last_indices for symbol in situation.symbols.values())
        or any(part.kind == "operator" for part in parts)
        or any(script.kind == "number" for script in scripts)
        or not all(is_only_an_index(x, t) for x in indices for t in (problem.claim, *problem.assumptions))
    )


def _has_a_vague_letter(situation: Situation, attempt: Attempt) -> bool:
    """Whether a symbol was taken for random though the text does not say so, or is a number of which nothing is
    said.
    """
    problem, atoms = attempt.obligation.problem, attempt.obligation.atoms
    drawn = {key for key, symbol in situation.symbols.items() if symbol.is_random}
    drawn |= {key.partition("{#")[0] for key, sort in situation.sorts.items() if sort.name == "event"}
    means = (part for fact in situation.hypotheses if fact.formula for part in fact.formula.subtrees())
    averaged = {key for part in means if part.text in MEANS for key in keys_in(part.nodes)}
    drawn |= {key for key in averaged if is_usually(Custom.RANDOM, key.rstrip("_"))}
    drawn |= {key for fact in situation.hypotheses if fact.property == "independent" for key in fact.keys}
    ranged = {key for fact in situation.hypotheses for key in fact.keys}
    # The z of "let f(z) = ..." is any number.
    ranged |= {point.latex for definition in situation.definitions for point in definition.name.points}
    for symbol, around in symbols_of(problem.claim).items():
        letter = re.split(r"[_(]", atoms.get(symbol.name, symbol.name))[0]
        is_drawn = any(binder.args[1] is SAMPLE and binder.args[0] in symbol.args for binder in around)
        if is_drawn and drawn.isdisjoint((letter, letter + "_")):
            return True
        is_limited = letter in ranged or any(symbol.name in fact.free for fact in problem.assumptions)
        is_an_unread_part = "(" in atoms.get(symbol.name, "")
        is_limited |= is_only_an_index(symbol.name, problem.claim)
        if symbol.op == "var" and (is_an_unread_part or not is_limited):
            return True
    return False


def _has_only(introduced: frozenset[str], situation: Situation, attempt: Attempt) -> bool:
    """Whether each symbol of the problem's claim is one of the `introduced` letters."""
    atoms, claim = attempt.obligation.atoms, attempt.obligation.problem.claim
    domains = [term for term in subterms(claim) if term.op in NAMED_DOMAINS and term.name[0] != "#"]
    if _has_unlinked_laws(situation, attempt):
        return False
    written = [atoms.get(symbol.name, symbol.name) for symbol in (*symbols_of(claim), *domains)]
    written = [latex.replace(POINTS["<f>"], "f") for latex in written]
    if any(latex.startswith("the ratio of") for latex in written):
        # The facts about the ratio say all that a divergence needs of the measure `P^n`.
        measures = {atoms.get(domain.name) for domain in domains if domain.op == "measure"}
        written = [_POWER.sub("", latex) if latex in measures else latex for latex in written]
    written = [latex.removeprefix("the density of ") for latex in written if not _UNNAMED.match(latex)]
    if any(_is_made_of_a_law(latex, situation) for latex in written):
        return False
    # The gradient of a function is known as far as a word such as "convex" speaks of it.
    facts = " ".join(fact.formula.latex for fact in situation.hypotheses if fact.formula)
    written = [_DERIVED.sub("", latex) if latex.partition("(")[0] in facts else latex for latex in written]
    # A process stays arbitrary when its start is given, and a recurrence says all that is known of its iterates.
    known = {key for fact in situation.hypotheses if fact.property == MEASURABLE for key in fact.keys}
    rules = (equated(fact.formula, fact.habits) for fact in situation.hypotheses if fact.formula)
    known |= {rule[0].key for rule in rules if rule and rule[0].key in keys_in(rule[1].nodes)}
    # So does the definition of a minimiser.
    known |= {key for fact in situation.hypotheses if POINTS["<y>"] in fact.variables for key in fact.keys}
    arbitrary = (key for key in introduced if not situation.symbols.get(key, Symbol()).is_particular)
    letters = {key.rstrip("_") for key in (*arbitrary, *introduced & known)}
    # A member of a class is as arbitrary as the class.
    belows = (part.sub for part in situation.claim.subtrees() if part.kind == "operator" and part.sub)
    letters |= {t.args[0].latex for t in belows if t.signs == (r"\in",) and t.args[1].latex in letters}
    return bool(written) and all(re.split(r"[_(]", latex)[0] in letters for latex in written)


def _has_unlinked_laws(situation: Situation, attempt: Attempt) -> bool:
    """Whether a distribution stands beside a plain mean, or is applied to something that may be an event."""
    laws = {
        fact.formula.items()[0].latex
        for fact in situation.hypotheses
        if fact.formula and fact.property in _LAWS
    }
    claim, atoms = attempt.obligation.problem.claim, attempt.obligation.atoms
    for symbol, around in symbols_of(claim).items() if laws else ():
        head, bracket, point = atoms.get(symbol.name, "").partition("(")
        is_summed = any(binder.args[0].name in symbol.free for binder in around) and not point[:1].isupper()
        if bracket and head in laws and not is_summed:
            return True
    means = [t for t in subterms(claim) if t.op in ("integral", "Pr") and t.args[1].op == "measure"]
    has_a_support = any(
        f.formula and f.formula.items()[1:] for f in situation.hypotheses if f.property in _LAWS
    )
    if has_a_support and not all(is_only_an_index(mean.args[0].name, mean.args[2]) for mean in means):
        return True  # trial draws from it without regard to its support
    return bool(laws & keys_in(situation.claim.nodes)) and SAMPLE in subterms(claim)


def _is_made_of_a_law(latex: str, situation: Situation) -> bool:
    r"""Whether it is such as `P_1 \times P_2` or `f(P)`, which trial takes for any distribution at all."""
    laws = {key for fact in situation.hypotheses if fact.property == DISTRIBUTION for key in fact.keys}
    laws |= {key for key, symbol in situation.symbols.items() if symbol.is_density}
    inner = re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", latex)[1:]
    return any(letter in laws or letter + "_" in laws for letter in inner)


def _is_in(attempt: Attempt, fact: Fact) -> bool:
    """Whether the problem has all that `fact` says."""
    formula, obligation = fact.formula, attempt.obligation
    if formula is not None and formula.signs == (r"\sim",) and not _FEW_VALUES.match(formula.args[1].latex):
        is_drawn = fact in obligation.facts and has_named_laws(obligation.problem.assumptions)
        return is_drawn or SAMPLE not in subterms(obligation.problem.claim)  # or its means are written out
    if (fact.is_alike or fact.property == COPIES) and (fact.guards or not attempt.choices.spells_out):
        return False  # only the last attempt says that variables have one law
    return fact in obligation.facts or fact.property in (DISTRIBUTION, DISCRETE, DENSITY) or _is_a_sort(fact)


def _is_a_sort(fact: Fact) -> bool:
    formula = fact.formula
    return bool(formula and formula.signs == (r"\in",) and _WHOLE_SPACE.fullmatch(formula.args[1].latex))
