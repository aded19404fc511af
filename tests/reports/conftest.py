import csv
import io

import pytest

from hubmodels.assessment.records import Assessment, Level, Score
from hubmodels.core.scales import OUTPUTS, Scale
from hubmodels.documents import Document, Submissions
from hubmodels.reports.class_files import Marking, write_reports
from hubmodels.reports.folder import OutputFolder
from hubmodels.text.edits import Edit, Flag
from tests.reports.essays import PADDING


@pytest.fixture
def marked():
    text = "He go to scool.\n\nShe has the a cat." + PADDING
    edits = [
        Edit(3, 5, "goes", "R:VERB:SVA", "Use “goes” with “He”.", 0.9, "agreement"),
        Edit(25, 29, "", "U:DET", "Leave out “the”.", 0.6, "no-article"),
    ]
    flags = [Flag(9, 14, "R:SPELL", "Did you mean “school”?", "spelling")]
    corrected = "He goes to scool.\n\nShe has a cat." + PADDING
    return Assessment("Zoë", text, Level("A2", {"A2": 0.75}), {"grammar": Score(2.5, 2, 3)}, corrected, edits, flags)


@pytest.fixture
def write():
    def written(records, path, submissions=None, **more):
        submissions = submissions or Submissions([Document(record.id, record.text) for record in records])
        marking, folder = Marking(submissions, OUTPUTS, {"grammar": Scale(1, 5, 0.5)}, **more), OutputFolder(path)
        with folder.claimed(marking.files):
            return write_reports(marking, records, folder)

    return written


@pytest.fixture
def rows():
    return lambda path: list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))
