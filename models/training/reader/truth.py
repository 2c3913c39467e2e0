"""What a drawing holds, as the reader should report it."""

from dataclasses import dataclass, field

from .classes import Pair, Script, mark_of
from .typeset import Placed


@dataclass(slots=True)
class Mark:
    at: complex
    kind: int
    script: Script = Script.BASE
    # The atom or run of text that the mark is part of.
    owner: int = -1
    # Whether a bond points at this character.
    is_port: bool = False


@dataclass(slots=True)
class Truth:
    marks: list[Mark] = field(default_factory=list)
    pairs: dict[tuple[int, int], Pair] = field(default_factory=dict)

    def add(self, at: complex, kind: int, script: Script = Script.BASE, owner: int | None = None) -> int:
        index = len(self.marks)
        self.marks.append(Mark(at, kind, script, index if owner is None else owner))
        return index

    def add_text(self, line: list[Placed]) -> int:
        """Adds one mark for each character and returns the first."""
        first = len(self.marks)
        for placed in line:
            self.add(placed.at, mark_of(placed.character), placed.script, first)
        return first
