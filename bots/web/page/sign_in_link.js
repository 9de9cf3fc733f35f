// The links that sign a browser in: the one that this page was opened with, and the one that the user asks for.
import { $ } from "./dom.js";
import { translate } from "./i18n.js";
import { createCopyButton } from "./styled_text.js";

// The admin's link has no name, because it applies to the one that the user picks.
let openedLink;

// Moves a link from the URL to memory, so that it is not bookmarked or shared by accident. Returns whether there was one.
export function readLinkFromURL() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const secret = fields.get("admin") ?? fields.get("secret");
  if (!secret) return false;
  openedLink = { secret, name: fields.has("admin") ? undefined : (fields.get("name") ?? "") };
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

// Returns the secret of the opened link, if that applies to name.
export function findLinkSecret(name) {
  return (openedLink?.name ?? name) === name ? openedLink?.secret : undefined;
}

export function discardOpenedLink() {
  openedLink = undefined;
}

// An opened link only fills in the name dialog, so that a stranger's link cannot switch the user unnoticed.
export function renderLinkControls(currentName) {
  const linkName = openedLink?.name;
  $("link-notice").textContent = openedLink ? (linkName === undefined ? translate("link.admin") : translate("link.opened", linkName)) : "";
  if (linkName) $("name-input").value = linkName;
  Object.assign($("create-link"), { hidden: !currentName || Boolean(openedLink), textContent: translate("link.create", currentName) });
  $("created-link").hidden = true;
  $("link-output").value = "";
}

export function showCreatedLink(fragment) {
  const url = new URL(fragment, location.href).href;
  $("create-link").hidden = true;
  $("created-link").hidden = false;
  $("link-output").value = url;
  $("link-output").nextElementSibling?.remove();
  if (navigator.clipboard) $("link-output").after(createCopyButton(url));
  $("link-output").focus();
}

$("link-output").onfocus = ({ target }) => target.select();
