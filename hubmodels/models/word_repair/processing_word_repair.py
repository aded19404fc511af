"""Gaps in sentences as word ids, with the spellings that might fill them."""

import json
import re
import zlib
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BatchFeature
from transformers.utils import cached_file

from hubmodels.core.downloads import BUNDLED
from hubmodels.models.base import ListProcessor
from hubmodels.models.word_repair.candidates import MAX_CANDIDATES, MAX_SLIPS, candidates
from hubmodels.models.word_repair.configuration_word_repair import WordRepairConfig
from hubmodels.models.word_repair.modeling_word_repair import BOUNDARY, UNKNOWN
from hubmodels.models.word_repair.translating import Translations
from hubmodels.text.normalise import plain
from hubmodels.text.tokens import Token
from hubmodels.text.unknown_words import Gap, word_gaps

SPECIAL_WORDS = ("<pad>", "<s>", "<unk>")
_TRANSLATIONS_FILE = "translations.json"
_CONTEXT_TOKENS = 12


def table_form(token: Token) -> str:
    return "0" if token.kind == "number" else token.form.lower()


def words_used(text: str) -> set[str]:
    """A writer who spells a word rightly once probably meant it elsewhere."""
    return set(re.findall(r"[a-z']+", plain(text).lower()))


class WordRepairProcessor(ListProcessor):
    config_class = WordRepairConfig
    list_file = "words.json"

    @cached_property
    def translations(self) -> Translations:
        """Read when a text first has a foreign word. A checkpoint without them uses the bundled one's."""
        name = self.config.name_or_path
        own = name and cached_file(name, _TRANSLATIONS_FILE, _raise_exceptions_for_missing_entries=False)
        return json.loads(Path(own or BUNDLED / "word_repair" / _TRANSLATIONS_FILE).read_bytes())

    def save_pretrained(self, save_directory: str | Path) -> None:
        translations = json.dumps(self.translations, ensure_ascii=False, separators=(",", ":"))
        super().save_pretrained(save_directory)
        Path(save_directory, _TRANSLATIONS_FILE).write_text(translations, "utf-8")

    def __call__(self, text: str) -> BatchFeature:
        """One row for each unknown word of `text`, in order."""
        gaps = list(word_gaps(text))
        return BatchFeature(self.contexts(gaps) | self.spellings(gaps, words_used(text)))

    def ids(self, tokens: Sequence[Token]) -> list[int]:
        return [self.word_ids.get(table_form(token), UNKNOWN) for token in tokens]

    def contexts(self, gaps: Sequence[Gap]) -> dict[str, torch.Tensor]:
        sides = {"input_ids": [gap.before for gap in gaps], "right_ids": [gap.after[::-1] for gap in gaps]}
        return {
            name: pad_sequence(
                [torch.tensor([BOUNDARY, *self.ids(tokens)][-_CONTEXT_TOKENS:]) for tokens in [[], *side]], True
            )[1:]
            for name, side in sides.items()
        }

    def spellings(self, gaps: Sequence[Gap], used: Collection[str]) -> dict[str, torch.Tensor]:
        ids = torch.zeros(len(gaps), MAX_CANDIDATES, dtype=torch.long)
        features = torch.zeros(len(gaps), MAX_CANDIDATES, self.config.num_features)
        slip_ids = torch.zeros(len(gaps), MAX_CANDIDATES, MAX_SLIPS, dtype=torch.long)
        for row, gap in enumerate(gaps):
            if found := candidates(gap.token.form.lower()):
                ids[row, : len(found)] = torch.tensor([self.word_ids.get(c.word.split()[-1], UNKNOWN) for c in found])
                features[row, : len(found)] = torch.tensor([[*c.features, c.word in used] for c in found])
                slip_ids[row, : len(found)] = torch.tensor([self._slip_ids(c.slips) for c in found])
        return {"candidate_ids": ids, "features": features, "slip_ids": slip_ids}

    def _slip_ids(self, slips: Sequence[str]) -> list[int]:
        ids = [1 + zlib.crc32(slip.encode()) % (self.config.slip_buckets - 1) for slip in slips]
        return ids + [0] * (MAX_SLIPS - len(ids))
