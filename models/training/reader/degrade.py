"""What printing, scanning and saving do to a drawing."""

from random import Random

import cv2
import numpy as np


def degrade(sharp: np.ndarray, side: int, line_pixels: float, rng: Random, *, keep_greys: bool) -> np.ndarray:
    """Shrinks an oversampled drawing to `side` pixels of ink from 0 to 1."""
    noise = np.random.default_rng(rng.getrandbits(32))
    if not keep_greys and rng.random() < 0.5:
        sharp = _scan(sharp, line_pixels, rng, noise)
    picture = cv2.resize(sharp, (side, side), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.25:
        picture = _lose_resolution(picture, rng)
    if rng.random() < 0.12:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 0.9))
    elif rng.random() < 0.4:
        picture = cv2.addWeighted(picture, 1.4, cv2.GaussianBlur(picture, (3, 3), 0.8), -0.4, 0)
    if rng.random() < 0.12:
        picture = _saved_as_jpeg(picture, rng.randint(25, 85))
    ink = picture.astype(np.float32) / max(60, int(picture.max()))
    ink *= rng.uniform(0.6, 1.15) if rng.random() < 0.4 else 1
    if rng.random() < 0.08:
        ink += (1 - ink) * _tint(side, rng, noise)
    if rng.random() < 0.08:
        ink += noise.standard_normal(ink.shape, np.float32) * rng.uniform(0.01, 0.06)
    return np.clip(ink, 0, 1)


def on_notepaper(ink: np.ndarray, unit_pixels: float, rng: Random) -> np.ndarray:
    """Adds rules or squares, the grain of paper, and what is left of a shadow."""
    side = len(ink)
    noise = np.random.default_rng(rng.getrandbits(32))
    if rng.random() < 0.3:
        rows, columns = np.mgrid[:side, :side].astype(np.float32)
        spacing, tilt = unit_pixels * rng.uniform(0.35, 1.4), rng.gauss(0, 0.04)
        rulings = [rows + columns * tilt, columns - rows * tilt][: rng.choice([1, 1, 2])]
        away = np.min(
            [np.abs((ruling + rng.uniform(0, 40)) % spacing - spacing / 2) for ruling in rulings], 0
        )
        ink = np.maximum(ink, np.clip(rng.uniform(0.7, 1.1) - away, 0, 1) * rng.uniform(0.1, 0.45))
    if rng.random() < 0.3:
        ink = ink + (1 - ink) * cv2.resize(noise.random((3, 3), np.float32), ink.shape) * rng.uniform(0, 0.2)
        ink += noise.standard_normal(ink.shape, np.float32) * rng.uniform(0, 0.03)
    return np.clip(ink, 0, 1).astype(np.float32)


def _saved_as_jpeg(picture: np.ndarray, quality: int) -> np.ndarray:
    _, saved = cv2.imencode(".jpg", 255 - picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return 255 - np.asarray(cv2.imdecode(saved, cv2.IMREAD_GRAYSCALE))


def _scan(sharp: np.ndarray, line_pixels: float, rng: Random, noise: np.random.Generator) -> np.ndarray:
    """Spreads or starves the ink, roughens its edges and leaves only black and white."""
    blurred = cv2.GaussianBlur(sharp, (0, 0), rng.uniform(0.5, min(1.7, 0.6 + line_pixels * 0.3)))
    # A hairline must stay above the threshold, or the truth would hold bonds that left no ink.
    level = rng.uniform(0.15, 0.55) * (110 if line_pixels < 2.2 else 255)
    if rng.random() < 0.5:
        grains = noise.integers(0, int(level * rng.uniform(0.3, 1)) + 1, (sharp.shape[0] // 2,) * 2, np.uint8)
        blurred = cv2.subtract(blurred, cv2.resize(grains, sharp.shape))
        level *= 0.75
    return cv2.threshold(blurred, level, 255, cv2.THRESH_BINARY)[1]


def _lose_resolution(picture: np.ndarray, rng: Random) -> np.ndarray:
    side = int(len(picture) * rng.uniform(0.37, 0.9))
    small = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.4:
        small = _saved_as_jpeg(small, rng.randint(60, 92))
    return cv2.resize(small, picture.shape, interpolation=cv2.INTER_CUBIC)


def _tint(side: int, rng: Random, noise: np.random.Generator) -> np.ndarray:
    """Uneven paper, or the coloured discs and boxes that highlight part of a molecule."""
    if rng.random() < 0.4:
        patches = noise.random((3, 3), np.float32) * rng.uniform(0.05, 0.3)
        return cv2.resize(patches, (side, side), interpolation=cv2.INTER_CUBIC)
    tint = np.zeros((side, side), np.float32)
    for _ in range(rng.randint(1, 3)):
        x, y, size = rng.randrange(side), rng.randrange(side), rng.randint(8, 45)
        if rng.random() < 0.7:
            cv2.circle(tint, (x, y), size, rng.uniform(0.08, 0.45), -1)
        else:
            cv2.rectangle(tint, (x - size, y - size), (x + size, y + size // 2), rng.uniform(0.08, 0.35), -1)
    return tint
