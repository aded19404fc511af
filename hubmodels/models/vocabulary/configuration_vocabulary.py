"""Configuration of the vocabulary scorer."""

from ..base import VersionedConfig


class VocabularyConfig(VersionedConfig):
    """TF-IDF into an MLP or, with no `hidden_sizes`, a linear model.

    The defaults are the bundled model's; `published` gives the source's.
    `weighting` is "corpus" (approach A: IDF from the training essays) or "general" (approach B:
    IDF from general English word frequency). With `repairs_words`, the terms are counted after word
    repair, so that no word earns credit for being rare when it is not English. `faults` are statistics
    of the text before repair.
    """

    model_type = "hubmodels-vocabulary"

    num_terms: int = 30_000
    weighting: str = "corpus"
    character_ngrams: tuple[int, ...] | list[int] = ()
    word_pairs: bool = True
    log_counts: bool = True
    repairs_words: bool = True
    statistics: tuple[str, ...] | list[str] = (
        "log_words",
        "word_length",
        "mean_zipf",
        "share_below_zipf_5",
        "share_below_zipf_4",
        "share_below_zipf_3",
        "diversity",
        "root_distinct_words",
        "root_long_words",
        "root_rare_words",
        "share_A1",
        "share_A2",
        "share_B1",
        "share_B2",
        "root_A1",
        "root_A2",
        "root_B1",
        "root_B2",
        "share_academic",
        "guiraud",
        "distinct_zipf",
        "share_used_once",
        "log_repetition",
        "share_distinct_pairs",
        "share_unseen_pairs",
        "pair_association",
    )
    faults: tuple[str, ...] | list[str] = ("misspelt",)
    hidden_sizes: tuple[int, ...] | list[int] = ()
    dropout: float = 0.0
    term_dropout: float = 0.3

    @classmethod
    def published(cls, weighting: str) -> "VocabularyConfig":
        return cls(
            num_terms=50_000,
            weighting=weighting,
            character_ngrams=(),
            word_pairs=False,
            log_counts=False,
            repairs_words=False,
            statistics=(),
            faults=(),
            hidden_sizes=(2000, 1000, 500, 100),
            dropout=0.5,
            term_dropout=0.0,
        )
