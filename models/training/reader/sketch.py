"""A drawing before it has a style. Points are complex numbers in bond lengths, y downwards."""

from dataclasses import dataclass, field

from .classes import Pair


@dataclass(slots=True)
class Atom:
    at: complex
    element: str = "C"
    hydrogens: int = 0
    charge: int = 0


@dataclass(slots=True)
class Bond:
    start: int
    end: int
    kind: Pair
    in_ring: bool = False


@dataclass(slots=True)
class Ring:
    atoms: list[int]
    aromatic: bool


@dataclass(slots=True)
class Label:
    """`text` marks the next character as a subscript with _ and as a superscript with ^.

    `anchor` is the character that sits on the atom. `stacked` goes above or below it.
    """

    text: str
    anchor: int = 0
    stacked: str = ""
    stack_direction: int = 0
    # The radius of a circle around it, which makes it stand for a ring.
    circle: float = 0


@dataclass(slots=True)
class Sketch:
    atoms: list[Atom] = field(default_factory=list)
    bonds: list[Bond] = field(default_factory=list)
    rings: list[Ring] = field(default_factory=list)
    labels: dict[int, Label] = field(default_factory=dict)
    attachments: set[int] = field(default_factory=set)
    has_crossings: bool = False

    def add_atom(self, at: complex, label: Label | None = None) -> int:
        self.atoms.append(Atom(at))
        if label:
            self.labels[len(self.atoms) - 1] = label
        return len(self.atoms) - 1

    def neighbours(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.atoms]
        for bond in self.bonds:
            found[bond.start].append(bond.end)
            found[bond.end].append(bond.start)
        return found

    def centre_of(self, ring: Ring) -> complex:
        return sum(self.atoms[index].at for index in ring.atoms) / len(ring.atoms)


def unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def distance_to_segment(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start or 1)).real
    return abs(point - start - min(1.0, max(0.0, along)) * (end - start))
