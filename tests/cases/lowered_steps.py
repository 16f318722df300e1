"""Steps as a paper's reader lowers them: vectors by their entries, among facts that are mostly irrelevant.

Each is (name, claim, facts). X, Y, Z and L are random. A false twin's name begins with `not`.
"""

from dataclasses import replace

from occam_sym.search.conditions import requirements
from occam_sym.search.core.forms import names
from occam_sym.syntax import read_problem


def total(body, k="k"):
    return f"Sum({body}, ({k}, 1, d))"


def dot(u, v):
    return total(f"({u})*({v})")


def norm(u):
    return f"sqrt({total(f'({u})**2')})"


def norm1(u):
    return total(f"abs({u})")


def largest(u):
    return f"Sup(abs({u}), (k, 1, d))"


def vector(u):
    return f"Vector({u}, (k, 1, d))"


def steps(body):
    return f"Sum({body}, (t, 1, T))"


def each_step(fact):
    return f"ForAll((t, Reals), Implies(And(Integer(t), 1 <= t, t <= T), {fact}))"


def every(letters, fact):
    for letter in reversed(letters.split()):
        fact = f"ForAll(({letter}, Reals), {fact})"
    return fact


def sup(body):
    return f"Sup({body}, (h, Space(H)))"


def inf(body):
    return f"Inf({body}, (h, Space(H)))"


def over(body, where="S"):
    return f"Sum({body}, (i, Set({where})))"


def mean(body, law="Q"):
    return f"Expect({body}, h, {law})"


def form(u, matrix, v):
    return total(f"({u})*{total(f'({matrix})*({v})', 'j')}")


def samples(body):
    return f"Sum({body}, (i, 1, n))"


def for_each(fact, i="i", n="n"):
    return f"ForAll(({i}, Reals), Implies(And(Integer({i}), 1 <= {i}, {i} <= {n}), {fact}))"


def product(body, i="i", n="n"):
    return f"Product({body}, ({i}, 1, {n}))"


POSITIVE = [for_each("a[i] > 0"), for_each("b[i] > 0")]
NOISE = [
    *("d >= 1", "T >= 1", "n >= 1", "eta > 0", "0 < delta", "delta < 1", "sigma > 0"),
    each_step(f"reg[t] == Sum(loss[s, {vector('v[s, k]')}] - loss[s, {vector('best[k]')}], (s, 1, t))"),
    each_step(f"{norm('grad[t, k]')} <= G0"),
    every("s", "Implies(s > 0, Pr(abs(Z - Expect(Z)) > s) <= 2*exp(-2*n*s**2/sigma**2))"),
    "radius == sqrt(2*log(T/delta)/n)",
    f"Expect({sup('risk[h] - L[h]')}) <= 2*radius + eta",
]
W, NEXT = "w[t, k] - u[k]", "w[t + 1, k] - u[k]"
DESCENT = f"{norm(NEXT)}**2 <= {norm(W)}**2 - 2*eta*{dot('g[t, k]', W)} + eta**2*{norm('g[t, k]')}**2"
UPDATE = each_step("ForAll((k, 1, d), w[t + 1, k] == w[t, k] - eta*g[t, k])")
OTHERS = "Where((i, 1, n), i != j)"
SIMPLEX = [
    "ForAll((i, 1, n), And(p[i] > 0, q[i] > 0))",
    samples("p[i]") + " == 1",
    samples("q[i]") + " == 1",
]
KL = samples("p[i]*log(p[i]/q[i])")
IID = [
    "Independent(L[i], (i, 1, n))",
    for_each("Always(And(0 <= L[i], L[i] <= 1))"),
    for_each("Expect(L[i]) == mu"),
]
SIGN = [
    "Independent(L[i], (i, 1, n))",
    for_each("Always(Or(L[i] == 1, L[i] == -1))"),
    for_each("Expect(L[i]) == 0"),
]
AVG = samples("L[i]") + "/n"

STEPS = [
    # Norms and matrices
    ("outer product", f"{form('a[k]', 'x[k]*x[j]', 'a[j]')} == {dot('x[k]', 'a[k]')}**2", []),
    ("zero vector", f"Implies(ForAll((k, 1, d), g[k] == 0), {dot('x[k]', 'g[k]')} == 0)", []),
    ("triangle", f"{norm('a[k] - c[k]')} <= {norm('a[k] - b[k]')} + {norm('b[k] - c[k]')}", []),
    ("triangle of three", f"{norm('a[k] + b[k] - c[k]')} <= {norm('a[k]')} + {norm('b[k]')} + {norm('c[k]')}", []),
    ("reverse triangle", f"abs({norm('a[k]')} - {norm('b[k]')}) <= {norm('a[k] - b[k]')}", []),
    ("triangle in the 1-norm", f"{norm1('a[k] - c[k]')} <= {norm1('a[k] - b[k]')} + {norm1('c[k] - b[k]')}", []),
    ("triangle in the max-norm", f"{largest('a[k] + b[k]')} <= {largest('a[k]')} + {largest('b[k]')}", []),
    ("norm of a sum", f"{norm(steps('g[t, k]'))} <= {steps(norm('g[t, k]'))}", []),
    ("square", f"{norm('x[k] - eta*g[k]')}**2 == {norm('x[k]')}**2 - 2*eta*{dot('g[k]', 'x[k]')} + eta**2*{norm('g[k]')}**2", []),
    ("not square", f"{norm('x[k] - eta*g[k]')}**2 == {norm('x[k]')}**2 - eta*{dot('g[k]', 'x[k]')} + eta**2*{norm('g[k]')}**2", []),
    ("scaling", f"{norm('c*x[k]')} + {norm('x[k]/2')} == (abs(c) + 1/2)*{norm('x[k]')}", []),
    ("scaling the 1-norm", f"{norm1('c*x[k]')} == abs(c)*{norm1('x[k]')}", []),
    ("scaling the max-norm", f"{largest('-eta*x[k]')} == eta*{largest('x[k]')}", []),
    ("Hoelder", f"{dot('w[k]', 'x[k]')} <= {norm1('w[k]')}*{largest('x[k]')}", []),
    ("not Hoelder", f"{dot('w[k]', 'x[k]')} <= {largest('w[k]')}*{largest('x[k]')}", []),
    ("Cauchy-Schwarz", f"abs({dot('g[k]', 'x[k] - y[k]')}) <= {norm('g[k]')}*{norm('x[k] - y[k]')}", []),
    ("Cauchy-Schwarz with bounds", f"{dot('g[k]', 'x[k]')} <= B*R", [f"{norm('g[k]')} <= B", f"{norm('x[k]')} <= R"]),
    ("Young", f"{dot('g[k]', 'x[k]')} <= eta/2*{norm('g[k]')}**2 + {norm('x[k]')}**2/(2*eta)", []),
    ("two squares", f"{norm('a[k] + b[k]')}**2 <= 2*{norm('a[k]')}**2 + 2*{norm('b[k]')}**2", []),
    ("1-norm against 2-norm", f"{norm1('x[k]')} <= sqrt(d)*{norm('x[k]')}", []),
    ("max-norm against 2-norm", f"{largest('x[k]')} <= {norm('x[k]')}", []),
    ("sum of roots", f"{steps('sqrt(a[t])')} <= sqrt(T*{steps('a[t]')})", [each_step("a[t] >= 0")]),
    ("cancelling", f"{dot('a[k] - (a[k] - g[k])', 'a[k]')} == {dot('g[k]', 'a[k]')}", []),
    ("quadratic form", f"{form('x[k] + y[k]', 'A[k, j]', 'x[j] + y[j]')} == {form('x[k]', 'A[k, j]', 'x[j]')} + {form('x[k]', 'A[k, j]', 'y[j]')} + {form('x[k]', 'A[j, k]', 'y[j]')} + {form('y[k]', 'A[k, j]', 'y[j]')}", []),
    ("not symmetric", f"{form('x[k]', 'A[k, j]', 'y[j]')} == {form('y[k]', 'A[k, j]', 'x[j]')}", []),
    ("symmetric", f"{form('x[k]', 'A[k, j]', 'y[j]')} == {form('y[k]', 'A[k, j]', 'x[j]')}", ["ForAll((i, 1, d), ForAll((j, 1, d), A[i, j] == A[j, i]))"]),
    ("identity matrix", "ForAll((a, 1, d), ForAll((b, 1, d), " + f"{dot('U[a, k]', 'U[b, k]')} - eta*{form('U[a, k]', 'S[k, j]', 'U[b, j]')} == {form('U[a, k]', 'Indicator(k == j) - eta*S[k, j]', 'U[b, j]')}))", []),
    ("Laplacian", f"{form('z[k]', 'M[k, j]', 'z[j]')} == {dot('z[k]', 'z[k]')} - {form('z[k]', 'A[k, j]', 'z[j]')}", ["ForAll((i, 1, d), ForAll((j, 1, d), M[i, j] == Indicator(i == j) - A[i, j]))"]),
    ("associativity", f"{dot(total('A[1, j]*B[j, k]', 'j'), 'C[k, 2]')} == {form('A[1, k]', 'B[k, j]', 'C[j, 2]')}", []),
    ("cyclic trace", f"{total(form('A[i, k]', 'B[k, j]', 'C[j, i]'), 'i')} == {total(form('C[i, k]', 'A[k, j]', 'B[j, i]'), 'i')}", []),
    ("not cyclic", f"{total(form('A[i, k]', 'B[k, j]', 'C[j, i]'), 'i')} == {total(form('B[i, k]', 'A[k, j]', 'C[j, i]'), 'i')}", []),
    ("Gram", f"{norm(total('A[k, j]*x[j]', 'j'))}**2 == {form('x[k]', total('A[i, k]*A[i, j]', 'i'), 'x[j]')}", []),
    ("least squares", f"{norm(total('A[k, j]*x[j]', 'j') + ' - b[k]')}**2 == {norm(total('A[k, j]*x[j]', 'j'))}**2 - 2*{dot(total('A[k, j]*x[j]', 'j'), 'b[k]')} + {norm('b[k]')}**2", []),
    ("linear in a sum", f"{dot('w[k]', samples('a[i]*x[i, k]'))} == {samples('a[i]*' + dot('w[k]', 'x[i, k]'))}", []),
    ("under a sup", f"{sup('abs(' + form('Entry(h, k)', 'A[k, j] - B[k, j]', 'Entry(h, j)') + ')')} == {sup('abs(' + form('Entry(h, k)', 'A[k, j]', 'Entry(h, j)') + ' - ' + form('Entry(h, k)', 'B[k, j]', 'Entry(h, j)') + ')')}", []),
    ("equal vectors", f"f[{vector('x[k] + y[k] - y[k]')}] == f[{vector('x[k]')}]", []),
    ("not equal vectors", f"f[{vector('x[k] + y[k]')}] == f[{vector('x[k]')}]", []),
    ("a vector by its update", f"f[{vector('w[t + 1, k]')}] == f[{vector('w[t, k] - eta*g[t, k]')}]", [UPDATE, "Integer(t)", "1 <= t <= T"]),
    ("convexity at vectors", f"f[{vector('x[k]')}] - f[{vector('u[k]')}] <= {dot('df[' + vector('x[k]') + ', k]', 'x[k] - u[k]')}", [every("a b", f"f[{vector('Entry(b, k)')}] >= f[{vector('Entry(a, k)')}] + {dot('df[' + vector('Entry(a, k)') + ', k]', 'Entry(b, k) - Entry(a, k)')}")]),
    # Sums under facts about every index
    ("one step", DESCENT, [UPDATE, "Integer(t)", "1 <= t <= T"]),
    ("sum of steps", f"{steps(dot('g[t, k]', W))} <= {steps(f'({norm(W)}**2 - {norm(NEXT)}**2)/(2*eta)')} + eta/2*{steps(norm('g[t, k]') + '**2')}", [every("t", DESCENT)]),
    ("not sum of steps", f"{steps(dot('g[t, k]', W))} <= {steps(f'({norm(W)}**2 - {norm(NEXT)}**2)/(2*eta)')} + eta/4*{steps(norm('g[t, k]') + '**2')}", [every("t", DESCENT)]),
    ("telescope", f"{steps(f'{norm(W)}**2 - {norm(NEXT)}**2')} <= {norm('w[1, k] - u[k]')}**2", []),
    ("regret", f"{steps(dot('g[t, k]', W))} <= {norm('w[1, k] - u[k]')}**2/(2*eta) + eta*T*B**2/2", [each_step(DESCENT), each_step(f"{norm('g[t, k]')} <= B")]),
    ("bounded gradients", f"eta/2*{steps(norm('grad[t, k]') + '**2')} <= eta*T*G0**2/2", []),
    ("telescoping logs", f"{steps('log(V[t + 1]/V[t])')} == log(V[T + 1]) - log(V[1])", [every("t", "V[t] > 0")]),
    ("last term", f"Sum(a[t], (t, 1, T + 1)) == {steps('a[t]')} + a[T + 1]", []),
    ("shift", f"Sum(a[t + 1], (t, 0, T - 1)) == {steps('a[t]')}", []),
    ("one term", f"a[j] <= {steps('a[t]')}", [each_step("a[t] >= 0"), "Integer(j)", "1 <= j <= T"]),
    ("definition under a sum", f"{steps('r[t]')} == {steps('a[t]')} - T*c", [every("t", "r[t] == a[t] - c")]),
    ("definition of a sum", f"reg[T] == {steps(f'''loss[t, {vector('v[t, k]')}]''')} - {steps(f'''loss[t, {vector('best[k]')}]''')}", []),
    ("definition at a sum", "f[a + b] - f[a - b] == 4*a*b", [every("x", "f[x] == x**2")]),
    ("equal arguments", "Implies(x == y, f[x] == f[y])", []),
    ("lemma at other values", f"{steps('f[2*a[t], t]')} <= 2*{steps('a[t]')} + T", [every("x s", "Implies(x > 0, f[x, s] <= x + 1)"), each_step("a[t] > 0")]),
    ("not lemma out of range", f"{steps('f[2*a[t], t]')} <= 2*{steps('a[t]')} + T", [every("x s", "Implies(x > 0, f[x, s] <= x + 1)")]),
    ("pairs", "Sum(Sum(a[i] - a[j], (j, 1, 2)), (i, 1, 2)) <= 4", [every("i j", "a[i] <= a[j] + 1")]),
    ("elementary under a sum", f"{steps('log(1 + eta*a[t])')} <= eta*{steps('a[t]')}", [each_step("a[t] >= 0")]),
    ("exponential weights", f"log({samples('p[i]*exp(-eta*a[i])')}) <= log({samples('p[i]*(1 - eta*a[i] + eta**2*a[i]**2)')})", [*SIMPLEX, "ForAll((i, 1, n), a[i] >= 0)"]),
    ("sample variance", f"{samples('(x[i] - m)**2')} == {samples('x[i]**2')} - n*m**2", [f"m == {samples('x[i]')}/n"]),
    ("product of exponentials", f"Product(exp(eta*a[t]), (t, 1, T)) == exp(eta*{steps('a[t]')})", []),
    ("log of a product", f"log(Product(a[t], (t, 1, T))) == {steps('log(a[t])')}", [each_step("a[t] > 0")]),
    ("products by factors", "Product(1 + a[t], (t, 1, T)) <= Product(exp(a[t]), (t, 1, T))", [each_step("a[t] >= 0")]),
    ("inverse roots", f"{steps('c/sqrt(t)')} <= 2*c*sqrt(T)", ["c > 0"]),
    ("self-normalised sum", f"{steps('a[t]/sqrt(Sum(a[s], (s, 1, t)))')} <= 2*sqrt({steps('a[t]')})", [each_step("a[t] > 0")]),
    # Suprema
    ("sup of a multiple", f"Expect({sup('2*X*f[h]')}) == 2*Expect({sup('X*f[h]')})", []),
    ("signs", f"{norm('w[k]')} + abs(K) + {over('1')} + Expect(X**2) + {sup('abs(f[h])')} >= Pr(Y > 0) - 1", []),
    ("sup by bodies", f"{sup('f[h] + 1')} <= {sup('2 + f[h]')}", []),
    ("sup of an affine map", f"{sup('2*f[h] + c')} == 2*{sup('f[h]')} + c", []),
    ("not sup of any multiple", f"{sup('c*f[h]')} == c*{sup('f[h]')}", []),
    ("sup of a sum", f"{sup('f[h] + g[h]')} <= {sup('f[h]')} + {sup('g[h]')}", []),
    ("not sup of a sum", f"{sup('f[h] + g[h]')} == {sup('f[h]')} + {sup('g[h]')}", []),
    ("sup of a difference", f"{sup('f[h]')} - {sup('g[h]')} <= {sup('f[h] - g[h]')}", []),
    ("distance of sups", f"abs({sup('f[h]')} - {sup('g[h]')}) <= {sup('abs(f[h] - g[h])')}", []),
    ("inf by sup", f"{inf('f[h]')} == -{sup('-f[h]')}", []),
    ("inf below sup", f"{inf('f[h]')} <= {sup('f[h]')}", []),
    ("sup of a definition", f"{sup('f[h]')} == 2*{sup('g[h]')}", [every("h", "f[h] == 2*g[h]")]),
    ("sup against a value", "Sup(f[x], (x, Where((x, Reals), And(0 <= x, x <= 1)))) >= f[0]", []),
    ("not sup against a value outside", "Sup(f[x], (x, Where((x, Reals), And(0 <= x, x <= 1)))) >= f[2]", []),
    ("sup against a member", f"f[a] - g[a] + g[b] - f[b] <= 2*{sup('abs(f[h] - g[h])')}", ["In(a, Space(H))", "In(b, Space(H))"]),
    ("sup against a bound", f"{sup('f[h]')} <= c + 1", ["ForAll((h, Space(H)), f[h] <= c)"]),
    ("not sup strictly", f"{sup('f[h]')} < 1", ["ForAll((h, Space(H)), f[h] < 1)"]),
    ("sup of a mean", f"{sup('Expect(L[h])')} <= Expect({sup('L[h]')})", []),
    ("not mean of a sup", f"Expect({sup('L[h]')}) <= {sup('Expect(L[h])')}", []),
    ("mean against sup", f"{mean('f[h]')} <= Sup(f[h], (h, Q))", []),
    ("sup of a sum over steps", f"{sup(steps('f[h, t]'))} <= {steps(sup('f[h, t]'))}", []),
    ("max against sum", f"Sup(exp(a[i]), (i, 1, n)) <= {samples('exp(a[i])')}", []),
    ("sum against max", f"{samples('a[i]')} <= n*Sup(a[i], (i, 1, n))", []),
    ("average against max", f"{samples('p[i]*a[i]')} <= Sup(a[i], (i, 1, n))", SIMPLEX),
    ("exp of a max", "exp(eta*Sup(a[i], (i, 1, n))) == Sup(exp(eta*a[i]), (i, 1, n))", []),
    ("log-sum-exp from below", f"Sup(a[i], (i, 1, n)) <= log({samples('exp(eta*a[i])')})/eta", []),
    ("log-sum-exp from above", f"log({samples('exp(a[i])')}) <= Sup(a[i], (i, 1, n)) + log(n)", []),
    ("minimax", "Sup(Inf(f[x, y], (y, Space(B))), (x, Space(A))) <= Inf(Sup(f[x, y], (x, Space(A))), (y, Space(B)))", []),
    ("sup over a part", f"Sup(f[h], (h, Where((h, Space(H)), g[h] <= 1))) <= {sup('f[h]')}", []),
    ("closed sup", "Sup(a*x - x**2*sigma/2, (x, Reals)) == a**2/(2*sigma)", []),
    ("closed inf", "Inf(a/x + b*x, (x, Where((x, Reals), x > 0))) == 2*sqrt(a*b)", ["a > 0", "b > 0"]),
    # Sets
    ("size times a constant", f"{over('2*c')} == 2*c*{over('1')}", []),
    ("size times a bound", f"{over('a[i]')} <= B*{over('1')}", ["ForAll((i, Set(S)), a[i] <= B)"]),
    ("linear over a set", f"{over('a[i] + 2*b[i]')} == {over('a[i]')} + 2*{over('b[i]')}", []),
    ("subset", f"{over('a[i]**2')} <= {over('a[i]**2', 'U')}", ["ForAll((i, Set(S)), In(i, Set(U)))"]),
    ("not any set", f"{over('a[i]**2')} <= {over('a[i]**2', 'U')}", []),
    ("subset of a range", f"{over('a[i]**2')} <= {samples('a[i]**2')}", ["ForAll((i, Set(S)), In(i, Range(1, n)))"]),
    ("all but one", f"{samples('a[i]')} == a[j] + Sum(a[i], (i, {OTHERS}))", ["Integer(j)", "1 <= j <= n"]),
    ("split by a condition", f"{samples('a[i]')} == Sum(a[i], (i, Where((i, 1, n), b[i] > c))) + Sum(a[i], (i, Where((i, 1, n), b[i] <= c)))", []),
    ("small terms", "Sum(a[i]*b[i], (i, Where((i, 1, n), b[i] <= c))) <= c*" + samples("a[i]"), ["c >= 0", every("i", "a[i] >= 0")]),
    ("counting", f"Sum(1, (i, Where((i, 1, n), b[i] > c))) == {samples('Indicator(b[i] > c)')}", []),
    # Integrals and derivatives
    ("same integrand", "Integral(f[x] + x - x, (x, 0, 1)) == Integral(f[x], (x, 0, 1))", []),
    ("integrals by bodies", "Integral(2*f[x], (x, 0, 1)) <= Integral(f[x]**2 + 1, (x, 0, 1))", []),
    ("linear integral", "Integral(f[x] + c*g[x], (x, Space(mu))) == Integral(f[x], (x, Space(mu))) + c*Integral(g[y], (y, Space(mu)))", []),
    ("bounded integrand", "Integral(f[x], (x, 0, T)) <= B*T", [every("x", "f[x] <= B")]),
    ("split interval", "Integral(f[x], (x, 0, 2)) == Integral(f[x], (x, 0, 1)) + Integral(f[x], (x, 1, 2))", []),
    ("explicit integral", "Integral(x, (x, 0, 1)) == 1/2", []),
    ("not explicit integral", "Integral(x, (x, 0, 1)) == 1/3", []),
    ("integral of a root", "Integral(1/sqrt(x), (x, 0, T)) == 2*sqrt(T)", []),
    ("improper integral", "Integral(exp(-eta*x), (x, 0, oo)) == 1/eta", []),
    ("Gaussian tail", "Integral(x*exp(-x**2/2), (x, a, oo)) == exp(-a**2/2)", ["a > 0"]),
    ("derivative", "Derivative(log(1 + exp(x)), x) == exp(x)/(1 + exp(x))", []),
    ("not derivative", "Derivative(log(1 + exp(x)), x) == 1/(1 + exp(x))", []),
    ("derivative of a definition", "Derivative(f[y], y, x) == c - x*sigma", [every("y", "f[y] == c*y - y**2*sigma/2")]),
    ("second derivative", "Derivative(Derivative(x*log(x), x), x) == 1/x", ["x > 0"]),
    ("derivative of a sum", f"Derivative({samples('(a[i] - x)**2')}, x) == 2*n*x - 2*{samples('a[i]')}", []),
    ("circle", "sin(x)**2 + cos(x)**2 + NormalCDF(x) + NormalCDF(-x) == 2", []),
    ("Gamma", "GammaFunction(x + 2) == x*(x + 1)*GammaFunction(x)", ["x > 0"]),
    # Means and events
    ("means by bodies", f"{mean('2*f[h]*g')} <= {mean('f[h]**2 + g**2')} + 1", []),
    ("equal events", "Pr(2*f[x] >= 2, x, Q) == Pr(1 - f[x] <= 0, x, Q)", []),
    ("two events", "Pr(Or(X == 1, Y == 1)) <= Pr(X == 1) + Pr(Y == 1)", []),
    ("complement", "Pr(X <= c) == 1 - Pr(X > c)", []),
    ("split by an event", "Pr(X > c) <= Pr(And(X > c, Y == 1)) + Pr(Not(Y == 1))", []),
    ("mean on an event", "Expect(X) <= Expect(X*Indicator(Y == 1)) + B*Pr(Y != 1)", ["Always(X <= B)"]),
    ("union", "Pr(Exists((t, 1, oo), L[t] > b[t])) <= Sum(Pr(L[t] > b[t]), (t, 1, oo))", []),
    ("union of a max", f"Pr(Sup(L[i], (i, 1, n)) > c) <= {samples('Pr(L[i] > c)')}", []),
    ("union with a bound", "Pr(Exists((t, 1, T), L[t] > b[t])) <= delta", [each_step("Pr(L[t] > b[t]) <= delta/T")]),
    ("tail at a value", "Pr(abs(Z - Expect(Z)) > sigma*sqrt(log(2/delta)/(2*n))) <= delta", []),
    ("variance", "Expect((X - Expect(X))**2) == Expect(X**2) - Expect(X)**2", []),
    ("shifted variance", "Expect((X + b - Expect(X + b))**2) == Expect((X - Expect(X))**2)", []),
    ("Markov", "Pr(exp(eta*X) >= exp(eta*c)) <= Expect(exp(eta*X))/exp(eta*c)", []),
    ("Chernoff", "Pr(X >= c) <= exp(-eta*c)*Expect(exp(eta*X))", []),
    ("Chebyshev", "Pr(abs(X - Expect(X)) >= sigma) <= Expect((X - Expect(X))**2)/sigma**2", []),
    ("Jensen for exp", f"exp(eta*Expect({sup('L[h]')})) <= Expect(exp(eta*{sup('L[h]')}))", []),
    ("Jensen for log", f"{mean('log(f[h])')} <= log({mean('f[h]')})", []),
    ("not Jensen", f"{mean('log(f[h])')} >= log({mean('f[h]')})", []),
    ("Jensen for a root", f"Expect({norm('L[k]')}) <= sqrt(Expect({norm('L[k]')}**2))", []),
    ("Jensen for abs", "abs(Expect(X - Y)) <= Expect(abs(Y - X))", []),
    ("mean of a sum", f"Expect({steps('L[t] - a[t]')}) == {steps('Expect(L[t])')} - {steps('a[t]')}", []),
    ("exchange of means", f"Expect({mean('exp(L[h])')}) == {mean('Expect(exp(L[h]))')}", []),
    ("lemma under means", f"log(Expect({mean('exp(n*L[h])')}))/n <= log(Expect({mean('exp(n*f[h]*Y)')}))/n", [every("h", "Always(L[h] <= f[h]*Y)")]),
    ("a large common part", f"Expect({sup(mean('log(1 + exp(' + dot('L[k]', 'x[k]') + '))') + ' - f[h]')}) + 2*a*b <= a**2 + b**2 + Expect({sup(mean('log(1 + exp(' + dot('L[k]', 'x[k]') + '))') + ' - f[h]')})", []),
    ("maximal inequality", "Expect(Sup(L[i], (i, 1, n))) <= log(n)/eta + eta*sigma**2/2", [every("s", "ForAll((i, 1, n), Expect(exp(s*L[i])) <= exp(s**2*sigma**2/2))")]),
    # Divergences
    ("Gibbs", f"{KL} >= 0", SIMPLEX),
    ("cross entropy", f"{KL} == {samples('p[i]*log(p[i])')} - {samples('p[i]*log(q[i])')}", SIMPLEX),
    ("chi-square", f"{KL} <= {samples('(p[i] - q[i])**2/q[i]')}", SIMPLEX),
    ("Pinsker", f"{samples('abs(p[i] - q[i])')}/2 <= sqrt({KL}/2)", SIMPLEX),
    ("not Pinsker", f"{samples('abs(p[i] - q[i])')} <= sqrt({KL}/2)", SIMPLEX),
    ("Donsker-Varadhan", f"{samples('p[i]*f[i]')} <= {KL} + log({samples('q[i]*exp(f[i])')})", SIMPLEX),
    # Bandits, optimisation and PAC-Bayes
    ("bonferroni", "Pr(And(X == 1, Y == 1)) >= 1 - Pr(Not(X == 1)) - Pr(Not(Y == 1))", []),
    ("total probability", "Pr(X == 1) == Pr(And(X == 1, Y == 1))/Pr(Y == 1)*Pr(Y == 1) + Pr(And(X == 1, Not(Y == 1)))", ["Pr(Y == 1) > 0"]),
    ("bayes", "Pr(And(X == 1, Y == 1))/Pr(Y == 1) == Pr(And(Y == 1, X == 1))/Pr(X == 1)*Pr(X == 1)/Pr(Y == 1)", ["Pr(Y == 1) > 0", "Pr(X == 1) > 0"]),
    ("conditional below one", "Pr(And(X > c, Y == 1))/Pr(Y == 1) <= 1", ["Pr(Y == 1) > 0"]),
    ("variance of difference", "Expect((X - Y - Expect(X - Y))**2) == Expect((X - Expect(X))**2) + Expect((Y - Expect(Y))**2) - 2*Expect((X - Expect(X))*(Y - Expect(Y)))", []),
    ("bias variance", "Expect((X - c)**2) == Expect((X - Expect(X))**2) + (Expect(X) - c)**2", []),
    ("variance of bounded", "Expect((X - Expect(X))**2) <= Expect(X)", ["Always(And(0 <= X, X <= 1))"]),
    ("popoviciu", "Expect((X - Expect(X))**2) <= 1/4", ["Always(And(0 <= X, X <= 1))"]),
    ("second moment", "Expect(X)**2 <= Expect(X**2)", []),
    ("rademacher mgf", "Expect(exp(c*X)) <= exp(c**2/2)", ["Always(Or(X == 1, X == -1))", "Expect(X) == 0"]),
    ("rademacher cosh", "Expect(exp(c*X)) == (exp(c) + exp(-c))/2", ["Always(Or(X == 1, X == -1))", "Pr(X == 1) == 1/2"]),
    ("bernoulli mgf", "Expect(exp(c*X)) == 1 - p + p*exp(c)", ["Always(Or(X == 0, X == 1))", "Expect(X) == p"]),
    ("hoeffding", f"Pr({AVG} - mu >= sqrt(log(1/delta)/(2*n))) <= delta",IID),
    ("two sided hoeffding", f"Pr(abs({AVG} - mu) >= eta) <= 2*exp(-2*n*eta**2)",IID),
    ("mean of average", f"Expect({AVG}) == mu",IID),
    ("independent mgf", f"Expect(exp(eta*{samples('L[i]')})) == Product(Expect(exp(eta*L[i])), (i, 1, n))",IID[:1]),
    ("massart", f"Expect(Sup({samples('L[i]*A[h, i]')}/n, (h, 1, T))) <= r*sqrt(2*log(T))/n", [*SIGN,"r > 0", for_each(norm('A[h, k]').replace(', d)',', n)')+" <= r", "h", "T")]),
    ("subgaussian max", "Expect(Sup(L[i], (i, 1, n))) <= sigma*sqrt(2*log(n))", [every("s", for_each("Expect(exp(s*L[i])) <= exp(s**2*sigma**2/2)"))]),
    ("truncation", "Expect(X*Indicator(Y <= c)) == Expect(X) - Expect(X*Indicator(Y > c))", []),
    ("markov pointwise", "Always(c*Indicator(X >= c) <= X*Indicator(X >= c))", []),
    ("second order markov", "Pr(1 - Pr(f[h, x] == 1, h, Q) >= 1/2, x, P) <= 4*Expect((1 - Pr(f[h, x] == 1, h, Q))**2, x, P)", []),
    ("margin events", "Pr(1 - 2*(Pr(f[h, x] == 1, h, Q) - 1/2) >= 1, x, P) == Pr(1 - Pr(f[h, x] == 1, h, Q) >= 1/2, x, P)", []),
    ("exp both sides", "Pr(X - log(Y) <= log(c/delta)) == Pr(exp(X)/Y <= c/delta)", ["Always(Y > 0)", "c > 0"]),
    ("complement bound", "Pr(X <= c) >= 1 - delta", ["Pr(X > c) <= delta"]),
    ("two good events", "Pr(X + Y <= a + b) >= 1 - 2*delta", ["Pr(X <= a) >= 1 - delta", "Pr(Y <= b) >= 1 - delta"]),
    ("weaker event", "Pr(X <= 2*c + 1) >= 1 - delta", ["Pr(X <= c) >= 1 - delta", "c >= 0"]),
    ("all good", "Pr(ForAll((i, 1, n), L[i] <= c)) >= 1 - n*delta", [for_each("Pr(L[i] > c) <= delta")]),
    ("union over a set", "Pr(Exists((h, Set(S)), abs(L[h]) > eta)) <= Sum(Pr(abs(L[h]) > eta), (h, Set(S)))", []),
    ("max of means", "Sup(Expect(f[a, x]/g[x], x, P), (a, Set(S))) <= Sup(Expect(f[a, x]/(e[a]*f[a, x]), x, P), (a, Set(S)))", [every("a x", "And(f[a, x] > 0, e[a] > 0, g[x] >= e[a]*f[a, x])")]),
    ("cancel in max", "Sup(Expect(f[a, x]/(e[a]*f[a, x]), x, P), (a, Set(S))) == Sup(1/e[a], (a, Set(S)))", [every("a x", "And(f[a, x] > 0, e[a] > 0)")]),
    ("convex max", f"{sup('c*f[h] + (1 - c)*g[h]')} <= c*{sup('f[h]')} + (1 - c)*{sup('g[h]')}", ["0 <= c <= 1"]),
    ("regret split", "Sum(D[i]*N[i], (i, Where((i, 1, n), D[i] > 0))) <= Sum(c*N[i], (i, Where((i, 1, n), D[i] < c))) + Sum(D[i]*N[i], (i, Where((i, 1, n), D[i] >= c)))", ["c > 0", for_each("N[i] >= 0")]),
    ("pulls", "Sum(c*N[i], (i, Where((i, 1, n), D[i] < c))) <= c*T", ["c > 0", for_each("N[i] >= 0"), samples("N[i]")+" == T"]),
    ("gap bound", "Sum(16/D[i]*log(2*n/(D[i]*delta)), (i, Where((i, 1, n), D[i] >= c))) <= 16*n/c*log(2*n/(c*delta))", ["0 < c <= 1", for_each("And(D[i] > 0, D[i] <= 1)")]),
    ("running mean", f"{samples('x[i]')}/n == (n - 1)/n*(Sum(x[i], (i, 1, n - 1))/(n - 1)) + x[n]/n", ["n >= 2"]),
    ("log likelihood", f"log(K) == {samples('log(p[x[i]])')}", ["K == Product(p[x[i]], (i, 1, n))", every("y", "p[y] > 0")]),
    ("gaussian likelihood", f"log(Product(exp(-(x[i] - m)**2/(2*sigma**2))/sqrt(2*pi*sigma**2), (i, 1, n))) == -n/2*log(2*pi*sigma**2) - {samples('(x[i] - m)**2')}/(2*sigma**2)", []),
    ("alpha algebra", "th/m*(e - m)/(u - m) + (u - e)/(u - m) == e*((th/m - 1)/(u - m)) + (u - th)/(u - m)", ["0 < m < u"]),
    ("importance weights", "Sum(u[i]/U*A[i]*U/(u[i]*N), (i, Set(S))) == Sum(A[i], (i, Set(S)))/N", [every("i", "u[i] > 0"), "U > 0", "N > 0"]),
    ("dual norm", f"{dot('w[k]','w[k]')} == Sum(Sum(l[i]*l[j]*{dot('x[i, k]','x[j, k]')}, (j, 1, n)), (i, 1, n))", [for_each("w[k] == "+samples("l[i]*x[i, k]"), "k", "d")]),
    ("density split", "Integral(x*p[x], (x, 1/8, 1)) <= Integral(p[x], (x, 1/8, 1))", [every("x", "p[x] >= 0")]),
    ("hellinger", f"{samples('(sqrt(p[i]) - sqrt(q[i]))**2')} == 2 - 2*{samples('sqrt(p[i]*q[i])')}",SIMPLEX),
    ("tv bounded", f"{samples('p[i]*f[i]')} - {samples('q[i]*f[i]')} <= {samples('abs(p[i] - q[i])')}", [*SIMPLEX,for_each("And(-1 <= f[i], f[i] <= 1)")]),
    ("overlap", f"{samples('min(p[i], q[i])')} == 1 - {samples('abs(p[i] - q[i])')}/2",SIMPLEX),
    ("entropy", f"-{samples('p[i]*log(p[i])')} <= log(n)",SIMPLEX),
    ("bretagnolle", f"{samples('abs(p[i] - q[i])')}/2 <= 1 - exp(-{KL})/2",SIMPLEX),
    ("kl product", f"Sum(Sum(p[i]*p[j]*log(p[i]*p[j]/(q[i]*q[j])), (j, 1, n)), (i, 1, n)) == 2*{KL}",SIMPLEX),
    ("log sum", f"{samples('a[i]*log(a[i]/b[i])')} >= {samples('a[i]')}*log({samples('a[i]')}/{samples('b[i]')})", [for_each("And(a[i] > 0, b[i] > 0)")]),
    ("elbo", f"log({samples('f[i]')}) >= {samples('q[i]*log(f[i]/q[i])')}", [*SIMPLEX,for_each("f[i] > 0")]),
    ("softmax sums to one", f"{samples('p[i]')} == 1", [for_each("p[i] == exp(a[i])/Sum(exp(a[j]), (j, 1, n))")]),
    ("hedge potential", f"log(Wn/W) == log({samples('p[i]*exp(-eta*l[i])')})", [f"W == {samples('w[i]')}", f"Wn == {samples('w[i]*exp(-eta*l[i])')}", for_each("w[i] > 0"), for_each("p[i] == w[i]/W")]),
    ("hedge linear", f"log({samples('p[i]*(1 - eta*l[i])')}) <= -eta*{samples('p[i]*l[i]')}", [*SIMPLEX,for_each("And(0 <= l[i], l[i] <= 1)"), "eta < 1"]),
    ("descent lemma", f"fy <= fx - {total('g[k]**2')}/(2*K)", ["K > 0", for_each("y[k] == x[k] - g[k]/K", "k", "d"), f"fy <= fx + {dot('g[k]','y[k] - x[k]')} + K/2*{total('(y[k] - x[k])**2')}"]),
    ("three point", f"2*{dot('a[k] - b[k]','b[k] - c[k]')} == {total('(a[k] - c[k])**2')} - {total('(a[k] - b[k])**2')} - {total('(b[k] - c[k])**2')}", []),
    ("tuning", "D**2/(2*r) + r*T*G**2/2 == D*G*sqrt(T)", ["D > 0", "G > 0", "r == D/(G*sqrt(T))"]),
    ("sqrt split", "sqrt(2*(V + c)*l/n) <= sqrt(2*V*l/n) + sqrt(2*c*l/n)", ["V >= 0", "c >= 0", "l > 0"]),
    ("contraction", "e[T] <= r**T*e[0]", ["0 < r < 1", every("t", "Implies(And(Integer(t), t >= 0), e[t + 1] <= r*e[t])")]),
    ("unrolled sum", f"e[T] <= e[0] + {steps('a[t]')}", [each_step("e[t] <= e[t - 1] + a[t]")]),
    ("log potential", f"{steps('a[t]/(1 + Sum(a[s], (s, 1, t)))')} <= log(1 + {steps('a[t]')})", [each_step("a[t] >= 0")]),
    ("geometric", "Sum(g**t*r[t], (t, 0, oo)) <= 1/(1 - g)", ["0 < g < 1", every("t", "And(0 <= r[t], r[t] <= 1)")]),
    ("harmonic", f"{steps('c/t')} <= c*(1 + log(T))", ["c > 0"]),
    ("swap triangle", f"{steps('Sum(a[s], (s, 1, t))')} == {steps('(T - t + 1)*a[t]')}", []),
    ("bellman", f"abs(Sup(r[a] + g*{samples('p[a, i]*V[i]')}, (a, Set(S))) - Sup(r[a] + g*{samples('p[a, i]*W[i]')}, (a, Set(S)))) <= g*Sup(abs(V[i] - W[i]), (i, 1, n))", ["g > 0", every("a i", "p[a, i] >= 0"), every("a", samples("p[a, i]")+" == 1")]),
    ("sigmoid", "Derivative(s[y], y, x) == s[x]*(1 - s[x])", [every("y", "s[y] == 1/(1 + exp(-y))")]),
    ("cos bound", "cos(x) >= 1 - x**2/2", []),
    ("uniform variance", "Integral(x**2/(b - a), (x, a, b)) - Integral(x/(b - a), (x, a, b))**2 == (b - a)**2/12", ["a < b"]),
    ("exponential mean", "Integral(x*eta*exp(-eta*x), (x, 0, oo)) == 1/eta", []),
    ("erm", f"R[a] - R[b] <= 2*{sup('abs(R[h] - Rh[h])')}", ["In(a, Space(H))", "In(b, Space(H))", "ForAll((h, Space(H)), Rh[a] <= Rh[h])"]),
    ("abs of sum", f"abs({samples('a[i]*x[i]')}) <= B*{samples('abs(a[i])')}", [for_each("abs(x[i]) <= B")]),
    ("ucb", "mu[s] - mu[a] <= 2*sqrt(2*log(T)/N[a])", [every("i", "N[i] >= 1"), every("i", "abs(m[i] - mu[i]) <= sqrt(2*log(T)/N[i])"), every("i", "m[i] + sqrt(2*log(T)/N[i]) <= m[a] + sqrt(2*log(T)/N[a])")]),
    ("pigeonhole", f"{samples('sqrt(N[i])')} <= sqrt(n*T)", [for_each("N[i] >= 0"), samples("N[i]")+" == T"]),
    ("mean by cases", "Expect(X) <= c + B*delta", ["Always(X <= B)", "Pr(X > c) <= delta", "c >= 0", "B >= 0"]),
    # Products, counts and second moments
    ("product merge", f"{product('a[i]')}*{product('b[i]')} == {product('a[i]*b[i]')}", []),
    ("product quotient", f"{product('a[i]')}/{product('b[i]')} == {product('a[i]/b[i]')}", POSITIVE),
    ("product constant out", f"{product('c*a[i]')} == c**n*{product('a[i]')}", ["c > 0"]),
    ("product last", f"{product('a[i]',n='n + 1')} == a[n + 1]*{product('a[i]')}", []),
    ("product powers", f"{product('p**x[i]*(1 - p)**(1 - x[i])')} == p**{samples('x[i]')}*(1 - p)**(n - {samples('x[i]')})", ["0 < p < 1"]),
    ("product below power", f"{product('a[i]')} <= (1 - eta)**n", [for_each("And(0 <= a[i], a[i] <= 1 - eta)")]),
    ("product below exp", f"{product('1 - a[i]')} <= exp(-{samples('a[i]')})", [for_each("And(0 <= a[i], a[i] <= 1)")]),
    ("product telescopes", f"{product('a[i]/a[i - 1]')} == a[n]/a[0]", [every("i", "a[i] > 0")]),
    ("posterior", f"{product(product('m[k]**x[i, k]','k','d'))}*{product('m[k]**(a[k] - 1)','k','d')} == {product('m[k]**('+samples('x[i, k]')+' + a[k] - 1)','k','d')}", [every("k", "m[k] > 0")]),
    ("power sum", "Sum((1 - e[h])**n, (h, Set(S))) <= Sum(1, (h, Set(S)))*exp(-eta*n)", ["ForAll((h, Set(S)), And(eta <= e[h], e[h] <= 1))"]),
    ("log of ratio mean", f"{mean('log(p[h]/(q[h]*c))')} == {mean('log(p[h]/q[h])')} - log(c)", [every("h", "And(p[h] > 0, q[h] > 0)"), "c > 0"]),
    ("log markov", f"log({mean('exp(f[h])')}/delta) == log({mean('exp(f[h])')}) + log(1/delta)", []),
    ("nested means", f"Expect({mean('f[h]*X + g[h]')}) == Expect(X)*{mean('f[h]')} + {mean('g[h]')}", []),
    ("tandem", f"{mean('f[h]')}**2 == Expect(Expect(f[h]*f[k], k, Q), h, Q)", []),
    ("disagreement", "Expect(Expect(Indicator(f[h] != f[k]), k, Q), h, Q) == (1 - Expect(f[h], h, Q)**2)/2", [every("h", "Or(f[h] == 1, f[h] == -1)")]),
    ("indicator to sign", "Pr(f[h]*y == -1, h, Q) == (1 - y*Expect(f[h], h, Q))/2", [every("h", "Or(f[h] == 1, f[h] == -1)"), "Or(y == 1, y == -1)"]),
    ("cantelli", "Pr(X <= 0) <= 1 - Expect(X)**2/Expect(X**2)", ["Expect(X) > 0", "Expect(X**2) > 0"]),
    ("cs for means", "Expect(X*Y) <= sqrt(Expect(X**2))*sqrt(Expect(Y**2))", []),
    ("cs indicator", "Expect(X*Indicator(Y > c)) <= sqrt(Expect(X**2)*Pr(Y > c))", []),
    ("independent product", "Expect(X*Y) == Expect(X)*Expect(Y)", ["Independent(X, Y)"]),
    ("variance of sum", f"Expect({samples('L[i]')}**2) == {samples('Expect(L[i]**2)')}", ["Independent(L[i], (i, 1, n))", for_each("Expect(L[i]) == 0")]),
    ("counts", f"Sum({steps('Indicator(A[t] == i)')}, (i, 1, n)) == T", [each_step("And(Integer(A[t]), 1 <= A[t], A[t] <= n)")]),
    ("regret decomposition", f"{steps('D[A[t]]')} == Sum(D[i]*{steps('Indicator(A[t] == i)')}, (i, 1, n))", [each_step("And(Integer(A[t]), 1 <= A[t], A[t] <= n)")]),
    ("indicator split", f"{steps('Indicator(A[t] == 1)')} <= {steps('Indicator(And(A[t] == 1, N[t] <= u))')} + {steps('Indicator(N[t] > u)')}", []),
    ("expected count", f"Expect({steps('Indicator(L[t] > c)')}) == {steps('Pr(L[t] > c)')}", []),
    ("series tail", f"{steps('2/t**2')} <= pi**2/3", []),
    ("start split", f"{steps('a[t]')} <= m + Sum(a[t], (t, m + 1, T))", ["Integer(m)", "1 <= m <= T", each_step("a[t] <= 1")]),
    ("extend range", f"Sum(a[t], (t, 2, T)) <= {steps('a[t]')}", [each_step("a[t] >= 0")]),
    ("abel", f"{steps('(D[t] - D[t + 1])/e[t]')} == D[1]/e[1] - D[T + 1]/e[T] + Sum(D[t]*(1/e[t] - 1/e[t - 1]), (t, 2, T))", [every("t", "e[t] > 0")]),
    ("min of two", f"{steps('min(1, a[t])')} <= 2*{steps('log(1 + a[t])')}", [each_step("a[t] >= 0")]),
    ("max split", "Sup(max(a[i], b[i]), (i, 1, n)) == max(Sup(a[i], (i, 1, n)), Sup(b[i], (i, 1, n)))", []),
    ("min below mean", f"Inf(a[i], (i, 1, n)) <= {samples('a[i]')}/n", []),
    ("argmin", f"f[a] <= {inf('f[h]')}", ["ForAll((h, Space(H)), f[a] <= f[h])"]),
    ("projection", f"{total('(p[k] - u[k])**2')} <= {total('(y[k] - u[k])**2')}", [f"{dot('y[k] - p[k]','u[k] - p[k]')} <= 0"]),
    ("cs then young", f"{dot('g[k]','x[k]')} - {total('x[k]**2')}/(2*eta) <= eta/2*{total('g[k]**2')}", []),
    ("average norm", f"{total('('+samples('x[i, k]')+'/n)**2')} <= {samples(total('x[i, k]**2'))}/n", []),
    ("sgd variance", f"Expect({total('L[k]**2')}) == {total('Expect(L[k])**2')} + Expect({total('(L[k] - Expect(L[k]))**2')})", []),
    ("lipschitz use", f"f[{vector('x[k] - eta*g[k]')}] - f[{vector('x[k]')}] <= K*eta*{norm('g[k]')}", [every("a b", f"abs(f[{vector('Entry(a, k)')}] - f[{vector('Entry(b, k)')}]) <= K*{norm('Entry(a, k) - Entry(b, k)')}")]),
    ("jensen finite", f"exp({samples('p[i]*a[i]')}) <= {samples('p[i]*exp(a[i])')}", SIMPLEX),
    ("symmetrize", f"Expect({sup('L[h] + X*f[h]')}) <= Expect({sup('L[h]')}) + Expect({sup('X*f[h]')})", []),
    ("abs sup", f"{sup('abs(f[h])')} <= max({sup('f[h]')}, {sup('-f[h]')})", []),
    ("peeling", "Pr(X > c) <= Pr(And(X > c, Y <= a)) + delta", ["Pr(Y > a) <= delta"]),
    ("conditional chain", "Pr(X == 1) >= Pr(And(X == 1, Y == 1))/Pr(Y == 1)*(1 - delta)", ["Pr(Y == 1) >= 1 - delta"]),
    ("logsumexp shift", f"log({samples('exp(a[i] + c)')}) == c + log({samples('exp(a[i])')})", []),
    ("sqrt sum split", f"sqrt({samples('a[i]')}) <= {samples('sqrt(a[i])')}", [for_each("a[i] >= 0")]),
]  # fmt: skip


def problem_of(claim, facts, noise=True):
    """What the claim writes is assumed to exist, as in a paper."""
    text = " ".join([claim, *facts, *NOISE * noise])
    random = ["X", "Y", "Z"] + ["L[h]"] * ("L[" in text)
    problem = read_problem(claim, [*(NOISE if noise else NOISE[:7]), *facts], ["d, T, n"], random)
    existence = [
        r for r in requirements(problem) if not names(r).isdisjoint(("Integrable", "HasSup", "HasInf"))
    ]
    return replace(problem, assumptions=(*problem.assumptions, *existence))
