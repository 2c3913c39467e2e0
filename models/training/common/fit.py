"""The training loop. It runs by the clock and keeps its weights on disk as it goes."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from .muon import Muon


@dataclass
class Schedule:
    minutes: float
    first_rate: float
    last_rate: float
    seed: int
    workers: int


class _Stream[T](IterableDataset[T]):
    def __init__(self, generate: Callable[[Random], Iterator[T]], seed: int) -> None:
        self.generate = generate
        self.seed = seed

    def __iter__(self) -> Iterator[T]:
        worker = get_worker_info()
        return self.generate(Random(f"{self.seed}/{worker.id if worker else 0}"))


def load_weights[M: nn.Module](model: M, weights: Path) -> M:
    model.load_state_dict(torch.load(weights, map_location="cpu"))
    return model


def fit[M: nn.Module, B: tuple[Tensor, ...]](
    model: M,
    weights: Path,
    generate: Callable[[Random], Iterator[B]],
    losses_of: Callable[[M, B], dict[str, Tensor]],
    schedule: Schedule,
    decay: float = 0.03,
) -> None:
    """Resumes from `weights` when the file exists, and saves a running average of the model there."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # A processor without bfloat16 instructions emulates them, many times more slowly than float32.
    has_bfloat16 = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    if weights.exists():
        load_weights(model, weights)
    model.to(device).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    matrices = _matrices(model)
    muon = Muon(matrices, decay, torch.bfloat16 if has_bfloat16 else torch.float32)
    others = list(set(model.parameters()) - set(matrices))
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)
    loader = DataLoader(_Stream(generate, schedule.seed), batch_size=None, num_workers=schedule.workers)
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step, batch in enumerate(loader, 1):
        progress = min(1, (time.monotonic() - started) / 60 / schedule.minutes)
        rate = (schedule.first_rate + (schedule.last_rate - schedule.first_rate) * progress) * min(
            1, step / 60
        )
        with torch.autocast(device, torch.bfloat16, enabled=has_bfloat16):
            losses = losses_of(model, type(batch)(*(tensor.to(device) for tensor in batch)))
        model.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2, foreach=True)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        muon.step(rate)
        totals.update({name: loss.item() for name, loss in losses.items()})
        if step % 10 == 0:
            average.update_parameters(model)
        if step % 250 == 0 or progress == 1:
            means = " ".join(f"{name} {total / (step % 250 or 250):.4f}" for name, total in totals.items())
            print(f"{progress * schedule.minutes:.1f} min, step {step}, rate {rate:.1e}: {means}", flush=True)
            totals.clear()
            _save(average.module, weights)
        if progress == 1:
            return


def _matrices(model: nn.Module) -> list[Tensor]:
    """The weights that suit Muon: neither embeddings nor narrow output layers."""
    layers = [layer for layer in model.modules() if isinstance(layer, nn.Linear | nn.Conv2d)]
    return [layer.weight for layer in layers if min(layer.weight.flatten(1).shape) >= 16]


def _save(model: nn.Module, weights: Path) -> None:
    state = {name: value.half() if value.ndim > 1 else value for name, value in model.state_dict().items()}
    torch.save(state, weights.with_suffix(".partial"))
    weights.with_suffix(".partial").replace(weights)
