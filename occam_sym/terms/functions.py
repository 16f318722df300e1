"""The named real functions, one record each.

The signature, the plain-text parser and printer, the LaTeX writer and reader, and the conversion to SymPy take their
tables from here. A function's mathematics is stated apart: the enclosure in `balls/functions.py`, and the domain,
axioms and derivative in `kernel/`. `tests/terms/test_functions.py` names each place that a function is missing from.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Function:
    arguments: str = "n"  # a pattern of sorts, as in `signature.py`
    is_total: bool = False  # defined for all real arguments; if not, `kernel/meaning.py` states the domain
    sympy: str = ""  # the class in `sympy` that takes the same arguments, if there is one
    latex: str = ""  # the name in LaTeX; empty for a notation of its own, such as |x|
    is_operator: bool = False  # written like \sin x, and read under this name in every paper
    aliases: tuple[str, ...] = ()  # other names in plain text
    long_name: str = ""  # the name in plain text, where the short name stays free for users' own functions


FUNCTIONS = {
    "log": Function(sympy="log", latex=r"\ln", is_operator=True, aliases=("ln",)),
    "log2": Function(latex=r"\log_2"),
    "exp": Function(is_total=True, sympy="exp", latex=r"\exp", is_operator=True),
    "sqrt": Function(),
    "abs": Function(is_total=True, sympy="Abs", aliases=("Abs",)),
    "floor": Function(is_total=True, sympy="floor"),
    "ceil": Function(is_total=True, sympy="ceiling", aliases=("ceiling",)),
    "cosh": Function(is_total=True, sympy="cosh", latex=r"\cosh", is_operator=True),
    "sinh": Function(is_total=True, sympy="sinh", latex=r"\sinh", is_operator=True),
    "tanh": Function(is_total=True, sympy="tanh", latex=r"\tanh", is_operator=True),
    "factorial": Function(sympy="factorial"),
    "sin": Function(is_total=True, sympy="sin", latex=r"\sin", is_operator=True),
    "cos": Function(is_total=True, sympy="cos", latex=r"\cos", is_operator=True),
    "Phi": Function(is_total=True, latex=r"\Phi", long_name="NormalCDF"),
    "Gamma": Function(sympy="gamma", latex=r"\Gamma", long_name="GammaFunction"),
    "binomial": Function("nn", sympy="binomial"),
    "kl": Function("nn", latex=r"\mathrm{kl}"),
    "kl_inv": Function("nn"),
    "Bin": Function("nnn", latex=r"\mathrm{Bin}"),
    "Bin_inv": Function("nnn"),
    "min": Function("nn+", is_total=True, sympy="Min", latex=r"\min", aliases=("Min",)),
    "max": Function("nn+", is_total=True, sympy="Max", latex=r"\max", aliases=("Max",)),
}

OPERATOR_NAMES = tuple(op for op, function in FUNCTIONS.items() if function.is_operator)

# Each name that plain text may use, with the function that it means.
SPELLINGS = {
    name: op for op, function in FUNCTIONS.items() for name in (function.long_name or op, *function.aliases)
}
