// The buttons of a message.
import { $, createElement } from "./dom.js";
import { animateEntry } from "./motion.js";

// The approximate number of characters that fit a row of equal two-line buttons on a phone.
const maxRowCharacters = 40;

// Buttons are updated in place, so that a redraw never loses the keyboard focus or a tap in progress.
function setChildCount(parent, count, createChild) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(createChild());
}

function renderButton(button, { label, data, tip: tooltip, tone: color, spoken: accessibleLabel, disabled, role, cell = "", piece = "" }) {
  // Zooming assigns a button to another cell, whose piece must not animate as new.
  const isNewPiece = piece && button.dataset.cell === cell && button.dataset.piece !== piece;
  if (isNewPiece || button.textContent !== label) button.replaceChildren(createElement("span", {}, label));
  if (isNewPiece) animateEntry(button.firstChild);
  Object.assign(button.dataset, { cell, piece });
  Object.assign(button, { value: data, title: tooltip ?? "", className: color ?? "", ariaLabel: accessibleLabel ?? null, ariaDisabled: disabled ? "true" : null });
  button.classList.toggle("cell", Boolean(cell));
  button.classList.toggle("target", role === "moving");
  button.classList.toggle("glyph", Boolean(accessibleLabel) && (label === piece || [...label].length === 1));
}

// Returns the number of rows up to the last one needed to play a turn, or 0 if the message is not a board.
export function countPlayRows(rows) {
  return rows.findLastIndex((row) => row.some(({ role }) => role)) + 1;
}

export function renderButtons(container, rows) {
  const playRowCount = countPlayRows(rows) || rows.length;
  const hadFocus = container.contains(document.activeElement);
  // A board's rows never wrap, so that its buttons do not move between taps.
  const isBoard = rows[0]?.every((button) => button.spoken);
  container.parentNode.style.setProperty("--row-count", rows.length);
  container.parentNode.style.setProperty("--play-row-count", playRowCount);
  setChildCount(container, rows.length, () => createElement("div", { className: "row" }));
  rows.forEach((row, i) => {
    setChildCount(container.children[i], row.length, () => createElement("button", { type: "button" }));
    container.children[i].classList.toggle("long-labels", !isBoard && row.some(({ label }) => label.length > Math.max(maxRowCharacters / row.length, 10)));
    container.children[i].classList.toggle("secondary", i >= playRowCount);
    row.forEach((button, j) => renderButton(container.children[i].children[j], button));
  });
  if (hadFocus && !container.contains(document.activeElement)) (container.lastChild?.firstChild ?? $("composer-input")).focus();
}

const arrowOffsets = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// Arrow keys move between the buttons of one message.
export function handleArrowKey(event) {
  const row = event.target.closest(".row");
  if (!row || !arrowOffsets[event.key]) return;
  event.preventDefault();
  const [rowOffset, columnOffset] = arrowOffsets[event.key];
  const rows = [...row.parentNode.children];
  const buttons = rows[rows.indexOf(row) + rowOffset]?.children ?? [];
  const column = [...row.children].indexOf(event.target) + columnOffset;
  buttons[Math.min(column, buttons.length - 1)]?.focus();
}
