"""Cleaning, augmentation and balancing of essays that carry a level. Apply them to train alone."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from hubmodels.core.downloads import model_folder
from hubmodels.models.base import load_strictly
from hubmodels.text.normalise import plain
from hubmodels.text.parsing import parse

Essay = dict[str, Any]
_PROMPT_TOKENS = 64
_NEW_TOKENS = 96
_GENERATION_ROWS = 32
_CLEANING_CHARACTERS = 200


def clean(essays: Sequence[Essay]) -> list[Essay]:
    """Drop repeats, and texts without a subject and a verb."""
    unique = {plain(essay["text"]).lower(): essay for essay in reversed(essays)}
    return [essay for essay in reversed(unique.values()) if _has_clause(essay["text"])]


def _has_clause(text: str) -> bool:
    # The opening nearly always settles it, at a fraction of the cost.
    for piece in (text[:_CLEANING_CHARACTERS], text):
        doc = parse(piece).doc
        if any("subj" in token.dep_ for token in doc) and any(token.pos_ in ("VERB", "AUX") for token in doc):
            return True
    return False


@torch.inference_mode()
def augment(essays: Sequence[Essay], language_model: str, seed: int) -> list[Essay]:
    """Double the rarest level with GPT-2's continuations, sampled by top-k and nucleus.

    The new texts are model-written, and take the level of the essay that prompted them.
    """
    rarest = min(Counter(essay["level"] for essay in essays).items(), key=lambda item: item[1])[0]
    originals = [essay for essay in essays if essay["level"] == rarest]
    folder = model_folder(language_model)
    tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left", truncation_side="left")
    tokenizer.pad_token = tokenizer.eos_token
    model = load_strictly(AutoModelForCausalLM.from_pretrained, folder)
    torch.manual_seed(seed)
    added = []
    for start in range(0, len(originals), _GENERATION_ROWS):
        batch = originals[start : start + _GENERATION_ROWS]
        # Half-way through an essay there is more to say than after its last line.
        openings = [plain(essay["text"][: len(essay["text"]) // 2]).rsplit(" ", 1)[0] for essay in batch]
        prompts = tokenizer(openings, padding=True, truncation=True, max_length=_PROMPT_TOKENS, return_tensors="pt")
        written = model.generate(
            **prompts,
            do_sample=True,
            top_k=50,
            top_p=0.95,
            max_new_tokens=_NEW_TOKENS,
            pad_token_id=tokenizer.eos_token_id,
        )
        texts = tokenizer.batch_decode(written[:, prompts.input_ids.shape[1] :], skip_special_tokens=True)
        added += [essay | {"text": text.strip()} for essay, text in zip(batch, texts, strict=True) if text.strip()]
    return [*essays, *added]


def balance(essays: Sequence[Essay], order: str, seed: int) -> list[Essay]:
    """Cut every level to the size of the rarest, repeating a question only when it must.

    "longest" is the published order. It leaves long texts in the common levels and all lengths in
    the rare ones, so length becomes a false clue; "random" does not.
    """
    by_level: dict[int, list[Essay]] = defaultdict(list)
    ranked = random.Random(seed).sample(essays, len(essays))
    if order == "longest":
        ranked.sort(key=lambda essay: -len(essay["text"].split()))
    seen: Counter[tuple[int, str]] = Counter()
    repeats = []
    for essay in ranked:
        repeats.append(seen[essay["level"], essay["question"]])
        seen[essay["level"], essay["question"]] += 1
    for _, essay in sorted(zip(repeats, ranked, strict=True), key=lambda pair: pair[0]):
        by_level[essay["level"]].append(essay)
    size = min(map(len, by_level.values()))
    return [essay for level in sorted(by_level) for essay in by_level[level][:size]]
