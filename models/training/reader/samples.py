"""Batches of crops with the targets of the reader's three outputs."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from .assets import Assets
from .classes import FOREIGN, REVERSED, Pair
from .scenes import READING_PIXELS, random_figure, random_scene
from .style import log_uniform
from .truth import Mark, Truth

CROP = 160
BORDER = 4
PEAK_SPREAD = 1.7
UNRELATED_PAIRS = 36


class Batch(NamedTuple):
    ink: Tensor
    heat: Tensor
    is_figure: Tensor
    # Rows of crop index, x and y.
    points: Tensor
    # Rows of mark class, script and whether a bond points at the mark.
    marks: Tensor
    # Rows of two indices into `points` and the pair's class.
    pairs: Tensor


def batches(assets: Assets, size: int, rng: Random) -> Iterator[Batch]:
    cv2.setNumThreads(0)
    while True:
        inks, heats, figures = [], [], []
        points: list[tuple[int, float, float]] = []
        marks: list[tuple[int, int, int]] = []
        pairs: list[tuple[int, int, int]] = []
        for crop in range(size):
            figures.append(rng.random() < 0.02)
            if figures[-1]:
                ink, truth = random_figure(assets, CROP, rng), Truth()
            else:
                ink, truth = random_scene(assets, CROP, READING_PIXELS * log_uniform(rng, 0.76, 1.3), rng)
            inside = [index for index, mark in enumerate(truth.marks) if _is_inside(mark)]
            first = len(points)
            pairs += [(first + a, first + b, kind) for a, b, kind in _pairs(truth, inside, rng)]
            for mark in (truth.marks[index] for index in inside):
                points.append((crop, mark.at.real + rng.gauss(0, 0.5), mark.at.imag + rng.gauss(0, 0.5)))
                marks.append((mark.kind, mark.script, mark.is_port))
            inks.append(ink)
            heats.append(_heat(truth))
        yield Batch(
            torch.from_numpy(np.stack(inks))[:, None],
            torch.from_numpy(np.stack(heats))[:, None],
            torch.tensor(figures),
            torch.tensor(points),
            torch.tensor(marks),
            torch.tensor(pairs),
        )


def _is_inside(mark: Mark) -> bool:
    return BORDER < mark.at.real < CROP - BORDER and BORDER < mark.at.imag < CROP - BORDER


def _heat(truth: Truth) -> np.ndarray:
    """A bell at each mark, on a grid of two pixels."""
    heat = np.zeros((CROP // 2, CROP // 2), np.float32)
    centres = np.arange(1, CROP, 2, dtype=np.float32)
    for mark in truth.marks:
        column, row = int(mark.at.real / 2), int(mark.at.imag / 2)
        if min(column, row) >= 0 and max(column, row) < CROP // 2:
            columns, rows = slice(max(column - 3, 0), column + 4), slice(max(row - 3, 0), row + 4)
            squared = (centres[rows, None] - mark.at.imag) ** 2 + (centres[columns] - mark.at.real) ** 2
            np.maximum(heat[rows, columns], np.exp(-squared / (2 * PEAK_SPREAD**2)), out=heat[rows, columns])
    return heat


def _pairs(truth: Truth, inside: list[int], rng: Random) -> list[tuple[int, int, int]]:
    """Every bond, the neighbours within each label, and a choice of mostly close unrelated pairs."""
    marks = [truth.marks[index] for index in inside]
    bonded = {frozenset((truth.marks[a].owner, truth.marks[b].owner)) for a, b in truth.pairs}
    related, unrelated = [], []
    for a, first in enumerate(marks):
        for b, second in enumerate(marks[:a]):
            distance = abs(first.at - second.at)
            if (kind := truth.pairs.get((inside[a], inside[b]))) is not None:
                related.append((a, b, int(kind)))
            elif (kind := truth.pairs.get((inside[b], inside[a]))) is not None:
                related.append((b, a, int(kind)))
            elif first.owner == second.owner:
                if distance < READING_PIXELS * 0.9 or a - b == 1:
                    related.append((a, b, int(Pair.SAME_LABEL)))
            elif frozenset((first.owner, second.owner)) not in bonded:
                unrelated.append(
                    (distance * rng.uniform(0.3, 1) * _unlikeliness(first, second, distance), a, b)
                )
    chosen = related + [(a, b, int(Pair.NONE)) for _, a, b in sorted(unrelated)[:UNRELATED_PAIRS]]
    return [(a, b, kind) if rng.random() < 0.5 else (b, a, REVERSED[kind]) for a, b, kind in chosen]


def _unlikeliness(first: Mark, second: Mark, distance: float) -> float:
    """The decoder asks about bonds between atoms, and about labels only between close characters."""
    are_text = min(first.kind, second.kind) >= FOREIGN
    could_bond = all(mark.is_port or mark.kind < FOREIGN for mark in (first, second))
    return 1 if could_bond or (are_text and distance < READING_PIXELS * 1.2) else 3
