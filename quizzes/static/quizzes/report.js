"use strict";

// If someone has answered since this page was made, a figure may be refused. Ask for a page that holds its own.
async function renew(image) {
  if ((await fetch(image.currentSrc, { method: "HEAD" })).status !== 409) return;
  const page = new URL(location);
  page.searchParams.set("figures", matchMedia(image.previousElementSibling.media).matches ? "narrow" : "wide");
  location.replace(page);
}

let renewing;
for (const image of document.querySelectorAll(".report-section source + img")) {
  const failed = () => (renewing ??= renew(image).finally(() => (renewing = null)));
  image.addEventListener("error", failed);
  if (image.complete && !image.naturalWidth) failed();
}

// The buttons that copy a section of prose. Without this script they stay hidden, and the text can be selected.
for (const button of document.querySelectorAll("[data-copy]")) {
  const actions = button.parentElement;
  const prose = actions.previousElementSibling;
  const status = actions.querySelector("[role=status]");
  actions.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText([...prose.children].map((part) => part.textContent).join("\n\n"));
      status.textContent = button.dataset.done;
    } catch {
      // Browsers offer no clipboard over plain http, as on a ward network.
      getSelection().selectAllChildren(prose);
      status.textContent = document.execCommand("copy") ? button.dataset.done : button.dataset.failed;
    }
  });
}
