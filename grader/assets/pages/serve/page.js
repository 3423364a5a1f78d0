"use strict";

// Dropping files, and following a check. Without this, the page still works as a plain form.
(() => {
  const byId = (id) => document.getElementById(id);
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  // The server would leave these out too, and a repository's history could pass its limit.
  const isClutter = (name) => /^(\..*|__MACOSX|CMakeFiles|node_modules)$/i.test(name);
  const form = byId("hand-in");
  let watching = 0;
  let loaded = Date.now(); // The deadline is counted from this, as the clock here may be wrong.

  async function refresh(address) {
    const reply = await fetch(address, {headers: {Accept: "text/html"}});
    if (!reply.ok) throw new Error(reply.statusText);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const focused = document.activeElement.id;
    for (const part of page.querySelectorAll("[data-live]")) byId(part.id).replaceWith(part);
    loaded = Date.now();
    if (focused && byId(focused)) byId(focused).focus({preventScroll: true});
  }

  async function watch() {
    const turn = ++watching;
    while (turn === watching && byId("check").dataset.wait) {
      try {
        const asked = Date.now();
        const state = await (await fetch(byId("check").dataset.wait)).json();
        if (turn !== watching) return;
        if (state.pending) {
          byId("check-note").textContent = state.note;
          await pause(asked + 1000 * state.interval - Date.now());
        } else {
          await refresh(location.href);
          if (form) byId("progress").textContent = byId("points").textContent && `Checked: ${byId("points").textContent}`;
        }
      } catch (error) {
        await pause(2000); // The server may be restarting.
      }
    }
  }

  async function send(files) {
    const body = new FormData();
    for (const [path, file] of files) body.append("file", file, path);
    if (files.reduce((sum, [, file]) => sum + file.size, 0) > Number(form.dataset.limit)) {
      throw new Error(`This was NOT handed in: it is larger than the limit of ${form.dataset.limit / 2 ** 20} MiB. Choose only your source files.`);
    }
    const reply = await fetch("?brief", {method: "POST", body}).catch(() => {
      throw new Error("The server did not answer, so this may NOT have been handed in. Reload this page to see.");
    });
    const said = await reply.text();
    if (reply.ok) return said;
    // A proxy's own refusal is a page of HTML.
    throw new Error(said.startsWith("This") ? said : `This was NOT handed in (error ${reply.status}). Try again.`);
  }

  async function handIn(found) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    byId("refusal").textContent = "";
    byId("progress").textContent = "Sending…";
    let said = "";
    try {
      const files = (await found).filter(([path]) => !path.split("/").some(isClutter));
      if (Date.now() - loaded > 1000 * parseInt(byId("deadline").dataset.secondsLeft) &&
          !confirm("The deadline has passed. New work is late, and may count instead of your earlier attempt. Hand it in?")) {
        throw new Error("This was NOT handed in.");
      }
      said = await send(files);
      history.replaceState(null, "", "./");
      await refresh("./").catch(() => (said = "It was handed in. Reload this page to see its check."));
      byId("status").focus();
    } catch (error) {
      byId("refusal").textContent = error.message;
    }
    byId("progress").textContent = said;
    form.reset();
    form.removeAttribute("aria-busy");
    watch();
  }

  async function filesUnder(entry) {
    if (isClutter(entry.name)) return [];
    if (entry.isFile) return [[entry.fullPath, await new Promise((got, failed) => entry.file(got, failed))]];
    const reader = entry.createReader();
    const found = [];
    for (;;) {
      const more = await new Promise((got, failed) => reader.readEntries(got, failed));
      if (!more.length) return found;
      for (const inner of more) found.push(...await filesUnder(inner));
    }
  }

  // The items can be read only during the event.
  function filesDropped(transfer) {
    const each = Array.from(transfer.items).filter((item) => item.kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry ? filesUnder(entry) : [[file.name, file]];
    });
    return Promise.all(each).then((lists) => lists.flat(), () => {
      throw new Error("This was NOT handed in: the files could not be read. Choose them with a button.");
    });
  }

  for (const button of document.querySelectorAll("[data-confirm]")) {
    button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
  }
  if (byId("check")) watch();
  if (!form) return;
  form.classList.add("has-script");
  byId("send").hidden = true;
  for (const part of form.querySelectorAll(".scripted")) part.hidden = false;
  form.addEventListener("change", ({target}) => {
    if (target.files.length) handIn(Array.from(target.files, (file) => [file.webkitRelativePath || file.name, file]));
  });
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", kind === "dragover");
      if (kind === "drop") handIn(filesDropped(event.dataTransfer));
    });
  }
})();
