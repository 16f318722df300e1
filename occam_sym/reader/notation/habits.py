"""What the declarations in force, and the paper's habits, say about how to read a formula."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from occam_sym.reader.layout.nodes import Node, Nodes, spell, split_at, walk
from occam_sym.reader.layout.vocabulary import GREEK, TRANSPOSES
from occam_sym.reader.notation.conventions import are_capitals
from occam_sym.reader.notation.usage import (
    Usage,
    holds_arithmetic,
    is_needless,
    key_of,
    shields_a_script,
    undecorated,
)
from occam_sym.reader.tex.tokens import Unread

BUILT_IN_ARITIES = {"kl": 2, "kl_inv": 2, "Bin": 3, "Bin_inv": 3}

_CLEAR_MAJORITY = 4
_USUAL_FUNCTIONS = re.compile(
    r"[fgFG]|\\(ell|phi|varphi|psi|Phi|Psi|Gamma)|\\math(cal|bb|scr|sf|tt|rm)\{.*|\\nabla.*"
)
_EIGENVALUE = re.compile(r"\\(lambda|sigma)_\{\\(mathrm\{)?m(in|ax)\}+")
_CAPITAL = re.compile("[A-Z]")
_NO_NUMBER = re.compile(r"\\math(bf|cal|bb|scr|frak)\{|\\vec\{")
_COUNTER = re.compile(r"([hijlst]|\\ell)'?([-+]1)?")
_LEVEL = re.compile(r"[A-Z]|\\(pi|ell)(\^\*|')?")
_COUNTS = ("N", "T", "K")
_RATES = frozenset({r"\alpha", r"\beta", r"\gamma", r"\eta", r"\lambda", r"\epsilon", r"\varepsilon", "e"})
_EITHER = re.compile(r"[hHLPQ]|\\(sigma|zeta)")


@dataclass(frozen=True)
class Notation:
    numbers: frozenset[str] = frozenset()  # spelled symbols that are declared to be numbers
    functions: Mapping[str, str] = field(default_factory=dict)  # to the built-in function meant, or to ""
    # Declared atoms that the grammar would take apart, node by node.
    literals: tuple[tuple[str, ...], ...] = ()
    classes: frozenset[str] = frozenset()
    samples: frozenset[str] = frozenset()
    log_base: str = ""


@dataclass(frozen=True)
class Habits:
    """The use of letters in one display, in its section and in the whole paper."""

    display: Usage
    section: Usage
    paper: Usage
    notation: Notation

    def is_transpose(self, node: Node, after: Node | None) -> bool:
        """Whether the superscript of `node` transposes it. An italic T may be a horizon."""
        above = spell(node.sup) if node.sup else ""
        if above != "T" or "T" in self.notation.numbers or node.is_prefix:
            return above in TRANSPOSES
        if node.kind == "group":
            return node.is_group("(", "[") and not any(n.kind == "number" for n in node.parts[0])
        if node.kind != "symbol" or node.text in self.notation.numbers:
            return False
        if after is not None and (
            after.kind == "symbol" or after.is_group("(", "[") or after.is_sign(r"\nabla")
        ):
            return True
        if node.text in _RATES:
            return False
        return bool(_NO_NUMBER.search(node.text)) or "T" not in self.display.last

    def is_index(self, node: Node) -> bool:
        """Whether a letter's superscript is an index. In doubt it is, since that can only lose a proof."""
        script = node.sup or []
        above = spell(script)
        if is_label(script) or above in TRANSPOSES:
            return True
        if spell([replace(node, sup=None)]) in self.notation.numbers:
            return False
        if self._is_sequence(node) or re.fullmatch(r"\\pi(\^\*|'|_.+)?", above):  # under a policy
            return True
        is_set = are_capitals([node]) and node.text not in _COUNTS
        is_binomial = node.text == "C" and node.sub and script[0].kind == "symbol"
        if (is_set and (above == "c" or r"\times" in above)) or is_binomial:
            return True
        if _NO_NUMBER.search(node.text) or (is_word(script) and above != r"\mathrm{e}"):
            return True
        if len(script) == 1 and (
            _NO_NUMBER.match(script[0].text) or (script[0].kind == "name" and script[0].sub)
        ):
            return True
        if above.isdecimal() and node.text in self.section.numbered:
            return True
        if above in ("0", "1") or (above.startswith("0") and "." not in above):
            return True
        if self._is_iterate(node) and re.fullmatch(r"[a-zA-Z]'?([-+][0-9])?", above):
            return True
        is_capital = re.search(r"\b[A-Z]\b|\\[A-Z]", node.text) is not None
        is_marked = node.sub or is_capital or node.text.startswith((r"\hat", r"\tilde"))
        return bool((_COUNTER.fullmatch(above) and is_marked) or (_LEVEL.fullmatch(above) and is_capital))

    def _is_iterate(self, node: Node) -> bool:
        is_a_vector = node.text in self.section.normed and node.text not in self.section.scalars
        if undecorated(node.text) in self.section.iterated or is_a_vector:
            return True
        # Beside an iterate `x^t`, `b^t` is another. A Greek letter may well be a rate.
        is_no_rate = node.text not in GREEK or node.text in self.display.defined
        return is_no_rate and any(
            letter in self.section.iterated and counter == (node.sup or [node])[0].text
            for letter, counter in self.display.counters
        )

    def _is_sequence(self, node: Node) -> bool:
        """Beside a random sequence `X^n`, `x^n` is its value and `X^{n-1}` its start."""
        length = (node.sup or [node])[0]
        written = spell([replace(node, text=undecorated(node.text), sup=[length])])
        known = self.paper.sequences
        nearby = {name.lower() for name in self.section.sequences}
        return (
            spell([node]) in known or written.lower() in nearby or (written in known and written[0].isupper())
        )

    def is_call(self, head: Node, bracket: Node) -> bool:
        notation = self.notation
        written = spell([Node(head.kind, head.text, head.at, sub=head.sub)])
        if written in notation.functions or head.text in notation.functions:
            return True
        if not holds_arithmetic(bracket) and not shields_a_script(bracket):
            # `e` may be a number and `e(h)` an atom in one paper, but `m(2)` is a product.
            return written not in notation.numbers or [n.kind for n in bracket.parts[0]] != ["number"]
        if written in notation.numbers or _is_own_operand(written, bracket):
            return False
        if written == r"\Gamma" and bracket.is_group("(") and bracket.gap <= 0 and not head.sup:
            return True  # Euler's function takes sums, and a wrong call only hides algebra
        if (
            _EIGENVALUE.fullmatch(written)
            and bracket.is_group("(")
            and _CAPITAL.search(spell(bracket.parts[0]))
        ):
            return True
        key = key_of(head)
        if not self.paper.called[key] + self.paper.multiplied[key]:
            key = key.replace("'", "")  # a derivative is a function, as its original is
            plain = key.replace("^*", "")  # and so is a conjugate
            key = plain if self.paper.called[plain] else key
        is_usual = is_usual_function(head)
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


def is_usual_function(letter: Node) -> bool:
    return letter.kind == "name" or bool(_USUAL_FUNCTIONS.fullmatch(undecorated(letter.text)))


def is_label(script: Nodes) -> bool:
    """Whether a superscript is sure to be no exponent."""
    if len(script) == 1 and script[0].is_group("(") and script[0].is_plain:
        inside = spell(script[0].parts[0])
        return bool(re.fullmatch(r"[^-+/ ]+([-+]1)?|.*,.*", inside)) and r"\frac" not in inside
    is_font = script[0].kind == "symbol" and script[0].text.startswith((r"\mathtt", r"\mathsf"))
    return (
        (script[-1].kind == "sign" and not script[-1].is_sign("!"))
        or any(n.is_sign(",", ":", r"\odot", r"\otimes") for n in script)
        or is_font
    )


def is_word(script: Nodes) -> bool:
    return bool(script) and all(
        n.is_plain and not n.parts and n.kind in ("name", "text", "sign") for n in script
    )


def _has_the_form_of_a_call(head: Node, bracket: Node) -> bool:
    r"""Whether the form alone shows a call, as in `N_a(t-1)`, `R^*(-x)`, `h^{-1}(1-p)` and `\lambda_i(A+B)`."""
    inside = spell(bracket.parts[0])
    if not bracket.is_group("("):
        return False
    if head.sub and head.sub[0].is_letter and re.fullmatch("[tTn][-+]1", inside):
        return True
    is_negated = re.fullmatch(r"-\\?[A-Za-z]+(_(.|\{[^{}]*\}))?", inside)
    if is_negated and (head.text.endswith("^*") or (head.sub and _CAPITAL.match(head.text))):
        return True
    if head.sub and head.text in (r"\lambda", r"\sigma") and re.fullmatch("[A-Z][-+][A-Z]", inside):
        return True
    return spell(head.sup or []) == "-1" and bool(_EITHER.fullmatch(head.text))


def _is_activation(head: Node, bracket: Node) -> bool:
    r"""Whether it is an activation function, as in `\sigma(Wx + b)`, even where `\sigma` is a deviation elsewhere."""
    has_weights = any(
        re.fullmatch(r"[wW]|\\mathbf\{[wW]\}", undecorated(node.text)) for node in walk(bracket.parts[0])
    )
    return head.text.rstrip("'") == r"\sigma" and head.is_plain and bracket.gap <= 0 and has_weights


def _is_own_operand(written: str, bracket: Node) -> bool:
    """Whether the letter recurs in its own brackets, as in the product `p(1-p)`."""
    return any(spell(run) == written for run in split_at(bracket.parts[0], "+", "-"))
