"use strict";
// The form beside an answer or a group: what its controls do, and when it is saved.
const markForm = () => document.getElementById("mark");
const itemsOf = (form) => [...form.querySelectorAll("[name=item]")];
const worth = (item) => Number(item.dataset.points);
const shows = (form, name) => form.querySelector(`[data-shows=${name}]`);
const TYPING_PAUSE = 400;

// Each form that has been changed since it was last saved.
const unsaved = new Set();
// Each save needs the version that the one before it made. Keys do not wait for them.
let saves = Promise.resolve();
let typing;

function save(form, insisted) {
  const done = saves.then(() => unsaved.delete(form) && send(form, insisted));
  saves = done.catch(() => {});
  return done;
}

async function saveAll() {
  await saves;
  for (const form of [...unsaved]) await save(form);
}

async function send(form, insisted) {
  shows(form, "saved").textContent = "Saving…";
  try {
    showSaved(form, await (await post(form, insisted)).json());
  } catch (error) {
    unsaved.add(form);
    shows(form, "saved").textContent = "Not saved";
    error.message = `Not saved. ${error.message}`;
    throw error;
  }
}

function showSaved(form, saved) {
  form.elements.version.value = saved.version;
  for (const [name, text] of Object.entries(saved.shows)) shows(form, name).textContent = text;
  // Another marker may have edited the rubric, and so have changed what full marks are made of.
  for (const item of itemsOf(form)) {
    item.dataset.points = saved.rubric[item.value] ?? 0;
    item.labels[0].lastChild.textContent = (worth(item) > 0 ? "+" : "") + item.dataset.points;
  }
  if (form.elements.full?.value && !unsaved.has(form)) form.elements.points.value = saved.typed;
  form.querySelector("#changed")?.remove();
  problem.hidden = true;
}

function changed(form, delay = 0) {
  unsaved.add(form);
  clearTimeout(typing);
  // Half a decision should not reach a whole group.
  if (form.dataset.saves === "on leaving") return preview(form);
  shows(form, "saved").textContent = "Saving…";
  // A later key may mend what is wrong with this one, so a refusal drops no key.
  typing = setTimeout(() => save(form).catch(report), delay);
}

// Shows what a group's decision would give.
function preview(form) {
  const { accept, points } = form.elements;
  const least = Number(form.dataset.least);
  const typed = accept.checked ? Number(form.dataset.most) : Number(points.value.replace(",", "."));
  shows(form, "points").textContent = Math.max(typed || 0, least);
  shows(form, "saved").textContent = "Not saved yet";
  form.querySelector("#floor").classList.toggle("binds", points.value !== "" && typed < least);
}

function give(form, items, points, { isFull = false } = {}) {
  for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = items.includes(box);
  form.elements.points.value = points;
  setFull(form, isFull);
}

function setFull(form, isFull) {
  if (form.elements.full) form.elements.full.value = isFull ? "yes" : "";
}

const BUTTONS = {
  full(form) {
    const gains = itemsOf(form).filter((item) => worth(item) > 0);
    const sum = gains.reduce((sum, item) => sum + worth(item), 0);
    const addUp = gains.length > 0 && Math.abs(sum - form.dataset.most) < 1e-6;
    give(form, addUp ? gains : [], addUp ? "" : form.dataset.most, { isFull: true });
  },
  zero: (form) => give(form, [], "0"),
  unmark: (form) => give(form, [], ""),
  undecide(form) {
    give(form, [], "");
    form.elements.comment.value = "";
  },
  keep(form) {
    const { accept, points } = form.elements;
    if (accept && !accept.checked && points.value === "") points.value = form.dataset.least;
  },
  reuse(form, button) {
    const comment = form.elements.comment;
    // Words that only served to find the comment give way to it.
    const kept = matches(button, comment.value) ? "" : `${comment.value.trimEnd()}\n`;
    comment.value = kept + button.value;
    offerComments("");
  },
};

const matches = (button, typed) => button.value.toLowerCase().includes(typed.trim().toLowerCase());

function offerComments(typed) {
  const buttons = [...document.querySelectorAll("#comments button")];
  const found = buttons.filter((button) => matches(button, typed));
  for (const button of buttons) button.hidden = found.length > 0 && !found.includes(button);
}

function ticked(item) {
  const { form } = item;
  const points = form.elements.points;
  const onlyDeducts = itemsOf(form).every((each) => worth(each) <= 0);
  if (item.checked && onlyDeducts && points.value === "") points.value = form.dataset.most;
  if (item.checked && worth(item) > 0 && points.value === form.dataset.most) points.value = "";
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-does]");
  if (!button) return;
  BUTTONS[button.dataset.does](button.form, button);
  changed(button.form);
});

addEventListener("input", ({ target }) => {
  const { form, name } = target;
  if (form?.id !== "mark") return;
  if (name === "comment") offerComments(target.value);
  else setFull(form, false);
  if (name === "item") ticked(target);
  if (name === "accept") form.elements.points.value = "";
  if (name === "points" && form.elements.accept) form.elements.accept.checked = false;
  changed(form, target.type === "checkbox" ? 0 : TYPING_PAUSE);
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
