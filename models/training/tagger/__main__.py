"""python -m tagger STEP...: rebuilds the tagger. docs/training.md describes the steps."""

from functools import partial

from torch import Tensor
from torch.nn import functional

from common import store
from common.fit import fit
from common.options import parse, schedule_of, training_parser

from .corpus import Corpus
from .export import export
from .network import Tagger
from .prepare import prepare
from .samples import Batch, batches


def tagger_losses(tagger: Tagger, batch: Batch) -> dict[str, Tensor]:
    tags = tagger.context(tagger.words(batch.words)[batch.word_at], batch.places)
    return {"tags": functional.cross_entropy(tags, batch.tags, label_smoothing=0.005) * 10}


def main() -> None:
    options = parse(training_parser("tagger", ["prepare", "train", "export"], minutes=14))
    if "prepare" in options.steps:
        store.save(prepare(options.data), options.assets)
    corpus = store.load(Corpus, options.assets)
    if "train" in options.steps:
        tagger = Tagger(len(corpus.vocabulary))
        schedule = schedule_of(options, options.minutes)
        fit(
            tagger,
            options.weights / "tagger.pt",
            partial(batches, corpus),
            tagger_losses,
            schedule,
            decay=0.1,
        )
    if "export" in options.steps:
        export(corpus, options.weights, options.out)


if __name__ == "__main__":
    main()
