"use strict";
const state = document.getElementById("state");

function row({ name, done, total }) {
  const label = document.querySelector("template").content.firstElementChild.cloneNode(true);
  const [title, bar, count] = label.children;
  title.textContent = name;
  Object.assign(bar, { max: total || 1, value: done });
  count.textContent = `${done} of ${total}`;
  return label;
}

async function follow() {
  try {
    const reply = await fetch("progress");
    const { finished, tasks } = reply.ok ? await reply.json() : { finished: true };
    if (finished) return location.reload();
    document.getElementById("tasks").replaceChildren(...tasks.map(row));
    const held = tasks.find((task) => task.wait > 1);
    if (held) state.textContent = `${held.name} limits how often it is asked. Going on in ${held.wait} s.`;
    else state.textContent = tasks.length ? "Working…" : "Waiting to start…";
    setTimeout(follow, 120);
  } catch {
    state.textContent = "verify-refs has stopped. Start it again with “verify-refs serve”.";
  }
}
follow();
