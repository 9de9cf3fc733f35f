// The entry point: the current user, the open room and the WebSocket connection.
import { handleArrowKey } from "./buttons.js";
import { syncServerTime } from "./clock.js";
import { $, createElement } from "./dom.js";
import { translate } from "./i18n.js";
import { findMessage, removePrivateMessages, showMessage, showPrivateNote } from "./message_log.js";
import { showPromptDialog } from "./prompt_dialog.js";
import { scrollToEnd, scrollToMessage } from "./scroll.js";
import { discardOpenedLink, findLinkSecret, readLinkFromURL, renderLinkControls, showCreatedLink } from "./sign_in_link.js";
import { addSuggestedName, suggestionData, updateSuggestions } from "./suggestions.js";
import { clearToast, showToast } from "./toast.js";

const closeInvalidName = 4000;
const closeInvalidLink = 4001;
const downloadURLTTL = 60_000;
const roomTabs = document.querySelectorAll("nav button");
// The name and the room are stored per tab, so that two tabs can be two users.
const currentUser = { name: sessionStorage.name, isSignedOut: false };
let room;
let socket;
let lastRequestId = 0;
const pendingRequests = new Map();

function openRoom(name) {
  room = sessionStorage.room = name;
  clearToast();
  for (const tab of roomTabs) {
    const isOpen = tab.dataset.room === name;
    tab.ariaPressed = String(isOpen);
    $(tab.dataset.room).hidden = !isOpen;
    if (isOpen) tab.classList.remove("unread");
  }
  scrollToEnd($(name));
}

function loadRecentNames() {
  return JSON.parse(localStorage.names ?? "[]");
}

// Leaves the current name out after an erasure, so that neither a reload nor a reconnection takes it again.
function saveCurrentName({ isSignedOut }) {
  const { name } = Object.assign(currentUser, { isSignedOut });
  const otherNames = loadRecentNames().filter((other) => other !== name);
  localStorage.names = JSON.stringify(isSignedOut ? otherNames : [name, ...otherNames].slice(0, 6));
  if (isSignedOut) delete sessionStorage.name;
  else sessionStorage.name = name;
}

function showNameDialog(errorText = "") {
  $("recent-names").replaceChildren(...loadRecentNames().map((name) => createElement("button", { type: "button", dir: "auto", onclick: () => switchUser(name) }, name)));
  $("name-error").textContent = errorText;
  if (!errorText) $("name-input").value = "";
  renderLinkControls(sessionStorage.name);
  $("name-dialog").showModal();
}

function switchUser(name) {
  $("name-dialog").close();
  removePrivateMessages();
  clearToast();
  for (const tab of roomTabs) tab.classList.remove("unread");
  Object.assign(currentUser, { name, isSignedOut: false });
  connectSocket(findLinkSecret(name));
  // On a touch screen the keyboard would cover the buttons that start a game.
  if (!matchMedia("(pointer: coarse)").matches) $("composer-input").focus();
}

// Restores the previous user, so that the dialog can still be dismissed.
function handleNameRejection({ code, reason }) {
  if (code === closeInvalidLink) discardOpenedLink();
  else if (sessionStorage.name === currentUser.name) delete sessionStorage.name;
  currentUser.name = sessionStorage.name;
  if (currentUser.name) connectSocket();
  showNameDialog(`${reason}.`);
}

function applyTheme(theme) {
  document.documentElement.dataset.theme = sessionStorage.theme = localStorage.theme = theme;
}

function handleWelcome({ name, serverTime, theme = "", commands, messages }) {
  applyTheme(theme);
  syncServerTime(serverTime);
  currentUser.name = name;
  saveCurrentName({ isSignedOut: false });
  if (!$("name-dialog").open) discardOpenedLink();
  $("current-user").textContent = name;
  $("current-user").ariaLabel = translate("switch.named", name);
  if (document.body.classList.contains("offline")) clearToast();
  document.body.classList.remove("offline");
  Object.assign(suggestionData, { commands, currentName: name });
  for (const other of [...loadRecentNames(), ...messages.map(({ author }) => author)]) if (other) addSuggestedName(other);
  for (const message of messages) showMessage(message, name);
  scrollToEnd($(room));
  sendInvitationFromURL();
}

// Removes the code from the URL, so that a reload or another user does not send it again.
function sendInvitationFromURL() {
  const code = new URLSearchParams(location.search).get("join");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  openRoom("dm");
  sendRequest({ text: `/join ${code}`.slice(0, $("composer-input").maxLength) });
}

function handleUpdate(update) {
  if (update.welcome) handleWelcome(update.welcome);
  if (update.signedOut) saveCurrentName({ isSignedOut: true });
  if (update.message?.author) addSuggestedName(update.message.author);
  if (update.message && showMessage(update.message, currentUser.name) && update.message.room !== room) {
    document.querySelector(`nav [data-room="${update.message.room}"]`).classList.add("unread");
  }
  if (update.response) handleResponse(update.response);
}

function downloadFile({ name, data }) {
  const bytes = Uint8Array.from(atob(data ?? ""), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), downloadURLTTL);
}

function handleResponse({ requestId, note, persistent, postedId, prompt, file, signInLink, theme }) {
  if (theme) applyTheme(theme);
  const request = pendingRequests.get(requestId);
  pendingRequests.delete(requestId);
  if (postedId) scrollToMessage(findMessage(request.room, postedId));
  if (prompt) showPromptDialog(prompt.prompt, (reply) => sendRequest({ ...request, data: prompt.data, reply }));
  if (signInLink) showCreatedLink(signInLink);
  if (file) {
    downloadFile(file);
    note = [{ text: translate("downloading", file.name) }];
  }
  if (!note) return;
  if (request.createLink) $("name-error").textContent = note[0].text;
  else if (request.message) showToast(note, { anchor: findMessage(request.room, request.message), persistent });
  else showPrivateNote(request.room, note);
}

function connectSocket(linkSecret) {
  socket?.close();
  const url = new URL(`socket?name=${encodeURIComponent(currentUser.name)}${linkSecret ? "&link" : ""}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const newSocket = (socket = new WebSocket(url));
  // The secret stays out of the URL, which a proxy may log.
  newSocket.onopen = () => linkSecret && newSocket.send(JSON.stringify({ linkSecret }));
  newSocket.onmessage = (event) => socket === newSocket && handleUpdate(JSON.parse(event.data));
  newSocket.onclose = (event) => {
    if (socket !== newSocket) return;
    if (event.code === closeInvalidName || event.code === closeInvalidLink) {
      handleNameRejection(event);
    } else if (currentUser.isSignedOut) {
      currentUser.name = undefined;
      showNameDialog();
    } else {
      document.body.classList.add("offline");
      showToast([{ text: translate("reconnecting") }]);
      setTimeout(() => socket === newSocket && connectSocket(linkSecret && findLinkSecret(currentUser.name)), 1000);
    }
  };
}

// Returns false if the socket is offline and the request was dropped.
function sendRequest(request) {
  const requestWithId = { room, ...request, id: ++lastRequestId };
  const writeRequest = () => {
    pendingRequests.set(requestWithId.id, requestWithId);
    socket.send(JSON.stringify(requestWithId));
  };
  if (socket.readyState === WebSocket.OPEN) writeRequest();
  else if (socket.readyState === WebSocket.CONNECTING && !document.body.classList.contains("offline")) socket.addEventListener("open", writeRequest);
  else return false;
  if (currentUser.isSignedOut) saveCurrentName({ isSignedOut: false });
  clearToast();
  return true;
}

for (const tab of roomTabs) tab.onclick = () => openRoom(tab.dataset.room);
$("current-user").onclick = () => showNameDialog();
$("name-dialog").onsubmit = (event) => {
  event.preventDefault();
  switchUser($("name-input").value);
};
$("create-link").onclick = () => sendRequest({ createLink: true });
$("name-dialog").oncancel = () => currentUser.name !== undefined && discardOpenedLink();
$("name-dialog").onclose = () => currentUser.name === undefined && !$("name-dialog").open && showNameDialog();
$("composer").onsubmit = (event) => {
  event.preventDefault();
  if (sendRequest({ text: $("composer-input").value })) $("composer-input").value = "";
  updateSuggestions();
};
document.querySelector("main").onkeydown = handleArrowKey;
document.querySelector("main").onclick = ({ target }) => {
  if (target.matches(".quick-actions button")) sendRequest({ text: target.textContent });
  // A disabled button is sent too: a fast tap can precede the update that enables it.
  if (target.matches(".row button")) sendRequest({ message: target.closest("article").dataset.id, data: target.value });
};
// Keeps the newest buttons visible when an on-screen keyboard opens or closes.
addEventListener("resize", () => scrollToEnd($(room)));

addEventListener("hashchange", () => readLinkFromURL() && showNameDialog());

openRoom(sessionStorage.room ?? "dm");
if (currentUser.name) connectSocket();
if (readLinkFromURL() || !currentUser.name) showNameDialog();
