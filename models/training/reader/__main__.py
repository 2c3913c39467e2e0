"""python -m reader STEP...: rebuilds the reader's models. docs/training.md describes the steps."""

from functools import partial
from pathlib import Path

from common import store
from common.fit import fit
from common.options import parse, schedule_of, training_parser

from .assets import Assets
from .locator import Locator, locator_batches, locator_losses
from .losses import reader_losses
from .network import Reader
from .samples import batches


def main() -> None:
    parser = training_parser("reader", ["prepare", "locator", "train", "export"], minutes=120)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--molecules", type=int, default=36_000)
    parser.add_argument("--locator-minutes", type=float, default=16)
    parser.add_argument("--batch", type=int, default=20)
    options = parse(parser)
    # Imported late, so that a machine that only trains needs neither RDKit nor ONNX.
    if "prepare" in options.steps:
        from .prepare import prepare

        store.save(prepare(options.data, options.fonts, options.molecules), options.assets)
    assets = store.load(Assets, options.assets)
    if "locator" in options.steps:
        thumbnails = partial(locator_batches, assets, 2 * options.batch)
        fit(
            Locator(),
            options.weights / "locator.pt",
            thumbnails,
            locator_losses,
            schedule_of(options, options.locator_minutes),
        )
    if "train" in options.steps:
        crops = partial(batches, assets, options.batch)
        fit(
            Reader(),
            options.weights / "reader.pt",
            crops,
            reader_losses,
            schedule_of(options, options.minutes),
        )
    if "export" in options.steps:
        from .export import export

        export(assets, options.weights, options.out)


if __name__ == "__main__":
    main()
