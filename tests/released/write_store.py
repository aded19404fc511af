"""Wrote `files/second/`, when run with commit 1205456. A later version must never write them again.

Every essay and student here is made up.
"""

import json
import os
import shutil
import tempfile
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import hubmodels
from hubmodels.assessment.api import shared_assessor
from hubmodels.cli import main

HERE = Path(__file__).resolve().parent
TOWN = (
    "My town is small, but it have a old piano in the station. Many people plays it when they wait for the train. "
    "Last year we buyed flowers for the garden behind it, and now everybody like to sit there in the evening."
)
SPORT = (
    "My favourite sport is swimming becouse it make me calm. I go to the pool three time a week with my brother. "
    "He swim faster than me, but I never give up, and one day I am going to win a race against him."
)
ESSAYS = {"Ana Ruiz_11": TOWN, "Ben Oak_12": SPORT, "Cy Diaz_13": f"{SPORT} It is true."}
WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    "Participant 11,Ana Ruiz,ana@example.org,Submitted,,20.00,-,\n"
    "Participant 12,Ben Oak,ben@example.org,Submitted,,20.00,-,\n"
    "Participant 13,Cy Diaz,cy@example.org,Submitted,,20.00,-,\n"
    "Participant 14,Di Wu,di@example.org,No submission,,20.00,-,\n"
)


def write_store(out):
    # These modules are the release's, and have moved since.
    background, history, intake, review, roster, scorers, sheet_choices, stores = (
        import_module(f"hubmodels.classroom.{name}")
        for name in "background history intake review roster scorers sheet_choices store".split()
    )
    store = stores.Store(out / "classes.sqlite")
    marker = background.Marker(shared_assessor())
    hubmodels.fit(HERE / "files/marks.csv", "mark", "fitted")
    first = store.assignment_named("9B", "My town").id
    for path in Path("in").iterdir():
        intake.add_upload(store, first, path.name, path.read_bytes())
    intake.add_uploads(store, first, None)
    scorer = scorers.save_scorer(store, "Our rubric", scorers.packed(Path("fitted")))
    store.update_assignment(first, scorer_id=scorer.id, task=stores.Task("Describe your town or a sport."))
    store.update_settings(first, grading={"out_of": 5.0, "grade_values": {}, "uses_weak_scorer": True})
    sheet_choices.choose(store, first, style="coded", code_names={"Sp": "S"}, most_words=120)
    store.update_settings(first, previewed="Ben Oak (12)")
    second = store.assignment_named("9B", "My town again").id
    table = f'name,text\nAna Ruiz,"{TOWN.replace("buyed", "bought")}"\nEve Li,"{SPORT}"\nEve Li,I was ill.\n'
    intake.add_upload(store, second, "again.csv", table.encode())
    intake.add_uploads(store, second, None)
    store.update_assignment(second, previous_id=first, task=stores.Task(only=("edits",)))
    roster.confirm_names(store, 1)
    for assignment in (first, second):
        marker.start(store, assignment)
        marker.wait()
    ana, ben, _ = store.essays(first)

    def change(essay, label, changed):
        history.change_review(store, essay.id, label, lambda found: changed(found.review))

    change(ana, "rejecting a mark", lambda r: r.with_verdict(review.key_of(ana.result.edits[0]), False))
    change(ana, "a correction", lambda r: r.with_mark(ana.result, 11, 16, "tiny", "More exact.", "WW"))
    change(ana, "a comment", lambda r: r.with_comment(TOWN, 0, 7, "Which town?"))
    change(ana, "the level", lambda r: replace(r, level="B2"))
    change(ana, "a score", lambda r: r.with_score("mark", "4", ana.assignment.scales))
    change(ana, "ticking an essay", lambda r: replace(r, is_done=True))
    history.change_class_rule(store, first, "rejecting a rule", review.rule_of(ben.result.edits[0]), False)
    change(ben, history.END_COMMENT, lambda r: replace(r, end_comment="Keep swimming!"))
    store.save_comment("Check your verbs.")
    intake.add_upload(store, first, "Di Wu_14_assignsubmission_file_late.txt", b"Sorry, this one is late.")
    shown = {
        found.title: [essay.record.to_dict() for essay in store.essays(found.id)] for found in store.assignments(1)
    }
    (out / "shown.json").write_text(json.dumps(shown) + "\n")


if __name__ == "__main__":
    out = HERE / "files/second"
    out.mkdir()
    os.chdir(tempfile.mkdtemp())
    Path("in").mkdir()
    for name, text in ESSAYS.items():
        Path(f"in/{name}_assignsubmission_file_essay.txt").write_text(text)
    Path("in/grades.csv").write_text(WORKSHEET)
    main("assess in --out output --only cefr,edits --style coded --codes Sp=S --words 30-120 --no-level".split())
    shutil.copytree("output", out / "output")
    write_store(out)
