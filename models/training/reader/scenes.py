"""Whole synthetic pictures: a random molecule in a random style among clutter."""

import pickle
from random import Random

import cv2
import numpy as np

from .assets import Assets
from .canvas import Canvas
from .chains import random_chain
from .clutter import add_clutter
from .compose import compose
from .degrade import degrade, on_notepaper
from .draw import draw_sketch
from .motifs import haworth_ring, small_skeleton
from .style import random_style
from .truth import Truth

# The size in pixels at which the reader sees a style's reading unit, about one bond.
READING_PIXELS = 27


def random_scene(
    assets: Assets, side: int, unit_pixels: float, rng: Random, *, is_doodle: bool = False
) -> tuple[np.ndarray, Truth]:
    """A square of ink around one atom, and its truth in pixels. A doodle is small and drawn by hand."""
    is_chain = not is_doodle and rng.random() < 0.12
    by_hand = is_doodle or rng.random() < (0.08 if is_chain else 0.32)
    style = random_style(rng, assets.fonts, large_text=is_chain, by_hand=by_hand)
    if is_chain:
        sketch = random_chain(style, assets.abbreviations, rng)
    elif rng.random() < 0.012:
        sketch = compose(haworth_ring(rng), style, assets.abbreviations, rng, keep_pose=True)
    elif is_doodle or rng.random() < (0.45 if style.wobble else 0.03):
        sketch = compose(small_skeleton(rng), style, assets.abbreviations, rng)
    else:
        sketch = compose(pickle.loads(rng.choice(assets.sketches)), style, assets.abbreviations, rng)
    # Halfway between two nearby atoms, so that the crop is full yet still reaches the outer labels.
    focus = sketch.atoms[rng.choice(list(sketch.labels) or [0])].at
    near = [atom.at for atom in sketch.atoms if abs(atom.at - focus) < 3.5]
    centre = (focus + 2 * sum(near) / len(near)) / 3 + complex(rng.gauss(0, 0.5), rng.gauss(0, 0.5))
    oversampling = rng.choice([2, 3, 3]) if unit_pixels > 14 else 4
    zoom = unit_pixels / style.reading_unit * oversampling
    canvas = Canvas(side * oversampling, centre, zoom, style, rng)
    truth = draw_sketch(canvas, sketch)
    add_clutter(canvas, sketch, truth)
    for mark in truth.marks:
        mark.at = canvas.to_pixels(mark.at)
    if rng.random() < (0.4 if style.wobble else 0.17):
        _skew(canvas, truth)
    for mark in truth.marks:
        mark.at /= oversampling
    ink = degrade(canvas.pixels, side, style.line_width * zoom, rng, keep_greys=style.hash_grey > 0)
    return (on_notepaper(ink, unit_pixels, rng) if style.wobble else ink), truth


def _skew(canvas: Canvas, truth: Truth) -> None:
    middle = canvas.side / 2
    matrix = cv2.getRotationMatrix2D((middle, middle), canvas.rng.gauss(0, 3), 1)
    matrix[0, 1] += canvas.rng.gauss(0, 0.04)
    canvas.pixels = cv2.warpAffine(canvas.pixels, matrix, canvas.pixels.shape)
    for mark in truth.marks:
        mark.at = complex(*(matrix @ (mark.at.real, mark.at.imag, 1)))


def random_figure(assets: Assets, side: int, rng: Random) -> np.ndarray:
    """A square of ink from a real figure that holds no structure."""
    encoded = np.frombuffer(rng.choice(assets.figures), np.uint8)
    figure = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE))
    size = min(int(side * rng.uniform(0.6, 3)), *figure.shape)
    top, left = (rng.randint(0, length - size) for length in figure.shape)
    crop = figure[top : top + size, left : left + size]
    grey = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    ink: np.ndarray = np.abs(grey - np.median(grey))
    return ink / max(60.0, float(ink.max()))
