/* global Code, setUpTable */
/* exported Page */

// Fetches pages and saves changes, strictly one after another, and keeps what is being typed.
const Page = (function () {
  const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
  const typedIn = "form textarea, form input:not([type])";
  const tasks = [];
  let shownUrl = location.href;
  let isSwapping = false;
  let pointerUp = Promise.resolve();
  let status = {};
  // Why a box's text was not saved, by its key. Each stands until that box is saved or dropped.
  const refusals = new Map();
  let otherRefusal = "";
  let refusedForm = null;
  let lastDone = "";

  function setBanner(id, text) {
    const banner = document.getElementById(id);
    if (!banner) return;
    banner.textContent = text;
    banner.hidden = !text;
  }

  function stateText() {
    if (refusals.size > 0 || otherRefusal) return "Not saved";
    if (tasks.some((task) => task.saves)) return "Saving…";
    if (all(typedIn).some(isEdited)) return "Not saved yet";
    return status.gone || status.fault ? "" : status.behind ? "Saved; updating gradebooks…" : "All saved";
  }

  function showStatus(next = status) {
    status = next;
    for (const [key] of refusals) {
      const field = controlAt(key);
      if (!field || !isEdited(field)) refusals.delete(key);
      if (field) field.ariaInvalid = refusals.has(key) ? "true" : null;
    }
    const state = document.getElementById("state");
    if (state) state.textContent = stateText();
    if (state) state.classList.toggle("unsaved", state.textContent === "Not saved");
    const reasons = [...Array.from(refusals.values(), (refusal) => refusal.message), otherRefusal];
    setBanner("refusal", reasons.filter(Boolean).join("\n"));
    setBanner("done", lastDone);
    setBanner("fault", status.gone ? "The review has ended. Start `assay review` again, and open its new address."
      : status.fault ? `The gradebooks are not up to date: ${status.fault}` : "");
  }

  // A refusal drops whatever was to follow, so that nobody moves on from a mark that was not saved.
  async function runTasks() {
    document.documentElement.setAttribute("aria-busy", "true");
    let isRefused = false;
    while (tasks.length > 0) {
      try {
        await tasks[0].run();
      } catch (error) {
        isRefused = true;
        const message = error instanceof TypeError ? "Not done: the review does not answer." : error.message;
        if (!error.isShownAtField) otherRefusal = `${message} (Esc dismisses this.)`;
        tasks.splice(1, tasks.length, ...tasks.slice(1).filter((task) => task.saves || task.goesBack));
      }
      tasks.shift();
      showStatus();
    }
    document.documentElement.removeAttribute("aria-busy");
    document.dispatchEvent(new CustomEvent("idle", {detail: {isRefused}}));
  }

  function enqueue(task) {
    if (tasks.push(task) === 1) runTasks();
    showStatus();
  }

  // Gives the error that stops the task.
  function refuse(field, message, isConflict = false) {
    refusals.set(keyOf(field), {message, isConflict, value: field.value});
    for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    return Object.assign(new Error(message), {isShownAtField: true});
  }

  function dismiss() {
    otherRefusal = "";
    showStatus();
  }

  // Names a control in every copy of a page.
  function keyOf(control) {
    if (!control.form) return null;
    const hidden = all("input[type=hidden]:not([data-varies])", control.form).map((input) => input.value);
    return JSON.stringify([hidden, Array.from(control.form.elements).indexOf(control)]);
  }

  const controlAt = (key) => all("form :is(input, textarea, select, button)").find((each) => keyOf(each) === key);
  const isEdited = (field) => field.value !== field.defaultValue;

  function choose(card) {
    all("[data-card].current").forEach((each) => each.classList.remove("current"));
    if (card) card.classList.add("current");
  }

  function reveal(card) {
    choose(card);
    if (!card) return;
    card.scrollIntoView({block: "nearest"});
    const isBeside = getComputedStyle(card.parentElement).position === "sticky";
    const problem = isBeside && document.getElementById(card.dataset.anchor);
    if (problem) problem.scrollIntoView();
  }

  function decorate() {
    Code.colourAll();
    showStatus();
    const top = document.querySelector(".top");
    if (top) document.documentElement.style.setProperty("--top", `${top.offsetHeight}px`);
  }

  async function fetchPage(url) {
    const reply = await fetch(url);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (!reply.ok) throw new Error((page.getElementById("cause") || page.body).textContent);
    // A click that has begun must end on the element on which it did.
    await pointerUp;
    return page;
  }

  function swap(page) {
    isSwapping = true;
    document.title = page.title;
    document.body.replaceWith(page.body);
    isSwapping = false;
    setUpTable();
    decorate();
  }

  // Shows the page as it now is, with the marker's place and drafts as they were.
  async function refresh(ownKeys = []) {
    const page = await fetchPage(shownUrl);
    const focused = document.activeElement;
    const [focusKey, start, end] = [keyOf(focused), focused.selectionStart, focused.selectionEnd];
    const drafts = all(typedIn).filter(isEdited).map((field) => [keyOf(field), field.value]);
    const bases = new Map(all(typedIn).filter(isEdited).map((field) => [keyOf(field), field.defaultValue]));
    const standing = Array.from(refusals);
    const choices = all("form:not([data-auto]) select").map((field) => [keyOf(field), field.value]);
    const folds = all("[data-fold][open]").map((fold) => fold.dataset.fold);
    const current = all("[data-card].current").map((card) => card.dataset.card);
    const [pageTop, panelTop] = [scrollY, all("aside").map((panel) => panel.scrollTop)[0]];
    const restoreCode = Code.remember();
    swap(page);
    restoreCode();
    all("[data-fold]").forEach((fold) => (fold.open = folds.includes(fold.dataset.fold)));
    choose(all("[data-card]").find((card) => current.includes(card.dataset.card)) || all(".card")[0]);
    for (const [key, value] of drafts.concat(choices.filter((choice) => choice[1]))) {
      const field = controlAt(key);
      if (field) field.value = value;
      if (field && field.selectedIndex < 0) field.selectedIndex = 0;
    }
    standing.forEach(([key, refusal]) => refusals.set(key, refusal));
    // The page now has the latest revision, so the server could not tell that a draft is outdated. Refuse it here.
    for (const [key, base] of bases) {
      const field = controlAt(key);
      if (!field || field.defaultValue === base || ownKeys.includes(key)) continue;
      refuse(field, `Not saved: meanwhile, this became “${field.defaultValue}”. Enter replaces that with yours, and Esc drops yours.`, true);
    }
    showStatus();
    const control = focusKey && controlAt(focusKey);
    if (control) control.focus({preventScroll: true});
    if (control && control.matches(typedIn)) control.setSelectionRange(start, end);
    scrollTo(0, pageTop);
    all("aside").forEach((panel) => (panel.scrollTop = panelTop));
  }

  function arrive() {
    const target = location.hash && document.getElementById(decodeURIComponent(location.hash.slice(1)));
    scrollTo(0, 0);
    if (!target) return reveal(all(".card.wanted")[0] || all(".card")[0]);
    choose(all(".card").find((card) => card.dataset.anchor === target.id) || all(".card")[0]);
    target.scrollIntoView();
  }

  function refuseToLeaveDraft() {
    const draft = all(typedIn).find(isEdited);
    if (!draft) return;
    const error = refusals.has(keyOf(draft)) ? Object.assign(new Error(), {isShownAtField: true})
      : refuse(draft, "This is not saved yet. Enter saves it, and Esc drops it.");
    draft.focus();
    throw error;
  }

  function show(page) {
    shownUrl = location.href;
    otherRefusal = lastDone = "";
    swap(page);
    arrive();
  }

  function visit(url) {
    enqueue({async run() {
      refuseToLeaveDraft();
      const page = await fetchPage(url);
      history.replaceState(Object.assign({}, history.state, {top: scrollY}), "");
      history.pushState({}, "", url);
      show(page);
    }});
  }

  // Leaving a box saves it, but is no answer to a refusal.
  function saveOnLeaving(field) {
    const refusal = refusals.get(keyOf(field));
    if (!refusal || (!refusal.isConflict && refusal.value !== field.value)) save(field.form);
  }

  function save(form, button) {
    const context = () => all("#context input").map((input) => [input.name, input.value]);
    const fields = new Map([...context(), ...new FormData(form)]);
    if (button && button.name) fields.set(button.name, button.value);
    const sent = all(typedIn).filter((field) => field.form === form).map((field) => [keyOf(field), field.value]);
    const edited = all(typedIn).filter((field) => field.form === form && isEdited(field)).map(keyOf);
    const formKey = keyOf(form.elements[0]);
    const known = edited.filter((key) => refusals.has(key) && refusals.get(key).isConflict);
    const body = JSON.stringify(Array.from(fields));
    if (tasks.some((task) => task.saves === body)) return;
    enqueue({saves: body, async run() {
      const isNewConflict = (key) => refusals.has(key) && refusals.get(key).isConflict && !known.includes(key);
      if (edited.some(isNewConflict)) throw Object.assign(new Error(), {isShownAtField: true});
      // Send the latest revision, so that our own earlier saves are not taken for a conflict.
      const now = new Map(context());
      if (now.has("revision") && now.get("student") === fields.get("student")) fields.set("revision", now.get("revision"));
      const change = {};
      fields.forEach((value, name) => (change[name] = value));
      const reply = await fetch(`change${new URL(shownUrl).search}`, {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(change)});
      const answer = await reply.json().catch(() => ({error: "the review refused it"}));
      if (reply.ok) {
        lastDone = form.dataset.done || "";
        // Only trying the same again, or Esc, answers a refusal that has no box.
        if (refusedForm === formKey) otherRefusal = "";
        settle(sent, answer);
        return refresh(sent.map(([key]) => key));
      }
      if (reply.status === 409) await refresh();
      const field = edited.length > 0 && controlAt(edited[edited.length - 1]);
      if (!field) refusedForm = formKey;
      if (!field) throw new Error(`Not saved: ${answer.error}`);
      const error = refuse(field, `Not saved: ${answer.error}. Enter saves it, and Esc drops it.`, reply.status === 409);
      field.focus();
      throw error;
    }});
  }

  // What was sent is a draft no more, unless it has been typed in since.
  function settle(sent, answer) {
    status = answer;
    isSwapping = true;
    for (const [key, value] of sent) {
      const field = controlAt(key);
      refusals.delete(key);
      if (field) field.ariaInvalid = null;
      if (!field || field.value !== value) continue;
      field.defaultValue = value;
      if (field.form.matches(".line-comment")) field.form.remove();
      else if (!field.form.matches("[data-auto]")) field.closest("[data-fold]").open = false;
    }
    isSwapping = false;
  }

  window.addEventListener("popstate", () => {
    if (location.href.split("#")[0] === shownUrl.split("#")[0]) return;
    all(typedIn).filter((field) => isEdited(field) && field.form.matches("[data-auto]")).forEach(saveOnLeaving);
    enqueue({goesBack: true, async run() {
      // The browser has moved already, so staying with a draft means moving to its page again.
      if (all(typedIn).some(isEdited)) history.pushState({}, "", shownUrl);
      refuseToLeaveDraft();
      show(await fetchPage(location.href));
      if (history.state && "top" in history.state) scrollTo(0, history.state.top);
    }});
  });
  window.addEventListener("beforeunload", (event) => {
    if (tasks.some((task) => task.saves) || all(typedIn).some(isEdited)) event.preventDefault();
  });
  document.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target.closest("select")) return;
    pointerUp = new Promise((resolve) => {
      for (const ending of ["pointerup", "pointercancel"]) window.addEventListener(ending, () => setTimeout(resolve), {once: true});
      setTimeout(resolve, 1000);
    });
  });
  setInterval(() => fetch("status").then((reply) => reply.json()).then(showStatus, () => showStatus({gone: true})), 1500);
  document.addEventListener("input", () => showStatus());
  history.scrollRestoration = "manual";
  decorate();
  arrive();

  return {all, typedIn, isEdited, choose, reveal, visit, save, saveOnLeaving, dismiss,
    isBusy: () => tasks.length > 0, isSwapping: () => isSwapping};
})();
