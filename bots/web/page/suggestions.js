// The autocomplete list above the composer.
import { $, createElement } from "./dom.js";

export const suggestionData = { commands: [], currentName: "" };

const maxNames = 50;
// The names that have been used in this browser or have written in the shared room, the latest first.
let names = [];

const input = $("composer-input");
const list = $("suggestions");
let suggestions = [];
let selectedIndex = -1;

function listMentions() {
  return [...new Set(names.filter((name) => name !== suggestionData.currentName).map((name) => `@${name.toLowerCase().replaceAll(" ", "_")}`))];
}

function listCandidates(inputText) {
  const command = suggestionData.commands.find(({ name }) => inputText.startsWith(`/${name} `));
  if (!command) return suggestionData.commands.map(({ name, description }) => ({ word: `/${name}`, text: `/${name}`, description }));
  const completedText = inputText.slice(0, inputText.lastIndexOf(" ") + 1);
  const words = completedText.split(" ");
  const hasValue = ({ choices }) => words.some((word) => choices?.includes(word) ?? word.startsWith("@"));
  return (command.options ?? []).filter((option) => !option.free && !hasValue(option)).flatMap(({ choices, description }) =>
    (choices ?? listMentions()).map((word) => ({ word, text: completedText + word, description })));
}

function renderSuggestions() {
  list.replaceChildren(...suggestions.map(({ word, description }, i) =>
    createElement("li", { id: `suggestion-${i}`, role: "option", ariaSelected: String(i === selectedIndex), onclick: () => acceptSuggestion(i) },
      createElement("b", {}, word), createElement("small", {}, description))));
  list.hidden = suggestions.length === 0;
  input.ariaExpanded = String(!list.hidden);
  input.setAttribute("aria-activedescendant", list.children[selectedIndex]?.id ?? "");
  list.children[Math.max(selectedIndex, 0)]?.scrollIntoView({ block: "nearest" });
}

export function updateSuggestions() {
  const inputText = input.value.trimStart().toLowerCase();
  suggestions = inputText.startsWith("/") ? listCandidates(inputText).filter(({ text }) => text.startsWith(inputText)) : [];
  selectedIndex = -1;
  renderSuggestions();
}

// Refreshes an open list, unless the user has selected an item with the keyboard.
export function addSuggestedName(name) {
  names = [name, ...names.filter((other) => other !== name)].slice(0, maxNames);
  if (!list.hidden && selectedIndex < 0) updateSuggestions();
}

function closeSuggestions() {
  suggestions = [];
  selectedIndex = -1;
  renderSuggestions();
}

function acceptSuggestion(index) {
  input.value = `${suggestions[index].text} `;
  updateSuggestions();
}

input.addEventListener("input", updateSuggestions);
input.addEventListener("blur", closeSuggestions);
// The input keeps its focus during a click on the list.
list.addEventListener("mousedown", (event) => event.preventDefault());
input.addEventListener("keydown", (event) => {
  if (suggestions.length === 0) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    selectedIndex = event.key === "ArrowDown" ? (selectedIndex + 1) % suggestions.length : (Math.max(selectedIndex, 0) || suggestions.length) - 1;
    renderSuggestions();
  } else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && selectedIndex >= 0)) {
    acceptSuggestion(Math.max(selectedIndex, 0));
  } else if (event.key === "Escape") {
    closeSuggestions();
  } else {
    return;
  }
  event.preventDefault();
});
