"""What LaTeX's own commands mean to the reader. Any other command is a macro of the paper's, or unknown."""


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {other: usual for usual, others in table.items() for other in others.split()}


GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi "
    "varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma "
    "Upsilon Phi Psi Omega varGamma varDelta varTheta varLambda varSigma varPhi varPsi varOmega varUpsilon varXi varPi"
)
LETTERS = GREEK | _commands(
    "ell hbar imath jmath aleph heartsuit diamondsuit clubsuit spadesuit wp digamma beth eth mho Bbbk angle"
)

ACCENTS = _commands(
    "hat bar tilde vec dot ddot check breve acute grave mathring underline overleftarrow dddot"
)
FUNCTION_NAMES = _commands(
    "ln log lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan max min sup inf lim limsup "
    "liminf det dim deg ker gcd hom arg Pr"
)

# A font either makes another symbol of a letter, makes one name of several letters, or changes nothing.
SYMBOL_FONTS = _commands("mathbb mathcal mathbf mathfrak mathscr mathpzc mathbfcal")
NAME_FONTS = _commands("mathrm mathsf mathtt mathit operatorname")
TEXT_FONTS = _commands(
    "text textrm textup textnormal textsf texttt textit textsc textsl textbf textmd emph mbox hbox"
)
FONT_SWITCHES = {
    r"\rm": r"\mathrm",
    r"\sf": r"\mathsf",
    r"\tt": r"\mathtt",
    r"\it": r"\mathit",
    r"\bf": r"\mathbf",
    r"\cal": r"\mathcal",
}

SPELLINGS = _spellings(
    {
        r"\le": r"\leq \leqslant \leqq \eqslantless",
        r"\ge": r"\geq \geqslant \geqq \eqslantgtr",
        r"\nleq": r"\nleqslant",
        r"\ngeq": r"\ngeqslant",
        r"\subseteq": r"\subseteqq",
        r"\subsetneq": r"\subsetneqq \varsubsetneq",
        r"\sim": r"\thicksim",
        r"\approx": r"\thickapprox",
        r"\propto": r"\varpropto",
        r"\ni": r"\owns",
        r"\cdot": r"\cdotp \centerdot",
        r"\mapsto": r"\longmapsto",
        r"\leftrightarrow": r"\longleftrightarrow",
        r"\int": r"\intop \smallint",
        r"\limsup": r"\varlimsup",
        r"\liminf": r"\varliminf",
        r"\check": r"\widecheck",
        r"\underbrace": r"\underbracket",
        r"\overbrace": r"\overbracket",
        r"\eqqcolon": r"\eqcolon \Eqqcolon",
        **{rf"\{name}": rf"\up{name}" for name in ("alpha", "beta", "delta", "epsilon", "mu", "pi", "tau")},
        "(": r"\lparen \lgroup",
        ")": r"\rparen \rgroup",
        ".": r"\ldotp",
        r"\ne": r"\neq",
        r"\setminus": r"\backslash \smallsetminus",
        "<": r"\lt \lneq \lneqq",
        ">": r"\gt \gneq \gneqq",
        r"\coloneqq": r"\coloneq \Coloneqq \triangleq \defeq \colonequals \eqdef \doteq",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow",
        r"\implies": r"\Rightarrow \Longrightarrow",
        r"\impliedby": r"\Leftarrow \Longleftarrow",
        r"\to": r"\rightarrow \longrightarrow",
        r"\gets": r"\leftarrow \longleftarrow",
        r"\land": r"\wedge",
        r"\lor": r"\vee",
        r"\neg": r"\lnot",
        r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotsi \dotso \iddots \hdots \vdots \ddots",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\hat": r"\widehat",
        r"\bar": r"\overline \widebar",
        r"\tilde": r"\widetilde",
        r"\vec": r"\overrightarrow \Vec",
        r"\mathbf": r"\bm \boldsymbol \pmb \symbf \mathbold \bold",
        r"\mathbb": r"\mathbbm \mathds \Bbb \symbb",
        r"\overset": r"\stackrel",
        r"\top": r"\intercal",
        r"\dagger": r"\dag",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        "[": r"\lbrack",
        "]": r"\rbrack",
        "|": r"\vert",
        r"\|": r"\Vert \parallel",
        "*": r"\ast \star",
        ":": r"\colon",
        "/": r"\div \slash",
        "^": r"\sp",
        "_": r"\sb",
        "\\\\": r"\cr \newline",
    }
)

EXTREMA = ("sup", "inf", "max", "min", "argmax", "argmin", "argsup", "arginf", "esssup", "essinf", "softmax")
LIMITS = ("lim", "limsup", "liminf")
EXPECTATIONS = (r"\mathbb{E}", r"\mathbf{E}", r"\mathsf{E}")
PROBABILITIES = ("Pr", "Prob", r"\mathbb{P}")
VARIANCES = ("Var", "var", r"\mathbb{V}", r"\mathbf{Var}")
OPENERS = ("(", "[", r"\{")

COMPARISONS = {"=": "==", "<": "<", ">": ">", r"\le": "<=", r"\ge": ">=", r"\ne": "!="}
DEFINITIONS = _commands("coloneqq eqqcolon")
INEXACT = _commands("approx simeq lesssim gtrsim ll gg asymp propto cong lessapprox gtrapprox approxeq")
RELATIONS = (
    frozenset(COMPARISONS)
    | DEFINITIONS
    | INEXACT
    | _commands(
        "equiv in notin ni sim subset subseteq subsetneq supset supseteq supsetneq nsubseteq prec preceq succ succeq "
        "preccurlyeq succcurlyeq to gets mapsto leftrightarrow rightsquigarrow leadsto vdash models "
        "nleq ngeq nless ngtr nsim ncong nsubset nprec npreceq nsucc nsucceq precsim succsim sqsubset sqsubseteq "
        "lessgtr gtrless lll ggg hookrightarrow twoheadrightarrow rightharpoonup rightrightarrows nrightarrow "
        "nRightarrow vDash Vdash dashv"
    )
)
CONNECTIVES = _commands("iff implies impliedby")
TIMES = _commands("cdot times") | {"*"}
MATRIX_PRODUCTS = _commands("odot otimes circ")
TRANSPOSES = (r"\top", r"\dagger", r"\mathrm{T}", r"\mathsf{T}", r"-\top")
INFIX = TIMES | MATRIX_PRODUCTS | _commands("pm mp cup cap setminus land lor oplus") | {"+", "-", "/", "@"}
INFIX |= _commands("ominus oslash uplus sqcup sqcap boxplus boxtimes circledast ltimes rtimes bowtie amalg")
# Nothing is known of these but how far they reach.
OTHER_BIG_OPERATORS = _commands("bigvee bigwedge bigoplus bigotimes bigodot bigsqcup biguplus coprod")
BIG_OPERATORS = _commands("sum prod int iint iiint oint bigcup bigcap nabla partial") | OTHER_BIG_OPERATORS
OTHER_SIGNS = _commands(
    "infty dots forall exists nexists neg mid top bot perp dagger prime emptyset varnothing bullet "
    "sharp flat bigcirc triangle square Box diamond uparrow downarrow bmod mod pmod # % & _ | "
    "searrow nearrow nmid complement ddagger natural lozenge Diamond bigstar vartriangle triangledown bigtriangleup "
    "bigtriangledown triangleleft triangleright lhd rhd"
)

BRACKETS = {
    "(": ")",
    "[": "]",
    r"\{": r"\}",
    r"\langle": r"\rangle",
    r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil",
    r"\lvert": r"\rvert",
    r"\lVert": r"\rVert",
    r"\llbracket": r"\rrbracket",
}
OPENING_SIZES = _commands("left mleft bigl Bigl biggl Biggl")
CLOSING_SIZES = _commands("right mright bigr Bigr biggr Biggr")
SIZES = OPENING_SIZES | CLOSING_SIZES | _commands("big Big bigg Bigg middle bigm Bigm biggm Biggm")

# Widths in eighteenths of a quad.
SPACES = {
    r"\,": 3,
    r"\:": 4,
    r"\>": 4,
    r"\;": 5,
    r"\ ": 5,
    "~": 5,
    r"\!": -3,
    r"\enspace": 9,
    r"\thinspace": 3,
}
SPACES |= {r"\medspace": 4, r"\thickspace": 5, r"\nobreakspace": 5, r"\hfil": 36}
SPACES |= {r"\negthinspace": -3, r"\negmedspace": -4, r"\negthickspace": -5}
SPACES |= {r"\quad": 18, r"\qquad": 36, r"\hfill": 36, r"\enskip": 9}

REFERENCES = _commands("ref eqref cref Cref autoref")

# Commands that leave no trace in the mathematics, by how many arguments go with them.
INVISIBLE = {
    **dict.fromkeys(
        _commands(
            "nonumber notag displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits allowbreak "
            "displaybreak qedhere qed relax protect xspace par tiny scriptsize footnotesize small normalsize "
            "large Large LARGE huge Huge mathstrut strut hline centering noindent nobreak boldmath unboldmath "
            "normalfont upshape itshape bfseries em sc sl pause vfill bigskip medskip smallskip / - "
            "footnotemark IEEEnonumber IEEEyesnumber MoveEqLeft pagebreak nopagebreak linebreak nolinebreak "
            "allowdisplaybreaks break goodbreak newpage hss DOTSB blacksquare checkmark"
        ),
        0,
    ),
    **dict.fromkeys(
        _commands("label color phantom vphantom hphantom vspace noalign footnote"),
        1,
    ),
    **dict.fromkeys(_commands("cite citep citet index") | REFERENCES, 1),
    r"\rule": 2,
}
WITH_AN_OPTION = _commands("displaybreak MoveEqLeft pagebreak nopagebreak linebreak nolinebreak")
# Commands that only dress their last argument, by how many come before it.
WRAPPERS = {
    **dict.fromkeys(
        _commands(
            "ensuremath mathop mathrel mathbin mathord mathopen mathclose mathpunct mathinner mathnormal boxed "
            "mathclap mathllap mathrlap smash lefteqn substack shoveleft shoveright smashoperator cramped "
            "cancel bcancel xcancel mathmbox"
        ),
        0,
    ),
    **dict.fromkeys(_commands("textcolor mathcolor colorbox scalebox raisebox"), 1),
    **dict.fromkeys(_commands("resizebox multicolumn"), 2),
}

ALIGNMENTS = frozenset({"split", "aligned", "alignedat", "gathered", "multlined", "subarray"})
WITH_AN_ARGUMENT = frozenset(
    {
        "array",
        "alignat",
        "xalignat",
        "xxalignat",
        "alignedat",
        "subarray",
        "IEEEeqnarray",
        "tabular",
        "empheq",
    }
)
