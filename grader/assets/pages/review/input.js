/* global Code, Page */

// Keys and clicks. A key presses, or goes to, the element that names it in `data-key`.
(function () {
  const all = Page.all;
  const isField = (element) => element.matches("textarea, select, input");
  // Keys pressed while a page is on its way are for that page, so they wait for it.
  let waiting = [];

  function moveCard(by) {
    const cards = all("[data-card]");
    const at = cards.findIndex((card) => card.matches(".current"));
    Page.reveal(cards[at < 0 ? 0 : (at + by + cards.length) % cards.length]);
  }

  const commands = new Map([
    ["j", () => Code.step(1)], ["k", () => Code.step(-1)], ["f", Code.nextFailing], ["c", () => Code.comment()],
    ["Escape", Page.dismiss], [".", () => moveCard(1)], [",", () => moveCard(-1)]]);
  const nobodyLeft = new Map([["n", "is unmarked"], ["p", "is unmarked"], ["l", "needs a look"]]);

  function command(key) {
    const isOurs = (element) => element.dataset.key === key && !element.closest("[data-card]:not(.current)");
    const target = all("[data-key]").find(isOurs);
    if (commands.has(key)) {
      commands.get(key)();
    } else if (target && isField(target)) {
      if (target.closest("details")) target.closest("details").open = true;
      target.focus();
      if (target.matches("input:not([type])")) target.select();
      if (target.matches("textarea")) target.setSelectionRange(target.value.length, target.value.length);
    } else if (target) {
      target.click();
    } else if (nobodyLeft.has(key)) {
      document.getElementById("state").textContent = `Nobody else ${nobodyLeft.get(key)}`;
    }
    return commands.has(key) || Boolean(target);
  }

  function leave(field) {
    const form = field.form;
    if (form && (!form.matches("[data-auto]") || field.hasAttribute("aria-invalid"))) form.reset();
    Page.dismiss();
    field.blur();
  }

  function enter(field) {
    const firstFound = field.id === "search" && document.querySelector("#marks tbody tr:not([hidden]) a");
    if (firstFound) firstFound.click();
    if (!field.form) return field.blur();
    if (field.matches("[type=checkbox]")) return field.click();
    // Leaving the box is not enough: a window that has lost the focus sends no `focusout`.
    const isTypedIn = field.matches(Page.typedIn) && Page.isEdited(field);
    if (isTypedIn || !field.form.matches("[data-auto]") || field.hasAttribute("aria-invalid")) Page.save(field.form);
    field.blur();
  }

  // Whether the key was used. Otherwise it is the browser's.
  function press({key, shiftKey}) {
    const field = document.activeElement;
    if (!isField(field) || (field.matches("[type=checkbox]") && /^\S$/.test(key))) return command(key);
    if (key === "Escape") leave(field);
    if (key === "Enter" && !shiftKey) enter(field);
    return key === "Escape" || (key === "Enter" && !shiftKey);
  }

  // What the browser would have done with a key that had to wait.
  function type({key, shiftKey}) {
    const field = document.activeElement;
    if (key === "Tab" && field.form) {
      const controls = all("input:not([type=hidden]), textarea, select, button", field.closest("aside, main"));
      const shown = controls.filter((control) => control.matches("details:not([open]) *") === false);
      (shown[shown.indexOf(field) + (shiftKey ? -1 : 1)] || field).focus();
    } else if (key === " " && field.matches("[type=checkbox]")) {
      field.click();
    } else if (field.matches("textarea, input:not([type]), #search")) {
      if (key === "Backspace") document.execCommand("delete");
      if (key === "Enter") document.execCommand("insertLineBreak");
      if (Array.from(key).length === 1) document.execCommand("insertText", false, key);
    }
  }

  document.addEventListener("keydown", (event) => {
    const isTyped = event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey);
    if (!isTyped || event.isComposing || document.querySelector("dialog[open]") || /^F\d/.test(event.key)) return;
    const mustWait = waiting.length > 0 || (Page.isBusy() && !isField(document.activeElement));
    if (mustWait) waiting.push(event);
    if (mustWait || press(event)) event.preventDefault();
  });

  document.addEventListener("idle", (event) => {
    if (event.detail.isRefused) waiting = [];
    while (waiting.length > 0 && !Page.isBusy()) {
      const key = waiting.shift();
      if (!press(key)) type(key);
    }
  });

  document.addEventListener("focusout", (event) => {
    const field = event.target;
    if (Page.isSwapping() || !field.matches(Page.typedIn) || !field.form.matches("[data-auto]")) return;
    if (Page.isEdited(field)) Page.saveOnLeaving(field);
    else if (field.form.matches(".line-comment")) setTimeout(() => document.activeElement === field || field.form.remove());
  });

  document.addEventListener("change", (event) => {
    const field = event.target;
    if (field.matches("[data-auto] select, [data-auto] [type=checkbox]")) Page.save(field.form);
    if (field.id !== "only") return;
    const url = new URL(location.href);
    url.searchParams.set("only", field.value);
    url.hash = "";
    Page.visit(url.href);
  });

  document.addEventListener("submit", (event) => {
    if (event.target.getAttribute("method") === "dialog") return;
    event.preventDefault();
    Page.save(event.target, event.submitter);
  });

  document.addEventListener("focusin", (event) => {
    const card = event.target.closest("[data-card]");
    if (card) Page.choose(card);
  });

  document.addEventListener("click", (event) => {
    const card = event.target.closest("[data-card]");
    const link = event.target.closest("a[href]:not([target]):not([href^='#'])");
    if (card) Page.choose(card);
    // By the second half of a double click, the next entry's button may lie under the pointer.
    if (event.detail > 1 && event.target.closest("[data-once] button")) event.preventDefault();
    if (event.target.closest("#help")) document.getElementById("keys").showModal();
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    Page.visit(link.href);
  });
})();
