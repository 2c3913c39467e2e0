"""Draws a sketch and records where every mark is."""

from .canvas import Canvas
from .classes import ATTACHMENT, BRACKET, CIRCLE, VERTEX, Pair, Script
from .sketch import Bond, Sketch, cross, distance_to_segment, unit
from .strokes import draw_bond, draw_dashes, draw_wave
from .truth import Truth
from .typeset import Placed, place_label, reach, shifted, typeset
from .wording import scripted


def draw_sketch(canvas: Canvas, sketch: Sketch) -> Truth:
    truth = Truth()
    style = canvas.style
    lines = {
        index: place_label(label, sketch.atoms[index].at, style) for index, label in sketch.labels.items()
    }
    if style.wobble:
        _let_labels_stray(canvas, lines)
    first_marks = [
        truth.add_text(lines[index])
        if index in lines
        else truth.add(atom.at, ATTACHMENT if index in sketch.attachments else VERTEX)
        for index, atom in enumerate(sketch.atoms)
    ]
    _draw_aromatic_rings(canvas, sketch, truth)
    neighbours = sketch.neighbours()
    leaves_gaps = sketch.has_crossings and canvas.rng.random() < 0.5
    bracket_share = 0.35 if canvas.rng.random() < 0.07 and not style.wobble else 0
    for bond in sketch.bonds:
        start, end = sketch.atoms[bond.start].at, sketch.atoms[bond.end].at
        if not (canvas.shows(start, 2) or canvas.shows(end, 2)):
            continue
        tail, tail_port = _stop_short(lines.get(bond.start), start, end, style.label_margin)
        head, head_port = _stop_short(lines.get(bond.end), end, start, style.label_margin)
        radii = [sketch.labels[atom].circle if atom in lines else 0 for atom in (bond.start, bond.end)]
        tail = start + unit(end - start) * radii[0] if radii[0] else tail
        head = end - unit(end - start) * radii[1] if radii[1] else head
        if ((head - tail) / unit(end - start)).real < 0.14:
            middle, half = (head + tail) / 2, unit(end - start) * 0.07
            tail, head = middle - half, middle + half
        if abs(head - tail) < 0.35 and bond.kind not in (Pair.DOUBLE, Pair.TRIPLE):
            bond.kind = Pair.SINGLE
        if leaves_gaps:
            canvas.line(tail + (head - tail) * 0.3, head - (head - tail) * 0.3, 1 + 0.2 / style.line_width, 0)
        side = _second_line_side(canvas, sketch, bond, neighbours)
        trims = [index not in lines and len(neighbours[index]) > 1 for index in (bond.start, bond.end)]
        draw_bond(canvas, bond.kind, tail, head, side, (trims[0], trims[1]))
        ports = (first_marks[bond.start] + tail_port, first_marks[bond.end] + head_port)
        truth.pairs[ports] = bond.kind
        for port in ports:
            truth.marks[port].is_port = True
        if not bond.in_ring and bond.kind == Pair.SINGLE and canvas.rng.random() < bracket_share:
            is_level = abs((head - tail).real) > abs(head - tail) * 0.7
            if abs(head - tail) > 0.4 and is_level:
                _draw_bracket(canvas, tail + (head - tail) * canvas.rng.uniform(0.3, 0.7), truth)
    for index in sketch.attachments:
        _draw_attachment(canvas, sketch.atoms[index].at, sketch.atoms[neighbours[index][0]].at)
    for index, line in lines.items():
        if radius := sketch.labels[index].circle:
            canvas.circle(sketch.atoms[index].at, radius)
        canvas.write(line, 1 if line[0].character == "C" else style.label_ink)
    return truth


def _let_labels_stray(canvas: Canvas, lines: dict[int, list[Placed]]) -> None:
    """A hand draws the bonds first and writes each label somewhere near their ends."""
    spread = canvas.rng.uniform(0.02, 0.1)
    for line in lines.values():
        shifted(line, complex(canvas.rng.gauss(0, spread), canvas.rng.gauss(0, spread)))


def _stop_short(
    line: list[Placed] | None, at: complex, towards: complex, margin: float
) -> tuple[complex, int]:
    """Where a bond ends at a label, and the character that it points at."""
    if line is None:
        return at, 0
    direction = unit(towards - at)
    stop = at + direction * max(margin, reach(line, at, direction, margin))

    def miss(index: int) -> float:
        spot = line[index].at
        if line[index].script != Script.BASE:
            return 10 + abs(spot - at)
        in_line = distance_to_segment(spot, at, stop) < line[index].height * 0.45
        return abs(spot - stop) if in_line else 5 + abs(spot - at)

    return stop, min(range(len(line)), key=miss)


def _second_line_side(canvas: Canvas, sketch: Sketch, bond: Bond, neighbours: list[list[int]]) -> int:
    if bond.kind not in (Pair.DOUBLE, Pair.AROMATIC):
        return 0
    start, end = sketch.atoms[bond.start].at, sketch.atoms[bond.end].at
    rings = [ring for ring in sketch.rings if bond.start in ring.atoms and bond.end in ring.atoms]
    if rings:
        if bond.kind == Pair.DOUBLE and canvas.style.centred_doubles == 1 and canvas.rng.random() < 0.1:
            return 0
        return 1 if cross(end - start, sketch.centre_of(canvas.rng.choice(rings)) - start) > 0 else -1
    degrees = sorted(len(neighbours[index]) for index in (bond.start, bond.end))
    lean = sum(
        cross(end - start, sketch.atoms[other].at - start)
        for other in neighbours[bond.start] + neighbours[bond.end]
    )
    symmetric = (degrees[0] == 1 and degrees[1] != 2) or {bond.start, bond.end} <= sketch.labels.keys()
    if canvas.rng.random() < (0.9 if symmetric else canvas.style.centred_doubles):
        return 0
    return 1 if lean + canvas.rng.uniform(-0.1, 0.1) > 0 else -1


def _draw_aromatic_rings(canvas: Canvas, sketch: Sketch, truth: Truth) -> None:
    style = canvas.style
    if not (style.ring_circles or style.dashed_aromatics):
        return
    size = canvas.rng.uniform(0.55, 0.82)
    for ring in sketch.rings:
        if not ring.aromatic:
            continue
        for bond in sketch.bonds:
            if bond.start in ring.atoms and bond.end in ring.atoms:
                bond.kind = Pair.SINGLE if style.ring_circles else Pair.AROMATIC
        if style.ring_circles:
            centre = sketch.centre_of(ring)
            corners = [sketch.atoms[index].at for index in ring.atoms]
            room = min(
                distance_to_segment(centre, corners[i - 1], corner) for i, corner in enumerate(corners)
            )
            canvas.circle(centre, room * size)
            truth.add(centre, CIRCLE)


def _draw_attachment(canvas: Canvas, at: complex, neighbour: complex) -> None:
    outwards = unit(at - neighbour)
    half = (
        outwards
        * complex(canvas.rng.choice([0, 0, canvas.rng.gauss(0, 0.4)]), 1)
        * canvas.rng.uniform(0.22, 0.9)
    )
    (draw_wave if canvas.rng.random() < 0.8 else draw_dashes)(canvas, at - half, at + half)
    if canvas.rng.random() < 0.5:
        canvas.line(at, at + outwards * canvas.rng.uniform(0.1, 1))


def _draw_bracket(canvas: Canvas, at: complex, truth: Truth) -> None:
    rng = canvas.rng
    half, opening = rng.uniform(0.28, rng.choice([0.5, 0.9])), rng.choice([1, -1]) * rng.uniform(0.09, 0.2)
    if rng.random() < 0.55:
        canvas.path([at + complex(opening * (t / 4) ** 2, half * t / 4) for t in range(-4, 5)])
    else:
        top, half = -half, half * rng.choice([1, 1, 1, 2.5])
        canvas.path([at + complex(x, y) for x, y in ((opening, top), (0, top), (0, half), (opening, half))])
    truth.add(at, BRACKET)
    if opening < 0:
        text = scripted(rng.choice([*"nnnmpxy2345678", str(rng.randint(10, 25))]), "_")
        count = shifted(typeset(text, canvas.style), at + complex(0.05, half * 0.8 - 0.15))
        canvas.write(count)
        truth.add_text(count)
