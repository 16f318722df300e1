"""What macros, conditionals and packages come to. Spaces are left out, and a fault is shown as `<its cause>`."""

import pytest

from occam_sym.reader.tex.sources import Sources, plain_tokens
from occam_sym.reader.tex.tokens import as_text, fault_of
from tests.printing import folder_with, printed

CONDITIONAL, MACRO = "<aconditionalthatcannotbefollowed>", "<amacrothatcannotbefollowed>"

TEX = {
    r"\def\N{2m}$\frac1\N \hat\N \frac{a}\N x^\N \sqrt\N$": r"$\frac1{2m}\hat{2m}\frac{a}{2m}x^2m\sqrt2m$",
    r"\let\old\ln \renewcommand\ln{\old_2} \ln": r"\ln_2",
    r"\newcommand\foo{1}\newcommand\foo{2}\newcommand\v{3}\providecommand\ln{4}\foo\v\ln": r"13\ln",
    r"\let\Pr\relax\DeclareMathOperator*{\Pr}{P}\Pr": r"\operatorname{P}",
    r"\def\c{1}\begin{align}\def\c{2}\c&\c\end{align}": r"\begin{align}2&1\end{align}",
    r"\def\c{1}\begin{center}\def\c{2}\end{center}\c": r"\begin{center}\end{center}1",
    r"\def\m{\ifmmode m\else t\fi}\m$\m\text{\m$\m$}$": r"t$m\text{t$m$}$",
    r"\def\R{\ensuremath{R}}\R$\R$$\R$": "$R$$R$$R$",
    r"\def\[{\left[}\def\]{\right]}$\[x\]$": r"$\left[x\right]$",
    r"\def\[#1\]{\begin{align}#1\end{align}}\[x\]": r"\begin{align}x\end{align}",
    r"\let\l\left\renewcommand\left{\mathopen{}\mathclose\bgroup\l}\renewcommand\label[1]{}\left(\label{a}": (
        r"\left(\label{a}"
    ),
    r"\newenvironment{m}{\begin{pmatrix}}{\end{pmatrix}}$\begin{m}1\end{m}$": r"$\begin{pmatrix}1\end{pmatrix}$",
    r"\makeatletter\def\f{\@ifstar{s}{\@ifnextchar[{o}{n}}}\makeatother\f*\f[\f.\f@": "so[n.n@",
    r"\def\f{\futurelet\next\g}\def\g{\ifx\next xy\else n\fi}\f xa\f ax": "yxanax",
    r"{\catcode`\!=\active\gdef!{no}!}!": "{no}!",
    r"\def\f#1#{(#1)}\f ab{c}": "(ab){c}",
    r"\newcounter{c}\def\C{\stepcounter{c}C_\thec}\C\C\Roman{c}": "C_1C_2II",
    r"\addtocounter{equation}{1}\tag{\theequation}\arabic{page}": r"\tag{\theequation}\unknown",
    r"\AtBeginDocument{\def\c{2}}\def\c{1}\begin{document}\c\end{document}x": r"\begin{document}2\end{document}",
    r"\ifdim1in>2cm a\fi\iffalse\newif\ifnew\ifpdf\else\fi b\fi": "a",
    r"\verb|$%|\url{a%b}\href{a#b}{c}\lstinline[x]{$}d": "{c}d",
    "\\begin{verbatim}\n\\[ % \\iffalse\n\\end{verbatim}a": "a",
    r"\def\N{2m}\newcommand\x[1][ab]{#1}$\sqrt[3]\N\textcolor{red}\N\hat\x$": (
        r"$\sqrt[3]{2m}\textcolor{red}{2m}\hat{ab}$"
    ),
    r"\def\part#1{d#1}\part{A}$\part x$": r"\part{A}$dx$",
    r'\mathcode`\*="8000 {\catcode`\*=\active\gdef*{+}}*$2*3\text{*}$': r"{}*$2+3\text{*}$",
    r'\mathchardef\c\mathcode`\, \mathcode`\,="8000 {\catcode`\,=\active\gdef,{\c\allowbreak}}$a,b$': "{}$a,b$",
    r"\renewcommand\rm{\csname rm \endcsname}\renewcommand\Huge{\size\Huge}\rm\Huge": r"\rm\Huge",
    r"\AddToHook{begindocument}{\def\c{2}}\def\c{1}\AddToHook{env/quote/begin}{\def\c{3}}\begin{document}\c"
    r"\begin{quote}\c": r"\begin{document}2\begin{quote}3",
    r"\[\arraycolsep=1.5pt a\\[\jot]\]": r"\[a\\[\jot]\]",
    r"\ifnum\pdfoutput>0 \jobname\fi": "paper",
}

PACKAGES = {
    r"\NewDocumentCommand\f{s o m}{\IfBooleanT{#1}s\IfValueTF{#2}{#2}{-}#3}\f*[[a]]b\f{c}": "s[a]b-c",
    r"\NewDocumentCommand\f{e{^_} D(){0} t'}{\IfValueT{#1}{#1};#2;#3;\IfBooleanF{#4}n}\f_a^b(c)'": "b;a;c;",
    r"\NewDocumentEnvironment{e}{m}{(}{#1)}$\begin{e}{a}b\end{e}$": "$(ba)$",
    r"\NewEnviron{e}{\[\BODY\]}\begin{e}a\end{e}": r"\begin{e}\[a\]\end{e}",
    r"\newcommandx\f[2][2=b]{#1#2}\f{a}\f{a}[c]": "abac",
    r"\newtoggle{t}\toggletrue{t}\iftoggle{t}{a}{b}\ifboolexpr{not togl{t} or test{\ifblank{ }}}{c}{d}": "ac",
    r"\def\do#1{\csdef{c#1}{\mathcal{#1}}}\docsvlist{A, B}\cB": r"\mathcal{B}",
    r"\ifstrequal{a}{a}{y}{n}\ifstrempty{a}{y}{n}\ifnumless{1+1}{3}{y}{n}\ifundef\nothing{y}{n}": "ynyy",
    r"\def\f{abc}\patchcmd\f{b}{x}{}{}\appto\f{d}\def\l{}\listadd\l{q}\forlistloop\hat\l\f": r"\hat{q}axcd",
    r"\newcounter{i}\whiledo{\value{i}<3}{\stepcounter{i}\thei}\ifthenelse{\equal{}{a}}{y}{n}": "123n",
    r"\foreach\x in{A,...,D}{\expandafter\xdef\csname b\x\endcsname{\noexpand\mathbb{\x}}}\bC": r"\mathbb{C}",
    r"\DeclarePairedDelimiter\p{(}{)}\p*{a}\p[\big]{b}": r"\left(a\right)\left(b\right)",
    r"\DeclarePairedDelimiterX\p[2]{[}{]}{#1\delimsize|#2}\p{a}{b}": r"\left[a\middle|b\right]",
    r"$\bm{x}\nicefrac12\mathds1\abs{x}\abs x\argmin_x\dv{f}{x}$": (
        r"$\boldsymbol{x}\frac{1}{2}\mathbb1\left\lvertx\right\rvert\absx\operatorname{argmin}_x\frac{df}{dx}$"
    ),
    r"\begin{numcases}{f=}1&if $x$\\2\end{numcases}": (
        r"\begin{equation}f=\begin{cases}1&\text{if$x$}\\2\end{cases}\end{equation}"
    ),
    r"\usepackage{physics}$\norm*{x}\qty(a)\sin[2](x)\pdv[2]{f}{x}$": (
        r"$\left\lVertx\right\rVert(a)\sin^{2}(x)\frac{\partial^{2}f}{\partial{x}^{2}}$"
    ),
    r"\usepackage{physics}$\exp{a+b}\sin{a}$": r"$\exp\left\{a+b\right\}\sin{a}$",
    r"\usepackage{commath}$\del[1]{a}\intco{0,1}$": r"$\left(a\right)\left[0,1\right)$",
    r"\declaretheorem[name=Satz]{thm}": r"\newtheorem{thm}{Satz}",
    r"\begin{restatable}[T]{lemma}{again}\label{a}x\end{restatable}\again*": (
        r"\begin{lemma}[T]\label{a}x\end{lemma}\begin{lemma}[T]x\end{lemma}"
    ),
    r"\documentclass{beamer}$\alert<2>{a}\pause\uncover<3->{b}\only<2->{c}$": "${a}bc$",
    r"\documentclass{beamer}$\only<1>{a}\only<2>{b}$": "$ab<aformulathatchangesbetweenoverlays>$",
    r"\newcommand\comment[1]{}\comment{a}b": "b",
    r"\documentclass{beamer}$\uncover<1>{a}$": "$a<aformulathatchangesbetweenoverlays>$",
    r"\documentclass{beamer}\newcommand<>\f[1]{\color#2{red}#1}$\f<2>{a}\label<2>{b}$": r"$\color{red}a\label{b}$",
    r"\documentclass{beamer}\begin{frame}<0>\[a\]\end{frame}": r"\begin{frame}\end{frame}",
    r"\NewDocumentCommand\f{>{\SplitArgument{1}{|}}m}{\g#1}\def\g#1#2{(#1\IfValueT{#2}{;#2})}\f{a|b}\f{a}": "(a;b)(a)",
    r"\NewDocumentCommand\f{>{\SplitList{;}}m !o}{\ProcessList{#1}\hat}\f{a; bc} [d]": r"\hat{a}\hat{bc}[d]",
    r"\newcommandtwoopt\f[3][a][b]{#1#2#3}\f[x]{c}\IfStrEq{a}{b}{y}{n}": "xbcn",
    r"\newcounter{i}\forloop{i}{1}{\value{i}<4}{\Alph{i}}": "ABC",
    r"\ExplSyntaxOn \int_step_inline:nn {26} { \cs_new:cpx { c \int_to_Alph:n {#1} } { #1 } } \ExplSyntaxOff\cZ": "26",
    r"\ExplSyntaxOn \clist_map_inline:nn { A, B } { \cs_new:cpn { c #1 } { (#1) } } \ExplSyntaxOff\cB": "(B)",
    r"\usepackage{breqn}$a\hiderel{=}b\condition{for $x$}$": r"$a=b,\quad\text{for$x$}$",
}

IN_DOUBT = {
    r"\hook{\renewcommand\ln{\lg}}\[\ln\]": rf"\hook{{}}\[\lg{MACRO}\]",
    r"\def\c{1}\everydisplay{\def\c{2}}\[\c\]": rf"\everydisplay{{}}\[12{MACRO}\]",
    r"\ifdim\textwidth>1pt \[a\]\else\[b\]\fi\[c\]": rf"\[a{CONDITIONAL}\]\[b{CONDITIONAL}\]\[c\]",
    r"\ifodd\value{page}\def\c{1}\else\def\c{2}\fi\[\c\]": rf"\[12{MACRO}\]",
    r"\ifodd\value{page}\def\c{1}\else\def\c{1}\fi\[\c\]": r"\[1\]",
    r"\ifvmode\def\cc{1}\fi\[\cc\]": r"\[1\]",
    r"\newif\ifa\ifvmode\atrue\fi\ifa\[a\]\fi": rf"\[a{CONDITIONAL}\]",
    r"\usepackage{foreign}\def\c{1}\ifbool{foreign}{\def\c{2}}{}\[\c\]": rf"\[21{MACRO}\]",
    r"\def\c{1}\IfSubStr{}{}{\def\c{2}}{\[a\]}\[\c\]": rf"\[a{CONDITIONAL}\]\[12{MACRO}\]",
    r"\def\c{1}\hook{\def\c{2}}\mbox{\def\c{3}}\[\c\]": rf"\hook{{}}\mbox{{}}\[12{MACRO}\]",
    r"\ifvmode\def\f#1{#1}\else\def\f#1{}\fi\f{\[a\]}": rf"\[a{CONDITIONAL}\]".replace(CONDITIONAL, MACRO)
    + r"{\[a"
    + MACRO
    + r"\]}",
    r"\usepackage{foreign}\ifdefined\theirs\[a\]\fi": rf"\[a{CONDITIONAL}\]",
    "\\usepackage{foreign}%\\def\\mine{}\n\\ifdefined\\mine\\[a\\]\\fi": "",
    r"\usepackage{hyperref}\ifdefined\theirs a\fi\ifdefined\autoref b\fi": "b",
    r"\ifvmode\end{document}\fi\[a\]": r"\[a\]",
    r"\ifvmode\endinput\fi\[a\]": rf"\[a{CONDITIONAL}\]",
    r"\newcount\n\loop\advance\n1 \ifvmode\repeat\[\the\n\]": r"\[\unknown\]",
    r"\iffalse\[a\]": "<aconditionalthatisnotclosed>",
    r"\def\f(#1){}\[\f a\]": r"\[a<amacrowithoutitsarguments>\]",
    r"\begin{comment}\[a\]": "<anenvironmentthatisnotclosed>",
}
CASES = TEX | PACKAGES | IN_DOUBT


@pytest.mark.parametrize("source", CASES)
def test_what_is_printed(source):
    assert printed(source) == CASES[source]


def test_a_style_and_its_options():
    style = r"""\def\c{0}\DeclareOption{a}{\def\c{1}}\DeclareOption{b}{\def\c{2}}
        \DeclareOption*{\edef\o{\CurrentOption}}\ExecuteOptions{a}\ProcessOptions\relax text
        \def\section{\@startsection}\def\in@style{3}\def\dd{\in@style}"""
    assert printed(r"\usepackage{s}\c\dd\section", s_sty=style) == r"13\section"
    assert printed(r"\usepackage[b,a,z]{s}\c\o", s_sty=style) == "2z"
    assert printed(r"\documentclass[b]{article}\usepackage{s}\c", s_sty=style) == "2"
    assert printed(r"\PassOptionsToPackage{b}{s}\usepackage{s}\c", s_sty=style) == "2"


def test_a_body_stands_at_the_call_and_an_argument_in_its_own_place(tmp_path):
    paper = folder_with(
        tmp_path, {"a.tex": "\\def\\f#1{(#1)}\\NewEnviron{e}{\\BODY}%\n \\f{\nx}\\begin{e}\ny\\end{e}"}
    )
    places = {token.text: (token.line, token.column, token.within) for token in Sources(paper).tokens()}
    assert [places[text] for text in "(xy"] == [(2, 2, (r"\f",)), (3, 1, ()), (4, 1, ())]


def test_a_comment_is_kept_and_is_no_argument():
    assert printed("\\def\\f#1#2{#2#1}\\f{a % occam: skip\n} % occam: cite\n b") == "%citeba%skip"


def test_a_declaration_has_the_macros_in_force_and_leaves_no_trace(tmp_path):
    sources = Sources(folder_with(tmp_path, {"a.tex": r"\def\c{1}a\def\c{2}b\c"}))
    seen = {
        token.text: as_text(sources.expanded(r"\c\def\c{3}{\iftrue", token))
        for token in sources.tokens()
        if token.line
    }
    assert seen == {"a": "1{", "b": "2{", "2": "2{"}


def test_a_fault_names_the_test_that_it_comes_from():
    *_, last = plain_tokens("a\n\\ifinner b\\fi", "f.tex")
    assert r"only TeX can decide \ifinner at f.tex:2" in fault_of(last).advice
