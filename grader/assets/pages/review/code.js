/* global Prism */
/* exported Code */

// A student's code: its colours, the cursor, and the box for a comment on a line.
const Code = (function () {
  // Beyond this, colours would take longer than the page is worth waiting for.
  const longestColoured = 100000;
  const grammars = {
    java: "java", py: "python", sh: "bash", c: "c", h: "cpp", cpp: "cpp", cc: "cpp", cxx: "cpp", hpp: "cpp", hh: "cpp", tpp: "cpp"
  };
  const linesIn = (root) => Array.from(root.querySelectorAll("[data-line]"));

  // Prism only finds the tokens. They go into the page as text, never as markup.
  function colour(file) {
    const grammar = Prism.languages[grammars[file.dataset.file.split(".").pop().toLowerCase()]];
    const lines = linesIn(file);
    const text = lines.map((line) => line.textContent).join("\n");
    if (!grammar || !text || text.length > longestColoured) return;
    lines.forEach((line) => (line.textContent = ""));
    let at = 0;
    const put = (token, type) => {
      if (Array.isArray(token)) return token.forEach((each) => put(each, type));
      if (typeof token !== "string") return put(token.content, token.type);
      token.split("\n").forEach((piece, index) => {
        if (index > 0) at += 1;
        if (!type || type === "punctuation" || type === "operator") return lines[at].append(piece);
        const span = document.createElement("span");
        span.className = `token-${type}`;
        span.textContent = piece;
        lines[at].append(span);
      });
    };
    put(Prism.tokenize(text, grammar));
  }

  const cursor = () => document.querySelector(".source .cursor");

  function putCursor(line) {
    if (cursor()) cursor().classList.remove("cursor");
    if (line) line.classList.add("cursor");
  }

  function isInView(line) {
    const box = line.getBoundingClientRect();
    return box.top >= document.querySelector(".top").getBoundingClientRect().bottom && box.top < innerHeight;
  }

  // The cursor while it is in view, and otherwise the first line that is not above the view.
  function lineAtHand() {
    if (cursor() && isInView(cursor())) return cursor();
    return linesIn(document).find((line) => isInView(line) || line.getBoundingClientRect().top >= innerHeight);
  }

  function goTo(line) {
    if (!line) return;
    putCursor(line);
    line.closest("details").open = true;
    line.scrollIntoView({block: "nearest"});
  }

  function step(by) {
    const lines = linesIn(document);
    const from = lineAtHand();
    goTo(from === cursor() ? lines[lines.indexOf(from) + by] : from);
  }

  function nextFailing() {
    const failing = Array.from(document.querySelectorAll(".source mark"));
    const follows = (line) => cursor().compareDocumentPosition(line) & Node.DOCUMENT_POSITION_FOLLOWING;
    goTo((cursor() && failing.find(follows)) || failing[0]);
  }

  function openComment(line) {
    const form = document.getElementById("line-comment").content.firstElementChild.cloneNode(true);
    form.elements.problem.value = line.closest("[data-problem]").dataset.problem;
    form.elements.file.value = line.closest("[data-file]").dataset.file;
    form.elements.line.value = line.dataset.line;
    let last = line;
    while (last.nextElementSibling && !last.nextElementSibling.matches("[data-line]")) last = last.nextElementSibling;
    if (last.matches("form")) return last.elements.text;
    if (last.matches(".remark")) form.elements.text.defaultValue = last.textContent;
    last.after(form);
    return form.elements.text;
  }

  function comment(line = lineAtHand()) {
    if (!line) return;
    goTo(line);
    const box = openComment(line);
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  }

  // Where the cursor and any open box are, and how to put them back in a new copy of the page.
  function remember() {
    const lines = linesIn(document);
    const at = lines.indexOf(cursor());
    const open = Array.from(document.querySelectorAll(".source form"), (form) => lines.indexOf(lineOf(form)));
    return () => {
      const fresh = linesIn(document);
      putCursor(fresh[at]);
      open.filter((index) => fresh[index]).forEach((index) => openComment(fresh[index]));
    };
  }

  function lineOf(element) {
    let line = element;
    while (!line.matches("[data-line]")) line = line.previousElementSibling;
    return line;
  }

  document.addEventListener("click", (event) => {
    const remark = event.target.closest(".source .remark");
    const line = event.target.closest(".source [data-line]");
    if (remark) return comment(lineOf(remark));
    if (!line) return;
    const gutter = parseFloat(getComputedStyle(line).paddingLeft);
    return event.clientX - line.getBoundingClientRect().left < gutter ? comment(line) : putCursor(line);
  });

  return {colourAll: () => document.querySelectorAll(".file").forEach(colour), step, nextFailing, comment, remember};
})();
