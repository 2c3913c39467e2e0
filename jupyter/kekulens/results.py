"""What a call gives: a list of dictionaries that draws itself in a notebook."""

import json
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

SHOWN_ROWS = 50
LONGEST_CELL = 300
_HIDDEN = {
    "molfile",
    "atoms",
    "bonds",
    "inchi",
    "inchiKey",
    "reading",
    "correction",
    "preparation",
    "drawing",
    "fixes",
    "generic",
    "box",
    "start",
    "end",
    "id",
    "model",
}


class Results(list[dict[str, Any]]):
    """Each item has the fields that the command line's `--format jsonl` prints."""

    def __init__(self, lines: Iterable[dict[str, Any]]) -> None:
        super().__init__(lines)
        self._drawings = {line.get("smiles"): line.pop("svg") for line in self if "svg" in line}

    def to_dataframe(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(list(self))

    def _repr_html_(self) -> str:
        shown = self[:SHOWN_ROWS]
        fields = list(
            dict.fromkeys(
                key
                for line in shown
                for key, value in line.items()
                if key not in _HIDDEN and value not in (None, [], "")
            )
        )
        rows = "".join(
            f"<tr><td>{self._drawings.get(line.get('smiles'), '')}</td>"
            + "".join(
                f'<td style="text-align:left">{escape(_text_of(line.get(field)))}</td>' for field in fields
            )
            + "</tr>"
            for line in shown
        )
        headings = "".join(f'<th style="text-align:left">{escape(field)}</th>' for field in ["", *fields])
        more = f"<p>The first {SHOWN_ROWS} of {len(self)}.</p>" if len(self) > SHOWN_ROWS else ""
        # A notebook would typeset the dollar signs of a CXSMILES as mathematics.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><tr>{headings}</tr>{rows}</table>{more}'
            if self
            else "Nothing was found."
        )


def _text_of(value: object) -> str:
    if isinstance(value, list):
        text = "; ".join(map(_text_of, value))
    elif isinstance(value, dict):
        words = [str(value[key]) for key in ("type", "path", "label", "text", "message") if value.get(key)]
        text = " ".join(words) or json.dumps(value, ensure_ascii=False)
    else:
        text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"
