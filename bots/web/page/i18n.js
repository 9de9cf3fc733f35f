// The page's strings, in the browser's language.
const translations = JSON.parse(document.documentElement.dataset.translations);

export const translate = (key, name) => translations[key].replace("{name}", () => name);
