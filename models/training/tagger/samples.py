"""Batches of passages, packed into one row with gaps between them."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from .corpus import Corpus
from .network import GAP, SPELLING
from .tokens import TAGS, UNKNOWN, Passage, span_tags

WORDS_PER_BATCH = 4096
# Every batch has the same shapes, because oneDNN compiles its kernels anew for each one.
KINDS_STEP = 256
GREEK = "αβγδεκλμνπστωΔ°·×±→"
_SWAPPED_ENDS = {TAGS.index("S-compound"), TAGS.index("E-compound")}


class Batch(NamedTuple):
    # For each distinct word: its characters, its number in the vocabulary, and its lexicon flags.
    words: Tensor
    # For each place in the row: its distinct word.
    word_at: Tensor
    # For each place: 0 in a gap, else 1 + space before + 2 × space after; and the first place of its word.
    places: Tensor
    tags: Tensor


@cache
def spelling(word: str) -> list[int]:
    """Character codes of the word's two ends, padded with zeros."""
    half = SPELLING // 2
    kept = word if len(word) <= SPELLING else word[:half] + word[-half:]
    codes = [ord(c) - 31 if " " < c < "\x7f" else 96 + GREEK.index(c) if c in GREEK else 1 for c in kept]
    return codes + [0] * (SPELLING - len(codes))


def batches(corpus: Corpus, rng: Random) -> Iterator[Batch]:
    numbers = {word: number for number, word in enumerate(corpus.vocabulary, 1)}
    sources = [_shuffled(passages, rng) for passages in (corpus.abstracts, corpus.procedures, corpus.manuals)]
    while True:
        distinct: dict[str, int] = {}
        rows: list[tuple[int, int, int, int]] = []
        while len(rows) < WORDS_PER_BATCH:
            passage = next(rng.choices(sources, [10, 3.5, 2])[0])
            words, spaced, tags = _with_swapped_names(passage, corpus.names, rng)
            first_places: dict[str, int] = {}
            for word, before, after, tag in zip(words, spaced, [*spaced[1:], True], tags, strict=True):
                first = first_places.setdefault(word, len(rows))
                rows.append((distinct.setdefault(word, len(distinct)), 1 + before + 2 * after, first, tag))
            rows += [(0, 0, len(rows) + step, UNKNOWN) for step in range(GAP)]
        # A word is often hidden from the embedding, so that spelling and context learn to stand alone.
        described = [
            [
                *spelling(word),
                numbers.get(word.lower(), 0) * (rng.random() > 0.2),
                corpus.lexicon.get(word.lower(), 0) * (rng.random() > 0.05),
            ]
            for word in distinct
        ]
        table = torch.tensor(rows[:WORDS_PER_BATCH])
        yield Batch(
            torch.tensor(described + described[: -len(described) % KINDS_STEP]),
            table[:, 0],
            table[:, 1:3],
            table[:, 3],
        )


def _shuffled(passages: list[Passage], rng: Random) -> Iterator[Passage]:
    while True:
        yield from rng.sample(passages, len(passages))


def _with_swapped_names(
    passage: Passage, names: list[str], rng: Random
) -> tuple[list[str], list[bool], list[int]]:
    """Replaces some long compound names with others, and sometimes keeps only a stretch of the text."""
    words, spaced, tags = list(passage.words), list(passage.spaced), list(passage.tags)
    if rng.random() < 0.3:
        for last in reversed([index for index, tag in enumerate(tags) if tag in _SWAPPED_ENDS]):
            first = last
            while first and TAGS[max(tags[first], 0)][0] in "IE":
                first -= 1
            if spaced[first] and len("".join(words[first : last + 1])) > 6 and rng.random() < 0.3:
                name = Passage(rng.choice(names))
                place = slice(first, last + 1)
                words[place], spaced[place], tags[place] = name.words, name.spaced, span_tags(len(name.words))
    ends = [
        index + 1
        for index in range(len(words) - 1)
        if words[index] == "." and spaced[index + 1] and tags[index] == 0
    ]
    if len(ends) > 1 and rng.random() < 0.12:
        start = rng.randrange(len(ends) - 1)
        kept = slice(ends[start], ends[start + 1] - rng.randrange(2))
        if words[kept]:
            return words[kept], spaced[kept], tags[kept]
    return words, spaced, tags
