"""Sketches that layout engines do not make: small skeletons, Haworth rings and metal complexes."""

import cmath
import math
from random import Random

from .classes import Pair
from .sketch import Atom, Bond, Label, Ring, Sketch, distance_to_segment, unit
from .wording import ELEMENTS


def small_skeleton(rng: Random) -> Sketch:
    """A ring, a branched chain or both, with loose angles, as in an exercise or a margin."""
    sketch = Sketch()
    if rng.random() < 0.45:
        size = rng.choice([3, 3, 4, 5, 5, 5, 6, 6, 6, 6, 6, 6, 7])
        radius = 0.5 / math.sin(math.pi / size) * (rng.uniform(1, 1.7) if size == 3 else 1)
        _add_ring(sketch, [cmath.rect(radius, math.tau * corner / size) for corner in range(size)], rng)
    else:
        sketch.bonds.append(Bond(sketch.add_atom(0j), sketch.add_atom(1 + 0j), Pair.SINGLE))
    looseness = rng.choice([0, 0.1, 0.2])
    for _ in range(rng.choice([1, 1, 2, 3, 4, 4, 6, 9, 14]) - bool(sketch.rings)):
        _grow(sketch, looseness, rng)
    for atom in sketch.atoms:
        if rng.random() < 0.1:
            atom.element, atom.hydrogens = rng.choice([("N", 0), ("N", 1), ("O", 0), ("O", 0), ("S", 0)])
    for index, around in enumerate(sketch.neighbours()):
        if len(around) == 1 and sketch.atoms[index].element == "C":
            sketch.atoms[index].hydrogens = 3
    return sketch


def _add_ring(sketch: Sketch, corners: list[complex], rng: Random) -> None:
    atoms = [sketch.add_atom(corner) for corner in corners]
    share = rng.choice([0, 0.4, 1, 1]) * (len(atoms) > 4)
    for side, atom in enumerate(atoms):
        kind = Pair.DOUBLE if side % 2 and rng.random() < share else Pair.SINGLE
        sketch.bonds.append(Bond(atoms[side - 1], atom, kind, in_ring=True))
    sketch.rings.append(Ring(atoms, share == 1))


def _grow(sketch: Sketch, looseness: float, rng: Random) -> None:
    root = rng.choice([len(sketch.atoms) - 1, rng.randrange(len(sketch.atoms))])
    at = sketch.atoms[root].at
    ways = sorted(cmath.phase(sketch.atoms[other].at - at) for other in sketch.neighbours()[root])
    is_saturated = all(bond.kind == Pair.SINGLE for bond in sketch.bonds if root in (bond.start, bond.end))
    kind = rng.choices([Pair.SINGLE, Pair.DOUBLE, Pair.TRIPLE], [12, 2.4 * is_saturated, is_saturated])[0]
    if len(ways) > 3 or (kind == Pair.TRIPLE and len(ways) > 1):
        return
    if len(ways) == 1:
        angle = ways[0] + (math.pi if kind == Pair.TRIPLE else rng.choice([1, -1]) * rng.uniform(1.7, 2.2))
    else:
        gap, before = max(((ways[i] - ways[i - 1]) % math.tau, ways[i - 1]) for i in range(len(ways)))
        angle = before + gap / 2 + rng.gauss(0, looseness)
    end = at + cmath.rect(math.exp(rng.gauss(0, looseness)), angle)
    lines = [(sketch.atoms[bond.start].at, sketch.atoms[bond.end].at) for bond in sketch.bonds]
    if all(distance_to_segment(end, *line) > 0.7 for line in lines):
        sketch.bonds.append(Bond(root, sketch.add_atom(end), kind))


def haworth_ring(rng: Random) -> Sketch:
    """A sugar seen from its edge, with a heavy front and upright substituents."""
    wide, deep = rng.uniform(1, 1.4), rng.uniform(0.55, 0.9)
    back = [1j * -deep] if rng.random() < 0.5 else [complex(0.55 * wide, -deep), complex(-0.55 * wide, -deep)]
    corners = [-wide + 0j, complex(-0.55 * wide, deep), complex(0.55 * wide, deep), wide + 0j, *back]
    sketch = Sketch([Atom(corner) for corner in corners])
    sketch.atoms[4].element = rng.choice("OOOONS")
    front = [Pair.WEDGE, Pair.BOLD, Pair.WEDGE_BACK] if rng.random() < 0.75 else []
    for side in range(len(corners)):
        kind = front[side] if side < len(front) else Pair.SINGLE
        sketch.bonds.append(Bond(side, (side + 1) % len(corners), kind, in_ring=True))
    sketch.rings.append(Ring(list(range(len(corners))), aromatic=False))
    for index, corner in enumerate(corners):
        for way in (1j, -1j):
            is_inward = (way.imag > 0) == (corner.imag < -0.1) and abs(corner.imag) > 0.1
            if index != 4 and rng.random() < (0.25 if is_inward else 0.7):
                length = rng.uniform(0.55, 0.7) if is_inward else rng.uniform(0.7, 1.2)
                sketch.atoms.append(Atom(corner + way * length, *rng.choice([("O", 1), ("O", 1), ("H", 0)])))
                sketch.bonds.append(Bond(index, len(sketch.atoms) - 1, Pair.SINGLE))
    return sketch


def add_metal(sketch: Sketch, rng: Random) -> None:
    """Puts a metal where two or more atoms can reach it, with ligands of its own on the free sides."""
    for _ in range(12):
        donor = rng.choice(sketch.atoms)
        at = donor.at + cmath.rect(rng.uniform(1, 1.5), rng.uniform(0, math.tau))
        lines = [(sketch.atoms[bond.start].at, sketch.atoms[bond.end].at) for bond in sketch.bonds]
        near = [index for index, atom in enumerate(sketch.atoms) if abs(atom.at - at) < 1.65]
        if len(near) > 1 and all(distance_to_segment(at, *line) > 0.95 for line in lines):
            break
    else:
        return
    metal = sketch.add_atom(at, Label(rng.choice(ELEMENTS[8:])))
    kind = rng.choice([Pair.SINGLE, Pair.SINGLE, Pair.DASHED])
    for index in (near[0], near[-1]):
        sketch.labels.setdefault(index, Label(rng.choice("NNNOOPS")))
        sketch.bonds.append(Bond(index, metal, kind))
    away = unit(2 * at - sketch.atoms[near[0]].at - sketch.atoms[near[-1]].at)
    fans: list[list[float]] = [[], [0], [0.7, -0.7], [0, 1.2, -1.2]]
    for turn in rng.choice(fans):
        end = at + away * cmath.rect(rng.uniform(1.1, 1.4), turn)
        if all(abs(atom.at - end) > 0.9 for atom in sketch.atoms):
            ligand = sketch.add_atom(end, Label(rng.choice(["Cl", "Cl", "L", "N", "O", "Br", "X"])))
            sketch.bonds.append(Bond(metal, ligand, rng.choice([kind, kind, Pair.WEDGE, Pair.HASH])))
