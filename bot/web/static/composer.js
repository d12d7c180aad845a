import { toast } from "./dialog.js";
import { byId, fill, h } from "./dom.js";
import { t } from "./words.js";

const form = /** @type {HTMLFormElement} */ (byId("composer"));
const line = /** @type {HTMLTextAreaElement} */ (byId("line"));
const list = byId("suggestions");

/** @type {Suggestion[]} */
let suggestions = [];
let active = -1;

/** A Chinese keyboard may give the wide slash. @param {string} text */
const isCommand = (text) => /^\s*[/／]/.test(text);

/** @param {Suggestion[]} next @param {number} [index] of the one to highlight */
function offer(next, index = -1) {
  [suggestions, active] = [next, index];
  fill(list, ...next.map((suggestion, i) =>
    h("li", {
      id: `suggestion-${i}`, role: "option", ariaSelected: String(i === index),
      onmousedown: (event) => event.preventDefault(), // the line keeps the focus
      onclick: () => write(suggestion.line),
    }, h("code", {}, suggestion.label), h("span", {}, suggestion.about))));
  list.hidden = next.length === 0;
  line.ariaExpanded = String(!list.hidden);
  line.setAttribute("aria-activedescendant", index < 0 ? "" : `suggestion-${index}`);
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
function write(text) {
  line.value = text;
  offer([]);
  line.dispatchEvent(new Event("input"));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing) return; // Enter then belongs to the input method
  const count = suggestions.length;
  if (event.key === "ArrowDown" && count > 0) offer(suggestions, (active + 1) % count);
  else if (event.key === "ArrowUp" && count > 0) offer(suggestions, (Math.max(active, 0) + count - 1) % count);
  else if (event.key === "Escape" && count > 0) offer([]);
  else if (event.key === "Tab" && !event.shiftKey && count > 0) write(suggestions[Math.max(active, 0)].line);
  else if (event.key === "Enter" && active >= 0) write(suggestions[active].line);
  else if (event.key === "Enter" && !event.shiftKey) form.requestSubmit();
  else return;
  event.preventDefault();
}

/**
 * Sets up the command box. A line without a slash goes to the ballot, question or council that was open when it was begun.
 * @param {import("./card.js").Act} act
 * @param {(line: string) => Promise<Suggestion[]>} suggest
 * @param {() => Outlook | undefined} outlook of the open thread
 */
export function openComposer(act, suggest, outlook) {
  /** @type {Outlook | undefined} */
  let begunIn;
  line.onkeydown = onKey;
  line.onblur = () => offer([]);
  line.oninput = async () => {
    const typed = line.value;
    begunIn = typed.trim() ? (begunIn ?? outlook()) : undefined;
    const found = isCommand(typed) && typed.length < 60 ? await suggest(typed).catch(() => []) : [];
    if (line.value === typed && document.activeElement === line) offer(found);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = line.value.trim();
    if (!typed) return;
    const command = (begunIn?.id === outlook()?.id ? begunIn : outlook())?.input.command;
    if (!command && !isCommand(typed)) return void toast(t("room.page.no_thread"), "bad");
    write("");
    const { refused } = await act(isCommand(typed) ? { line: typed } : { command, args: { text: typed } });
    if (refused && !line.value.trim()) write(typed);
  };
  addEventListener("keydown", ({ key, target }) => {
    if (key === "/" && target instanceof Element && !target.closest("input, textarea, select, dialog")) line.focus();
  });
}
