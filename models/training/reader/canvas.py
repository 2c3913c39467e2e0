"""A sheet to draw on in bond lengths. Ink is 255 and paper 0."""

import cmath
import math
from random import Random

import cv2
import numpy as np

from .handwriting import Hand, can_write, pen_stroke, write_letter
from .style import Style
from .typeset import Placed

_SHIFT = 4


class Canvas:
    def __init__(self, side: int, centre: complex, zoom: float, style: Style, rng: Random) -> None:
        self.pixels = np.zeros((side, side), np.uint8)
        self.side = side
        self.centre = centre
        self.zoom = zoom
        self.style = style
        self.rng = rng

    @property
    def radius(self) -> float:
        return self.side / self.zoom / 2

    def to_pixels(self, point: complex) -> complex:
        return (point - self.centre) * self.zoom + complex(self.side, self.side) / 2

    def shows(self, point: complex, margin: float = 0) -> bool:
        offset = point - self.centre
        return max(abs(offset.real), abs(offset.imag)) < self.radius + margin

    def _fixed(self, point: complex) -> tuple[int, int]:
        at = self.to_pixels(point)
        return round((at.real - 0.5) * (1 << _SHIFT)), round((at.imag - 0.5) * (1 << _SHIFT))

    def _thickness(self, weight: float) -> int:
        return max(1, round(self.style.line_width * weight * self.zoom - 0.4))

    def line(self, start: complex, end: complex, weight: float = 1, ink: int = 255) -> None:
        if not self.style.wobble:
            thickness = self._thickness(weight)
            cv2.line(self.pixels, self._fixed(start), self._fixed(end), ink, thickness, cv2.LINE_8, _SHIFT)
            return
        pressure = weight * self.rng.uniform(0.8, 1.2)
        for _ in range(1 + (self.rng.random() < 0.03)):
            points = pen_stroke(start, end, self.style.wobble, self.rng)
            self.path(points, pressure, int(ink * self.rng.uniform(0.75, 1)))

    def path(self, points: list[complex], weight: float = 1, ink: int = 255) -> None:
        corners = np.array([self._fixed(point) for point in points], np.int32)
        cv2.polylines(self.pixels, [corners], False, ink, self._thickness(weight), cv2.LINE_8, _SHIFT)

    def polygon(self, points: list[complex], ink: int = 255) -> None:
        corners = np.array([self._fixed(point) for point in points], np.int32)
        cv2.fillConvexPoly(self.pixels, corners, ink, cv2.LINE_8, _SHIFT)

    def circle(self, centre: complex, radius: float, ink: int = 255, *, filled: bool = False) -> None:
        if self.style.wobble and not filled:
            start, oval = self.rng.uniform(0, 6.3), self.rng.gauss(0, 0.07)
            turns = [start + step * self.rng.uniform(0.39, 0.4) for step in range(self.rng.randint(16, 19))]
            rims = [radius * (1 + oval * math.sin(2 * (turn - start))) for turn in turns]
            self.path([centre + cmath.rect(rim, turn) for rim, turn in zip(rims, turns, strict=True)], 1, ink)
            return
        size = round(radius * self.zoom * (1 << _SHIFT))
        thickness = -1 if filled else self._thickness(1)
        cv2.circle(self.pixels, self._fixed(centre), size, ink, thickness, cv2.LINE_8, _SHIFT)

    def write(self, line: list[Placed], ink: float = 1) -> None:
        for placed in line:
            if not self.shows(placed.at, 0.5):
                continue
            if self.style.hand and can_write(placed.character):
                self._write_with_pen(placed, self.style.hand)
                continue
            width, height = (max(1, round(size * self.zoom)) for size in (placed.width, placed.height))
            corner = self.to_pixels(placed.at) - complex(width, height) / 2
            x, y = round(corner.real), round(corner.imag)
            area = self.pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
            if area.size:
                glyph = self.style.font[placed.character].bitmap
                bitmap = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_LINEAR)
                bitmap = bitmap[max(-y, 0) :, max(-x, 0) :][: area.shape[0], : area.shape[1]]
                np.maximum(area, bitmap if ink == 1 else (bitmap * ink).astype(np.uint8), out=area)

    def _write_with_pen(self, placed: Placed, hand: Hand) -> None:
        tilt = cmath.rect(1, self.rng.gauss(0, hand.looseness * 1.5))
        for stroke in write_letter(placed.character, hand, self.rng):
            across, down = stroke.real * max(placed.width, placed.height * 0.2), stroke.imag * placed.height
            self.path(list(placed.at + (across - down * hand.slant + down * 1j) * tilt), 0.9)

    def is_blank(self, line: list[Placed], margin: float) -> bool:
        pad = complex(line[0].width / 2 + margin, line[0].height / 2 + margin)
        first, last = self.to_pixels(line[0].at - pad), self.to_pixels(line[-1].at + pad)
        top, bottom, left, right = (max(0, int(v)) for v in (first.imag, last.imag, first.real, last.real))
        return not self.pixels[top:bottom, left:right].any()
