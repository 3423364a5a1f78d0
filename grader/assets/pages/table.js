"use strict";

// Sorting and searching for the table of students. The page is complete without it.
(function () {
  const table = document.getElementById("marks");
  const body = table.tBodies[0];
  const headings = Array.from(table.tHead.rows[0].cells);
  const rows = Array.from(body.rows);
  const collator = new Intl.Collator();

  function compare(left, right) {
    const difference = Number(left || -1) - Number(right || -1);
    return Number.isNaN(difference) ? collator.compare(left, right) : difference;
  }

  function sortBy(column) {
    const rising = headings[column].getAttribute("aria-sort") !== "ascending";
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", rising ? "ascending" : "descending");
    const text = (row) => row.cells[column].textContent;
    body.append(...rows.slice().sort((a, b) => compare(text(a), text(b)) * (rising ? 1 : -1)));
  }

  function fold(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  }

  function search(event) {
    const wanted = fold(event.target.value.trim());
    rows.forEach((row) => {
      row.hidden = !Array.from(row.cells).some((cell) => fold(cell.textContent).includes(wanted));
    });
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("count").textContent = `${shown} of ${rows.length}`;
  }

  headings.forEach((heading, column) => {
    heading.querySelector("button").addEventListener("click", () => sortBy(column));
  });
  document.getElementById("search").addEventListener("input", search);
  window.addEventListener("beforeprint", () => {
    document.querySelectorAll("#mistakes details, #look details").forEach((details) => {
      details.open = true;
    });
  });
})();
