"""What the declarations in force, and the paper's habits, say about how to read a formula."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from occam_sym.latex.reader.nodes import Node, spell, split_at, walk
from occam_sym.latex.reader.usage import (
    Usage,
    holds_arithmetic,
    is_needless,
    key_of,
    shields_a_script,
    undecorated,
)
from occam_sym.reader.tex.tokens import Unread

_CLEAR_MAJORITY = 4
_USUAL_FUNCTIONS = re.compile(r"[fgFG]|\\(ell|phi|varphi|psi|Phi|Psi|Gamma)|\\math(cal|bb|scr|sf|tt|rm)\{.*")
_EIGENVALUE = re.compile(r"\\(lambda|sigma)_\{\\(mathrm\{)?m(in|ax)\}+")
_CAPITAL = re.compile("[A-Z]")
_EITHER = re.compile(r"[hHLPQ]|\\(sigma|zeta)")


@dataclass(frozen=True)
class Notation:
    numbers: frozenset[str] = frozenset()  # spelled symbols that are declared to be numbers
    functions: Mapping[str, str] = field(default_factory=dict)  # to the built-in function meant, or to ""
    literals: tuple[
        tuple[str, ...], ...
    ] = ()  # declared atoms that the grammar would take apart, node by node
    classes: frozenset[str] = frozenset()
    samples: frozenset[str] = frozenset()
    log_base: str = ""


@dataclass(frozen=True)
class Habits:
    """The use of letters in one display, in its section and in the whole paper."""

    display: Usage
    section: Usage
    paper: Usage

    def is_call(self, head: Node, bracket: Node, notation: Notation) -> bool:
        written = spell([Node(head.kind, head.text, head.at, sub=head.sub)])
        if written in notation.functions or head.text in notation.functions:
            return True
        if not holds_arithmetic(bracket) and not shields_a_script(bracket):
            # `e` may be a number and `e(h)` an atom in one paper, but `m(2)` is a product.
            return written not in notation.numbers or [n.kind for n in bracket.parts[0]] != ["number"]
        if written in notation.numbers or _is_own_operand(written, bracket):
            return False
        if (
            _EIGENVALUE.fullmatch(written)
            and bracket.is_group("(")
            and _CAPITAL.search(spell(bracket.parts[0]))
        ):
            return True
        key = key_of(head)
        if not self.paper.called[key] + self.paper.multiplied[key]:
            key = key.replace("'", "")  # a derivative is a function, as its original is
        is_usual = head.kind == "name" or bool(_USUAL_FUNCTIONS.fullmatch(undecorated(head.text)))
        is_either = bool(_EITHER.fullmatch(undecorated(head.text))) and bracket.is_group("(") and not head.sup
        may_be_called = self.paper.called[key] or is_either or _has_the_form_of_a_call(head, bracket)
        # A subscript may make a random sign of it, as in `\sigma_i (w x_i)`.
        is_likely = self.paper.called[key] or (is_either and head.sub is None)
        is_applied = (is_needless(bracket) and is_likely) or _is_activation(head, bracket)
        if is_applied and not self.display.multiplied[key]:
            return True
        looks_like_a_factor = bracket.gap > 0 or (self.display if is_usual else self.paper).multiplied[key]
        if looks_like_a_factor and not self.paper.called[key]:
            return False
        for usage in (self.display, self.section, self.paper):
            calls, products = usage.called[key], usage.multiplied[key] + (bracket.gap > 0)
            if calls > _CLEAR_MAJORITY * products or (is_usual and calls >= products and calls):
                return True
            if products > _CLEAR_MAJORITY * calls and (usage is self.display or not is_usual):
                return False
            if calls and usage is self.display:
                break
        else:
            if is_usual:
                return True
            if not may_be_called:
                return False
        raise Unread(
            "a call or a product",
            rf"for {spell([head])}(...), write \cdot, or declare `real {written}` or `function {written}`",
            bracket.at,
        )


def _has_the_form_of_a_call(head: Node, bracket: Node) -> bool:
    r"""As in `N_a(t-1)`, `h^{-1}(1-p)` and `\lambda_i(A+B)`."""
    inside = spell(bracket.parts[0])
    if not bracket.is_group("("):
        return False
    if head.sub and head.sub[0].is_letter and re.fullmatch("[tTn][-+]1", inside):
        return True
    if head.sub and head.text in (r"\lambda", r"\sigma") and re.fullmatch("[A-Z][-+][A-Z]", inside):
        return True
    return spell(head.sup or []) == "-1" and bool(_EITHER.fullmatch(head.text))


def _is_activation(head: Node, bracket: Node) -> bool:
    r"""As in `\sigma(Wx + b)`, even where `\sigma` is a deviation elsewhere."""
    has_weights = any(
        re.fullmatch(r"[wW]|\\mathbf\{[wW]\}", undecorated(node.text)) for node in walk(bracket.parts[0])
    )
    return head.text.rstrip("'") == r"\sigma" and head.is_plain and bracket.gap <= 0 and has_weights


def _is_own_operand(written: str, bracket: Node) -> bool:
    """As in `p(1-p)`."""
    return any(spell(run) == written for run in split_at(bracket.parts[0], "+", "-"))
