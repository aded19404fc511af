"""Whole texts in, a repair for each unknown word out."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import regex
import torch
from rapidfuzz.distance import OSA
from torch.nn import functional

from hubmodels.core.downloads import BUNDLED
from hubmodels.models.scorer.word_vectors import spacy_vectors
from hubmodels.models.word_repair.candidates import candidates, irregular_form
from hubmodels.models.word_repair.masked_model import masked_model
from hubmodels.models.word_repair.modeling_word_repair import UNKNOWN, WordRepairModel
from hubmodels.models.word_repair.processing_word_repair import WordRepairProcessor, words_used
from hubmodels.models.word_repair.translating import (
    is_beside_foreign_word,
    is_cited,
    is_in_foreign_name,
    is_named,
    meanings,
)
from hubmodels.text.edits import Repair
from hubmodels.text.languages import foreign_sentences, looks_foreign
from hubmodels.text.lexicon import as_listed, can_suggest, is_ordinary_word, is_word, zipf
from hubmodels.text.names import is_name
from hubmodels.text.parsing import english
from hubmodels.text.passages import passages
from hubmodels.text.unknown_words import TEXT_SPEAK, Gap, foreign_zipf, is_unknown, word_gaps

_BATCH_GAPS = 128
# A string that English uses this often is not translated, whatever it means elsewhere.
ENGLISH_ZIPF = 4.0
_CONTEXT_WEIGHT = 0.6
# In nats. Past this, the LSTMs mostly show that a word is rare.
_MOST_FIT = 3.0
_SLIP_SHARE = 0.5
_SURE_SLIP_SHARE = 0.95
# A misspelling can be a rare foreign word by chance, but seldom a common one that is also far from the English.
_COMMON_FOREIGN_ZIPF = 4.3
# How likely "none of these" must be. Learners misspell far more words than they invent.
_LEAST_DOUBT = {"foreign": 0.5, "invented": 0.8}
_GUESSES = 3
_KNOWN_SHARE = 0.9
_NAME_ZIPF = 2.4
_SLIP_ZIPF_GAP = 1.5
_CLOSE_SHARE = 0.85
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\p{M}']")
# Words with their probabilities, likeliest first.
Ranked = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Spellings:
    """A word's repair. `guesses` has its likeliest spellings or translations, with their probabilities."""

    repair: Repair
    guesses: Sequence[tuple[str, float]] = ()


class WordRepairer:
    def __init__(self, model: WordRepairModel, processor: WordRepairProcessor) -> None:
        self.model = model
        self.processor = processor

    def __call__(self, text: str) -> list[Repair]:
        if self.model.config.method == "published":
            gaps = [
                gap for gap in word_gaps(text, only_unknown=False) if not english().vocab.has_vector(gap.token.form)
            ]
            found = zip(gaps, self.nearest_words(gaps), strict=True)
            return [_repair(gap, word, "name" if gap.is_name else _stranger_kind(gap)) for gap, word in found]
        repairs = [found.repair for found in self.spellings(text)]
        invented = [repair for repair in repairs if repair.kind == "invented"]
        if not (invented and self.model.config.masked_model):
            return repairs
        guesses = masked_model(self.model.config.masked_model, self.model.device).guesses(text, invented)
        better = {
            repair: replace(repair, replacement=_in_case_of(text[repair.start : repair.end], word), confidence=chance)
            for repair, (word, chance) in zip(invented, guesses, strict=True)
            if word
        }
        return [better.get(repair, repair) for repair in repairs]

    def spellings(self, text: str) -> list[Spellings]:
        """All that marking needs. It runs no base model, so an invented word gets only the LSTMs' guess."""
        foreign = foreign_sentences(text)
        used = words_used(text)
        found = [word for batch in _batches(list(self._gaps(text, foreign))) for word in self._ranked(batch, used)]
        found += [Spellings(Repair(start, end, text[start:end], "foreign")) for start, end in foreign]
        return sorted(found, key=lambda word: word.repair.start)

    def nearest_words(self, gaps: Sequence[Gap]) -> list[str]:
        """As published: the word nearest to the log-weighted sum of the vectors of each LSTM's proposals."""
        found = []
        for rows in self._predictions(gaps):
            scores, proposals = (rows + self._only_words).topk(self.model.config.proposals)
            weights = (scores.exp() * len(self.processor.words)).log1p()
            sums = (self._vectors[proposals] * weights[..., None]).sum((1, 2))
            nearness = sums @ functional.normalize(self._vectors).T + self._only_words
            found += [self.processor.words[index] for index in nearness.argmax(1)]
        return found

    @cached_property
    def _only_words(self) -> torch.Tensor:
        is_word = torch.tensor([w.isalpha() and is_ordinary_word(w) and can_suggest(w) for w in self.processor.words])
        return torch.where(is_word, 0.0, -torch.inf).to(self.model.device)

    @cached_property
    def _vectors(self) -> torch.Tensor:
        return spacy_vectors().known(self.processor.words).to(self.model.device)

    def _joint(self, log_probabilities: torch.Tensor) -> torch.Tensor:
        """Both sides include the word's own frequency, which must count once."""
        return (log_probabilities.sum(0) - self.model.log_frequencies + self._only_words).softmax(0)

    @torch.no_grad()
    def _predictions(self, gaps: Sequence[Gap]) -> Iterator[torch.Tensor]:
        for batch in _batches(gaps):
            inputs = {name: ids.to(self.model.device) for name, ids in self.processor.contexts(batch).items()}
            yield self.model(**inputs).log_probabilities

    def _gaps(self, text: str, foreign: Sequence[tuple[int, int]]) -> Iterator[Gap]:
        """Outside the `foreign` sentences. The word list has some foreign words, such as "playa", as rarities."""
        starts = [start for start, _ in foreign]
        for passage in passages(text):
            tokens = passage.tokens
            sentence = bisect_right(starts, tokens[0].start) - 1
            if sentence >= 0 and tokens[0].start < foreign[sentence][1]:
                continue
            for index, token in enumerate(tokens):
                if token.kind == "word" and (is_unknown(token.form) or self._is_translatable(token.form)):
                    yield Gap(token, tokens[:index], tokens[index + 1 :], is_name(passage, index))

    def _is_translatable(self, word: str) -> bool:
        return zipf(word) < ENGLISH_ZIPF and looks_foreign(word) and word in self.processor.translations

    @torch.no_grad()
    def _ranked(self, gaps: Sequence[Gap], used: Collection[str]) -> Iterator[Spellings]:
        inputs = self.processor.contexts(gaps) | self.processor.spellings(gaps, used)
        output = self.model(**{name: tensor.to(self.model.device) for name, tensor in inputs.items()})
        rows = zip(gaps, output.logits.softmax(1).tolist(), output.log_probabilities, strict=True)
        for gap, (none_fits, *shares), log_probabilities in rows:
            words = (found.word for found in candidates(gap.token.form.lower()))
            ranked = sorted(zip(shares, words, strict=False), reverse=True)
            if found := self._decided(gap, ranked, none_fits, log_probabilities):
                yield found

    def _decided(self, gap: Gap, ranked: Ranked, none_fits: float, log_probabilities: torch.Tensor) -> Spellings | None:
        """What kind of word it is, and what to read in its place. None for a rare word that may well be meant."""
        written = gap.token.form.lower()
        kind = _stranger_kind(gap)
        if gap.is_name:
            return _kept(gap, "name")
        if meant := TEXT_SPEAK.get(written) or irregular_form(written):
            others = [(share * (1 - _KNOWN_SHARE), word) for share, word in ranked if word != meant]
            return _guessed(gap, [(_KNOWN_SHARE, meant), *others], "misspelt")
        is_close = bool(ranked) and ranked[0][0] >= _CLOSE_SHARE
        is_unlike = none_fits > _LEAST_DOUBT[kind] or not ranked or bool(_OTHER_SCRIPT.search(written))
        # A word typed without its accents may be too rare in that form to look foreign.
        translated = self._translated(written, log_probabilities) if kind == "foreign" or is_unlike else []
        if translated and (is_unlike or not _is_slip(written, ranked, translated)):
            return _foreign(gap, translated)
        if is_word(written) and kind != "foreign" and not is_close:
            return None
        if kind == "invented" and _is_name_in_lower_case(written, ranked):
            return _kept(gap, "name")
        if not is_close and (is_named(gap) or is_in_foreign_name(gap)):
            return _kept(gap, "name")
        if not is_unlike:
            return _guessed(gap, ranked, "misspelt")
        if kind == "foreign":
            return _foreign(gap, [])
        # Nobody else writes an invented word. One that some do, such as "pupusas", names something.
        if zipf(written) or is_cited(gap):
            return _kept(gap, "name")
        joint = self._joint(log_probabilities)
        return Spellings(_repair(gap, self.processor.words[joint.argmax()], kind, float(joint.max())))

    def _translated(self, written: str, log_probabilities: torch.Tensor) -> Ranked:
        """The word's meanings, weighed by how well each fits between its neighbours."""
        found = meanings(written, self.processor.translations)
        if not found:
            return []
        ids = [self.processor.word_ids.get(word.lower(), UNKNOWN) for word in found]
        fit = self.model.fit(log_probabilities[None], torch.tensor([ids], device=self.model.device))[0].sum(1).cpu()
        shares = (torch.tensor(list(found.values())).log() + _CONTEXT_WEIGHT * fit.clamp_max(_MOST_FIT)).softmax(0)
        trust = min(1.0, sum(found.values()))
        return sorted(zip((trust * shares).tolist(), found, strict=True), reverse=True)


def _is_slip(written: str, ranked: Ranked, translated: Ranked) -> bool:
    """Whether a string that is also a foreign word is better read as a misspelling, as "exemple" is."""
    share, spelling = ranked[0]
    if OSA.distance(written, spelling) > 1 or not written.isascii():
        return False
    if any(word == spelling for _, word in translated):
        return True
    return share >= (_SLIP_SHARE if foreign_zipf(written) < _COMMON_FOREIGN_ZIPF else _SURE_SLIP_SHARE)


def _foreign(gap: Gap, translated: Ranked) -> Spellings:
    if is_cited(gap) or is_in_foreign_name(gap):
        return _kept(gap, "name")
    if not translated or is_beside_foreign_word(gap):
        return _kept(gap, "foreign")
    return _guessed(gap, translated, "foreign")


def _kept(gap: Gap, kind: str) -> Spellings:
    return Spellings(Repair(gap.token.start, gap.token.end, gap.token.form, kind))


def _guessed(gap: Gap, ranked: Ranked, kind: str) -> Spellings:
    best = [_repair(gap, word, kind, share) for share, word in ranked[:_GUESSES]]
    return Spellings(best[0], [(repair.replacement, repair.confidence or 0.0) for repair in best])


def _is_name_in_lower_case(written: str, ranked: Ranked) -> bool:
    """A string that many people write is a name or a new word, unless it is close to a much commoner one."""
    is_slip = any(
        share >= _CLOSE_SHARE or (OSA.distance(written, word) == 1 and zipf(word) > zipf(written) + _SLIP_ZIPF_GAP)
        for share, word in ranked[:1]
    )
    return zipf(written) >= _NAME_ZIPF and not is_slip


@cache
def bundled_repairer() -> WordRepairer:
    folder = BUNDLED / "word_repair"
    return WordRepairer(WordRepairModel.from_pretrained(folder), WordRepairProcessor.from_pretrained(folder))


def _batches(gaps: Sequence[Gap]) -> Iterator[Sequence[Gap]]:
    return (gaps[start : start + _BATCH_GAPS] for start in range(0, len(gaps), _BATCH_GAPS))


def _stranger_kind(gap: Gap) -> str:
    return "foreign" if looks_foreign(gap.token.form) else "invented"


def _repair(gap: Gap, word: str, kind: str, confidence: float | None = None) -> Repair:
    replacement = _in_case_of(gap.token.form, word)
    return Repair(gap.token.start, gap.token.end, replacement, kind, confidence and round(confidence, 3))


def _in_case_of(written: str, word: str) -> str:
    word = as_listed(word)
    if written.isupper() and len(written) > 2:
        return word.upper()
    return word[0].upper() + word[1:] if written[0].isupper() else word
