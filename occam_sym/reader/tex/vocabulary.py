"""The names of LaTeX's own that the expander must know."""

import re


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi "
    "varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma "
    "Upsilon Phi Psi Omega varGamma varDelta varTheta varLambda varSigma varPhi varPsi varOmega"
)

DISPLAYS = frozenset(
    {"equation", "align", "alignat", "flalign", "eqnarray", "gather", "multline", "displaymath", "dmath"}
    | {"IEEEeqnarray", "xalignat", "xxalignat", "empheq"}
)

VERBATIM = frozenset(
    {"verbatim", "Verbatim", "BVerbatim", "lstlisting", "minted", "alltt", "filecontents", "CCSXML"}
)

# How many arguments a command takes before they are expanded. `^`, `_`, `\sqrt` and `\overline` expand what
# follows them first, and take one token of that.
ARGUMENTS = dict.fromkeys(
    _commands("frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel textcolor"), 2
)
ARGUMENTS |= dict.fromkeys(
    _commands(
        "hat bar tilde vec dot ddot check breve acute grave mathring widehat widetilde underline overrightarrow "
        "overleftarrow underbrace overbrace mathbb mathcal mathbf mathfrak mathscr mathrm mathsf mathtt mathit "
        "boldsymbol pmb operatorname boxed pmod phantom vphantom hphantom text textrm textbf textit mbox tag label "
        "textup textnormal textsf texttt textsc textsl emph mathnormal smash substack widebar cancel"
    ),
    1,
)
# Commands whose argument is text, also in a formula.
BOXES = _commands(
    "text textrm textup textnormal textsf texttt textit textsc textsl textbf emph mbox hbox fbox tag intertext "
    "footnote"
)

# The layers above go by these names, so no redefinition of them is followed.
STRUCTURE = re.compile(
    r"\\(begin|end|par|\\|relax|input|include|usepackage|RequirePackage|documentclass|label|tag|notag|nonumber"
    r"|(eq|auto|c|C)?ref|cite[pt]?|item|chapter|(sub)*section|(sub)?paragraph|footnote|caption|maketitle"
    r"|(re)?newcommand|(re)?newenvironment|newtheorem|the(equation|section|page)|verb|url|href"
    r"|tiny|(script|footnote|normal)size|small|large|Large|LARGE|huge|Huge"
    r"|(end)?(document|array|cases|split|aligned|[pbBvV]?matrix|tabular|subequations)"
    rf"|(end)?({'|'.join(DISPLAYS)})\*?)"
)
# A redefinition of one of these is followed only in formulas, where `\part` is often a partial derivative.
HEADINGS_IN_TEXT = _commands("part")
# These keep their argument, to run it at some other time.
HOOKS = re.compile(r"\\(every[a-z]+|(At|AddTo|After|Before)[A-Z].*|scantokens)")
# A redefinition of one of these is followed, unless it only builds the same thing from boxes.
RESET_IN_FORMULAS = _commands("frac sqrt left right text [ ] ( ) , ; ! overline underbrace overbrace")

UNICODE = {
    pair[0]: pair[1:]
    for pair in r"""
    ≤\le ≥\ge ≠\ne ⩽\le ⩾\ge ≈\approx ≲\lesssim ≳\gtrsim ≔\coloneqq ≜\coloneqq −- –- ×\times ·\cdot ⋅\cdot ∗* ÷/
    ±\pm ∑\sum ∏\prod ∫\int ∞\infty √\sqrt ∇\nabla ∂\partial ∈\in ∉\notin ∼\sim ∀\forall ∃\exists ∧\land ∨\lor
    ⇒\implies ⟹\implies ⇔\iff ⟺\iff →\to ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle ‖\| ∥\| ∣\mid ′'
    …\dots ⋯\dots ∪\cup ∩\cap ⊤\top ℓ\ell ε\varepsilon ϵ\epsilon φ\varphi ϕ\phi ϑ\vartheta ϱ\varrho
    ½\frac12 ¼\frac14 ¾\frac34
    """.split()  # noqa: SIM905
}
