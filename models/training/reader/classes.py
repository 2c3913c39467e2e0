"""What the reader can say about a point and about a pair of points."""

import string
from enum import IntEnum

NOTHING, VERTEX, ATTACHMENT, CIRCLE, BRACKET, FOREIGN = range(6)
CHARACTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "()[]+-*'.,:="
MARKS = ["nothing", "vertex", "attachment", "circle", "bracket", "foreign", *CHARACTERS]

_SAME_AS = {"⊕": "+", "⊖": "-", "−": "-", "–": "-", "·": ".", "•": "."}


def mark_of(character: str) -> int:
    plain = _SAME_AS.get(character, character)
    return MARKS.index(plain) if plain in CHARACTERS else FOREIGN


class Script(IntEnum):
    BASE = 0
    SUB = 1
    SUPER = 2


class Pair(IntEnum):
    """A wedge or hash starts at its narrow end; BOLD and DASHED have no direction."""

    NONE = 0
    SINGLE = 1
    DOUBLE = 2
    TRIPLE = 3
    WEDGE = 4
    WEDGE_BACK = 5
    HASH = 6
    HASH_BACK = 7
    WAVY = 8
    BOLD = 9
    DASHED = 10
    CROSSED = 11
    AROMATIC = 12
    SAME_LABEL = 13


_BACKWARDS = {
    Pair.WEDGE: Pair.WEDGE_BACK,
    Pair.WEDGE_BACK: Pair.WEDGE,
    Pair.HASH: Pair.HASH_BACK,
    Pair.HASH_BACK: Pair.HASH,
}
REVERSED = [int(_BACKWARDS.get(pair, pair)) for pair in Pair]
