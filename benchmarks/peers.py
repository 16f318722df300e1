"""The bounds from losses beside MAPIE and confseq, as median distances above the average loss.

Run: pip install mapie confseq; python -m benchmarks.peers
"""

import numpy as np
from mapie.risk_control.methods import compute_hoeffding_bentkus_p_value, get_r_hat_plus
from scipy.optimize import brentq

from occam_sym import bounds

DELTA, SIZE, SAMPLES, GRID = 0.05, 1000, 9, 2000
LAWS = {
    "Beta(2, 20)": lambda random: random.beta(2, 20, SIZE),
    "uniform": lambda random: random.random(SIZE),
    "Bernoulli(0.1)": lambda random: 1.0 * (random.random(SIZE) < 0.1),
}


def ours(name):
    return lambda x: bounds.get(name).floats(losses=x, delta=DELTA)


def mapie(name):
    return lambda x: get_r_hat_plus(x[:, None], np.zeros(1), "rcps", name, DELTA, None)[1][0]


def mapie_bentkus(x):
    """MAPIE gives a p-value. The bound is the least risk that it rejects."""

    def excess(risk):
        return compute_hoeffding_bentkus_p_value(np.array([x.mean()]), len(x), risk).item() - DELTA

    return brentq(excess, x.mean(), 1 - 1e-9, xtol=1e-15)


def confseq(x):
    """The upper end of the two-sided interval, which spends half of alpha on each side."""
    np.float_ = np.float64  # confseq 0.0.11 uses this name, which NumPy 2 has dropped
    from confseq.betting import betting_ci

    return betting_ci(x, alpha=2 * DELTA, breaks=GRID)[1]


PAIRS = {
    "hoeffding": mapie("hoeffding"),
    "empirical-bernstein": mapie("bernstein"),
    "hoeffding-bentkus": mapie_bentkus,
}
RADII = {
    "betting": ours("betting"),
    "confseq": confseq,
    "confseq, sorted rows": lambda x: confseq(np.sort(x)),
    "empirical-bernstein": ours("empirical-bernstein"),
    "chernoff-kl": ours("chernoff-kl"),
}


def main():
    random = np.random.default_rng(0)
    samples = {law: [draw(random) for _ in range(SAMPLES)] for law, draw in LAWS.items()}
    for name, peer in PAIRS.items():
        gap = max(abs(ours(name)(x) - peer(x)) for group in samples.values() for x in group)
        print(f"{name:22}differs from MAPIE by at most {gap:.0e}")
    print(f"{'':22}{''.join(f'{law:>16}' for law in LAWS)}")
    for name, bound in RADII.items():
        radii = (np.median([bound(x) - x.mean() for x in group]) for group in samples.values())
        print(f"{name:22}{''.join(f'{radius:16.4f}' for radius in radii)}", flush=True)


if __name__ == "__main__":
    main()
