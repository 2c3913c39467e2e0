"""Reads chemistry out of images, PDFs and notes, offline.

Each function calls the engine that the editors and the command line use. It starts with the first
call and stays for the next.
"""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .client import KekulensError, request
from .results import Results

__all__ = [
    "KekulensError",
    "Results",
    "check",
    "dataset",
    "extract",
    "name",
    "panels",
    "recognize",
    "resolve",
    "tag",
    "tag_text",
]

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]


def recognize(paths: Paths, pages: str | None = None) -> Results:
    """A result for each structure in images, PDFs or folders of them. `pages` is as in "2,5-7"."""
    return _run_on_files("recognize", paths, pages)


def panels(paths: Paths, pages: str | None = None) -> Results:
    """A result for each panel of each compound figure."""
    return _run_on_files("panels", paths, pages)


def tag(paths: Paths) -> Results:
    """A result for each note or notebook, with its `entities` and `actions`."""
    return _run_on_files("tag", paths)


def tag_text(texts: str | Iterable[str]) -> Results:
    """Likewise for Markdown that is in memory. Offsets count UTF-16 units."""
    return _run("tagText", texts)


def extract(paths: Paths, pages: str | None = None) -> Results:
    """A result for each compound of articles, patents or notes."""
    return _run_on_files("extract", paths, pages)


def check(paths: Paths) -> Results:
    """A result for each slip in notes or notebooks."""
    return _run_on_files("check", paths)


def resolve(names: str | Iterable[str]) -> Results:
    """A result for each name. Its `smiles` is None when the name is not known."""
    return _run("resolve", names)


def name(smiles: str | Iterable[str]) -> Results:
    """A result for each SMILES. Its `name` is None when no name reads back as it."""
    return _run("name", smiles)


def dataset(path: StrPath) -> Results:
    """The records of a *.kekulens.jsonl file that are neither rejected nor merged."""
    return _run_on_files("dataset", path)


def _run_on_files(verb: str, paths: Paths, pages: str | None = None) -> Results:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    given = {str(Path(path).expanduser().absolute()): os.fspath(path) for path in listed}
    results = _run(verb, given, pages)
    for result in results:
        if isinstance(source := result.get("source"), str):
            result["source"] = given.get(source, source)
    return results


def _run(verb: str, given: str | Iterable[str], pages: str | None = None) -> Results:
    inputs = [given] if isinstance(given, str) else list(given)
    lines = request(
        "kekulens/run", {"verb": verb, "inputs": inputs, "pages": pages, "folder": str(Path.cwd())}
    )
    problems = [f"{line['source']}: {line['error']}" for line in lines if "error" in line]
    if problems and len(problems) == len(lines):
        raise KekulensError("\n".join(problems))
    for problem in problems:
        warnings.warn(problem, stacklevel=4)
    return Results(line for line in lines if "error" not in line)


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": "kekulens.server"}]
