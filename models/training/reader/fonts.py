"""Glyph bitmaps cut from system fonts, so that drawing needs no font files."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .classes import CHARACTERS

CAP_HEIGHT = 48
JAPANESE = "化合物式構造一般例示実施中間体反応工程酸塩基【】・ルリンメチエフェニアミノジーヒドロキシ"
GREEK = "αβγδμ%/;&#→"
FONT_SHARES = {
    "LiberationSans-Regular": 9,
    "NimbusSans-Regular": 6,
    "LiberationSans-Bold": 3,
    "NimbusSans-Bold": 2,
    "LiberationSerif-Regular": 9,
    "NimbusRoman-Regular": 9,
    "LiberationSerif-Bold": 1.5,
    "LiberationSansNarrow-Regular": 0.7,
    "LiberationSans-Italic": 0.4,
    "LiberationSerif-Italic": 0.4,
    "LiberationMono-Regular": 0.7,
    "NimbusMonoPS-Regular": 0.5,
    "NimbusMonoPS-Bold": 0.5,
    "C059-Roman": 1,
    "P052-Roman": 0.7,
    "URWGothic-Book": 0.4,
    "Carlito-Regular": 1.2,
    "Carlito-Bold": 0.4,
    "Caladea-Regular": 0.6,
    "DejaVuSans": 1.8,
    "DejaVuSans-Bold": 0.4,
    "DejaVuSansMono": 0.5,
    "DejaVuSerif": 0.4,
    "OpenSans-Regular": 0.8,
    "Roboto-Regular": 1,
    "cmunrm": 0.5,
    "cmunss": 0.4,
    "ipag": 2.5,
    "ipagp": 1.5,
    "ipam": 1.5,
    "ipamp": 1,
}
HANDWRITING = [
    "ComicNeue-Regular",
    "ComicNeue-Bold",
    "dkg",
    "Breip",
    "Rufscript010",
    "KleeOne-SemiBold",
    "setofont",
    "YuseiMagic-Regular",
    "SteveHand",
    "YOzRSF",
]


@dataclass(slots=True)
class Glyph:
    """Sizes are in capital heights; `centre` is measured from the pen's place on the baseline."""

    bitmap: np.ndarray
    centre: complex
    width: float
    height: float
    advance: float


Font = dict[str, Glyph]


def prepare_fonts(folder: Path) -> dict[str, Font]:
    files = {path.stem: path for path in sorted(folder.rglob("*.[ot]tf"))}
    shared = _cut(files["ipag"], JAPANESE) | _cut(files["DejaVuSans"], GREEK + "−–·•")
    shared |= {"⊕": _circled_charge(plus=True), "⊖": _circled_charge(plus=False)}
    fonts = {name: shared | _cut(files[name], CHARACTERS) for name in [*FONT_SHARES, *HANDWRITING]}
    for name in ("ipam", "ipamp", "LiberationSerif-Regular"):
        fonts[name] |= _cut(files["ipam"], JAPANESE)
    for name in FONT_SHARES:
        if name.startswith(("Liberation", "Nimbus")):
            fonts[name] |= _cut(files[name], "−–·")
    return fonts


def _cut(file: Path, characters: str) -> Font:
    _, top, _, bottom = ImageFont.truetype(file, 100).getbbox("H")
    face = ImageFont.truetype(file, 100 * CAP_HEIGHT / (bottom - top))
    font = {}
    for character in characters:
        sheet = Image.new("L", (200, 200))
        ImageDraw.Draw(sheet).text((50, 130), character, fill=255, font=face, anchor="ls")
        left, top, right, bottom = sheet.getbbox() or (50, 129, 51, 130)
        font[character] = Glyph(
            np.asarray(sheet)[top:bottom, left:right].copy(),
            complex((left + right) / 2 - 50, (top + bottom) / 2 - 130) / CAP_HEIGHT,
            (right - left) / CAP_HEIGHT,
            (bottom - top) / CAP_HEIGHT,
            face.getlength(character) / CAP_HEIGHT,
        )
    return font


def _circled_charge(*, plus: bool) -> Glyph:
    bitmap = np.zeros((53, 53), np.uint8)
    cv2.circle(bitmap, (26, 26), 24, 255, 3, cv2.LINE_AA)
    cv2.line(bitmap, (10, 26), (42, 26), 255, 4)
    if plus:
        cv2.line(bitmap, (26, 10), (26, 42), 255, 4)
    return Glyph(bitmap, 0.65 - 0.55j, 1.1, 1.1, 1.3)
