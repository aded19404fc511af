// Changes go to the server one at a time, in order, and are sent again until they arrive.
// Screens read through `query`, which answers from memory and fetches whatever may be out of date.

import { redraw, say } from "./page.js";

const BASE = new URL("..", import.meta.url);
const POLL_MS = 1500;
const PROGRESS_MS = 400;
const RETRY_MS = 1000;
const LOCKED = 401;
const GONE = 410;
const LOST = "The connection is lost. Keep this page open: your changes will be saved when it is back.";
// Where nothing is kept, this names the page's own classes on the server.
const PAGE_KEY = crypto.getRandomValues(new Uint32Array(8)).join("-");

const pending = [];
const answers = new Map();
let changesMade = 0;
let epoch = 0;
let first;

export const connection = { problem: "" };
export const isSaving = () => pending.length > 0;
/** Whether the screen shows every change so far. */
export const isUpToDate = () => !isSaving() && ![...answers.values()].some((entry) => entry.isStale);

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.isGone = status === GONE;
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The secret moves from the address to storage, where a page from before a restart finds the new one. */
function token() {
  const address = new URL(location.href);
  try {
    if (address.searchParams.has("token")) {
      localStorage.setItem("hubmodels-token", address.searchParams.get("token"));
      address.searchParams.delete("token");
      history.replaceState(null, "", address);
    }
    return localStorage.getItem("hubmodels-token") ?? "";
  } catch {
    return address.searchParams.get("token") ?? ""; // The browser allows this page no storage.
  }
}

function post(path, body, keepalive = false) {
  const headers = { "X-Desk-Page": PAGE_KEY, "X-Desk-Token": encodeURIComponent(token()) };
  return fetch(new URL(path, BASE), { method: "POST", body, keepalive, headers });
}

/** Waits for the server to answer, and throws only if it refuses. */
async function send(name, args = {}, file = null) {
  const body = file ? await withFile(args, file) : JSON.stringify(args);
  for (;;) {
    let problem = LOST;
    try {
      const response = await post(`call/${name}`, body);
      const isJson = response.headers.get("Content-Type") === "application/json";
      const answer = await (isJson ? response.json() : response.blob());
      if (response.status === LOCKED) problem = answer.error ?? LOST;
      else if (response.status <= 500) return opened(response, answer); // Past that, a proxy cannot reach the server.
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    setProblem(problem);
    await pause(RETRY_MS);
  }
}

async function withFile(args, file) {
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be opened. If it is a folder, zip it first.`);
  });
  return new Blob([JSON.stringify({ ...args, name: file.name }), "\n", content], { type: "application/octet-stream" });
}

function opened(response, answer) {
  setProblem("");
  if (!response.ok) throw new Refusal(answer.error ?? "Something went wrong. Reload the page.", response.status);
  const about = response.headers.get("X-Desk-File");
  return about ? { ...JSON.parse(decodeURIComponent(about)), blob: answer } : answer;
}

function setProblem(problem) {
  if (connection.problem !== problem) redraw();
  connection.problem = problem;
}

/** Resolves to {result} or, once the refusal has been shown, to null. */
const outcomeOf = (job) => job.then((result) => ({ result }), (error) => say(error.message, true) ?? null);

/** Runs `job`, which is given `send`, after those before it. One that still waits gives way to the next in its `slot`. */
export function inTurn(job, slot = null) {
  changesMade += 1;
  return new Promise((resolve) => {
    if (pending.length > 1 && slot && pending.at(-1).slot === slot) pending.pop().resolve(null);
    pending.push({ job, slot, resolve });
    if (pending.length === 1) drain();
    redraw();
  });
}

export const change = (name, args, file = null) => inTurn((ask) => ask(name, args, file));

async function drain() {
  while (pending.length) {
    const outcome = await outcomeOf(pending[0].job(send));
    pending.shift().resolve(outcome);
  }
  epoch += 1;
  redraw();
}

/** For a slow call. It follows every change so far, and holds up no later one. */
export async function request(name, args, file = null) {
  await inTurn(async () => {});
  return outcomeOf(send(name, args, file));
}

/** Until a slow `job` ends, asks again and again how far it is. */
export async function watch(job, name, args, onAnswer) {
  const ending = job.then(() => true);
  while (!(await Promise.race([ending, pause(PROGRESS_MS)]))) onAnswer(await send(name, args).catch(() => null));
}

/**
 * The answer, or undefined until there is one. With a `version`, it is fetched again only when that changes.
 * The others wait for one that `isFirst`.
 */
export function query(name, args = {}, { version = undefined, isFirst = false } = {}) {
  const key = JSON.stringify([name, args]);
  if (!answers.has(key)) answers.set(key, {});
  const entry = answers.get(key);
  const wanted = version ?? epoch;
  entry.isUsed = true;
  entry.isStale = entry.version !== wanted;
  if (entry.isStale && !entry.isFetching && !isSaving()) {
    entry.isFetching = true;
    const fetched = () => refresh(entry, name, args, wanted);
    if (isFirst) first = fetched();
    else Promise.resolve().then(() => first).then(fetched);
  }
  if (entry.error) throw entry.error;
  return version !== undefined && entry.isStale ? undefined : entry.value;
}

async function refresh(entry, name, args, version) {
  const changesBefore = changesMade;
  if (!isSaving()) {
    const answer = await send(name, args).then((value) => ({ value, error: null }), (error) => ({ error }));
    // An answer from before a change would take that change off the screen.
    if (changesBefore === changesMade) Object.assign(entry, answer, { version });
  }
  entry.isFetching = false;
  redraw();
}

export function forgetUnusedAnswers() {
  for (const [key, entry] of answers) {
    if (!entry.isUsed) answers.delete(key);
    entry.isUsed = false;
  }
}

/** Follows changes from elsewhere: the marking, another page, or the command. */
export async function connect() {
  addEventListener("pagehide", () => post("leave", null, true).catch(() => {}));
  let revision;
  for (;;) {
    const now = await send("revision").catch(() => revision);
    if (now !== revision) {
      revision = now;
      epoch += 1;
      redraw();
    }
    await pause(POLL_MS);
  }
}
