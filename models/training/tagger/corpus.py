"""Everything that the tagger learns from."""

from dataclasses import dataclass

from .tokens import Passage


@dataclass
class Corpus:
    abstracts: list[Passage]
    procedures: list[Passage]
    # Writing about software, in which nothing is a chemical.
    manuals: list[Passage]
    names: list[str]
    lexicon: dict[str, int]
    # The words that have an embedding, which is numbered from 1.
    vocabulary: list[str]
