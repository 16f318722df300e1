"""What a description in words says by definition: "convex", "$L$-smooth", "in $[0, 1]$ with mean $\\mu$".

A description counts only as far as every word of it is known, so "a convex set" and "convex in $x$" say nothing.
"""

import re
from collections.abc import Iterator, Sequence

from occam_sym.reader.meaning import hedges
from occam_sym.reader.meaning.processes import unbracketed
from occam_sym.reader.meaning.property_words import Property, is_a_quantity
from occam_sym.reader.meaning.random_properties import RANDOM_PROPERTIES
from occam_sym.reader.meaning.spaces import is_interval
from occam_sym.reader.notation.syntax import Tree


def _is_a_space(tree: Tree) -> bool:
    return tree.latex.startswith(r"\mathbb{R}")


def _is_a_name(tree: Tree) -> bool:
    return tree.kind == "letter"


_OF_NUMBERS = "( of( positive| non ?negative| real)* numbers)?"
_TANGENT = r"#(<x>) + \langle \nabla #(<x>), <y> - <x> \rangle"
_LINE = r"#(<x>) + #'(<x>) \cdot (<y> - <x>)"
_MINIMISER = "((unique|global) )*(minimi[sz]er|minimum point)"
_MIXED, _CHORD = "#(<t> <x> + (1 - <t>) <y>)", "<t> #(<x>) + (1 - <t>) #(<y>)"
_CONVEX, _CONCAVE = (rf"0 \le <t> \le 1 \implies {_MIXED} {sign} {_CHORD}" for sign in (r"\le", r"\ge"))


def _monotone(words: str, example: str, sign: str) -> tuple[Property, Property]:
    """A family such as f_t may be one of monotone functions, so a sequence has to be called one."""
    return (
        Property(
            f"({words}) sequence{_OF_NUMBERS}",
            f"Let $(a_t)$ be a {example} sequence.",
            (f"<next> {sign} #",),
        ),
        Property(
            words,
            rf"Let $f : \mathbb{{R}} \to \mathbb{{R}}$ be {example}.",
            (),
            of_numbers=(rf"<x> \le <y> \implies #(<y>) {sign} #(<x>)",),
        ),
    )


PROPERTIES = [
    *RANDOM_PROPERTIES,
    *(
        Property(
            word,
            f"Let $f$ be {word}.",
            (rf"#(<y>) {sign} {_TANGENT}", chord),
            of_numbers=(rf"#(<y>) {sign} {_LINE}", chord),
        )
        for word, sign, chord in (("convex", r"\ge", _CONVEX), ("concave", r"\le", _CONCAVE))
    ),
    Property(
        r"\$ strongly convex",
        "Let $f$ be $m$-strongly convex.",
        (rf"#(<y>) \ge {_TANGENT} + \frac{{@}}{{2}} \|<y> - <x>\|^2",),
        of_numbers=(rf"#(<y>) \ge {_LINE} + \frac{{@}}{{2}} (<y> - <x>)^2",),
        is_positive=True,
    ),
    Property(
        r"\$ smooth",
        "Let $f$ be $L$-smooth.",
        (rf"#(<y>) \le {_TANGENT} + \frac{{@}}{{2}} \|<y> - <x>\|^2",),
        accepts=lambda tree: is_a_quantity(tree) and not tree.latex.startswith(("C^", r"\mathcal{C}")),
        of_numbers=(rf"#(<y>) \le {_LINE} + \frac{{@}}{{2}} (<y> - <x>)^2",),
        is_positive=True,
    ),
    Property(
        r"\$ lipschitz( continuous)? gradients?",
        "Let $f$ be a function with $L$-Lipschitz gradient.",
        (r"\|\nabla #(<x>) - \nabla #(<y>)\| \le (@) \cdot \|<x> - <y>\|",),
        of_numbers=(),
        is_partial=True,
    ),
    Property(
        r"\$ lipschitz( continuous)?",
        "Let $f$ be $L$-Lipschitz.",
        (r"|#(<x>) - #(<y>)| \le (@) \cdot \|<x> - <y>\|",),
        of_numbers=(r"|#(<x>) - #(<y>)| \le (@) \cdot |<x> - <y>|",),
        is_positive=True,
    ),
    Property(
        "non ?negative",
        r"Let $f : \mathbb{R} \to \mathbb{R}$ be nonnegative.",
        (r"#(<x>) \ge 0",),
        is_of_functions=True,
    ),
    Property(
        rf"{_MINIMISER} of \$",
        "Let $p$ be a minimizer of $f$.",
        (r"@(#) \le @(<y>)",),
        _is_a_name,
        is_global=True,
    ),
    Property(
        rf"{_MINIMISER} \$",
        "Let $f$ be a function with minimizer $p$.",
        (r"#(@) \le #(<y>)",),
        _is_a_name,
        is_global=True,
    ),
    Property(
        r"(bounded (from )?below|lower bounded) by \$",
        r"Let $f : \mathbb{R} \to \mathbb{R}$ be bounded below by $p$.",
        (r"#(<x>) \ge @",),
        is_of_functions=True,
    ),
    Property(
        r"sub ?gradient of \$ at \$",
        "Let $p$ be a subgradient of $f$ at $X$.",
        (r"@(<y>) \ge @(&) + \langle #, <y> - (&) \rangle",),
        _is_a_name,
    ),
    Property(
        "(a )?(pseudo ?)?metrics?",
        "Let $d$ be a metric.",
        (r"#(<x>, <y>) \le #(<x>, <t>) + #(<t>, <y>)", "#(<x>, <y>) = #(<y>, <x>)", "#(<x>, <x>) = 0"),
    ),
    Property(
        "symmetric( matri(x|ces))?",
        "Let $A$ be a symmetric matrix.",
        (r"# = #^\top",),
        is_of_matrices=True,
    ),
    Property(
        "(positive (semi ?)?definite|psd)( matri(x|ces))?",
        "Let $A$ be a positive semidefinite matrix.",
        (r"<x>^\top # <x> \ge 0",),
        is_of_matrices=True,
    ),
    *_monotone("non ?increasing|decreasing", "decreasing", r"\le"),
    *_monotone("non ?decreasing|increasing", "nondecreasing", r"\ge"),
    Property(
        r"((taking |with )?values |bounded |supported )?(in|(?<=supported )on) \$",
        "Let $X$ be a random variable in $[0, 1]$.",
        (r"# \in @",),
        is_interval,
    ),
    Property(r"in \$", r"Let $p$ be a probability vector in $\mathbb{R}^n$.", (r"# \in @",), _is_a_space),
    Property(r"on \$", r"Let $f$ be convex on $\mathbb{R}^n$.", (), _is_a_space),
    Property(
        "(with )?positive (entries|coordinates)", "Let $p$ be a vector with positive entries.", ("# > 0",)
    ),
    Property("unit vectors?", "Let $p$ be a unit vector.", (r"\|#\|_2 = 1",)),
    Property(
        "orthogonal matri(x|ces)",
        "Let $A$ be an orthogonal matrix.",
        (r"\|# <x>\|_2^2 = \|<x>\|_2^2",),
        is_of_matrices=True,
    ),
]

_OPENING = re.compile(" (s )?(be|is|are|(has|have)(?= (mean|zero|unit|variance|(an? )?\\$ lipschitz) )) ")
_FILLER = re.compile(
    r"(an?|the|both|also|each|any|twice|continuous(ly)?|differentiable|real|valued|loss|functions?|random|variables?"
    r"|numbers?|vectors?|samples?|integer|signs?|i i d|iid|two|(square )?integrable"
    r"|(mutually )?independent|events|identically|distributed|positive|non ?negative|bounded(?! in)) "
)
_JOINT = re.compile(
    r"(,|and|with)( and| with)? (?!(with )?respect|w r t|(?!in \$)(in|on|for|over|given|condition\w+|under) )"
)
_END = re.compile(r"$|[.;:] |(then|where|such that|so that|we) ")
_WORDS = [(known, re.compile(f"(?:{known.words}) ")) for known in PROPERTIES]
INDEX = r"\iota'''"
POINTS = {"<x>": r"\xi'''", "<y>": r"\xi''''", "<t>": r"\zeta'''", "<f>": "f'''"}


def _subject(formula: Tree) -> Tree:
    """The r of "with rate $r > 0$"."""
    is_a_range = formula.signs in ((">",), (r"\ge",), (r"\in",)) and formula.args[0].kind == "letter"
    return formula.args[0] if is_a_range else formula


def described(words: str, formulas: Sequence[Tree]) -> Iterator[tuple[Property, list[str]]]:
    """The properties that `words` give a symbol, each with its formulas. `words` has a `$` for each of the
    `formulas`.
    """
    opening = _OPENING.match(words)
    position = opening.end() if opening and " respectively " not in words else len(words) + 1
    pending: list[tuple[Property, list[str]]] = []
    formulas = [_subject(formula) for formula in formulas]
    while position <= len(words):
        following = formulas[words.count("$", 0, position) :]
        matches = ((known, pattern.match(words, position)) for known, pattern in _WORDS)
        fitting = (
            (k, m) for k, m in matches if m and ("$" not in m[0] or k.takes(following[: m[0].count("$")]))
        )
        if found := next(fitting, None):
            pending.append((found[0], [tree.latex for tree in following[: found[1][0].count("$")]]))
            position = found[1].end()
        elif filler := _FILLER.match(words, position):
            position = filler.end()
        elif joint := _JOINT.match(words, position):
            is_known = any(
                pattern.match(words, joint.end()) for pattern in (_FILLER, *(p for _, p in _WORDS))
            )
            if hedges.ALTERED.match(words, position) and not is_known:
                return
            yield from pending
            pending, position = [], joint.end()
        else:
            yield from pending if _END.match(words, position) else ()
            return


def members(subject: Tree, parameter: str) -> Iterator[tuple[str, str, str]]:
    r"""Each symbol of a list. `X_1, \dots, X_n` has the one member `X_i`, with its index and the range of that.

    The index is the one that the `parameter` has, as in "with mean $\mu_i$".
    """
    listed = unbracketed(subject).items()
    if not any(member.is_dots for member in listed):
        yield from ((member.latex, "", "") for member in listed if member.kind == "letter")
        return
    first, last = listed[0], listed[-1]
    is_family = all(m.is_dots or (m.kind == "letter" and m.text == first.text and not m.sup) for m in listed)
    own = set(re.findall(r"(?<=_)\{[^}]*\}|(?<=_)\\?\w", parameter))
    index = own.pop() if len(own) == 1 and own <= set("ijkt") else INDEX
    if is_family and not own and first.sub and first.sub.kind == "number" and (last.is_dots or last.sub):
        end = rf" \le {last.sub.latex}" if last.sub and not last.is_dots else ""
        yield f"{first.text}_{{{index}}}", index, rf"{first.sub.latex} \le {index}{end}"


def following(member: str, index: str) -> str:
    """`a_{t+1}` after `a_t`. A list such as `a_1, ..., a_T` has a last member, which nothing follows."""
    found = None if index else re.fullmatch(r"(.+)_([a-z])", member)
    return f"{found[1]}_{{{found[2]}+1}}" if found else ""


def legible(latex: str) -> str:
    """The LaTeX with plain letters in place of the primed ones that were chosen so as not to clash with the paper."""
    for letter, plain in (
        (POINTS["<y>"], "v"),
        (POINTS["<x>"], "u"),
        (POINTS["<t>"], "s"),
        (POINTS["<f>"], "f"),
        (INDEX + "'", "j"),
        (INDEX, "i"),
    ):
        latex = latex.replace(letter, f" {plain}")
    return latex
