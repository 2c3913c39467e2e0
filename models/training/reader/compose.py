"""Turns a tidy layout into a drawing as people make them: bent, stretched and relabelled."""

import cmath
import math
from random import Random

from .classes import Pair
from .motifs import add_metal
from .sketch import Atom, Bond, Label, Sketch, distance_to_segment, unit
from .style import Style
from .typeset import place_label
from .wording import ELEMENTS, LINKERS, everyday_group, random_group, random_variable, with_subscripts

_ODD_BONDS = [Pair.WEDGE, Pair.HASH, Pair.WAVY, Pair.BOLD, Pair.DASHED, Pair.WEDGE_BACK, Pair.HASH_BACK]
_ODD_BOND_SHARES = [6, 7, 2.5, 2.5, 2, 0.7, 0.7]


def compose(
    sketch: Sketch, style: Style, abbreviations: list[str], rng: Random, *, keep_pose: bool = False
) -> Sketch:
    neighbours = sketch.neighbours()
    for _ in range(0 if keep_pose else rng.choice([0, 0, 1, 2, 4])):
        _bend_branch(sketch, neighbours, rng)
    if not keep_pose:
        _turn(sketch, style, rng)
        _vary_bonds(sketch, neighbours, rng)
    _write_atoms(sketch, neighbours, rng)
    _swap_labels(sketch, neighbours, style, abbreviations, rng)
    if sketch.rings and rng.random() < 0.04:
        _add_floating_substituent(sketch, rng)
    if not style.wobble and rng.random() < 0.025:
        add_metal(sketch, rng)
    return sketch


def _bend_branch(sketch: Sketch, neighbours: list[list[int]], rng: Random) -> None:
    bond = rng.choice(sketch.bonds)
    if bond.in_ring:
        return
    root, first = rng.sample([bond.start, bond.end], 2)
    branch, queue = {root, first}, [first]
    while queue:
        reached = set(neighbours[queue.pop()]) - branch
        branch |= reached
        queue += reached
    branch.remove(root)
    pivot = sketch.atoms[root].at
    turn = cmath.rect(1, math.radians(rng.choice([0, 0, 15, -15, 30, -30, 60, -60])))
    longer = (sketch.atoms[first].at - pivot) * rng.choice([0, 0, rng.uniform(-0.25, 1.3)])
    moved = {index: pivot + (sketch.atoms[index].at + longer - pivot) * turn for index in branch}
    fixed = [atom.at for index, atom in enumerate(sketch.atoms) if index not in branch]
    if all(abs(point - other) > 0.72 for point in moved.values() for other in fixed):
        for index, point in moved.items():
            sketch.atoms[index].at = point


def _turn(sketch: Sketch, style: Style, rng: Random) -> None:
    bond = rng.choice(sketch.bonds)
    upright = unit(sketch.atoms[bond.end].at - sketch.atoms[bond.start].at).conjugate()
    degrees = 30 * rng.randrange(12) if rng.random() < 0.8 else rng.uniform(0, 360)
    turn = upright * cmath.rect(1, math.radians(degrees))
    stretch = 1 if rng.random() < 0.85 else rng.uniform(0.75, 1.3)
    untidiness = style.wobble * 2.2 or rng.choice([0, 0, 0, 0, 0.015, 0.04])
    for atom in sketch.atoms:
        at = atom.at * turn
        atom.at = complex(at.real * stretch, at.imag)
        if untidiness:
            atom.at += complex(rng.gauss(0, untidiness), rng.gauss(0, untidiness))


def _vary_bonds(sketch: Sketch, neighbours: list[list[int]], rng: Random) -> None:
    share = rng.choice([0, 0, 0.1, 0.3])
    for bond in sketch.bonds:
        is_end = min(len(neighbours[bond.start]), len(neighbours[bond.end])) == 1
        if bond.kind == Pair.SINGLE and rng.random() < share * (0.2 if bond.in_ring else 1 + is_end):
            if len(neighbours[bond.start]) < len(neighbours[bond.end]):
                bond.start, bond.end = bond.end, bond.start
            bond.kind = rng.choices(_ODD_BONDS, _ODD_BOND_SHARES)[0]
        elif bond.kind == Pair.DOUBLE and not bond.in_ring and rng.random() < 0.015:
            bond.kind = Pair.CROSSED
        elif bond.kind == Pair.SINGLE and not bond.in_ring and rng.random() < 0.012:
            bond.kind = rng.choice([Pair.DOUBLE, Pair.TRIPLE])


def _write_atoms(sketch: Sketch, neighbours: list[list[int]], rng: Random) -> None:
    methyls = rng.random() < 0.3
    carbons = 0 if sketch.has_crossings else rng.choice([0] * 14 + [0.1, 0.3, 1])
    hydrogens = rng.random() < 0.88
    stacks = rng.random() < 0.85
    signs = rng.choice(["+-", "+−", "+–", "⊕⊖"])
    multiple = {end for b in sketch.bonds if b.kind in (Pair.DOUBLE, Pair.TRIPLE) for end in (b.start, b.end)}
    for index, atom in enumerate(sketch.atoms):
        ways = [unit(sketch.atoms[other].at - atom.at) for other in neighbours[index]]
        # A bare vertex between two single bonds in line could not be seen.
        hidden = len(ways) == 2 and abs(sum(ways)) < 0.18 and index not in multiple
        shown = not ways or hidden or (len(ways) == 1 and methyls) or rng.random() < carbons
        if atom.element == "C" and not atom.charge and not shown:
            continue
        if atom.element != "C" and rng.random() < 0.03:
            atom.charge = rng.choice([1, 1, -1])
        if not hydrogens:
            atom.hydrogens = 0
        sketch.labels[index] = _atom_label(atom, sum(ways), len(ways) > 1 and stacks, signs, rng)


def _atom_label(atom: Atom, pull: complex, may_stack: bool, signs: str, rng: Random) -> Label:
    """`pull` is the sum of the bonds' directions; hydrogens go to the other side."""
    hydrogens = with_subscripts("H" + str(atom.hydrogens)) if atom.hydrogens > 1 else "H" * atom.hydrogens
    size = f"^{abs(atom.charge)}" if abs(atom.charge) > 1 else ""
    sign = signs[atom.charge < 0]
    charge = f"{size}^{sign}" if atom.charge else ""
    isotope = rng.choice(["^1^3", "^1^4", "^1^8", "^1^5", "^2", "^3", "^1^1", "^1^2^5"])
    before = isotope if rng.random() < 0.008 else ""
    if charge and not hydrogens and rng.random() < 0.25:
        return Label(atom.element, 0, sign, -1 if pull.imag > -0.1 else 1)
    if charge and pull.real > 0.3 and rng.random() < 0.6:
        before, charge = charge, ""
    lead = before.count("^")
    if hydrogens and may_stack and abs(pull.real) < abs(pull.imag) * 0.6 + 0.05:
        return Label(before + atom.element + charge, lead, hydrogens, -1 if pull.imag > 0 else 1)
    if pull.real > 0.2 and rng.random() < 0.95:
        last = rng.randrange(len(atom.element))
        return Label(
            before + hydrogens + atom.element + charge, lead + len(hydrogens.replace("_", "")) + last
        )
    aims_at_hydrogen = bool(hydrogens) and rng.random() < 0.06
    return Label(before + atom.element + hydrogens + charge, lead + aims_at_hydrogen * len(atom.element))


def _swap_labels(
    sketch: Sketch, neighbours: list[list[int]], style: Style, abbreviations: list[str], rng: Random
) -> None:
    share = rng.choice([0, 0.1, 0.4, 0.7] if style.wobble else [0.1, 0.4, 0.7, 0.9])
    for index, around in enumerate(neighbours):
        atom = sketch.atoms[index]
        if len(around) == 1 and rng.random() < (0.01 if style.wobble else 0.06):
            sketch.labels.pop(index, None)
            if rng.random() < 0.75:
                sketch.attachments.add(index)
            else:
                sketch.labels[index] = Label("*")
            continue
        if len(around) == 1 and rng.random() < 0.12:
            sketch.labels.pop(index, None)
            if rng.random() < 0.25:
                _add_cross(sketch, index, around[0], rng)
            continue
        if len(around) == 1 and rng.random() < share:
            leftwards = (sketch.atoms[around[0]].at - atom.at).real > 0.1
            label = random_group(rng, abbreviations, leftwards=leftwards)
            if style.wobble and rng.random() < 0.6:
                label = everyday_group(rng, leftwards=leftwards)
        elif len(around) > 1 and rng.random() < share * 0.1:
            linker = with_subscripts(rng.choice(LINKERS))
            label = Label(rng.choice([linker, "N", "S", random_variable(rng), rng.choice(ELEMENTS)]))
        else:
            continue
        if label.circle:
            atom.at += unit(atom.at - sketch.atoms[around[0]].at) * label.circle * 0.8
        if _fits(sketch, index, label, style, 0.65 + label.circle / style.cap_height):
            sketch.labels[index] = label
    for index, label in list(sketch.labels.items()):
        if len(label.text) > 1 and not _fits(sketch, index, label, style, 0.25):
            sketch.labels[index] = Label(sketch.atoms[index].element[0])


def _fits(sketch: Sketch, index: int, label: Label, style: Style, room: float = 0.65) -> bool:
    """Whether the label's characters keep `room` capital heights from other bonds and labels."""
    at = sketch.atoms[index].at
    spots = [placed.at for placed in place_label(label, at, style)]
    radius = max(abs(spot - at) for spot in spots) + 1.5
    gap = style.cap_height * room
    for bond in sketch.bonds:
        start, end = sketch.atoms[bond.start].at, sketch.atoms[bond.end].at
        if index in (bond.start, bond.end) or abs(start - at) > radius:
            continue
        if any(distance_to_segment(spot, start, end) < gap for spot in spots):
            return False
    return all(
        abs(placed.at - spot) > gap + style.cap_height * 0.55
        for other, text in sketch.labels.items()
        if other != index and abs(sketch.atoms[other].at - at) < radius + len(text.text) * 0.25
        for placed in place_label(text, sketch.atoms[other].at, style)
        for spot in spots
    )


def _add_cross(sketch: Sketch, index: int, neighbour: int, rng: Random) -> None:
    """A tert-butyl group as a cross, often with short arms."""
    at = sketch.atoms[index].at
    arm = unit(at - sketch.atoms[neighbour].at) * rng.uniform(0.45, 1)
    ends = [at + arm * turn for turn in (1j, 1, -1j)]
    others = [atom.at for other, atom in enumerate(sketch.atoms) if other != index]
    if all(abs(end - other) > 0.75 for end in ends for other in others):
        sketch.bonds += [Bond(index, sketch.add_atom(end), Pair.SINGLE) for end in ends]


def _add_floating_substituent(sketch: Sketch, rng: Random) -> None:
    """A bond that enters a ring through one of its sides: attachment at any position."""
    ring = rng.choice(sketch.rings)
    centre = sketch.centre_of(ring)
    side = rng.randrange(len(ring.atoms))
    outwards = (sketch.atoms[ring.atoms[side]].at + sketch.atoms[ring.atoms[side - 1]].at) / 2 - centre
    outer = centre + outwards * rng.uniform(1.8, 2.3)
    if all(abs(atom.at - outer) > 0.8 for atom in sketch.atoms):
        inner = sketch.add_atom(centre + outwards * rng.uniform(0, 0.5))
        label = Label(random_variable(rng))
        sketch.bonds.append(Bond(inner, sketch.add_atom(outer, label), Pair.SINGLE))
