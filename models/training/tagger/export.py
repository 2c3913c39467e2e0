"""Writes the ONNX files that the engine runs, with their word lists."""

import gzip
import json
from pathlib import Path

import torch

from common.fit import load_weights
from common.onnx_files import write_onnx

from .corpus import Corpus
from .network import GAP, SPELLING, WIDTH, Tagger
from .samples import GREEK, spelling
from .tokens import TAGS, Passage

# The engine's tests read this text, to show that both sides make the same words of it.
EXAMPLE = (
    "Hünig’s base (2.5 µL) and β‑D‑gluco\u00adpyranose in CH₂Cl₂, −78 ºC; N,N′-diisopropylcarbodiimide·HCl"
)


def export(corpus: Corpus, weights: Path, out: Path) -> None:
    out.mkdir(exist_ok=True)
    tagger = load_weights(Tagger(len(corpus.vocabulary)), weights / "tagger.pt")
    rows = {0: "count"}
    write_onnx(tagger.words, {"words": (torch.ones(3, SPELLING + 2), rows)}, ["vectors"], out / "words.onnx")
    inputs = {"vectors": (torch.ones(9, WIDTH), rows), "places": (torch.ones(9, 2), rows)}
    write_onnx(tagger.context, inputs, ["tags"], out / "context.onnx")
    numbers = {word: number for number, word in enumerate(corpus.vocabulary, 1)}
    lines = [
        f"{word} {numbers.get(word, 0)} {corpus.lexicon.get(word, 0)}\n"
        for word in sorted({*numbers, *corpus.lexicon})
    ]
    (out / "words.txt.gz").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    example = {"text": EXAMPLE, "spellings": [spelling(word) for word in Passage(EXAMPLE).words]}
    classes = {"tags": TAGS, "gap": GAP, "spelling": SPELLING, "symbols": GREEK, "example": example}
    (out / "classes.json").write_text(json.dumps(classes, ensure_ascii=False) + "\n")
