"""The names of LaTeX's own that the expander must know."""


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
