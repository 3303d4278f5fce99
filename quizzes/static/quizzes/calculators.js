// htmx swaps in the result. The form itself is never replaced, so that typing is not disturbed:
// its messages and any new blank row are copied over from the page that came back.
const form = document.getElementById("calculator");
const headline = document.getElementById("headline");

function copyNewRows(fresh) {
  const lists = form.querySelectorAll(".rows");
  fresh.querySelectorAll(".rows").forEach((list, index) => {
    const shown = lists[index].querySelectorAll(".row").length;
    lists[index].append(...[...list.querySelectorAll(".row")].slice(shown).map((row) => row.cloneNode(true)));
  });
}

function copyProblems(fresh) {
  form.querySelectorAll(".problem").forEach((problem) => problem.remove());
  for (const control of form.querySelectorAll(".field [name]")) {
    const twin = fresh.elements.namedItem(control.name);
    const problem = twin?.closest(".field").querySelector(".problem");
    if (problem) control.before(problem);
    if (problem && control === document.activeElement) control.scrollIntoView({ block: "nearest" });
    control.closest(".field").classList.toggle("has-problem", Boolean(problem));
    for (const name of ["aria-invalid", "aria-describedby"]) {
      if (twin?.hasAttribute(name)) control.setAttribute(name, twin.getAttribute(name));
      else control.removeAttribute(name);
    }
  }
}

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  const fresh = new DOMParser().parseFromString(detail.xhr.responseText, "text/html").getElementById(form.id);
  copyNewRows(fresh);
  copyProblems(fresh);
  headline.textContent = fresh.querySelector("#headline").textContent;
});

// An old result must not stand beside new numbers.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  form.addEventListener(failure, () => {
    const notice = Object.assign(document.createElement("p"), { className: "notice error" });
    notice.textContent = headline.textContent = form.dataset.unreachable;
    document.getElementById("result").replaceChildren(notice);
  });
}

// On a slow network, typing can begin before htmx is listening.
window.addEventListener("load", () => {
  const changed = (control) => control.value !== control.defaultValue || control.checked !== control.defaultChecked;
  const reselected = (option) => option.selected !== option.defaultSelected;
  if ([...form.querySelectorAll("input")].some(changed) || [...form.querySelectorAll("option")].some(reselected)) {
    htmx.trigger(form, "input");
  }
});
