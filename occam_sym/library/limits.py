"""The laws of limits, from their definition."""

from occam_sym.kernel.axioms.notation import eventually, tends
from occam_sym.library.entry import Entry, lemma
from occam_sym.library.notation import each

_P, _Q, _R = (f"Holds({name}, x)" for name in "PQR")
_UNBOUNDED = "ForAll((n, Reals), Exists((x, D), x >= n))"
_F, _G, _SOME = tends("F[x]", "c"), tends("G[x]", "d"), eventually("True")
_EACH_E = "for e := (_, Reals)"


def _beyond(n: str, statement: str) -> str:
    return each(f"Implies(x >= {n}, {statement})")


def _from_somewhere(statement: str) -> str:
    return f"Exists((n, Reals), {_beyond('n', statement)})"


def _near(body: str, value: str, error: str, domain: str = "D") -> str:
    return eventually(f"abs({body} - {value}) <= {error}", domain)


def _for_every_error(statement: str) -> str:
    return f"ForAll((e, Reals), Implies(e > 0, {statement}))"


def because(first: str, result: str, domain: str = "D") -> tuple[str, ...]:
    """The steps by which `result` holds in the end, since `first` does."""
    return (
        f"ForAll((x, {domain}), Implies({first}, {result}))",
        f"eventually_weaker; D := (_, {domain}); Holds(P, x) := {first}; Holds(Q, x) := {result}",
        eventually(result, domain),
    )


def _from_two(first: str, second: str, result: str, domain: str = "D") -> tuple[str, str]:
    statements = f"Holds(P, x) := {first}; Holds(Q, x) := {second}; Holds(R, x) := {result}"
    return (
        f"ForAll((x, {domain}), Implies(And({first}, {second}), {result}))",
        f"eventually_both; D := (_, {domain}); {statements}",
    )


def of_growing(name: str, body: str, start: str, *steps: str) -> list[Entry]:
    """A function that vanishes at infinity, at a term that grows. It is within e of 0 for y from `start` on."""
    near = f"abs({body} - 0) <= e"
    return [
        lemma(f"{name}_from", f"e > 0, y >= {start}", near, *steps),
        lemma(
            name,
            grows("G[x]"),
            tends(body.replace("y", "G[x]"), "0"),
            f"{name}_from; {_EACH_E}; for y := (_, Reals)",
            _for_every_error(f"And({start} > 0, ForAll((y, Reals), Implies(y >= {start}, {near})))"),
            f"limit_of_growing; F[y] := {body}; c := 0; H[e] := {start}",
        ),
    ]


def _by_errors(
    name: str, premises: str, body: str, value: str, *steps: str, domain: str = "D"
) -> list[Entry]:
    """A limit, from `steps` that show the body to be within any e of its value in the end."""
    near = _near(body, value, "e", domain)
    return [
        lemma(f"{name}_within", f"{premises}, e > 0", near, *steps),
        lemma(
            name,
            premises,
            tends(body, value, domain),
            f"{name}_within; {_EACH_E}",
            _for_every_error(near),
            f"limit; D := (_, {domain}); F[x] := {body}; c := {value}",
        ),
    ]


def grows(body: str) -> str:
    return f"{tends(f'1/{body}', '0')}, {eventually(f'{body} > 0')}"


def _slope(name: str) -> str:
    return f"Derivative({name}[y], y, x)"


_SLOPES = (
    f"And(Differentiable(F[y], y, x), {_slope('F')} == A[x], Differentiable(G[y], y, x), {_slope('G')} == B[x],"
    " B[x] < 0, G[x] > 0)"
)
_VANISHING = f"{tends('F[x]', '0', 'Reals')}, {tends('G[x]', '0', 'Reals')}, {eventually(_SLOPES, 'Reals')}"
_SQUARES, _THEIR_LIMIT = "-F[x]**2/2 + -G[x]**2/2", "-c**2/2 + -d**2/2"
_POLARISED = f"(F[x] + G[x])**2/2 + ({_SQUARES})"
_MIXED = "k*G[y] + s*F[y]"
_MIXED_FALLS = f"And(Differentiable({_MIXED}, y, x), Derivative({_MIXED}, y, x) <= 0)"

ENTRIES = [
    lemma("power_of_a_sign", "Integer(n), n >= 0, abs(x) <= 1", "abs(x**n) <= 1"),
    lemma("some_point", "In(y, D), Holds(P, y)", f"Exists((x, D), {_P})"),
    lemma("some_real", "Holds(P, y)", f"Exists((x, Reals), {_P})", "some_point; D := Reals"),
    lemma(
        "from_some_point",
        f"Exists((x, D), {_P}), {each(f'Implies({_P}, Holds(Q))')}",
        "Holds(Q)",
        "exists",
        f"Implies(Not(Holds(Q)), {each(f'Not({_P})')})",
    ),
    lemma("eventually_parts", eventually(_P), f"And({_UNBOUNDED}, {_from_somewhere(_P)})", "eventually"),
    lemma(
        "eventually_from",
        f"{_UNBOUNDED}, {_beyond('a', _P)}",
        eventually(_P),
        f"some_real; y := a; Holds(P, n) := {_beyond('n', _P)}",
        "eventually",
    ),
    lemma(
        "eventually_both_from",
        f"{_UNBOUNDED}, {_beyond('a', _P)}, {_beyond('b', _Q)}, {each(f'Implies(And({_P}, {_Q}), {_R})')}",
        eventually(_R),
        _beyond("max(a, b)", _P),
        _beyond("max(a, b)", _Q),
        _beyond("max(a, b)", _R),
        f"eventually_from; a := max(a, b); Holds(P, x) := {_R}",
    ),
    lemma(
        "eventually_both_one",
        f"{_UNBOUNDED}, {_from_somewhere(_P)}, {_beyond('b', _Q)}, {each(f'Implies(And({_P}, {_Q}), {_R})')}",
        eventually(_R),
        "eventually_both_from; for a := (_, Reals)",
        f"ForAll((a, Reals), Implies({_beyond('a', _P)}, {eventually(_R)}))",
        f"from_some_point; D := Reals; Holds(P, n) := {_beyond('n', _P)}; Holds(Q) := {eventually(_R)}",
    ),
    lemma(
        "eventually_both",
        f"{eventually(_P)}, {eventually(_Q)}, {each(f'Implies(And({_P}, {_Q}), {_R})')}",
        eventually(_R),
        "eventually_parts",
        f"eventually_parts; Holds(P, x) := {_Q}",
        f"And({_UNBOUNDED}, {_from_somewhere(_P)}, {_from_somewhere(_Q)})",
        "eventually_both_one; for b := (_, Reals)",
        f"ForAll((b, Reals), Implies({_beyond('b', _Q)}, {eventually(_R)}))",
        f"from_some_point; D := Reals; Holds(P, n) := {_beyond('n', _Q)}; Holds(Q) := {eventually(_R)}",
    ),
    lemma(
        "eventually_weaker",
        f"{eventually(_P)}, {each(f'Implies({_P}, {_Q})')}",
        eventually(_Q),
        *_from_two(_P, _P, _Q),
    ),
    lemma(
        "eventually_beyond",
        eventually(_P),
        eventually("x >= a"),
        "eventually_parts",
        _UNBOUNDED,
        _beyond("a", "x >= a"),
        "eventually_from; Holds(P, x) := x >= a",
    ),
    lemma(
        "eventually_real",
        "",
        eventually("x >= a", "Reals"),
        "some_real; y := n; Holds(P, x) := x >= n; for n := (_, Reals)",
        "ForAll((n, Reals), Exists((x, Reals), x >= n))",
        "eventually_from; D := Reals; Holds(P, x) := x >= a",
    ),
    lemma(
        "eventually_integer",
        "Integer(b)",
        eventually("x >= a", "b, oo"),
        "some_point; D := (b, oo); y := ceil(max(b, n)); Holds(P, x) := x >= n; for n := (_, Reals)",
        "ForAll((n, Reals), Exists((x, b, oo), x >= n))",
        "eventually_from; D := (b, oo); Holds(P, x) := x >= a",
    ),
    lemma(
        "true_beyond",
        f"{_UNBOUNDED}, {_beyond('a', 'Holds(P)')}",
        "Holds(P)",
        "Exists((x, D), x >= a)",
        "from_some_point; Holds(P, x) := x >= a; Holds(Q) := Holds(P)",
    ),
    lemma(
        "eventually_true",
        eventually("Holds(P)"),
        "Holds(P)",
        "eventually_parts; Holds(P, x) := Holds(P)",
        f"And({_UNBOUNDED}, {_from_somewhere('Holds(P)')})",
        "true_beyond; for a := (_, Reals)",
        f"ForAll((a, Reals), Implies({_beyond('a', 'Holds(P)')}, Holds(P)))",
        f"from_some_point; D := Reals; Holds(P, n) := {_beyond('n', 'Holds(P)')}; Holds(Q) := Holds(P)",
    ),
    lemma(
        "limit_within",
        f"{_F}, e > 0",
        _near("F[x]", "c", "e"),
        "limit",
        _for_every_error(_near("F[x]", "c", "e")),
    ),
    *_by_errors(
        "limit_constant",
        eventually(_P),
        "c",
        "c",
        each(f"Implies({_P}, abs(c - c) <= e)"),
        "eventually_weaker; Holds(Q, x) := abs(c - c) <= e",
    ),
    *_by_errors(
        "limit_reciprocal",
        eventually(_P),
        "1/x",
        "0",
        "eventually_beyond; a := 1/e",
        eventually("x >= 1/e"),
        *because("x >= 1/e", "abs(1/x - 0) <= e"),
    ),
    *_by_errors(
        "limit_squeeze",
        f"{_G}, {eventually('abs(F[x] - c) <= abs(G[x] - d)')}",
        "F[x]",
        "c",
        "limit_within; F[x] := G[x]; c := d",
        _near("G[x]", "d", "e"),
        *_from_two("abs(G[x] - d) <= e", "abs(F[x] - c) <= abs(G[x] - d)", "abs(F[x] - c) <= e"),
    ),
    lemma(
        "limit_congruent",
        f"{_G}, {eventually('F[x] == G[x]')}, c == d",
        _F,
        *because("F[x] == G[x]", "abs(F[x] - c) <= abs(G[x] - d)"),
        "limit_squeeze",
    ),
    lemma(
        "limit_abs",
        _F,
        tends("abs(F[x])", "abs(c)"),
        "limit_within; e := 1",
        _near("F[x]", "c", "1"),
        *because("abs(F[x] - c) <= 1", "abs(abs(F[x]) - abs(c)) <= abs(F[x] - c)"),
        "limit_squeeze; F[x] := abs(F[x]); c := abs(c); G[x] := F[x]; d := c",
    ),
    *_by_errors(
        "limit_add",
        f"{_F}, {_G}",
        "(F[x] + G[x])",
        "(c + d)",
        "limit_within; e := e/2",
        "limit_within; F[x] := G[x]; c := d; e := e/2",
        f"And({_near('F[x]', 'c', 'e/2')}, {_near('G[x]', 'd', 'e/2')})",
        *_from_two("abs(F[x] - c) <= e/2", "abs(G[x] - d) <= e/2", "abs((F[x] + G[x]) - (c + d)) <= e"),
    ),
    lemma(
        "limit_product",
        f"{_F}, {_G}",
        tends("F[x]*G[x]", "c*d"),
        "limit_add",
        tends("F[x] + G[x]", "c + d"),
        "limit_continuous; F[x] := F[x] + G[x]; c := c + d; G[y] := y**2/2",
        "limit_continuous; G[y] := -y**2/2",
        "limit_continuous; F[x] := G[x]; c := d; G[y] := -y**2/2",
        tends("(F[x] + G[x])**2/2", "(c + d)**2/2"),
        tends("-F[x]**2/2", "-c**2/2"),
        tends("-G[x]**2/2", "-d**2/2"),
        "limit_add; F[x] := -F[x]**2/2; c := -c**2/2; G[x] := -G[x]**2/2; d := -d**2/2",
        tends("-F[x]**2/2 + -G[x]**2/2", "-c**2/2 + -d**2/2"),
        f"limit_add; F[x] := (F[x] + G[x])**2/2; c := (c + d)**2/2; G[x] := {_SQUARES}; d := {_THEIR_LIMIT}",
        tends(_POLARISED, f"(c + d)**2/2 + ({_THEIR_LIMIT})"),
        "limit_within; e := 1",
        _near("F[x]", "c", "1"),
        *because("abs(F[x] - c) <= 1", f"F[x]*G[x] == {_POLARISED}"),
        f"limit_congruent; F[x] := F[x]*G[x]; c := c*d; G[x] := {_POLARISED}; d := (c + d)**2/2 + ({_THEIR_LIMIT})",
    ),
    *(
        lemma(
            name,
            f"{_F}, c {sign} 0",
            eventually(f"F[x] {sign} 0"),
            "limit_within; e := abs(c)/2",
            _near("F[x]", "c", "abs(c)/2"),
            *because("abs(F[x] - c) <= abs(c)/2", f"F[x] {sign} 0"),
        )
        for name, sign in (("limit_positive", ">"), ("limit_negative", "<"), ("limit_nonzero", "!="))
    ),
    lemma(
        "limit_at_most",
        f"{_F}, {eventually('F[x] <= z')}",
        "c <= z",
        "limit_within; e := Piecewise(((c - z)/2, c > z), (1, True))",
        _near("F[x]", "c", "Piecewise(((c - z)/2, c > z), (1, True))"),
        *_from_two("abs(F[x] - c) <= Piecewise(((c - z)/2, c > z), (1, True))", "F[x] <= z", "c <= z"),
        eventually("c <= z"),
        "eventually_true; Holds(P) := c <= z",
    ),
    lemma(
        "limit_at_least",
        f"{_F}, {eventually('F[x] >= z')}",
        "c >= z",
        "limit_continuous; G[y] := -y",
        tends("-F[x]", "-c"),
        *because("F[x] >= z", "-F[x] <= -z"),
        "limit_at_most; F[x] := -F[x]; c := -c; z := -z",
    ),
    lemma(
        "grows_beyond",
        f"{grows('G[x]')}, a > 0",
        eventually("G[x] >= a"),
        "limit_within; F[x] := 1/G[x]; c := 0; e := 1/a",
        _near("1/G[x]", "0", "1/a"),
        *_from_two("abs(1/G[x] - 0) <= 1/a", "G[x] > 0", "G[x] >= a"),
    ),
    *_by_errors(
        "limit_of_growing",
        f"{grows('G[x]')}, ForAll((e, Reals), Implies(e > 0, And(H[e] > 0,"
        " ForAll((y, Reals), Implies(y >= H[e], abs(F[y] - c) <= e)))))",
        "F[G[x]]",
        "c",
        "H[e] > 0",
        "grows_beyond; a := H[e]",
        eventually("G[x] >= H[e]"),
        *because("G[x] >= H[e]", "abs(F[G[x]] - c) <= e"),
    ),
    *of_growing("limit_decay", "exp(-y)", "1/e"),
    *of_growing("limit_over_log", "1/log(y)", "exp(1/e)", "log(y) >= 1/e"),
    *of_growing(
        "limit_log_over",
        "log(y)/y",
        "1 + 4/e**2",
        "log_tangent; x := sqrt(y)",
        "log(y) <= 2*sqrt(y)",
        "2 <= e*sqrt(y)",
    ),
    lemma(
        "eventually_on_part_from",
        f"{eventually('True')}, ForAll((x, Reals), Implies(x >= a, {_P}))",
        eventually(_P),
        "eventually_parts; Holds(P, x) := True",
        _UNBOUNDED,
        _beyond("a", _P),
        "eventually_from",
    ),
    lemma(
        "eventually_on_part",
        f"{eventually('True')}, {eventually(_P, 'Reals')}",
        eventually(_P),
        "eventually_parts; D := Reals",
        f"Exists((n, Reals), ForAll((x, Reals), Implies(x >= n, {_P})))",
        "eventually_on_part_from; for a := (_, Reals)",
        f"ForAll((a, Reals), Implies(ForAll((x, Reals), Implies(x >= a, {_P})), {eventually(_P)}))",
        f"from_some_point; D := Reals; Holds(P, n) := ForAll((x, Reals), Implies(x >= n, {_P}));"
        f" Holds(Q) := {eventually(_P)}",
    ),
    *_by_errors(
        "limit_on_part",
        f"{_SOME}, {tends('F[x]', 'c', 'Reals')}",
        "F[x]",
        "c",
        "limit_within; D := Reals",
        _near("F[x]", "c", "e", "Reals"),
        "eventually_on_part; Holds(P, x) := abs(F[x] - c) <= e",
    ),
    lemma(
        "slopes_compared",
        f"{_VANISHING}, {eventually('k + s*(A[x]/B[x]) >= 0', 'Reals')}",
        eventually("k + s*(F[x]/G[x]) >= 0", "Reals"),
        "limit_continuous; D := Reals; c := 0; G[y] := s*y",
        "limit_continuous; D := Reals; F[x] := G[x]; c := 0; G[y] := k*y",
        f"And({tends('s*F[x]', 's*0', 'Reals')}, {tends('k*G[x]', 'k*0', 'Reals')})",
        "limit_add; D := Reals; F[x] := k*G[x]; c := k*0; G[x] := s*F[x]; d := s*0",
        tends("k*G[x] + s*F[x]", "k*0 + s*0", "Reals"),
        *_from_two(_SLOPES, "k + s*(A[x]/B[x]) >= 0", _MIXED_FALLS, "Reals"),
        eventually(_MIXED_FALLS, "Reals"),
        f"falls_to_limit; F[y] := {_MIXED}; c := k*0 + s*0",
        eventually("k*G[x] + s*F[x] >= k*0 + s*0", "Reals"),
        *_from_two(_SLOPES, "k*G[x] + s*F[x] >= k*0 + s*0", "k + s*(F[x]/G[x]) >= 0", "Reals"),
    ),
    *_by_errors(
        "lhopital",
        f"{_VANISHING}, {tends('A[x]/B[x]', 'c', 'Reals')}",
        "F[x]/G[x]",
        "c",
        "limit_within; D := Reals; F[x] := A[x]/B[x]",
        _near("A[x]/B[x]", "c", "e", "Reals"),
        *(
            step
            for k, s in (("(e + c)", "-1"), ("(e - c)", "1"))
            for step in (
                *because("abs(A[x]/B[x] - c) <= e", f"{k} + {s}*(A[x]/B[x]) >= 0", "Reals"),
                f"slopes_compared; k := {k}; s := {s}",
                eventually(f"{k} + {s}*(F[x]/G[x]) >= 0", "Reals"),
            )
        ),
        *_from_two(
            "(e + c) + -1*(F[x]/G[x]) >= 0",
            "(e - c) + 1*(F[x]/G[x]) >= 0",
            "abs(F[x]/G[x] - c) <= e",
            "Reals",
        ),
        domain="Reals",
    ),
]
