// The projector. Its buttons work without this script, which adds the keys, the rising count and full screen.
"use strict";

const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " "];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];
const POLL_MS = 1500;
const DOUBLE_PRESS_MS = 700;
const SMALLEST_FIT = 0.4;

const find = (selector) => document.querySelector(selector);
let busy = false;
let shownAt = 0;

// Only the stage is replaced, because loading a page would leave full screen.
async function show(request) {
  busy = true;
  try {
    const reply = await fetch(location.pathname, request);
    if (reply.status >= 500) throw new Error(reply.statusText);
    const stage = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("stage");
    if (!stage) return location.reload(); // logged out, or no longer a live round
    document.adoptNode(stage);
    await Promise.allSettled([...stage.querySelectorAll("img")].map((image) => image.decode()));
    find("#stage").replaceWith(stage);
    prepare();
  } catch {
    find("#offline").hidden = false;
  } finally {
    busy = false;
  }
}

function prepare() {
  shownAt = performance.now();
  find("[data-full-screen]").hidden = !document.fullscreenEnabled;
  find("[data-full-screen]").onclick = toggleFullScreen;
  find("main").focus();
  fit();
}

function fit() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    const overflows = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.04) {
      box.style.setProperty("--fit", scale);
      if (!overflows()) break;
    }
    if (overflows()) box.tabIndex = 0;
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
  find("main").focus();
}

async function poll() {
  const count = find("[data-count]");
  if (!count || busy) return;
  const reply = await fetch(count.dataset.count).catch(() => null);
  const text = reply?.ok && (await reply.text().catch(() => null));
  if (!count.isConnected || busy) return;
  find("#offline").hidden = Boolean(text);
  if (!text) return;
  if (reply.headers.get("Round-Open") !== count.dataset.open) show();
  else if (count.textContent !== text) count.textContent = text;
}

addEventListener("submit", (event) => {
  event.preventDefault();
  const hasty = "deliberate" in event.submitter.dataset && performance.now() - shownAt < DOUBLE_PRESS_MS;
  if (!busy && !hasty) show({ method: "POST", body: new FormData(event.target, event.submitter) });
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.matches("button")) return;
  if (event.target.matches("[data-fit]") && ["ArrowUp", "ArrowDown"].includes(event.key)) return; // scrolls it
  let action;
  if (FORWARD.includes(event.key)) action = "[data-forward]";
  else if (BACK.includes(event.key)) action = "[data-back]";
  else if (event.key.toLowerCase() === "f") action = "[data-full-screen]";
  else return;
  event.preventDefault();
  if (!event.repeat) find(action).click(); // a key held down must not run through the truths
});

addEventListener("resize", fit);
setInterval(poll, POLL_MS);
prepare();
