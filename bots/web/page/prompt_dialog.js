// The dialog in which the bot asks for a line of text.
import { $ } from "./dom.js";

const dialog = $("prompt-dialog");

// The dialog stays open and keeps its input until onSubmit returns true.
export function showPromptDialog(prompt, onSubmit) {
  $("prompt-text").textContent = prompt;
  $("prompt-input").value = "";
  dialog.onsubmit = (event) => {
    event.preventDefault();
    if (onSubmit($("prompt-input").value)) dialog.close();
  };
  dialog.showModal();
}

$("prompt-cancel").onclick = () => dialog.close();
