"""The tagger: a vector for each word on its own, then dilated convolutions over the passage."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .tokens import TAGS

WIDTH = 160
SPELLING = 16
REACHES = (1, 2, 4, 1, 2, 4, 1)
GAP = max(REACHES)
SHARED_AFTER = (3, 5)
DROPOUT = 0.15


def _dropout(values: Tensor, *, training: bool) -> Tensor:
    """Repeats one block of random numbers down the rows, because drawing them is slow on a CPU."""
    if not training:
        return values
    block = functional.dropout(values.new_ones(256, values.shape[1]), DROPOUT)
    return (values.view(-1, *block.shape) * block).view(values.shape)


class Words(nn.Module):
    """Depends on the word alone, so the engine works it out once for each."""

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(128, 24)
        self.windows = nn.Linear(5 * 24, 256)
        self.embedding = nn.Embedding(vocabulary_size + 1, 40)
        self.flags = nn.Embedding(32, 24)
        self.mix = nn.Sequential(nn.Linear(256 + 40 + 24, 256), nn.ReLU(), nn.Linear(256, WIDTH))
        nn.init.normal_(self.embedding.weight, std=0.1)

    def forward(self, words: Tensor) -> Tensor:
        words = words.long()
        characters = functional.pad(self.characters(words[:, :SPELLING]), (0, 0, 2, 2))
        windows = torch.cat([characters[:, shift : shift + SPELLING] for shift in range(5)], 2)
        shape = functional.relu(self.windows(windows).max(1).values)
        parts = torch.cat(
            [
                shape,
                self.embedding(words[:, SPELLING]).to(shape),
                self.flags(words[:, SPELLING + 1]).to(shape),
            ],
            1,
        )
        vectors: Tensor = self.mix(_dropout(parts, training=self.training))
        return vectors


class Context(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.spacing = nn.Embedding(5, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in REACHES)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in REACHES)
        self.shared = nn.ModuleDict({str(depth): nn.Linear(WIDTH, WIDTH) for depth in SHARED_AFTER})
        self.tags = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(TAGS)))
        nn.init.normal_(self.spacing.weight, std=0.2)

    def forward(self, vectors: Tensor, places: Tensor) -> Tensor:
        spacing, first = places.long().unbind(1)
        is_word = (spacing > 0).to(vectors)[:, None]
        state = vectors + self.spacing(spacing).to(vectors)
        for depth, (reach, norm, layer) in enumerate(zip(REACHES, self.norms, self.layers, strict=True), 1):
            seen = _dropout(norm(state).to(vectors) * is_word, training=self.training)
            padded = functional.pad(seen, (0, 0, reach, reach))
            state = state + functional.relu(
                layer(torch.cat([padded[: -2 * reach], seen, padded[2 * reach :]], 1))
            )
            if depth in SHARED_AFTER:
                state = state + self.shared[str(depth)](_mean_over_repeats(state, first))
        logits: Tensor = self.tags(state)
        return logits.float().log_softmax(1)


def _mean_over_repeats(state: Tensor, first: Tensor) -> Tensor:
    """What one use of a word makes plain, such as its definition, reaches its other uses."""
    counted = functional.pad(state, (0, 1), value=1)
    sums = torch.zeros_like(counted).scatter_add(0, first[:, None].expand_as(counted), counted)[first]
    return sums[:, :-1] / sums[:, -1:]


class Tagger(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.words = Words(vocabulary_size)
        self.context = Context()
