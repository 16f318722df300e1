"""Mathematics that stands in no formula known here, as in a display environment of a class out of sight."""

from occam_sym.reader.layout.vocabulary import COMPARISONS, INEXACT, SPELLINGS
from occam_sym.reader.tex.stream import Stream
from occam_sym.reader.tex.tokens import PARAGRAPH, Token, Unread

UNKNOWN_ENVIRONMENT = "mathematics in an unknown environment"

# TeX stops at these in text.
_COMMANDS = {sign for sign in (*COMPARISONS, *INEXACT) if sign[0] == "\\"}
_COMMANDS |= {r"\frac", r"\sqrt", r"\sum", r"\prod", r"\int", r"\left"}
ONLY_IN_FORMULAS = frozenset(_COMMANDS | {other for other, usual in SPELLINGS.items() if usual in _COMMANDS})
_SHORTEST_WORD = 4  # of prose; a shorter run of letters may be a product
_LOOKED_AT = 300  # tokens


class Strays:
    """Each environment or paragraph is reported once."""

    def __init__(self) -> None:
        self._open: list[Token] = []  # the `\begin` of each environment
        self._reported_depth: int | None = None

    def begin(self, token: Token) -> None:
        self._open.append(token)

    def end(self) -> None:
        del self._open[-1:]
        if len(self._open) < (self._reported_depth or 0):
            self._reported_depth = None

    def paragraph(self) -> None:
        self._reported_depth = None

    def fault(self, sign: Token) -> Unread | None:
        if self._reported_depth is not None:
            return None
        self._reported_depth = len(self._open)
        name = self._open[-1].text.removeprefix(r"\begin") if self._open else "{document}"
        opener = (
            "the macro that opens it" if name == "{document}" else f"{name[1:-1]}, or what opens the formula,"
        )
        advice = f"{sign.text} stands in no known formula: define {opener} in the paper or a local style"
        return Unread(UNKNOWN_ENVIRONMENT, advice, sign)


def bare_comparison(stream: Stream) -> Token | None:
    """The first `=`, `<` or `>` of the environment that has just begun, if it holds no prose. It takes nothing."""
    ahead: list[Token] = []
    sign, depth = None, 0
    while len(ahead) < _LOOKED_AT and (token := stream.take()).text:
        ahead.append(token)
        text = token.text
        depth += (text in ("[", "{")) - (text in ("]", "}"))
        if text.startswith(r"\end{"):
            break
        is_prose = token.is_word and len(text) >= _SHORTEST_WORD and not depth
        if is_prose or text in ("$", r"\[", r"\(", PARAGRAPH) or text.startswith(r"\begin{"):
            sign = None
            break
        if text in COMPARISONS and not depth:
            sign = sign or token
    stream.push(ahead)
    return sign
