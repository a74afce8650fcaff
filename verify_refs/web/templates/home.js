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

function complain(message, notice = complaint) {
  notice.textContent = message;
  notice.hidden = false;
}

const pageOf = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");

// Forms are sent without leaving the page, which would lose the chosen files and the pasted text.
async function send(event) {
  event.preventDefault();
  const { target: sent, submitter } = event;
  const fields = new FormData(sent, submitter);
  const notice = sent.querySelector("[role=alert]") ?? complaint;
  const label = submitter.textContent;
  Object.assign(submitter, { disabled: true, textContent: "One moment…" });
  notice.hidden = true;
  try {
    const reply = await fetch(sent.action, { method: "POST", body: sent === form ? fields : new URLSearchParams(fields) });
    if (reply.ok) return reply;
    const { body } = await pageOf(reply);
    complain((body.querySelector("[role=alert]") ?? body).textContent, notice);
  } catch {
    const moved = sent === form && chosen.length ? "A file has changed since you chose it, so choose it again; or " : "";
    complain(`${moved}verify-refs is no longer running, and must be started again.`, notice);
  } finally {
    Object.assign(submitter, { disabled: false, textContent: label });
  }
}

function replaceFrom(page, id) {
  const [shown, fresh] = [document, page].map((one) => one.getElementById(id));
  if (fresh && !shown.isEqualNode(fresh)) shown.replaceWith(fresh);
}

async function followChecks() {
  const reply = await fetch(location.pathname).catch(() => null);
  if (reply?.ok) replaceFrom(await pageOf(reply), "checks");
}
setInterval(() => document.querySelector("#checks .pending") && followChecks(), 2000);

input.addEventListener("change", () => choose([...chosen, ...input.files]));
addEventListener("pageshow", ({ persisted }) => persisted && followChecks());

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

async function startCheck(event) {
  event.preventDefault();
  const text = form.elements.text.value.trim();
  const size = chosen.reduce((sum, file) => sum + file.size + 500, new Blob([text]).size);
  if (!chosen.length && !text) return complain("Choose a file, or paste some text.");
  if (size > form.dataset.mostBytes) return complain(form.dataset.tooLarge);
  const reply = await send(event);
  if (!reply) return;
  // Back must find the form empty, or the next drop would check this one's files too.
  form.reset();
  choose([]);
  location.assign(reply.url);
}

addEventListener("submit", async (event) => {
  if (event.target === form) return startCheck(event);
  const reply = await send(event);
  if (reply) replaceFrom(await pageOf(reply), event.target.id || "checks");
});
