"""Prepared data as one file, small enough to carry to a machine that only trains."""

import lzma
import pickle
from pathlib import Path


def save(assets: object, path: Path) -> None:
    path.write_bytes(lzma.compress(pickle.dumps(assets), preset=1))


def load[T](kind: type[T], path: Path) -> T:
    assets = pickle.loads(lzma.decompress(path.read_bytes()))
    assert isinstance(assets, kind)
    return assets
