"""Means, probabilities and variances: what is drawn, from which law, and given what."""

from collections.abc import Sequence
from dataclasses import replace

from occam_sym.reader.elaboration import distributions, events, filtrations, laws
from occam_sym.reader.elaboration.arrays import Array, Value
from occam_sym.reader.elaboration.elaborating import Elaborating, Learnt
from occam_sym.reader.elaboration.place import SAMPLE_DRAW, Binding, Draw, Place
from occam_sym.reader.elaboration.subscripts import Range, Unclear, bound, letters_of
from occam_sym.reader.elaboration.symbols import opaque
from occam_sym.reader.layout.binding import is_written
from occam_sym.reader.layout.nodes import spell, walk
from occam_sym.reader.meaning import own_means
from occam_sym.reader.meaning.contents import MEANS
from occam_sym.reader.meaning.facts import MEASURABLE
from occam_sym.reader.meaning.letters import Custom, is_capital, is_usually, stem
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree
from occam_sym.terms.term import OUTCOME, SAMPLE, Term, all_of, apply


def read(state: Elaborating, tree: Tree, place: Place) -> Value:
    conditions = filtrations.conditions_of(tree)
    body = tree.args[0].args[0] if conditions else tree.args[0]
    is_listed = body.kind == "list" and (body.text != "," or tree.text != "probability")
    if is_listed or (tree.sup and tree.sup.kind == "number"):
        raise Unclear
    place = replace(place, in_argument=False)
    if tree.text == "probability" and tree.nodes[0].text == "P" and not (conditions or tree.sub or tree.sup):
        chance = distributions.chance_under(state, parsed("P", place.habits, tree.at), body, place)
        if chance is not None:  # `P(A \cup B)` goes with the `P(A)` beside it
            return chance
    if conditions and _is_given_an_event(state, tree, body, conditions):
        return _ratio(state, tree, body, conditions, place)
    if conditions and (given := _given_a_variable(state, tree, body, conditions, place)) is not None:
        return given
    span = _drawn(state, tree, conditions, place)
    guessed = len(state.guessed)
    value = state.event(body, span.place) if tree.text == "probability" else state.value(body, span.place)
    inside = value.body if isinstance(value, Array) else value
    _doubt_guesses(state, span, inside, state.guessed[guessed:])
    law = None if conditions or tree.sup or len(span.variables) != 1 else _law_in(state, tree, place.habits)
    if law and tree.text != "variance" and distributions.has_a_density(state, law, place):
        weight = apply("Indicator", inside) if tree.text == "probability" else inside
        mean = distributions.integrated(state, [law], place, lambda p: p * weight, span.variables[0][0])
        return value.with_body(mean) if isinstance(value, Array) else mean
    if tree.text == "probability":
        *outer, (variable, measure) = span.variables
        return Range(tuple(outer), span.place).bind(
            "integral", laws.spelled_out(state, Term("Pr", [variable, measure, inside]))
        )
    if tree.text == "variance":
        if isinstance(value, Array):
            raise Unclear
        inside = Term("add", [inside, -laws.spelled_out(state, span.bind("integral", inside))]) ** 2
    mean = laws.spelled_out(state, span.bind("integral", inside))
    return value.with_body(mean) if isinstance(value, Array) else mean


def _law_in(state: Elaborating, mean: Tree, habits: Habits) -> Tree | None:
    r"""The P of `E_{x \sim P}` or of `E_P`; or the `P_0` of `E_0`, if that stands in a divergence."""
    below = mean.sub
    if below is None or below.signs == (r"\sim",):
        return below and below.args[1]
    compared = (parsed(latex, habits, mean.at) for latex in sorted(state.known.compared))
    named = (
        law for law in compared if len(law.nodes) == 1 and stem(law.node.text) == "P" and not law.node.sup
    )
    return next((law for law in named if spell(law.node.sub or []) == below.latex), below)


def _given_a_variable(
    state: Elaborating, tree: Tree, body: Tree, conditions: tuple[Tree, ...], place: Place
) -> Term | None:
    """A conditional mean is itself random, so it needs an outcome."""
    if tree.sub or tree.sup or any(draw.kind != "sample" for draw in place.draws):
        return None
    is_plain = SAMPLE_DRAW in place.draws and tree.text == "mean" and len(conditions) == 1
    state.may_spell_out |= not is_plain or any(f.property == MEASURABLE for f in state.situation.hypotheses)
    if not place.draws or not (is_plain or state.choices.spells_out):
        return None
    inner = place.drawing(SAMPLE_DRAW)
    known = filtrations.information(state, conditions, inner)
    if known is None:
        return None
    if tree.text == "probability":
        return filtrations.mean_given(apply("Indicator", state.event(body, inner)), known)
    value = state.value(body, inner)
    if isinstance(value, Array):
        return None
    mean = filtrations.mean_given(value, known)
    return filtrations.mean_given((value - mean) ** 2, known) if tree.text == "variance" else mean


def _doubt_guesses(state: Elaborating, span: Range, inside: Term, guessed: Sequence[str]) -> None:
    """Withdraw the guesses that symbols are fixed, if they leave nothing random under a mean."""
    if any(variable.name in inside.free for variable, _ in span.variables):
        return
    is_named = all(draw.kind == "named" for draw in span.place.draws)
    doubted = {
        template
        for template in guessed
        if not (is_named and is_usually(Custom.PARAMETER, template))
        and not is_usually(Custom.INDEX, template)
    }
    if doubted - state.known.varying:
        state.known.varying |= doubted
        raise Learnt


def _is_given_an_event(state: Elaborating, tree: Tree, body: Tree, conditions: Sequence[Tree]) -> bool:
    if all(
        condition.kind in ("relation", "logic") and r"\sim" not in condition.signs for condition in conditions
    ):
        return True
    if all(events.is_named_as_an_event(state, part) for part in conditions):
        return True
    plain = [events.complemented(state, part) or part for part in conditions]
    if all(events.is_introduced_as_an_event(state, part) for part in plain):
        return True
    are_letters = all(
        part.is_plain_letter and len(part.text) == 1 and is_capital(part.text) for part in plain
    )
    is_variable = any(is_usually(Custom.RANDOM, part.text) for part in (body, *conditions))
    return tree.text == "probability" and body.kind in ("letter", "logic") and are_letters and not is_variable


def _ratio(state: Elaborating, tree: Tree, body: Tree, conditions: Sequence[Tree], place: Place) -> Term:
    """A mean or a probability given an event, as the ratio that defines it."""
    span = _drawn(state, tree, (), place)
    if len(span.variables) != 1 or tree.text == "variance":
        raise Unclear
    given = all_of(state.event(condition, span.place) for condition in conditions)
    if tree.text == "probability":
        joint = span.bind("Pr", all_of([state.event(body, span.place), given]))
    else:
        joint = span.bind("integral", state.number(body, span.place) * apply("Indicator", given))
    joint, chance = (laws.spelled_out(state, mean) for mean in (joint, span.bind("Pr", given)))
    state.conditioned.setdefault(chance, ", ".join(condition.latex for condition in conditions))
    return joint / chance


def _drawn(state: Elaborating, tree: Tree, conditions: Sequence[Tree], place: Place) -> Range:
    below = tree.sub.args[0] if tree.sub and tree.sub.is_group("(") and _draws(tree.sub.args) else tree.sub
    is_plain = below is None or below.latex in place.habits.notation.samples
    if is_plain and tree.sup is None and not conditions:
        inner = place if below else _drawn_again(state, place, OUTCOME)
        return Range(((OUTCOME, SAMPLE),), inner.drawing(SAMPLE_DRAW))
    if not conditions and _draws_one_family(state, tree, place):
        family = own_means.family_drawn_by(tree)
        state.note(f"the mean over {family} holds all else fixed", tree, "customary")
        state.inexact = True
        return Range(((OUTCOME, SAMPLE),), place.drawing(replace(SAMPLE_DRAW, family=family)))
    draws = _draws(below.items() if below else ()) if tree.sup is None and not conditions else []
    if not draws:
        return _unnamed(state, tree, conditions, place)
    variables = []
    for subject, law in draws:
        measure = _law(state, law, subject, place)
        variable, place = bound(state, subject, measure, place)
        stems = frozenset(stem(letter.text) for letter in letters_of(subject) if letter.node.sub)
        place = place.drawing(Draw(variable, "named", subject.latex, stems))
        variables.append((variable, measure))
    return Range(tuple(variables), place)


def _draws_one_family(state: Elaborating, mean: Tree, place: Place) -> bool:
    """Such a mean is read over the sample, so that the laws that the text gives the family apply to it."""
    inner = [part for part in mean.args[0].subtrees() if part.text in MEANS]
    family = own_means.family_drawn_by(mean)
    if not family or any(draw.kind == "sample" for draw in place.draws):
        return False
    if any(part.sub is None or own_means.family_drawn_by(part) == family for part in inner):
        return False
    if own_means.is_of_signs(mean):
        return True
    means = (part for part in state.situation.claim.subtrees() if part.text in MEANS)
    is_only = all(own_means.family_drawn_by(part) == family for part in means) and not own_means.law_of(mean)
    is_usual = is_usually(Custom.SIGN, family) or (is_only and not is_usually(Custom.OF_A_MODEL, family))
    return state.choices.fixes_parameters and is_usual


def _draws(clauses: Sequence[Tree]) -> list[tuple[Tree, Tree]]:
    r"""Each variable with its law, if all the clauses are such as `h \sim Q` and `x, y \sim D`."""
    found = []
    for clause in clauses:
        if clause.signs != (r"\sim",):
            return []
        subject, law = clause.args
        if subject.kind == "list":
            subject = Tree("group", subject.nodes, "( )", (subject,))
        if not letters_of(subject) or any(part.is_dots for part in law.subtrees()):
            return []
        found.append((subject, law))
    return found


def _law(state: Elaborating, law: Tree, subject: Tree, place: Place) -> Term:
    if is_written([letter.node for letter in letters_of(subject)], law.nodes) or law.kind not in (
        "letter",
        "beside",
    ):
        return state.code(opaque(state, law, place, "measure"))  # the z of `z \sim Q(z|y)` only names the law
    code = state.argument(law, place)
    if OUTCOME.name in code.free:
        return state.unknown("law", [code, OUTCOME], law.latex, "law", "measure")
    return state.unknown("law", [code], law.latex, "law", "measure")


def _unnamed(state: Elaborating, tree: Tree, conditions: Sequence[Tree], place: Place) -> Range:
    r"""The range of `E_P`, `E_t` or `E[\cdot \mid Y]`, under which all that is not fixed or given may be drawn."""
    parts = [part for part in (tree.sub, tree.sup, *conditions) if part is not None]
    described = Tree("other", [node for part in parts for node in part.nodes])
    label = "law " + ", ".join(part.latex for part in parts) + " given" * bool(conditions)
    measure = state.code(opaque(state, described, place, "measure"))
    measure = state.unknown(label + measure.name, measure.args, label, label, "measure")
    scripts = [node for part in (tree.sub, tree.sup) if part for node in part.nodes]
    names = [
        node for node in walk(scripts) if node.kind == "symbol" and not is_usually(Custom.INDEX, node.text)
    ]
    drawn = names if tree.sub and tree.sub.kind in ("letter", "list", "group") else names[:1]
    held = frozenset(part.latex for part in conditions)
    variable = state.fresh(r"\omega")
    inner = _drawn_again(state, place, variable, held)
    draw = Draw(variable, "unnamed", "draw", frozenset(stem(node.text) for node in drawn), held)
    if any(outer.kind == "unnamed" for outer in place.draws):
        copies = frozenset(node.text for node in names if node.text.endswith("'"))
        are_copies = not conditions and all(
            node.text in copies for node in names if node.sub or "'" in node.text
        )
        draw = replace(draw, label=f"draw {len(place.draws)}", only=copies if are_copies else frozenset())
    state.inexact = True
    return Range(((variable, measure),), inner.drawing(draw))


def _drawn_again(state: Elaborating, place: Place, draw: Term, held: frozenset[str] = frozenset()) -> Place:
    r"""In `E_{x \sim P}[x - E[x]]` the inner mean may or may not draw x again, so its x is unknown."""
    again = {}
    for written, binding in place.bindings.items():
        if binding.kind == "drawn" and written not in held:
            term = state.unknown(
                f"{written} drawn again", [state.code(binding.value), draw], written, written
            )
            again[written], state.inexact = Binding(term, "drawn"), True
    return place.binding(again)
