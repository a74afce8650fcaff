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

const pane = document.getElementById("text");
const textIsBeside = () => pane && getComputedStyle(pane).position === "sticky";

// Scrolls the text's own pane, so that the ledger stays where it is.
function scrollText(mark, then) {
  mark.closest("details").open = true;
  const approach = () => {
    pane.scrollTop += mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 4;
  };
  approach();
  // Again, once the text around the mark is laid out and its height is known.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      approach();
      then?.();
    }),
  );
}

function showInText(mark) {
  scrollText(mark, () => mark.scrollIntoView({ block: "nearest" }));
  highlight(mark);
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
    showInText(target);
    target.focus({ preventScroll: true });
  }
  return target?.matches(".entry, .cite");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const entry = event.target.closest(".entry > summary")?.parentNode;
  if (link && goTo(link.hash.slice(1))) event.preventDefault();
  else if (entry && !entry.open && firstMark(entry) && textIsBeside()) showInText(firstMark(entry));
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
    goTo(location.hash.slice(1));
    const start = firstMark(document.querySelector(".entry.current") ?? entries[0]);
    if (start && textIsBeside()) scrollText(start);
  });
}
