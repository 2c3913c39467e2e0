"""Synthetic compound figures: real and made-up contents on real layouts and on grids."""

import string
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from reader.assets import Assets
from reader.diagrams import PLOTS, prose, random_diagram, random_photograph, real_figures, table
from reader.fonts import FONT_SHARES, Font
from reader.scenes import random_scene

SIDE = 256
# Left, top, right and bottom, as shares of the figure.
Box = tuple[float, float, float, float]


@dataclass
class Figure:
    ink: np.ndarray
    panels: list[Box]
    # The centre and the capital height of each panel letter, in pixels.
    letters: list[tuple[float, float, float]]


class Composer:
    def __init__(self, assets: Assets, layouts: list[list[Box]], rng: Random) -> None:
        def small(picture: np.ndarray) -> np.ndarray:
            x, y, width, height = cv2.boundingRect((picture > 25).astype(np.uint8))
            return cv2.resize(
                picture[y : y + height, x : x + width], (200, 200), interpolation=cv2.INTER_AREA
            )

        self.rng, self.layouts, self.fonts = rng, layouts, [assets.fonts[name] for name in FONT_SHARES]
        self.likeness: np.ndarray | None = None
        self.ground = 0
        self.plots = [small(random_diagram(assets, [*PLOTS * 3, table], rng)) for _ in range(700)]
        self.plots += [
            small((random_scene(assets, 200, 15, rng)[0] * 255).astype(np.uint8)) for _ in range(60)
        ]
        self.photographs = [random_photograph(rng) for _ in range(700)]
        self.figures = [small(figure) for figure in real_figures(assets)]
        self.captions = [small(random_diagram(assets, [prose], rng)) for _ in range(20)]

    def figure(self) -> Figure:
        rng = self.rng
        figure = Figure(np.zeros((SIDE, SIDE), np.uint8), [], [])
        is_lettered = rng.random() < 0.82
        self.likeness = rng.choice(self.photographs) if rng.random() < 0.3 else None
        self.ground = rng.choice([0, 255, 255, 120])
        boxes = rng.choice(self.layouts) if rng.random() < 0.45 else self._grid()
        margin, foot = rng.choice([0, 0.01, 0.04]), rng.choice([0] * 7 + [rng.uniform(0.06, 0.25)])
        if foot:
            rows = int(SIDE * foot * 0.8)
            figure.ink[-rows:] = cv2.resize(rng.choice(self.captions)[:rows], (SIDE, rows))
        gutter = rng.choice([0.5, 1, 2, 4, 8, 12])
        pool = rng.choice([self.plots, self.plots, self.photographs, self.photographs, None])
        inner = self._inner_grid() if is_lettered else (1, 1)
        is_uniform = rng.random() < 0.45
        lettering = _Lettering(rng, self.fonts) if is_lettered and len(boxes) > 1 else None
        for index, (left, top, right, bottom) in enumerate(boxes):
            x0, x1 = (
                round(SIDE * (margin + x * (1 - 2 * margin)) + inset)
                for x, inset in ((left, gutter * (left > 0.02) / 2), (right, -gutter * (right < 0.98) / 2))
            )
            y0, y1 = (
                round(SIDE * (margin + y * (1 - 2 * margin - foot)) + inset)
                for y, inset in ((top, gutter * (top > 0.02) / 2), (bottom, -gutter * (bottom < 0.98) / 2))
            )
            if min(x1 - x0, y1 - y0) < 14:
                continue
            area = figure.ink[y0:y1, x0:x1]
            content = lettering.room_for_content(area) if lettering else area
            own_pool = pool or rng.choice([self.plots, self.photographs, *[self.figures] * is_lettered])
            self._fill(content, own_pool, inner if is_uniform or not is_lettered else self._inner_grid())
            if lettering:
                x, y = lettering.write(area, index)
                figure.letters.append((x0 + x, y0 + y, lettering.height))
            figure.panels.append((x0 / SIDE, y0 / SIDE, x1 / SIDE, y1 / SIDE))
        return figure

    def _grid(self) -> list[Box]:
        rng = self.rng
        rows = rng.choice([1, 1, 2, 2, 2, 3, 3, 4])
        columns = rng.choice([1, 2, 2, 2, 3, 4] if rows > 1 else [1, 2, 2, 2, 3])
        is_even = rng.random() < 0.55

        def cuts(count: int) -> list[float]:
            sizes = np.array([1 if is_even else rng.uniform(0.55, 1.45) for _ in range(count)])
            return [0, *np.cumsum(sizes) / sizes.sum()]

        ys, boxes = cuts(rows), []
        for row in range(rows):
            xs = cuts(columns if is_even or rng.random() < 0.6 else rng.randint(1, 3))
            slack = rng.choice([0, 0, 0, rng.uniform(0, 0.3)]) * (len(xs) == 2)
            boxes += [
                (xs[at] + slack * rng.random(), ys[row], xs[at + 1] - slack / 2, ys[row + 1])
                for at in range(len(xs) - 1)
            ]
        if len(boxes) > 3 and rng.random() < 0.15:
            boxes.pop()
        return (
            [(top, left, bottom, right) for left, top, right, bottom in boxes]
            if rng.random() < 0.3
            else boxes
        )

    def _picture_from(self, pool: list[np.ndarray]) -> np.ndarray:
        """Photographs in one figure often look alike, and often show one thing on a plain ground."""
        rng = self.rng
        picture = rng.choice(pool)
        if pool is not self.photographs:
            return picture
        if self.likeness is not None:
            picture = np.roll(self.likeness, (rng.randrange(200), rng.randrange(200)), (0, 1))
        if rng.random() < 0.3:
            subject = np.zeros_like(picture)
            size = (rng.randint(30, 95), rng.randint(30, 95))
            cv2.ellipse(
                subject, (rng.randint(80, 120), rng.randint(80, 120)), size, rng.randrange(180), 0, 360, 1, -1
            )
            picture = np.where(
                subject, rng.choice(pool), picture if rng.random() < 0.5 else np.uint8(self.ground)
            )
        return picture

    def _inner_grid(self) -> tuple[int, int]:
        """A lettered panel may hold several pictures, which is what the model must learn not to split."""
        return self.rng.choice(
            [(1, 1)] * 11 + [(1, 2), (2, 1), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (4, 1), (1, 4)]
        )

    def _fill(self, area: np.ndarray, pool: list[np.ndarray], grid: tuple[int, int]) -> None:
        rows, columns = (
            max(1, min(count, length // 18)) for count, length in zip(grid, area.shape, strict=True)
        )
        gap = self.rng.choice([1, 2, 5, 9])
        is_mixed = self.rng.random() < 0.3
        for band in np.array_split(area, rows):
            for cell in np.array_split(band, columns, 1):
                inside = cell[: len(cell) - gap * (rows > 1), : cell.shape[1] - gap * (columns > 1)]
                pool = (
                    self.rng.choice([self.plots, self.photographs])
                    if is_mixed and rows * columns > 1
                    else pool
                )
                picture = cv2.resize(
                    self._picture_from(pool), inside.shape[::-1], interpolation=cv2.INTER_AREA
                )
                inside[:] = (
                    picture
                    if pool is self.photographs
                    else cv2.convertScaleAbs(picture, alpha=self.rng.uniform(0.8, 1.6))
                )


class _Lettering:
    """One figure's way of lettering its panels."""

    def __init__(self, rng: Random, fonts: list[Font]) -> None:
        self.font = rng.choice(fonts)
        self.alphabet = rng.choice([string.ascii_uppercase, string.ascii_lowercase])
        self.pattern = rng.choice(["{}", "{}", "{}", "({})", "({})", "{})", "{}."])
        self.height = rng.uniform(3.2, 8) if rng.random() < 0.8 else rng.uniform(3, 13)
        self.stretch, self.weight = rng.uniform(0.6, 1.5), rng.uniform(1, 1.8)
        rarer: list[tuple[float, float]] = [(0.5, 1), (0.5, 1), (0, 1), (0, 1), (1, 0), (1, 1), (0.5, 0)]
        self.across, self.down = rng.choice([(0.0, 0.0)] * 9 + rarer)
        self.is_outside = self.across == 0.5 or rng.random() < 0.5
        self.indents = self.across == 0 and rng.random() < 0.5
        self.inset = rng.uniform(0, 5)

    def room_for_content(self, area: np.ndarray) -> np.ndarray:
        room = min(int(self.height * 1.5), min(area.shape) // 3) * self.is_outside
        return (area[: len(area) - room] if self.down else area[room:])[:, room * self.indents :]

    def write(self, area: np.ndarray, index: int) -> tuple[float, float]:
        glyphs = [self.font[character] for character in self.pattern.format(self.alphabet[index % 26])]
        sheet = np.zeros((72, 8 + sum(glyph.bitmap.shape[1] + 6 for glyph in glyphs)), np.uint8)
        pen = 4
        for glyph in glyphs:
            bitmap = glyph.bitmap[:72]
            top = min(72 - len(bitmap), max(0, int(56 + glyph.centre.imag * 48 - len(bitmap) / 2)))
            sheet[top : top + len(bitmap), pen : pen + bitmap.shape[1]] = bitmap
            pen += bitmap.shape[1] + 6
        rows = min(len(area), round(self.height * 1.5))
        columns = max(2, min(area.shape[1], round(sheet.shape[1] * self.height / 48 * self.stretch)))
        stamp = cv2.convertScaleAbs(
            cv2.resize(sheet, (columns, rows), interpolation=cv2.INTER_AREA), alpha=self.weight
        )
        inset = 0 if self.is_outside else self.inset
        y, x = (
            int(min(max(share * spare, min(inset, spare)), max(spare - inset, 0)))
            for share, spare in ((self.down, len(area) - rows), (self.across, area.shape[1] - columns))
        )
        place = area[y : y + rows, x : x + columns]
        place[:] = (
            cv2.subtract(place, stamp)
            if place.mean() > 140
            else np.maximum(place // (1 + 3 * (self.weight > 1.4)), stamp)
        )
        return x + columns / 2, y + rows / 2
