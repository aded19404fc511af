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
from hubmodels.models.scorer.word_vectors import MAX_GLOVE_WORDS, WordVectors, glove_vectors, spacy_vectors
from hubmodels.reports import markup
from hubmodels.reports.rendering import macros
from hubmodels.ui.transfers import MODEL_QUEUE, PRIVATE, STATE_SECONDS, taken, with_models

_QUECHUA, _ENGLISH, _MULTILINGUAL, _OWN, _NONE = "Quechua", "English", "Spanish or French", "Your file", "None"
_VIEWS = macros("ui/dictionary.html")
_MAX_WORD = 100
# From nearly the same meaning to none in common.
_QUECHUA_PAIRS = [
    ("yaku", "unu", "water, water"), ("qhari", "runa", "man, person"), ("rumi", "qaqa", "stone, rock"),
    ("warmi", "paya", "woman, old woman"), ("urqu", "qaqa", "mountain, rock"), ("wasi", "allqu", "house, dog"),
]  # fmt: skip
built_in = cache(Dictionary.open)


@dataclass(frozen=True)
class Uploads:
    dictionary: Dictionary | None = None
    vectors: WordVectors | None = None


@with_models
def _take_dictionary(paths: list[str], uploads: Uploads) -> tuple[Uploads, str, str]:
    files = taken(paths)
    if len(files) > 1 and not any(name.lower().endswith(".index") for name in files):
        raise InputError("Upload one dictionary: one file, or dictd's .index with its .dict.dz.")
    with on_disk(files) as folder:
        dictionary = Dictionary.open(folder / max(files, key=lambda name: name.lower().endswith(".index")))
    headwords = dictionary.processor.headwords
    gr.Info(_VIEWS.read(headwords))
    return replace(uploads, dictionary=dictionary), _OWN, _OWN if uploads.vectors else _NONE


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
    vectors = spacy_vectors() if name == _ENGLISH else uploads.vectors
    if vectors is None:
        raise InputError("Upload your word vectors first.")
    return embeddings.from_table(vectors)


def _pair_html(dictionary: Dictionary, embedding: embeddings.Embedding | None, first: str, second: str) -> str:
    paths = joining_paths(dictionary, first, second)
    near = [
        (word, ", ".join(f"{other} ({score:.2f})" for other, score in dictionary.neighbours(word, 6)))
        for word in (first, second)
    ]
    return _VIEWS.pair(embeddings.comparison(dictionary, embedding, first, second), paths, near)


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
        return said + _pair_html(dictionary, embedding, first or "", second or ""), tables
    except HubmodelsError as error:
        return markup.warnings_html([str(error)]), tables


def build(assessor: Assessor) -> None:
    gr.Markdown(
        "How alike two words are, by the translations or definitions that join them. A dictionary has its own "
        "biases, as vectors do. English (WordNet) and the Spanish and French vectors are fetched on first use."
    )
    uploads = gr.State(Uploads(), time_to_live=STATE_SECONDS)
    with gr.Row():
        with gr.Column(min_width=260):
            with gr.Row():
                first = gr.Textbox("qhari", label="First word", max_length=_MAX_WORD, elem_id="dictionary-first")
                second = gr.Textbox("machu", label="Second word", max_length=_MAX_WORD, elem_id="dictionary-second")
            source = gr.Radio([_QUECHUA, _ENGLISH, _OWN], value=_QUECHUA, label="Dictionary")
            note = f"Of your own word2vec or fastText text file, the first {MAX_GLOVE_WORDS:,} words are used."
            vectors = gr.Radio(
                [_QUECHUA, _ENGLISH, _MULTILINGUAL, _OWN, _NONE], value=_QUECHUA, label="Vectors", info=note
            )
            with gr.Row():
                own = gr.UploadButton("Upload a dictionary", file_count="multiple", elem_id="dictionary-upload")
                own_vectors = gr.UploadButton("Upload word vectors", elem_id="dictionary-vectors")
            submit = gr.Button("Compare", variant="primary", elem_id="dictionary-submit")
        with gr.Column(min_width=260):
            beside = gr.HTML(elem_id="dictionary-beside", elem_classes="hm-result")
    below = gr.HTML(elem_id="dictionary-below", elem_classes="hm-result")
    source.input(lambda name: gr.skip() if name == _OWN else name, source, vectors, **PRIVATE)
    own.upload(_take_dictionary, [own, uploads], [uploads, source, vectors], **PRIVATE, **MODEL_QUEUE)
    own_vectors.upload(_take_vectors, [own_vectors, uploads], [uploads, vectors], **PRIVATE, **MODEL_QUEUE)
    submit.click(_compare, [first, second, source, vectors, uploads], [beside, below], **PRIVATE, **MODEL_QUEUE)
