"""How a paper uses its letters. That settles whether `m(1-p)` is a product and `f(1-p)` a call."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from occam_sym.reader.layout.nodes import Node, Nodes, spell, split, split_at
from occam_sym.reader.layout.vocabulary import TRANSPOSES
from occam_sym.reader.notation import conventions

# It stands among the stated bases where the prose gives \log another meaning, such as max(ln x, 1).
REDEFINED_LOG = "redefined"
# The subscript of an Orlicz or a Lebesgue norm, which is of a random variable or a function and of no vector.
OF_A_VARIABLE = re.compile(r"\\[pP]si|(\\math[a-z]+\{)?L\}?[_^]")
_SET_SIGNS = (r"\cup", r"\cap", r"\setminus", r"\subset", r"\subseteq")
SEPARATORS = (",", ";", r"\mid", r"\|")


@dataclass
class Usage:
    """Letters are told apart by `key_of`."""

    called: Counter[str] = field(default_factory=Counter)  # followed by brackets that hold no arithmetic
    multiplied: Counter[str] = field(default_factory=Counter)  # in arithmetic, with no brackets after it
    bare: set[str] = field(default_factory=set)  # with no script and no brackets, outside subscripts
    last: set[str] = field(default_factory=set)  # in a formula's own line, with no letter right after it
    iterated: set[str] = field(default_factory=set)  # as in `x^0`, or in `x^{t+1} = ...`
    defined: set[str] = field(default_factory=set)  # alone before an equals sign
    # The letter and the counter of each `x^t` and `x^{t+1}`.
    counters: set[tuple[str, str]] = field(default_factory=set)
    arrays: set[str] = field(default_factory=set)  # transposed, or alone in a norm or an inner product
    sets: set[str] = field(default_factory=set)  # as the S of `i \in S`
    combined: set[str] = field(default_factory=set)  # as the `A` and the `N(` of `A \cap N(x)`
    scalars: set[str] = field(default_factory=set)  # as the X and t of `X > t`, which are no vectors
    tuples: set[str] = field(default_factory=set)  # spelled, as in `\langle i, j \rangle \in E`
    measured: set[str] = field(default_factory=set)  # in bars that give a size, as in `2^{-|h|}`
    computed: set[str] = field(default_factory=set)  # in arithmetic, with or without arguments
    numbered: set[str] = field(default_factory=set)  # as in "the payoffs $r^1, r^2$"
    normed: set[str] = field(default_factory=set)  # alone in a norm, and so no number
    sequences: set[str] = field(default_factory=set)  # spelled, as the X^n of `P_{X^n}`
    times: set[str] = field(default_factory=set)  # as the t of `E_{t-1}`
    log_bases: set[str] = field(default_factory=set)  # "2" for `2^{\log x}`, "e" for `e^{\log x}`
    stated_log_bases: set[str] = field(default_factory=set)  # as the prose says
    redefined_brackets: set[str] = field(default_factory=set)  # as the `[` of an integer part
    # Letters that the prose names, as in "Φ is the normal cdf".
    special: dict[str, str] = field(default_factory=dict)
    described_bars: set[str] = field(default_factory=set)  # as in "let $\bar{A}$ be the closure"
    has_increments: bool = False  # `\Delta x` stands alone as one quantity
    has_unnormalised: bool = False  # the prose speaks of weights that need not add up to one
    has_exp: bool = False
    computes_under_gamma: bool = False  # as in `\Gamma(\alpha + 1)`, which marks Euler's function
    has_ln: bool = False
    has_log: bool = False
    has_limit: bool = False
    pi_is_a_name: bool = False
    pi_is_doubled: bool = False  # even a paper with a prior of that name writes 2 pi
    e_is_expectation: bool = False  # an italic E
    e_is_a_number: bool = False  # an italic E with nothing to act on
    expectations: Counter[str] = field(default_factory=Counter)  # with a law, as "bracketed" or "open"
    differentials: bool = False  # as in `\frac{dx}{dt}`
    has_odd_norm: bool = False  # the prose gives bars a meaning for which the usual laws may fail
    has_dual_norm: bool = False  # so a plain norm need not be Euclidean
    counts: set[str] = field(default_factory=set)  # as the n of `\sum_{i=1}^n` and of `i \in [n]`
    conditioned: set[str] = field(default_factory=set)  # as the p of `p(y \mid x)`

    def note(self, nodes: Nodes, *, in_subscript: bool = False) -> "Usage":
        self.differentials |= len(nodes) > 2 and _relates_differentials(nodes)
        self.log_bases |= conventions.log_bases(nodes)
        self.has_increments |= len(nodes) == 2 and spell(nodes[:1]) == r"\Delta" and nodes[1].kind == "symbol"
        self.iterated.update(undecorated(letter.text) for letter in conventions.iterates(nodes))
        for i, node in enumerate(nodes):
            if node.kind in ("sign", "number") and node.is_plain:  # these tell nothing
                continue
            before, after = nodes[i - 1] if i else None, nodes[i + 1] if i + 1 < len(nodes) else None
            if node.is_letter:
                self._note_letter(before, node, after)
            is_applied = after is not None and after.is_group("(", "[")
            beyond = nodes[i + 2] if i + 2 < len(nodes) else None
            if node.is_letter and _is_in_arithmetic(before, node, beyond if is_applied else after):
                self.computed.add(key_of(node))
            if node.kind == "symbol" and node.is_plain and not in_subscript and not is_applied:
                self.bare.add(node.text)
            if node.kind == "symbol":
                following = beyond if is_applied else after
                if any(n and n.is_sign(*_SET_SIGNS) for n in (before, following)):
                    self.combined.add(key_of(node) + "(" * is_applied)
                if not is_applied and _is_compared(nodes, i):
                    self.scalars.add(key_of(node))
            is_of_a_variable = bool(OF_A_VARIABLE.match(spell(node.sub or [])))
            if node.is_group(r"\|") and not is_of_a_variable:
                self.normed.update(
                    n.text for n in node.parts[0] if n.kind == "symbol" and len(node.parts[0]) == 1
                )
            if node.is_group(r"\|", r"\langle") and not in_subscript and not is_of_a_variable:
                terms = split_at(node.parts[0], ",", "+", "-")
                self.arrays.update(key_of(t[0]) for t in terms if len(t) == 1 and t[0].kind == "symbol")
            if node.is_group(r"\langle") and after and after.is_sign(r"\in", r"\sim") and in_subscript:
                self.tuples.add(spell([node]))
            self.pi_is_doubled |= node.kind == "command" and _is_a_constant_with_pi(node)
            self.sequences |= conventions.sequences(node, after)
            self.times |= conventions.times(node, after)
            self.measured.update(map(key_of, _measured(node, after)))
            self.differentials |= is_derivative(node) and node.parts[0][0].text == "d"
            self.has_dual_norm |= node.is_group(r"\|") and spell(node.sub or []).endswith("*")
            self.counts.update(map(key_of, _counts(before, node)))
            for part in (*node.parts, node.sub, node.sup):
                if part:
                    self.note(part, in_subscript=in_subscript or part is node.sub)
        return self

    def _note_letter(self, before: Node | None, node: Node, after: Node | None) -> None:
        bracket = after if after and after.is_group("(", "[") else None
        if bracket and any(n.is_sign(r"\mid") for n in bracket.parts[0]):
            self.conditioned.add(node.text)
        if bracket and not holds_arithmetic(bracket) and not shields_a_script(bracket):
            self.called[key_of(node)] += 1
        elif not bracket and _is_in_arithmetic(before, node, after):
            self.multiplied[key_of(node)] += 1
        if not (after and after.kind == "symbol") and (before or after) and node.sub is None:
            self.last.add(node.text)
        is_defined = _is_left_side(before, after)
        if is_defined:
            self.defined.add(node.text)
        if node.sup and (spell(node.sup) == "0" or (is_defined and spell(node.sup)[1:] == "+1")):
            self.iterated.add(undecorated(node.text))
        if spell(node.sup or []) == "1" and not before and (not after or after.is_sign(",")):
            self.numbered.add(node.text)
        if node.sup and node.sup[0].kind == "symbol":
            self.counters.add((undecorated(node.text), node.sup[0].text))
        is_identity = (
            node.text == "I"
            and node.is_plain
            and before is None
            and after is not None
            and after.is_sign("-", "+")
        )
        if spell(node.sup or []) in TRANSPOSES or is_identity:
            self.arrays.add(key_of(node))
        if before and before.is_sign(r"\in") and not bracket:
            self.sets.add(node.text)
        self.has_exp |= node.text == "exp" or (node.text == "e" and spell(node.sup or []).startswith("-"))
        self.has_ln |= node.text == "ln"
        if node.text == r"\Gamma" and node.is_plain and bracket:
            inside = spell(bracket.parts[0])
            self.computes_under_gamma |= bool(re.search(r"[-+/]|\\frac", inside)) and not re.match(
                "t[-+]", inside
            )
        self.has_log |= node.text == "log"
        self.has_limit |= node.text == "lim"
        if node.text == r"\pi":
            self.pi_is_doubled |= before is not None and before.kind == "number" and not bracket
            beside = [n for n in (before, after) if n and n.is_sign(r"\sim", r"\|", r"\mid", r"\in")]
            is_alone = all(n is None or n.kind == "sign" for n in (before, after))
            self.pi_is_a_name |= bool(
                node.sub or (beside and is_alone) or (bracket and not holds_arithmetic(bracket))
            )
        if node.text == "E" and node.sub is None and (before or after):
            self.e_is_a_number |= after is None or (
                after.kind == "sign" and not after.is_prefix and after.text != "-"
            )
        self.e_is_expectation |= node.text == "E" and after is not None and after.is_group("[")
        if node.sub and any(n.is_sign(r"\sim") for n in node.sub) and "E" in node.text:
            self.e_is_expectation |= node.text == "E"
            if after and after.text != node.text:
                self.expectations["bracketed" if after.kind == "group" else "open"] += 1

    def add(self, other: "Usage") -> None:
        for mine, theirs in (
            (self.called, other.called),
            (self.multiplied, other.multiplied),
            (self.expectations, other.expectations),
        ):
            for key, count in theirs.items():
                mine[key] += count
        self.bare |= other.bare
        self.differentials |= other.differentials
        self.iterated |= other.iterated
        self.normed |= other.normed
        self.numbered |= other.numbered
        self.sets |= other.sets
        self.combined |= other.combined
        self.scalars |= other.scalars
        self.counts |= other.counts
        self.conditioned |= other.conditioned
        self.has_dual_norm |= other.has_dual_norm
        self.has_increments |= other.has_increments
        self.has_exp |= other.has_exp
        self.has_ln |= other.has_ln
        self.computes_under_gamma |= other.computes_under_gamma
        self.times |= other.times
        self.sequences |= other.sequences
        self.log_bases |= other.log_bases
        self.tuples |= other.tuples
        self.measured |= other.measured
        self.computed |= other.computed
        self.arrays |= other.arrays
        self.pi_is_a_name |= other.pi_is_a_name
        self.e_is_expectation |= other.e_is_expectation
        self.e_is_a_number |= other.e_is_a_number


def key_of(letter: Node) -> str:
    """The key under which a letter is counted. `n_k` may be a number where `n` is a function, or the other way
    round.
    """
    return letter.text + "_" * (letter.sub is not None)


def undecorated(text: str) -> str:
    """Without accents, primes and stars."""
    return re.sub(r"\\(hat|bar|tilde)\{(.*)\}|'|\^\*", lambda match: match[2] or "", text)


def is_derivative(node: Node) -> bool:
    if node.kind != "command" or node.text != r"\frac" or not node.parts[0] or len(node.parts[1]) < 2:
        return False
    top, bottom = node.parts
    is_d = top[0].text == bottom[0].text == "d" and top[0].sub is None and bottom[1].kind == "symbol"
    return is_d or (top[0].is_sign(r"\partial") and bottom[0].is_sign(r"\partial"))


def _measured(node: Node, after: Node | None) -> list[Node]:
    r"""The letters in the bars of `2^{-|h|}`, `\sum^{|y|}` and `\ln |C|`."""
    is_log = node.text in ("ln", "log")
    counts = node.sup if node.text == "2" or node.is_sign(r"\sum", r"\prod") else None
    places = [after] if is_log and after else counts or []
    heads = [head for bars in places if bars.is_group("|") for head in bars.parts[0][:1]]
    return [head for head in heads if not is_log or head.text.isupper()]


def _counts(before: Node | None, node: Node) -> list[Node]:
    is_listed = node.is_group("[") and before is not None and before.is_sign(r"\in")
    is_a_sequence = node.is_group("(", r"\{") and bool(re.fullmatch("[a-z]=[01]", spell(node.sub or [])))
    ends = (
        node.sup if node.is_sign(r"\sum", r"\prod") or is_a_sequence else node.parts[0] if is_listed else None
    )
    return list(ends) if ends and len(ends) == 1 and ends[0].kind == "symbol" else []


def _relates_differentials(nodes: Nodes) -> bool:
    r"""Whether the nodes have differentials as quantities, as in `dx = a\,dt` and `t + dt`."""
    starts = [
        i for i, (a, b) in enumerate(pairwise(nodes)) if a.text == "d" and a.is_plain and b.kind == "symbol"
    ]
    if any(i > 1 and nodes[i - 1].is_sign("+") and nodes[i - 2].text == nodes[i + 1].text for i in starts):
        return True
    return len(starts) > 1 and starts[0] == 0 and any(node.is_sign("=") for node in nodes[: starts[1]])


def shields_a_script(bracket: Node) -> bool:
    """Whether the brackets may be there only to keep two superscripts apart, as in `(x^*)^2`."""
    inside = bracket.parts[0]
    return (
        bool(bracket.sup)
        and len(inside) == 1
        and (bool(inside[0].sup) or inside[0].text.endswith(("'", "*")))
    )


def holds_arithmetic(bracket: Node) -> bool:
    """Whether the brackets could as well be a factor as a list of arguments."""
    runs, cuts = split(bracket.parts[0], lambda node: node.is_sign(*SEPARATORS) or node.is_relation)
    [inside, *_] = runs
    if cuts or not inside:
        return False
    if len(inside) == 1 and inside[0].is_group("(") and any(n.is_sign(",") for n in inside[0].parts[0]):
        return False
    is_call = len(inside) == 2 and inside[0].is_letter and inside[1].is_group("(", "[")
    if is_call and not inside[0].is_prefix:
        return holds_arithmetic(inside[1])
    return len(inside) > 1 or inside[0].kind == "command" or inside[0].is_group("(", "[")


def is_needless(bracket: Node) -> bool:
    """Whether a factor would not have been given these brackets: they hold a plain product, and have no power."""
    is_plain_product = all(
        n.kind in ("symbol", "number")
        or n.is_sign(r"\cdot")
        or (i and n.kind == "group" and not holds_arithmetic(n))
        for i, n in enumerate(bracket.parts[0])
    )
    return is_plain_product and bracket.is_plain and bracket.gap <= 0


def _is_in_arithmetic(before: Node | None, node: Node, after: Node | None) -> bool:
    def does_arithmetic(other: Node | None) -> bool:
        if other is None:
            return False
        return other.kind in ("number", "symbol", "command") or other.is_sign(
            "+", "-", "/", "<", ">", r"\le", r"\ge"
        )

    return does_arithmetic(before) or does_arithmetic(after) or spell(node.sup or []) == "2"


def _is_a_constant_with_pi(command: Node) -> bool:
    r"""As `\sqrt{\pi}` and `\frac{\pi^2}{6}` are."""
    first, *rest = command.parts
    pis = [spell([node]) for node in first if node.text == r"\pi"]
    if command.text == r"\sqrt":
        return pis == [r"\pi"] and not any(node.kind == "group" for node in first)
    return pis == [r"\pi^2"] and [node.kind for part in rest for node in part[:1]] == ["number"]


def _is_compared(nodes: Nodes, place: int) -> bool:
    """Whether the letter there is all that is compared with a quantity other than a numeral."""
    if place > 0 or len(nodes) < 3 or nodes[0].sup:
        return False
    return nodes[1].is_sign("<", ">", r"\le", r"\ge") and nodes[2].kind != "number"


def _is_left_side(before: Node | None, after: Node | None) -> bool:
    is_first = before is None or (before.kind == "sign" and not before.joins)
    return is_first and after is not None and after.is_sign("=", "&", r"\gets", r"\coloneqq")
