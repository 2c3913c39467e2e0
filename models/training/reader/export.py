"""Writes the ONNX files that the engine runs, and the names of their classes."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from common.fit import load_weights
from common.onnx_files import write_onnx

from .assets import Assets
from .classes import MARKS, REVERSED, Pair, Script
from .locator import Locator, locator_batches
from .network import FEATURES, MarkHead, PairHead, Reader
from .samples import batches
from .scenes import READING_PIXELS

PICTURE_AXES = {2: "height", 3: "width"}
FEATURE_AXES = {1: "rows", 2: "columns"}


class _Marks(nn.Module):
    def __init__(self, head: MarkHead) -> None:
        super().__init__()
        self.head = head

    def forward(self, features: Tensor, points: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        kinds, scripts, ports = self.head(features, points[:, 0] * 0, points).split(list(MarkHead.SIZES), 1)
        return kinds.softmax(1), scripts.softmax(1), ports.sigmoid()


class _Pairs(nn.Module):
    """Looks along each pair from both ends."""

    def __init__(self, head: PairHead) -> None:
        super().__init__()
        self.head = head

    def forward(self, features: Tensor, pairs: Tensor) -> Tensor:
        starts, ends = torch.cat([pairs[:, :2], pairs[:, 2:]]), torch.cat([pairs[:, 2:], pairs[:, :2]])
        forwards, backwards = self.head(features, starts[:, 0] * 0, starts, ends).reshape(2, -1, len(Pair))
        return torch.softmax((forwards + backwards[:, REVERSED]) / 2, 1)


class _Calibration(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, crops: Tensor) -> None:
        self.inputs: Iterator[dict[str, np.ndarray]] = ({"ink": crop[None]} for crop in crops.numpy())

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self.inputs, None)


def export(assets: Assets, weights: Path, out: Path) -> None:
    out.mkdir(exist_ok=True)
    reader = load_weights(Reader(), weights / "reader.pt")
    ink = {"ink": (torch.zeros(1, 1, 64, 96), PICTURE_AXES)}
    features = {"features": (torch.zeros(1, 16, 24, FEATURES), FEATURE_AXES)}
    points = {"points": (torch.ones(3, 2), {0: "count"})}
    pairs = {"pairs": (torch.ones(3, 4), {0: "count"})}
    write_onnx(
        load_weights(Locator(), weights / "locator.pt"),
        ink,
        ["presence", "logUnit", "turns"],
        out / "locator.onnx",
    )
    write_onnx(reader.trunk, ink, ["heat", "features"], out / "trunk.onnx")
    write_onnx(_Marks(reader.marks), features | points, ["kinds", "scripts", "ports"], out / "marks.onnx")
    write_onnx(_Pairs(reader.pairs), features | pairs, ["relations"], out / "pairs.onnx")
    _quantise(out / "trunk.onnx", out / "trunk.int8.onnx", next(batches(assets, 160, Random(0))).ink)
    thumbnails = next(locator_batches(assets, 200, Random(0))).ink
    # In eight bits shared with the logits, the bond length would come in steps of a seventh.
    _quantise(out / "locator.onnx", out / "locator.onnx", thumbnails, keep_last_layer=True)
    classes = {
        "readingPixels": READING_PIXELS,
        "marks": MARKS,
        "scripts": [script.name.lower() for script in Script],
        "pairs": [pair.name.lower().replace("_", "-") for pair in Pair],
    }
    (out / "classes.json").write_text(json.dumps(classes) + "\n")


def _quantise(source: Path, target: Path, crops: Tensor, *, keep_last_layer: bool = False) -> None:
    with tempfile.TemporaryDirectory() as folder:
        folded = Path(folder) / "folded.onnx"
        quantization.quant_pre_process(source, folded, skip_symbolic_shape=True)
        nodes = onnx.load(folded).graph.node
        last = max(index for index, node in enumerate(nodes) if node.op_type == "Conv")
        quantization.quantize_static(
            folded,
            target,
            _Calibration(crops),
            nodes_to_exclude=[node.name for node in nodes[last:] if keep_last_layer],
            per_channel=True,
            # Seven-bit weights: processors without VNNI saturate when they sum eight-bit products.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
        )
