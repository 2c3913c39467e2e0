"""What surrounds a drawing on a page: captions, salts, locants, rules, arrows and dirt."""

import cmath

from .canvas import Canvas
from .sketch import Sketch, unit
from .truth import Truth
from .typeset import shifted, typeset
from .wording import random_caption, random_salt

_NOTES = [
    "(R)",
    "(S)",
    "R",
    "S",
    "*",
    "+",
    "⊕",
    "⊖",
    "a",
    "α",
    "β",
    "1'",
    "2'",
    "3'",
    "5'",
    "12",
    *"123456789",
]


def add_clutter(canvas: Canvas, sketch: Sketch, truth: Truth) -> None:
    rng = canvas.rng
    if rng.random() < 0.07:
        for atom in rng.sample(sketch.atoms, min(len(sketch.atoms), 6)):
            at = atom.at + cmath.rect(rng.uniform(0.3, 0.55), rng.uniform(0, 6.3))
            _write_if_blank(canvas, truth, rng.choice(_NOTES), at, rng.uniform(0.6, 0.9), 0.04)
    for _ in range(rng.choice([0, 0, 1, 2])):
        _write_if_blank(canvas, truth, random_salt(rng), _anywhere(canvas), 1, 0.3)
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        _write_if_blank(canvas, truth, random_caption(rng), _anywhere(canvas), rng.uniform(0.8, 1.6), 0.3)
    if rng.random() < 0.08:
        _draw_rule(canvas, sketch)
    if rng.random() < 0.03:
        _draw_enclosing_bracket(canvas, sketch)
    if rng.random() < 0.03:
        _draw_arrow(canvas, sketch)
    if rng.random() < 0.15:
        for _ in range(rng.choice([2, 6, 30])):
            canvas.circle(_anywhere(canvas), rng.uniform(0.005, 0.04), filled=True)


def _anywhere(canvas: Canvas) -> complex:
    return canvas.centre + complex(canvas.rng.uniform(-1, 1), canvas.rng.uniform(-1, 1)) * canvas.radius


def _write_if_blank(canvas: Canvas, truth: Truth, text: str, at: complex, size: float, margin: float) -> None:
    line = typeset(text, canvas.style, size)
    shifted(line, at - (line[0].at + line[-1].at).real / 2)
    if canvas.is_blank(line, margin):
        canvas.write(line)
        truth.add_text(line)


def _draw_rule(canvas: Canvas, sketch: Sketch) -> None:
    rng = canvas.rng
    outwards = rng.choice([1, -1, 1j, -1j])
    edge = max(((atom.at - canvas.centre) / outwards).real for atom in sketch.atoms)
    middle = canvas.centre + outwards * (edge + rng.uniform(0.35, 1.2))
    canvas.line(middle - outwards * 30j, middle + outwards * 30j, rng.uniform(0.5, 1.6))
    if rng.random() < 0.3:
        corner = middle + outwards * 1j * rng.uniform(-3, 3)
        canvas.line(corner, corner + outwards * 30)


def _draw_enclosing_bracket(canvas: Canvas, sketch: Sketch) -> None:
    side = canvas.rng.choice([1, -1])
    x = side * (max(side * atom.at.real for atom in sketch.atoms) + canvas.rng.uniform(0.6, 1.2))
    top, bottom = (canvas.centre.imag + way * canvas.rng.uniform(1, 4) for way in (-1, 1))
    lip = x - side * canvas.rng.uniform(0.15, 0.4)
    canvas.path([complex(lip, top), complex(x, top), complex(x, bottom), complex(lip, bottom)])


def _draw_arrow(canvas: Canvas, sketch: Sketch) -> None:
    tip = _anywhere(canvas)
    tail = tip + canvas.rng.choice([1, -1, -1, 1j, -1j]) * canvas.rng.uniform(1.2, 4)
    if all(abs(atom.at - (tip + (tail - tip) * t)) > 0.9 for atom in sketch.atoms for t in (0, 0.3, 0.6, 1)):
        back = unit(tail - tip) * canvas.rng.uniform(0.25, 0.45)
        canvas.line(tail, tip)
        canvas.polygon([tip, tip + back * (1 + 0.3j), tip + back * (1 - 0.3j)])
