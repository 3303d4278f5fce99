// Conveniences on the organiser's round pages. Each page works without them.

function offer(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.hidden = false;
    button.addEventListener("click", () => action(button));
  }
}

offer("[data-print]", () => print());

offer("[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  getSelection().selectAllChildren(source);
  // Browsers keep the clipboard API from plain-http sites, such as a laptop on the lecture room's network.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.textContent);
  else if (!document.execCommand("copy")) return;
  document.getElementById(`${source.id}-status`).textContent = button.dataset.copied;
});

offer("[data-add-group]", () => {
  const rows = document.querySelectorAll(".group-row");
  const last = rows[rows.length - 1];
  if (rows.length >= document.getElementById("id_groups-MAX_NUM_FORMS").value) return;
  last.insertAdjacentHTML("afterend", last.outerHTML.replace(/groups-\d+-/g, `groups-${rows.length}-`));
  const added = last.nextElementSibling;
  for (const input of added.querySelectorAll("input")) input.value = "";
  for (const problem of added.querySelectorAll(".problem")) problem.remove();
  const legend = added.querySelector("legend");
  legend.textContent = legend.textContent.replace(/\d+/, rows.length + 1);
  document.getElementById("id_groups-TOTAL_FORMS").value = rows.length + 1;
  added.querySelector("[type=text]").focus();
});

for (const select of document.querySelectorAll("[data-browser-time-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// While mail is going out, the counts are fetched again until it is done.
async function followMail() {
  const progress = document.querySelector("[data-mail-progress]");
  if (!progress) return;
  const reply = await fetch(location.href).catch(() => null);
  if (reply?.ok) {
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const now = page.querySelector("[data-mail-progress]");
    if (now) progress.textContent = now.textContent;
    else for (const id of ["mail", "people"]) document.getElementById(id)?.replaceWith(page.getElementById(id) ?? "");
  }
  setTimeout(followMail, 2000);
}
setTimeout(followMail, 1000);
