"""Files what a sentence says of several random variables together: independent, alike, copies, uncorrelated."""

import re
from itertools import combinations

from occam_sym.reader.meaning import forms, hedges, patterns, processes
from occam_sym.reader.meaning.facts import COPIES, DENSITY, Symbol
from occam_sym.reader.meaning.introductions import Introducer
from occam_sym.reader.meaning.letters import Custom, is_capital, is_usually
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.meaning.sentences import Mention
from occam_sym.reader.notation.syntax import Tree

_JOINT = re.compile(" (, |, and |and )")
_KINDS = (
    "((random|variables|real|valued|copies|events|square|integrable|bounded|non ?negative|positive|cent(e?red|ered)"
    "|zero|mean|standard|normal|gaussian|bernoulli|poisson|exponential|rademacher) )*"
)
_ENDS = r"([.;]|and |with |taking |, then |, and let |$)"
_IID = "i i d|iid|independent (, |and )?identically distributed"
_INDEPENDENT = f"{_IID}|(mutually )?independent"
_PLAINLY = re.compile(
    rf" (be|are) (two |three )?({_INDEPENDENT}) (uniform on \$ |(, )?{_KINDS}((, )?\$ |{_ENDS}))"
)
_BEFORE_A_LIST = re.compile(rf"\b(for|consider|given|fix|any|two) ({_INDEPENDENT}) {_KINDS}$")
_ALIKE = re.compile(rf" (be|are) (two |three )?({_IID}) ")
_OF_ANOTHER = re.compile(" (be|is) independent of ")
_LIMITED = re.compile("given|condition")
_RANDOM = "(an? |the )?((real|valued|bounded|square|integrable) )*(random variable )?"
_COPY_OF = re.compile(rf" (be|is|are|denotes?) (an? )?(independent|i i d|iid) cop(y|ies) of {_RANDOM}")
_GHOST = r"((independent|i i d|iid) (ghost sample|copy( of the sample)?|copies)|ghost sample)"
_IS_A_GHOST = re.compile(rf" (be|is|are|denotes?) (an? )?{_GHOST} ([.;,] |and |$)")
_HAVE_DENSITIES = r"(probability )?(distributions?|measures?) with (respective )?densit(y|ies)"
_WITH_DENSITIES = re.compile(rf" be (an? |two )?{_HAVE_DENSITIES} ")
_OF_A_PAIR = {
    "uncorrelated": r"\mathbb{E}[# \cdot @] = \mathbb{E}[#] \cdot \mathbb{E}[@]",
    "disjoint(?= events)|mutually exclusive": r"\Pr(# \cap @) = 0",
}


def listed_with(passage: Passage, mention: Mention) -> list[Mention]:
    """The symbols of the list that `mention` stands in, as in "$P$, $Q$ and $R$"."""
    mentions = passage.mentions

    def goes_on(n: int) -> bool:
        pair = mentions[n : n + 2] if 0 <= n < len(mentions) - 1 else []
        are_symbols = all(
            m.formula in passage.inline and not passage.formulas.states(m.formula) for m in pair
        )
        return bool(pair) and are_symbols and bool(_JOINT.fullmatch(pair[0].after))

    first = last = mentions.index(mention)
    while goes_on(first - 1):
        first -= 1
    while goes_on(last):
        last += 1
    return mentions[first : last + 1]


def _own_list(passage: Passage, mention: Mention) -> list[Mention]:
    """The list that ends at `mention`, without a first member that ends an earlier phrase, as in "in $S$, $X$"."""
    listed = listed_with(passage, mention)
    is_governed = patterns.PREPOSITION.search(" ".join(listed[0].before.split()[-2:]))
    return listed[1:] if is_governed and listed[0] is not mention else listed


def give_independence(passage: Passage, introducer: Introducer, mention: Mention, subject: Tree) -> None:
    """File that the members of a family are independent, or those of a list such as "$X$ and $Y$"."""
    listed = _own_list(passage, mention)
    if mention is not listed[-1] and (mention.shared or subject.kind == "letter"):
        return
    trees, before = (
        [passage.inline[other.formula] for other in listed],
        _BEFORE_A_LIST.search(listed[0].before),
    )
    later = passage.mentions[passage.mentions.index(mention) + 1 :]
    if _OF_ANOTHER.fullmatch(mention.after) and later and re.match(r" ([.;,] |and let |$)", later[0].after):
        pair = [*trees, passage.inline.get(later[0].formula, subject)]
        if (
            len(pair) == 2
            and all(is_usually(Custom.RANDOM, tree.latex) for tree in pair)
            and not _LIMITED.search(passage.words)
        ):
            introducer.suppose(
                parsed(", ".join(t.latex for t in pair), introducer.habits, subject.at),
                property="independent",
            )
            passage.understood.add((mention.formula, "independent of"))
        return
    is_joined = len(listed) > 1 and all(tree.kind == "letter" for tree in trees)
    if is_joined:
        if not (_PLAINLY.match(mention.after + "$ " * (not mention.is_last)) or before) or _LIMITED.search(
            passage.words
        ):
            return
        subject = parsed(", ".join(tree.latex for tree in trees), introducer.habits, subject.at)
    is_alike = bool(_ALIKE.match(mention.after) or (before and re.match(_IID, before[2])))
    introducer.suppose(
        subject, property="independent", is_alike=is_alike and not _LIMITED.search(passage.words)
    )
    if subject.kind != "letter" and (is_joined or len(listed) == 1):
        passage.understood.add((mention.formula, _INDEPENDENT))


def give_pairs(passage: Passage, introducer: Introducer, mention: Mention) -> None:
    """File what "uncorrelated" or "disjoint" says of each two of the listed symbols."""
    listed = _own_list(passage, mention)
    members = [member for other in listed for member in passage.inline[other.formula].items()]
    if len(members) < 2 or not all(member.kind == "letter" and is_capital(member.text) for member in members):
        return
    for words, template in _OF_A_PAIR.items():
        if re.match(rf" (be|are) (two )?({words}) (?!with ($|the|each|all)){_KINDS}{_ENDS}", mention.after):
            passage.understood.add((mention.formula, words))
            for one, other in combinations(members, 2):
                latex = template.replace("#", one.latex).replace("@", other.latex)
                introducer.suppose(parsed(latex, introducer.habits, one.at))
                for name in (
                    *forms.names_in(one, introducer.habits),
                    *forms.names_in(other, introducer.habits),
                ):
                    introducer.note(name.key, Symbol(is_random=True))


def give_copies(passage: Passage, introducer: Introducer, mention: Mention, subject: Tree) -> bool:
    """File "an independent copy of $X$", "copies of $X$" or "a ghost sample". Returns whether it is one of these."""
    later = passage.mentions[passage.mentions.index(mention) + 1 :]
    is_named = bool(later) and _COPY_OF.fullmatch(mention.after)
    original = passage.inline.get(later[0].formula) if is_named else None
    family = processes.process_of(subject) if subject.kind != "letter" else None
    if original is None and family and family.letter.endswith("'") and _IS_A_GHOST.match(mention.after):
        original = parsed(subject.latex.replace("'", ""), introducer.habits, subject.at)
    if original is None or _LIMITED.search(passage.words) or len(listed_with(passage, mention)) > 1:
        return False
    if is_named and not re.match(r" ([.;,] |and |with |in |taking |$)", later[0].after):
        return False
    if is_named and hedges.ALTERED.match(later[0].after):
        return False
    is_one = original.kind == "letter" and not original.sub
    if is_one and subject.kind == "letter" and not subject.sub:
        pair = parsed(f"{original.latex}, {subject.latex}", introducer.habits, subject.at)
        introducer.suppose(pair, property="independent", is_alike=True)
    elif family and (is_one or _is_iid(passage, original)):
        introducer.suppose(subject, property="independent", is_alike=True)
        members = (processes.unbracketed(tree).latex for tree in (subject, original))
        latex = "({}), {}" if is_one else "({}), ({})"
        introducer.suppose(parsed(latex.format(*members), introducer.habits, subject.at), property=COPIES)
    else:
        return False
    for name in (*forms.names_in(subject, introducer.habits), *forms.names_in(original, introducer.habits)):
        introducer.note(name.key, Symbol(is_random=True))
    passage.understood.add(
        (mention.formula, rf"(independent|i i d|iid) cop(y|ies) of(?! the sample)|{_GHOST}")
    )
    return True


def give_densities(passage: Passage, introducer: Introducer, mention: Mention) -> None:
    """File "let $P$ and $Q$ be distributions with densities $p$ and $q$"."""
    later = passage.mentions[passage.mentions.index(mention) + 1 :]
    if not later or not _WITH_DENSITIES.fullmatch(mention.after):
        return
    lists = (listed_with(passage, mention), listed_with(passage, later[0]))
    trees = [[passage.inline.get(other.formula) for other in listed] for listed in lists]
    laws, densities = ([member for tree in some if tree for member in tree.items()] for some in trees)
    is_whole = re.match(r" (respectively )?([.;,] |and let |$)", lists[1][-1].after)
    if not is_whole or len(laws) != len(densities) or not all(tree.is_plain_letter for tree in densities):
        return
    for law, density in zip(laws, densities, strict=True):
        for tree, words in ((law, " is a distribution ; "), (density, " is a probability density ; ")):
            introducer.give_properties(tree, forms.names_in(tree, introducer.habits), words, [])
        introducer.suppose(
            parsed(f"{law.latex}, {density.latex}", introducer.habits, law.at), property=DENSITY
        )
    passage.understood.add((mention.formula, _HAVE_DENSITIES))


def _is_iid(passage: Passage, sample: Tree) -> bool:
    family, scope = processes.process_of(sample), passage.scope
    said = scope.in_force(scope.generation(family.letter + "_").hypotheses, scope.now) if family else ()
    return any(entry.value.is_alike for entry in said)
