"""Dictionary similarity: the paths between two words, beside the cosine of their vectors."""

from dataclasses import dataclass, replace
from functools import cache

import gradio as gr

from hubmodels.assessment import embeddings
from hubmodels.assessment.assessor import Assessor
from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.core.scratch import on_disk
from hubmodels.models.dictionary.lookup import Dictionary
from hubmodels.models.dictionary.paths import joining_paths
from hubmodels.models.scorer.word_vectors import MAX_GLOVE_WORDS, WordVectors, glove_vectors
from hubmodels.reports import markup
from hubmodels.reports.rendering import macros
from hubmodels.ui.form import keep_in_view
from hubmodels.ui.transfers import MODEL_QUEUE, PRIVATE, STATE_SECONDS, taken, with_models

_QUECHUA, _ENGLISH, _MULTILINGUAL, _OWN, _NONE = "Quechua", "English", "Spanish or French", "Your file", "None"
_VIEWS = macros("ui/dictionary.html")
_MAX_WORD = 100
_SHOWN = 5
# From nearly the same meaning to none in common.
_QUECHUA_PAIRS = [
    ("yaku", "unu", "water, water"), ("qhari", "runa", "man, person"), ("rumi", "qaqa", "stone, rock"),
    ("warmi", "paya", "woman, old woman"), ("urqu", "qaqa", "mountain, rock"), ("wasi", "allqu", "house, dog"),
]  # fmt: skip
_FIRST_PAIRS = {_QUECHUA: ("llama", "allpaqa"), _ENGLISH: ("dog", "wolf")}
_NAMES = {_QUECHUA: "the Quechua dictionary", _ENGLISH: "WordNet"}
# The least score for each verdict. In WordNet, people rate such pairs about 8, 7, 5 and 3 out of 10 (WordSim-353, MEN).
_VERDICTS = {"very alike": 0.35, "alike": 0.05, "a little alike": 0.02, "not alike": 0.0}
built_in = cache(Dictionary.open)


@dataclass(frozen=True)
class Uploads:
    dictionary: Dictionary | None = None
    file_name: str = ""
    vectors: WordVectors | None = None


@with_models
def _take_dictionary(paths: list[str], uploads: Uploads) -> tuple[Uploads, gr.Radio, str, str, str]:
    files = taken(paths)
    if len(files) > 1 and not any(name.lower().endswith(".index") for name in files):
        raise InputError("Upload one dictionary: one file, or dictd's .index with its .dict.dz.")
    file_name = max(files, key=lambda name: name.lower().endswith(".index"))
    with on_disk(files) as folder:
        dictionary = Dictionary.open(folder / file_name)
    source = gr.Radio([_QUECHUA, _ENGLISH, (f"{_OWN}: {file_name}", _OWN)], value=_OWN)
    read = _VIEWS.read(file_name, dictionary.processor.headwords)
    vectors = _OWN if uploads.vectors else _NONE
    return replace(uploads, dictionary=dictionary, file_name=file_name), source, vectors, read, ""


def _choose(source: str, first: str, second: str) -> tuple[object, ...]:
    """The vectors follow the dictionary, and so do the words, unless the visitor typed them."""
    if source == _OWN:
        return gr.skip(), gr.skip(), gr.skip()
    is_example = (first, second) in _FIRST_PAIRS.values()
    return source, *(_FIRST_PAIRS[source] if is_example else (first, second))


@with_models
def _take_vectors(path: str, uploads: Uploads) -> tuple[Uploads, str]:
    files = taken(path)
    with on_disk(files) as folder:
        return replace(uploads, vectors=glove_vectors(folder / next(iter(files)))), _OWN


def _embedding(name: str, uploads: Uploads) -> embeddings.Embedding | None:
    if name == _NONE:
        return None
    if name == _QUECHUA:
        return embeddings.from_checkpoint(built_in("quechua"))
    if name == _MULTILINGUAL:
        return embeddings.multilingual()
    if name == _ENGLISH:
        return embeddings.english()
    if uploads.vectors is None:
        raise InputError("Upload your word vectors first.")
    return embeddings.from_table(uploads.vectors)


def _pair_html(dictionary: Dictionary, name: str, embedding: embeddings.Embedding | None, words: list[str]) -> str:
    if not all(words):
        raise InputError("Type two words.")
    first, second = (dictionary.processor.headwords[dictionary.processor.headword_id(word)] for word in words)
    score = round(dictionary.similarity(first, second, "weighted").score or 0.0, 2)
    verdict = next(verdict for verdict, least in _VERDICTS.items() if score >= least)
    entries = [
        (word, headword, dictionary.entry(headword)[:_SHOWN], dictionary.neighbours(headword, _SHOWN))
        for word, headword in zip(words, (first, second), strict=True)
    ]
    comparison = embeddings.comparison(dictionary, embedding, first, second)
    paths = joining_paths(dictionary, first, second) if score >= _VERDICTS["a little alike"] else []
    return _VIEWS.pair(verdict, name, comparison, paths, entries)


def _tables_html(dictionary: Dictionary, embedding: embeddings.Embedding | None, source: str) -> str:
    examples = [
        (f"{first}, {second} ({meanings})", *embeddings.comparison(dictionary, embedding, first, second))
        for first, second, meanings in _QUECHUA_PAIRS
        if source == _QUECHUA
    ]
    paper = embeddings.paper_rows(dictionary, embedding, in_quechua=source == _QUECHUA)
    return _VIEWS.tables(examples, [row for row in paper if row[1] != embeddings.UNKNOWN])


@with_models
def _compare(first: str, second: str, source: str, vectors: str, uploads: Uploads) -> tuple[str, str]:
    embedding, said, tables = None, "", ""
    try:
        embedding = _embedding(vectors, uploads)
    except HubmodelsError as error:
        said = markup.warnings_html([f"There are no vectors to compare with. {error}"])
    try:
        dictionary = uploads.dictionary if source == _OWN else built_in("quechua" if source == _QUECHUA else "wordnet")
        if dictionary is None:
            raise InputError("Upload your dictionary first.")
        tables = "" if source == _OWN else _tables_html(dictionary, embedding, source)
        words = [(word or "").strip() for word in (first, second)]
        return said + _pair_html(dictionary, _NAMES.get(source, uploads.file_name), embedding, words), tables
    except HubmodelsError as error:
        return markup.warnings_html([str(error)]), tables


def build(assessor: Assessor) -> None:
    gr.Markdown(
        "How alike two words are, by the translations or definitions that join them. A dictionary has its own "
        "biases, as vectors do. English (WordNet) takes half a minute the first time."
    )
    uploads = gr.State(Uploads(), time_to_live=STATE_SECONDS)
    with gr.Row():
        with gr.Column(min_width=260):
            with gr.Row():
                first = gr.Textbox(
                    _FIRST_PAIRS[_QUECHUA][0], label="First word", max_length=_MAX_WORD, elem_id="dictionary-first"
                )
                second = gr.Textbox(
                    _FIRST_PAIRS[_QUECHUA][1], label="Second word", max_length=_MAX_WORD, elem_id="dictionary-second"
                )
            submit = gr.Button("Compare", variant="primary", elem_id="dictionary-submit")
            source = gr.Radio([_QUECHUA, _ENGLISH, _OWN], value=_QUECHUA, label="Dictionary")
            note = f"Of your own word2vec or fastText text file, the first {MAX_GLOVE_WORDS:,} words are used."
            vectors = gr.Radio(
                [_QUECHUA, _ENGLISH, _MULTILINGUAL, _OWN, _NONE], value=_QUECHUA, label="Vectors", info=note
            )
            with gr.Row():
                own = gr.UploadButton("Upload a dictionary", file_count="multiple", elem_id="dictionary-upload")
                own_vectors = gr.UploadButton("Upload word vectors", elem_id="dictionary-vectors")
        with gr.Column(min_width=260):
            beside = gr.HTML(elem_id="dictionary-beside", elem_classes="hm-result")
    below = gr.HTML(elem_id="dictionary-below", elem_classes="hm-result")
    results = [beside, below]
    source.input(_choose, [source, first, second], [vectors, first, second], **PRIVATE)
    own.upload(_take_dictionary, [own, uploads], [uploads, source, vectors, *results], **PRIVATE, **MODEL_QUEUE)
    own_vectors.upload(_take_vectors, [own_vectors, uploads], [uploads, vectors], **PRIVATE, **MODEL_QUEUE)
    asking = [submit.click, first.submit, second.submit]
    question = [first, second, source, vectors, uploads]
    gr.on(asking, _compare, question, results, show_progress_on=beside, **PRIVATE, **MODEL_QUEUE)
    changes = [first.input, second.input, source.input, vectors.input, own_vectors.upload]
    gr.on(changes, None, None, results, js="() => ['', '']", **PRIVATE)
    keep_in_view(beside, submit)
