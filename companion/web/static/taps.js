// Recognises a tap that was meant for an earlier scene: one that comes twice, or a moment too late.

const REACTION_MS = 400; // as on the screen
const FINGER = 24; // pixels
const REPEATING = "[data-repeats], label, input, select"; // these may be tapped as fast as one likes

let lastTap = { timeStamp: -Infinity };
const meanings = {}; // each of the game's buttons: its label, and from when a tap can have been meant for that

/** The second half of a double tap would land on whatever the first has brought up. */
export function dropDoubleTap(event) {
  const { clientX, clientY, timeStamp, target } = event;
  const repeats = target.closest(REPEATING) !== null;
  const near = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < FINGER;
  if (near && timeStamp - lastTap.timeStamp < REACTION_MS && !(repeats && lastTap.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail > 0) {
    lastTap = { clientX, clientY, timeStamp, repeats }; // a click with no `detail` came from the keyboard
  }
}

/** Notes what a button does now, and returns the time from which a tap on it counts. */
export function heededFrom(button, { label, pause }) {
  const before = meanings[button];
  if (before?.label !== label) {
    // A player may be waiting for their turn with a finger over an idle button, so that works at once.
    const atOnce = !before || (!before.label && 1000 * pause <= REACTION_MS);
    meanings[button] = { label, from: atOnce ? 0 : performance.now() + 1000 * pause };
  }
  return meanings[button].from;
}
