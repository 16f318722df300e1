"""A step as a small paper: sentences that state its sorts and ranges, then one display."""

from collections import defaultdict

_LETTERS = {
    "number": (["a", "b", "c"], ["s", "t", "r"], [r"\alpha", r"\beta", r"\lambda"]),
    "sequence": (["p", "q", "z"], ["w", "g", "h"]),
    "random": (["X", "Y", "Z"], ["U", "V", "W"], [r"\xi", r"\zeta", r"\eta"]),
    "vector": (["x", "y", "u"], [r"\mathbf{u}", r"\mathbf{v}", r"\mathbf{w}"], [r"\theta", r"\phi", "v"]),
    "matrix": (["A", "B", "C"], [r"\mathbf{A}", r"\mathbf{B}", r"\mathbf{C}"], ["M", "N", "Q"]),
}
_RANGES = {
    "real": r"\in \mathbb{R}",
    "nonnegative": r"\ge 0",
    "positive": "> 0",
    "fraction": r"\in [0, 1]",
    "large": r"\ge 1",
}
_ADJECTIVES = {"real": "real", "nonnegative": "non-negative", "positive": "positive"}
_ASSUMPTIONS = {
    "nonnegative": r"# \ge 0",
    "positive": "# > 0",
    "fraction": r"0 \le # \le 1",
    "large": r"# \ge 1",
}
_NORMS = {
    "1": ("1", r"$\ell_1$"),
    "2": ("2", "Euclidean"),
    "max": (r"\infty", "maximum"),
    "F": ("F", "Frobenius"),
}
_SUM, _OPERATOR, _PRODUCT, _POWER, _ATOM = range(5)  # how tightly a formula holds together


class Printer:
    """One author's habits, drawn at random."""

    def __init__(self, step, random):
        self.step, self.random = step, random
        unused = {shape: iter(random.choice(pools)) for shape, pools in _LETTERS.items()}
        self.names = {"n": random.choice("nm")}
        self.names |= {letter: next(unused[sort.shape]) for letter, sort in step.sorts.items()}
        self.mean = random.choice((r"\mathbb{E}[#]", r"\mathbb{E}\left[ # \right]", r"\mathbf{E}[#]"))
        self.transpose = random.choice((r"^\top", r"^{\mathsf{T}}", "^T"))
        self.brackets = random.choice(("(#)", r"\left( # \right)", r"\bigl( # \bigr)"))
        self.bars = random.choice((r"\| # \|", r"\lVert # \rVert", r"\left\| # \right\|"))
        norms = {tree.tag for tree in step.claim.walk() if tree.op == "norm"}
        self.plain_norm = norms.pop() if len(norms) == 1 and random.random() < 0.5 else None

    def paper(self):
        """The display is the last line."""
        claim, choose = self.step.claim, self.random.choice
        sign = choose({"=": ["="], "<=": [r"\le", r"\leq"], ">=": [r"\ge", r"\geq"]}[claim.op])
        formula = f" {sign} ".join(self.latex(side) for side in claim.args)
        display = choose((r"\[ #. \]", r"\begin{equation} # \end{equation}", "$$ # $$"))
        lead = choose(("Then", "We have", "It follows that", "Observe that"))
        lines = [*self.sentences(), *self.declarations(), lead, display.replace("#", formula)]
        return "\n".join(lines) + "\n"

    def sentences(self):
        if any(tree.op in ("sum", "greatest") or tree.tag == "n" for tree in self.step.claim.walk()):
            count = self.random.choice((r"Let $# \ge 1$ be an integer.", "Let $#$ be a positive integer."))
            yield count.replace("#", self.names["n"])
        groups = defaultdict(list)
        for letter, sort in self.step.sorts.items():
            groups[sort].append(self.names[letter])
        for sort, names in groups.items():
            yield self.sentence(sort, names)
        variables = [self.names[letter] for letter, sort in self.step.sorts.items() if sort.shape == "random"]
        if len(variables) == 2 and self.step.independent:
            yield "Assume that ${}$ and ${}$ are independent.".format(*variables)
        elif len(variables) == 2 and self.random.random() < 0.5:
            yield "We do not assume that ${}$ and ${}$ are independent.".format(*variables)
        if self.plain_norm:
            yield rf"Here $\|\cdot\|$ denotes the {_NORMS[self.plain_norm][1]} norm."

    def sentence(self, sort, names):
        choose, n = self.random.choice, self.names["n"]
        listed, in_words = ", ".join(names), " and ".join(f"${name}$" for name in names)

        def let_be(noun, plural=None):
            return f"Let {in_words} be " + (f"a {noun}" if len(names) == 1 else plural or f"{noun}s")

        match sort.shape:
            case "number" if sort.kind in _ADJECTIVES and self.random.random() < 0.4:
                return let_be(f"{_ADJECTIVES[sort.kind]} number") + "."
            case "number":
                return f"{choose(('Let', 'Fix', 'Suppose that'))} ${listed} {_RANGES[sort.kind]}$."
            case "sequence" if sort.kind == "weights":
                (p,) = names
                return rf"Let ${p}_1, \dots, {p}_{n} \ge 0$ with $\sum_{{i=1}}^{n} {p}_i = 1$."
            case "sequence":
                form = choose((r"Let $#_1, \dots, #_@ ~$.", r"Let $#_i ~$ for $i = 1, \ldots, @$."))
                form = form.replace("@", n).replace("~", _RANGES[sort.kind])
                return " ".join(form.replace("#", name) for name in names)
            case "random":
                said = let_be("random variable") + choose(
                    (" on a finite probability space", " with finite support")
                )
                return said + ("." if sort.kind == "real" else f", with ${listed} {_RANGES[sort.kind]}$.")
            case "vector":
                return choose(
                    (rf"Let ${listed} \in \mathbb{{R}}^d$.", let_be("vector") + r" in $\mathbb{R}^d$.")
                )
            case "matrix" if self.random.random() < 0.5:
                symmetric = " be symmetric" * (sort.kind == "symmetric")
                return rf"Let ${listed} \in \mathbb{{R}}^{{d \times d}}${symmetric}."
        noun = rf"{sort.kind} $d \times d$"
        return let_be(f"{noun} matrix", f"{noun} matrices") + "."

    def declarations(self):
        """Only a step whose symbols are all declared can be refuted."""
        sorts = {self.names[letter]: sort for letter, sort in self.step.sorts.items()}
        if all(sort.shape == "number" for sort in sorts.values()) and self.random.random() < 0.6:
            for name, sort in sorts.items():
                yield f"% occam: real {name}"
                if sort.kind != "real":
                    yield "% occam: assume " + _ASSUMPTIONS[sort.kind].replace("#", name)

    def latex(self, tree, tightness=_SUM):
        text, own = self.printed(tree)
        return text if own >= tightness else self.brackets.replace("#", text)

    def printed(self, tree):
        choose, args, n = self.random.choice, tree.args, self.names["n"]
        match tree.op:
            case "number":
                return str(tree.tag), _ATOM
            case "letter":
                return self.names[tree.tag], _ATOM
            case "entry":
                return f"{self.latex(args[0])}_{tree.tag}", _ATOM
            case "+" | "-":
                # A leading sum or maximum keeps its brackets, or its reach would be in doubt.
                left = self.latex(args[0], _SUM if args[0].op in ("+", "-") else _PRODUCT)
                return f"{left} {tree.op} {self.latex(args[1], _PRODUCT)}", _SUM
            case "*":
                left, right = self.latex(args[0], _PRODUCT), self.latex(args[1], _PRODUCT)
                # Side by side, 2 and 3 would be 23, and 2 and a half a mixed number.
                needs_dot = right[0].isdigit() or (left[-1].isdigit() and right.startswith(r"\frac"))
                return left + (r" \cdot " if needs_dot else choose((" ", r" \, "))) + right, _PRODUCT
            case "/":
                return rf"\frac{{{self.latex(args[0])}}}{{{self.latex(args[1])}}}", _POWER
            case "power":
                return f"{self.latex(args[0], _ATOM)}^{tree.tag}", _POWER
            case "transpose":
                return self.latex(args[0], _ATOM) + self.transpose, _POWER
            case "sum":
                return rf"\sum_{{{tree.tag}=1}}^{n} {self.latex(args[0], _OPERATOR)}", _OPERATOR
            case "greatest":
                return rf"\max_{{1 \le {tree.tag} \le {n}}} {self.latex(args[0], _OPERATOR)}", _OPERATOR
            case "norm":
                subscript = "" if self.plain_norm else f"_{_NORMS[tree.tag][0]}"
                return self.bars.replace("#", self.latex(args[0])) + subscript, _ATOM
        forms, tightness = {
            "sqrt": ([r"\sqrt{#}"], _POWER),
            "exp": (["e^{#}", r"\exp(#)"], _POWER),
            "log": ([r"\log(#)", r"\ln(#)"], _POWER),
            "abs": ([r"\left| # \right|", r"\lvert # \rvert"], _ATOM),
            "max": ([r"\max\{#\}", r"\max(#)"], _POWER),
            "min": ([r"\min\{#\}", r"\min(#)"], _POWER),
            "inner": ([r"\langle # \rangle"], _ATOM),
            "trace": ([r"\operatorname{tr}(#)"], _POWER),
            "mean": ([self.mean], _POWER),
            "variance": ([r"\operatorname{Var}(#)"], _POWER),
        }[tree.op]
        return choose(forms).replace("#", ", ".join(map(self.latex, args))), tightness
