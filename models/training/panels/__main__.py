"""python -m panels STEP...: rebuilds the splitter. docs/training.md describes the steps."""

import gzip
import json
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from common import store
from common.fit import fit, load_weights
from common.onnx_files import write_onnx
from common.options import TRAINING, parse, schedule_of, training_parser
from reader.assets import Assets

from .figures import SIDE, Box, Composer
from .network import CELL, Splitter

BATCH = 16
CELLS = SIDE // CELL


class Batch(NamedTuple):
    ink: Tensor
    # For each cell: its panel's box, then the share of that panel that the cell is; 0 outside any.
    boxes: Tensor
    # For each cell: the log of the height of the letter there, or 0.
    letters: Tensor


def read_layouts(data: Path) -> list[list[Box]]:
    layouts = []
    with gzip.open(data / "train/panel-layouts/layouts.jsonl.gz", "rt") as file:
        for line in file:
            boxes = [(b["x"], b["y"], b["x"] + b["w"], b["y"] + b["h"]) for b in json.loads(line)["boxes"]]
            if 1 < len(boxes) <= 16:
                corners = np.maximum(np.array(boxes), 0).reshape(-1, 2)
                layouts.append([tuple(box) for box in (corners / corners.max(0)).reshape(-1, 4).tolist()])
    return layouts


def batches(assets: Assets, layouts: list[list[Box]], rng: Random) -> Iterator[Batch]:
    cv2.setNumThreads(0)
    composer = Composer(assets, layouts, rng)
    while True:
        figures = [composer.figure() for _ in range(BATCH)]
        boxes, letters = (
            np.zeros((BATCH, 5, CELLS, CELLS), np.float32),
            np.zeros((BATCH, 1, CELLS, CELLS), np.float32),
        )
        for index, figure in enumerate(figures):
            for box in figure.panels:
                left, top, right, bottom = (round(edge * CELLS) for edge in box)
                share = 1 / math.sqrt(max(1, (right - left) * (bottom - top)))
                boxes[index, :, top:bottom, left:right] = np.array([*box, share])[:, None, None]
            for x, y, height in figure.letters:
                letters[index, 0, int(y / CELL), int(x / CELL)] = math.log(height)
        inks = torch.from_numpy(np.stack([figure.ink for figure in figures]))[:, None] / 255
        yield Batch(inks, torch.from_numpy(boxes), torch.from_numpy(letters))


def splitter_losses(splitter: Splitter, batch: Batch) -> dict[str, Tensor]:
    inside, found, letter, height = splitter(batch.ink)
    wanted, weights = batch.boxes[:, :4], batch.boxes[:, 4]

    def area(corners: Tensor, far_corners: Tensor) -> Tensor:
        return (far_corners - corners).clamp(min=0).prod(1)

    overlap = area(torch.maximum(found[:, :2], wanted[:, :2]), torch.minimum(found[:, 2:], wanted[:, 2:]))
    union = area(found[:, :2], found[:, 2:]) + area(wanted[:, :2], wanted[:, 2:]) - overlap
    is_letter = (batch.letters > 0).float()
    return {
        "inside": functional.binary_cross_entropy_with_logits(inside[:, 0], (weights > 0).float()),
        "box": ((1 - overlap / (union + 1e-6)) * weights).sum() / weights.sum() * 4,
        "letter": functional.binary_cross_entropy_with_logits(letter, is_letter) * 60,
        "height": ((height - batch.letters).abs() * is_letter).sum() / (is_letter.sum() + 1) * 0.5,
    }


def main() -> None:
    parser = training_parser("panels", ["prepare", "train", "export"], minutes=25)
    parser.add_argument(
        "--reader-assets", type=Path, default=TRAINING / "reader.xz", help="for fonts and figures"
    )
    options = parse(parser)
    weights = options.weights / "panels.pt"
    if "prepare" in options.steps:
        store.save(read_layouts(options.data), options.assets)
    if "train" in options.steps:
        generate = partial(
            batches, store.load(Assets, options.reader_assets), store.load(list, options.assets)
        )
        fit(Splitter(), weights, generate, splitter_losses, schedule_of(options, options.minutes))
    if "export" in options.steps:
        options.out.mkdir(exist_ok=True)
        torch.backends.mha.set_fastpath_enabled(False)
        outputs = ["inside", "boxes", "letter", "letterHeight"]
        write_onnx(
            load_weights(Splitter(), weights),
            {"ink": (torch.zeros(1, 1, SIDE, SIDE), {})},
            outputs,
            options.out / "splitter.onnx",
        )


if __name__ == "__main__":
    main()
