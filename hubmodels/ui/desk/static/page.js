// The page's own state: where we are, and any message or question that is showing.

const NOTICE_MS = 5000;

export const page = { root: null, draw: null, isDue: false, message: null, question: null, busy: new Map() };

export function redraw() {
  if (page.isDue) return;
  page.isDue = true;
  queueMicrotask(() => {
    page.isDue = false;
    page.draw();
  });
}

/** The place is in the address, so a reload and the Back button both work. */
export function place() {
  const entries = [...new URLSearchParams(location.hash.slice(1))];
  return Object.fromEntries(entries.map(([name, value]) => [name, /^\d+$/.test(value) ? Number(value) : value]));
}

export const address = (to) => `#${new URLSearchParams(to)}`;

export function go(to, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address(to));
  redraw();
}

export function say(text, isError = false) {
  const message = { text, isError };
  page.message = message;
  if (!isError) setTimeout(() => page.message === message && dismiss(), NOTICE_MS + 40 * text.length);
  redraw();
}

export function dismiss() {
  page.message = null;
  redraw();
}

/** Resolves to the value of the body's control named "answer", to true if it has none, or to null if cancelled. */
export function ask(question) {
  return new Promise((resolve) => {
    const close = (answer) => {
      page.question = null;
      resolve(answer);
      redraw();
    };
    page.question = { ...question, close };
    redraw();
  });
}
