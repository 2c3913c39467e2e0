"""The command-line options that every model's training has."""

import argparse
from pathlib import Path

from .fit import Schedule

TRAINING = Path(__file__).parents[1]


def training_parser(model: str, steps: list[str], minutes: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {model}")
    parser.add_argument("steps", nargs="+", choices=steps)
    parser.add_argument("--data", type=Path, help="the folder that holds train/; prepare needs it")
    parser.add_argument("--assets", type=Path, default=TRAINING / f"{model}.xz", help="what prepare writes")
    parser.add_argument("--weights", type=Path, default=TRAINING / "weights")
    parser.add_argument("--out", type=Path, default=TRAINING.parent / model)
    parser.add_argument("--minutes", type=float, default=minutes)
    parser.add_argument("--rates", type=float, nargs=2, default=[3e-3, 0], metavar=("FIRST", "LAST"))
    parser.add_argument("--workers", type=int, default=0, help="processes that make batches")
    parser.add_argument("--seed", type=int, default=0, help="give each resumed run a new one")
    return parser


def parse(parser: argparse.ArgumentParser) -> argparse.Namespace:
    options = parser.parse_args()
    if "prepare" in options.steps and not options.data:
        parser.error("prepare needs --data")
    return options


def schedule_of(options: argparse.Namespace, minutes: float) -> Schedule:
    first_rate, last_rate = options.rates
    return Schedule(minutes, first_rate, last_rate, options.seed, options.workers)
