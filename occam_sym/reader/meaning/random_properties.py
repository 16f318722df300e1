"""What the words for a law, a moment, a distribution or a process say by definition. See `properties.py`."""

import re

from occam_sym.reader.meaning.facts import DISCRETE, DISTRIBUTION, MEASURABLE
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.processes import process_of
from occam_sym.reader.meaning.property_words import Property, is_a_quantity
from occam_sym.reader.meaning.spaces import is_interval
from occam_sym.reader.notation.syntax import Tree


def _is_a_square(tree: Tree) -> bool:
    return tree.kind == "letter" and tree.sup is not None and tree.sup.latex == "2"


def _is_a_deviation(tree: Tree) -> bool:
    """Whether it surely stands for a standard deviation. Other letters may stand for a variance."""
    return tree.latex == "1" or (tree.kind == "letter" and tree.sup is None and tree.text in (r"\sigma", "R"))


def _is_a_filtration(tree: Tree) -> bool:
    return process_of(tree) is not None


_VARIABLE = "( distributed| random)?( variables?)?"
_NORMAL = f"(normally distributed|(normal|gaussian){_VARIABLE})"
_UNIFORM = f"(uniformly distributed|uniform{_VARIABLE}|(drawn|distributed) uniformly) (on|over|in|from)"
_CENTRED, _SIGN = "mean zero|zero mean|cent(e?red|ered)", (r"# = 1 \lor # = -1", r"\mathbb{E}[#] = 0")
_VARIANCE = r"\mathbb{E}[(# - \mathbb{E}[#])^2] = @"
_MOMENT = r"\mathbb{E}[\exp(<t> \cdot (# - \mathbb{E}[#]))] \le \exp(<t>^2 \cdot (VARIANCE) / 2)"
_DISTRIBUTIONS = (
    "(probability )?(distributions?|mass functions?)|probability measures?|(prior|posterior)( distribution)?"
)
_FINITE_SET = (
    "(on|over) (an?|the|the same|a common|some) (finite|countable|discrete) (set|alphabet|space|domain|class)"
)
_PAST = r"(with respect to|w r t( \.)?|adapted to|relative to|for) ((the|a) filtration )?\$"
_PROCESSES = {
    "differences": "martingale differences?( sequences?)?",
    "supermartingale": "super ?martingales?",
    "submartingale": "sub ?martingales?",
    "martingale": "martingales?",
    "predictable": "predictable( (process|sequence))?",
}


RANDOM_PROPERTIES = [
    Property(
        rf"{_NORMAL} with mean \$ and variance \$",
        r"Let $X$ be a Gaussian variable with mean $m$ and variance $\sigma^2$.",
        (r"# \sim \mathcal{N}(@, &)",),
        accepts_second=_is_a_square,
        is_random=True,
        is_positive=True,
    ),
    Property(
        rf"(({_CENTRED}) {_NORMAL} with|{_NORMAL} with (mean zero|zero mean) and) variance \$",
        r"Let $X$ be a centered Gaussian with variance $\sigma^2$.",
        (r"# \sim \mathcal{N}(0, @)",),
        _is_a_square,
        is_random=True,
        is_positive=True,
    ),
    Property(
        rf"binomial{_VARIABLE} with parameters \$ and \$",
        "Let $X$ be a binomial variable with parameters $n$ and $p$.",
        (r"# \sim \mathrm{Binomial}(@, &)",),
        lambda tree: is_usually(Custom.COUNT, tree.latex),
        is_random=True,
    ),
    Property(
        rf"exponential{_VARIABLE} with parameter \$",
        r"Let $X$ be exponential with parameter $\lambda$.",
        (r"# \sim \mathrm{ExpRate}(@)",),
        lambda tree: tree.latex in ("1", r"\lambda"),  # any other letter may be the mean
        is_random=True,
    ),
    Property(
        rf"(exponentially distributed|exponential{_VARIABLE}) with mean \$",
        "Let $X$ be exponential with mean $m$.",
        (r"# \sim \mathrm{ExpRate}(\frac{1}{@})",),
        is_random=True,
    ),
    Property(
        rf"{_UNIFORM} \$",
        r"Let $X$ be uniform on $\{-1, 1\}$.",
        _SIGN,
        lambda tree: bool(re.fullmatch(r"\\\{(\\pm ?1|-1,\+?1|\+?1,-1)\\\}", tree.latex)),
        is_random=True,
    ),
    Property(
        "unit variance|variance one",
        "Let $X$ be a random variable with unit variance.",
        (r"\mathbb{E}[(# - \mathbb{E}[#])^2] = 1",),
        is_random=True,
    ),
    *(
        Property(
            rf"sub ?gaussian{_VARIABLE} with {words} \$",
            f"Let $X$ be sub-Gaussian with {example}.",
            (_MOMENT.replace("VARIANCE", variance),),
            accepts,
            is_random=True,
            is_positive=True,
        )
        for words, example, variance, accepts in (
            ("variance (proxy|factor)", "variance proxy $v$", "@", is_a_quantity),
            ("(variance )?parameter", r"parameter $\sigma^2$", "@", _is_a_square),
            ("parameter", r"parameter $\sigma$", "(@)^2", _is_a_deviation),
        )
    ),
    Property(
        r"(common |the same )?(mean|expectation) \$",
        "Let $X$ be a random variable with mean $m$.",
        (r"\mathbb{E}[#] = @",),
        is_random=True,
    ),
    Property(
        _CENTRED,
        "Let $X$ be a centered random variable.",
        (r"\mathbb{E}[#] = 0",),
        is_random=True,
    ),
    Property(
        r"(common |the same )?variance \$",
        r"Let $X$ be a random variable with variance $\sigma^2$.",
        (_VARIANCE,),
        lambda tree: tree.latex == r"\sigma^2",
        is_random=True,
        is_positive=True,
    ),
    Property(
        r"(common |the same )?variance \$",
        "Let $X$ be a random variable with variance $v$.",
        (_VARIANCE,),
        is_random=True,
    ),
    Property(
        "rademacher( signs?)?",
        "Let $X$ be a Rademacher variable.",
        _SIGN,
        is_random=True,
    ),
    Property(
        r"\$ sub ?gaussian",
        r"Let $X$ be $\sigma^2$-sub-Gaussian.",
        (_MOMENT.replace("VARIANCE", "@"),),
        _is_a_square,
        is_random=True,
        is_positive=True,
    ),
    Property(
        r"\$ sub ?gaussian",
        r"Let $X$ be $\sigma$-sub-Gaussian.",
        (_MOMENT.replace("VARIANCE", "(@)^2"),),
        _is_a_deviation,
        is_random=True,
        is_positive=True,
    ),
    Property(
        rf"{_UNIFORM} \$",
        "Let $X$ be uniformly distributed on $[0, 1]$.",
        (r"# \sim \mathrm{Unif}@",),
        is_interval,
        is_random=True,
    ),
    Property(
        r"(exponentially distributed|exponential( random)?( variables?)?) with rate \$",
        "Let $X$ be exponentially distributed with rate $r$.",
        (r"# \sim \mathrm{ExpRate}(@)",),
        is_random=True,
    ),
    Property(
        r"poisson( distributed| random)?( variables?)? with (mean|parameter|rate) \$",
        "Let $X$ be a Poisson variable with mean $m$.",
        (r"# \sim \mathrm{Poisson}(@)",),
        is_random=True,
    ),
    Property(
        r"bernoulli( distributed| random)?( variables?)? with (mean|parameter|success probability) \$",
        "Let $X$ be a Bernoulli variable with mean $m$.",
        (r"# \sim \mathrm{Bernoulli}(@)",),
        is_random=True,
    ),
    Property(
        r"(taking |with )?values in \$",
        r"Let $X$ be a random variable with values in $\mathbb{N}$.",
        (r"# \in @",),
        lambda tree: tree.latex.startswith((r"\mathbb{N}", r"\mathbb{Z}", r"\{")),
    ),
    Property(
        r"\$(?= (distributed |random |variables? |[.;,] |and |with |$))",
        r"Let $X$ be a $\mathrm{Bernoulli}(p)$ random variable.",
        (r"# \sim @",),
        lambda tree: bool(re.match(r"\\math(rm\{(Ber|Bin|Poi|Exp|Unif)|cal\{N\}\()|N\([^()]+,", tree.latex)),
        is_random=True,
    ),
    Property(
        "standard (normal|gaussian)s?",
        "Let $X$ be a standard Gaussian variable.",
        (r"# \sim \mathcal{N}(0, 1)",),
        is_random=True,
    ),
    Property(
        r"probability vectors? of (length|dimension) \$",
        "Let $p$ be a probability vector of length $n$.",
        (r"# \in \mathbb{R}^{@}", r"# \ge 0", r"\|#\|_1 = 1"),
        lambda tree: tree.is_plain_letter,
    ),
    Property(
        r"(probability density|(probability )?densities)( functions?)?( on \$)?",
        "Let $p$ be a probability density.",
        (r"#(<x>) \ge 0", r"\int #(x) \, dx = 1"),
        lambda tree: tree.latex == r"\mathbb{R}",
    ),
    Property(
        r"(the )?uniform distribution (on|over) ((an?|the) finite set )?\$",
        r"Let $p$ be the uniform distribution on $\mathcal{S}$.",
        ("#, @", r"<x> \in @ \implies #(<x>) = \frac{1}{|@|}"),
        lambda tree: tree.kind == "letter" and not tree.text.startswith(r"\mathbb"),
        kind=DISTRIBUTION,
    ),
    Property(
        "probability vectors?",
        "Let $p$ be a probability vector.",
        (r"# \ge 0", r"\|#\|_1 = 1"),
    ),
    Property(
        rf"({_DISTRIBUTIONS}) on \$",
        r"Let $p$ be a probability measure on $(\Omega, \mathcal{F})$.",
        ("#",),
        lambda tree: bool(re.fullmatch(r"\([^,]+,(\\mathcal\{.\}|\\Sigma)\)", tree.latex)),
        kind=DISTRIBUTION,
    ),
    *(
        Property(f"({_DISTRIBUTIONS}){words}", f"Let $p$ be a distribution{example}.", (fact,), kind=kind)
        for words, example, fact, kind in (
            (rf" {_FINITE_SET} \$", " on a finite set $S$", "#, @", DISCRETE),
            (f" {_FINITE_SET}", " on a finite set", "#", DISCRETE),
            (r" (on|over) ((an?|the) (set|space) )?\$", " on $S$", "#, @", DISTRIBUTION),
            ("", "", "#", DISTRIBUTION),
        )
    ),
    *(
        Property(
            form.replace("#", words),
            f"Let $(X_t)$ be a {example.replace('#', 'martingale difference' if name == 'differences' else name)}.",
            (),
            _is_a_filtration,
            is_random=True,
            process=name,
        )
        for name, words in _PROCESSES.items()
        for form, example in ((f"# {_PAST}", "# for $(F_t)$"), (r"\$ #", "$(F_t)$-#"), ("#", "#"))
    ),
    Property(
        r"((process|sequence) )?adapted to ((the|a) filtration )?\$|\$ adapted( (process|sequence))?",
        "Let $(X_t)$ be adapted to $(F_t)$.",
        (),
        _is_a_filtration,
        is_random=True,
        process="adapted",
    ),
    Property(
        r"(sub )?\$ (algebra|field)s?",
        r"Let $X$ be a $\sigma$-algebra.",
        ("#, #",),
        lambda tree: tree.latex == r"\sigma",
        is_random=True,
        kind=MEASURABLE,
    ),
    Property(
        r"(increments|differences) bounded( in absolute value)? by \$",
        "Let $(X_t)$ be a martingale with increments bounded by $p$.",
        (r"|<next> - #| \le @",),
    ),
    Property("full support", "Let $p$ be a distribution with full support.", ("#(<x>) > 0",)),
    Property(
        r"(finite )?(class|family|set) of functions (with|taking) values in \$",
        "Let $A$ be a class of functions with values in $[0, 1]$.",
        (r"<f> \in # \implies <f>(<x>) \in @",),
        is_interval,
    ),
    Property("filtration", "Let $(X_t)$ be a filtration.", (), is_random=True, process="filtration"),
    Property(
        r"\$ measurable|measurable with respect to \$",
        "Let $X$ be $F$-measurable.",
        ("#, @",),
        is_random=True,
        kind=MEASURABLE,
    ),
]
