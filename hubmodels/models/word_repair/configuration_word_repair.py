"""Configuration of word repair."""

from ..base import VersionedConfig


class WordRepairConfig(VersionedConfig):
    """Two LSTM language models on one word table, and a ranker of spellings.

    With `method` "published", every word without a spaCy vector is replaced by the word nearest to the
    log-weighted sum of the `proposals` of each LSTM. With "ranked", spelling, names and translations count
    too, and `masked_model` chooses the word for an invented one. If that is empty, the LSTMs do.
    """

    model_type = "hubmodels-word-repair"

    vocab_size: int = 20_000
    hidden_size: int = 256
    dropout: float = 0.1
    sampled_words: int = 1024
    method: str = "ranked"
    masked_model: str = "FacebookAI/roberta-base"
    proposals: int = 4
    num_features: int = 14
    slip_buckets: int = 8192
    ranker_size: int = 32
