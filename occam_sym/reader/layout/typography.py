"""Turns expanded tokens into nodes. Fonts, accents and fractions are kept; sizes, colours, labels and spacing go."""

import re
from collections.abc import Collection
from dataclasses import replace

from occam_sym.reader.layout import customary, environments, prose, spacing
from occam_sym.reader.layout import vocabulary as known
from occam_sym.reader.layout.brackets import MAX_NESTING, UNBALANCED, arrange, too_deep
from occam_sym.reader.layout.nodes import ROW, Node, bad, spell
from occam_sym.reader.layout.run import Run
from occam_sym.reader.layout.words import is_abbreviation, is_name, is_prose
from occam_sym.reader.tex.stream import END, Stream
from occam_sym.reader.tex.tokens import DIGITS, Token, Unread, as_text, fault_of, without_unicode

MAX_TOKENS = 20_000
UNKNOWN_MACRO = "an unknown macro"

_ENVIRONMENT = re.compile(r"\\begin\{(.*?)\*?\}")
_DEFINING = re.compile(r"def|\\Delta|triangle|vartriangle|^(\.|\\cdot)$")
_QUALIFYING = re.compile(r"(\\[a-z]+\{)?([dpDPL?!]|law|dist|a\.s\.?|\\cdot|\.)[ }]*")
_IN_LAW = re.compile(r"(\\[a-z]+\{)?([dDL]|law|dist)[ }]*")
_PAIRS = {":=": r"\coloneqq", "=:": r"\eqqcolon", "<=": r"\le", ">=": r"\ge", "==": "=", "<<": r"\ll"}
_PAIRS |= {">>": r"\gg", r"\not=": r"\ne", r"\not\in": r"\notin", "..": r"\dots", r"\dots.": r"\dots"}
_PAIRS |= {r"\not\preceq": r"\npreceq", r"\not\succeq": r"\nsucceq"}
_PAIRS |= {r"\not\le": r"\nleq", r"\not\ge": r"\ngeq", r"\coloneqq=": r"\coloneqq"}
_PAIRS |= {"::": r"\vdash", r"\vdash=": r"\vdash"}  # a type, or a rule of a grammar
_SIGNS = known.RELATIONS | known.CONNECTIVES | known.INFIX | known.BIG_OPERATORS | known.OTHER_SIGNS
_SIGNS |= {*known.BRACKETS, *known.BRACKETS.values(), ROW, r"\not", r"\over", r"\choose", *"&,;:.!|?"}


def typeset(tokens: list[Token], letters: Collection[str] = ()) -> list[Node]:
    """`letters` are known to be variables, so that a run of them is a product and no word."""
    if len(tokens) > MAX_TOKENS:
        loop = next((fault_of(token) for token in tokens if fault_of(token)), None)
        raise loop or Unread("a long display", f"a display has at most {MAX_TOKENS:,} tokens", tokens[0])
    tokens = list(without_unicode(tokens))
    alone = {token.text for token in tokens if len(token.text) == 1} | set(letters)
    return _Run(tokens, alone, "", 0, in_script=False).arranged()


class _Run:
    """The nodes of one pair of braces."""

    def __init__(
        self, tokens: list[Token], alone: set[str], font: str, depth: int, *, in_script: bool
    ) -> None:
        if depth > MAX_NESTING:
            raise too_deep(Node("sign", "", tokens[0] if tokens else END))
        self.stream, self.alone, self.font, self.depth, self.in_script = (
            Stream(tokens),
            alone,
            font,
            depth,
            in_script,
        )
        self.nodes: list[Node] = []
        self.gap = 0
        while (token := self.stream.take()) is not END:
            self._read(token, known.SPELLINGS.get(token.text, token.text))
        self._stack_fraction()

    def arranged(self) -> list[Node]:
        return arrange(self.nodes, depth=self.depth)

    def is_sum(self) -> bool:
        return any(node.is_sign("+", "-") for node in self.arranged()[1:])

    def inner(self, tokens: list[Token], font: str | None = None, *, script: bool = False) -> Run:
        # The i of `\mathbf{x_i}` is the same index as that of `\mathbf{x}_i`.
        is_plain_index = script and self.font in known.SYMBOL_FONTS
        font = font if font is not None else "" if is_plain_index else self.font
        return _Run(tokens, self.alone, font, self.depth + 1, in_script=script or self.in_script)

    def _argument(self, *, script: bool = False) -> list[Node]:
        return self.inner(self.whole_argument(), script=script).arranged()

    def whole_argument(self) -> list[Token]:
        r"""A command takes its own arguments along, as in `x_\mathrm{max}` and `\hat\mathbf{x}`."""
        is_braced = self.stream.peek() == "{"
        tokens = self.stream.argument()
        text = "" if is_braced or not tokens else known.SPELLINGS.get(tokens[0].text, tokens[0].text)
        takers = known.ACCENTS | known.SYMBOL_FONTS | known.NAME_FONTS | known.TEXT_FONTS | {r"\sqrt"}
        for _ in range(2 if text == r"\frac" else text in takers or known.WRAPPERS.get(text) == 0):
            tokens += [tokens[0].spelled("{"), *self.stream.argument(), tokens[0].spelled("}")]
        return tokens

    def add(self, *nodes: Node) -> None:
        for node in nodes:
            node.gap, self.gap = node.gap + self.gap, 0
            last = self.nodes[-1] if self.nodes else None
            if (
                last
                and last.kind == node.kind == "sign"
                and last.text + node.text in _PAIRS
                and node.gap <= 0
            ):
                last.text = _PAIRS[last.text + node.text]
            elif (
                last
                and node.kind == "name"
                and last.text == "arg"
                and node.text in ("min", "max", "inf", "sup")
            ):
                last.text += node.text
            else:
                self.nodes.append(node)

    def splice(self, run: Run) -> None:
        self.add(*run.nodes)
        self.gap += run.gap

    def _read(self, token: Token, text: str) -> None:
        if text == " ":
            return
        if text == "s" and self._is_such_that():
            self.add(Node("text", "s.t.", token))
        elif token.is_word:
            self._word(token)
        elif text in DIGITS or (text == "." and self._next_is_digit()):
            self._number(token)
        elif text in known.LETTERS or (len(text) == 1 and text.isalpha()):
            self.add(self._symbol(text, token))
        elif text == "@" and self.in_script:  # as in a precision at k
            self.add(Node("name", "at", token))
        elif text == "{":
            self._braces(token)
        elif text in ("^", "_"):
            self.add(Node("script", text, token, (self._argument(script=True),)))
        elif text == "'" and self.in_script and all(node.is_sign(r"\prime") for node in self.nodes):
            self.add(Node("sign", r"\prime", token))  # as in `f^{''}`
        elif text == "'":
            self.add(Node("script", "^", token, ([Node("sign", r"\prime", token)],)))
        elif text == r"\atop" and self.in_script:
            self.add(Node("sign", ROW, token))
        elif text == ROW:
            spacing.row_break(self, token)
        elif text in _SIGNS or text == r"\|":
            self.add(Node("sign", text, token))
        elif text in known.FUNCTION_NAMES:
            self.add(Node("name", text[1:], token))
        elif not spacing.follow(self, token, text) and not self._construction(token, text):
            self.add(_unknown(token))
            while self.stream.peek() == "{":  # a relation in its arguments is no step
                self.stream.argument()

    def _is_such_that(self) -> bool:
        """Takes the rest of an "s.t." that is typed as mathematics."""
        ahead = [self.stream.take(), self.stream.take()]
        if [token.text for token in ahead] != [".", "t"]:
            self.stream.push(ahead)
            return False
        self.stream.accept(".")
        return True

    def _symbol(self, letter: str, token: Token) -> Node:
        changes = self.font in known.SYMBOL_FONTS or self.font in (r"\mathsf", r"\mathtt")
        return Node("symbol", f"{self.font}{{{letter}}}" if changes else letter, token)

    def _word(self, token: Token) -> None:
        word = token.text
        upright = self.font in (r"\mathrm", r"\operatorname")
        if (
            upright
            or (len(word) > 1 and self.font not in ("", r"\mathbf", r"\mathcal"))
            or is_name(
                word, self.alone, in_script=self.in_script, is_called=self.stream.peek() in ("(", r"\left")
            )
            or (is_abbreviation(word, self.alone) and self._next_is_plain_argument())
        ):
            self.add(Node("name", word, token))
        else:
            for offset, letter in enumerate(word):
                self.add(
                    self._symbol(letter, token._replace(column=token.column + offset * (not token.within)))
                )

    def _next_is_plain_argument(self) -> bool:
        """Whether round brackets come next that hold no sum."""
        if self.stream.peek() != "(":
            return False
        ahead = [self.stream.take()]
        while ahead[-1] is not END and ahead[-1].text not in (")", "+", "-"):
            ahead.append(self.stream.take())
        self.stream.push(ahead)
        return ahead[-1].text == ")"

    def _next_is_digit(self) -> bool:
        following = self.stream.take()
        self.stream.push([following])
        return following.text in DIGITS

    def _number(self, token: Token) -> None:
        digits = token.text
        while (part := self.stream.take()).text in DIGITS or (
            part.text == "." and "." not in digits and self._next_is_digit()
        ):
            digits += part.text
        self.stream.push([part])
        last = self.nodes[-1] if self.nodes else None
        if digits == "1" and self.font in (r"\mathbb", r"\mathbf"):
            self.add(Node("symbol", r"\mathbf{1}", token))
        elif last and last.kind == "number" and 0 < self.gap < 6 and len(digits.split(".")[0]) == 3:
            last.text, self.gap = last.text + digits, 0
        else:
            self.add(Node("number", digits, token))

    def _braces(self, token: Token) -> None:
        run = self.inner(self.stream.until("}"))
        if self.stream.peek() in ("^", "_") and run.is_sum():
            self.add(bad("a script on a sum in braces", "braces do not show: write brackets", token))
        elif self.nodes and _is_argument(self.nodes[-1], run):
            self.add(bad("an argument in braces", "braces do not show: write brackets", token))
            return
        elif _is_whole_argument(self.nodes, run):
            self.add(Node("sign", "(", token), *run.nodes, Node("sign", ")", token))
            return
        self.splice(run)

    def _stack_fraction(self) -> None:
        for i, node in enumerate(self.nodes):
            if node.is_sign(r"\over", r"\choose"):
                halves = (
                    arrange(self.nodes[:i], depth=self.depth),
                    arrange(self.nodes[i + 1 :], depth=self.depth),
                )
                self.nodes = [
                    Node("command", r"\frac" if node.text == r"\over" else r"\binom", node.at, halves)
                ]
                return

    def _construction(self, token: Token, text: str) -> bool:
        """Follow a command that builds something from its arguments."""
        if text in (r"\frac", r"\binom"):
            self.add(Node("command", text, token, (self._argument(), self._argument())))
        elif text == r"\sqrt":
            degree = self.stream.optional()
            parts = (self._argument(), *([self.inner(degree).arranged()] if degree else []))
            self.add(Node("command", text, token, parts))
        elif text in known.ACCENTS:
            self.add(_accented(text, self._argument(), token))
        elif text in known.SYMBOL_FONTS or text in known.NAME_FONTS:
            self.stream.accept("*")
            self._in_font(text, self.whole_argument(), token)
        elif text in known.TEXT_FONTS:
            prose.read(self, self.stream.argument(), token, r"\mathbf" if text == r"\textbf" else r"\mathrm")
        elif text in (r"\tag", r"\intertext", r"\shortintertext", r"\eqno"):
            self.stream.accept("*")
            tokens = self.stream.until(ROW) if text == r"\eqno" else self.stream.argument()
            self.add(
                prose.remark(self, tokens, token), *([Node("sign", ROW, token)] if "inter" in text else [])
            )
        elif text in (r"\overset", r"\underset"):
            self._stacked(token, "^" if text == r"\overset" else "_")
        elif text == r"\buildrel":
            label = [token.spelled("{"), *self.stream.until(r"\over"), token.spelled("}")]
            self.stream.push([token.spelled(r"\overset"), *label])
        elif text in (r"\therefore", r"\because"):
            self.add(Node("text", text[1:], token, gap=known.SPACES[r"\quad"]))
        elif text in (r"\xRightarrow", r"\xLeftrightarrow"):
            self.stream.optional()
            self.stream.argument()
            self.add(Node("sign", r"\implies" if "Right" in text else r"\iff", token))
        elif text in (r"\xrightarrow", r"\xleftarrow"):
            self.stream.optional()
            is_in_law = _IN_LAW.fullmatch(as_text(self.stream.argument()).strip())
            self.add(Node("sign", r"\rightsquigarrow" if is_in_law else r"\to", token))
        elif match := _ENVIRONMENT.fullmatch(text):
            environments.read(self, token, match[1])
        else:
            return customary.follow(self, token)
        return True

    def _in_font(self, font: str, tokens: list[Token], token: Token) -> None:
        word = as_text(t for t in tokens if t.text != " " and t.text not in known.SPACES).replace(r"\_", "-")
        if font in known.NAME_FONTS and re.fullmatch(r"[A-Za-z][A-Za-z0-9-]+", word):
            self.add(Node("text" if is_prose(word) else "name", word, token))
        elif font in known.NAME_FONTS and re.fullmatch(r"\([A-Za-z]{3,}\)", word) and self.gap > 0:
            self.add(prose.remark(self, tokens, token))
        else:
            self.splice(self.inner(tokens, font))

    def _stacked(self, token: Token, mark: str) -> None:
        label, base = self._argument(script=True), self.inner(self.stream.argument())
        if len(base.nodes) == 1 and base.nodes[0].joins:
            sign, written = base.nodes[0], spell(label).replace(" ", "")
            if sign.text == "=" and _DEFINING.search(written) and len(label) <= 3 and "by" not in written:
                sign.text = r"\coloneqq"
            elif sign.text == r"\to" and not _IN_LAW.fullmatch(written):
                pass  # a limit at every outcome is one almost surely and in probability too
            elif sign.is_relation and _QUALIFYING.fullmatch(written):
                sign.text = r"\sim"  # in distribution, almost surely, or only perhaps
            self.add(sign)
        elif mark == "^" and not (base.nodes and base.nodes[0].is_prefix):
            self.add(Node("command", r"\overset", token, (label, base.arranged())))
        else:
            self.add(*base.nodes, Node("script", mark, token, (label,)))


def _is_argument(head: Node, run: Run) -> bool:
    r"""Whether braces hold an argument, as in `\ln{a + b}` and `\Pr{X > 0}`, though TeX prints no brackets for them."""
    acts = (head.kind == "name" and head.is_prefix) or head.text in (r"\mathbb{E}", r"\mathbb{P}")
    return acts and (run.is_sum() or any(node.is_relation for node in run.arranged()))


def _is_whole_argument(before: list[Node], run: Run) -> bool:
    r"""As in `\log{2m}`. The print leaves the reach of the logarithm open, and the braces settle it."""
    head = next((node for node in reversed(before) if node.kind != "script"), None)
    if head is None or head.kind != "name" or head.text not in ("log", "ln", "lg", "exp"):
        return False
    inside = run.arranged()
    return len(inside) > 1 and not any(node.fault or node.is_relation or node.is_prefix for node in inside)


def _accented(accent: str, base: list[Node], token: Token) -> Node:
    if accent == r"\vec" and len(base) == 1 and base[0].kind == "number" and base[0].is_plain:
        return Node("symbol", rf"\vec{{{base[0].text}}}", token)
    if accent in (r"\bar", r"\dot") and spell(base).strip("0").isdecimal():
        return bad("a repeating decimal", "write it as a fraction", token)
    if len(base) == 1 and base[0].is_letter and spell(base[0].sup or []).isdecimal():
        power = spell([replace(base[0], sub=None)])  # the mean of a square is not the square of the mean
        return replace(base[0], kind="symbol", text=f"{accent}{{{power}}}", sup=None, at=token)
    if len(base) == 1 and base[0].is_letter and not (accent == r"\bar" and _may_be_a_power(base[0])):
        letter = spell([replace(base[0], sub=None, sup=None)])
        return replace(base[0], kind="symbol", text=f"{accent}{{{letter}}}", at=token)
    return Node("command", accent, token, (base,))


def _may_be_a_power(letter: Node) -> bool:
    return bool(letter.sup) and not any(node.is_group("(") for node in letter.sup or [])


def _unknown(token: Token) -> Node:
    if fault_of(token):
        return Node("bad", token.text, token, fault=fault_of(token))
    if token.text == "}":
        return bad(UNBALANCED, "} has no partner", token)
    if token.text.startswith("\\"):
        return bad(
            UNKNOWN_MACRO, rf"define {token.text} with \newcommand, in the paper or a local style", token
        )
    return bad("an unknown character", f"{token.text!r} has no meaning in a formula", token)
