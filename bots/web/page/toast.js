// Shows the private response to a press, or the connection status.
import { $ } from "./dom.js";
import { createSpans } from "./styled_text.js";

const toastTimeout = 6000;
const toastElement = $("toast");
let timer;

export function clearToast() {
  clearTimeout(timer);
  toastElement.replaceChildren();
}

// Covers the heading of anchor, the pressed message: close to where the user looks, and clear of the buttons.
export function showToast(text, { anchor, persistent } = {}) {
  clearToast();
  const top = anchor ? anchor.getBoundingClientRect().top - toastElement.parentNode.getBoundingClientRect().top : 0;
  toastElement.style.top = `${Math.max(top, 0)}px`;
  toastElement.append(...createSpans(text));
  if (!persistent) timer = setTimeout(clearToast, toastTimeout);
}

toastElement.onclick = clearToast;
addEventListener("keydown", ({ key }) => key === "Escape" && clearToast());
