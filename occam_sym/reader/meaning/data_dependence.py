"""Notes the symbols that a sentence says are chosen from the data, as in "we tune $\\lambda$ on the sample".

A parameter is otherwise taken as fixed under a mean. To forget that it saw the data is the classic mistake in a
generalization bound, so a proof that needs such a symbol to be fixed is only conditional on that.
"""

import re

from occam_sym.reader.meaning import forms, patterns
from occam_sym.reader.meaning.facts import Symbol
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


def note_data_dependence(passage: Passage) -> None:
    sees_data = _SEES_DATA.search(passage.words) and not _IS_BLIND.search(passage.words)
    for mention in passage.mentions:
        tree = passage.inline.get(mention.formula)
        if tree is None:
            continue
        is_chosen = sees_data and (_CHOOSES.search(mention.before) or _IS_CHOSEN.match(mention.after))
        habits, scope = passage.formulas.habits(mention.formula), passage.scope
        for name in (*forms.names_in(tree, habits), *forms.subjects_of(tree, habits)):
            if is_chosen or (name.letter.text == r"\ell" and _is_no_loss(mention)):
                entry = scope.entry(Symbol(may_depend_on_data=True), passage.frame.region)
                scope.generation(name.key).descriptions.append(entry)


def _is_no_loss(mention: Mention) -> bool:
    r"""A loss is given before the sample is drawn, but "the distance to the sample mean" may be called \ell too."""
    described = patterns.DESCRIBED_AFTER.match(mention.after)
    is_singled_out = described is not None and described["phrase"].startswith("the ")
    return is_singled_out and not re.search(r"\b(loss|cost|error)", mention.description)
