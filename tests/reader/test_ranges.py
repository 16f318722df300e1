"""Which variables an operator binds, and over what, where its script does not say all."""

import pytest

from tests.papers import read

RANGES = {
    r"a \le \sum_{\substack{i \in A \\ 0 < \Delta_i \le b}} \Delta_i": (
        "a <= Sum(Delta_[i], (i, Where((i, Set(A)), 0 < Delta_[i] <= b)))"
    ),
    r"\sum_{i=1}^K n_i \ge \sum_{p_i > b} n_i": "Sum(n[i], (i, 1, K)) >= Sum(n[i], (i, Where((i, 1, K), p[i] > b)))",
    r"\sum_{i=1}^n \sum_{j \ne i} a_j = \sum_{i<j} a_j": (
        "Sum(Sum(a[j], (j, Where((j, 1, n), j != i))), (i, 1, n)) == "
        "Sum(Sum(a[j], (j, Where((j, 1, n), i < j))), (i, 1, n))"
    ),
    r"b_j = \sum_{i=1}^n a_i + \sum_{i \ne j} a_i": "b_j == Sum(a[i], (i, 1, n)) + sum_i_ne_j_a_i",
    r"\sum_{j \ge 1} \sum_{i \ge j} q^i = 1": "Sum(Sum(q**i, (i, j, oo)), (j, 1, oo)) == 1",
    r"\sum_{i=1}^n \sum_{j > i} a_j = 1": "Sum(Sum(a[j], (j, Where((j, 1, n), j > i))), (i, 1, n)) == 1",
    r"\sum_{o \in O} p(o) \ge \sum_{o : p(o) > 0} 1": (
        "Sum(p[o], (o, Set(O))) >= Sum(1, (o, Where((o, Set(O)), p[o] > 0)))"
    ),
    r"\inf_{a > 0, b > 0} (a + b) = 0": (
        "Inf(Inf(a + b, (b, Where((b, Reals), b > 0))), (a, Where((a, Reals), a > 0))) == 0"
    ),
    r"\inf_{a > 0, b > 0} (a + b) = b": "Inf(a + b, (a, Where((a, Where((a, Reals), a > 0)), b > 0))) == b",
    r"\sum_{i \in A, j \ne i} a_{ij} = 1": "sum_i_in_A_j_ne_i_a_i_j == 1",
    r"\inf_{\sigma^2 > 0} f(\sigma) = 0": "inf_sigma_2_gt_0_f_sigma == 0",
    r"\sum_{i=1}^n x_i \ge \max_i x_i": "Sum(x[i], (i, 1, n)) >= Sup(x[i], (i, 1, n))",
    r"\|x\|_2^2 = \sum_{i=1}^n x_i^2": "Sum(x[k]**2, (k, 1, n)) == Sum(x[i]**2, (i, 1, n))",
    r"\sum_{i \in S} a_i \le \sum_i a_i": "Sum(a[i], (i, Set(S))) <= Sum(a[i], (i, Set(range_of_i)))",
    r"\sum_{i=1}^m a_i \le \sum_{i : i > m} a_i": (
        "Sum(a[i], (i, 1, m)) <= Sum(a[i], (i, Where((i, Set(range_of_i)), i > m)))"
    ),
    r"\max_{i \le n} x_i \le 1": "Sup(x[i], (i, 1, n)) <= 1",
    r"\sum_{i \le d} \binom{n}{i} \le 1": "Sum(binomial(n, i), (i, Where((i, Set(range_of_i)), i <= d))) <= 1",
    r"\sum_{n \ge s \ge 1} a_s + b_s \le 1": "Sum(a[s] + b[s], (s, 1, n)) <= 1",
    r"\sum_{i<j<k} a_{ijk} \le 1": "sum_i_lt_j_lt_k_a_i_j_k <= 1",
    r"\max_{(a_1, \dots, a_n) \in A} \sum_{i=1}^n a_i \le 1": "Sup(Sum(a_[i, a], (i, 1, n)), (a, Set(A))) <= 1",
    r"\exists h \in H, \quad L(h) \ge c": "Exists((h, Set(H)), L[h] >= c)",
    r"a \ge 1 \implies \exists h \in H \text{ such that } L(h) \ge 1": (
        "Implies(a >= 1, Exists((h, Set(H)), L[h] >= 1))"
    ),
}


@pytest.mark.parametrize("latex", RANGES, ids=lambda latex: latex[:40])
def test_range(latex):
    assert read(latex) == [RANGES[latex]]
