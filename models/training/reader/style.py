"""The look of one drawing. Lengths are in bond lengths."""

import math
from dataclasses import dataclass, replace
from random import Random

from .fonts import FONT_SHARES, HANDWRITING, Font
from .handwriting import Hand, random_hand


@dataclass(slots=True)
class Style:
    font: Font
    cap_height: float
    glyph_stretch: float
    tracking: float
    script_size: float
    subscript_drop: float
    superscript_rise: float
    label_margin: float
    label_ink: float
    line_width: float
    double_gap: float
    inner_trim: float
    centred_doubles: float
    wedge_width: float
    hash_spacing: float
    # Hashes too fine to resolve leave a wedge of this grey; 0 where they can be told apart.
    hash_grey: float
    ring_circles: bool
    dashed_aromatics: bool
    wobble: float
    # Writes the letters with the pen; without one they come from the font.
    hand: Hand | None

    @property
    def reading_unit(self) -> float:
        """The length that the reader sees at a fixed size: small lettering calls for more zoom."""
        return float((self.cap_height / 0.42) ** 0.4)


def log_uniform(rng: Random, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def random_style(rng: Random, fonts: dict[str, Font], *, large_text: bool, by_hand: bool) -> Style:
    style = _printed_style(rng, fonts, large_text=large_text)
    return _by_hand(style, rng, fonts) if by_hand else style


def _by_hand(style: Style, rng: Random, fonts: dict[str, Font]) -> Style:
    hand = random_hand(rng) if rng.random() < 0.75 else None
    cap_height = log_uniform(rng, 0.16, 0.6)
    line_width = min(log_uniform(rng, 0.018, 0.1), cap_height * 0.2)
    return replace(
        style,
        font=fonts["ComicNeue-Regular" if hand else rng.choice(HANDWRITING)],
        cap_height=cap_height,
        glyph_stretch=rng.uniform(0.75, 1.25),
        tracking=rng.triangular(-0.1, 0.35, 0.05),
        script_size=rng.uniform(0.55, 0.95),
        subscript_drop=rng.uniform(0.1, 0.6),
        label_margin=rng.triangular(0, 0.36, 0.1),
        label_ink=1,
        line_width=line_width,
        double_gap=max(rng.uniform(0.09, 0.27), line_width * 2),
        inner_trim=rng.uniform(0.02, 0.22),
        wedge_width=max(rng.uniform(0.16, 0.36), line_width * 3),
        hash_spacing=max(rng.uniform(0.1, 0.22), line_width * 2),
        hash_grey=0,
        dashed_aromatics=False,
        ring_circles=rng.random() < 0.12,
        wobble=rng.uniform(0.008, 0.05),
        hand=hand,
    )


def _printed_style(rng: Random, fonts: dict[str, Font], *, large_text: bool) -> Style:
    name = rng.choices(list(FONT_SHARES), list(FONT_SHARES.values()))[0]
    if large_text:
        cap_height = rng.uniform(0.38, 0.9)
    elif rng.random() < 0.1:
        # Toolkits cap the font's size, so a small molecule on a large canvas has tiny letters.
        cap_height = log_uniform(rng, 0.12, 0.24)
    else:
        cap_height = rng.uniform(0.34, 0.56) if rng.random() < 0.7 else log_uniform(rng, 0.15, 0.7)
    line_width = log_uniform(rng, 0.022, 0.06) if rng.random() < 0.6 else rng.uniform(0.012, 0.115)
    return Style(
        font=fonts[name],
        cap_height=cap_height,
        glyph_stretch=rng.uniform(0.94, 1.06) if rng.random() < 0.8 else rng.uniform(0.68, 1.25),
        tracking=rng.uniform(-0.04, 0.04) if rng.random() < 0.75 else rng.triangular(-0.17, 0.45, -0.1),
        script_size=rng.uniform(0.62, 0.82) if rng.random() < 0.9 else rng.uniform(0.5, 1),
        subscript_drop=rng.uniform(0.2, 0.42) if rng.random() < 0.8 else rng.uniform(0, 0.55),
        superscript_rise=rng.uniform(0.4, 0.75),
        label_margin=rng.uniform(0.04, 0.14) if rng.random() < 0.75 else rng.uniform(-0.02, 0.22),
        label_ink=1 if rng.random() < 0.88 else rng.uniform(0.25, 0.9),
        line_width=line_width,
        double_gap=max(rng.triangular(0.09, 0.3, 0.17), line_width * rng.uniform(1.45, 2)),
        inner_trim=rng.uniform(0.06, 0.18) if rng.random() < 0.9 else rng.uniform(0, 0.26),
        centred_doubles=rng.choice([0, 0, 0, 0.3, 1]),
        wedge_width=max(rng.uniform(0.11, 0.33), line_width * 2.6),
        hash_spacing=max(rng.uniform(0.075, 0.2), line_width * 1.6) if rng.random() < 0.85 else 0.06,
        hash_grey=rng.uniform(0.2, 0.55) if rng.random() < 0.22 else 0,
        ring_circles=rng.random() < 0.07,
        dashed_aromatics=rng.random() < 0.015,
        wobble=0,
        hand=None,
    )
