"""Builds the corpus from public data."""

import gzip
import json
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

from .corpus import Corpus
from .lexicon import Listed, build_lexicon, read_names
from .tokens import OUTSIDE, UNKNOWN, Passage
from .weak_labels import WeakLabeller, as_name


def prepare(data: Path) -> Corpus:
    names = read_names(data)
    lexicon = build_lexicon(names)
    abstracts = [_abstract(record) for record in _records(data, "chemdner")]
    procedures = _procedures(data, WeakLabeller(lexicon))
    counts = Counter(
        word for passage in abstracts + procedures[::3] for word in {w.lower() for w in passage.words}
    )
    vocabulary = sorted(word for word, count in counts.items() if count >= 3)
    whole = [word for word, flags in lexicon.items() if flags == Listed.SMALL_DRUG | Listed.WHOLE_NAME]
    return Corpus(abstracts, procedures, _manuals(), names + whole * 5, lexicon, vocabulary)


def _records(data: Path, name: str) -> list[dict[str, Any]]:
    with gzip.open(data / f"train/text/{name}.jsonl.gz", "rt") as file:
        return [json.loads(line) for line in file]


def _abstract(record: dict[str, Any]) -> Passage:
    passage = Passage(record["text"])
    for entity in record["entities"]:
        first, end = (bisect_left(passage.starts, entity[edge]) for edge in ("start", "end"))
        passage.mark(first, end, "class" if entity["type"] == "FAMILY" else "compound")
    # CHEMDNER never labels water, and procedures always do.
    for index, word in enumerate(passage.words):
        if word.lower() in ("water", "brine") and passage.tags[index] == OUTSIDE:
            passage.tags[index] = UNKNOWN
    return passage


def _procedures(data: Path, labeller: WeakLabeller) -> list[Passage]:
    patents = [(record["text"], set(_names_in(record["ord"]))) for record in _records(data, "ord-uspto")]
    syntheses = [
        (record["text"], set(re.findall(r"name: (.+?) &", record["instructions"])))
        for record in _records(data, "chemtrans")
    ]
    spectra = [(record["text"], {record["name"] or ""}) for record in _records(data, "nmr-records")]
    counts = Counter(as_name(name) for _, names in patents for name in names)
    labeller.known |= {name for name, count in counts.items() if count > 1 and labeller.is_name(name)}
    return [labeller.label(text[:3000], names) for text, names in patents + syntheses + spectra]


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if value.get("type") == "NAME":
            yield value["value"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _names_in(item)


def _manuals() -> list[Passage]:
    """Python's reference manual and the descriptions of the installed packages."""
    texts = [*topics.values(), *(package.read_text("METADATA") or "" for package in distributions())]
    about_software = [text for text in texts if not re.search(r"chemi|drug|molecul", text, re.IGNORECASE)]
    return [Passage(part) for text in about_software for part in text.split("\n\n") if 20 < len(part) < 800]
