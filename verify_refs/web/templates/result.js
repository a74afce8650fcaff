
const dialog = document.getElementById("sign-off");
document.addEventListener("click", ({ target }) => {
  const entry = target.closest(".entry");
  if (!entry || !target.matches("button")) return;
  // The page that the form leads back to opens at this entry.
  for (const form of [dialog.firstElementChild, document.getElementById("revoke")]) {
    form.action = `sign-off#${entry.id}`;
  }
  if (target.dataset.sign) {
    const { key, by, reason } = dialog.firstElementChild.elements;
    key.value = target.dataset.sign;
    dialog.querySelector(".cited").textContent = entry.querySelector(".cited").textContent;
    const despite = document.getElementById("despite");
    despite.lastElementChild.textContent = target.dataset.despite;
    despite.hidden = !target.dataset.despite;
    dialog.showModal();
    (by.value ? reason : by).focus();
  }
});
