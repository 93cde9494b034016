// The team editor's rows, and the dialog Manage teams with a prompt.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-manage]")) document.getElementById("manage").showModal();
  if (target.matches("[data-remove-member]")) target.closest("fieldset").remove();
  if (target.matches("[data-add-member]")) {
    const members = document.getElementById("members");
    members.append(document.getElementById("blank-member").content.cloneNode(true));
    members.lastElementChild.querySelector("input").focus();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("#manage textarea")) document.getElementById("wish").textContent = target.value;
});
