"""Random label texts. The reader learns ink, so they need only look like chemistry."""

import re
import string
from random import Random

from .fonts import GREEK, JAPANESE
from .sketch import Label

COMMON = (
    "CH3 CH3 CH3 CF3 CF3 OMe OMe OCH3 OCH3 Me Me Et OEt OH NH2 NO2 NO2 CN CN COOH CO2H CO2Me "
    "CO2Et CHO Cl Cl Br Br I I F H H Ph OAc OBn NHBoc Boc SO2Me SO3H SO2NH2 OCF3 C2H5 SH SMe "
    "CONH2 NMe2 N(CH3)2 C(CH3)3 CH2OH COOCH3 OC2H5 NHAc CH2CH3 N3 D CD3 B(OH)2 CCl3 CHF2 SO3Na "
    "OTBS tBu iPr Cl Cl Cl C2H5 C2H5 C6H5 N(C2H5)2 CO2C2H5 C3H7 C4H9 C5H11 C6H13 C8H17 CH3 SiMe3 "
    "Q CN NEt2 Et OEt CO2Et (CH2)3CH3 (CH2)5CH3 E SF5 C6F5 C2F5"
).split()
LINKERS = (
    "O O NH NH CH2 CH2 CH2 CH CO CO2 COO SO2 S N C CONH NHCO C(O) CF2 CH2CH2 OCH2 CH2O (CH2)2 "
    "(CH2)3 (CH2)4 (CH2)5 (CH2)7 (CH2)10 (CH2)n (CH2)m O2C CH(CH3) C(CH3)2 SO2NH NMe NCH3 Si P B "
    "CH=CH C6H4"
).split()
ELEMENTS = "Si P B Se Na K Li Mg Ca Zn Sn Fe Cu Pt Pd Al Ti Ge As Te Hg Ni Co Ir Ru Au Ag Gd".split()
VARIABLES = "R R R R R R X X Y Z A Ar Q Q W L G E M T U V J Het Hal PG Alk Cy".split()
SALTS = (
    "HCl HCl ClH ClH ClH xHCl · · • NO3^− SbF6^− 2HCl ·HCl •2HCl ·3HCl HBr BrH HI IH H2O OH2 ·H2O "
    "Na^+ K^+ Li^+ Ca^2^+ Cl^− Br^− I^− Cl^- Br^⊖ Na^⊕ TFA CF3COOH H2SO4 BF4^− PF6^− OH^− NH4^+ "
    "Mg^2^+ ClO4^− 0.5H2O"
).split()
WORDS = (
    "Example Compound Formula Chiral and or Exact Mass: Mol. Wt.: Scheme Isomer racemic cis trans "
    "wherein acid methyl phenyl yield salt Intermediate Step (R) (S) (E) (Z) (I) (II) (IV) (Ia) "
    "abs"
).split()
_EVERYDAY = "Me Me Me Me CH3 CH3 OH OH OR OR R OMe OEt NH2 Ph Et Br Cl".split()

_UNIT = re.compile(r"\([^()]*\)[\dn]*|(?:[a-z]+-?|\d-)?[A-Z][a-z]*\d*|.")


def with_subscripts(formula: str) -> str:
    return re.sub(r"(?<=[A-Za-z)])\d+|(?<=\))[nm]", lambda found: scripted(found[0], "_"), formula)


def scripted(text: str, sign: str) -> str:
    return "".join(sign + character for character in text)


def length_of(text: str) -> int:
    return len(text) - text.count("_") - text.count("^")


def random_group(rng: Random, abbreviations: list[str], *, leftwards: bool) -> Label:
    """The label of a chain end, written away from its bond."""
    kind = rng.random()
    if kind < 0.16:
        variable = random_variable(rng)
        if rng.random() < 0.1:
            return Label(rng.choice(["A", "B", "Q", "Ar", "X", variable]), circle=rng.uniform(0.45, 0.85))
        linker = rng.choice(["", "", "", "", "O", "NH", "CO_2"])
        if leftwards:
            text = variable + {"NH": "HN", "CO_2": "O_2C"}.get(linker, linker)
            return Label(text, _last_capital(text))
        return Label(linker + variable)
    if kind < 0.58:
        parts = _UNIT.findall(rng.choice(COMMON))
    else:
        linkers = rng.choices(LINKERS, k=rng.choice([0, 0, 1, 1, 1, 2]))
        parts = [*_UNIT.findall("".join(linkers)), *_random_end(rng, abbreviations)]
    if not leftwards:
        return Label(with_subscripts("".join(parts)))
    text = with_subscripts("".join(parts if rng.random() < 0.12 else reversed(parts)))
    return Label(text, _last_capital(text) if rng.random() < 0.75 else _last_letter(text))


def everyday_group(rng: Random, *, leftwards: bool) -> Label:
    """One of the few labels that make up most of what is written by hand."""
    parts = _UNIT.findall(rng.choice(_EVERYDAY))
    text = with_subscripts("".join(reversed(parts) if leftwards and rng.random() < 0.8 else parts))
    return Label(text, _last_letter(text) if leftwards else rng.choice([0, 0, 0, _last_letter(text)]))


def _random_end(rng: Random, abbreviations: list[str]) -> list[str]:
    kind = rng.random()
    if kind < 0.45:
        return [rng.choice(abbreviations)]
    if kind < 0.6:
        carbons = rng.randint(2, 20)
        return [f"C{carbons}{rng.choice('HHHHF')}{2 * carbons + 1}"]
    if kind < 0.68:
        return [rng.choice(ELEMENTS)]
    if kind < 0.76:
        return [rng.choice(string.ascii_uppercase) + rng.choice(string.ascii_lowercase)]
    return _UNIT.findall(rng.choice(COMMON))


def _last_capital(text: str) -> int:
    capitals = [found.start() for found in re.finditer(r"(?<![_^])[A-Z]", text)]
    return length_of(text[: capitals[-1]]) if capitals else 0


def _last_letter(text: str) -> int:
    letters = [found.start() for found in re.finditer(r"(?<![_^])[A-Za-z)]", text)]
    return length_of(text[: letters[-1]]) if letters else 0


def random_variable(rng: Random) -> str:
    index = rng.choice(
        [
            "",
            "",
            *"1123456789",
            str(rng.randint(1, 30)),
            rng.choice("abcdefxyznmpqst"),
            str(rng.randint(1, 9)) + rng.choice("abc'"),
        ]
    )
    primes = rng.choice(["'", "''"]) if not index and rng.random() < 0.3 else ""
    return rng.choice(VARIABLES) + scripted(index, rng.choice(["^", "^", "_", "_", "", ""])) + primes


def random_salt(rng: Random) -> str:
    return with_subscripts(rng.choice(SALTS))


def random_caption(rng: Random) -> str:
    def word() -> str:
        number = str(rng.randint(1, rng.choice([9, 99, 999]))) + rng.choice(["", "", "a", "b"])
        return rng.choice(
            [
                rng.choice(WORDS),
                number,
                f"({number})",
                f"{number}, {random_variable(rng)} = {with_subscripts(rng.choice(COMMON))}",
                f"{random_variable(rng)}={with_subscripts(rng.choice(COMMON))},",
                f"[{number}]",
                f"({rng.choice(['A', 'B', 'I', 'II', 'i', '1'])}-{number})",
                "".join(rng.choices(JAPANESE, k=rng.randint(1, 7))),
                "".join(rng.choices(string.ascii_letters + GREEK + ",.-=", k=rng.randint(1, 7))),
                with_subscripts(f"C{rng.randint(5, 40)}H{rng.randint(5, 50)}ClN{rng.randint(2, 9)}O"),
            ]
        )

    return " ".join(word() for _ in range(rng.choice([1, 1, 2, 3])))
