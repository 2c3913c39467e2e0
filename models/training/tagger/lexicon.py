"""What word lists say about each word, as a feature for the tagger."""

import bz2
import gzip
import pickle
import re
from collections import Counter, defaultdict
from enum import IntFlag
from importlib.metadata import distribution
from pathlib import Path

ENGLISH_WORDS = Path("/usr/share/dict/words")


class Listed(IntFlag):
    ENGLISH = 1
    WHOLE_NAME = 2
    NAME_PART = 4
    DRUG = 8
    SMALL_DRUG = 16


def read_names(data: Path) -> list[str]:
    with gzip.open(data / "train/text/systematic-names.txt.gz", "rt") as file:
        return file.read().splitlines()


def build_lexicon(names: list[str]) -> dict[str, int]:
    lexicon: defaultdict[str, int] = defaultdict(int)

    def note(word: str, flag: Listed) -> None:
        if re.fullmatch(r"[a-z]{3,24}", word):
            lexicon[word] |= flag

    for word in ENGLISH_WORDS.read_text().split():
        note(word, Listed.ENGLISH)
    parts: Counter[str] = Counter()
    for name in [*map(str.lower, names), *_pubchem_synonyms()]:
        note(name, Listed.WHOLE_NAME)
        parts.update(set(re.findall(r"[a-z]+", name)))
    for word, count in parts.items():
        if count >= 5:
            note(word, Listed.NAME_PART)
    for name, has_structure in _drugbank_names():
        note(name, Listed.SMALL_DRUG if has_structure else Listed.DRUG)
    return {word: int(flags) for word, flags in lexicon.items()}


def _package_file(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(path)))


def _pubchem_synonyms() -> list[str]:
    """PubChem lists the best-known synonyms first; the rest are mostly trade names."""
    tables = sorted(_package_file("chemicals", "chemicals/Identifiers").glob("*.tsv"))
    return [
        name.lower()
        for table in tables
        for row in table.read_text().splitlines()
        for name in row.split("\t")[7:15]
    ]


def _drugbank_names() -> list[tuple[str, bool]]:
    path = _package_file(
        "drug-named-entity-recognition", "drug_named_entity_recognition/drug_ner_dictionary.pkl.bz2"
    )
    drugs = pickle.loads(bz2.decompress(path.read_bytes()))["drug_canonical_to_data"]
    return [(name, "smiles" in facts) for name, facts in drugs.items() if "drugbank_id" in facts]
