// Sending files in pieces. After a break, such as a locked screen or a restart, it goes on from where it stopped.

import { post, put, sleep } from "./api.js";

const RETRY_MS = 1000;
const SAMPLE_BYTES = 2 ** 16;
const PASSING = [undefined, 408, 503]; // no answer at all, a stalled piece, and too many connections

/** FNV-1a of the file's two ends. Plain HTTP is denied `crypto.subtle`. */
async function mark(file) {
  const ends = new Blob([file.slice(0, SAMPLE_BYTES), file.slice(-SAMPLE_BYTES)]);
  return new Uint8Array(await ends.arrayBuffer()).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261);
}

/** Keeps `number`, `sent` and `lost` up to date in `upload`, and gives up once that is `cancelled`. */
export async function send(files, played, upload) {
  async function insist(ask) {
    while (!upload.cancelled) {
      try {
        const answer = await ask();
        upload.lost = false;
        return answer;
      } catch (error) {
        if (!PASSING.includes(error.status)) throw error;
        upload.lost = true;
        await sleep(RETRY_MS);
      }
    }
  }

  const chosen = [];
  for (const file of files) chosen.push({ name: file.name, size: file.size, mark: await mark(file) });
  const begun = await insist(() => post("uploads", { files: chosen, played }));
  if (!begun) return;
  const { number, received, piece } = begun;
  upload.number = number;
  for (const [index, file] of files.entries()) {
    while (received[index] < file.size) {
      upload.sent = received.reduce((sum, bytes) => sum + bytes);
      // Read here, so that a file that has gone is told from a connection that has.
      const bytes = await file.slice(received[index], received[index] + piece).arrayBuffer();
      const answer = await insist(() => put(`uploads/${number}/${index}?at=${received[index]}`, bytes));
      if (!answer) return;
      received[index] = answer.received;
    }
  }
}
