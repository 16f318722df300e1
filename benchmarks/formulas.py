"""`floats.above` beside plain NumPy on a million values, and `reference.mp` at m = 1e9. Times are CPU times."""

import time

import mpmath
import numpy as np

from occam_sym import floats, reference

FORMULAS = [
    "q + sqrt(log(1/delta)/(2*m))",
    "q + sqrt(2*q*log(m*(m + 1)/delta)/m) + 2*log(m*(m + 1)/delta)/m",
    "(sqrt(q + log(2*sqrt(m)/delta)/(2*m)) + sqrt(log(2*sqrt(m)/delta)/(2*m)))**2",
    "(1 - exp(-q - log(1/delta)/m))/(1 - exp(-1))",
    "q*m + delta",
]


def seconds(function, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return min(times)


def main():
    random, size = np.random.default_rng(0), 10**6
    m = np.floor(10 ** random.uniform(2, 9, size))
    values = {
        "m": m,
        "q": np.floor(m * random.random(size) / 2) / m,
        "delta": random.uniform(1e-6, 0.1, size),
    }
    for formula in FORMULAS:
        plain = seconds(lambda text=formula: eval(text, vars(np) | values), 7)
        safe = seconds(lambda text=formula: floats.above(text, **values), 7)
        print(f"{safe / plain:5.1f} times NumPy, {1000 * safe:4.0f} ms  {formula}")
    with mpmath.workdps(50):
        for k in (0, 999, 10**6, 10**8, 5 * 10**8):
            taken = seconds(lambda k=k: reference.mp.bin_inv(10**9, k, "0.05"), 1)
            print(f"{taken:5.2f} s  reference.mp.bin_inv(10**9, {k}, 0.05) to 50 digits")


if __name__ == "__main__":
    main()
