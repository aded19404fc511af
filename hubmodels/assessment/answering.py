"""Yes-or-no questions about a passage, put to Flan-T5 as it was published: the corrector's base, with no adapter."""

import json
from collections.abc import Sequence
from functools import cache, partial

from hubmodels.core.devices import best_device
from hubmodels.core.downloads import model_folder
from hubmodels.models.corrector.configuration_corrector import CorrectorConfig
from hubmodels.models.corrector.graph import convert
from hubmodels.models.corrector.modeling_corrector import CorrectorModel
from hubmodels.models.corrector.processing_corrector import CorrectorProcessor
from hubmodels.models.corrector.runtime import EngineBatch, Runtime, TorchBatch
from hubmodels.models.engine.sessions import converted, uses_engine
from hubmodels.models.engine.workers import in_parallel

ANSWERING_MODEL = "google/flan-t5-base"
# Conversion puts this before its sample sentences, so that each layer sees inputs like the real ones.
_SAMPLE_QUESTION = "Answer yes or no. Does the writer give an opinion? Text: "
_BATCH_SIZE = 8


class AnsweringModel:
    def __init__(self) -> None:
        folder = model_folder(ANSWERING_MODEL)
        settings = json.loads((folder / "config.json").read_bytes())
        del settings["model_type"]
        config = CorrectorConfig(**settings, base_model=ANSWERING_MODEL, prefix=_SAMPLE_QUESTION)
        self._processor = CorrectorProcessor(config)
        self._yes, self._no = (ids[0] for ids in self._processor.piece_ids(["yes", "no"]))
        load = partial(CorrectorModel.from_pretrained, folder, config=config)
        self._runtime: Runtime
        if uses_engine(device := best_device()):
            sessions = converted(convert, lambda: (load(), self._processor), [folder, _SAMPLE_QUESTION])
            self._runtime = partial(EngineBatch, sessions)
        else:
            self._runtime = partial(TorchBatch, load().to(device))  # type: ignore[arg-type]

    def leanings(self, questions: Sequence[str]) -> list[float]:
        """For each question, the log-odds of "yes" against "no"."""
        sources = self._processor.piece_ids(questions)
        batches = [sources[start : start + _BATCH_SIZE] for start in range(0, len(sources), _BATCH_SIZE)]
        return [leaning for found in in_parallel(self._leanings, batches) for leaning in found]

    def _leanings(self, sources: Sequence[Sequence[int]]) -> list[float]:
        start = self._processor.config.decoder_start_token_id
        scores = self._runtime(sources).step([[]] * len(sources), [[start]] * len(sources))
        return (scores[:, self._yes] - scores[:, self._no]).tolist()


@cache
def answering_model() -> AnsweringModel:
    """No choice of checkpoints changes a public model, so a process has one."""
    return AnsweringModel()
