// Keeps a page up to date, and makes forms, copying and shortcuts work. The server draws everything.
"use strict";

const main = () => document.getElementById("main");
const pause = (millis) => new Promise((done) => setTimeout(done, millis));
const scripts = new Map();
let pressed = false;

function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  setTimeout(() => box.textContent === text && box.replaceChildren(), 2500);
}

/** Loads the scripts that a page names in data-needs, once each, then lets them draw. */
async function decorate() {
  for (const name of [...document.querySelectorAll("[data-needs]")].flatMap((part) => part.dataset.needs.split(" "))) {
    if (!scripts.has(name)) {
      scripts.set(name, new Promise((onload) =>
        document.head.append(Object.assign(document.createElement("script"), { src: `/assets/${name}.js`, onload }))));
    }
    await scripts.get(name);
  }
  document.dispatchEvent(new Event("drawn"));
}

/** Fetches the page again and swaps its content, keeping the focus, the scrolling and whatever has hx-preserve. */
async function redraw() {
  const reply = await fetch(location.href, { headers: { "HX-Request": "true" } });
  if (!reply.ok) throw new Error(reply.status);
  const html = await reply.text();
  while (pressed) await pause(50);
  const link = document.activeElement.closest("main a")?.getAttribute("href");
  const scrolled = [...main().querySelectorAll("[id]")].filter((box) => box.scrollLeft).map((box) => [box.id, box.scrollLeft]);
  htmx.swap(main(), html, { swapStyle: "outerHTML", settleDelay: 0 }, { select: "#main" });
  await decorate();
  scrolled.forEach(([id, left]) => document.getElementById(id)?.scrollTo(left, 0));
  if (link) [...main().querySelectorAll("a")].find((a) => a.getAttribute("href") === link)?.focus({ preventScroll: true });
}

/** A hidden tab holds no connection open, since a browser allows only six to one host. */
async function follow() {
  let waiting;
  document.addEventListener("visibilitychange", () => waiting?.abort());
  while (main()?.dataset.follows) {
    try {
      const { follows, changes } = main().dataset;
      waiting = new AbortController();
      if (follows === "timer") await pause(1500);
      else if (!document.hidden) await fetch(`${changes}?after=${follows}`, { signal: waiting.signal });
      // Nothing moves under a selection, or under a refusal that is being read.
      if (!document.hidden && document.getSelection().type !== "Range" && !main().querySelector("form:focus-within .refusal")) await redraw();
      document.body.classList.remove("offline");
      await pause(500);
    } catch (failure) {
      document.body.classList.toggle("offline", failure.name !== "AbortError");
      await pause(failure.name === "AbortError" ? 0 : 3000);
    }
  }
}

document.addEventListener("htmx:afterRequest", async ({ detail: { elt: form, xhr, successful } }) => {
  if (!form.matches("form") || xhr.getResponseHeader("HX-Redirect")) return;
  if (xhr.getResponseHeader("X-Refused")) {
    const revision = xhr.getResponseHeader("X-Revision");
    if (revision && form.elements.expected_revision) form.elements.expected_revision.value = revision;
    return form.querySelector(".answer").scrollIntoView({ block: "nearest" });
  }
  if (!successful) return toast("The hub did not answer. Nothing is lost: send it again.");
  if (!form.elements.request_id) return; // Not a command: its answer is beneath it.
  form.reset();
  form.elements.request_id.value = `form_${crypto.getRandomValues(new Uint32Array(4)).join("")}`;
  const dialog = document.getElementById("shown-once");
  if (xhr.getResponseHeader("HX-Retarget")) dialog.showModal();
  else toast("Done");
  await redraw();
});

document.addEventListener("close", (event) => event.target.replaceChildren(), true);
document.addEventListener("pointerdown", () => (pressed = true));
["pointerup", "pointercancel", "contextmenu", "change"].forEach((name) =>
  document.addEventListener(name, () => setTimeout(() => (pressed = false))));

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-close]")) target.closest("dialog")?.close();
  if (target.matches("[data-copy]")) {
    const text = target.closest(".copyable").querySelector("pre");
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(text.textContent);
      target.textContent = "Copied";
    } else {
      document.getSelection().selectAllChildren(text);
    }
  }
});

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey;
  if (event.target.matches("input, textarea, select")) {
    // With two buttons, such as Approve and Return, a shortcut must not choose.
    const buttons = event.target.form?.querySelectorAll("button:not([type=button])") ?? [];
    if (modified && event.key === "Enter" && buttons.length === 1 && !buttons[0].name) buttons[0].click();
  } else if (!modified && !event.altKey) {
    const control = [...document.querySelectorAll("[data-key]")].find((it) => it.dataset.key === event.key);
    if (control) {
      event.preventDefault();
      control.matches("a") ? control.click() : control.focus();
    }
  }
});

decorate();
follow();
