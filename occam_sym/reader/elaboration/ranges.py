r"""What a step shows elsewhere of a range that one of its operators leaves open, as `\sum_{j \ne i}` does."""

import re
from collections.abc import Iterator

from occam_sym.reader.layout.nodes import Nodes, walk
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import bound_letters, free_letters, key_of
from occam_sym.reader.meaning.situation import Situation
from occam_sym.reader.notation.parsing import bare
from occam_sym.reader.notation.syntax import Tree

# These end the range of all that an index may take, where `k` or `S` may end a part of it.
_WHOLE = re.compile(r"\[?[nmdNMKT]\]?|\\infty|\\mathcal\{[A-Z]\}")
_RANGING = ("sum", "product", "sup", "inf")


def _over(claim: Tree, letter: str) -> Iterator[tuple[Tree, Tree]]:
    """Each operator whose script is one plain range of `letter`, with that script."""
    for part in claim.subtrees():
        below = part.sub if part.kind == "operator" and part.text in _RANGING else None
        if below and _is_plain(below, part.sup) and below.args[0].latex == letter:
            yield part, below


def _is_plain(below: Tree, above: Tree | None) -> bool:
    if above:
        return below.signs == ("=",)
    return below.signs == (r"\in",) or (below.signs == (r"\ge",) and below.args[1].kind == "number")


def whole_range(claim: Tree, letter: str, script: Tree) -> Tree | None:
    """An operator with the one range that the step gives `letter`, if `script` may pick a part of that range."""
    found = {
        (below.latex, part.sup and part.sup.latex): (part, below) for part, below in _over(claim, letter)
    }
    if len(found) != 1:
        return None
    [(part, below)] = found.values()
    limits = [below.args[1], *filter(None, [part.sup])]
    is_whole = _WHOLE.fullmatch(limits[-1].latex) or limits[-1].latex == letter.upper()
    taken = free_letters(script).union(*map(bound_letters, claim.subtrees()))
    is_own = any(free_letters(limit) & taken for limit in limits)
    return part if is_whole and not is_own and (part.sup is None or limits[0].kind == "number") else None


def may_differ(situation: Situation, index: Tree, script: Tree, body: Tree, operator: Tree) -> bool:
    """Whether the text hints that the range left open in `script` is not that of `operator`."""
    return (
        situation.has_ranges_in_words
        or _has_another_length(situation, body, index.latex, operator)
        or _is_repeated(situation.claim, script, operator)
    )


def _has_another_length(situation: Situation, body: Tree, index: str, operator: Tree) -> bool:
    r"""Whether the text gives the `w_i` of `body` a last index that `operator` does not end at.

    After "let $w_1, \dots, w_m > 0$", a bare `\sum_i w_i` is not the `\sum_{i=1}^n` beside it.
    """
    members = [p for p in body.subtrees() if p.kind == "letter" and p.sub and p.sub.latex == index]
    keys = {key_of(member.node) for member in members}
    guards = (guard.formula for fact in situation.hypotheses if fact.keys & keys for guard in fact.guards)
    ends = [tree.args[-1] for tree in guards if tree and tree.signs in ((r"\le", r"\le"), (r"\in",), ("=",))]
    vectors = (situation.sorts.get(member.text) for member in members)
    ends += [sort.dimensions[0] for sort in vectors if sort and sort.name == "vector" and sort.dimensions]
    lengths = {_last_index(end) for end in ends}
    lengths = lengths.union(*(situation.symbols[key].last_indices for key in keys & situation.symbols.keys()))
    own = operator.sup or (operator.sub and operator.sub.args[1])
    return bool(lengths and own and _last_index(own) not in lengths)


def _last_index(end: Tree) -> str:
    r"""The n of `n`, `[n]`, `1, \dots, n` or `\{1, \dots, n\}`."""
    return (end.args[0] if end.kind == "group" and end.args else end).items()[-1].latex


def _is_repeated(claim: Tree, script: Tree, operator: Tree) -> bool:
    r"""Whether the step is `\sum_i w_i` against `\sum_{i=1}^n w_i`, which says nothing unless the ranges differ."""
    alike = (
        p for p in claim.subtrees() if p.kind == "operator" and p.text == operator.text and p.sub is script
    )
    is_bare = script.is_plain_letter
    return is_bare and any(part.args[0].latex == operator.args[0].latex for part in alike)


def is_summed_bare(claim: Tree, index: Tree) -> bool:
    r"""Then `\max_i` has the range of that `\sum_i`, and does not run over all reals."""
    return any(part.text == "sum" and part.sub and part.sub.latex == index.latex for part in claim.subtrees())


def is_endless(claim: Tree, letter: str) -> bool:
    """Whether some operator lets `letter` count on for ever."""
    return any(
        below.signs == (r"\ge",) or (part.sup is not None and r"\infty" in part.sup.latex)
        for part, below in _over(claim, letter)
    )


def is_only_an_index(letter: str, body: Nodes) -> bool:
    r"""Whether the letter is only a subscript, and so counts from 1. The k of `\binom{n}{k}` may count from 0."""
    indices = [node for base in walk(body) for node in base.sub or [] if node.text == letter]
    is_shifted = any(n.is_sign("-", "+") for base in walk(body) for n in base.sub or [])
    uses = [node for node in walk(body) if node.text == letter]
    return letter in ("i", "j", "t") and bool(uses) and len(uses) == len(indices) and not is_shifted


def runs_over_pairs(claim: Tree, clause: Tree) -> bool:
    r"""Whether `i \ne j` or `i < j` binds both: another operator has one of them, and neither is free elsewhere."""
    letters = [side.latex for side in clause.args]
    if not all(is_usually(Custom.INDEX, letter) for letter in letters):
        return False
    others = [part for part in claim.subtrees() if part.kind == "operator" and part.sub is not clause]
    is_a_dummy = any(bound_letters(part) & set(letters) for part in others)
    return is_a_dummy and not any(is_free(claim, letter, outside=clause) for letter in letters)


def is_free(tree: Tree, letter: str, *, outside: Tree) -> bool:
    """Whether `letter` is free in `tree`, leaving out each operator whose body or script is spelled as `outside`."""
    is_left_out = tree.kind == "operator" and any(part.latex == outside.latex for part in tree.parts)
    if is_left_out or letter in bound_letters(tree):
        return False
    if tree.kind == "letter" and tree.text == letter:
        return True
    if not tree.parts:
        return letter in free_letters(tree)
    return any(is_free(part, letter, outside=outside) for part in tree.parts)


def index_behind(claim: Tree, clause: Tree) -> Tree | None:
    r"""The i of `\sum_{\Delta_i > 0}`, if the step has it nowhere else as a free letter."""
    members = [side for side in clause.args if side.kind == "letter" and side.sub]
    indices = {member.sub.latex: member.sub for member in members if member.sub}
    if len(indices) != 1 or any(is_usually(Custom.INDEX | Custom.COUNT, member.text) for member in members):
        return None
    [index] = indices.values()
    is_a_dummy = index.latex in ("i", "j", "k", "a") and not is_free(claim, index.latex, outside=clause)
    return index if is_a_dummy else None


def as_one_sequence(subject: Tree) -> Tree:
    r"""The `a` of `(a_1, \dots, a_n)`. Anything else is left as it is."""
    members = subject.args[0].items() if subject.is_group("(") and subject.args else ()
    letters = [member for member in members if not member.is_dots]
    is_a_run = len(letters) < len(members) and all(
        m.kind == "letter" and m.sub and not m.sup for m in letters
    )
    if not is_a_run or len({letter.text for letter in letters}) != 1:
        return subject
    return Tree("letter", [bare(letters[0].node)], letters[0].text)
