// A dialog that shows a message's picture at the size of the window.
import { $ } from "./dom.js";

const dialog = $("lightbox");
let sourceImage;

function syncImage() {
  Object.assign(dialog.querySelector("img"), { src: sourceImage.src, alt: sourceImage.alt });
  dialog.ariaLabel = sourceImage.alt;
}

// Opens the lightbox when picture is activated, and updates it whenever picture reloads.
export function attachLightbox(picture) {
  const openLightbox = () => {
    sourceImage = picture;
    syncImage();
    dialog.showModal();
  };
  Object.assign(picture, { role: "button", tabIndex: 0, ariaHasPopup: "dialog", onclick: openLightbox, onkeydown: createActivationHandler(openLightbox) });
  picture.addEventListener("load", () => dialog.open && sourceImage === picture && syncImage());
}

function createActivationHandler(action) {
  return (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
}

const closeLightbox = () => dialog.close();
Object.assign(dialog, { onclick: closeLightbox, onkeydown: createActivationHandler(closeLightbox) });
