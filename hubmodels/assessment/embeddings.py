"""Word vectors to set beside dictionary similarity."""

from collections.abc import Callable

import torch
from torch.nn import functional

from hubmodels.assessment.topic import MULTILINGUAL_MODEL, TOPIC_MODEL, sentence_encoder
from hubmodels.models.dictionary.lookup import Dictionary
from hubmodels.models.scorer.word_vectors import WordVectors

UNKNOWN = "unknown"
# A word without a vector gets zeros.
Embedding = Callable[[str], torch.Tensor]

# The pairs that Grunauer and Cortina (2020) discuss, and their headwords in the bundled dictionary.
PAPER_PAIRS = [
    ("dog", "wolf"), ("dog", "cat"), ("cat", "lion"), ("llama", "alpaca"), ("llama", "spider"), ("house", "woman"),
    ("house", "man"), ("warrior", "woman"), ("warrior", "man"), ("sacred", "flower"), ("sacred", "mountain"),
]  # fmt: skip
IN_QUECHUA = {
    "dog": "allqu", "wolf": "lobo", "cat": "misi",
    "lion": "puma", "llama": "llama", "alpaca": "allpaqa", "spider": "apasanka", "house": "wasi",
    "woman": "warmi", "man": "qhari", "warrior": "awqa", "sacred": "wak'a", "flower": "t'ika", "mountain": "urqu",
}  # fmt: skip


def from_table(vectors: WordVectors) -> Embedding:
    return lambda word: vectors.known([word.strip()])[0]


def from_checkpoint(dictionary: Dictionary) -> Embedding:
    vectors = dictionary.model.vectors
    return lambda word: 0 * vectors[0] if (row := dictionary.processor.find(word)) is None else vectors[row]


def english() -> Embedding:
    """Not spaCy's vectors, which are pruned, so that "dog" and "cat" share one."""
    return sentence_encoder(TOPIC_MODEL).embed


def multilingual() -> Embedding:
    return sentence_encoder(MULTILINGUAL_MODEL).embed


def cosine(embedding: Embedding, first: str, second: str) -> float | None:
    vectors = embedding(first), embedding(second)
    return functional.cosine_similarity(*vectors, dim=0).item() if all(vector.any() for vector in vectors) else None


def comparison(dictionary: Dictionary, embedding: Embedding | None, first: str, second: str) -> list[str]:
    """The weighted measure, the published one and the vectors' cosine, as they are shown."""
    scores = [dictionary.similarity(first, second, measure).score for measure in ("weighted", "published")]
    scores.append(cosine(embedding, first, second) if embedding else None)
    return [UNKNOWN if score is None else f"{score:z.2f}" for score in scores]


def paper_rows(dictionary: Dictionary, embedding: Embedding | None, *, in_quechua: bool) -> list[list[str]]:
    rows = []
    for pair in PAPER_PAIRS:
        first, second = (IN_QUECHUA[word] if in_quechua else word for word in pair)
        name = ", ".join(pair)
        if in_quechua:
            name += f" ({first}, {second})"
        rows.append([name, *comparison(dictionary, embedding, first, second)])
    return rows
