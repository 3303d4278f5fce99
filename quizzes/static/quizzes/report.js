"use strict";

// The buttons that copy a section of prose. Without this script they stay hidden, and the text can be selected.
for (const button of document.querySelectorAll("[data-copy]")) {
  const actions = button.parentElement;
  const prose = button.closest("section").querySelector(".blocks");
  const status = actions.querySelector("[role=status]");
  actions.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText([...prose.children].map((part) => part.textContent).join("\n\n"));
      status.textContent = button.dataset.done;
    } catch {
      // Browsers offer no clipboard over plain http, as on a ward network.
      unfold(prose);
      getSelection().selectAllChildren(prose);
      status.textContent = document.execCommand("copy") ? button.dataset.done : button.dataset.failed;
    }
  });
}

function unfold(element) {
  const fold = element?.closest(".fold");
  if (fold) fold.open = true;
}

// A link to a folded section opens it.
function unfoldLinked() {
  const target = document.getElementById(location.hash.slice(1));
  unfold(target?.matches(".to-paste") ? target.querySelector(".blocks") : target);
}
unfoldLinked();
addEventListener("hashchange", unfoldLinked);

// Paper shows everything, so printing opens each fold, and closes it again afterwards.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".fold:not([open])");
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});

// A browser waits only briefly for figures that it has not fetched, so the button and the shortcut fetch them first.
const printButton = document.querySelector("[data-print]");
async function printWithFigures() {
  printButton.disabled = true;
  await Promise.allSettled([...document.images].map((image) => ((image.loading = "eager"), image.decode())));
  printButton.disabled = false;
  print();
}
if (printButton) {
  printButton.hidden = false;
  printButton.addEventListener("click", printWithFigures);
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    printWithFigures();
  });
}
