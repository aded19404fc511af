"""Configuration of dictionary similarity."""

from typing import Any

from ..base import VersionedConfig

MEASURES = ("weighted", "published")


class DictionaryConfig(VersionedConfig):
    """A graph from `num_words` headwords to the `num_terms` terms of their entries.

    In a monolingual dictionary the terms are the headwords. `measure` is "published" (sets of nouns,
    scores to 2.25) or "weighted" (a cosine, to 1). The weights after `second_layer` apply when the graph
    is built. English terms lead on to `num_concepts` words of WordNet, which give `concept_share` of the
    weighted measure. A word that is no headword is looked up without its `suffixes`. With a `vector_size`,
    the model also holds a vector for each headword, for comparison.
    """

    model_type = "hubmodels-dictionary"

    num_words: int = 1
    num_terms: int = 1
    num_edges: int = 1
    num_concepts: int = 0
    num_concept_edges: int = 0
    suffixes: tuple[str, ...] | list[str] = ("s", "es")
    is_monolingual: bool = False
    vector_size: int = 0
    measure: str = MEASURES[0]
    concept_share: float = 0.7
    second_layer: float = 1.0
    equivalent_weight: float = 0.7
    broader_weight: float = 0.5
    other_class_weight: float = 0.3
    sense_decay: float = 1.5
    position_decay: float = 0.3
    rarity_power: float = 2.0

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if self.measure not in MEASURES:
            raise ValueError(f"measure is one of {', '.join(MEASURES)}, not {self.measure!r}.")
