// Each text that a script marks is translated by the same catalogue as the server's own.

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
