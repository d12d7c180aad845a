import { drawSection, whileBusy } from "./card.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { language, t } from "./words.js";

/** Counts characters as the server does. @param {string} text */
const lengthOf = (text) => [...text.trim()].length;

/** @param {Field} field */
function drawInput({ name, value = "", long, optional, choices, upload }) {
  const common = { name, required: !optional };
  if (upload) return h("input", { ...common, type: "file", multiple: true });
  if (choices) {
    // A list with nothing chosen would answer with its first entry.
    const listed = choices.some((choice) => choice.value === value) ? choices : [{ label: value, value }, ...choices];
    return h("select", common, ...listed.map((c) => h("option", { value: c.value, selected: c.value === value }, c.label)));
  }
  if (long || value.includes("\n")) return h("textarea", { ...common, value, rows: optional ? 3 : 6 });
  return h("input", { ...common, value, autocomplete: "off" });
}

/**
 * Shows an input's limit, and refuses more. The browser's own maxlength would cut a paste in silence.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} input
 * @param {number} limit
 */
function drawCounter(input, limit) {
  const counter = h("small", { className: "counter" });
  const count = () => {
    const length = lengthOf(input.value);
    const values = { length: length.toLocaleString(language), limit: limit.toLocaleString(language) };
    input.setCustomValidity(length > limit ? t("room.page.too_long", values) : "");
    counter.textContent = length > limit ? input.validationMessage : `${values.length} / ${values.limit}`;
    counter.classList.toggle("bad", length > limit);
    counter.hidden = input instanceof HTMLInputElement && length < limit * 0.75;
  };
  input.addEventListener("input", count);
  count();
  return counter;
}

/** @param {Field} field @param {boolean} marked whether to say that it is optional */
function drawField(field, marked) {
  const input = drawInput(field);
  return h("label", {},
    h("span", {}, field.label, marked && h("small", {}, t("room.page.optional"))),
    input,
    h("div", { className: "under" }, field.hint && h("small", {}, field.hint), !!field.max_length && drawCounter(input, field.max_length)));
}

/**
 * Finds a file that has changed on disk since it was chosen, which a browser will no longer read,
 * and empties its input so that it can be chosen again.
 * @param {HTMLFormElement} form
 */
async function dropChangedFile(form) {
  for (const input of form.querySelectorAll("input")) {
    for (const file of input.files ?? []) {
      if (await file.slice(0, 1).arrayBuffer().then(() => true, () => false)) continue;
      input.value = "";
      input.focus();
      return file.name;
    }
  }
  return undefined;
}

/** @param {HTMLFormElement} form */
function answersOf(form) {
  const entries = [...new FormData(form)];
  return {
    args: Object.fromEntries(entries.flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : []))),
    files: entries.flatMap(([, value]) => (value instanceof File && value.name ? [value] : [])),
  };
}

/**
 * @typedef {(args: Record<string, string>, files: File[], show: (progress: string) => void) => Promise<string | undefined>} Submit
 * It resolves to the reason for a refusal, and the form then stays as it was filled in.
 */

/**
 * Draws a form's fields and its buttons.
 * @param {Field[]} fields
 * @param {string} submitLabel
 * @param {Submit} submit
 * @param {HTMLElement[]} otherButtons
 */
export function drawForm(fields, submitLabel, submit, ...otherButtons) {
  const button = h("button", { className: "primary" }, submitLabel);
  const someRequired = fields.some((field) => !field.optional && !field.choices); // a list asks for no writing
  const form = h("form", { className: "form" },
    ...fields.map((field) => drawField(field, someRequired && !!field.optional && !field.choices)),
    h("p", { className: "status", role: "alert" }), h("div", { className: "controls" }, ...otherButtons, button));

  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(button, async () => {
      showStatus(form, "");
      const changed = await dropChangedFile(form);
      const { args, files } = answersOf(form);
      const refusal = changed ? t("room.page.file_changed", { name: changed }) : await submit(args, files, (progress) => showStatus(form, progress));
      showStatus(form, refusal ?? "", true);
    });
  };
  return form;
}

/** @param {HTMLFormElement} form @param {string} text @param {boolean} [bad] */
function showStatus(form, text, bad = false) {
  const status = Object.assign(/** @type {HTMLElement} */ (form.querySelector(".status")), { textContent: text });
  status.classList.toggle("bad", bad);
  if (text) status.scrollIntoView({ block: "nearest" });
}

/**
 * Shows a form in a dialog, until it is cancelled or its submission is accepted. Once something has
 * been written in it, only its own buttons close it. If submit closes it early, a refusal brings it back.
 * @param {Omit<Form, "command">} form
 * @param {Submit} submit
 */
export function openForm(form, submit) {
  let cancelled = false;
  const cancel = h("button", { type: "button", onclick: () => ((cancelled = true), dialog.close()) }, form.cancel);
  const fields = drawForm(form.fields, form.submit, async (args, files, show) => {
    const refusal = await submit(args, files, show);
    if (!refusal) dialog.close();
    else if (!dialog.open && !cancelled) document.body.appendChild(dialog).showModal();
    return refusal;
  }, cancel);
  const dialog = openDialog(form.title, form.about && h("div", { className: "card" }, ...form.about.map(drawSection)), fields);

  const contents = () => JSON.stringify(answersOf(fields)); // a file counts, as {}
  const untouched = contents();
  /** @param {Event} event */
  const keepIfFilled = (event) => {
    if (contents() === untouched) return;
    event.preventDefault();
    showStatus(fields, t("room.page.not_discarded", { cancel: form.cancel }));
  };
  dialog.oncancel = keepIfFilled;
  // A browser lets a page refuse only one request to close, so Esc must not become one.
  dialog.onkeydown = (event) => void (event.key === "Escape" && !event.isComposing && keepIfFilled(event));
  fields.addEventListener("input", () => dialog.setAttribute("closedby", contents() === untouched ? "closerequest" : "none"));
  return dialog;
}
