"""Whether a display goes on in the next one, as where each line of a chain has dollars of its own."""

from occam_sym.reader.layout.vocabulary import INFIX, INVISIBLE, RELATIONS, SPACES, SPELLINGS
from occam_sym.reader.tex.stream import Stream
from occam_sym.reader.tex.tokens import PARAGRAPH, Token

# A minus sign may as well start a new left side.
_JOINING = (RELATIONS | INFIX) - {"-"}
_BLANK = {" ", "&", *SPACES, *(command for command, arguments in INVISIBLE.items() if not arguments)}
_OPENERS = {
    rf"\begin{{{name}{star}}}" for name in ("equation", "align", "eqnarray", "gather") for star in ("", "*")
}


def next_part(stream: Stream, written: list[Token]) -> str | None:
    """Takes the opening of a display that continues `written`, and returns what closes that display."""
    between = _taken_while(stream, {" ", PARAGRAPH})
    opening = [stream.take()]
    if opening[0].text == "$":
        opening.append(stream.take())
    closer = _closer("".join(token.text for token in opening))
    start = [*_taken_while(stream, _BLANK), stream.take()] if closer else []
    last = next((token for token in reversed(written) if token.text not in _BLANK), None)
    joins = bool(start) and last is not None and (_joins(start[-1]) or last.text in ("+", "="))
    stream.push(start if joins else [*between, *opening, *start])
    return closer if joins else None


def _closer(opener: str) -> str | None:
    return opener.replace("begin", "end") if opener in _OPENERS else {"$$": "$$", r"\[": r"\]"}.get(opener)


def _joins(token: Token) -> bool:
    return SPELLINGS.get(token.text, token.text) in _JOINING


def _taken_while(stream: Stream, texts: set[str]) -> list[Token]:
    taken = []
    while (token := stream.take()).text in texts:
        taken.append(token)
    stream.push([token])
    return taken
