// Comforts for the quiz and feedback pages. Both work without this script.
"use strict";

const all = (selector, within = document) => within.querySelectorAll(selector);
const form = document.getElementById("answers");
const feedback = document.getElementById("feedback");

if (form) {
  for (const input of all("[data-unit]")) {
    const output = input.closest(".field").querySelector("output");
    let timer;
    input.addEventListener("input", () => {
      clearTimeout(timer);
      output.value = "";
      const typed = input.value;
      if (!typed.trim()) return;
      timer = setTimeout(async () => {
        const body = new URLSearchParams({ typed, unit: input.dataset.unit, language: form.language.value });
        const reply = await fetch(form.dataset.readBack, { method: "POST", body });
        if (reply.ok && input.value === typed) output.value = await reply.text();
      }, 400);
    });
  }
  for (const button of all("[data-clear]")) {
    button.hidden = false;
    button.onclick = () => all("input", button.closest(".question")).forEach((input) => (input.checked = false));
  }
  // Back, after a successful sending, must not show one person's answers to the next.
  form.addEventListener("submit", () => sessionStorage.removeItem("sent"));
  addEventListener("pageshow", (event) => {
    const restored = event.persisted || performance.getEntriesByType("navigation")[0].type !== "navigate";
    if (!restored) sessionStorage.removeItem("sent");
    else if (sessionStorage.getItem("sent")) setTimeout(emptyForm);
  });
  for (const button of all("[data-recall-code]")) {
    const code = localStorage.getItem("code-" + button.dataset.recallCode);
    button.hidden = !code;
    button.onclick = () => (form.code.value = code);
  }
}

function emptyForm() {
  all("[type=radio], [type=checkbox]").forEach((input) => (input.checked = false));
  all("[type=text], textarea, output").forEach((input) => (input.value = ""));
}

if (feedback) {
  for (const link of all("[data-hand-over]")) {
    link.onclick = () => (location.replace(link.href), false); // takes this page out of the tab's history
  }
  if ("followPresenter" in feedback.dataset) followPresenter(feedback.dataset.followPresenter);
  sessionStorage.setItem("sent", "yes");
  for (const box of all("[data-remember-code]")) {
    const key = "code-" + box.dataset.rememberCode;
    box.parentElement.hidden = false;
    box.checked = localStorage.getItem(key) === box.value;
    box.onchange = () => (box.checked ? localStorage.setItem(key, box.value) : localStorage.removeItem(key));
  }
}

function followPresenter(revealed) {
  setInterval(async () => {
    const reply = await fetch("revealed/");
    if (reply.ok && (await reply.text()) !== revealed) location.reload();
  }, 2000);
}
