"""kl, the binomial tail and their inverses. A factor 0 cancels a log of 0, whatever value that has."""

from occam_sym.kernel.axioms.notation import given

_BIN = "Integer(m), Integer(k), m >= 1, 0 <= p, p <= 1"
_BIN_INV = "Integer(m), Integer(k), m >= 1, 0 <= k, k <= m, 0 <= d, d <= 1"
_KL_INV = "0 <= q, q <= 1, c >= 0"

DEFINITIONS = {
    "kl": given(
        "0 <= q, q <= 1, 0 < p, p < 1", "kl(q, p) == q*(log(q) - log(p)) + (1 - q)*(log(1 - q) - log(1 - p))"
    ),
    "kl_same": given("0 <= q, q <= 1, p == q", "kl(q, p) == 0"),
    "kl_inv_range": given(_KL_INV, "And(q <= kl_inv(q, c), kl_inv(q, c) <= 1)"),
    "kl_inv_largest": given(f"{_KL_INV}, q <= p, p < 1, kl(q, p) <= c", "p <= kl_inv(q, c)"),
    "Bin": given(f"{_BIN}, k <= m", "Bin(m, k, p) == Sum(binomial(m, j)*p**j*(1 - p)**(m - j), (j, 0, k))"),
    "Bin_above": given(f"{_BIN}, k > m", "Bin(m, k, p) == 1"),
    "Bin_inv_range": given(_BIN_INV, "And(0 <= Bin_inv(m, k, d), Bin_inv(m, k, d) <= 1)"),
    "Bin_inv_largest": given(f"{_BIN_INV}, 0 <= p, p <= 1, Bin(m, k, p) >= d", "p <= Bin_inv(m, k, d)"),
}

AXIOMS = {
    "kl_inv_attained": given(f"{_KL_INV}, q < 1", "And(kl_inv(q, c) < 1, kl(q, kl_inv(q, c)) == c)"),
    "Bin_inv_attained": given(f"{_BIN_INV}, k < m", "Bin(m, k, Bin_inv(m, k, d)) == d"),
}
