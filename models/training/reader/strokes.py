"""How each kind of bond is drawn."""

import math

from .canvas import Canvas
from .classes import Pair
from .sketch import unit


def draw_bond(
    canvas: Canvas, kind: Pair, start: complex, end: complex, side: int, trims: tuple[bool, bool]
) -> None:
    """`side` is where a double bond's second line goes (0: centred); `trims` shortens its ends."""
    style = canvas.style
    along = unit(end - start)
    across = along * 1j
    gap = across * style.double_gap
    match kind:
        case Pair.SINGLE:
            canvas.line(start, end)
        case Pair.DOUBLE | Pair.AROMATIC if side:
            canvas.line(start, end)
            trim = along * min(style.inner_trim, abs(end - start) / 4)
            inner = (start + gap * side + trim * trims[0], end + gap * side - trim * trims[1])
            if kind == Pair.AROMATIC:
                draw_dashes(canvas, *inner)
            else:
                canvas.line(*inner)
        case Pair.DOUBLE | Pair.AROMATIC:
            overshoot = along * style.double_gap * canvas.rng.choice([0, 0.29, 0.29])
            for offset in (gap / 2, -gap / 2):
                canvas.line(start + offset - overshoot * trims[0], end + offset + overshoot * trims[1])
        case Pair.TRIPLE:
            canvas.line(start, end)
            trim = along * canvas.rng.choice([0, 0, style.inner_trim]) * min(1, abs(end - start))
            for offset in (gap, -gap):
                canvas.line(start + offset + trim * trims[0], end + offset - trim * trims[1])
        case Pair.CROSSED:
            canvas.line(start + gap / 2, end - gap / 2)
            canvas.line(start - gap / 2, end + gap / 2)
        case Pair.WEDGE:
            _wedge(canvas, start, end)
        case Pair.WEDGE_BACK:
            _wedge(canvas, end, start)
        case Pair.HASH:
            _hashes(canvas, start, end, tapered=True)
        case Pair.HASH_BACK:
            _hashes(canvas, end, start, tapered=True)
        case Pair.DASHED if canvas.rng.random() < 0.4:
            draw_dashes(canvas, start, end)
        case Pair.DASHED:
            _hashes(canvas, start, end, tapered=False)
        case Pair.BOLD:
            half = across * max(style.wedge_width * canvas.rng.uniform(0.2, 0.42), style.line_width * 1.15)
            canvas.polygon([start + half, end + half, end - half, start - half])
        case Pair.WAVY:
            draw_wave(canvas, start, end)


def draw_wave(canvas: Canvas, start: complex, end: complex) -> None:
    rng = canvas.rng
    period = max(rng.uniform(0.13, 0.36), canvas.style.line_width * 3.5)
    swings = max(3, round(2 * abs(end - start) / period))
    height = unit(end - start) * 1j * rng.uniform(0.05, 0.12) * rng.choice([1, -1])
    taper, roundness = rng.choice([0, 0, 0, 0.8]), rng.choice([0.5, 0.5, 1])
    points = []
    for step in range(swings * 6 + 1):
        t, wave = step / (swings * 6), math.sin(step * math.pi / 6)
        swing = math.copysign(abs(wave) ** roundness, wave) * (1 + taper * (t * 1.5 - 1))
        points.append(start + (end - start) * t + height * swing)
    canvas.path(points)


def _wedge(canvas: Canvas, start: complex, end: complex) -> None:
    half = unit(end - start) * 0.5j * canvas.style.wedge_width
    tip = unit(half) * canvas.style.line_width * 0.3
    corners = [start + tip, end + half, end - half, start - tip]
    if canvas.style.wobble and canvas.rng.random() < 0.4:
        for side in range(-2, 3):
            canvas.line(start, end + half * side / 2)
        canvas.line(end - half, end + half)
    elif canvas.style.line_width < 0.045 and canvas.rng.random() < 0.1:
        canvas.path(corners)
    else:
        canvas.polygon(corners)


def _hashes(canvas: Canvas, start: complex, end: complex, *, tapered: bool) -> None:
    style = canvas.style
    count = max(3, round(abs(end - start) / style.hash_spacing))
    half = unit(end - start) * 0.5j * style.wedge_width
    if tapered and style.hash_grey:
        canvas.polygon([start, end + half, end - half], int(255 * style.hash_grey))
        return
    thickness = unit(end - start) * min(style.line_width, style.hash_spacing * 0.45) * 0.4
    first = canvas.rng.choice([0.1, 0.5, 1])
    lean = canvas.rng.gauss(0, 0.3)
    for step in range(count):
        t = (step + first) / (count - 1 + first + (0 if tapered else first))
        at, size = start + (end - start) * t, half * (0.15 + 0.85 * t if tapered else 0.75)
        if style.wobble:
            slanted = size * complex(1, lean + canvas.rng.gauss(0, 0.15)) * canvas.rng.uniform(0.8, 1.2)
            canvas.path([at + slanted, at - slanted], 0.9)
            continue
        canvas.polygon(
            [at + size - thickness, at + size + thickness, at - size + thickness, at - size - thickness]
        )


def draw_dashes(canvas: Canvas, start: complex, end: complex) -> None:
    count = max(2, round(abs(end - start) / max(canvas.rng.uniform(0.16, 0.28), canvas.style.line_width * 4)))
    step = (end - start) / (count - 0.5)
    for dash in range(count):
        canvas.line(start + step * dash, start + step * (dash + 0.45))
