"""Build a dictionary checkpoint, which loads faster than the dictionary's own file."""

import re
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from sklearn.utils.extmath import randomized_svd
from wordfreq import top_n_list

from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.documents import read_text
from hubmodels.documents.dictionaries.formats import read_senses
from hubmodels.documents.dictionaries.senses import Sense, headword_key
from hubmodels.models.dictionary.lookup import Dictionary

_VECTOR_SIZE = 100
_WINDOW = 5
_LEAST_USES = 5
_SHORTEST_STEM = 3
_FUNCTION_WORDS = 30


def text_vectors(headwords: Sequence[str], lines: Sequence[str], endings: Sequence[str]) -> torch.Tensor:
    """Positive pointwise mutual information, reduced by SVD (Levy, Goldberg and Dagan, 2015). Rare words get zeros.

    A word of the text counts as the longest headword that it begins with, which suits a language of suffixes.
    """
    stems = {word.removesuffix(ending): word for ending in (*endings, "") for word in headwords}

    def headword(word: str) -> str:
        return next((stems[word[:n]] for n in range(len(word), _SHORTEST_STEM - 1, -1) if word[:n] in stems), word)

    sentences = [list(map(headword, re.findall(r"[^\W\d]+(?:'[^\W\d]+)*", headword_key(line)))) for line in lines]
    uses = Counter(word for sentence in sentences for word in sentence)
    ids = {word: index for index, word in enumerate(word for word in uses if uses[word] >= _LEAST_USES)}
    rows = ([ids[word] for word in sentence if word in ids] for sentence in sentences)
    pairs = [(word, other) for row in rows for at, word in enumerate(row) for other in row[at + 1 : at + 1 + _WINDOW]]
    if not pairs:
        raise InputError("The text is too short to learn vectors from.")
    counts = sparse.csr_array((np.ones(len(pairs)), np.array(pairs).T), shape=(len(ids), len(ids)))
    table = (counts + counts.T).tocoo()
    totals = table.sum(1).clip(1)
    table.data = np.log(table.data * (totals**0.75).sum() / totals[table.row] / totals[table.col] ** 0.75).clip(0)
    left, sizes, _ = randomized_svd(table.tocsr(), _VECTOR_SIZE, random_state=0)
    vectors = torch.tensor(left * sizes**0.5).float()
    return torch.stack([vectors[ids[word]] if word in ids else 0 * vectors[0] for word in headwords])


def joined(files: Sequence[Path], reverse: bool) -> list[Sense]:
    """Each headword's senses from the first file that has it. A word that is left untranslated says nothing."""
    senses = read_senses(files[0], reverse=reverse)
    for file in files[1:]:
        known = {sense.headword for sense in senses}
        new = (sense for sense in read_senses(file, reverse=reverse) if sense.headword not in known)
        senses += [sense for sense in new if sense.equivalents != (sense.headword,)]
    return senses


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dictionary", required=True, help="a dictionary's file, or wordnet")
    parser.add_argument("--add", type=Path, nargs="*", default=[], help="more files, for the words that it lacks")
    parser.add_argument("--suffixes", nargs="*", help="those that a word may have and its headword lacks")
    parser.add_argument("--out", type=Path, required=True, help="folder for the checkpoint")
    parser.add_argument("--reverse", action="store_true", help="make the translations the headwords")
    parser.add_argument("--text", type=Path, help="running text, to learn vectors from for comparison")
    parser.add_argument("--skip-language", metavar="CODE", help="leave out the text's lines in this language")
    parser.add_argument("--endings", nargs="*", default=[], help="those that headwords lose when inflected")
    options = parser.parse_args(arguments)
    try:
        if options.add:
            dictionary = Dictionary.from_senses(joined([Path(options.dictionary), *options.add], options.reverse))
        else:
            dictionary = Dictionary.open(options.dictionary, reverse=options.reverse)
        if options.suffixes is not None:
            dictionary.model.config.suffixes = options.suffixes
        if options.text:
            other = set(top_n_list(options.skip_language, _FUNCTION_WORDS) if options.skip_language else ())
            lines = [line for line in read_text(options.text).splitlines() if len(other & {*line.lower().split()}) < 2]
            dictionary.model.vectors = text_vectors(dictionary.processor.headwords, lines, options.endings)
            dictionary.model.config.vector_size = dictionary.model.vectors.shape[1]
    except HubmodelsError as error:
        parser.exit(1, f"error: {error}\n")
    dictionary.processor.save_pretrained(options.out)
    dictionary.model.half().save_pretrained(options.out)
