r"""Means such as `\mathbb{E}_\sigma`, whose subscript names the one family of variables that is drawn."""

import re

from occam_sym.reader.layout.nodes import spell
from occam_sym.reader.meaning.facts import Fact, evidence
from occam_sym.reader.meaning.letters import Custom, is_usually, stem
from occam_sym.reader.meaning.readings import parsed
from occam_sym.reader.notation.habits import Habits
from occam_sym.reader.notation.syntax import Tree

_MEANS = ("mean", "probability")
_SIGNS = r"\\\{(\\pm1|-1,\+?1|\+?1,-1)\\\}"
_FAIR_SIGNS = re.compile(
    rf"((\\math[a-z]+\{{)?(U|[Uu]nif(orm)?)\}}?)?\(?{_SIGNS}(\^\w)?\)?(\^\w)?|\\mathrm\{{Rad(emacher)?\}}(\^\w)?"
)


def family_drawn_by(mean: Tree) -> str:
    r"""The letter, if the subscript is `x`, `x_1, \dots, x_n` or `x_{1:n}`, or the one `x_i` that the body has."""
    below = mean.sub
    if mean.kind != "operator" or mean.text not in _MEANS or below is None or mean.sup:
        return ""
    members = (below.args[0] if below.signs in ((r"\sim",), (r"\in",)) else below).items()
    letters = [member for member in members if not member.is_dots]
    if not all(member.kind == "letter" and not member.sup for member in letters):
        return ""
    family = stem(letters[0].text) if letters else ""
    inside = {p.latex for p in mean.args[0].subtrees() if p.kind == "letter" and stem(p.text) == family}
    inside = {re.sub(r"\^2$", "", latex) for latex in inside}
    first = spell(letters[0].node.sub or []) if letters else ""
    is_whole = first == "" or first.startswith("1:") or (first == "1" and len(letters) < len(members))
    is_one = len(members) == 1 and inside == {members[0].latex}
    has_copies = any("'" in latex for latex in (*inside, *(member.latex for member in letters)))
    is_one_letter = all(stem(member.text) == family for member in letters)
    is_a_law = is_usually(Custom.DENSITY | Custom.POSTERIOR | Custom.POLICY, family)
    return family * bool(
        inside and not is_a_law and is_one_letter and (is_whole or is_one) and not has_copies
    )


def law_of(mean: Tree) -> str:
    return re.sub(r"\\left|\\right", "", mean.sub.args[1].latex) if mean.sub and mean.sub.signs else ""


def is_of_signs(mean: Tree) -> bool:
    """Whether it draws the usual letter for random signs, from no law or from that of fair signs."""
    family = family_drawn_by(mean)
    is_indexed = any(
        part.node.sub and part.text == family for part in mean.args[0].subtrees() if part.kind == "letter"
    )
    is_fair = not law_of(mean) or bool(_FAIR_SIGNS.fullmatch(law_of(mean)))
    return is_usually(Custom.SIGN, family) and is_indexed and is_fair


def facts_of_subscripts(claim: Tree, habits: Habits) -> list[Fact]:
    r"""What `\sigma \sim \{\pm 1\}^n` says below a mean."""
    means = (part for part in claim.subtrees() if part.kind == "operator" and part.text in _MEANS)
    families = dict.fromkeys(family_drawn_by(mean) for mean in means if law_of(mean) and is_of_signs(mean))
    return [fact for family in families for fact in fair_signs(f"{family}_i", claim, habits)]


def fair_signs(member: str, claim: Tree, habits: Habits) -> list[Fact]:
    said = evidence(f"the {member} are independent random signs", claim.at, "customary")
    index = frozenset(member[-1])
    return [
        Fact(parsed(rf"{member} = 1 \lor {member} = -1", habits, claim.at), habits, said, variables=index),
        Fact(parsed(rf"\mathbb{{E}}[{member}] = 0", habits, claim.at), habits, said, variables=index),
        Fact(parsed(member, habits, claim.at), habits, said, property="independent"),
    ]
