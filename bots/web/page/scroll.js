// Controls a log's scroll position as messages are added and edited.

const scrollMarginPixels = 6;
// Within this distance from the end, the user is considered not to have scrolled up.
const endTolerance = 80;
// The last lines above a picture hold the game's status: advice, a reserve, a draw offer.
const statusHeight = 96;

// Keeps a board's picture and move buttons visible. Any remaining space shows the status lines, and then the other
// buttons.
function computeBoardScrollTop(log, board) {
  const lastPlayRow = [...board.querySelectorAll(".row:not(.secondary)")].at(-1);
  const picture = board.querySelector("img:not([hidden])") ?? board;
  return Math.max(board.offsetTop - scrollMarginPixels, picture.offsetTop - statusHeight, lastPlayRow.offsetTop + lastPlayRow.offsetHeight + scrollMarginPixels - log.clientHeight);
}

function computeScrollTop(log, article) {
  return article.matches(".board") ? computeBoardScrollTop(log, article) : article.offsetTop - scrollMarginPixels;
}

// Returns the scrollTop of the log's end. That is above the bottom if the last message matches selector and is too tall
// to fit.
function computeEndScrollTop(log, selector = ".board") {
  const [maxScrollTop, last] = [log.scrollHeight - log.clientHeight, log.lastElementChild];
  return last.matches(selector) ? Math.min(maxScrollTop, computeScrollTop(log, last)) : maxScrollTop;
}

export function isAtEnd(log, heightIncrease = 0) {
  return computeEndScrollTop(log) - log.scrollTop < endTolerance + heightIncrease;
}

export function scrollToEnd(log) {
  log.scrollTop = computeEndScrollTop(log, ".board, .new-page");
}

// Keeps the log scrolled to its end through redraw, unless the user has scrolled up.
export function redrawKeepingScroll(log, redraw) {
  const [wasAtEnd, previousEnd] = [isAtEnd(log), computeEndScrollTop(log)];
  redraw();
  if (wasAtEnd && computeEndScrollTop(log) !== previousEnd) log.scrollTop = computeEndScrollTop(log);
}

// Like redrawKeepingScroll, but also scrolls on from the top of a tall message, unless that is private.
export function addContentKeepingScroll(log, addContent) {
  const wasAtEnd = computeEndScrollTop(log, ".board, .new-page:not(.private)") - log.scrollTop < endTolerance;
  addContent();
  if (wasAtEnd) scrollToEnd(log);
}

// Scrolls to article, regardless of where the user had scrolled.
export function scrollToMessage(article) {
  if (article) article.parentNode.scrollTop = computeScrollTop(article.parentNode, article);
}
