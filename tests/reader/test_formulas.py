"""Formulas as papers type them, and what they are read as."""

import pytest
import sympy

from occam_sym.report.readings import understood
from occam_sym.symbolic import to_sympy
from occam_sym.syntax import parse
from occam_sym.terms.term import conjuncts
from tests.cases import load
from tests.papers import paper_of, read, readings_of


@pytest.mark.parametrize("case", load("latex"), ids=lambda case: case["id"])
def test_labelled_reading(case):
    latex = case["latex"] if case["latex"].startswith((r"\begin", r"\eqn")) else rf"\[{case['latex']}\]"
    atoms = "".join(f"% occam: atom {atom} as {name}\n" for atom, name in case["atoms"].items())
    found = readings_of(paper_of(f"{case['preamble']}\n{atoms}{latex}"))
    meant = conjuncts(parse(case["means"]))
    assert len(found) == len(meant)
    for text, term in zip(found, meant, strict=True):
        assert_same(parse(text), term)


def assert_same(found, meant):
    if found is meant:
        return
    if meant.sort == "f":
        assert found.op == meant.op
        for pair in zip(found.args, meant.args, strict=True):
            assert_same(*pair)
    else:
        assert sympy.simplify(to_sympy(found) - to_sympy(meant)) == 0


READINGS = {
    # Numbers, scripts and fonts
    r"n = 10,000 + 1{,}500 + 2\,000.5": "n == 10000 + 1500 + 2000.5",
    r"x^23 = \frac12y": "x**2*3 == 1/2*y",
    r"\sqrt[3]{x} = {a \over b}": "x**(1/3) == a/b",
    r"x_{ij} = x_{ji}": "x_i_j == x_j_i",
    r"T = t + f(\mathbf{t}) + \mathcal{T}": "T == t + f_bft + calT",
    r"\widehat L_S( h ) = {\hat{L}}_{S}\left(h\right)": "Lhat_S_h == Lhat_S_h",
    r"\sigma_i^2 + \theta^{*2} = x'^2": "sigma_i**2 + thetastar**2 == x'**2",
    r"\gamma^t = \beta_i^t": "gamma**t == beta_i_t",
    r"\theta^{t+1} = \theta^t - 1": "theta_t_plus_1 == theta_t - 1",
    r"(1-p)^T \le 1": "(1 - p)**T <= 1",
    r"ELBO = 2ab": "ELBO == 2*a*b",
    r"4abcd \le a + b + c + d": "4*a*b*c*d <= a + b + c + d",
    r"||a| - |b|| \le ||x||_2^2": "abs(abs(a) - abs(b)) <= Sum(x[k]**2, (k, 1, dim))",
    r"2|x||y| \le \left|x\right|^2": "2*abs(x)*abs(y) <= abs(x)**2",
    r"\Delta\theta = 2\Delta x": "Delta_theta == 2*Delta_x",
    "ε² ≤ δ·x₁ − 1": "varepsilon**2 <= delta*x_1 - 1",
    # Other ways to type the usual
    r"a \buildrel \rm def \over = b + c": "a == b + c",
    r"\therefore x \le 2y \quad \because y > 0": "x <= 2*y",
    r"\mathcal{P}\{X > t\} \le \mathbf{Pr}[X \ge t]?": "Pr(X > t) <= Pr(X >= t)",
    r"P = \otimes_{i=1}^n Q_i": "P == bigotimes_i_eq_1_n_Q_i",
    r"x \le 1 \quad \forall x \in ]0,1[": "Implies(And(0 < x, x < 1), x <= 1)",
    r"p_i = q_i^2, \ i = 1, 2, \dots, m.": "Implies(And(Integer(i), 1 <= i, i <= m), p_i == q_i**2)",
    r"a \le c. f(x) \quad (**)": "a <= c*f_x",
    r"f^{''}(x) = f''(x) (\text{by definition})": "fprime_prime_x == fprime_prime_x",
    r"g \equiv x^2 + 1": "g == x**2 + 1",
    r"H_0: a = b": "a == b",
    r"a \le b \text{ w.p. } \ge 1 - \delta": "a <= b",
    r"\log{2m} + \log 1/\delta = \log n/n": "log(2*m) + log(1/delta) == log(n)/n",
    r"N_a(t-1) \le t": "N_a_t_minus_1 <= t",
    r"\# S \le n": "size_S <= n",
    r"Here $N(x) \cap S$. \[ |N(x)| \le 1 \]": "size_N_x <= 1",
    r"\Pr(X \in A^c) \le 1": "Pr(Not(In(X, Set(A)))) <= 1",
    r"F = \{f \mid f \text{ is convex}\}": "ForAll((x, Reals), Equivalent(In(x, Set(F)), f_is_convex[x] == 1))",
    r"y = \begin{cases} 1 & \text{if $x$ is odd,} \\ 0 & \text{else} \end{cases}": (
        "y == Piecewise((1, x_is_odd == 1), (0, True))"
    ),
    r"Take $\pi(h)$. \[ s = \frac{\pi^2}{6} \]": "s == pi**2/6",
    r"Here $\|X\|_p$ and $X > t$. \[ \mathbb{E} X^p \le 1 \]": "Expect(X**p) <= 1",
    r"T = S \times_1 A \times_2 B": "T == S_times_1A_times_2B",
    r"Let $T \in \mathbb{R}^{a \times b \times c}$. \[ \|T\|_F^2 \le 1 \]": (
        "Sum(Sum(T[k, k_]**2, (k_, 1, dim_)), (k, 1, dim)) <= 1"
    ),
    r"\mathrm{tr}(\mathrm{diag}(p)) = 1": "Sum(Indicator(k == k)*p[k], (k, 1, dim)) == 1",
    r"X + Y \sim N(0, 1)": "the_law_of_X_plus_Y == N_0_1",
    r"w \gets w - g": "the_new_w == w - g",
    r"x + y \in \mathbb{R}^d": "In(x + y, Set(bbR_d))",
    r"y = \begin{cases} 0 & x > 0 \\ +\infty & \text{else} \end{cases}": (
        "And(Implies(x > 0, y == 0), Implies(Not(x > 0), y == oo))"
    ),
    r"w w^\top \succeq 0": (
        "ForAll((x, Reals), Sum(Sum(Entry(x, k)*(w[k]*w[k_])*Entry(x, k_), (k_, 1, dim)), (k, 1, dim)) >= 0)"
    ),
    r"\usepackage{glossaries-extra} \newglossaryentry{d}{name={$g$}, text = {\gamma}, description={a=b, c}}"
    r"\glsxtrnewsymbol{Q}{\ensuremath{Q}} The \gls{d}: \[ \gls+{Q}[^*] \le 1 - \gls{d} \]": "Qstar <= 1 - gamma",
    r"a \mathrel{\ensurestackMath{\stackon[1pt]{=}{\scriptscriptstyle\Delta}}} b": "a == b",
    r"A \succ 0": (
        "ForAll((x, Reals), Implies(Sum(Entry(x, k)**2, (k, 1, dim)) > 0, "
        "Sum(Sum(Entry(x, k)*A[k, k_]*Entry(x, k_), (k_, 1, dim)), (k, 1, dim)) > 0))"
    ),
    r"w_i \propto e^{-L_i}": "w_i == factor*exp(-L_i)",
    r"L_{p@k} \le 1": "L_p_at_k <= 1",
    r"\|\mathbf{1}_n\|_2^2 = n": "Sum(1**2, (k, 1, n)) == n",
    r"R_t(x) + R_t^*(-L_t) \le 0": "R_t_x + Rstar_t_minus_L_t <= 0",
    r"D_{KL}(Q || P) \ge 0": "D_KL_Q_P >= 0",
    r"\ln 2 \approx 0.69": "abs(log(2) - 0.69) < 0.01",
    r"\prod_{j=1}^k \frac12 (a + b) = 1": "Product(1/2*(a + b), (j, 1, k)) == 1",
    r"Let $G$ be a set. \[ H = G - \{g\} \]": "ForAll((x, Reals), Equivalent(In(x, Set(H)), In(x, Set(G_minus_g))))",
    r"\|x_1\|_1 + \dots + \|x_n\|_1 \le 1": "Sum(Sum(abs(x[i, k]), (k, 1, dim)), (i, 1, n)) <= 1",
    # e, pi and logs
    r"e(h) \le e^{-x} + \pi^2": "e_h <= exp(-x) + pi**2",
    r"e^2 \le e": "exp(2) <= E",
    r"s_e = e^x": "s_e == exp(x)",
    r"\pi(h) \le \pi": "pi_h <= pi_",
    "% occam: real e\n" r"e^{k} \le \mathrm{e}": "e**k <= E",
    r"\log n \log m = \ln^2 x + \ln x^2": "log(n)*log(m) == log(x)**2 + log(x**2)",
    "% occam: log 2\n" r"\log 8 = \log_{10} x": "log2(8) == log(x)/log(10)",
    r"\let\oldlog\log \renewcommand{\log}{\oldlog_2} \[ \log 8 = 3 \]": "log2(8) == 3",
    r"(x \vee 1) = a \wedge b": "max(x, 1) == min(a, b)",
    # Calls and products
    r"f(x+y) = n(x+y)": "f_x_plus_y == n*(x + y)",
    r"w(a+b) = w(a)": "w[a + b] == w[a]",
    "% occam: real f\n" r"f(x+y) = 1": "f*(x + y) == 1",
    "% occam: function n\n" r"n(x+y) = 1": "n_x_plus_y == 1",
    "% occam: atom m(1-p) as v\n" r"m(1-p)^2 = m(1-q)": "v**2 == m*(1 - q)",
    "% occam: function \\mathrm{KL} as kl\n" r"\mathrm{KL}(q \| p) \ge 0": "kl(q, p) >= 0",
    r"\overline{\mathrm{Bin}}(m,k,\delta) \le 1": "Bin_inv(m, k, delta) <= 1",
    r"\sum_x p(x) \ell(AC(x)) = Enc(m) + LD(1+y)": (
        "Sum(p[x]*ell[AC_[x]], (x, Set(range_of_x))) == Enc_m + L*D*(1 + y)"
    ),
    r"P(01) = P(1) + f(x_*)": "P_01 == P_1 + f_xstar",
    r"\sum_i H(X_i Y_i) = 0": "Sum(H[X_i_Y_i[i]], (i, Set(range_of_i))) == 0",
    r"P f^2 - (P f)^2 = (P_n - P) g": "P_f_2 - P_f**2 == P_n_minus_P_g",
    r"\qty(a+b)^2 = \cancelto{0}{x} + \pqty{a-b}c": "(a + b)**2 == x + (a - b)*c",
    # The base of a plain log
    r"2^{\log x} = x": "2**log2(x) == x",
    r"2^{-nH(X)} = \log x": "2**(-(n*H_X)) == log2(x)",
    r"\log 4 = 2": "log2(4) == 2",
    r"\log 4 = 2 \log 2": "log(4) == 2*log(2)",
    "% occam: log e\n" r"2^{\log x} = x": "2**log(x) == x",
    # Superscripts that are no powers
    r"\sum_{x^n} p(x^n) = y^n": "Sum(p[x_n], (x_n, Set(range_of_x_n))) == y**n",
    r"\sum_z P_{X^n}(z) = X^{n-1} + x^n": "Sum(P[X_n, z], (z, Set(range_of_z))) == X_n_minus_1 + x_n",
    r"u^k = u^{k-1} - 1": "u_k == u_k_minus_1 - 1",
    r"\|x^k - y\| = \|x^k\| + \rho^k": (
        "sqrt(Sum((x[k, k_] - y[k_])**2, (k_, 1, dim))) == sqrt(Sum(x[k, k_]**2, (k_, 1, dim))) + rho**k"
    ),
    r"d^\pi = A^c + C_n^k + n^c": "d_pi == A_c + C_n_k + n**c",
    r"\lambda^T (a - b) = \beta^T x + \gamma^T": (
        "Sum(lambda[k]*(a[k] - b[k]), (k, 1, dim)) == Sum(beta[k]*x[k], (k, 1, dim_)) + gamma**T"
    ),
    r"B^{m \times n} = 2^{m \times n}": "B_m_times_n == 2**(m*n)",
    # Sums and products in other guises
    r"\Sigma_{i=1}^n a_i = \Pi_{i=1}^n a_i": "Sum(a[i], (i, 1, n)) == Product(a[i], (i, 1, n))",
    r"c\,\Sigma_k a_k b_k = \Sigma_k c": "c*Sigma_k_a_k_b_k == Sigma_k*c",
    r"Z = \mathcal{X} \times \mathcal{Y}": "Z == calX_times_calY",
    r"v = (2x_i)_{i=1}^n": "v == a_2x_i_i_eq_1_n",
    r"s = [\nabla^2 f]^{-1} g": (
        "ForAll((k, 1, dim), s[k] == Sum(MatrixPower[Vector(Vector(nabla_2_f[k_2, k_3], (k_3, 1, dim)), (k_2, 1, "
        "dim)), -1, k, k_]*g[k_], (k_, 1, dim)))"
    ),
    # Letters that an operator does not bind
    r"\sum_{a=1}^K \sum_{t=1}^T a\,a_t = 0": "Sum(Sum(a*a_[t], (t, 1, T)), (a, 1, K)) == 0",
    r"\sum_{a=1}^K a\,a_t = 0": "Sum(a*a_t, (a, 1, K)) == 0",
    r"\sum_{a \in A} \mathbb{1}[a_t = a] = 1": "Sum(Indicator(a_[t, a] == a), (a, Set(A))) == 1",
    r"\mathbb{E}_t[x_{t+1}] = 0": "Expect(x[t + 1, omega], omega, law_t) == 0",
    r"\mathbb{E}_{s_i \sim D, i=1,\dots,n}[c] = 0": (
        "Expect(c[omega], omega, law_s_i_sim_D_i_eq_1_dots_n) == 0"
    ),
    # The order of a matrix product matters
    r"2 x^\top A y = 2 y^\top A x": (
        "2*Sum(Sum(x[k_]*A[k_, k], (k_, 1, dim))*y[k], (k, 1, dim)) == 2*Sum(Sum(y[k_]*A[k_, k], (k_, 1, "
        "dim))*x[k], (k, 1, dim))"
    ),
    r"\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}": (
        "ForAll((k, 1, dim), ForAll((k_, 1, dim), Sum(bfA[k, k_2]*bfB[k_2, k_], (k_2, 1, dim)) == "
        "Sum(bfB[k, k_2]*bfA[k_2, k_], (k_2, 1, dim))))"
    ),
    # Sums, expectations and probabilities
    r"\sum_{i=1}^n x_i + 1 = x_n": "Sum(x[i], (i, 1, n)) + 1 == x[n]",
    r"\sum_{i \in [n]} a_i + b_i = 0": "Sum(a[i] + b[i], (i, 1, n)) == 0",
    r"\sum_{0 \le k < n} k = \sum_{j \ge 1} 2^{-j}": ("Sum(k, (k, 0, n - 1)) == Sum(2**(-j), (j, 1, oo))"),
    r"\sum_{h \in H} w(h) \le 1": "Sum(w[h], (h, Set(H))) <= 1",
    r"\sum_{x \in A} p(x) \le \sum_x p(x)": ("Sum(p[x], (x, Set(A))) <= Sum(p[x], (x, Set(range_of_x)))"),
    r"\sum_h \sup_g d(g, h) = 0": "Sum(Sup(d[g, h], (g, Reals)), (h, Set(range_of_h))) == 0",
    r"\prod_{i=1}^n a_i \prod_{j=1}^n b_j = 1": ("Product(a[i], (i, 1, n))*Product(b[j], (j, 1, n)) == 1"),
    r"\mathbb{E}(X-\mu)^2 = \mathbb{E}X\,\mathbb{E}Y": "Expect((X - mu)**2) == Expect(X)*Expect(Y)",
    r"E_{y \sim P}\;-\ln q(y) + \ln r(y) + c = 0": "Expect(-log(q(y)) + log(r(y)), y, P) + c == 0",
    r"\mathbb{E}[\mathbb{E}[X \mid Y]] = \mathbb{E}[X|Y]": (
        "Expect(ExpectGiven(X, Y)) == Expect(X_[omega], omega, law_Y_given)"
    ),
    r"P(|X| \ge t, Y = 1) \le \Pr(A \cup B)": ("Pr(And(abs(X) >= t, Y == 1)) <= Pr(Or(A == 1, B == 1))"),
    r"\Pr[\exists h \in H : e(h) > 0] \le 1": "Pr(Exists((h, Set(H)), e[h] > 0)) <= 1",
    r"\mathbb{1}\{x > 0\} = \mathbf{1}_{y < 0}": "Indicator(x > 0) == Indicator(y < 0)",
    r"\sum_{i=1}^n \sum_{j=1}^n a_i + b_j = 0": "Sum(Sum(a[i] + b[j], (j, 1, n)), (i, 1, n)) == 0",
    r"\sigma(x) = \sigma'(2x)": "sigma_x == sigmaprime_2x",
    r"[1 - f(\mathbf{x})]^2 = 1": "(1 - f_bfx)**2 == 1",
    r"\sup_h L(h) - R(h) = 0": "Sup(L[h] - R[h], (h, Reals)) == 0",
    r"\sum_{i \in [m], j \in [n]} A_{ij} = 0": "Sum(Sum(A[i, j], (j, 1, n)), (i, 1, m)) == 0",
    r"\sum_{i=1, j=1}^n A_{ij} = 0": "sum_i_eq_1_j_eq_1_n_A_i_j == 0",
    r"\sup_f f(z) \sum_i s_i = \sup_f f(z) \sup_g g(z)": (
        "Sup(apply[f, z]*Sum(s[i], (i, Set(range_of_i))), (f, Reals)) == Sup(apply[f, z], (f, "
        "Reals))*Sup(apply[g, z], (g, Reals))"
    ),
    r"d\mathbf{w} = -a\,dt + b\,dB": "ForAll((k, 1, dim), d_bfw[k] == -a*d_t[k] + b*d_B[k])",
    r"\sum_{k; 0 \le l \le n} a_{kl} = 0": ("Sum(Sum(a[k, l], (l, 0, n)), (k, Set(range_of_k))) == 0"),
    r"|w^t x| \le \|w\| \gamma^t": (
        "sqrt(Sum((x*w[t, k])**2, (k, 1, dim))) <= sqrt(Sum(w_[k]**2, (k, 1, dim_)))*gamma**t"
    ),
    r"\tilde g^{t+1} = \hat g^{t+1}": "gtilde_t_plus_1 == ghat_t_plus_1",
    r"[z \ln z]_a^b = [z]_+^2": "z_ln_z_a_b == max(z, 0)**2",
    r"\ln(A x)[i] = (a + b)[x + y]": "ln_A_x_i == (a + b)*(x + y)",
    r"|\bar{\mathcal{H}}| = |\bar{x}|": "size_Hbar == abs(xbar)",
    r"E_{(y_1, \dots, y_N) \sim p}\, f(y_1) - f(y_2) = N": (
        "Expect(f[y[1, omega], omega] - f[y[2, omega], omega], omega, law_y_1_dots_y_N_sim_p) == N"
    ),
    r"\theta^{t+1} = \theta^t - \gamma^t b^t": "theta[t + 1] == theta[t] - gamma**t*b_t",
    r"\arg\min_w (f(w)) + |w| = 0": "argmin_w_f_w_plus_size_w == 0",
    r"E_{x \sim P}\, a = E_{x \sim P}\, b + E_{x \sim P} (x + 1)\, R": (
        "Expect(a[x], x, P) == Expect(b[x], x, P) + Expect((x + 1)*R[x], x, P)"
    ),
    r"w(t + dt) = w(t) - dt \cdot g": "w[t + d_t] == w[t] - d_t*g",
    r"(I - A)^k S = S U^\top": (
        "ForAll((k_, 1, dim), ForAll((k_2, 1, dim_), Sum(MatrixPower[Vector(Vector(Indicator(k_4 == k_5) - A[k_4,"
        " k_5], (k_5, 1, dim)), (k_4, 1, dim)), k, k_, k_3]*S[k_3, k_2], (k_3, 1, dim)) == Sum(S[k_, "
        "k_3]*U[k_2, k_3], (k_3, 1, dim_))))"
    ),
    r"\Delta\Phi = g \Delta_\Phi": "Delta_Phi == g*Delta_Phi_",
    r"Let $\pi(h) = 1$. \[ \sqrt{2\pi} \le \pi \]": "sqrt(2*pi) <= pi",
    r"E_s f(s) \sum_t E_{r | s}\, r = 0": (
        "Expect(f[s[omega], omega]*Sum(Expect(r[omega, omega_], omega_, law_r_given_s[omega]), (t, "
        "Set(range_of_t))), omega, law_s) == 0"
    ),
    r"H^{-1} \nabla f = N^{-1} x": (
        "ForAll((k, 1, dim), Sum(MatrixPower[Vector(Vector(H[k_2, k_3], (k_3, 1, dim)), (k_2, 1, dim)), -1, k, "
        "k_]*nabla_f[k_], (k_, 1, dim)) == N**(-1)*x[k])"
    ),
    r"\frac{1}{|c|} \sum_{w \in c} 1 = |d|": "1/Sum(1, (x, Set(c)))*Sum(1, (w, Set(c))) == abs(d)",
    r"(a + b)(\mathbb{E}[X]) = 1": "(a + b)*Expect(X) == 1",
    r"\sup_s E_{y \sim P}\, s(y) - \ln E_{y \sim Q}\, e^{s(y)} = 0": (
        "Sup(Expect(apply[s, y], y, P) - log(Expect(exp(apply[s, y]), y, Q)), (s, Reals)) == 0"
    ),
    r"(J^\top J)^{-1} g = \eta H^{-1} g": (
        "ForAll((k, 1, dim), Sum(MatrixPower[Vector(Vector(Sum(J[k_4, k_2]*J[k_4, k_3], (k_4, 1, dim_)), (k_3, 1,"
        " dim)), (k_2, 1, dim)), -1, k, k_]*g[k_], (k_, 1, dim)) == eta*Sum(MatrixPower[Vector(Vector(H[k_2, "
        "k_3], (k_3, 1, dim)), (k_2, 1, dim)), -1, k, k_]*g[k_], (k_, 1, dim)))"
    ),
    r"\Sigma(w)^{-1} g = D^{-1/2} A": "Sigma_w**(-1)*g == D**(-(1/2))*A",
    r"(I - \eta A)^k x = 0": (
        "ForAll((k_, 1, dim), Sum(MatrixPower[Vector(Vector(Indicator(k_3 == k_4) - eta*A[k_3, k_4], (k_4, 1, "
        "dim)), (k_3, 1, dim)), k, k_, k_2]*x[k_2], (k_2, 1, dim)) == 0)"
    ),
    r"Let $2\sigma < 1$. \[ \sigma(A h(x)) = \sigma(Wx + b) \]": "sigma[A*h_x] == sigma[W*x + b]",
    r"v = E(g - \mu)^2": "v == Expect((g - mu)**2)",
    r"2E = E(1 - q)": "2*E_ == E_*(1 - q)",
    r"R_T^{\mathcal{A}} = p^{\mathbf{w}} + \hat\sigma^t": "R_T_calA == p_bfw + sigmahat_t",
    r"Let $x^0 = 0$. \[ \eta^t = x^t \]": "eta_t == x_t",
    r"\pi(h) = \sqrt{2\pi}": "pi_h == sqrt(2*pi)",
    r"P_T(x \to y) = 1": "P_T_x_to_y == 1",
    r"a \overset{.}{=} b": "a == b",
    r"\sum_{x \in A, z \in B} w + \sum_{x \in B, z \in A} z = 0": (
        "Sum(Sum(w, (z, Set(B))), (x, Set(A))) + Sum(Sum(z, (z, Set(A))), (x, Set(B))) == 0"
    ),
    r"\sigma_{\min}(A + B) = \sigma'(w x)^2": "sigma_min_A_plus_B == sigmaprime_w_x**2",
    r"\sum_{i=1}^k a_i + b_i + \sum_{i=k}^n c_i + d_i = 0": (
        "Sum(a[i] + b[i], (i, 1, k)) + Sum(c[i] + d[i], (i, k, n)) == 0"
    ),
    r"\Pr[\exists s \in A, n \in B : s < n] = 0": "Pr(Exists((s, Set(A)), Exists((n, Set(B)), s < n))) == 0",
    r"\forall x > 0, y > 0, \quad xy > 0": "Implies(And(x > 0, y > 0), x*y > 0)",
    r"E_{((x, y), z) \sim P}[z] = 0": "Expect(z[x_y_z], x_y_z, P) == 0",
    r"\eta D \Sigma(w) D \nabla f = N B \nabla f": (
        "ForAll((k, 1, dim), eta*D_Sigma_w*Sum(D[k, k_]*nabla_f[k_], (k_, 1, dim_)) == N*Sum(B[k, "
        "k_]*nabla_f[k_], (k_, 1, dim_)))"
    ),
    r"\argmin_w f(w) = \abs{a - b} + \floor{c}": "argmin_w_f_w == abs(a - b) + floor(c)",
    r"\diffp[2]{f}{x} = \dv{}{t} g(t)": "partial_2f_partial_x_2 == Derivative(g[t_], t_, t)",
    r"\mathbb{E}(X - a)(Y - b) = 0": "Expect((X - a)*(Y - b)) == 0",
    r"\mathbb{E}_{X \sim P} X + \mathbb{V}_{X \sim P} X = 0": (
        "Expect(X, X, P) + Expect((X - Expect(X_, X_, P))**2, X, P) == 0"
    ),
    r"2p \le p((x, y))": "2*p <= p_x_y",
    r"2 A \begin{pmatrix} a & b \end{pmatrix} = \begin{vmatrix} a \\ b \end{vmatrix}": (
        "ForAll((k, 1, dim), ForAll((k_, 1, dim_), 2*Sum(A[k, k_2]*pmatrix_a_b_pmatrix[k_2, k_], (k_2, 1, "
        "dim_2)) == vmatrix_a_b_vmatrix[k, k_]))"
    ),
    r"u f(u) \big|_{u=0} + 1 = 1": "u_f_u_mid_u_eq_0 + 1 == 1",
    r"\frac12 E \sum_b g_b = 0": "1/2*Expect(Sum(g[b], (b, Set(range_of_b)))) == 0",
    r"AP = \begin{bmatrix} a & b \end{bmatrix}": (
        "ForAll((k, 1, dim), ForAll((k_, 1, dim_), Sum(A[k, k_2]*P[k_2, k_], (k_2, 1, dim_2)) == "
        "bmatrix_a_b_bmatrix[k, k_]))"
    ),
    r"w(t)^{\odot 2} = 1": "w_t_odot2 == 1",
    r"Let $2\sigma_i \le 2$. \[ \sigma_i (w x_i) = 1 \]": "sigma_i*(w*x_i) == 1",
    r"\eqref{eq:a} + c \le \ref{eq:b} \quad \eqref{eq:c}": "ref_eq_a + c <= ref_eq_b",
    r"\sup f - \inf f = \min(a + b)": "sup_f - inf_f == min_a_plus_b",
    r"2^{-|c(h)|} = |c(h)| + |x|": "2**(-size_c_h) == size_c_h + abs(x)",
    r"\sum_{\langle i, j \rangle \in A} s(\langle i, j \rangle) = 0": (
        "Sum(s[inner_i_j_[i[inner_i_j], j[inner_i_j]]], (inner_i_j, Set(A))) == 0"
    ),
    r"\sum_j w_{\langle i, j \rangle} = 0": "Sum(w[inner_i_j[j]], (j, Set(range_of_j))) == 0",
    r"\left|\left| x \right|\right| = 1": "sqrt(Sum(x[k]**2, (k, 1, dim))) == 1",
    r"\overline{x_i^2} + \overline{x^k} = \bar{x}_i^2": "bar_x_2_i + bar_x_k == xbar_i**2",
    r"\Pr[A^c] = \Pr[A^k]": "Pr(Not(A == 1)) == Pr(A_k == 1)",
    r"\Pr[X_t > 0, \forall t] = \Pr[X, Y > 0]": ("Pr(ForAll((t, Reals), X[t] > 0)) == Pr(X_Y_gt_0 == 1)"),
    r"\mathbb{I}(X; Y) = 1": "bbI_X_Y == 1",
    r"\operatorname{tr} AB + 1 = \dim V": "tr_A_B + 1 == dim_V",
    r"a_i \le b \quad \text{for } i = 1, 2": "Implies(Or(i == 1, i == 2), a_i <= b)",
    r"a > 0 \text{ only if } b > 0": "Implies(a > 0, b > 0)",
    r"\vec{1}^\top x = 1": "Sum(1*x[k], (k, 1, dim)) == 1",
    r"Let $\pi(h) = 1$. \section{Series} \[ \pi^2 = \pi \]": "pi_**2 == pi_",
    r"E_{x \sim P | a = 1, b = 1}[x] = 0": ("Expect(x[omega], omega, law_x_sim_P_given_a_eq_1_b_eq_1) == 0"),
    r"\mathbb{E}_D[f(D) - \mathbb{E}_D[f(D)]] = 0": (
        "Expect(f_[D_[omega], omega] - Expect(f[D[omega, omega_], omega, omega_], omega_, law_D_[omega]), "
        "omega, law_D) == 0"
    ),
    r"\mathbb{E}[Z] \mathbb{E}[Z]^\top = \mathbb{E}[Z Z^\top]^{-1}": (
        "ForAll((k, 1, dim), ForAll((k_, 1, dim), Sum(Expect(Z[k, k_2])*Expect(Z[k_, k_2]), (k_2, 1, dim_))"
        " == MatrixPower[Vector(Vector(Expect(Sum(Z[k_2, k_4]*Z[k_3, k_4], (k_4, 1, dim_))), (k_3, 1, dim)), "
        "(k_2, 1, dim)), -1, k, k_]))"
    ),
    r"(I - A A^\top) A = 0": (
        "ForAll((k, 1, dim), ForAll((k_, 1, dim_), Sum((Indicator(k == k_2) - Sum(A[k, k_3]*A[k_2, k_3], "
        "(k_3, 1, dim_)))*A[k_2, k_], (k_2, 1, dim)) == 0))"
    ),
    r"\Pr[A_1, \dots, A_n] = 0": "Pr(ForAll((i, 1, n), A[i] == 1)) == 0",
    r"S = \{x : x > 0\}": "ForAll((x, Reals), Equivalent(In(x, Set(S)), x > 0))",
    r"p := (p_1, \dots, p_k)": "p == p_1_dots_p_k",
    r"|c(y)| \le \ln |C| + \sum_{t=1}^{|w|} 1": "abs(c_y) <= log(size_C) + Sum(1, (t, 1, size_w))",
    r"c(x) \le |c(x)| + \ln |x|": "c_x <= abs(c_x) + log(abs(x))",
    r"\sum_{\mathbf{x}} x_1 + \sum_{\mathbf{x}} \max_i x_i = 0": (
        "Sum(x[1, bfx], (bfx, Set(range_of_bfx))) + Sum(Sup(x[i, bfx], (i, Reals)), (bfx, "
        "Set(range_of_bfx))) == 0"
    ),
    r"g = \nabla_w L(w) + \lambda w": "g == nabla_w_L_w + lambda*w",
    r"\sum_{t=t_0}^T (t - t_0) = t_0": "Sum(t - t_0, (t, t_0, T)) == t_0",
    r"\Pr[\forall x \in \{x_1\}: x > 0] = 1": ("Pr(ForAll((x, Reals), Implies(x == x_[1], x > 0))) == 1"),
    r"(b) + (II) \le b + (x) + \sqrt{(a)}": "term_b + term_I_I <= b + x + sqrt(a)",
    r"\sum_i D_i^+ f(x) = \mathcal{T} g(s) + D x": (
        "Sum(D_i_plus_f_x[i], (i, Set(range_of_i))) == calT_g_s + D*x"
    ),
    # What stands beside a step
    r"y = x - B \; \mathrm{(broadcasting)}": "y == x - B",
    r"(3)\; x = (2) y": "x == 2*y",
    r"x^2 \le x, \quad 0 < x < 1": "Implies(And(0 < x, x < 1), x**2 <= x)",
    r"\forall x \in (0,1]: \; x^2 \le x": "Implies(And(0 < x, x <= 1), x**2 <= x)",
    r"a \le b \qquad (a > 0)": "Implies(a > 0, a <= b)",
    r"a \le b \quad \text{by Jensen, as $c = d$}": "a <= b",
    r"a \le b + c \qquad (3)": "a <= b + c",
    r"a > 0 \text{ and } b > 0 \implies ab > 0": "Implies(And(a > 0, b > 0), a*b > 0)",
    r"a \le b \text{ or } c \le d": "Or(a <= b, c <= d)",
    r"\ln a/\ln b = 5\%": "log(a)/log(b) == 5/100",
    r"a = b \;\mbox{$c$ is fixed}": "a == b",
    r"\eta(\beta^*)^2 = 2\eta": "eta*betastar**2 == 2*eta",
    r"\sum_{x_i \in A} x_i y_i = 0": "Sum(x_i*y[i[x_i]], (x_i, Set(A))) == 0",
    r"E_{z \sim P}\, f(z_1) - f(z_2) = 0": "Expect(f[z_[1, z]] - f[z_[2, z]], z, P) == 0",
    r"\mathbb{E}_{(x,y) \sim P}[x] = \mathbb{E}_{(u,v) \sim P}[u]": (
        "Expect(x[x_y], x_y, P) == Expect(x[u_v], u_v, P)"
    ),
    r"\text{test error} \le 1": "test_error <= 1",
}


@pytest.mark.parametrize("latex", READINGS)
def test_reading(latex):
    assert read(latex) == [READINGS[latex]]
    parse(READINGS[latex])


REFUSALS = {
    r"h^{-1}(1-p) \le 1": "a call or a product",
    r"2^{\log x} = e^{\log x}": "the base of a logarithm",
    r"a/bc = 1": "a product after a slash",
    r"1/2\sqrt{m} = 1": "a product after a slash",
    r"\ln \delta P = 1": "a function without brackets before a product",
    r"\ln 2/\delta = 1": "a function without brackets before a product",
    r"\ln(x)^2 = 1": "a power after a function's brackets",
    r"\mathbb{E}(X)^2 = 1": "a power after an expectation's brackets",
    r"a \lesssim b": "an approximation",
    r"a \approx b": "an approximation",
    r"a = \tilde{O}(n)": "asymptotic notation",
    r"\Omega(n) = O(n)": "asymptotic notation",
    r"a \equiv b \pmod n": "a relation that is no comparison",
    r"n! \sim n^n": "a relation that is no comparison",
    r"A \succ B": "a relation that is no comparison",
    r"\usepackage{glossaries} \[ \gls{none} = 1 \]": "an unknown macro",
    r"a = \int f(x_1) dx_1 \cdots \int f(x_n) dx_n": "an ellipsis",
    r"a = b \pm c": r"a \pm",
    r"a = 1 + 3 + \cdots + n": "an ellipsis",
    r"a = (b + c": "unbalanced brackets",
    r"a = \mystery{b = c}": "an unknown macro",
    r"a = \|\mystery\|": "an unknown macro",
    r"a = {b+c}^2": "a script on a sum in braces",
    r"X \overset{d}{=} Y": "a relation that is no comparison",
    r"p(h) + 2p = p(1-q)": "a call or a product",
    r"\sum_i a_i + b_i = b_i": "the reach of an operator",
    r"\prod_{i=1}^n a_i c = 1": "the reach of a product",
    r"t ::= x": "a relation that is no comparison",
    r"H = 2 \; \mathrm{bits}": "a unit",
    r"s = \sum_i a_i + \ln b_i - \frac12": "the reach of an operator",
    r"x = a + b \wedge c": "an unexpected sign",
    r"x = 1e-3": "a number with an e",
    r"x = 2^-n": "a missing operand",
    r"t = a \;||\; b \;||\; c": "a set, tuple or matrix",
    r"x = 0,5": "a decimal comma or a list",
    r"x \le (1, 2)": "a set, tuple or matrix",
    r"a = b + \text{lower order terms}": "prose in a formula",
    r"a = \underline{\mathcal{O}}(n)": "asymptotic notation",
    r"a = \max_w b - c": "the reach of an operator",
    r"\forall x \in A, \; f(x) \le c \iff \sup_{x \in A} f(x) \le c": "the reach of a quantifier",
    r"a < 1 \iff \begin{cases} a < b & \text{if } b < 1 \\ b > 0 \end{cases}": "a system in a statement",
    r"a = \argmin{w}{f(w)}": "an unknown macro",
    r"a = \pdv{f}{x}{y}": "an unknown macro",
    r"a = 1 + f(u) \big|_{u=0}": "an unexpected sign",
    r"a = \mathbb{E}(X)(Y - b)": "the reach of an expectation",
    r"a = \min w^2 + c": "the reach of an operator",
    r"\mathbb{E} \ln p(x, y) - \ln p(y) = 0": "the reach of an expectation",
    r"a = \ln{b + c}": "an argument in braces",
    r"a = \Pr{X > 0}": "an argument in braces",
    r"a = O^*(n)": "asymptotic notation",
    r"S \le \{x\}": "a set, tuple or matrix",
    r"a = \int f + g": "the reach of an operator",
    r"\text{risk(}h\text{)} \le 1": "prose in a formula",
    r"a = 0 \text{ or } 1": "a set, tuple or matrix",
    r"\text{not } a > 0": "prose in a formula",
    r"a = \mathbb{P}_{h \sim Q} f(h)": "a probability with no event",
    r"a = \lim{n \to \infty} b_n": "an argument in braces",
    r"x = \frac{a}{b}_1_2_3": "a double script",
    r"g = \nabla_w L(w) + \lambda \|w\|^2": "the reach of an operator",
    r"x - (1) = 1": "a number or a label",
    "x = " + "(" * 20_000: "a long display",
    "x = " + "{" * 5000 + "}" * 5000: "deep nesting",
    "x = " + r"\ln" * 5000 + " y": "deep nesting",
    "x = y" + "/z" * 500: "a long formula",
}


@pytest.mark.parametrize("latex", REFUSALS, ids=lambda latex: latex[:40])
def test_refusal(latex):
    assert read(latex) == [f"unread: {REFUSALS[latex]}"]


def test_a_refusal_names_its_place_and_the_way_out():
    paper = paper_of("text\n\\[ x =\n  a/bc \\]")
    [reading] = paper.readings
    assert reading.at.line == 2
    assert "line 3, column 4" in str(understood(paper, reading).fault)
    assert r"\frac" in str(understood(paper, reading).fault)


CHAINS = {
    r"a &= b \\ &\le c/de \\ &\le f \\ &= g": ["a == b", *["unread: a product after a slash"] * 2, "f == g"],
    r"a &= (b \\ &= c \\ &= d": [*["unread: unbalanced brackets"] * 2, "c == d"],
    r"\text{~\eqref{a}} &\le \Pr\left(\eqref{b}\right)": ["ref_a <= Pr(ref_b == 1)"],
    r"a &= b \\ s.t. & x \le 1": ["a == b", "x <= 1"],
    r"a = \frac1H & \sum_{t=1}^H b_t \\ & + c": ["a == 1/H*Sum(b[t], (t, 1, H)) + c"],
    r"a &= b, \\ & c \\ &= d": ["a == b", "c == d"],
    r"a_1 \ge \dots \ge a_n": ["a_1 >= a_n"] * 2,
    r"a &= b & c &= d": ["a == b", "c == d"],
    r"a &= b, \\ -c &= d": ["a == b", "-c == d"],
    r"a &= b \\ &\quad - c = d": ["a == b - c", "b - c == d"],
    r"a = {} & b + \\ & + c": ["a == b + c"],
    r"a &= b \\ \intertext{and so, as $x = y$,} &\le c": ["a == b", "b <= c"],
    r"a &= b \\ & \quad c": ["unread: a row with no operator"],
    r"a &= b_1 \\ & \vdots \\ & + b_n": ["unread: an ellipsis"],
    r"p &= q \;\;\mbox{WLOG} = r": ["unread: prose in a formula"] * 2,
    r"V &= E_\pi\, r \;|\; \pi, \; s_0 = s": ["unread: a condition without brackets"] * 2,
    r"m &= \min_x f(x) \!\text{ s.t. } g(x) \le 1": ["unread: a constraint beside an extremum"],
    r"& a \le b \\ \iff \forall t > 0, \quad & ta \le tb": [
        "Equivalent(a <= b, ForAll((t, Reals), Implies(t > 0, t*a <= t*b)))"
    ],
    r"\MoveEqLeft[3] a \\ \displaybreak[3] &= b \rule[-1ex]{0pt}{3ex}": ["a == b"],
    r"A := & (x < 1) \\ B := & (y < 1)": ["unread: a set, tuple or matrix"] * 2,
    r"p &= a/Z, \quad Z = b \\ &= c": ["p == a/Z", "a/Z == c", "Z == b"],
    r"a &= b & c &= d \\ &= f": ["a == b", "c == d", "unread: a row after several statements"],
    r"a, b &= c \\ &= d": ["unread: a list as a side", "c == d"],
    r"a &= b \\ & \prod_{i=1}^n c_i": ["a == b*Product(c[i], (i, 1, n))"],
    r"\eqref{a} &\overset{\eqref{b}}{=} c": ["ref_a == c"],
    r"\exists c > 0, \; a \le cb": ["unread: a quantifier"] * 2,
    r"m = & \min_x f(x) \\ \text{subject to } & x \le 1": [
        "unread: a constraint beside an extremum",
        "x <= 1",
    ],
    r"a &\le b \quad \text{(as } x > 0 \text{)} \\ &= c \ \text{(by } y)": ["a <= b", "b == c"],
    r"a \le \mathbb{P}_\mu & (X > 0)": ["a <= Pr(X[omega] > 0, omega, law_mu)"],
    r"x = a Z \; Z \sim N": ["x == a*Z", "the_law_of_Z == N"],
    r"a &\le b \\ \text{with } b &= c \\ &+ d": ["Implies(b == c + d, a <= b)"],
    r"a &= b \;\;\;\; c = d": ["a == b", "c == d"],
    r"& a < b \\ \iff & b > a \\ \implies & b \ge a": ["Equivalent(a < b, b > a)", "Implies(b > a, b >= a)"],
}


@pytest.mark.parametrize("rows", CHAINS)
def test_chain(rows):
    assert read(rf"\begin{{align*}} {rows} \end{{align*}}") == CHAINS[rows]


@pytest.mark.parametrize(
    ("source", "readings"),
    [
        ("$$a = b$$ $$ + c$$\n\n$$ \\le d $$", ["a == b + c", "b + c <= d"]),
        (r"\[ a \le b + \] \begin{equation} c \end{equation}", ["a <= b + c"]),
        (r"\[ a = b \] \[ -c \le d \] $x$", ["a == b", "-c <= d"]),
        (r"\[ a = b \] So the regret is \[ \le d \]", ["a == b", "unread: a missing operand"]),
    ],
)
def test_a_display_may_go_on_in_the_next_one(source, readings):
    assert read(source) == readings


def test_brackets_that_a_factor_would_not_need_are_a_call():
    source = (
        r"\[ \sigma(x) = 1 \] \section{Noise} \[ 2\sigma \le 1 \] \[ y = \sigma'(w x) + \sigma'(w + x) \]"
    )
    assert read(source)[-1].startswith("y == sigma'[w*x] + ")


@pytest.mark.parametrize(
    ("elsewhere", "reading"),
    [
        ("", "log2(y) <= y"),
        (r"$\exp(x)$ and $\ln x$", "log2(y) <= y"),
        (r"$\exp(x)$", "unread: the base of a logarithm"),
    ],
)
def test_the_base_of_a_log_is_taken_from_another_section_only_if_nothing_speaks_for_e(elsewhere, reading):
    assert read(rf"{elsewhere} \[ 2^{{\log x}} = x \] \section{{Next}} \[ \log y \le y \]")[-1] == reading


def test_capitals_that_the_section_transposes_keep_their_order():
    assert read(r"Let $A^\top = A$ and $B^\top = B$. \[ AB = BA \]")[0].count("Sum(") == 2


@pytest.mark.parametrize(
    "opening",
    [
        "{alignat}{2}",
        "{alignat*}{3}",
        "{IEEEeqnarray}{rCl}",
        "{IEEEeqnarray*}[x]{c}",
        "{dmath}[compact]",
        "{empheq}[box=x]{align}",
    ],
)
def test_the_arguments_of_a_display_are_no_factors(opening):
    assert read(rf"\begin{opening} a = b \end{opening[: opening.index('}') + 1]}") == ["a == b"]
