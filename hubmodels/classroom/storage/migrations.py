"""Brings a store that an earlier release wrote to today's format, inside the caller's transaction."""

import json
import re
import sqlite3
from collections import Counter

from hubmodels.classroom.storage.identity import digest_of, mention

_NEW_IN_FORMAT_2 = (
    "ALTER TABLE students ADD is_nameless INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE essays ADD state TEXT NOT NULL DEFAULT 'essay'",
    "ALTER TABLE essays ADD label TEXT NOT NULL DEFAULT '\"\"'",
    "ALTER TABLE essays ADD digest TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE history ADD later TEXT",
    "ALTER TABLE history ADD is_undone INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE history ADD made REAL",
    "ALTER TABLE history ADD part_of INTEGER",
    "CREATE TABLE rubrics (name TEXT NOT NULL UNIQUE COLLATE NOCASE, rubric TEXT NOT NULL)",
    """CREATE TABLE pages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        essay_id INTEGER NOT NULL REFERENCES essays ON DELETE CASCADE,
        digest TEXT NOT NULL,
        name TEXT NOT NULL,
        transcript TEXT,
        picture BLOB NOT NULL
    )""",
    "CREATE INDEX pages_by_essay ON pages (essay_id)",
    "CREATE INDEX pages_by_digest ON pages (digest)",
    "DROP TRIGGER essay_changed",
    """CREATE TRIGGER essay_changed AFTER UPDATE OF notes, review, document, result, label, student_id ON essays
    BEGIN UPDATE essays SET changes = changes + 1 WHERE student_id = new.student_id; END""",
    """CREATE TRIGGER drafts_paired AFTER UPDATE OF previous_id ON assignments
    BEGIN UPDATE essays SET changes = changes + 1 WHERE assignment_id = new.id; END""",
)


def from_format_1(connection: sqlite3.Connection) -> None:
    for statement in _NEW_IN_FORMAT_2:
        connection.execute(statement)
    for assignment_id, task, settings in connection.execute("SELECT id, task, settings FROM assignments").fetchall():
        groups = json.loads(settings)
        given = json.loads(task)
        for group in ("reading", "grading", "sheets"):
            given |= groups.get(group, {})
        connection.execute("UPDATE assignments SET settings = ? WHERE id = ?", (json.dumps(given), assignment_id))
        _identify_essays(connection, assignment_id)
    connection.execute("ALTER TABLE assignments DROP task")


def _identify_essays(connection: sqlite3.Connection, assignment_id: int) -> None:
    """Format 1 knew an essay by the id that is shown, even where two had the same."""
    query = "SELECT id, document, notes FROM essays WHERE assignment_id = ? ORDER BY id"
    rows = [(row[0], json.loads(row[1]), json.loads(row[2])) for row in connection.execute(query, (assignment_id,))]
    mentions = {document["id"]: mention(essay_id) for essay_id, document, _ in rows}
    any_id = re.compile(rf"(?<= )({'|'.join(map(re.escape, sorted(mentions, key=len, reverse=True)))})(?=[,. ])")
    uses = Counter[str]()
    for essay_id, document, notes in rows:
        uses[document["id"]] += 1
        label = document["id"] if uses[document["id"]] == 1 else f"{document['id']} ({uses[document['id']]})"
        parts = (note.partition(":") for note in notes)
        notes = [start + colon + any_id.sub(lambda found: mentions[found[0]], names) for start, colon, names in parts]
        connection.execute(
            "UPDATE essays SET label = ?, digest = ?, notes = ? WHERE id = ?",
            (json.dumps(label), digest_of(document["text"]), json.dumps(notes), essay_id),
        )
