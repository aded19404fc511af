"""Build word repair's table of translations, so that marking need not run a multilingual model.

A word's nearest English words are ranked by meaning, spelling and frequency, with weights that are learnt from GATITOS
and our glossary. What those two list counts for more.
"""

import unicodedata
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from lemminflect import getAllLemmas
from rapidfuzz import process
from rapidfuzz.distance import Indel
from sklearn.ensemble import HistGradientBoostingClassifier
from spacy.lang.en.stop_words import STOP_WORDS
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer
from wordfreq import freq_to_zipf, get_frequency_dict, top_n_list

from hubmodels.assessment.topic import MULTILINGUAL_MODEL
from hubmodels.core.downloads import model_folder
from hubmodels.core.errors import HubmodelsError
from hubmodels.documents.dictionaries.formats import read_senses
from hubmodels.models import WordRepairProcessor
from hubmodels.models.base import load_strictly
from hubmodels.models.word_repair.repairing import ENGLISH_ZIPF
from hubmodels.models.word_repair.translating import Translations
from hubmodels.text.languages import looks_foreign
from hubmodels.text.lexicon import can_suggest, is_ordinary_word, is_word, zipf
from hubmodels.text.unknown_words import foreign_zipf
from hubmodels.training.data.glossary import Glossary, load_glossary, regular_forms

# Rarer words are ever likelier to be dishes, places and the like, which should stay as they are.
_LEAST_ZIPF = {"es": 3.5, "fr": 3.5, "pt": 3.8, "it": 3.8, "de": 3.8}
# English uses a borrowed word, such as "paella", more than this would leave it.
_UNBORROWED_ZIPF_GAP = 1.5
_ENGLISH_WORDS = 16_000
_BATCH = 256
_NEAREST = 12
_COGNATES = 3
_KEPT = 4
_LEAST_CHANCE = 0.08
_LEAST_BEST_CHANCE = 0.35
# How far each source is trusted.
_GLOSSARY_CHANCE = 0.9
_GATITOS_CHANCE = 0.6
_FORM_CHANCE = 0.6
_BESIDE_A_LIST = 0.5
Chances = dict[str, float]


def foreign_vocabulary() -> list[str]:
    """Common words that English has not borrowed."""
    words = {
        word
        for language, least in _LEAST_ZIPF.items()
        for word, frequency in get_frequency_dict(language, "small").items()
        if freq_to_zipf(frequency) >= least and foreign_zipf(word) >= zipf(word) + _UNBORROWED_ZIPF_GAP
    }
    return sorted(word for word in words if _can_be_translated(word) and not is_ordinary_word(word))


def english_vocabulary() -> list[str]:
    """The word list has many names in lower case, which a table of inflections has not."""
    words = (word for word in top_n_list("en", _ENGLISH_WORDS) if word.isalpha() and len(word) > 1)
    ordinary = (word for word in words if is_ordinary_word(word) and can_suggest(word) and not looks_foreign(word))
    return [word for word in ordinary if getAllLemmas(word) or word in STOP_WORDS]


def _can_be_translated(word: str) -> bool:
    """Not "pain" or "pendant", which an English text may well mean."""
    is_english = zipf(word) >= ENGLISH_ZIPF or (is_ordinary_word(word) and bool(getAllLemmas(word)))
    return word.isalpha() and len(word) > 2 and not is_english


def _without_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))


@torch.inference_mode()
def encoded(words: Sequence[str]) -> torch.Tensor:
    folder = model_folder(MULTILINGUAL_MODEL)
    model = load_strictly(AutoModel.from_pretrained, folder)
    pieces = AutoTokenizer.from_pretrained(folder)(list(words)).input_ids
    vectors = torch.zeros(len(words), model.config.hidden_size)
    for length in set(map(len, pieces)):
        for rows in torch.tensor([row for row, ids in enumerate(pieces) if len(ids) == length]).split(_BATCH):
            vectors[rows] = model(torch.tensor([pieces[row] for row in rows])).last_hidden_state.mean(1)
    return vectors


def _candidates(foreign: Sequence[str], english: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """For each foreign word, the English words nearest in meaning or in spelling, and the features of each."""
    vectors = encoded([*foreign, *english]).split([len(foreign), len(english)])
    sources, targets = (functional.normalize(part - part.mean(0)) for part in vectors)
    # Some vectors are near to everything, so that is discounted (CSLS; Conneau et al., 2018).
    hubness = torch.cat([(part @ sources.T).topk(10).values.mean(1) for part in targets.split(_BATCH)])
    english_zipfs = torch.tensor(list(map(zipf, english)))
    rows = []
    features = []
    for start in range(0, len(foreign), _BATCH):
        words = foreign[start : start + _BATCH]
        cosines = sources[start : start + _BATCH] @ targets.T
        nearness = cosines - hubness / 2
        spelt = process.cdist(list(map(_without_accents, words)), english, scorer=Indel.normalized_similarity)
        likeness = torch.from_numpy(spelt)
        by_meaning = nearness.topk(_NEAREST).indices
        cognates = (likeness + nearness / 4).scatter(1, by_meaning, -1.0).topk(_COGNATES).indices
        chosen = torch.cat([by_meaning, cognates], 1)
        near = nearness.gather(1, chosen)
        excess = english_zipfs[chosen] - torch.tensor(list(map(foreign_zipf, words)))[:, None]
        places = torch.arange(chosen.shape[1]).expand_as(chosen)
        own = [cosines.gather(1, chosen), likeness.gather(1, chosen), english_zipfs[chosen]]
        rows.append(chosen)
        features.append(torch.stack([*own, near, near - near[:, :1], excess, places], -1))
    return torch.cat(rows).numpy(), torch.cat(features).numpy()


def _guessed(glossaries: Sequence[Glossary]) -> dict[str, Chances]:
    """The encoder's translations. It learns how sure to be from the words that the glossaries list."""
    foreign = foreign_vocabulary()
    english = english_vocabulary()
    rows, features = _candidates(foreign, english)
    listed = [{own for glossary in glossaries for own in glossary.get(word, ())} for word in foreign]
    known = [index for index, own in enumerate(listed) if own]
    labels = [english[row] in listed[index] for index in known for row in rows[index]]
    ranker = HistGradientBoostingClassifier(max_depth=4, random_state=0).fit(np.concatenate(features[known]), labels)
    chances = ranker.predict_proba(np.concatenate(features))[:, 1].reshape(rows.shape)
    return {
        word: {english[row]: float(chance) for row, chance in zip(own_rows, own_chances, strict=True)}
        for word, own_rows, own_chances in zip(foreign, rows, chances, strict=True)
    }


def _gatitos(file: Path) -> Glossary:
    """Each Spanish word's one-word translations, commonest first."""
    found: dict[str, set[str]] = {}
    for sense in read_senses(file, reverse=True):
        english = {word for word in sense.equivalents if word.isalpha() and is_word(word) and word != sense.headword}
        found.setdefault(sense.headword, set()).update(english)
    return {word: sorted(english, key=lambda own: (-zipf(own), own)) for word, english in found.items() if english}


def _entry(guessed: Mapping[str, float], listed: Sequence[tuple[float, Sequence[str]]]) -> str:
    """Empty if no translation is likely enough."""
    share = _BESIDE_A_LIST if any(english for _, english in listed) else 1.0
    found = {word: share * chance for word, chance in guessed.items()}
    for chance, english in listed:
        for place, word in enumerate(english):
            found[word] = found.get(word, 0.0) + chance / (1 + place / 2)
    best = sorted(filter(can_suggest, found), key=found.__getitem__, reverse=True)[:_KEPT]
    if not best or found[best[0]] < _LEAST_BEST_CHANCE:
        return ""
    scale = 99 / max(1.0, found[best[0]])
    return " ".join(f"{word} {scale * found[word]:.0f}" for word in best if found[word] >= _LEAST_CHANCE)


def build_translations(gatitos_file: Path) -> Translations:
    glossary = load_glossary()
    gatitos = _gatitos(gatitos_file)
    forms = {word: english for word, english in regular_forms(glossary).items() if looks_foreign(word)}
    guessed = _guessed([glossary, gatitos])
    sources = ((_GLOSSARY_CHANCE, glossary), (_GATITOS_CHANCE, gatitos), (_FORM_CHANCE, forms))
    words = {*guessed, *glossary, *filter(looks_foreign, gatitos), *filter(foreign_zipf, forms)}
    table = {}
    for word in sorted(filter(_can_be_translated, words)):
        if entry := _entry(guessed.get(word, {}), [(chance, source.get(word, [])) for chance, source in sources]):
            table[word] = entry
    # Learners often type no accents.
    for word in sorted(table, key=foreign_zipf, reverse=True):
        if not is_word(_without_accents(word)):
            table.setdefault(_without_accents(word), table[word])
    return dict(sorted(table.items()))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--gatitos", type=Path, required=True, help="that lexicon's en_es.tsv")
    parser.add_argument("--model", type=Path, required=True, help="the word-repair checkpoint to write the table into")
    options = parser.parse_args(arguments)
    try:
        processor = WordRepairProcessor.from_pretrained(options.model)
        processor.translations = build_translations(options.gatitos)
    except (HubmodelsError, OSError) as error:
        parser.exit(1, f"error: {error}\n")
    processor.save_pretrained(options.model)
