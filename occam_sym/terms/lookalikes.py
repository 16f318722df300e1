"""Names that look like a known function, such as `Exp`. As unknown functions, they would make true claims false."""

from occam_sym.terms.functions import SPELLINGS

# These are matched in any case. `KL` stays free, because authors use it for divergences of their own.
_SUPPORTED = {"log10", *filter(str.islower, SPELLINGS)} - {"kl", "kl_inv"}
_UNSUPPORTED = {
    *("tan", "cot", "sec", "csc", "asin", "acos", "atan", "arcsin", "arccos", "arctan"),
    *("coth", "sech", "asinh", "acosh", "atanh", "arctanh", "erf", "erfc", "sign", "sgn", "round"),
    *("lg", "log1p", "expm1", "exp2", "cbrt", "lgamma", "relu", "sigmoid", "logit", "softplus"),
}
_MOMENTS = {"E", "Expect", "Var", "Cov"}


def advice_on_entry(name: str) -> str | None:
    """Why `name[...]` is not taken for an entry of a sequence, if it is not."""
    if name in _MOMENTS:
        return f"{name}[...] would be an entry of a sequence: write means as Expect(...), or rename it"
    if name.lower() in _SUPPORTED:
        return f"{name}[...] would be an entry of a sequence: write {name.lower()}(...), or rename it"
    return advice_on_call(name)


def advice_on_call(name: str) -> str | None:
    """Why `name(x)`, of a number, is not taken for a function about which nothing is known, if it is not."""
    if name.lower() in _SUPPORTED:
        return f"unknown function {name}: write {name.lower()}"
    return f"the function {name} is not supported" if name.lower() in _UNSUPPORTED else None
