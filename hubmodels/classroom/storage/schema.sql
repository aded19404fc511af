-- Format 2. Ids are never reused, so a page that is out of date cannot change another student's essay.
-- Columns marked JSON hold the fields of the dataclass that is named.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    school_id TEXT NOT NULL,
    is_confirmed INTEGER NOT NULL DEFAULT 0,  -- The teacher has said that this is no earlier student of the same name.
    is_nameless INTEGER NOT NULL DEFAULT 0  -- The name only numbers a table's row.
);

CREATE TABLE scorers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    archive BLOB NOT NULL
);

CREATE TABLE rubrics (
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    rubric TEXT NOT NULL  -- JSON: Rubric
);

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    title TEXT NOT NULL,
    created TEXT NOT NULL DEFAULT (date('now', 'localtime')),
    previous_id INTEGER REFERENCES assignments ON DELETE SET NULL,
    scorer_id INTEGER REFERENCES scorers,
    marked_with TEXT,  -- JSON: MarkedWith
    is_marking INTEGER NOT NULL DEFAULT 0,
    failure TEXT NOT NULL DEFAULT '',
    rejected_rules TEXT NOT NULL DEFAULT '[]',
    settings TEXT NOT NULL DEFAULT '{}',  -- JSON: what Settings was given
    worksheets TEXT NOT NULL DEFAULT '[]',  -- JSON: Worksheet
    UNIQUE (class_id, title)
);

-- Kept only until their essays are added.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    name TEXT NOT NULL,
    content BLOB NOT NULL
);

-- Every file that was handed in, the ones that wait for the teacher too.
CREATE TABLE essays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    changes INTEGER NOT NULL DEFAULT 0,  -- A count, for whatever is worked out from an essay and kept.
    notes TEXT NOT NULL DEFAULT '[]',  -- From comparing it with the task and the class.
    review TEXT NOT NULL DEFAULT '{}',  -- JSON: Review
    document TEXT NOT NULL,  -- JSON: Document
    result TEXT,  -- A line of results.jsonl, as the models gave it.
    state TEXT NOT NULL DEFAULT 'essay',  -- A State.
    label TEXT NOT NULL DEFAULT '""',  -- JSON: the id that is shown. Only an essay has one, and no two have the same.
    digest TEXT NOT NULL DEFAULT ''  -- Of the text as it arrived.
);
CREATE INDEX essays_by_assignment ON essays (assignment_id);
CREATE INDEX essays_by_student ON essays (student_id);
-- A later draft's marks depend on the earlier one's, so all of a student's essays count as changed.
CREATE TRIGGER essay_changed AFTER UPDATE OF notes, review, document, result, label, student_id ON essays
BEGIN UPDATE essays SET changes = changes + 1 WHERE student_id = new.student_id; END;
CREATE TRIGGER drafts_paired AFTER UPDATE OF previous_id ON assignments
BEGIN UPDATE essays SET changes = changes + 1 WHERE assignment_id = new.id; END;

-- An essay on paper has its pages in the order of their ids.
CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    essay_id INTEGER NOT NULL REFERENCES essays ON DELETE CASCADE,
    digest TEXT NOT NULL,
    name TEXT NOT NULL,
    transcript TEXT,  -- JSON: Transcript, once the page has been read.
    picture BLOB NOT NULL
);
CREATE INDEX pages_by_essay ON pages (essay_id);
CREATE INDEX pages_by_digest ON pages (digest);

-- What undoing each change puts back: an essay's review or, with no essay, the assignment's rejected rules.
CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    essay_id INTEGER REFERENCES essays ON DELETE CASCADE,
    label TEXT NOT NULL,
    earlier TEXT NOT NULL,
    later TEXT,  -- What redoing it puts back.
    is_undone INTEGER NOT NULL DEFAULT 0,
    made REAL,  -- Seconds since 1970.
    part_of INTEGER  -- The row that this one is undone and redone with.
);
CREATE INDEX history_by_assignment ON history (assignment_id);

CREATE TABLE comment_bank (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL UNIQUE
);

-- Rises with every change, by any process, so that an open page knows when to look again.
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (0);
