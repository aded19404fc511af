"""A masked language model's guess at a word whose spelling says nothing."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from hubmodels.core.downloads import model_folder
from hubmodels.models.base import load_strictly
from hubmodels.text.edits import Repair
from hubmodels.text.lexicon import can_suggest, is_ordinary_word

# Gaps this near to each other share one pass, so the time follows the text's length and not their number.
_STRETCH_PIECES = 128
_CONTEXT_PIECES = 64
_SHORTLIST = 50


class MaskedModel:
    def __init__(self, name: str, device: torch.device) -> None:
        folder = model_folder(name)
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = load_strictly(AutoModelForMaskedLM.from_pretrained, folder).to(device)

    def guesses(self, text: str, gaps: Sequence[Repair]) -> list[tuple[str, float]]:
        """For each gap in order, a word and its probability. The word is empty if nothing likely is one."""
        ids: list[int] = []
        places = []
        position = 0
        for gap in gaps:
            ids += self._pieces(text[position : gap.start].rstrip(" "))
            places.append(len(ids))
            ids.append(self.tokenizer.mask_token_id)
            position = gap.end
        ids += self._pieces(text[position:])
        stretches = (list(group) for _, group in groupby(places, lambda place: place // _STRETCH_PIECES))
        return [guess for stretch in stretches for guess in self._filled(ids, stretch)]

    def _pieces(self, text: str) -> list[int]:
        return self.tokenizer(text, add_special_tokens=False, split_special_tokens=True, verbose=False).input_ids

    @torch.no_grad()
    def _filled(self, ids: Sequence[int], places: Sequence[int]) -> Iterator[tuple[str, float]]:
        first = max(0, places[0] - _CONTEXT_PIECES)
        window = [self.tokenizer.cls_token_id, *ids[first : places[-1] + _CONTEXT_PIECES], self.tokenizer.sep_token_id]
        logits = self.model(torch.tensor([window], device=self.model.device)).logits[0]
        for place in places:
            chances, pieces = logits[1 + place - first].softmax(0).topk(_SHORTLIST)
            found = zip(self.tokenizer.batch_decode(pieces[:, None]), chances.tolist(), strict=True)
            words = ((piece.strip(), round(chance, 3)) for piece, chance in found if _is_whole_word(piece))
            yield next(words, ("", 0.0))


def _is_whole_word(piece: str) -> bool:
    """A piece with neither a space before it nor a capital is the end of another word."""
    word = piece.strip()
    if not (piece.startswith(" ") or piece.istitle()) or not word.isalpha():
        return False
    return (len(word) > 1 or word in "aAI") and is_ordinary_word(word) and can_suggest(word.lower())


@cache
def masked_model(name: str, device: torch.device) -> MaskedModel:
    return MaskedModel(name, device)
