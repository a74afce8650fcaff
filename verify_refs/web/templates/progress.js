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

function timeLeft(seconds) {
  if (seconds === null) return "Working…";
  if (seconds < 55) return `About ${Math.ceil(seconds / 5) * 5} seconds left.`;
  const minutes = Math.round(seconds / 60);
  return minutes === 1 ? "About a minute left." : `About ${minutes} minutes left.`;
}

function describe({ queued, held, secondsLeft }) {
  if (queued) return "Waiting for an earlier check to finish.";
  const cause = held.seconds > 1 ? ` ${held.service} limits how often it is asked.` : "";
  return timeLeft(secondsLeft) + cause;
}

async function follow() {
  try {
    const reply = await fetch("progress");
    const progress = reply.ok ? await reply.json() : { finished: true };
    if (progress.finished) return location.reload();
    document.getElementById("tasks").replaceChildren(...progress.tasks.map(row));
    // A screen reader repeats the line each time that it is set.
    if (state.textContent !== describe(progress)) state.textContent = describe(progress);
    setTimeout(follow, 200);
  } catch {
    state.textContent = "verify-refs is no longer running, and must be started again.";
  }
}
follow();
