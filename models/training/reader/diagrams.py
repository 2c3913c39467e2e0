"""Pictures that are not chemistry: prose, tables, plots, spectra, trees, flow charts and logos."""

import cmath
import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from .assets import Assets
from .canvas import Canvas
from .style import random_style
from .typeset import shifted, typeset
from .wording import random_caption

# Each is drawn in a square from 0 to SIDE, in the same unit as a bond.
SIDE = 16.0
PIXELS = 560

Painter = Callable[[Canvas], None]


def _write(canvas: Canvas, text: str, at: complex, size: float = 1, *, centred: bool = False) -> None:
    if line := typeset(text, canvas.style, size):
        canvas.write(shifted(line, at - centred * line[-1].at.real / 2))


def _number(rng: Random) -> str:
    return rng.choice([str(rng.randint(0, 200)), f"{rng.uniform(0, 9):.1f}", f"{rng.uniform(0, 99):.2f}"])


def _word(rng: Random) -> str:
    word = "".join(rng.choices("eeettaaooiinnsshrdlcumfpgwybv", k=rng.randint(2, 10)))
    return rng.choice([word, word, word, word.title(), random_caption(rng)])


def _box(canvas: Canvas, corner: complex, size: complex, fill: int = 0) -> None:
    corners = [corner, corner + size.real, corner + size, corner + size.imag * 1j]
    if fill:
        canvas.polygon(corners, fill)
    canvas.path([*corners, corner])


def prose(canvas: Canvas) -> None:
    rng, leading = canvas.rng, canvas.style.cap_height * canvas.rng.uniform(1.6, 2.6)
    word = rng.choice([_word, _word, random_caption])
    for row in range(int(SIDE / leading)):
        _write(
            canvas, " ".join(word(rng) for _ in range(rng.choice([3, 12, 12]))), leading * (row + 0.5) * 1j
        )


def table(canvas: Canvas) -> None:
    rng = canvas.rng
    rows, columns = rng.randint(4, 14), rng.randint(2, 6)
    ruled_rows, ruled_columns = rng.random() < 0.7, rng.random() < 0.5
    for row in range(rows):
        y = SIDE * row / rows * 1j
        if ruled_rows or row < 2:
            canvas.line(y, y + SIDE)
        for column in range(columns):
            text = rng.choice([_number, _word, _number])(rng)
            _write(canvas, text[:9].strip("_^ "), y + SIDE * complex((column + 0.15) / columns, 0.5 / rows))
    for column in range(columns * ruled_columns):
        canvas.line(SIDE * column / columns, SIDE * (column / columns + 1j))


def _axes(canvas: Canvas) -> None:
    rng = canvas.rng
    canvas.path([2.5 + 1j, 2.5 + 13.5j, 15.5 + 13.5j, *[15.5 + 1j, 2.5 + 1j] * (rng.random() < 0.4)])
    ticks, has_grid = rng.randint(3, 8), rng.random() < 0.2
    for tick in range(ticks + 1):
        across, up = 2.5 + 13 * tick / ticks + 13.5j, 2.5 + (13.5 - 12.5 * tick / ticks) * 1j
        canvas.line(across, across + 0.25j)
        canvas.line(up - 0.25, up + 13 * has_grid, 0.6)
        _write(canvas, _number(rng), across + 0.8j, centred=True)
        _write(canvas, _number(rng)[:3], up - 1.8)
    _write(canvas, f"{_word(rng)} {_word(rng)}", 9 + 15.3j, 1.2, centred=True)
    for row in range(rng.choice([0, 0, 2, 3])):
        canvas.line(11 + (2 + row) * 1j, 12 + (2 + row) * 1j)
        _write(canvas, _word(rng), 12.3 + (2 + row) * 1j)


def curves(canvas: Canvas) -> None:
    rng = canvas.rng
    _axes(canvas)
    count, roughness, dot = rng.choice([5, 8, 12, 40]), rng.uniform(0.3, 2.5), rng.choice([0, 0.12, 0.2])
    for _ in range(rng.randint(1, 4)):
        y, points = rng.uniform(3, 12), []
        for step in range(count):
            y = min(13, max(1.5, y + rng.gauss(0, roughness)))
            points.append(complex(3 + 12 * step / (count - 1), y))
        if rng.random() < 0.8 or not dot:
            canvas.path(points, rng.uniform(0.8, 2), rng.choice([255, 255, 140]))
        for point in points * bool(dot):
            canvas.circle(point, dot, filled=count > 8)
            if count == 8:
                canvas.line(point - 0.6j, point + 0.6j)


def scatter(canvas: Canvas) -> None:
    """Hollow markers and beads, which crowd together like the O of a label."""
    rng = canvas.rng
    if rng.random() < 0.6:
        _axes(canvas)
    radius, is_chained = rng.uniform(0.1, 0.4), rng.random() < 0.4
    for _ in range(rng.randint(2, 7)):
        at, fill = complex(rng.uniform(4, 14), rng.uniform(2, 12)), rng.choice([0, 0, 90, 200])
        for _ in range(rng.randint(3, 25)):
            before, at = at, at + cmath.rect(radius * rng.uniform(1.5, 5), rng.uniform(0, math.tau))
            if is_chained:
                canvas.line(before, at)
            canvas.circle(at, radius, fill, filled=True)
            canvas.circle(at, radius)


def bars(canvas: Canvas) -> None:
    rng = canvas.rng
    _axes(canvas)
    count, fills = rng.randint(3, 12), [rng.choice([0, 70, 140, 255]) for _ in range(2)]
    for bar in range(count):
        corner, width = complex(3 + 12 * bar / count, rng.uniform(2.5, 13)), 12 / count * 0.7
        _box(canvas, corner, complex(width, 13.5 - corner.imag), fills[bar % 2])
        tip = corner + width / 2 - rng.uniform(0.1, 1) * 1j
        canvas.path([corner + width / 2, tip, tip - 0.2, tip + 0.2])


def spectrum(canvas: Canvas) -> None:
    rng = canvas.rng
    _axes(canvas)
    width = rng.choice([0.02, 0.05, 0.3])
    peaks = [(rng.uniform(3, 15), rng.uniform(0.5, 10)) for _ in range(rng.randint(2, 16))]
    xs = np.linspace(2.6, 15.4, 400)
    heights = sum(height / (1 + ((xs - at) / width) ** 2) for at, height in peaks)
    canvas.path(list(xs + (13 - np.minimum(heights, 11.5)) * 1j))
    for at, height in peaks[: rng.choice([0, 6])]:
        # The bent leaders from peaks to their printed shifts look much like chains of bonds.
        canvas.path([at + 3j, at + 2.6j, at + rng.uniform(-0.6, 0.6) + 2.1j])
        _write(canvas, _number(rng), at + (12.5 - height) * 1j, 0.7, centred=True)


def tree(canvas: Canvas) -> None:
    rng, slanted = canvas.rng, canvas.rng.random() < 0.3

    def branch(at: complex, top: float, bottom: float) -> None:
        if bottom - top < 1.6:
            return _write(canvas, _word(rng), at + 0.3)
        cut = top + (bottom - top) * rng.uniform(0.3, 0.7)
        for upper, lower in ((top, cut), (cut, bottom)):
            end = complex(at.real + rng.uniform(0.6, 2.5), (upper + lower) / 2)
            canvas.path([at, end] if slanted else [at, complex(at.real, end.imag), end])
            branch(end, upper, lower)

    branch(0.5 + 8j, 0.5, 15.5)


def flow_chart(canvas: Canvas) -> None:
    rng = canvas.rng
    sides, count = rng.choice([4, 4, 4, 24, 24, 6]), rng.randint(3, 5)
    nodes = [
        SIDE / count * complex(x + rng.uniform(0.4, 0.6), y + 0.5) for x in range(count) for y in range(count)
    ]
    nodes = rng.sample(nodes, len(nodes) * 2 // 3)
    for node in nodes:
        canvas.line(
            node, min((other for other in nodes if other != node), key=lambda o: abs(o - node) * rng.random())
        )
    radius = SIDE / count * rng.uniform(0.15, 0.42)
    for node in nodes:
        turns = [cmath.rect(radius, math.tau * (corner + 0.5) / sides) for corner in range(sides + 1)]
        corners = [node + complex(turn.real * 1.3, turn.imag * 0.8) for turn in turns]
        canvas.polygon(corners, rng.choice([0, 0, 60]))
        canvas.path(corners)
        _write(canvas, _word(rng)[:7].strip("_^ "), node, 0.8, centred=True)


def logo(canvas: Canvas) -> None:
    rng = canvas.rng
    centre, radius, sides = complex(8, 7), rng.uniform(2, 6), rng.choice([3, 5, 6, 6, 6, 8, 24])
    corners = [
        centre + cmath.rect(radius, math.tau * corner / sides + math.pi / 2) for corner in range(sides + 1)
    ]
    if rng.random() < 0.5:
        canvas.polygon(corners, rng.randint(90, 255))
        canvas.circle(centre, radius * rng.uniform(0.1, 0.5), 0, filled=True)
    else:
        canvas.path(corners, radius * rng.uniform(0.03, 0.25) / canvas.style.line_width)
        _write(
            canvas,
            _word(rng)[:4].upper().strip("_^ ").encode("ascii", "ignore").decode() or "K",
            centre,
            radius,
            centred=True,
        )
    _write(canvas, _word(rng), centre + (radius + 1.2) * 1j, 2.5, centred=True)


PLOTS: list[Painter] = [curves, curves, scatter, bars, bars, spectrum, tree, flow_chart]
EVERYTHING: list[Painter] = [*PLOTS, scatter, spectrum, flow_chart, prose, prose, prose, table, table, logo]


def random_diagram(assets: Assets, painters: list[Painter], rng: Random) -> np.ndarray:
    """Ink from 0 to 255."""
    style = random_style(rng, assets.fonts, large_text=False, by_hand=rng.random() < 0.2)
    style.wobble, style.tracking = 0, max(style.tracking, -0.03)
    canvas = Canvas(PIXELS, complex(SIDE, SIDE) / 2, PIXELS / SIDE, style, rng)
    rng.choice(painters)(canvas)
    return canvas.pixels


def random_photograph(rng: Random) -> np.ndarray:
    """Something like a micrograph or a gel, as ink from 0 to 255."""
    noise = np.random.default_rng(rng.getrandbits(32))
    coarseness = [(rng.randint(2, 90), rng.randint(2, 90) if rng.random() < 0.3 else 0) for _ in range(3)]
    layers = [
        cv2.resize(noise.standard_normal((rows, columns or rows)), (200, 200), interpolation=cv2.INTER_CUBIC)
        for rows, columns in coarseness
    ]
    texture = sum(layer * rng.random() for layer in layers)
    if rng.random() < 0.5:
        texture = np.maximum(texture - rng.uniform(0.3, 1.2), 0) * 3
    paper = rng.choice([rng.uniform(30, 160), rng.uniform(30, 160), 250])
    return np.clip(paper + texture * rng.uniform(10, 60) * (1 if paper < 130 else -1), 0, 255).astype(
        np.uint8
    )


def real_figures(assets: Assets) -> list[np.ndarray]:
    """As ink from 0 to 255."""
    return [
        255 - cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_GRAYSCALE) for file in assets.figures
    ]
