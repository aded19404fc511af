"""The `transformers.pipeline` tasks, which forward to each model's predictor and give plain data."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from itertools import islice
from typing import Any

from transformers import AutoProcessor, Pipeline

from hubmodels.core.errors import InputError
from hubmodels.core.registry import CAREFUL, KINDS
from hubmodels.text.screening import cautions, language_warnings, refusal

Result = dict[str, Any]
_BATCH_SIZE = 8


class BatchPipeline(Pipeline):
    """Each step takes a whole batch, since these models' inputs are not token ids that transformers could pad.

    One input gives one result, a list gives a list, and a dataset or a generator gives results as they come.
    """

    _load_tokenizer = _load_processor = _load_image_processor = _load_feature_extractor = False  # type: ignore[assignment]
    _load_video_processor = False  # type: ignore[assignment]

    def __init__(self, model: Any, task: str, **kwargs: Any) -> None:
        kind = next(kind for kind in KINDS.values() if kind.task == task)
        if model.config.model_type != (wanted := kind.model_class.config_class.model_type):
            raise InputError(f"This task needs a {wanted} model, not {model.config.model_type}.")
        kind = CAREFUL if getattr(model.config, "follows_quick", False) else kind
        if kwargs.get("device") is None and not getattr(model, "hf_device_map", None):
            kwargs["device"] = kind.predictor_class.default_device() if model.device.type == "cpu" else model.device
        super().__init__(model, task=task, **kwargs)
        self.processor: Any = self.processor or AutoProcessor.from_pretrained(model.name_or_path)
        self.predictor = kind.predictor_class.from_model(self.model, self.processor)

    def __call__(
        self, inputs: Any, *args: Any, batch_size: int | None = None, num_workers: Any = None, **kwargs: Any
    ) -> Any:
        options = self._forward_params | self._sanitize_parameters(**kwargs)[1]
        size = batch_size or self._batch_size or _BATCH_SIZE
        if self._is_one(inputs):
            return next(self._results([inputs], size, options))
        results = self._results(inputs, size, options)
        return list(results) if isinstance(inputs, list | tuple) else results

    def _results(self, inputs: Iterable[Any], size: int, options: dict[str, Any]) -> Iterator[Result]:
        remaining = iter(inputs)
        while batch := list(islice(remaining, size)):
            yield from self.run_single(batch, {}, options, {})

    def _is_one(self, inputs: Any) -> bool:
        return isinstance(inputs, str | Mapping)

    def _sanitize_parameters(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        return {}, kwargs, {}

    def postprocess(self, model_outputs: Any, **parameters: Any) -> Any:
        return model_outputs


class TextPipeline(BatchPipeline):
    """A row of a dataset needs a "text". One that cannot be assessed gets None for each field, and a warning."""

    def preprocess(self, input_: Any, **parameters: Any) -> Any:
        texts = [row.get("text") if isinstance(row, Mapping) else row for row in input_]
        if not all(isinstance(text, str) for text in texts):
            raise InputError('Give strings, or rows with a string under "text".')
        return texts

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        predictor = self.predictor
        refusals = [refusal(text, needs_english=predictor.needs_english) for text in input_tensors]
        texts = [text for text, reason in zip(input_tensors, refusals, strict=True) if not reason]
        results = (
            predictor.as_data(result)
            | {"warnings": cautions(text) if predictor.gives_marks else language_warnings(text)}
            for text, result in zip(texts, predictor.predict(texts, **options), strict=True)
        )
        nothing = {field.name: None for field in fields(predictor.result)}
        return [nothing | {"warnings": [reason]} if reason else next(results) for reason in refusals]


class PairPipeline(BatchPipeline):
    """A pair is two strings, one string with a tab between the words, or a row with "word1" and "word2"."""

    def _is_one(self, inputs: Any) -> bool:
        is_two = isinstance(inputs, list | tuple) and len(inputs) == 2
        return super()._is_one(inputs) or (is_two and all(isinstance(w, str) and "\t" not in w for w in inputs))

    def preprocess(self, input_: Any, **parameters: Any) -> Any:
        rows = (
            row.get("text") or (row.get("word1"), row.get("word2")) if isinstance(row, Mapping) else row
            for row in input_
        )
        pairs = [row.split("\t") if isinstance(row, str) else row for row in rows]
        if not all(len(pair) == 2 and all(isinstance(word, str) for word in pair) for pair in pairs):
            raise InputError(str(self.__doc__))
        return pairs

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        return list(map(self.predictor.as_data, self.predictor.predict(input_tensors, **options)))
