// The server translates each text that a script marks, by the same catalogues as its own.

let words = {};

export async function loadWords() {
  const answer = await fetch("/api/words").then((response) => response.json()).catch(() => ({}));
  words = answer.words ?? {};
  document.documentElement.lang = answer.language ?? "en";
}

export function _(text, values = {}) {
  return (words[text] ?? text).replace(/\{(\w+)\}/g, (_all, name) => values[name]);
}

export function number(value, digits = 0) {
  return value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: digits });
}

/** Of as much of 2025-12-31 as is known. */
export function day(date) {
  const whole = new Date(`${date}T12:00`);
  if (date.length < 10 || isNaN(whole)) return date;
  const language = document.documentElement.lang.replace("en", "en-GB");
  return whole.toLocaleDateString(language, { day: "numeric", month: "short", year: "numeric" }).replaceAll(" ", "\u00a0");
}
