"""Builds the assets file from public data. This is the only step that needs RDKit and fonts."""

import pickle
import random
from pathlib import Path

from .assets import Assets
from .fonts import prepare_fonts
from .layouts import prepare_layouts

GROUPS = Path(__file__).parents[3] / "core/src/chem/vocabulary/groups.tsv"


def prepare(data: Path, fonts: Path, molecules: int) -> Assets:
    sketches = prepare_layouts(data / "train/molecules", molecules, random.Random(0))
    rows = [line for line in GROUPS.read_text().splitlines() if not line.startswith("#")]
    figures = sorted((data / "train/non-chemical-figures/images").iterdir())
    return Assets(
        [pickle.dumps(sketch) for sketch in sketches],
        prepare_fonts(fonts),
        [spelling for row in rows for spelling in row.split("\t")[0].split()],
        [path.read_bytes() for path in figures],
    )
