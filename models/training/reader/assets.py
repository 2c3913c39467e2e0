"""The one file that drawing needs: layouts, glyphs, abbreviations and non-chemical figures."""

from dataclasses import dataclass

from .fonts import Font


@dataclass
class Assets:
    # Each sketch stays pickled: unpickling is the quickest way to get a copy to draw on.
    sketches: list[bytes]
    fonts: dict[str, Font]
    abbreviations: list[str]
    figures: list[bytes]
