"use strict";
const students = document.getElementById("students");
const search = students.querySelector("input");
const rows = [...students.querySelector("tbody").rows];
const scroller = students.querySelector(".scrolls");
const headings = [...document.querySelectorAll(".sortable thead th")];
const folds = [...document.querySelectorAll("details")];
const alphabet = new Intl.Collator(undefined, { numeric: true });

// Typing "zoe" should find Zoë, "soren" Søren, and "obrien" O'Brien.
const sameLetter = new Intl.Collator("en", { sensitivity: "base" }).compare;
const SPELLINGS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe"];
const spelling = (letter) => SPELLINGS.find((each) => sameLetter(each, letter) === 0) ?? letter;
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'‘’ʻʼ-]/gu, "")
    // On the way through capitals, ß becomes ss and ı becomes i.
    .toUpperCase()
    .toLowerCase()
    .replace(/[^ -~]/gu, spelling);
const searchable = rows.map((row) =>
  plain([0, 2, 3].map((column) => row.cells[column].textContent).join(" ")),
);

function filter() {
  const words = plain(search.value).split(/[\s,]+/);
  rows.forEach((row, i) => {
    row.hidden = !words.every((word) => searchable[i].includes(word));
  });
  const shown = rows.filter((row) => !row.hidden).length;
  students.querySelector("output").value = `${shown} of ${rows.length} shown`;
}

function sortBy(heading, order) {
  const table = heading.closest("table");
  const direction = order === "ascending" ? 1 : -1;
  const compare = heading.classList.contains("number") ? (a, b) => a - b : alphabet.compare;
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return [cell.dataset.key ?? cell.textContent, row];
  });
  // A missing score is not a zero, so it comes last in both directions.
  keyed.sort(([a], [b]) => (a === "") - (b === "") || direction * compare(a, b));
  // Moving rows one by one inside a laid-out table is slow in a large class.
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...keyed.map(([, row]) => row));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
}

// A page opened as a file is loaded anew on the way back from a report.
function remember() {
  const view = {
    search: search.value,
    orders: headings.map((heading) => heading.getAttribute("aria-sort")),
    open: folds.map((fold) => fold.open),
    page: [scrollX, scrollY],
    table: [scroller.scrollLeft, scroller.scrollTop],
  };
  sessionStorage.setItem(location.pathname, JSON.stringify(view));
}

function recall() {
  const view = JSON.parse(sessionStorage.getItem(location.pathname));
  if (!view?.page) return;
  search.value = view.search;
  filter();
  headings.forEach((heading, i) => view.orders[i] && sortBy(heading, view.orders[i]));
  folds.forEach((fold, i) => (fold.open = view.open[i]));
  scrollTo(...view.page);
  scroller.scrollTo(...view.table);
}

search.addEventListener("input", filter);
for (const heading of headings) {
  heading.querySelector("button").addEventListener("click", () => {
    const isAscending = heading.getAttribute("aria-sort") === "ascending";
    sortBy(heading, isAscending ? "descending" : "ascending");
  });
}
addEventListener("pagehide", remember);
history.scrollRestoration = "manual";
filter();
// Any earlier, and the browser would then scroll to the section that the address names.
addEventListener("pageshow", recall);
