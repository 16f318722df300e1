"""Commands that packages and journal classes define alike, for a paper whose own files leave them undefined."""

from occam_sym.reader.layout.nodes import Node
from occam_sym.reader.layout.run import Run
from occam_sym.reader.tex.tokens import Token, tokenize

_OPERATORS = frozenset(
    {r"\argmin", r"\argmax", r"\softmax", r"\sign", r"\sgn", r"\diag", r"\tr", r"\Tr", r"\rank"}
)
_FENCES = {
    r"\abs": r"\lvert #1\rvert",
    r"\norm": r"\lVert #1\rVert",
    r"\pqty": r"(#1)",
    r"\bqty": r"[#1]",
    r"\floor": r"\lfloor #1\rfloor",
    r"\ceil": r"\lceil #1\rceil",
}
_TOTAL, _PARTIAL = r"\frac{d^{#3}#1}{d{#2}^{#3}}", r"\frac{\partial^{#3}#1}{\partial{#2}^{#3}}"
_DERIVATIVES = {r"\diff": _TOTAL, r"\dv": _TOTAL, r"\diffp": _PARTIAL, r"\pdv": _PARTIAL}


def follow(run: Run, token: Token) -> bool:
    """Follow such a command, but only in its customary form. In any other, its arguments may mean anything."""
    text, stream = token.text, run.stream
    if text in _OPERATORS and stream.peek() in ("_", r"\limits", "(", "[", r"\left"):
        run.add(Node("name", text[1:], token))
    elif text in _FENCES and stream.peek() == "{":
        _replace(run, token, _FENCES[text], [stream.argument()])
    elif text == r"\qty" and stream.peek() in ("(", "[", "|"):
        pass  # it only sizes the brackets
    elif text == r"\cancelto" and stream.peek() == "{":
        stream.argument()  # the value over the arrow
        _replace(run, token, r"\underbrace{#1}", [stream.argument()])
    elif text in _DERIVATIVES:
        order, arguments = stream.optional() or [], []
        while stream.peek() == "{":
            arguments.append(stream.argument())
        if len(arguments) != 2:
            return False
        _replace(run, token, _DERIVATIVES[text], [*arguments, order])
    else:
        return False
    return True


def _replace(run: Run, token: Token, body: str, arguments: list[list[Token]]) -> None:
    tokens: list[Token] = []
    for part in tokenize(body, token.file):
        tokens += arguments[int(part.text[1]) - 1] if part.text[0] == "#" else [token.spelled(part.text)]
    run.stream.push(tokens)
