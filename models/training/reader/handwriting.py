"""Letters as pen strokes. Each drawing gets a hand of its own, and no letter is written twice alike."""

import math
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

# Each letter's forms, then its strokes. A point is two digits, x then y, with y 0 at the top of a capital,
# 7 on the baseline and 9 at the foot of a descender. A stroke that starts with ~ is a curve.
_FORMS = """
A 073067,1454|~072030,306754,0454
B 0007,~00304123,~2354563707|0700,~0130513213,~1354554717
C ~51300205375655|~503012041647|~41301104175756
D 0007,~0030533607|1017,~004063561707
E 50000757,0343|0007,0050,0343,0757|~412001122333,~330406275755
F 500007,0333|1017,0060,0444
G ~5130020537565454,3464|~40110417475434,5458
H 0007,5057,0353|0007,4048,0453|0107,5057,0464
I 2027,0040,0747|2027,1030,1737|0007
J ~4045371705,2060|~4046271605
K 0007,500357|0007,5004,2357
L 000757|~0005071757
M 0700346067|0710366077|0007,00356067|~072020,~202535,~355050,~505677|08112551,~515677
N 07005750|0007,0057,5057|07104760
O ~3011041637565351302011|~4010030627565320|~20020527564130|~3001051747635130
P 0007,~003052341404|1017,~0130514314
Q ~301104163756535130,3568
R 0007,~003051330303,1357|1017,~0130524404,~043667|0700,~00415203,0357|0007,~0130422313,~133657
S ~5130011244563706|~40100233552706
T 0060,3037|0160,3037
U ~000527465450|~0005274550,5057
V 003760|~002537,~374360
W 0017335760|0027325770
X 0057,5007
Y 003460,3437|0034,6017
Z 00500757|00500757,1343
a ~4323041627454343,~434657|~4313051735,434757|~132243454757,~4414061746
b 0007,~051333452707|~0004072746341405
c ~432304062746|~3313051747
d ~4313051736,4047|~4414061745,~404657
e ~05443313051737|~074433131747|~0635332314061747|~15443213051746
f ~4130212427,0343|~40211417,0333
g ~432304162644,~4347392908
h 0007,~0513334447|0007,~0623334557
i 0307,0001|1317,1011|~030617,0001
j ~2327291908,2021
k 0007,430547|0007,3305,1447
l 0007|0007|~000617|~072421100104162737
m 0307,~04132427,~24334447|~07031327,~2724334457
n 0307,~0513334447|0307,~05233447
o ~2304062746442313|~331305274533
p 0309,~051333452706
q ~432304162644,434958
r 0307,~05132333|~0307,~05133343|~031407,~07142343
s ~33130425362707|~331314253617
t ~11161737,0333|1117,0333|2027,0343
u ~03061736,4347|~0306274543,~434657
v 032743
w 0317244753
x 0347,4307
y 0326,~43262809|~03052543,~43472908
z 03430747
0 ~2001041727444120|~301105174641
1 0007|122027|122027,0747
2 ~012041421407,0757|~0120323307071737|~112041340706162757
3 ~0120313313,~1344462706|~0030412313,~1344361707|004013,~1344462706
4 300555,3037|000454,4047|~100444,4047
5 400003,~0323454627|1003,~0334462707,1050
6 ~4011041637453414|~3012052746341405
7 005027|005027,1454
8 ~40200112453617061542|~3001134537061442
9 ~412001133342,4137|~412002133441,~41452706
( ~20020528
) ~00222508
[ 20000828
] 00202808
+ 0444,2226
- 0444
= 0343,0545
"""

Strokes = list[np.ndarray]


@dataclass(slots=True)
class Hand:
    seed: int
    slant: float
    # How much each letter differs from its form, in capital heights.
    looseness: float


def random_hand(rng: Random) -> Hand:
    return Hand(rng.getrandbits(16), rng.gauss(0.06, 0.13), rng.uniform(0.02, 0.075))


@cache
def _forms() -> dict[str, list[list[tuple[bool, np.ndarray]]]]:
    def stroke(text: str) -> tuple[bool, np.ndarray]:
        digits = text.lstrip("~")
        points = [complex(int(x), int(y)) for x, y in zip(digits[::2], digits[1::2], strict=True)]
        return text[0] == "~", np.array(points) / 7

    rows = (line.split() for line in _FORMS.strip().splitlines())
    return {
        letter: [[stroke(text) for text in form.split(",")] for form in forms.split("|")]
        for letter, forms in rows
    }


def can_write(character: str) -> bool:
    return character in _forms()


def write_letter(character: str, hand: Hand, rng: Random) -> Strokes:
    """Strokes that fill the square from -0.5 to 0.5, in whichever directions the letter has a size."""
    forms = _forms()[character]
    strokes = []
    for is_curve, points in forms[(hand.seed + ord(character)) % 251 % len(forms)]:
        slips = np.array([complex(rng.gauss(0, 0.6), rng.gauss(0, 0.6)) for _ in points]) * hand.looseness
        moved = points + slips + complex(rng.gauss(0, 0.5), rng.gauss(0, 0.5)) * hand.looseness
        strokes.append(_rounded(moved) if is_curve else moved)
    every = np.concatenate(strokes)
    middle = complex(every.real.min() + every.real.max(), every.imag.min() + every.imag.max()) / 2
    width, height = max(float(np.ptp(every.real)), 0.3), max(float(np.ptp(every.imag)), 0.3)
    return [(stroke - middle).real / width + 1j * (stroke - middle).imag / height for stroke in strokes]


def _rounded(points: np.ndarray) -> np.ndarray:
    """Cuts each corner twice, which leaves a smooth curve with the same ends."""
    for _ in range(2):
        cuts = np.stack([points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75], 1)
        points = np.concatenate([points[:1], cuts.ravel(), points[-1:]])
    return points


def pen_stroke(start: complex, end: complex, wobble: float, rng: Random) -> list[complex]:
    """A line drawn freehand: bowed, wavering, a little short or long, and sometimes hooked at its end."""
    along = end - start
    across = along * 1j
    reach = min(1.0, abs(along))
    first, last = (
        complex(rng.gauss(0, wobble * 1.1), rng.gauss(0, wobble * 0.7)) * along / (abs(along) or 1) * reach
        for _ in range(2)
    )
    if rng.random() < wobble * 1.5:
        last += along / (abs(along) or 1) * reach * rng.uniform(0.05, 0.22)
    bow, waver, phase = rng.gauss(0, wobble * 0.9), rng.gauss(0, wobble * 0.35), rng.uniform(0, 6.3)
    points = [
        start
        + along * t
        + first * (1 - t)
        + last * t
        + across * (bow * 4 * t * (1 - t) + waver * math.sin(t * 7 + phase))
        for t in (step / 8 for step in range(9))
    ]
    if rng.random() < wobble * 2:
        points.append(points[-1] + complex(rng.gauss(0, 0.035), rng.gauss(0, 0.035)))
    return points
