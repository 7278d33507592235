// Talking to the companion. Every failure is an Error whose message is fit to be shown.

import { _ } from "./words.js";

const RETRY_MS = 1000;
const SILENCE_MS = 12000; // more than two of the server's heartbeats
const PIECE_MS = 60000; // a connection that died in a locked phone may never say so

const unreachable = () => new Error(_("The companion does not answer. Is it on, and on this network?"));

function refusal(status, text) {
  const why = text.startsWith('{"error"') ? JSON.parse(text).error : _("That did not work. Try again.");
  return Object.assign(new Error(why), { status });
}

async function answer(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

const ask = async (method, path, body) => (await answer(path, { method, body: JSON.stringify(body) })).json();
export const get = (path) => ask("GET", path);
export const post = (path, body) => ask("POST", path, body);
export const put = async (path, body) => (await answer(path, { method: "PUT", body, signal: AbortSignal.timeout(PIECE_MS) })).json();
export const remove = (path) => ask("DELETE", path);
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** Keeps a stream open until `signal`, and reconnects by itself. Calls `show(message, trouble)` at each change. */
export async function follow(path, signal, show = () => {}) {
  let latest = null;
  while (!signal.aborted) {
    try {
      await listen(path, signal, (message) => {
        if (message.language !== document.documentElement.lang) location.reload();
        show((latest = message), "");
      });
    } catch (error) {
      if (error.status === 403) throw error;
      if (!document.hidden && !signal.aborted) show(latest, error.status ? error.message : _("Reconnecting…"));
    }
    do await sleep(document.hidden ? 200 : RETRY_MS);
    while (document.hidden && !signal.aborted);
  }
}

// A hidden tab closes its streams, since a browser has only six connections to a host.
async function listen(path, signal, receive) {
  const attempt = new AbortController();
  const stop = () => attempt.abort();
  signal.addEventListener("abort", stop, { signal: attempt.signal });
  document.addEventListener("visibilitychange", stop, { signal: attempt.signal });
  let silence = setTimeout(stop, SILENCE_MS);
  try {
    const { body } = await answer(path, { signal: attempt.signal });
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
      clearTimeout(silence);
      silence = setTimeout(stop, SILENCE_MS);
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop();
      const message = events.map((event) => JSON.parse(event.slice("data: ".length))).findLast(Boolean);
      if (message) receive(message);
    }
    throw unreachable();
  } finally {
    clearTimeout(silence);
    stop();
  }
}
