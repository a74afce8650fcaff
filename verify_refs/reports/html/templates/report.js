"use strict";
const filters = document.getElementById("filters");
const entries = [...document.querySelectorAll(".entry")];
// Only letters and digits count, so apostrophes and a hyphen at a line's end make no difference.
const fold = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]|\p{Lm}/gu, "").toLowerCase();
let entryWords;

function applyFilters() {
  const { status, kind, words, shown } = filters.elements;
  const wanted = words.value.split(/\s+/).map(fold).filter(Boolean);
  if (wanted.length) entryWords ??= entries.map((entry) => fold(entry.firstElementChild.textContent + (entry.dataset.paths ?? "")));
  const counts = new Map();
  let total = 0;
  entries.forEach((entry, place) => {
    const fits =
      (!status.value || entry.classList.contains(status.value)) &&
      (!kind.value || entry.dataset.kind === kind.value) &&
      wanted.every((word) => entryWords[place].includes(word));
    entry.classList.toggle("filtered", !fits);
    counts.set(entry.parentNode, (counts.get(entry.parentNode) ?? 0) + fits);
    total += fits;
  });
  for (const [batch, count] of counts) {
    batch.classList.toggle("filtered", !count);
    batch.classList.toggle("sparse", count < 3 && total < 200);
  }
  shown.value = total < entries.length ? `Showing ${total} of ${entries.length}.` : "";
}

function highlight(...elements) {
  for (const element of document.querySelectorAll(".current")) element.classList.remove("current");
  for (const element of elements) element?.classList.add("current");
}

const pane = document.getElementById("text");
const textIsBeside = () => pane && getComputedStyle(pane).position === "sticky";

const STEADY_FRAMES = 3;
const MOST_FRAMES = 60;
const pendingFrames = new Map();

// What is out of sight has a guessed height until it is laid out, so one scroll can miss. This repeats until it holds.
function settle(target, scroll) {
  const scroller = textIsBeside() && pane.contains(target) ? pane : window;
  cancelAnimationFrame(pendingFrames.get(scroller));
  let lastTop, steady = 0, frames = 0;
  (function again() {
    const { top } = target.getBoundingClientRect();
    steady = top === lastTop ? steady + 1 : 0;
    lastTop = top;
    scroll();
    if (steady < STEADY_FRAMES && ++frames < MOST_FRAMES) pendingFrames.set(scroller, requestAnimationFrame(again));
  })();
}

// Scrolls the text's own pane, so that the ledger stays where it is.
function scrollPane(mark) {
  pane.scrollTop += mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 4;
}

function showInText(mark) {
  mark.closest("details").open = true;
  highlight(mark);
  settle(mark, () => {
    if (textIsBeside()) scrollPane(mark);
    mark.scrollIntoView({ block: textIsBeside() ? "nearest" : "center" });
  });
}

function showEntry(entry) {
  if (entry.matches(".filtered")) {
    filters.reset();
    applyFilters();
  }
  entry.open = true;
  highlight(entry);
  entry.firstElementChild.focus({ preventScroll: true });
  settle(entry, () => entry.scrollIntoView({ block: entry.offsetHeight < innerHeight ? "nearest" : "start" }));
}

function show(target) {
  if (target.matches(".entry")) return showEntry(target);
  if (target.matches(".cite")) showInText(target);
  else settle(target, () => target.scrollIntoView());
  if (!target.matches("a, [tabindex]")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// A jump is a step in the history. The browser restores the page's position on Back, and we the pane's.
function jumpTo(target) {
  history.replaceState({ pane: pane?.scrollTop }, "");
  history.pushState(null, "", `#${target.id}`);
  show(target);
}

const named = (hash) => hash && document.getElementById(hash.slice(1));
const gravestMark = (entry) => named(entry.querySelector(".place")?.hash);

addEventListener("popstate", ({ state }) => {
  pendingFrames.forEach((frame) => cancelAnimationFrame(frame));
  highlight();
  if (state && pane) pane.scrollTop = state.pane;
  else if (!state && named(location.hash)) show(named(location.hash));
});

document.addEventListener("click", (event) => {
  const target = named(event.target.closest("a[href^='#']")?.hash);
  const entry = event.target.closest(".entry > summary")?.parentNode;
  if (target) {
    event.preventDefault();
    jumpTo(target);
  } else if (entry) {
    const mark = gravestMark(entry);
    const staysOpen = entry.open && entry.matches(".stays-open");
    if (staysOpen) event.preventDefault();
    if (mark && textIsBeside() && (staysOpen || !entry.open)) showInText(mark);
    else if (mark && staysOpen) jumpTo(mark);
  }
});

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = entries.filter((entry) => !entry.open);
  for (const entry of openedForPrint) entry.open = true;
});
addEventListener("afterprint", () => {
  for (const entry of openedForPrint) entry.open = false;
});

if (filters) {
  filters.hidden = false;
  filters.addEventListener("input", applyFilters);
  filters.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("load", () => {
    const target = named(location.hash);
    const start = gravestMark(target && target.matches(".entry") ? target : entries[0]);
    if (start && textIsBeside()) settle(start, () => scrollPane(start));
    if (target) show(target);
  });
}
