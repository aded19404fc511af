// What a teacher can do to the essay on the screen, by mouse or by key. Each shows at once, and is then saved.

import { draftsThatAre } from "./boxes.js";
import { go, place, redraw, say } from "./page.js";
import { change, inTurn } from "./server.js";

/**
 * `essay` is the one that is drawn, at `address`, with its `task` and the `rubric`. `rows` are the class in the table's
 * order, and `queue` the ids that Done goes to first. `focus` is a mark's key, a comment's span, a task's point or
 * selected words, as {kind, start, end}. `form` is the editor that is open on it, if any.
 */
export const desk = { address: "", essay: null, task: null, rubric: null, rows: [], queue: [], focus: null, form: null, needsScroll: false };

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*|\S/gu;

/** Offsets count code points, as Python's do, where JavaScript's count UTF-16 units. */
export const lengthOf = (text) => [...text].length;
export const textOf = ({ start, end }) => (desk.essay.letters ??= [...desk.essay.text]).slice(start, end).join("");

export const onEssay = (name, args) => change(name, { essay_id: desk.essay.id, ...args });
const isSameSpan = (first, second) => first.start === second.start && first.end === second.end;

export const markFocus = ({ key, start, end }) => ({ kind: "mark", key, start, end });
export const commentFocus = ({ start, end }) => ({ kind: "comment", start, end });
export const focusedMark = () => desk.essay.marks.find((mark) => mark.key === desk.focus?.key);
export const focusedComment = () => desk.focus && desk.essay.comments.find((comment) => isSameSpan(comment, desk.focus));
/** The mark, and any that it needs. */
export const linkedTo = (mark) => desk.essay.marks.filter((other) => other === mark || (mark.group != null && other.group === mark.group));

/** The first mark of each correction. */
export const corrections = () => desk.essay.marks.filter((mark) => linkedTo(mark)[0] === mark);

export function focusOn(focus, form = null) {
  keepForm();
  Object.assign(desk, { focus, form, needsScroll: true });
  redraw();
}

/** An open form is saved however it is left. Only Cancel throws it away. */
export function keepForm() {
  if (desk.form?.isEdited) submitForm();
}

export function cancelForm() {
  desk.form = null;
  redraw();
}

/** The form knows its own essay, which may have left the screen. If it is refused, it comes back. */
export async function submitForm() {
  const { form, focus, address } = desk;
  Object.assign(desk, { form: null, focus: { kind: "place", start: focus.start, end: focus.end } });
  await inTurn((send) => send(...form.call()).catch((error) => {
    if (!error.isGone) {
      keepForm();
      history.replaceState(null, "", address);
      Object.assign(desk, { form, focus, address, needsScroll: true });
      Object.assign(form, { wasRefused: true, isEdited: false }); // Or it could never be left.
    }
    throw error;
  }));
}

export function leaveEssay() {
  focusOn(null);
  desk.address = location.hash;
}

export function stepMark(step) {
  const stops = [...corrections().map(markFocus), ...desk.essay.comments.map(commentFocus)];
  stops.sort((first, second) => first.start - second.start);
  if (step < 0) stops.reverse();
  const focus = focusedMark() ? markFocus(linkedTo(focusedMark())[0]) : desk.focus;
  const here = stops.findIndex((stop) => focus && stop.kind === focus.kind && stop.key === focus.key && isSameSpan(stop, focus));
  const next = here < 0 ? stops.find((stop) => !focus || step * (stop.start - focus.start) >= 0) : stops[here + 1];
  focusOn(next ?? null);
}

export function wordSpans() {
  const { text } = desk.essay;
  let units = 0;
  let points = 0;
  return [...text.matchAll(WORD)].map((match) => {
    const start = points + lengthOf(text.slice(units, match.index));
    units = match.index + match[0].length;
    points = start + lengthOf(match[0]);
    return { start, end: points };
  });
}

export function stepWord(step, isExtending = false) {
  const from = desk.focus?.head ?? desk.focus ?? { start: 0, end: 0 };
  const words = wordSpans();
  const head = step > 0 ? words.find((word) => word.start >= from.end) : words.findLast((word) => word.end <= from.start);
  if (!head) return;
  const anchor = isExtending && desk.focus ? desk.focus.anchor ?? from : head;
  focusOn({ kind: "words", start: Math.min(anchor.start, head.start), end: Math.max(anchor.end, head.end), anchor, head });
}

export const openEssay = (id) => go({ ...place(), essay: id }, { replace: true });

export function stepStudent(step) {
  const next = desk.rows[desk.rows.findIndex((row) => row.id === place().essay) + step];
  if (next) openEssay(next.id);
}

/** A narrow miss is often an answer in other words, so no student is told of it unless the teacher confirms that very one. */
export function ticksOnScreen() {
  const points = (desk.task?.points ?? []).filter((found) => !found.is_narrow_miss);
  return Object.fromEntries(points.map(({ point, is_answered }) => [point, is_answered]));
}

/** A tick accepts the suggestions and warnings that are on the screen, and no others. */
export function setDone(is_done) {
  const { id, name, to_accept } = desk.essay;
  const ticks = is_done ? ticksOnScreen() : {};
  keepForm();
  desk.essay.tick = is_done ? "done" : "";
  return inTurn(async (send) => {
    const refused = draftsThatAre("refused").find((draft) => draft.key.startsWith(`essay ${id} `));
    if (is_done && refused) throw new Error(`${name}’s essay is not ticked. ${refused.refusal}`);
    await send("set_done", { essay_id: id, is_done, accepted: to_accept, ticks });
  });
}

export function nextToReview() {
  const here = desk.rows.findIndex((row) => row.id === place().essay);
  const others = [...desk.rows.slice(here + 1), ...desk.rows.slice(0, Math.max(0, here))];
  const queued = desk.queue.map((id) => others.find((row) => row.id === id));
  const left = [...queued, ...others].filter((row) => row && row.tick !== "done");
  // A teacher can be quicker than the marking, or than this copy of the table.
  return left.find((row) => row.is_marked) ?? left[0];
}

export async function finish() {
  desk.rows.find((row) => row.id === desk.essay.id).tick = "done";
  const ticking = setDone(true);
  const next = nextToReview();
  if (next) openEssay(next.id);
  else if (await ticking) say("That was the last one. The class is ready to export.");
}

/** Removes a mark or a comment that the teacher wrote on this draft. Any other mark is rejected, or taken back. */
export function reject() {
  const mark = focusedMark();
  if (desk.focus?.kind === "comment") {
    onEssay("write_comment", { start: desk.focus.start, end: desk.focus.end, text: "" });
    focusOn(null);
  } else if (mark?.is_own) {
    desk.essay.marks = desk.essay.marks.filter((other) => other !== mark);
    onEssay("remove_mark", { key: mark.key });
    focusOn(null);
  } else if (mark) {
    const is_kept = !mark.is_kept;
    for (const linked of linkedTo(mark)) linked.is_kept = is_kept;
    onEssay("judge_mark", { key: mark.key, is_kept });
  }
}

export async function rejectRule(scope) {
  const mark = focusedMark();
  if (!mark || mark.by_teacher) return;
  const is_kept = mark[`is_off_in_${scope}`];
  for (const other of desk.essay.marks.filter(({ rule, by_teacher }) => rule === mark.rule && !by_teacher)) {
    Object.assign(other, { is_kept, [`is_off_in_${scope}`]: !is_kept });
  }
  if (await onEssay("judge_rule", { rule: mark.rule, is_kept, scope })) {
    say(`“${mark.title}” is ${is_kept ? "marked again" : "no longer marked"} in this ${scope}.`);
  }
}

/** Choosing the teacher's own level again gives it back to the model. */
export function setLevel(level) {
  desk.essay.own_level = level === desk.essay.own_level ? "" : level;
  onEssay("set_level", { level: desk.essay.own_level });
}

/** `direction` is "undo" or "redo". */
export async function travel(direction) {
  const { assignment: assignment_id } = place();
  keepForm();
  const outcome = await inTurn(async (send) => {
    const next = (await send("undo_and_redo", { assignment_id }))[direction];
    if (next) await send(direction, { assignment_id, change_id: next.id });
    return next;
  });
  if (!outcome) return;
  const made = outcome.result;
  if (made?.essay_id) openEssay(made.essay_id);
  say(made ? `${direction === "undo" ? "Undid" : "Redid"} ${made.label}.` : `There is nothing to ${direction}.`);
}
