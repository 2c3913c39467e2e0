"""Formulae written along a line, CH3-CH2-O-, with rings in the line and branches above and below."""

import cmath
import math
from random import Random

from .classes import Pair
from .sketch import Bond, Label, Ring, Sketch
from .style import Style
from .typeset import place_label
from .wording import LINKERS, length_of, random_group, with_subscripts

_BRANCH_POINTS = ["C", "C", "C", "CH", "CH", "N", "N", "S", "P", "Si", "CH_2CH", "CHCH_2", "CNH", "OC", "NHC"]


def random_chain(style: Style, abbreviations: list[str], rng: Random) -> Sketch:
    sketch = Sketch()
    dash = rng.uniform(0.25, 1.1) + 2 * max(style.label_margin, 0)
    edge = 0.0
    previous: int | None = None
    count = rng.randint(4, 8)
    for position in range(count):
        is_end = position in (0, count - 1)
        kind = rng.choices([Pair.SINGLE, Pair.DOUBLE, Pair.TRIPLE], [15, 2.5, 0.7])[0]
        if rng.random() < 0.27:
            entry, leaving = _add_ring(sketch, edge, rng)
            edge = sketch.atoms[leaving].at.real
        elif is_end and rng.random() < 0.25:
            entry = leaving = sketch.add_atom(complex(edge + (0.15 if position else -0.15)))
        elif is_end:
            label = random_group(rng, abbreviations, leftwards=position == 0)
            entry, edge = _add_label(sketch, label, edge, style)
            leaving = entry
        else:
            branched = rng.random() < 0.45
            text = rng.choice(_BRANCH_POINTS) if branched else with_subscripts(rng.choice(LINKERS))
            anchor = (
                length_of(text[: text.rfind("C")]) if branched and text[:2] != "CH" and "C" in text else 0
            )
            entry, edge = _add_label(sketch, Label(text, anchor), edge, style)
            leaving = entry
            if branched:
                _add_branches(sketch, entry, style, abbreviations, rng)
        if previous is not None:
            sketch.bonds.append(Bond(previous, entry, kind))
        previous = leaving
        edge += dash * rng.uniform(0.9, 1.2)
    return sketch


def _add_label(sketch: Sketch, label: Label, edge: float, style: Style) -> tuple[int, float]:
    line = place_label(label, 0j, style)
    at = edge - line[0].at.real + line[0].width / 2
    return sketch.add_atom(complex(at), label), at + line[-1].at.real + line[-1].width / 2


def _add_ring(sketch: Sketch, edge: float, rng: Random) -> tuple[int, int]:
    aromatic = rng.random() < 0.8
    flatness = rng.choice([1, 1, rng.uniform(0.7, 1)])
    corners = [cmath.rect(1, math.pi * (1 + corner / 3)) for corner in range(6)]
    atoms = [sketch.add_atom(complex(edge + 1 + c.real, c.imag * flatness)) for c in corners]
    phase = rng.randrange(2)
    for side in range(6):
        kind = Pair.DOUBLE if aromatic and side % 2 == phase else Pair.SINGLE
        sketch.bonds.append(Bond(atoms[side - 1], atoms[side], kind, in_ring=True))
    if rng.random() < 0.2:
        sketch.labels[rng.choice(atoms)] = Label("N")
    sketch.rings.append(Ring(atoms, aromatic))
    return atoms[0], atoms[3]


def _add_branches(sketch: Sketch, root: int, style: Style, abbreviations: list[str], rng: Random) -> None:
    rise = style.cap_height + 2 * max(style.label_margin, 0) + rng.uniform(0.3, 0.9)
    for side in rng.choice([[1], [-1], [1, -1]]):
        at = sketch.atoms[root].at + side * rise * 1j
        if rng.random() < 0.4:
            label, kind = Label(rng.choice("OOOOS")), Pair.DOUBLE
        else:
            label, kind = random_group(rng, abbreviations, leftwards=False), Pair.SINGLE
        taken = [
            placed.at
            for index, other in sketch.labels.items()
            for placed in place_label(other, sketch.atoms[index].at, style)
        ]
        if length_of(label.text) < 6 and all(abs(at - spot) > style.cap_height * 1.4 for spot in taken):
            sketch.bonds.append(Bond(root, sketch.add_atom(at, label), kind))
