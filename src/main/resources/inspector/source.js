// Colours a file's text, if highlight.js knows its language.
"use strict";

document.addEventListener("drawn", () => {
  const code = document.querySelector("code[data-language]");
  if (hljs.getLanguage(code.dataset.language)) {
    code.classList.add(`language-${code.dataset.language}`);
    hljs.highlightElement(code);
  }
});
