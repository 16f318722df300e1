"""Time and memory against the size of a paper: reading up to 500 pages, and checking 200 steps twice.

python -m benchmarks.paper_size
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.demo import COMMAND, measure
from occam_sym.checking.paper.proposals import propose
from occam_sym.reader.paper import Paper

PROSE = r"The loss $\ell(h, z)$ of a hypothesis $h \in \cH$ lies in $[0,1]$, and we draw $m$ examples. " * 25
# Eight steps, of the kinds that real chains hold: cited, algebraic, conditional, summed, and one slip.
PAGE = r"""
\section{Part NUMBER}
\begin{theorem}
%% occam: assume m \ge NUMBER
%s
\begin{align}
  L(h) &\le \hat{L}(h) + \sqrt{\frac{\ln(NUMBER/\delta)}{2m}} \\
       &\le \hat{L}(h) + \sqrt{\frac{\ln(2 \cdot NUMBER/\delta)}{m}} \\
       &= \hat{L}(h) + \sqrt{\frac{\ln 2 + \ln NUMBER - \ln\delta}{m}} \\
  (a + NUMBER b)^2 &= a^2 + NUMBER ab + NUMBER^2 b^2 \\
       &\le \sup_{h \in \cH} R(h) \\
  \E\left[\sum_{i=1}^m (X_i + NUMBER)\right] &= \sum_{i=1}^m \E[X_i] + NUMBER m \\
       &\le m\mu + NUMBER m \\
       &= m(\mu + NUMBER).
\end{align}
\end{theorem}
"""


def paper_of(pages, folder):
    path = Path(folder, f"{pages}.tex")
    body = "".join((PAGE % PROSE).replace("NUMBER", str(n)) for n in range(2, pages + 2))
    path.write_text(r"\newcommand{\cH}{\mathcal{H}}\newcommand{\E}{\mathbb{E}}" + body)
    return path


def first_finding(command):
    """The seconds until it is printed, and the CPU seconds of the command and its workers by then."""
    started = time.perf_counter()
    with subprocess.Popen([*command, "--no-cache"], stdout=subprocess.PIPE) as process:
        line = process.stdout.readline()
        waited, parent = time.perf_counter() - started, psutil.Process(process.pid)
        spent = sum(sum(member.cpu_times()[:2]) for member in (parent, *parent.children()))
        process.terminate()
    assert line.startswith(b"slip"), line
    return waited, spent


def check(path):
    os.environ["OCCAM_SYM_CACHE"] = str(path.with_name("cache"))
    # An installed package has its bytecode, which a checkout may not.
    os.environ["PYTHONPYCACHEPREFIX"] = str(path.with_name("bytecode"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run([sys.executable, "-c", "import sympy, occam_sym.checking.paper.steps"], check=True)
    command = [COMMAND, "check", "--jobs", "2", "--fail-on", "slip", str(path)]
    figures = "{:.1f} s, {:.1f} CPU seconds, {:.0f} MB in all"
    print("importing SymPy, to compare:", figures.format(*measure([sys.executable, "-c", "import sympy"])))
    print("the first finding: {:.1f} s, {:.1f} CPU seconds".format(*first_finding(command)))
    print("checking 200 steps:", figures.format(*measure(command, status=1)))
    path.write_text("A new first line.\n" + path.read_text().replace("a^2 + 7 ab", "a^2 + 14 ab"))
    print("again, with one slip mended:", figures.format(*measure(command, status=1)))


def main():
    with tempfile.TemporaryDirectory() as folder:
        check(paper_of(25, folder))
        for pages in (50, 150, 500):
            path, start = paper_of(pages, folder), time.process_time()
            paper = Paper(path)
            read = time.process_time()
            propose(paper)
            reading, proposing = (1000 * s / pages for s in (read - start, time.process_time() - read))
            print(f"{pages} pages: reading takes {reading:.0f} ms a page, and `init` {proposing:.0f} ms more")
        print(f"at most {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
