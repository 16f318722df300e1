"""Named inequalities of probability as papers type them. `<<a@@b>>` is a in the true step and b in its false twin."""

import re

import pytest

from occam_sym import prove
from tests.papers import check
from tests.sweeps import sampled

FLAGGED = {
    "Markov": r"Let $X$ be a random variable and $a>0$. By Markov's inequality, \[ \mathbb{P}(|X| > a) \le "
    r"\frac{\mathbb{E}|X|<<@@ >>}{<<a@@2a>>}. \]",
    "Chebyshev": r"Let $X$ be a random variable with mean $\mu$ and variance $\sigma^2$, where $\sigma > 0$. For "
    r"any $k > 0$, \[ P(|X-\mu| \ge k\sigma) \le \frac{1}{<<k^2@@k^3>>}. \]",
    "Chernoff": r"Let $X$ be a random variable, $t \in \mathbb{R}$ and $\lambda>0$. Then \[ \Pr(X \ge t) \le "
    r"e^{-<<@@2>>\lambda t} \mathbb{E}[e^{\lambda X}]. \]",
    "Hoeffding": r"Let $X_1, \dots, X_n$ be independent random variables with $X_i \in [a, b]$, where $a<b$, and "
    r"let $S_n = \sum_{i=1}^n X_i$. For $t>0$, \[ \Pr(S_n - \mathbb{E}[S_n] \ge t) \le "
    r"\exp\left(-\frac{<<2@@8>>t^2}{n(b-a)^2}\right). \]",
    "Pinsker": r"Let $P$ and $Q$ be two probability distributions. By Pinsker's inequality, \[ \mathrm{TV}(P,Q) "
    r"\le \sqrt{\frac{1}{<<2@@8>>}\mathrm{KL}(P\|Q)}. \]",
    "chi-square": r"Let $P$ and $Q$ be distributions on a finite set. By Jensen's inequality, \[ \mathrm{KL}(P\|Q) "
    r"\le \log(1 <<+@@->> \chi^2(P\|Q)). \]",
    "tower rule": r"Let $X$ and $Y$ be random variables with $X$ integrable. By the tower rule, \[ "
    r"\mathbb{E}[\mathbb{E}[X \mid Y]] = \mathbb{E}[<<X@@Y>>]. \]",
    "entropy": r"Let $p$ be a probability vector in $\mathbb{R}^n$ with positive entries. Then \[ -\sum_{i=1}^n "
    r"p_i \log p_i \le <<@@\frac12>>\log n. \]",
    "natural filtration": r"Let $\mathcal{F}_t=\sigma(X_1,\dots,X_t)$ and let $t\ge1$ be an "
    r"integer. Then \[ \mathbb{E}[X_t"
    r" X_{t+1}\mid\mathcal{F}_t] = X_{<<t@@t+1>>}\,\mathbb{E}[X_{t+1}\mid\mathcal{F}_t]. \]",
    "union over time": r"We have \[ \Pr(\exists t \ge 1 : X_t > b_t) <<\le@@\ge>> \sum_{t=1}^\infty \Pr(X_t > b_t) \]",
    "variance of a martingale": r"Let $D_1,\dots,D_n$ be a square-integrable martingale difference sequence. Then \[ "
    r"\mathbb{E}\left[\left(\sum_{k=1}^n D_k\right)^2\right] = <<@@2>>\sum_{k=1}^n\mathbb{E}[D_k^2]. "
    r"\]",
    "Azuma": r"Let $(M_t)_{t\ge0}$ be a martingale with $|M_t - M_{t-1}| \le c$ for all $t \ge 1$, where "
    r"$c>0$. Let $n \ge 1$ be an integer. By the Azuma--Hoeffding inequality, for $\epsilon>0$, \[ "
    r"\Pr(M_n - M_0 \ge \epsilon) \le \exp\left(-\frac{<<@@4>>\epsilon^2}{2nc^2}\right). \]",
}
UNFLAGGED = {
    "two sides": r"Let $X_1, \dots, X_n$ be independent random variables in $[0,1]$ with mean $\mu$, and $t > 0$. "
    r"Then \[ \Pr(\mu - t \le \frac1n \sum_{i=1}^n X_i \le \mu + t) \ge 1 - <<2@@>> e^{-2 n t^2}. \]",
    "tail of a maximum": r"Let $X_1, \dots, X_K$ be $1$-sub-Gaussian random variables with mean zero, and $t > 0$. "
    r"Then \[ \Pr(\max_{1 \le k \le K} X_k \ge t) \le <<K@@>> e^{-t^2/2}. \]",
    "one law": r"Let $X_1, \dots, X_n$ be <<i.i.d.@@independent>> random variables. Then "
    r"\[ \mathbb{E}[\sum_{i=1}^n X_i] = n \mathbb{E}[X_1]. \]",
    "McDiarmid": r"Let $X_1, \dots, X_n$ be independent, and let $Z = f(X_1, \dots, X_n)$, where changing one "
    r"argument changes $f$ by at most $1/n$. For $\epsilon > 0$, "
    r"\[ \Pr(Z - \mathbb{E}[Z] \ge \epsilon) \le e^{-<<2@@8>> n \epsilon^2}. \]",
    "Ville": r"Let $(M_t)_{t\ge0}$ be a nonnegative supermartingale with $M_0=1$, and let $\delta\in(0,1)$. By"
    r" Ville's inequality, \[ \Pr\left(\exists t\ge 0: M_t \ge 1/\delta\right) \le "
    r"<<\delta@@\delta^2>>. \]",
    "mean by its tail": r"For any random variable $Z$, \[ \mathbb{E}[Z^2] = \int_0^\infty <<2@@>> t\, \mathbb{P}(|Z| > "
    r"t)\,dt. \]",
    "Bretagnolle-Huber": r"For distributions $P$ and $Q$, \[ d_{\mathrm{TV}}(P,Q) \le "
    r"\sqrt{1-e^{-\mathrm{KL}(P\|Q)<<@@/4>>}}. \]",
    "Doob": r"Let $(M_k)$ be a nonnegative submartingale, $n\ge1$ an integer and $\lambda>0$. By Doob's "
    r"inequality, \[ \Pr\left(\max_{1\le k\le "
    r"n}M_k\ge\lambda\right)\le\frac{\mathbb{E}[M_<<n@@0>>]}{\lambda}. \]",
    "Bernoulli family": r"Let $X_1,\dots,X_n$ be i.i.d. $\mathrm{Bernoulli}(p)$ random variables, "
    r"with $p\in(0,1)$. For "
    r"$\epsilon>0$, \[ \mathbb{P}\left(\frac1n\sum_{i=1}^nX_i\le p-\epsilon\right)\le "
    r"e^{-<<2@@8>>n\epsilon^2}. \]",
}


def last_step(case, side):
    latex = re.sub(r"<<(.*?)@@(.*?)>>", lambda found: found[side], case)
    return check(latex.replace(r"\[", "\n\\[") + "\n")[-1]


@pytest.mark.parametrize("name", sampled([*FLAGGED, *UNFLAGGED], every=4))
def test_a_true_step_is_proved(name):
    assert last_step((FLAGGED | UNFLAGGED)[name], 1).verdict == "proved"


@pytest.mark.parametrize("name", sampled([*FLAGGED, *UNFLAGGED], every=12))
def test_its_twin_is_not(name):
    step = last_step((FLAGGED | UNFLAGGED)[name], 2)
    assert step.verdict != "proved"
    assert step.slip or name in UNFLAGGED


@pytest.mark.parametrize(
    "latex",
    [
        r"Let $X$ and $Y$ be uncorrelated random variables. Then \[ \mathbb{E}[XY] = \mathbb{E}[X]\mathbb{E}[Y]. \]",
        r"Let $X$ and $Y$ be independent random variables and $s \in \mathbb{R}$. Then "
        r"\[ \mathbb{E}[e^{s(X+Y)}] = \mathbb{E}[e^{sX}] \mathbb{E}[e^{sY}]. \]",
        r"Let $X$ be a random variable with variance $v$. For any $v > 0$, \[ \mathrm{Var}(X) \le v. \]",
        r"Let $X$ and $Y$ be i.i.d. random variables. Then \[ \mathbb{E}[X] = \mathbb{E}[Y]. \]",
        r"Let $X$ be a random variable and $M > 0$. Then \[ \mathrm{Var}(X + M) = \mathrm{Var}(X). \]",
        r"Let $P$ and $Q$ be distributions on a finite set, and let $n \ge 1$ be an integer. Then "
        r"\[ \mathrm{TV}(P^{\otimes n}, Q^{\otimes n}) \le n\,\mathrm{TV}(P,Q). \]",
        r"Let $P_1, Q_1, P_2, Q_2$ be probability distributions. Then \[ \mathrm{KL}(P_1\times P_2\|Q_1\times Q_2) "
        r"= \mathrm{KL}(P_1\|Q_1)+\mathrm{KL}(P_2\|Q_2). \]",
        r"Let $P$ and $Q$ be probability distributions and let $f$ be a function. Then "
        r"\[ \mathrm{KL}(f(P)\|f(Q)) \le \mathrm{KL}(P\|Q). \]",
        r"For any $n$, \[ n \le n^2. \]",
        r"Let $X$ be a symmetric random variable. Then \[ \mathbb{E}[X^3] = 0. \]",
        r"Let $X_1, \dots, X_n$ be i.i.d. Then \[ \mathbb{E}[\sum_{i=1}^n X_i] = n \mathbb{E}[X_1]. \]",
        r"Let $X \sim \mathrm{Cauchy}(0, 1)$. Then \[ \Pr(X > 0) = \frac12. \]",
        r"Let $X$ be a random variable. Then \[ \mathbb{E}[X] \le B. \]",
    ],
)
def test_a_statement_with_something_unread_is_not_flagged(latex):
    assert last_step(latex, 1).slip is None


def test_what_is_known_is_taken_out_in_plain_text():
    claim = "Always(ExpectGiven(X*Y, F) == X*ExpectGiven(Y, F))"
    exist = ["Integrable(Y)", "Integrable(X*Y)"]
    assert prove(claim, assume=["Measurable(X, F)", *exist], random=["X", "Y", "F"]).verdict == "proved"
    assert prove(claim, assume=exist, random=["X", "Y", "F"]).verdict != "proved"
