// The messages of the two rooms.
import { countPlayRows, renderButtons } from "./buttons.js";
import { createClock, splitTurnLine, updateClock } from "./clock.js";
import { $, createElement } from "./dom.js";
import { translate } from "./i18n.js";
import { attachLightbox } from "./lightbox.js";
import { reducedMotion } from "./motion.js";
import { isAtEnd, addContentKeepingScroll, redrawKeepingScroll, scrollToEnd, scrollToMessage } from "./scroll.js";
import { createSpans, updateText } from "./styled_text.js";

const maxMessages = 300;
const botName = "noughts";

function insertMessage(log, article) {
  const articles = [...log.querySelectorAll("article")];
  const nextArticle = articles.find((other) => other.dataset.id > article.dataset.id);
  log.insertBefore(article, nextArticle ?? null);
  if (articles.length >= maxMessages) articles[0].remove();
}

export function findMessage(room, id) {
  return $(room).querySelector(`[data-id="${CSS.escape(id)}"]`);
}

// A picture is assumed to be square until it first loads. After that, the browser shows the old image while a new src
// is loading.
function createPicture(log) {
  const picture = createElement("img");
  picture.addEventListener("load", () => isAtEnd(log, Math.max(picture.height - picture.width, 0)) && scrollToEnd(log), { once: true });
  attachLightbox(picture);
  return picture;
}

function createArticle(log, message) {
  const author = message.author ?? botName;
  const heading = message.private ? translate("private", author) : author;
  return createElement("article", {},
    createElement("h3", {}, heading), createElement("p", { dir: message.author ? "auto" : "ltr" }), createPicture(log),
    createElement("p", { className: "turn", dir: "ltr" }), createClock(), createElement("div", { className: "buttons" }));
}

function getButtonLabels(article) {
  return article.querySelector(".buttons").textContent;
}

function getTitle({ text }) {
  return (text ?? []).map((span) => span.text).join("").split("\n")[0];
}

// Returns whether the message counts as unread: it is new, or it is a move on a board in the user's DM.
export function showMessage(message, ownName) {
  const log = $(message.room);
  const existing = findMessage(message.room, message.id);
  const previousLabels = existing && getButtonLabels(existing);
  const isOwn = message.author === ownName;
  // A menu's next page arrives as an edit with another title or a first picture, and scrolls like a new message.
  const title = getTitle(message);
  const isNewPage = existing?.dataset.title !== title || Boolean(message.picture && !existing.matches(".has-picture"));
  const updateKeepingScroll = isNewPage ? addContentKeepingScroll : redrawKeepingScroll;
  updateKeepingScroll(log, () => {
    const article = existing ?? createArticle(log, message);
    Object.assign(article.dataset, { id: message.id, title });
    const [, text, picture, turnParagraph, clockElement, buttons] = article.children;
    const [bodySpans, turnLine] = splitTurnLine(message);
    updateText(text, bodySpans);
    updateText(turnParagraph, turnLine);
    Object.assign(picture, { hidden: !message.picture, alt: message.alt ?? "" });
    const imageURL = (!reducedMotion.matches && message.animation) || message.picture;
    if (imageURL && picture.getAttribute("src") !== imageURL) picture.src = imageURL;
    const rows = message.buttons ?? [];
    renderButtons(buttons, rows);
    const classes = {
      own: isOwn, bot: !message.author, private: message.private, "has-picture": message.picture, detailed: message.detailed,
      interactive: message.buttons, board: countPlayRows(rows), "new-page": isNewPage,
    };
    for (const [name, isSet] of Object.entries(classes)) article.classList.toggle(name, Boolean(isSet));
    if (!existing) insertMessage(log, article);
    updateClock(clockElement, message);
  });
  if (isOwn) scrollToEnd(log);
  return !existing || (message.room === "dm" && getButtonLabels(existing) !== previousLabels);
}

export function showPrivateNote(room, text) {
  const log = $(room);
  const article = createElement("article", { className: "bot private" }, createElement("h3", {}, translate("private", botName)), createElement("p", {}, ...createSpans(text)));
  insertMessage(log, article);
  scrollToMessage(article);
}

export function removePrivateMessages() {
  document.querySelectorAll("#dm article, article.private").forEach((article) => article.remove());
}
