"""Marks the store's essays while the teacher reviews the first ones."""

import logging
import queue
import threading
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import chain

from hubmodels.assessment.assessor import Assessor, batches
from hubmodels.classroom.marking import planning, ticking
from hubmodels.classroom.paper import reading
from hubmodels.classroom.storage import scorers
from hubmodels.classroom.storage.database import GoneError
from hubmodels.classroom.storage.store import Store
from hubmodels.core.activity import activity
from hubmodels.core.errors import HubmodelsError

# Whoever uses the models holds this.
MODEL_LOCK = threading.RLock()
# About three essays: stopping, and anyone else who needs the models, waits for one batch.
_BATCH_CHARACTERS = 6000
# Pages are slow to read, so what has been read is marked after this many.
_PAGES_AT_A_TIME = 4


class Marker:
    """One assignment at a time, on a thread of its own. Each result is saved as it comes."""

    def __init__(self, assessor: Assessor) -> None:
        self.assessor = assessor
        self._jobs: queue.Queue[tuple[Store, int]] = queue.Queue()
        self._unfinished: list[tuple[Store, int]] = []
        self._with_scorer = lru_cache(2)(partial(scorers.with_archive, assessor))
        threading.Thread(target=self._work, name="marker", daemon=True).start()

    def assessor_for(self, store: Store, scorer_id: int | None) -> Assessor:
        return self.assessor if scorer_id is None else self.assessor_with(scorers.archive_of(store, scorer_id))

    def assessor_with(self, scorer: bytes) -> Assessor:
        with MODEL_LOCK:
            return self._with_scorer(scorer)

    def start(self, store: Store, assignment_id: int) -> None:
        # Of two jobs, one has not begun, and will see all that has changed.
        with store.transaction():
            if self._unfinished.count((store, assignment_id)) > 1:
                store.update_assignment(assignment_id, is_marking=True, failure="")
                return
        self._unfinished.append((store, assignment_id))
        try:
            store.update_assignment(assignment_id, is_marking=True, failure="")
        finally:
            self._jobs.put((store, assignment_id))

    def check_points(self, store: Store, assignment_id: int) -> None:
        """Brings the ticks up to date with the task's points, and marks nothing."""
        if not self.has(store, assignment_id):
            self._unfinished.append((store, assignment_id))
            self._jobs.put((store, assignment_id))

    def stop(self, store: Store, assignment_id: int) -> None:
        store.update_assignment(assignment_id, is_marking=False)

    def resume(self, store: Store) -> None:
        """Carries on with whatever was being marked when the program last ended."""
        for (assignment_id,) in store.rows("SELECT id FROM assignments WHERE is_marking ORDER BY id"):
            self.start(store, assignment_id)

    def has(self, store: Store, assignment_id: int) -> bool:
        return (store, assignment_id) in self._unfinished

    def wait(self) -> None:
        self._jobs.join()

    def _work(self) -> None:
        while True:
            try:
                self._run(*self._jobs.get())
            except Exception:  # Even the failure could not be saved. Later jobs still get their turn.
                logging.exception("Marking failed.")
            finally:
                self._jobs.task_done()

    def _run(self, store: Store, assignment_id: int) -> None:
        failure = ""
        try:
            self._mark(store, assignment_id)
            while self._read_pages(store, assignment_id):
                self._mark(store, assignment_id)
            while not self._tick(store, assignment_id, ticking.drop_stale(store, assignment_id)):
                pass
            ticking.weigh_class(store, assignment_id)
            if store.assignment(assignment_id).task.effort == "careful":
                with activity("Reading the unfinished sentences again, carefully. You can review meanwhile"):
                    self._mark(store, assignment_id, "careful")
        except GoneError:
            pass
        except HubmodelsError as error:
            failure = str(error)
        except Exception:
            logging.exception("Marking failed.")
            failure = "Marking stopped on an unexpected error. The window that started hubmodels has the details."
        finally:
            with store.transaction():
                self._unfinished.remove((store, assignment_id))
                if not self.has(store, assignment_id):
                    store.update_assignment(assignment_id, is_marking=False, failure=failure)

    def _mark(self, store: Store, assignment_id: int, effort: str = "quick") -> None:
        assignment = store.assignment(assignment_id)
        if not assignment.is_marking:
            return
        store.keep_daily_backup()
        assessor = self.assessor_for(store, assignment.scorer_id)
        task = assignment.task
        with MODEL_LOCK:
            plan = planning.plan(store, assignment, assessor, effort)
        # The first essay goes alone, with nothing read ahead, so that there is soon one to review.
        parts = plan.documents[:1], plan.documents[1:]
        marked = chain.from_iterable(
            assessor.assess_batches(batches(part, _BATCH_CHARACTERS), task.only, task.mode, effort) for part in parts
        )
        while True:
            now = store.assignment(assignment_id)
            if not now.is_marking or (now.task, now.scorer_id) != (task, assignment.scorer_id):
                return
            # Late work goes first. Its job will carry on from here.
            if effort == "careful" and self._unfinished.count((store, assignment_id)) > 1:
                return
            with MODEL_LOCK:
                records = next(marked, [])
            if not records:
                return
            plan.save(records)
            self._tick(store, assignment_id, [row for record in records for row in plan.essay_ids[record.id]])

    def _read_pages(self, store: Store, assignment_id: int) -> bool:
        """The next few. Returns whether it read any. Nobody else uses their readers, so it holds no lock."""
        unread = reading.unread_pages(store, assignment_id)[:_PAGES_AT_A_TIME]
        for page_id in unread:
            if not store.assignment(assignment_id).is_marking:
                return False
            reading.read_page(store, self.assessor, page_id)
        return bool(unread)

    def _tick(self, store: Store, assignment_id: int, essay_ids: Iterable[int]) -> bool:
        """Gives up, and returns False, as soon as the teacher changes the points."""
        points = ticking.points_of(store, assignment_id)
        for essay_id in essay_ids:
            with MODEL_LOCK:
                ticking.look_for_points(store, essay_id, points, self.assessor)
            if ticking.points_of(store, assignment_id) != points:
                return False
        return True
