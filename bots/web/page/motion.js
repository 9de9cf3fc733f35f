// Sets the classes and custom properties that motion.css animates.
import { $ } from "./dom.js";

const entryAnimationTimeout = 1000;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// The class is removed afterwards, or switching to the room would replay the animation.
export function animateEntry(element) {
  element.classList.add("entering");
  setTimeout(() => element.classList.remove("entering"), entryAnimationTimeout);
}

// The pointer's position ranges from -1 to 1 on each axis.
function setPointerPosition(layer, { left, top, width, height }, { clientX, clientY }) {
  layer.style.setProperty("--pointer-x", (2 * (clientX - left)) / width - 1);
  layer.style.setProperty("--pointer-y", (2 * (clientY - top)) / height - 1);
}

addEventListener("pointermove", (event) => {
  const article = event.target.closest?.("article.interactive.has-picture");
  if (!article || event.pointerType !== "mouse" || reducedMotion.matches) return;
  const bounds = article.getBoundingClientRect();
  for (const layer of [article.querySelector("img"), $("background")]) setPointerPosition(layer, bounds, event);
});
