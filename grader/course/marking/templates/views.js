"use strict";
// The server renders every view. This script swaps them in, sends their forms and shows refusals.
const problem = document.getElementById("problem");
const insist = document.getElementById("insist");

// Actions run one at a time, so that keys typed ahead reach the answers that they were meant for.
let actions = Promise.resolve();
let round = 0;
const openPanels = new Map();
let panelLoads = new AbortController();
// The refusal that is on show.
let refusal;

function act(action) {
  const queuedIn = round;
  actions = actions.then(() => queuedIn === round && action()).catch((error) => {
    // What was typed ahead was meant for a view that has not come.
    round++;
    report(error);
  });
}

function report(error) {
  refusal = error;
  problem.firstChild.textContent = error.message;
  document.getElementById("theirs").textContent = error.theirs ?? "";
  insist.hidden = !error.fields;
  insist.textContent = error.button ?? "";
  problem.hidden = false;
}

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("grader mark is not running. Start it again, and open the address it prints.");
  });
  if (response.status === 409) {
    const objection = await response.json();
    throw Object.assign(new Error(objection.problem), objection);
  }
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// `insisted` are the fields with which the marker has overruled the server's objections.
function post(form, insisted = {}) {
  const body = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(insisted)) body.set(name, value);
  return ask(form.action, { method: "POST", body }).catch((error) => {
    throw Object.assign(error, { form, insisted });
  });
}

async function submit(form, insisted) {
  await saveAll();
  await post(form, insisted);
  await reload();
}

async function show(address, { isNew }) {
  await saveAll();
  const response = await ask(address);
  // A browser keeps few connections open, and a long PDF would hold one.
  panelLoads.abort();
  panelLoads = new AbortController();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const panel of document.querySelectorAll("details.panel")) {
    openPanels.set(panel.id, panel.open);
  }
  const view = page.getElementById("view");
  for (const panel of view.querySelectorAll("details.panel")) {
    panel.open = openPanels.get(panel.id) ?? panel.open;
  }
  document.getElementById("view").replaceWith(view);
  document.title = page.title;
  problem.hidden = true;
  if (isNew) {
    history.pushState(null, "", view.dataset.address);
    scrollTo(0, 0);
    const { hash } = new URL(address);
    if (hash) document.querySelector(hash)?.scrollIntoView();
  }
  view.focus({ preventScroll: true });
  loadPanels();
}

const reload = () => show(location.href, { isNew: false });

function loadPanels() {
  for (const panel of document.querySelectorAll("div[data-load], [data-load][open]")) {
    const content = panel.lastElementChild;
    ask(panel.dataset.load, { signal: panelLoads.signal })
      .then(async (response) => (content.innerHTML = await response.text()))
      .catch((error) => (content.textContent = error.message));
    delete panel.dataset.load;
  }
}

addEventListener("click", (event) => {
  const control = event.target.closest("a, button, summary");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // Otherwise Enter would press it again, and not go on.
  if (event.detail > 0 || control.dataset.does) control.blur();
  if (control.href && !control.hasAttribute("download")) {
    event.preventDefault();
    act(() => show(control.href, { isNew: true }));
  }
});

addEventListener("change", ({ target }) => {
  if (target.form?.id === "marker") target.form.requestSubmit();
});

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.id !== "mark") act(() => submit(event.target));
});

// The marker insists on what was refused, and not on whatever they type after it.
addEventListener("input", ({ target }) => {
  if (target.form === refusal?.form && target.form.id !== "mark") problem.hidden = true;
});

insist.addEventListener("click", () => {
  const { form, insisted, fields } = refusal;
  const send = form.id === "mark" ? save : submit;
  act(() => send(form, { ...insisted, ...fields }));
});
document.getElementById("yield").addEventListener("click", () => {
  unsaved.clear();
  act(reload);
});
addEventListener("toggle", loadPanels, { capture: true });
addEventListener("popstate", () => act(reload));
// The address of "the next answer" gives way to that of the answer.
history.replaceState(null, "", document.getElementById("view").dataset.address + location.hash);
loadPanels();
