"""Relative entropy adds up over a product of two distributions, given by densities P, Q on D and R, S on C."""

from occam_sym.library.entry import BY_SHAPE, lemma


def _guarded(p: str, q: str) -> str:
    return f"Piecewise(({p}*log({p}/({q})), {p} > 0), (0, True))"


def _pair(p: str, q: str, limits: str) -> str:
    mass = f"ForAll({limits}, {p} >= 0), Integrable({p}, {limits}), Sum({p}, {limits}) == 1"
    return f"{mass}, ForAll({limits}, Implies({p} > 0, {q} > 0)), Integrable({_term(p, q)}, {limits})"


def _term(p: str, q: str) -> str:
    return f"{p}*log({p}/{q})"


_X, _Y = "(x, D)", "(y, C)"
_PAIRS = ("P[x]", "Q[x]", _X), ("R[y]", "S[y]", _Y)
_FIRST, _SECOND = _term("P[x]", "Q[x]"), _term("R[y]", "S[y]")
_JOINT = _guarded("P[x]*R[y]", "Q[x]*S[y]")
_SPLIT = f"R[y]*({_FIRST}) + P[x]*({_SECOND})"
_ROW, _ROW_VALUE = f"Sum({_JOINT}, {_Y})", f"{_FIRST} + P[x]*Sum({_SECOND}, {_Y})"
_SIGNS = "p >= 0, r >= 0, Implies(p > 0, q > 0), Implies(r > 0, s > 0)"
_OF_POINTS = f"{_guarded('p*r', 'q*s')} == r*({_term('p', 'q')}) + p*({_term('r', 's')})"

ENTRIES = [
    lemma("product_term_inside", "p > 0, q > 0, r > 0, s > 0", _OF_POINTS),
    lemma(
        "product_term_outside",
        "Or(p == 0, r == 0)",
        _OF_POINTS,
        f"piecewise; x := {_term('p*r', '(q*s)')}; y := 0; Holds(P) := p*r > 0",
    ),
    lemma("product_term", _SIGNS, _OF_POINTS, "product_term_inside", "product_term_outside"),
    lemma(
        "product_row",
        f"p >= 0, Implies(p > 0, q > 0), {_pair('R[y]', 'S[y]', _Y)}",
        f"{_ROW} == {_ROW_VALUE}".replace("P[x]", "p").replace("Q[x]", "q"),
        "product_term; r := R[y]; s := S[y]; for y := (_, C)",
        *(
            step.replace("P[x]", "p").replace("Q[x]", "q")
            for step in (
                f"ForAll({_Y}, {_JOINT} == {_SPLIT})",
                f"sum_congruent; D := (_, C); F[y] := {_JOINT}; G[y] := {_SPLIT}",
                f"Sum({_SPLIT}, {_Y}) == {_ROW_VALUE}",
            )
        ),
    ),
    lemma(
        "divergence_of_product",
        f"{_pair('P[x]', 'Q[x]', _X)}, {_pair('R[y]', 'S[y]', _Y)}",
        f"Sum({_ROW}, {_X}) == Sum({_FIRST}, {_X}) + Sum({_SECOND}, {_Y})",
        "product_row; p := P[x]; q := Q[x]; for x := (_, D)",
        f"ForAll({_X}, {_ROW} == {_ROW_VALUE})",
        f"sum_congruent; F[x] := {_ROW}; G[x] := {_ROW_VALUE}",
        f"Sum({_ROW_VALUE}, {_X}) == Sum({_FIRST}, {_X}) + Sum({_SECOND}, {_Y})",
    ),
    lemma(
        "divergences_add",
        ", ".join(_pair(p, q, limits).replace(_term(p, q), _guarded(p, q)) for p, q, limits in _PAIRS),
        f"Sum({_ROW}, {_X}) == " + " + ".join(f"Sum({_guarded(p, q)}, {limits})" for p, q, limits in _PAIRS),
        "guarded_terms",
        "guarded_terms; D := (_, C); P[y] := R[y]; Q[y] := S[y]",
        "divergence_of_product",
        on=f"Sum({_ROW}, {_X})",
        level=BY_SHAPE,
    ),
]
