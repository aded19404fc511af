"""What each command does. Heavy imports wait until the input has been read."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hubmodels.errors import InputError

if TYPE_CHECKING:
    from hubmodels.assessment.assessor import Assessor
    from hubmodels.assessment.records import Assessment

MODELS = ("cefr", "scorer", "vocabulary", "corrector", "word_repair")
_FILE_NAME = re.compile(r"\S+\.(txt|md|docx|odt|pdf|html?)", re.IGNORECASE)


def _chosen_models(options: Namespace) -> dict[str, Any]:
    return {name: value for name in MODELS if (value := getattr(options, f"{name}_model", None))}


def _assessor(options: Namespace) -> "Assessor":
    from hubmodels.assessment.api import shared_assessor
    from hubmodels.assessment.checkpoints import Checkpoints

    return shared_assessor(Checkpoints(**_chosen_models(options)))


def _say(*lines: str) -> None:
    """Students' names and text must not steer the terminal."""
    for line in lines:
        print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\ufffd", line), file=sys.stderr)


def assess(options: Namespace) -> None:
    from tqdm import tqdm

    from hubmodels.documents import Columns, read_submissions, read_text
    from hubmodels.reports.folder import OutputFolder

    out, paths, prompt, folder = options.out, options.paths, options.prompt, OutputFolder(options.out)
    skip = folder.earlier_files
    if prompt and (os.path.isfile(prompt) or _FILE_NAME.fullmatch(prompt)):  # noqa: PTH113 - Path fails on a long text.
        file = Path(prompt).resolve()
        prompt, skip, paths = read_text(file), [*skip, file], [path for path in paths if path.resolve() != file]
    columns = Columns(options.text_column, options.id_column)
    found = read_submissions(paths, columns, skip, assignment=options.assignment, grade_column=options.grade_column)
    _say(*found.choices)

    from hubmodels.assessment.resuming import assess_own_share, assess_resumably
    from hubmodels.reports.files import CLASS_REPORT, GRADEBOOK, Marking, write_reports
    from hubmodels.sharding import join_processes

    is_main_process = join_processes()
    assessor, warnings = _assessor(options), list[str]()
    marking = Marking.by(assessor, found, options.only)

    def noted(records: Iterable["Assessment"]) -> Iterator["Assessment"]:
        for record in records:
            warnings.extend(f"{record.id}: {warning}" for warning in record.warnings)
            yield record

    job = options.only, options.mode, folder.workings / "essays"
    with ExitStack() as claim:
        if is_main_process:
            claim.enter_context(folder.claimed(marking.files))
        assess_own_share(assessor, found.documents, *job)
        if not is_main_process:
            return
        documents = assessor.compared(found.documents, prompt)
        records = assess_resumably(assessor, documents, *job)
        with tqdm(noted(records), total=len(documents), desc="Assessing", unit="essay") as progress:
            notes = write_reports(marking, progress, folder)
    _say(*warnings, *notes, f"Done. Start with {out / CLASS_REPORT} and {out / GRADEBOOK}")


def correct(options: Namespace) -> None:
    from tqdm import tqdm

    from hubmodels.documents import decode
    from hubmodels.text.screening import size_refusal

    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", decode(sys.stdin.buffer.read()))
    for number, line in enumerate(lines, 1):
        if reason := size_refusal(line):
            _say(f"Line {number} is left as it is. {reason}")
    corrected = _assessor(options).correct(lines, options.mode)
    for line in tqdm(corrected, total=len(lines), unit="line", disable=sys.stdout.isatty() or None):
        sys.stdout.buffer.write(line.encode("utf-8"))
        sys.stdout.buffer.flush()


def fit(options: Namespace) -> None:
    from hubmodels.documents import read_text
    from hubmodels.training import own_rubric

    report = own_rubric.fit(
        options.table,
        options.score_column,
        options.out,
        rubric=options.rubric,
        key_phrases=read_text(options.key_phrases).splitlines() if options.key_phrases else None,
        grades=options.grades,
        text_column=options.text_column,
    )
    print(report.summary)
    if report.key_phrases:
        _say(f"Key phrases: {'; '.join(report.key_phrases)}. To change them, use --key-phrases.")
    _say(f"Use it with: hubmodels assess ESSAYS --scorer {report.folder}")


def audit(options: Namespace) -> None:
    from hubmodels.evaluation.audit import audit_table
    from hubmodels.reports.audit import audit_page, is_audit_page, verdict

    out = options.out if options.out.suffix and not options.out.is_dir() else options.out / "audit.html"
    if out.exists() and not is_audit_page(out):
        raise InputError(f"The report would replace {out}, which is not an audit. Choose another --out.")
    columns = options.score_column, options.group_column, options.second_marker, options.text_column
    audits, notes = audit_table(_assessor(options), options.table, *columns)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(audit_page(audits, notes))
    print("\n".join(f"{found.trait}: {verdict(found)}" for found in audits))
    _say(*notes, f"Wrote {out}")


def similarity(options: Namespace) -> None:
    from hubmodels.documents import decode
    from hubmodels.documents.dictionaries.pairs import word_rows

    if options.neighbours is not None and options.neighbours < 1:
        raise InputError("--neighbours must be 1 or more.")
    text = decode(options.pairs.read_bytes() if options.pairs else sys.stdin.buffer.read())
    rows = word_rows(text, 1 if options.neighbours else 2)

    from hubmodels.models.dictionary.lookup import Dictionary

    dictionary = Dictionary.open(options.dictionary, reverse=options.reverse)
    for cells in rows:
        found = [cells]
        if options.neighbours and cells:
            own = dictionary.similarity(cells[0], cells[0], options.measure)
            near = dictionary.neighbours(cells[0], options.neighbours, options.measure) if own.score else []
            found = [[cells[0], word, f"{score:.4f}"] for word, score in near]
            found = found or [[cells[0], "", "none" if own.score else str(own)]]
        elif len(cells) > 1:
            found = [[*cells[:2], str(dictionary.similarity(cells[0], cells[1], options.measure)), *cells[2:]]]
        sys.stdout.buffer.writelines(("\t".join(row) + "\n").encode() for row in found)
    sys.stdout.buffer.flush()


def export(options: Namespace) -> None:
    from hubmodels.hub.export import export_models

    chosen = _chosen_models(options) | ({"dictionary": options.dictionary} if options.dictionary else {})
    correctors = chosen.pop("corrector", [])
    if len(correctors) > 1:
        raise InputError("An ensemble cannot be exported as one model. Give one --corrector-model.")
    for folder in export_models(options.out, chosen | dict(zip(["corrector"], correctors, strict=False))):
        _say(f"Wrote {folder}")


def app(options: Namespace) -> None:
    from hubmodels.ui import launch

    launch(_assessor(options), host=options.host, port=options.port)


def download(options: Namespace) -> None:
    _assessor(options).models.download()
    _say("hubmodels now works offline.")
