// Renders the bot's styled text. Only a span with the link style can become a link.
import { createElement } from "./dom.js";
import { translate } from "./i18n.js";
import { animateEntry } from "./motion.js";

export function createCopyButton(url) {
  const button = createElement("button", { type: "button", ariaLive: "polite" }, translate("copy"));
  button.onclick = () => navigator.clipboard.writeText(url).then(() => translate("copy.done"), () => translate("copy.failed")).then((label) => (button.textContent = label));
  return button;
}

// With noopener the new tab has its own sessionStorage, so it can be another user.
function createLink(url) {
  return createElement("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, url);
}

function createSpanChildren({ text, style }) {
  if (style !== "link") return [text];
  if (text.startsWith("https://")) return [createLink(text)];
  if (!text.startsWith("?")) return [text];
  const url = new URL(text, location.href).href;
  // The Clipboard API is available only on localhost and over https.
  return [createLink(url), navigator.clipboard ? createCopyButton(url) : ""];
}

function createSpan(span) {
  return createElement("span", { className: [span.style, span.role].join(" ").trim(), spanJSON: JSON.stringify(span) }, ...createSpanChildren(span));
}

export function createSpans(text) {
  return text.map(createSpan);
}

// An unchanged span is kept, with its text selection and its animation.
export function updateText(paragraph, text) {
  while (paragraph.children.length > text.length) paragraph.lastChild.remove();
  text.forEach((span, i) => {
    const oldSpan = paragraph.children[i];
    if (oldSpan?.spanJSON === JSON.stringify(span)) return;
    const newSpan = createSpan(span);
    if (span.role === "score" && oldSpan?.matches(".score")) animateEntry(newSpan);
    if (oldSpan) oldSpan.replaceWith(newSpan);
    else paragraph.append(newSpan);
  });
}
