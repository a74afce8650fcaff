"use strict";
const form = document.getElementById("upload");
const input = form.elements.files;
const drop = document.getElementById("drop");
const complaint = document.getElementById("complaint");
let chosen = [];

function choose(files) {
  chosen = files;
  const transfer = new DataTransfer();
  const rows = files.map((file) => {
    transfer.items.add(file);
    const remove = Object.assign(document.createElement("button"), { type: "button", textContent: "Remove" });
    remove.ariaLabel = `Remove ${file.name}`;
    remove.onclick = () => choose(chosen.filter((other) => other !== file));
    const row = document.createElement("li");
    row.append(file.name, remove);
    return row;
  });
  input.files = transfer.files;
  document.getElementById("chosen").replaceChildren(...rows);
  complaint.hidden = true;
}

function complain(message) {
  complaint.textContent = message;
  complaint.hidden = false;
}

input.addEventListener("change", () => choose([...chosen, ...input.files]));
addEventListener("pageshow", () => choose([...input.files]));

// Anywhere on the page, since a near miss would otherwise make the browser leave it to show the file.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  drop.classList.add("over");
});
addEventListener("dragleave", () => drop.classList.remove("over"));
addEventListener("drop", (event) => {
  drop.classList.remove("over");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    complain("Drop the files in that folder, rather than the folder itself.");
  } else choose([...chosen, ...event.dataTransfer.files]);
});

form.addEventListener("submit", (event) => {
  const text = form.elements.text.value.trim();
  const size = chosen.reduce((sum, file) => sum + file.size + 500, new Blob([text]).size);
  if (!chosen.length && !text) complain("Choose a file, or paste some text.");
  else if (size > form.dataset.mostBytes) complain(form.dataset.tooLarge);
  else return;
  event.preventDefault();
});
