"""The locator: at low resolution, where structure ink is, how long a bond is there, and which way is up."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .assets import Assets
from .degrade import on_notepaper
from .diagrams import EVERYTHING, random_diagram, random_photograph, real_figures
from .network import Residual, convolution
from .scenes import random_scene
from .style import log_uniform
from .truth import Truth

CROP = 112
CELL = 16
TYPICAL_UNIT = 14
# Quarter turns anticlockwise that a drawing may have been given.
TURNS = (0, 1, 3)


class Locator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.PixelUnshuffle(4),
            convolution(16, 32),
            convolution(32, 32),
            convolution(32, 64, stride=2),
            Residual(64),
            convolution(64, 96, stride=2),
            Residual(96),
            nn.Conv2d(96, 2 + len(TURNS), 1),
        )

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For each cell: the logit of holding bonds, the log of the reading unit, and the turns' logits."""
        presence, size, turns = self.layers(ink).float().split([1, 1, len(TURNS)], 1)
        return presence, size + math.log(TYPICAL_UNIT), turns


class LocatorBatch(NamedTuple):
    ink: Tensor
    has_bonds: Tensor
    log_unit: Tensor
    turn: Tensor


def locator_batches(assets: Assets, size: int, rng: Random) -> Iterator[LocatorBatch]:
    cv2.setNumThreads(0)
    others = [random_diagram(assets, EVERYTHING, rng) for _ in range(900)]
    others += real_figures(assets) * 4 + [random_photograph(rng) for _ in range(60)]
    while True:
        units = [
            log_uniform(rng, 4, 24) if rng.random() < 0.7 else log_uniform(rng, 3.5, 56) for _ in range(size)
        ]
        turns = rng.choices(range(len(TURNS)), [8, 1, 1], k=size)
        crops = [_crop(assets, others, unit_pixels, rng) for unit_pixels in units]
        inks, has_bonds = (
            torch.from_numpy(
                np.stack([np.rot90(crop[part], TURNS[turn]) for crop, turn in zip(crops, turns, strict=True)])
            )[:, None]
            for part in (0, 1)
        )
        yield LocatorBatch(inks, has_bonds, torch.tensor(units).log().view(-1, 1, 1, 1), torch.tensor(turns))


def _crop(
    assets: Assets, others: list[np.ndarray], unit_pixels: float, rng: Random
) -> tuple[np.ndarray, np.ndarray]:
    other = _part_of(rng.choice(others), rng)
    if unit_pixels > 12 and rng.random() < 0.25:
        ink, truth = random_scene(assets, CROP, unit_pixels, rng, is_doodle=True)
        return ink, _cells_with_bonds(truth)
    if rng.random() < 0.02:
        paper = on_notepaper(np.zeros_like(other), unit_pixels, rng)
        return np.clip(paper * rng.uniform(1, 3), 0, 1), _cells_with_bonds(Truth())
    if rng.random() < 0.45:
        return other, _cells_with_bonds(Truth())
    ink, truth = random_scene(assets, CROP, unit_pixels, rng)
    if rng.random() < 0.5:
        # The rest of the page comes close on every side, and is often the darker.
        xs, ys = zip(*((mark.at.real, mark.at.imag) for mark in truth.marks), strict=True)
        gap = unit_pixels * rng.uniform(0.5, 1.5)
        other[
            max(0, int(min(ys) - gap)) : max(0, int(max(ys) + gap)),
            max(0, int(min(xs) - gap)) : max(0, int(max(xs) + gap)),
        ] = 0
        ink = np.maximum(ink * rng.uniform(0.3, 1), other)
    return ink.astype(np.float32), _cells_with_bonds(truth)


def _part_of(picture: np.ndarray, rng: Random) -> np.ndarray:
    size = min(int(CROP * log_uniform(rng, 0.8, 6)), *picture.shape)
    top, left = (rng.randint(0, length - size) for length in picture.shape)
    part = cv2.resize(
        picture[top : top + size, left : left + size], (CROP, CROP), interpolation=cv2.INTER_AREA
    )
    if rng.random() < 0.2:
        part = cv2.GaussianBlur(part, (0, 0), 0.7)
    return part.astype(np.float32) / max(int(part.max()), rng.choice([60, 255]))


def _cells_with_bonds(truth: Truth) -> np.ndarray:
    cells = np.zeros((CROP // CELL, CROP // CELL), np.float32)
    for start, end in truth.pairs:
        for share in (0, 0.25, 0.5, 0.75, 1):
            at = truth.marks[start].at * (1 - share) + truth.marks[end].at * share
            if min(at.real, at.imag) >= 0 and max(at.real, at.imag) < CROP:
                cells[int(at.imag / CELL), int(at.real / CELL)] = 1
    return cells


def locator_losses(locator: Locator, batch: LocatorBatch) -> dict[str, Tensor]:
    presence, log_unit, turns = locator(batch.ink)
    weights = batch.has_bonds / batch.has_bonds.sum((2, 3), keepdim=True).clamp(min=1).sqrt()
    weights = weights / weights.sum().clamp(min=1)
    # Only a lettered part shows which way is up, so the drawing is judged as a whole.
    pooled = (turns * weights).sum((2, 3)) / weights.sum((2, 3)).clamp(min=1e-6)
    turn_losses = functional.cross_entropy(pooled, batch.turn, reduction="none")
    return {
        "presence": functional.binary_cross_entropy_with_logits(presence, batch.has_bonds) * 3,
        "size": ((log_unit - batch.log_unit).abs() * weights).sum(),
        "turn": (turn_losses * weights.sum((1, 2, 3))).sum() * 0.5,
    }
