"""Places the characters of a label."""

import re
from dataclasses import dataclass
from random import Random

from .classes import Script
from .sketch import Label
from .style import Style

_SCRIPTS = {"": Script.BASE, "_": Script.SUB, "^": Script.SUPER}


@dataclass(slots=True)
class Placed:
    character: str
    script: Script
    at: complex
    width: float
    height: float


def typeset(text: str, style: Style, size: float = 1) -> list[Placed]:
    """One line of text that starts at the origin, centred on the height of a capital."""
    placed: list[Placed] = []
    pen = 0.0
    cap = style.cap_height * size
    for sign, character in re.findall(r"([_^]?)(.)", text):
        if character == " ":
            pen += cap * 0.45
            continue
        script = _SCRIPTS[sign]
        glyph = style.font[character]
        tall = cap * (style.script_size if sign else 1)
        wide = tall * style.glyph_stretch
        baseline = cap * (0.5 + (0, style.subscript_drop, -style.superscript_rise)[script])
        if style.wobble:
            # A hand keeps neither size nor line. The same text must still be set alike each time.
            quirk = Random(f"{style.wobble}{text}{len(placed)}")
            tall, wide = (size * quirk.uniform(0.85, 1.18) for size in (tall, wide))
            baseline += cap * quirk.gauss(0, 0.07) + pen * Random(f"{style.wobble}{text}").gauss(0, 0.12)
        at = complex(pen + glyph.centre.real * wide, baseline + glyph.centre.imag * tall)
        placed.append(Placed(character, script, at, glyph.width * wide, glyph.height * tall))
        pen += max(glyph.advance + style.tracking, 0.3) * wide
    return placed


def place_label(label: Label, at: complex, style: Style) -> list[Placed]:
    line = typeset(label.text, style)
    anchor = line[label.anchor].at.real
    if label.stacked:
        stack = typeset(label.stacked, style)
        leading = style.cap_height * (1.15 + 0.5 * style.label_margin + abs(style.tracking))
        line += shifted(stack, complex(anchor - stack[0].at.real, label.stack_direction * leading))
    return shifted(line, at - anchor)


def shifted(line: list[Placed], by: complex) -> list[Placed]:
    for placed in line:
        placed.at += by
    return line


def reach(line: list[Placed], origin: complex, direction: complex, margin: float) -> float:
    """How far a ray from `origin` runs before it has left the last character in its way."""
    farthest = 0.0
    dx, dy = direction.real or 1e-6, direction.imag or 1e-6
    for placed in line:
        offset = placed.at - origin
        half_width, half_height = placed.width / 2 + margin, placed.height / 2 + margin
        across = sorted(((offset.real - half_width) / dx, (offset.real + half_width) / dx))
        down = sorted(((offset.imag - half_height) / dy, (offset.imag + half_height) / dy))
        leaves = min(across[1], down[1])
        if max(across[0], down[0]) < leaves:
            # Letters have no ink in the corners of their boxes, so diagonals come closer.
            farthest = max(farthest, leaves - abs(dx * dy) * 0.3 * half_height)
    return farthest
