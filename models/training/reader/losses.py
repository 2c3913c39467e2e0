"""How wrong the reader is on a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from .classes import FOREIGN, NOTHING, VERTEX
from .network import MarkHead, Reader
from .samples import BORDER, Batch


def reader_losses(reader: Reader, batch: Batch) -> dict[str, Tensor]:
    heat, features = reader.trunk(batch.ink)
    heat, features = heat.float(), features.float()
    crops, points = batch.points[:, 0], batch.points[:, 1:]
    false_crops, false_points = _false_peaks(heat.detach(), batch.heat)
    logits = reader.marks(
        features, torch.cat([crops, false_crops]), torch.cat([points, false_points])
    ).float()
    kinds, scripts, ports = logits[: len(points)].split(list(MarkHead.SIZES), 1)
    false_kinds = logits[len(points) :, : MarkHead.SIZES[0]].log_softmax(1)
    # A real figure has text that nobody labelled, so all that is known there is "no vertex".
    no_vertex = (1.0001 - false_kinds[:, VERTEX].exp()).log()
    false_loss = -torch.where(
        batch.is_figure[false_crops.long()], no_vertex * 0.5, false_kinds[:, NOTHING]
    ).sum()
    is_text = batch.marks[:, 0] >= FOREIGN
    starts, ends, relations = batch.pairs.unbind(1)
    pairs = reader.pairs(features, crops[starts], points[starts], points[ends]).float()
    port_loss = functional.binary_cross_entropy_with_logits(
        ports[:, 0], batch.marks[:, 2].float(), reduction="none"
    )
    sums = {
        "heat": _heat_loss(heat, batch),
        "mark": functional.cross_entropy(kinds, batch.marks[:, 0], reduction="sum") + false_loss,
        "script": (functional.cross_entropy(scripts, batch.marks[:, 1], reduction="none") * is_text).sum()
        * 0.3,
        "port": (port_loss * is_text).sum() * 0.5,
        "pair": functional.cross_entropy(pairs, relations, reduction="sum"),
    }
    return {name: total / len(points) for name, total in sums.items()}


def _heat_loss(heat: Tensor, batch: Batch) -> Tensor:
    edge = BORDER // 2
    inner = (~batch.is_figure, 0, slice(edge, -edge), slice(edge, -edge))
    logits, target = heat[inner], batch.heat[inner]
    entropy = functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
    return (entropy * (logits.sigmoid() - target).abs()).sum() * 0.7


def _false_peaks(heat: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """The trunk's strongest peaks away from any mark, for the mark head to learn to refuse."""
    edge = BORDER // 2 + 1
    is_false = (heat == functional.max_pool2d(heat, 3, 1, 1)) & (heat > -2.4) & (target < 0.08)
    is_false = is_false[:, 0, edge:-edge, edge:-edge]
    crops, rows, columns = is_false.nonzero().unbind(1)
    kept = torch.randperm(len(crops), device=heat.device)[: 6 * len(heat)]
    return crops[kept].float(), (torch.stack([columns, rows], 1)[kept] + edge) * 2 + 1.0
