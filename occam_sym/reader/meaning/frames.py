"""A block that is being read, and how long each thing that is supposed in it lasts."""

from dataclasses import dataclass, field

from occam_sym.reader.document.tree import Block, Sentence
from occam_sym.reader.meaning import continuity, hedges, scenes
from occam_sym.reader.meaning.facts import Fact
from occam_sym.reader.meaning.scope import Region, Scope


@dataclass
class Frame:
    scope: Scope
    block: Block
    region: Region
    paper: Region
    outer: "Frame | None" = None
    case: Region | None = None  # what "suppose" has opened
    local: Region | None = None  # what "if" or "for all" has opened
    is_on_an_event: bool = False
    is_proving: bool = False  # a proof has begun inside the theorem's own environment
    is_stating: bool = False  # a theorem has begun in no environment, and its proof has not
    has_items: bool = False
    is_quoted: bool = False  # the theorem has no proof, and the sentence before it cites another work
    statements: list[tuple[Fact, list[str]]] = field(default_factory=list)  # of a theorem, with their labels
    claiming: list[Region] = field(default_factory=list)  # the local regions in which those were made
    _may_go_on: bool = False

    @property
    def blocks(self) -> tuple[Block, ...]:
        """Outermost first."""
        return (*(self.outer.blocks if self.outer else ()), self.block)

    @property
    def states_a_theorem(self) -> bool:
        return self.block.kind == "theorem" and not self.is_proving

    @property
    def is_running_text(self) -> bool:
        return self.block.kind in ("section", "document") and not self.block.is_proof

    def begin(self, sentence: Sentence) -> Region:
        """End the regions that the sentence shows to be over, and return the region of the sentence itself."""
        words = sentence.words
        goes_on = bool(scenes.GOES_ON.match(words))
        is_an_item = sentence.opens == "item" or bool(scenes.NUMBERED.match(words))
        if is_an_item or scenes.ENDS_A_CASE.search(words.partition(",")[0]):
            self.end_case()
        elif not (goes_on and self._may_go_on):
            self.end_local()
        self._may_go_on = goes_on or (bool(scenes.MAY_GO_ON.match(words)) and not hedges.DENIAL.search(words))
        if self.block.kind == "section" and sentence.opens and not goes_on:
            self.is_on_an_event = False
        self.is_on_an_event |= bool(scenes.ON_AN_EVENT.search(words))
        self.has_items |= is_an_item
        begins_a_proof = bool(scenes.PROVES.match(words))
        self.is_proving |= begins_a_proof
        self.is_stating &= not begins_a_proof and sentence.opens != "item"
        self.is_stating |= bool(scenes.STATES.match(words))
        self.local = self.local or self.scope.open()
        self.scope.tick()
        if not continuity.goes_on(sentence):
            self.scope.breaks.append(self.scope.now)
        if continuity.may_rename(sentence):
            self.scope.renamings.append(self.scope.now)
        return self.local

    def end(self, sentence: Sentence) -> None:
        if hedges.CHANGES_LAWS.search(sentence.words):
            self.scope.changes_of_law.append(self.scope.tick())
        if scenes.CONTRADICTS.search(sentence.words):
            self.end_case()

    def end_local(self) -> None:
        if self.local:
            self.scope.close(self.local)
        self.local = None

    def end_case(self) -> None:
        self.end_local()
        if self.case:
            self.scope.close(self.case)
        self.case = None

    def case_about(self, keys: frozenset[str]) -> Region:
        """The region of the current case. A later sentence that supposes more of the same symbols begins a new case."""
        case, local = self.case, self.local
        is_earlier = case is not None and local is not None and case.spans[-1][0] < local.spans[-1][0]
        if case and is_earlier and any(fact.keys & keys for fact in case.suppositions):
            self.scope.close(case)
            self.case = None
        self.case = self.case or self.scope.open()
        return self.case
