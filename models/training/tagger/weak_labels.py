"""Tags for procedures, which nobody has labelled: known names are matched, and doubt is left out."""

import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from .lexicon import Listed
from .tokens import OUTSIDE, UNKNOWN, Passage

SUBSTANCES = Path(__file__).parents[3] / "core/src/text/vocabulary/substances.tsv"
CLASS_WORDS = set(
    "alcohol aldehyde ketone ester amide amine alkene alkyne olefin nitrile epoxide lactone "
    "lactam diol imine oxime carbamate sulfonamide acetal diester diamine enone mesylate tosylate "
    "triflate azide".split()
)
NAME_WORDS = set(
    "acid ester ether amide amine alcohol oxide chloride bromide iodide fluoride hydride "
    "hydroxide salt sodium potassium lithium calcium magnesium copper zinc tin silver iron nickel "
    "palladium platinum carbon ammonium methyl ethyl vinyl acetate carbonate sulfate sulfide "
    "phosphate nitrate cyanide hydrate peroxide dioxide hydrogen sulfur urea amino tert sec cis "
    "trans bis tris di tri".split()
)
JARGON = set(
    "NMR HNMR MS LC LCMS GC GCMS HPLC UPLC TLC ESI ES EI CI APCI FAB HRMS LRMS IR UV RT Rt Rf MHz "
    "Hz ISCO GLC FCC SPE XRD DSC TGA SEM TEM GPC QC ID OD PTFE PVDF ODS CV MPLC RP SFC SCX MW MP "
    "TOF DCI ISP API WO US EP II III IV VI VII VIII MH mL mM mmHg pH ppm mmol mmole mmoles mol eq "
    "equiv aq sat satd conc vacuo dropwise portionwise eluent eluant eluting eluted eluate "
    "filtrate triturated trituration recrystallized recrystallised recrystallization "
    "recrystallisation chromatographed chromatography refluxed reflux degassed basified anhydrous "
    "calcd anal prep preparative hydrogenated hydrogenation enantiomer diastereomer diastereomers "
    "racemic workup mins hrs".split()
)
SPECTRUM_STARTS = {"NMR", "HNMR", "δ", "MS", "HRMS", "LCMS", "IR", "Anal", "Analysis"}
_FORMULA = re.compile(r"C\d+H\d+([A-Z][a-z]?\d*)*")

Name = tuple[str, ...]


def as_name(text: str) -> Name:
    words = Passage(text).words
    return tuple(word.lower() if word[1:].islower() and len(word) > 3 else word for word in words)


class WeakLabeller:
    def __init__(self, lexicon: dict[str, int]) -> None:
        self.lexicon = lexicon
        rows = [row for row in SUBSTANCES.read_text().splitlines() if not row.startswith("#")]
        self.everyday = {as_name(name) for row in rows for name in row.split("\t")[1].split(" | ")}
        self.known = set(self.everyday)

    def is_chemical(self, word: str) -> bool:
        flags = self.lexicon.get(word.lower(), 0)
        if word in JARGON or word.lower() in JARGON or len(word) < 2 or not word.isalpha():
            return False
        is_listed = bool(flags & Listed.SMALL_DRUG) and word.lower() != "water"
        return (
            is_listed
            or word.lower() in NAME_WORDS
            or (not flags & Listed.ENGLISH and (len(word) > 3 or not word[1:].islower()))
        )

    def is_name(self, name: Name) -> bool:
        """Refuses descriptions (title compound), classes and mixtures (MeOH EtOAc)."""
        words = [word for word in name if word.isalpha() and len(word) > 2]
        is_plain = any(
            self.lexicon.get(word.lower(), 0) & Listed.ENGLISH and not self._is_name_part(word)
            for word in words
        )
        is_mixture = any(
            name[:cut] in self.everyday and (name[cut:] in self.everyday or name[cut + 1 :] in self.everyday)
            for cut in range(1, len(name))
        )
        is_specific = any(self.is_chemical(word) for word in words) and not (
            len(name) == 1 and name[0] in CLASS_WORDS | NAME_WORDS
        )
        return (
            is_specific
            and not is_plain
            and not is_mixture
            and "/" not in name
            and name.count("(") == name.count(")")
        )

    def _is_name_part(self, word: str) -> bool:
        both = Listed.WHOLE_NAME | Listed.NAME_PART
        return word.lower() in NAME_WORDS or (
            self.lexicon.get(word.lower(), 0) & both == both and word.endswith(("e", "ol", "yl"))
        )

    def label(self, text: str, names: Iterable[str]) -> Passage:
        passage = Passage(text)
        local = {name for name in map(as_name, names) if self.is_name(name)}
        lengths = sorted({*map(len, local), *range(1, 16)}, reverse=True)
        words = as_name(text)
        spans: list[tuple[int, int]] = []
        spectra = next(
            (index for index, word in enumerate(passage.words) if word in SPECTRUM_STARTS), len(words)
        )
        first = 0
        while first < len(words):
            candidates = (words[first : first + length] for length in lengths)
            found = next((name for name in candidates if name in local or name in self.known), None)
            length = len(found) if found else self._formula_length(passage, first)
            if length and not (first > spectra and words[first] in ("Ar", "H")):
                spans.append((first, first + length))
                passage.mark(first, first + length)
            first += length or 1
        self._leave_out_doubt(passage, spans, spectra)
        return passage

    @staticmethod
    def _formula_length(passage: Passage, first: int) -> int:
        end = first + 1
        while (
            passage.words[first] == "C"
            and end < len(passage.words)
            and not passage.spaced[end]
            and passage.words[end].isalnum()
        ):
            end += 1
        return end - first if _FORMULA.fullmatch("".join(passage.words[first:end])) else 0

    def _leave_out_doubt(self, passage: Passage, spans: list[tuple[int, int]], spectra: int) -> None:
        """Drops the tags around chemical words that matched no name, and of the names that touch them."""
        words, tags, count = passage.words, passage.tags, len(passage.words)
        doubtful = [
            i
            for i in range(spectra)
            if tags[i] == OUTSIDE and (self.is_chemical(words[i]) or words[i] in CLASS_WORDS)
        ]
        # A name that goes on, as in 4-methanol or methanol-d4, was matched only in part.
        doubtful += [
            first - 1
            for first, _ in spans
            if first > 1
            and words[first - 1] == "-"
            and tags[first - 2] == OUTSIDE
            and not passage.spaced[first]
        ]
        doubtful += [
            end for _, end in spans if end + 1 < count and not passage.spaced[end] and words[end].isalnum()
        ]
        doubtful += [end for (_, end), (first, _) in pairwise(spans) if end == first]
        for index in doubtful:
            if words[index] in CLASS_WORDS and words[index - 1].lower() in (
                "the",
                "crude",
                "of",
                "this",
                "desired",
            ):
                passage.mark(index, index + 1, "class")
                continue
            first, end = index, index + 1
            while first > 0 and not passage.spaced[first]:
                first -= 1
            while end < count and not passage.spaced[end]:
                end += 1
            for start, stop in spans:
                if start <= end and stop >= first:
                    first, end = min(first, start), max(end, stop)
            tags[first:end] = [UNKNOWN] * (end - first)
