"""What the processors of models that adapt a public base have in common."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from transformers import AutoTokenizer

from hubmodels.core.downloads import model_folder
from hubmodels.models.base import Processor


@lru_cache(4)
def shared_tokenizer(folder: Path) -> Any:
    """Loading takes half a second, and several models have one base."""
    return AutoTokenizer.from_pretrained(folder)


class AdapterProcessor(Processor):
    """A stand-alone folder has its own tokenizer, and a small one uses its base's."""

    @cached_property
    def tokenizer(self) -> Any:
        name = self.config.name_or_path
        has_own = bool(name) and self.config.includes_base and any(model_folder(name).glob("tokenizer*"))
        if has_own:
            return AutoTokenizer.from_pretrained(model_folder(name))
        return shared_tokenizer(model_folder(self.config.base_model))

    def save_pretrained(self, save_directory: str | Path) -> None:
        """The tokenizer alone: the config is the model's, which knows whether it stands alone."""
        self.tokenizer.save_pretrained(save_directory)
