"""Notes the symbols that a sentence says are chosen from the data, as in "we tune $\\lambda$ on the sample".

A parameter is otherwise taken as fixed under a mean. To forget that it saw the data is the classic mistake in a
generalization bound, so a proof that needs such a symbol to be fixed is only conditional on that.
"""

import re

from occam_sym.reader.meaning import forms
from occam_sym.reader.meaning.facts import Symbol
from occam_sym.reader.meaning.letters import Custom, is_usually
from occam_sym.reader.meaning.names import Name, name_of
from occam_sym.reader.meaning.passage import Passage
from occam_sym.reader.meaning.patterns import words_of
from occam_sym.reader.meaning.sentences import Mention

_DATA = r"(data(set)?|samples?|observations|examples|(training|validation) set|history|past)"
_SEES_DATA = words_of(
    r"(data|sample) (dependent|driven)|adaptive(ly)?|cross validat\w+|hindsight|a posteriori|post hoc|empirical(ly)?"
    r"|(after|once|having|upon) (\w+ ){0,2}(see(ing|n|s)?|observ\w+|look\w*|inspect\w+)|stop\w*"
    rf"|(on|to|from|using|with|of) (the|these|this|our|its) (\w+ )?{_DATA}"
)
_IS_BLIND = words_of(r"before|prior to|in advance|a priori|independent(ly)? of|without|not")
_CHOOSES = re.compile(
    r"\b((tun|choos|estimat|comput|optimi[sz]|calibrat|tak|us)(e|es|ed|ing)|chose|fit(s|ted|ting)?|sets?|setting"
    r"|(pick|select|learn|train|adapt)(s|ed|ing)?|stop\w* (\w+ )?(at|after)|dependent|driven|adaptive)"
    r" ((?!(of|on|in|to|from|with|by|at|seeing|observing|samples?|data) )\w+ ){0,4}$"
)
_IS_CHOSEN = re.compile(
    r" (, )?(\w+ ){0,4}(chosen|picked|selected|tuned|fit(ted)?|learn(ed|t)|trained|estimated|computed|optimi[sz]ed"
    r"|calibrated|determined|set|(data|sample) (dependent|driven)) "
)
_IS_DRAWN = re.compile(
    r"\b(draw|sample)s? (an? (\w+ ){1,2})?\$ (uniformly|at random|randomly|from|according) "
    r"|\brandom (number|time|index) \$"
)
_DESCRIPTION = re.compile(r" (to )?(be|is|denotes?|as) (?P<article>the|an?) (?P<phrase>[\w ]*)")
_LOSS = words_of("loss|cost|error")
_PARAMETER = words_of(
    r"(hyper ?)?parameter|constant|coefficient|factor|exponent|rate|(step ?)?size|horizon|budget|dimension(ality)?"
    r"|level|confidence|accuracy|precision|tolerance|threshold|margin|radius|bound|temperature|weight|scale|length"
    r"|depth|width|degree|order|mean|expect\w+|variance|deviation|probability|gap|eigenvalue|index|round|step|epoch"
    r"|iteration|current time|strength|bandwidth|number of (?!times|heads|succ|mistakes|errors|pulls|visits|plays)\w+"
)
_FROM_THE_DATA = words_of(
    r"(sample|observed|realized) (mean|average|variance|standard)|(?<!non )random|conditional|normali[sz]\w+ constant"
    r"|constant (given|that depends on the (sample|data))"
)
_SINGLED_OUT = words_of("first|last|that|which|when")


def note_data_dependence(passage: Passage) -> None:
    sees_data = _SEES_DATA.search(passage.words) and not _IS_BLIND.search(passage.words)
    for mention in passage.mentions:
        tree = passage.inline.get(mention.formula)
        if tree is None:
            continue
        is_chosen = sees_data and (_CHOOSES.search(mention.before) or _IS_CHOSEN.match(mention.after))
        habits, scope = passage.formulas.habits(mention.formula), passage.scope
        is_chosen = is_chosen or _IS_DRAWN.search(f"{mention.before}${mention.after}")
        names = [*forms.names_in(tree, habits), *forms.subjects_of(tree, habits)]
        # A described square, such as a variance, marks its letter.
        for name in [name_of(tree, habits)] if tree.kind == "letter" else names:
            if is_chosen or _is_of_another_kind(name, mention):
                entry = scope.entry(Symbol(may_depend_on_data=True), passage.frame.region)
                scope.generation(name.key).descriptions.append(entry)


def _is_of_another_kind(name: Name, mention: Mention) -> bool:
    r"""Whether the text says what the letter is, and that is not the fixed thing that the letter usually names.

    A loss or a rate is given before anything is drawn. But n may be "the number of mistakes", and \ell "the
    distance to the sample mean".
    """
    described, letter = _DESCRIPTION.match(mention.after), name.letter.text
    if described is None:
        return False
    phrase, is_definite = described["phrase"], described["article"] == "the"
    if letter == r"\ell":
        return is_definite and not _LOSS.search(mention.description)
    if "constant" in phrase and _FROM_THE_DATA.search(phrase):
        return True
    is_a_parameter = _PARAMETER.search(phrase) and not (
        _FROM_THE_DATA.search(phrase) or _SINGLED_OUT.search(phrase)
    )
    return is_definite and is_usually(Custom.PARAMETER | Custom.COEFFICIENT, letter) and not is_a_parameter
