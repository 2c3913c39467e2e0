"""Text to words. core/src/text does the same, and a test there compares the two."""

import re
import unicodedata

OUTSIDE, UNKNOWN = 0, -100
KINDS = ["compound", "class"]
TAGS = ["O", *(f"{place}-{kind}" for kind in KINDS for place in "BIES")]

_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]+|[0-9]+|\S")
_PLAIN = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("‘’′ʹ´", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("•∙⋅・", "·"),
    **dict.fromkeys("º˚", "°"),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff®™", ""),
    "″": "''",
    "⁻": "-",
}


class Passage:
    """Words, whether a space comes before each, and their tags."""

    def __init__(self, text: str) -> None:
        self.words: list[str] = []
        self.spaced: list[bool] = []
        self.starts: list[int] = []
        pieces = [c if c.isascii() else _PLAIN.get(c, unicodedata.normalize("NFKC", c)) for c in text]
        origins = [index for index, piece in enumerate(pieces) for _ in piece]
        plain = "".join(pieces)
        for found in _WORD.finditer(plain):
            self.words.append(found[0])
            self.spaced.append(found.start() == 0 or plain[found.start() - 1].isspace())
            self.starts.append(origins[found.start()])
        self.tags = [OUTSIDE] * len(self.words)

    def mark(self, first: int, end: int, kind: str = "compound") -> None:
        self.tags[first:end] = span_tags(end - first, kind)


def span_tags(length: int, kind: str = "compound") -> list[int]:
    places = "S" if length == 1 else "B" + "I" * (length - 2) + "E"
    return [TAGS.index(f"{place}-{kind}") for place in places[:length]]
