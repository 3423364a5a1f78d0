"use strict";

// Sorting and searching for the table of students. The page is complete without it.
function setUpTable() {
  const table = document.getElementById("marks");
  if (!table) return;
  const body = table.tBodies[0];
  const headings = Array.from(table.tHead.rows[0].cells);
  const rows = Array.from(body.rows);
  const box = document.getElementById("search");
  const collator = new Intl.Collator();
  // It is kept with the page's entry in the history, so Back finds the table as it was left.
  const view = Object.assign({search: "", column: -1, rising: true}, (history.state || {}).table);

  function remember() {
    history.replaceState(Object.assign({}, history.state, {table: view}), "");
  }

  function sort() {
    if (!headings[view.column]) return;
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[view.column].setAttribute("aria-sort", view.rising ? "ascending" : "descending");
    const keyed = rows.map((row) => {
      const text = row.cells[view.column].textContent;
      return {row, text, number: Number(text.replace("−", "-"))};
    });
    const byNumber = keyed.every((each) => !Number.isNaN(each.number));
    const compare = (a, b) => (byNumber ? a.number - b.number : 0) || collator.compare(a.text, b.text);
    keyed.sort((a, b) => compare(a, b) * (view.rising ? 1 : -1)).forEach((each) => body.append(each.row));
  }

  function fold(text) {
    return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  }

  function search() {
    const words = fold(view.search).split(/[\s,]+/);
    rows.forEach((row) => {
      const terms = fold(row.dataset.terms);
      row.hidden = !words.every((word) => terms.includes(word));
    });
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("count").textContent = view.search ? `${shown} of ${rows.length}` : "";
  }

  headings.forEach((heading, column) => {
    // Browsers do not print a button again at the top of each page, so a copy of its text is printed.
    const printed = document.createElement("span");
    printed.className = "printed";
    printed.append(...heading.cloneNode(true).childNodes);
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button, printed);
    button.addEventListener("click", () => {
      view.rising = view.column !== column || !view.rising;
      view.column = column;
      sort();
      remember();
    });
  });
  // A link to a section makes an entry of its own.
  window.onhashchange = remember;
  box.value = view.search;
  box.addEventListener("input", () => {
    view.search = box.value;
    search();
    remember();
  });
  sort();
  if (view.search) search();
}

setUpTable();

// For browsers whose style sheets cannot open a fold.
window.addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open) => closed.forEach((details) => (details.open = open));
  setOpen(true);
  window.addEventListener("afterprint", () => setOpen(false), {once: true});
});
