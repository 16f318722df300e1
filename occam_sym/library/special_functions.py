"""Lemmas on sin, cos, the normal distribution function and Gamma."""

from occam_sym.library.entry import REWRITE, lemma

_CIRCLE = "sin(x)**2 + cos(x)**2 == 1"

ENTRIES = [
    lemma("sin_of_zero", "x == 0", "sin(x) == 0", "sin_cos_values", on="sin(x)", level=REWRITE),
    lemma("cos_of_zero", "x == 0", "cos(x) == 1", "sin_cos_values", on="cos(x)", level=REWRITE),
    lemma("sin_on_circle", "", _CIRCLE, "cos_subtract; y := x", on="sin(x)"),
    lemma("cos_on_circle", "", _CIRCLE, on="cos(x)"),
    lemma("sin_to_the_right", "x >= 0", "And(sin(x) <= x, -x <= sin(x))", on="sin(x)", level=2),
    lemma("sin_to_the_left", "x <= 0", "And(x <= sin(x), sin(x) <= -x)", on="sin(x)", level=2),
    lemma("cos_parabola", "", "cos(x) >= 1 - x**2/2", on="cos(x)", level=2),
    lemma(
        "sin_cos_of_pi",
        "",
        "And(sin(pi) == 0, cos(pi) == -1)",
        "sin_cos_values",
        "sin_add; x := pi/2; y := pi/2",
        "sin_add; x := pi/2; y := pi",
        "cos_subtract; x := pi; y := pi/2",
        "cos_subtract; x := 0; y := pi/2",
        "sin_add; x := pi/2; y := -pi/2",
        "cos_subtract; x := pi/2; y := -pi/2",
    ),
    *(
        lemma(
            name,
            f"x == {angle}",
            f"{function}(x) == {value}",
            "sin_cos_values",
            "sin_cos_of_pi",
            "sin_add; x := pi; y := pi",
            "cos_subtract; x := 2*pi; y := pi",
            on=f"{function}(x)",
            level=REWRITE,
        )
        for name, function, angle, value in (
            ("sin_of_right_angle", "sin", "pi/2", 1),
            ("cos_of_right_angle", "cos", "pi/2", 0),
            ("sin_of_pi", "sin", "pi", 0),
            ("cos_of_pi", "cos", "pi", -1),
            ("sin_of_full_turn", "sin", "2*pi", 0),
            ("cos_of_full_turn", "cos", "2*pi", 1),
        )
    ),
    lemma("Phi_nonnegative", "", "NormalCDF(-x) >= 0", "Phi"),
    lemma(
        "Phi_range",
        "",
        "And(NormalCDF(x) >= 0, NormalCDF(x) <= 1)",
        "Phi_nonnegative",
        "Phi_nonnegative; x := -x",
        "Phi_mirror",
        on="NormalCDF(x)",
    ),
    lemma("Phi_rises", "x < y", "NormalCDF(x) < NormalCDF(y)", on="NormalCDF(x); NormalCDF(y)", level=1),
    lemma(
        "Phi_opposite",
        "x + y == 0",
        "NormalCDF(x) + NormalCDF(y) == 1",
        "Phi_mirror",
        on="NormalCDF(x); NormalCDF(y)",
        level=1,
    ),
    lemma("Phi_of_zero", "x == 0", "NormalCDF(x) == 1/2", "Phi_mirror", on="NormalCDF(x)", level=REWRITE),
    lemma("Gamma_positive", "x > 0", "GammaFunction(x) > 0", "Gamma_step", on="GammaFunction(x)"),
    lemma(
        "Gamma_of_one",
        "x == 1",
        "GammaFunction(x) == 1",
        "Gamma_values",
        on="GammaFunction(x)",
        level=REWRITE,
    ),
    lemma(
        "Gamma_of_half",
        "x == 1/2",
        "GammaFunction(x) == sqrt(pi)",
        "Gamma_values",
        on="GammaFunction(x)",
        level=REWRITE,
    ),
    lemma(
        "Gamma_from_previous",
        "x > 1",
        "GammaFunction(x) == (x - 1)*GammaFunction(x - 1)",
        "Gamma_step; x := x - 1",
    ),
    lemma(
        "Gamma_of_count",
        "Integer(n), n >= 0",
        "GammaFunction(n + 1) == factorial(n)",
    ),
    lemma(
        "Gamma_of_integer",
        "Integer(x), x >= 1",
        "GammaFunction(x) == factorial(x - 1)",
        "Gamma_of_count; n := x - 1",
        on="GammaFunction(x)",
        level=REWRITE,
    ),
]
