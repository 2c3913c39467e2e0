"""SMILES to sketches, by three layout engines and by projecting 3D models of cages and chairs."""

import contextlib
import gzip
import random
from pathlib import Path

import numpy as np
from indigo import Indigo, IndigoException
from rdkit import Chem, RDLogger
from rdkit.Chem import rdCoordGen, rdDepictor, rdDistGeom, rdMolDescriptors

from .classes import Pair
from .sketch import Atom, Bond, Ring, Sketch, distance_to_segment

SOURCE_SHARES = {
    "uspto_mit": 5,
    "uspto_50k": 2,
    "chembl31": 3,
    "chembl_moleculeace": 3,
    "chembl_ringsystems": 2,
    "coconut": 1.5,
    "chebi20": 1.5,
    "moleculenet": 3,
    "walters_sets": 2,
    "polymer_monomers": 0.5,
}
CAGES = [
    "C1CN2CCC1CC2",
    "C1CC2CCC1CC2",
    "C1CC2CCC1C2",
    "C1=CC2CCC1C2",
    "C1C2CC3CC1CC(C2)C3",
    "C1CC2CCC(C1)N2",
    "C1CC2CCCC(C1)C2",
    "C1CC2CCC1O2",
    "C1NC2CNC1C2",
    "C1CCOCC1",
    "C1CCC2CCCCC2C1",
]
ORDERS = {1.0: Pair.SINGLE, 2.0: Pair.DOUBLE, 3.0: Pair.TRIPLE}
WEDGES = {Chem.BondDir.BEGINWEDGE: Pair.WEDGE, Chem.BondDir.BEGINDASH: Pair.HASH}


def prepare_layouts(molecules: Path, count: int, rng: random.Random) -> list[Sketch]:
    RDLogger.DisableLog("rdApp.*")
    indigo = Indigo()
    indigo.setOption("ignore-stereochemistry-errors", True)
    sketches = []
    for name, share in SOURCE_SHARES.items():
        with gzip.open(molecules / f"{name}.smi.gz", "rt") as file:
            lines = file.read().split()
        wanted = min(len(lines), int(count * share / sum(SOURCE_SHARES.values())))
        for smiles in rng.sample(lines, wanted):
            molecule = Chem.MolFromSmiles(smiles)
            if molecule and 2 < molecule.GetNumAtoms() < 60 and molecule.GetNumBonds():
                with contextlib.suppress(IndigoException):
                    sketches.append(_flat_sketch(molecule, indigo, rng))
    for _ in range(count // 60):
        sketches += _perspective_sketches(rng)
    return [sketch for sketch in sketches if _clearance(sketch) > 0.2]


def _flat_sketch(molecule: Chem.Mol, indigo: Indigo, rng: random.Random) -> Sketch:
    if rng.random() < 0.4:
        centres = [a.GetIdx() for a in molecule.GetAtoms() if a.GetDegree() == 3 and a.IsInRing()]
        if centres := [i for i in centres if molecule.GetAtomWithIdx(i).GetTotalNumHs() == 1]:
            molecule = Chem.AddHs(molecule, onlyOnAtoms=centres)
    engine = rng.random()
    rdDepictor.Compute2DCoords(molecule, useRingTemplates=True)
    if engine < 0.2 and molecule.GetNumAtoms() < 36:
        rdCoordGen.AddCoords(molecule)
    elif engine < 0.45:
        copy = indigo.loadMolecule(Chem.MolToMolBlock(molecule, includeStereo=False))
        copy.layout()
        for index, atom in enumerate(copy.iterateAtoms()):
            molecule.GetConformer().SetAtomPosition(index, atom.xyz())
    Chem.WedgeMolBonds(molecule, molecule.GetConformer())
    sketch = _sketch_of(molecule, molecule.GetConformer().GetPositions())
    sketch.has_crossings = rdMolDescriptors.CalcNumBridgeheadAtoms(molecule) > 0
    return sketch


def _perspective_sketches(rng: random.Random) -> list[Sketch]:
    """Views of one substituted cage from directions in which no atom hides behind a bond."""
    cage = Chem.RWMol(Chem.MolFromSmiles(rng.choice(CAGES)))
    carbons = [atom.GetIdx() for atom in cage.GetAtoms() if atom.GetTotalNumHs()]
    for index in rng.sample(carbons, rng.randint(1, 3)):
        added = cage.AddAtom(Chem.Atom(rng.choice("CCNO")))
        cage.AddBond(index, added, Chem.BondType.SINGLE)
        if rng.random() < 0.5:
            cage.AddBond(added, cage.AddAtom(Chem.Atom("C")), Chem.BondType.SINGLE)
    Chem.SanitizeMol(cage)
    if rdDistGeom.EmbedMolecule(cage, randomSeed=rng.randrange(1 << 30)) < 0:
        return []
    positions = cage.GetConformer().GetPositions()
    views = []
    for _ in range(30):
        rotation, _ = np.linalg.qr([[rng.gauss(0, 1) for _ in range(3)] for _ in range(3)])
        views.append(_sketch_of(cage, positions @ rotation))
        views[-1].has_crossings = True
    return sorted(views, key=_clearance)[-4:]


def _sketch_of(molecule: Chem.Mol, positions: np.ndarray) -> Sketch:
    rings = [
        Ring(list(ring), all(molecule.GetAtomWithIdx(i).GetIsAromatic() for i in ring))
        for ring in molecule.GetRingInfo().AtomRings()
    ]
    molecule = Chem.Mol(molecule)
    Chem.Kekulize(molecule, clearAromaticFlags=True)
    bonds = [
        Bond(
            bond.GetBeginAtomIdx(),
            bond.GetEndAtomIdx(),
            WEDGES.get(bond.GetBondDir()) or ORDERS.get(bond.GetBondTypeAsDouble(), Pair.SINGLE),
            bond.IsInRing(),
        )
        for bond in molecule.GetBonds()
    ]
    points = positions[:, 0] + 1j * positions[:, 1]
    points /= np.median([abs(points[bond.start] - points[bond.end]) for bond in bonds])
    atoms = [
        Atom(complex(at), atom.GetSymbol(), atom.GetTotalNumHs(), atom.GetFormalCharge())
        for at, atom in zip(points, molecule.GetAtoms(), strict=True)
    ]
    return Sketch(atoms, bonds, rings)


def _clearance(sketch: Sketch) -> float:
    """The least distance from an atom to a bond that is not its own."""
    points = [atom.at for atom in sketch.atoms]
    return min(
        (
            distance_to_segment(point, points[bond.start], points[bond.end])
            for bond in sketch.bonds
            for index, point in enumerate(points)
            if index not in (bond.start, bond.end) and abs(point - points[bond.start]) < 2
        ),
        default=1.0,
    )
