"""The scout: from a thumbnail, where structure ink is and how long a bond is there."""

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
from .network import Residual, convolution
from .scenes import random_figure, random_scene
from .style import log_uniform

CROP = 96
CELL = 16
TYPICAL_UNIT = 14


class Scout(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.PixelUnshuffle(4),
            convolution(16, 32),
            convolution(32, 32),
            convolution(32, 48, stride=2),
            Residual(48),
            convolution(48, 64, stride=2),
            Residual(64),
            nn.Conv2d(64, 2, 1),
        )

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        """For each cell, the logit of holding bonds and the logarithm of the reading unit."""
        presence, size = self.layers(ink).float().split(1, 1)
        return presence, size + math.log(TYPICAL_UNIT)


class ScoutBatch(NamedTuple):
    ink: Tensor
    has_bonds: Tensor
    log_unit: Tensor


def scout_batches(assets: Assets, size: int, rng: Random) -> Iterator[ScoutBatch]:
    cv2.setNumThreads(0)
    while True:
        inks = np.zeros((size, 1, CROP, CROP), np.float32)
        has_bonds = np.zeros((size, 1, CROP // CELL, CROP // CELL), np.float32)
        units = [log_uniform(rng, 3.5, 56) for _ in range(size)]
        for crop, unit_pixels in enumerate(units):
            if rng.random() < 0.1:
                inks[crop] = random_figure(assets, CROP, rng)
                continue
            inks[crop], truth = random_scene(assets, CROP, unit_pixels, rng)
            for start, end in truth.pairs:
                for share in (0, 0.25, 0.5, 0.75, 1):
                    at = truth.marks[start].at * (1 - share) + truth.marks[end].at * share
                    if min(at.real, at.imag) >= 0 and max(at.real, at.imag) < CROP:
                        has_bonds[crop, 0, int(at.imag / CELL), int(at.real / CELL)] = 1
        log_units = torch.tensor(units).log().view(-1, 1, 1, 1)
        yield ScoutBatch(torch.from_numpy(inks), torch.from_numpy(has_bonds), log_units)


def scout_losses(scout: Scout, batch: ScoutBatch) -> dict[str, Tensor]:
    presence, log_unit = scout(batch.ink)
    weights = batch.has_bonds / batch.has_bonds.sum((2, 3), keepdim=True).clamp(min=1).sqrt()
    return {
        "presence": functional.binary_cross_entropy_with_logits(presence, batch.has_bonds),
        "size": ((log_unit - batch.log_unit).abs() * weights).sum() / weights.sum(),
    }
