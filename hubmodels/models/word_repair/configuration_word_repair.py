"""Configuration of word repair."""

from ..base import VersionedConfig


class WordRepairConfig(VersionedConfig):
    """Two LSTM language models on one word table, and a ranker of spellings.

    With `method` "published", every word without a spaCy vector is replaced by the word nearest to the
    log-weighted sum of the `proposals` of each LSTM. With "ranked", spelling and names count too.
    """

    model_type = "hubmodels-word-repair"

    vocab_size: int = 20_000
    hidden_size: int = 256
    dropout: float = 0.1
    sampled_words: int = 1024
    method: str = "ranked"
    proposals: int = 4
    num_features: int = 14
    slip_buckets: int = 8192
    ranker_size: int = 32
