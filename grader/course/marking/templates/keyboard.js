"use strict";
// Shortcuts, and keys that are typed while the next view is still on its way. Those wait their
// turn, and this script then does what the browser would have done with them.
const isField = (element) => element.matches("textarea, select, input:not([type=checkbox])");
const isPressable = (element) => element.matches("a, button, summary");
const controlOf = (key) =>
  [...document.querySelectorAll("[data-key]")].find(
    (control) => control.dataset.key === (key.length === 1 ? key.toLowerCase() : key),
  );
let typedAhead = 0;

function replace(field, text, start = field.selectionStart, end = field.selectionEnd) {
  field.setRangeText(text, Math.max(start, 0), end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

const moveTo = (field, position) => field.setSelectionRange(position, position);
const reach = (field) => (field.selectionStart === field.selectionEnd ? 1 : 0);
const EDITS = {
  Backspace: (field) => replace(field, "", field.selectionStart - reach(field)),
  Delete: (field) => replace(field, "", field.selectionStart, field.selectionEnd + reach(field)),
  ArrowLeft: (field) => moveTo(field, Math.max(field.selectionStart - reach(field), 0)),
  ArrowRight: (field) => moveTo(field, field.selectionEnd + reach(field)),
  Home: (field) => moveTo(field, 0),
  End: (field) => moveTo(field, field.value.length),
  Enter: (field) => replace(field, "\n"),
  Escape: (field) => field.blur(),
};

// Whether a key leaves the field that has the focus: Enter does, and so does a letter in a number.
function leaves(field, { key, shiftKey }) {
  if (field.form !== markForm()) return false;
  if (key === "Enter") return !shiftKey;
  return field.name === "points" && /^[a-z]$/i.test(key) && controlOf(key) !== undefined;
}

function tab(step) {
  const controls = [...document.querySelectorAll("#mark :is(input, textarea, button, a)")];
  const shown = controls.filter((control) => control.offsetParent);
  shown[shown.indexOf(document.activeElement) + step]?.focus();
}

async function press(event) {
  const { key } = event;
  const focused = document.activeElement;
  if (key === "Tab") return tab(event.shiftKey ? -1 : 1);
  if (isField(focused) && !leaves(focused, event)) {
    return key.length === 1 ? replace(focused, key) : EDITS[key](focused);
  }
  if (key === "Enter" && focused.matches("[data-does]")) return focused.click();
  if (isField(focused)) focused.blur();
  await shortcut(key);
}

async function shortcut(key) {
  const control = controlOf(key);
  const form = markForm();
  if (control?.href) {
    await show(control.href, { isNew: true });
  } else if (control && isField(control)) {
    control.focus();
    const end = control.value.length;
    control.setSelectionRange(control.name === "points" ? 0 : end, end);
  } else if (control) {
    control.click();
  } else if (form && /^[\d.,]$/.test(key) && itemsOf(form).length === 0) {
    await shortcut("p");
    replace(form.elements.points, key);
  }
}

function isOurs(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return false;
  if (typedAhead > 0) return key.length === 1 || key in EDITS || key === "Tab";
  if (isField(target)) return leaves(target, event) || (key === "Escape" && markForm() !== null);
  if (key === " " || (key === "Enter" && isPressable(target))) return false;
  return controlOf(key) !== undefined || (markForm() !== null && key.length === 1);
}

addEventListener("keydown", (event) => {
  if (!isOurs(event)) return;
  event.preventDefault();
  // A key that is held down may rub out a word, but must not mark a whole class.
  if (event.repeat && event.key !== "Backspace") return;
  typedAhead++;
  act(() => press(event));
  actions = actions.then(() => typedAhead--);
});
