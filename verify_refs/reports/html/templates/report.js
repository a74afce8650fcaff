"use strict";
const filters = document.getElementById("filters");
const entries = [...document.querySelectorAll(".entry")];
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
let entryWords;

function applyFilters() {
  const { standing, kind, words, shown } = filters.elements;
  const wanted = fold(words.value).split(/\s+/).filter(Boolean);
  if (wanted.length) entryWords ??= entries.map((entry) => fold(entry.firstElementChild.textContent));
  const counts = new Map();
  let total = 0;
  entries.forEach((entry, place) => {
    const fits =
      (!standing.value || entry.classList.contains(standing.value)) &&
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

// Scrolls the text alone when it has a pane of its own, so that the ledger stays where it is.
function showInText(mark, mayScrollPage) {
  const pane = document.getElementById("text");
  mark.closest("details").open = true;
  if (getComputedStyle(pane).position !== "sticky") {
    if (mayScrollPage) mark.scrollIntoView({ block: "center" });
    return;
  }
  const approach = () => {
    pane.scrollTop += mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 4;
  };
  approach();
  requestAnimationFrame(() => requestAnimationFrame(approach)); // again, now that the text around it is laid out
}

const firstMark = (entry) => document.getElementById(`m${entry.id.slice(1)}-0`);

function goTo(id) {
  const target = document.getElementById(id);
  if (target?.matches(".entry")) {
    if (target.matches(".filtered")) {
      filters.reset();
      applyFilters();
    }
    target.open = true;
    target.scrollIntoView({ block: "nearest" });
    target.firstElementChild.focus({ preventScroll: true });
    highlight(target);
  } else if (target?.matches(".cite")) {
    showInText(target, true);
    target.focus({ preventScroll: true });
    highlight(target);
  }
  return target?.matches(".entry, .cite");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const entry = event.target.closest(".entry > summary")?.parentNode;
  if (link && goTo(link.hash.slice(1))) event.preventDefault();
  else if (entry && !entry.open && firstMark(entry)) {
    showInText(firstMark(entry), false);
    highlight(firstMark(entry));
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
  goTo(location.hash.slice(1));
  const start = firstMark(document.querySelector(".entry.current") ?? entries[0]);
  if (start) showInText(start, false);
}
