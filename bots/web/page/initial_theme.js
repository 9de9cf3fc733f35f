// Runs before the first paint, so that a reload never flashes another theme. A new tab starts with the theme that this
// browser used last.
document.documentElement.dataset.theme = sessionStorage.theme ?? localStorage.theme ?? "";
