// Counts a message's clock down between updates from the server.
import { createElement } from "./dom.js";
import { reducedMotion } from "./motion.js";

const second = 1000;
const minute = 60 * second;
const hour = 60 * minute;
// The bar of a longer clock moves about a pixel per second or less, so it is not animated between ticks.
const maxAnimatedDuration = 5 * minute;
const barWidthPixels = 400;
const timers = new WeakMap();
let clockSkew = 0;

export function syncServerTime(serverTime) {
  clockSkew = serverTime - Date.now();
}

function formatMinutesSeconds(remaining) {
  const seconds = Math.ceil(remaining / second);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function updateProgressBar(fill, remaining, total, isAnimated) {
  for (const animation of fill.getAnimations()) animation.cancel();
  fill.style.translate = `${(remaining / total - 1) * 100}%`;
  if (isAnimated) fill.animate({ translate: "-100%" }, { duration: remaining, fill: "forwards" });
}

// Screen readers do not announce each change of role="timer", unlike the rest of the log.
export function createClock() {
  return createElement("div", { className: "clock", role: "timer" }, createElement("span", { className: "progress-bar" }, createElement("i")), createElement("b"));
}

const findLastNewlineIndex = (text) => text.findLastIndex((span) => span.text === "\n");

// Returns the body of the text and its turn line, and drops the clock line. The turn and the clock are shown next to
// the buttons, where they stay visible on a phone.
export function splitTurnLine({ clock, text }) {
  if (!clock) return [text, []];
  const withoutClock = text.slice(0, findLastNewlineIndex(text));
  const turnLine = withoutClock.slice(findLastNewlineIndex(withoutClock) + 1);
  return [withoutClock.slice(0, withoutClock.findLastIndex((span, i) => i < findLastNewlineIndex(withoutClock) && span.text !== "\n") + 1), turnLine];
}

// Formats the last hour locally. Before that, the server's text is recent enough.
export function updateClock(clockElement, message) {
  clearTimeout(timers.get(clockElement));
  clockElement.hidden = !message.clock;
  if (clockElement.hidden || !clockElement.isConnected) return;
  const { endsAt, total } = message.clock;
  const remaining = endsAt ? Math.min(Math.max(endsAt - clockSkew - Date.now(), 0), message.clock.remaining) : message.clock.remaining;
  clockElement.lastChild.textContent = remaining < hour ? formatMinutesSeconds(remaining) : message.text.filter(({ role }) => role === "left").map(({ text }) => text).join("");
  const isRunning = endsAt && remaining > 0;
  updateProgressBar(clockElement.querySelector("i"), remaining, total, isRunning && total <= maxAnimatedDuration && !reducedMotion.matches);
  const tickDelay = remaining <= hour ? remaining % second || second : Math.min(total / barWidthPixels, remaining - hour);
  if (isRunning) timers.set(clockElement, setTimeout(() => updateClock(clockElement, message), tickDelay));
}
