"""True steps, their mutants, and what `occam-sym check` says of each."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from tests.soundness.step_printing import Printer
from tests.soundness.step_trees import Sort, Step, Tree, node, truth

REAL, NONNEGATIVE, POSITIVE, FRACTION, LARGE = (
    Sort("number", kind) for kind in ("real", "nonnegative", "positive", "fraction", "large")
)
SEQUENCE, MASSES, WEIGHTS = (Sort("sequence", kind) for kind in ("real", "nonnegative", "weights"))
RANDOM, RANDOM_FRACTION = Sort("random"), Sort("random", "fraction")
VECTOR, MATRIX, SYMMETRIC = Sort("vector"), Sort("matrix"), Sort("matrix", "symmetric")

a, b, c, n = (Tree("letter", tag=letter) for letter in "abcn")
a_i, b_i, b_j = (node("entry", x, tag=i) for x, i in ((a, "i"), (b, "i"), (b, "j")))
eq, le, sqrt, exp, log, size, larger, smaller, inner, transpose, trace, mean, variance = (
    partial(node, op)
    for op in "= <= sqrt exp log abs max min inner transpose trace mean variance".split()  # noqa: SIM905
)
total, total_j, greatest = (
    partial(node, op, tag=i) for op, i in (("sum", "i"), ("sum", "j"), ("greatest", "i"))
)
norm, norm_1, norm_max, frobenius = (partial(node, "norm", tag=kind) for kind in ("2", "1", "max", "F"))


def law(claim, *sorts, independent=False):
    return Step(claim, dict(zip("abc", sorts, strict=False)), independent)


LAWS = {
    "scalars": [
        law(eq((a + b) ** 2, a**2 + 2 * a * b + b**2), REAL, REAL),
        law(eq((a + b) * (a - b), a**2 - b**2), REAL, REAL),
        law(le(a * b, a**2 / (2 * c) + c * b**2 / 2), REAL, REAL, POSITIVE),
        law(le(sqrt(a + b), sqrt(a) + sqrt(b)), NONNEGATIVE, NONNEGATIVE),
        law(le(a**2 * b, a * b), FRACTION, NONNEGATIVE),
        law(le(log(1 + a), a), NONNEGATIVE),
        law(le(1 + a, exp(a)), REAL),
        law(le(b / (a + 1), b / 2), LARGE, POSITIVE),
        law(le(size(a * b - a * c), a * (size(b) + size(c))), POSITIVE, REAL, REAL),
    ],
    "sums": [
        law(eq(total(c * a_i + b_i), c * total(a_i) + total(b_i)), SEQUENCE, SEQUENCE, REAL),
        law(eq(total(a_i + b), total(a_i) + n * b), SEQUENCE, REAL),
        law(le(total(a_i) ** 2, n * total(a_i**2)), SEQUENCE),
        law(le(total(a_i * b_i), total(a_i)), MASSES, Sort("sequence", "fraction")),
        law(eq(total(total_j(a_i * b_j)), total(a_i) * total_j(b_j)), SEQUENCE, SEQUENCE),
        law(eq(total(a_i * (b_i - c)), total(a_i * b_i) - c), WEIGHTS, SEQUENCE, REAL),
        law(le(size(total(a_i)), total(size(a_i))), SEQUENCE),
    ],
    "vectors": [
        law(eq(norm(a - b) ** 2, norm(a) ** 2 - 2 * inner(a, b) + norm(b) ** 2), VECTOR, VECTOR),
        law(le(inner(a, b), norm(a) * norm(b)), VECTOR, VECTOR),
        law(le(transpose(a) * b, norm_1(a) * norm_max(b)), VECTOR, VECTOR),
        law(le(norm(a + c * b), norm(a) + c * norm(b)), VECTOR, VECTOR, POSITIVE),
        law(le(norm(a + b) ** 2, 2 * norm(a) ** 2 + 2 * norm(b) ** 2), VECTOR, VECTOR),
        law(eq(transpose(a) * (b + c), transpose(b) * a + transpose(a) * c), VECTOR, VECTOR, VECTOR),
    ],
    "matrices": [
        law(eq(transpose(a * b), transpose(b) * transpose(a)), MATRIX, MATRIX),
        law(eq((a + b) ** 2, a**2 + a * b + b * a + b**2), MATRIX, MATRIX),
        law(eq(trace(a * b * c), trace(c * a * b)), MATRIX, MATRIX, MATRIX),
        law(eq(inner(a * b, c), inner(b, a * c)), SYMMETRIC, VECTOR, VECTOR),
        law(eq(norm(a * b) ** 2, transpose(b) * transpose(a) * a * b), MATRIX, VECTOR),
        law(eq(frobenius(a) ** 2, trace(transpose(a) * a)), MATRIX),
    ],
    "means": [
        law(eq(mean(c * a + b), c * mean(a) + mean(b)), RANDOM, RANDOM, REAL),
        law(eq(mean(a * b), mean(a) * mean(b)), RANDOM, RANDOM, independent=True),
        law(eq(mean((a - mean(a)) ** 2), mean(a**2) - mean(a) ** 2), RANDOM),
        law(le(mean(a**2), mean(a)), RANDOM_FRACTION),
        law(le(exp(mean(a)), mean(exp(a))), RANDOM),
        law(eq(variance(a + b), variance(a) + variance(b)), RANDOM, RANDOM, independent=True),
        law(eq(variance(b * a + c), b**2 * variance(a)), RANDOM, REAL, REAL),
    ],
    "maxima": [
        law(le(greatest(a_i + b_i), greatest(a_i) + greatest(b_i)), SEQUENCE, SEQUENCE),
        law(eq(greatest(b * a_i), b * greatest(a_i)), SEQUENCE, POSITIVE),
        law(le(total(a_i * b_i), greatest(b_i)), WEIGHTS, SEQUENCE),
        law(le(greatest(a_i), total(a_i)), MASSES),
        law(eq(larger(a, b) + smaller(a, b), a + b), REAL, REAL),
        law(le(larger(mean(a), mean(b)), mean(larger(a, b))), RANDOM, RANDOM),
    ],
}
_OTHER_OPERATIONS = {"+": "-", "-": "+", "max": "min", "min": "max", "sum": "greatest", "greatest": "sum"}
_OTHER_OPERATIONS |= {"mean": "variance", "variance": "mean", "=": "<=", "<=": "=", ">=": "="}


def varied(step, random):
    """The same law, maybe with a term added to both sides, and maybe read from right to left."""
    claim = step.claim
    if claim.op == "<=" and random.random() < 0.3:
        extra = random.choice([1, 3, *(t for t in claim.args[0].walk() if t.op in ("mean", "norm", "abs"))])
        claim = le(*(side + extra for side in claim.args))
    if random.random() < 0.3:
        claim = Tree({"=": "=", "<=": ">="}[claim.op], claim.args[::-1])
    return replace(step, claim=claim)


def edits(tree, letters):
    """Every tree that is one slip of the pen away."""
    if tree.op in _OTHER_OPERATIONS:
        yield replace(tree, op=_OTHER_OPERATIONS[tree.op])
    if tree.op in ("number", "power"):
        yield replace(tree, tag=tree.tag + 1)
    if tree.op == "norm" and tree.tag != "F":
        yield from (replace(tree, tag=kind) for kind in ("1", "2", "max") if kind != tree.tag)
    if tree.op == "letter" and tree.tag in letters:
        same_shape = (x for x in letters if x != tree.tag and letters[x].shape == letters[tree.tag].shape)
        yield from (replace(tree, tag=letter) for letter in same_shape)
    if tree.op in ("*", "-", "/", "<=", ">="):
        yield replace(tree, args=tree.args[::-1])
    if tree.op in ("+", "-", "*", "power", "abs", "sqrt", "transpose"):
        yield from tree.args
    if tree.op in ("sum", "mean", "greatest") and tree.args[0].op in ("*", "+"):
        yield replace(tree.args[0], args=tuple(replace(tree, args=(arg,)) for arg in tree.args[0].args))
    for place, arg in enumerate(tree.args):
        for edited in edits(arg, letters):
            yield replace(tree, args=(*tree.args[:place], edited, *tree.args[place + 1 :]))


def other_contexts(step):
    """The same formula after other sentences: a reader that guesses a range or a sort proves these."""
    if step.independent:
        yield replace(step, independent=False)
    for letter, sort in step.sorts.items():
        if sort.kind != "real":
            yield replace(step, sorts=step.sorts | {letter: Sort(sort.shape)})
        if sort.kind in ("fraction", "large", "weights"):
            yield replace(step, sorts=step.sorts | {letter: Sort(sort.shape, "nonnegative")})
        if sort.shape == "number" and not step.independent:
            yield replace(step, sorts=step.sorts | {letter: Sort("random", sort.kind)})
    if set(step.sorts.values()) == {REAL}:
        yield replace(step, sorts=dict.fromkeys(step.sorts, MATRIX))
    for kind in ("1", "max"):
        if (claim := _in_norm(step.claim, kind)) != step.claim:
            yield replace(step, claim=claim)


def _in_norm(tree, kind):
    tag = kind if (tree.op, tree.tag) == ("norm", "2") else tree.tag
    return Tree(tree.op, tuple(_in_norm(arg, kind) for arg in tree.args), tag)


@dataclass
class Case:
    topic: str
    tex: str
    is_true: bool
    is_mutant: bool


def cases(seed, count):
    """`count` true steps, each with a mutant of its formula and, where there is one, of its context."""
    random = Random(seed)
    decks = {topic: random.sample(laws, len(laws)) for topic, laws in LAWS.items()}
    for number in range(count):
        turn, place = divmod(number, len(decks))
        topic = list(decks)[place]
        step = varied(decks[topic][turn % len(decks[topic])], random)
        yield Case(topic, Printer(step, random).paper(), is_true=True, is_mutant=False)
        slips = [replace(step, claim=claim) for claim in edits(step.claim, step.sorts)]
        for mutants in (slips, list(other_contexts(step))):
            for mutant in random.sample(mutants, len(mutants)):
                if (is_true := truth(mutant, random)) is not None:
                    yield Case(topic, Printer(mutant, random).paper(), is_true, is_mutant=True)
                    break


def checked(cases, seconds):
    """Each case with the record of its display. True and false steps get the same time.

    Each is a paper of its own, or a false step could rightly be proved from an earlier false one.
    """
    with tempfile.TemporaryDirectory() as folder:
        papers = {Path(folder, f"{number}.tex"): case for number, case in enumerate(cases)}
        for path, case in papers.items():
            path.write_text(case.tex, encoding="utf-8")
        command = ["check", *map(str, papers), "--json", "--jobs", "1", "--timeout", str(seconds)]
        run = subprocess.run([sys.executable, "-m", "occam_sym", *command], capture_output=True, text=True)
    assert run.returncode in (0, 1, 3), run.stderr or run.stdout
    records = {(Path(r["file"]).name, r["line"]): r for r in map(json.loads, run.stdout.splitlines())}
    return [(case, records[path.name, case.tex.count("\n")]) for path, case in papers.items()]


def is_wrong(case, record):
    return record["verdict"] == ("refuted" if case.is_true else "proved")
