import { byId, fill, h } from "./dom.js";
import { Pane } from "./pane.js";

// The projector has two halves, so that neither waits for the other: the round's story turns its
// own pages on the left, and the decision that is before the team is always current on the right.

/** The least seconds that the briefing and a scoreboard stay up. */
const HOLD = 15;
/** These stand alone on a slide. Whatever comes between two of them shares one. */
const ALONE = ["briefed", "statement", "scoreboard", "ended", "press_scored"];
/** Each player's own screen tells them of a request, and the heading has the clock. */
const UNSHOWN = ["notified", "ticked", "skipped", "speed_set"];

/** @param {Message} message */
const isDecision = ({ kind, card }) => ["ballot_opened", "counted", "submitted"].includes(kind) || (kind === "returned" && !!card.title);
/** Of a score's messages, the scoreboard is the one before the charts. @param {Message} message @param {number} i @param {Message[]} messages */
const isScoreboard = ({ kind }, i, messages) => kind === "scoreboard" && !!messages[i + 1]?.card.images;

/** The chart of the hours is always on show, so its image needs no slide. @param {Message} message */
const withoutVolume = (message) => ({ ...message, card: { ...message.card, images: message.card.images?.filter(({ volume }) => !volume) } });

/** @param {Message[]} messages */
function slidesOf(messages) {
  /** @type {import("./pane.js").Slide[]} */
  const slides = [];
  for (const [i, message] of messages.entries()) {
    const before = messages[i - 1];
    const shares = before && !ALONE.includes(before.kind) && !ALONE.includes(message.kind) && message.kind !== "press_opened";
    if (shares) slides[slides.length - 1].messages.push(message);
    else slides.push({ messages: [message], hold: isScoreboard(message, i, messages) || (i === 0 && message.kind === "briefed") ? HOLD : undefined });
  }
  return slides;
}

/**
 * Turns the page into a projector, and returns what to give the thread's messages to.
 * @returns {typeof import("./thread.js").showMessages}
 */
export function openProjector() {
  document.documentElement.classList.add("projecting");
  const story = new Pane(byId("story"), [[1.35], [1.2], [1.1], [1], [0.92], [0.85]]);
  const decision = new Pane(byId("decision"), [[1.2], [1.1], [1], [0.92], [1, "notes"], [0.92, "notes"], [0.85, "notes"], [0.85, "notes leads"], [0.8, "notes leads headlines"]]);
  byId("story").append(byId("ahead"));
  byId("story").onclick = (event) => event.composedPath().includes(byId("ahead")) || story.turn(1);
  byId("decision").onclick = () => decision.turn(1);
  addEventListener("keydown", ({ key }) => {
    if (["ArrowRight", "ArrowDown", "PageDown", " "].includes(key)) story.turn(1);
    if (["ArrowLeft", "ArrowUp", "PageUp"].includes(key)) story.turn(-1);
  });

  /** @type {Map<string, Message>} */
  const thread = new Map();
  /** @type {Message[]} kept until the first statement that this page sees, however late it was opened */
  let briefing = [];

  return (changes, _act, held = []) => {
    const messages = changes.filter(({ kind }) => !UNSHOWN.includes(kind));
    const opening = thread.size === 0, added = messages.filter((message) => !thread.has(message.key) && !isDecision(message));
    for (const message of messages) thread.set(message.key, withoutVolume(message));
    const all = [...thread.values()];
    if (opening) briefing = all.filter(({ kind }) => kind === "briefed");
    else if (added.some(({ kind }) => kind === "statement")) briefing = [];

    const round = all.slice(Math.max(all.findLastIndex(({ kind }) => kind === "statement"), 0));
    const told = round.filter((message) => !isDecision(message) && message.kind !== "briefed");
    showDecision(decision, [...all, ...held].filter((message) => message.open && isDecision(message)), told);
    story.waits = !!told.at(-1)?.open;
    story.show(slidesOf([...briefing, ...told]));

    // A round that is not paced leads with its result, and its posts come round afterwards.
    const score = added.find(isScoreboard), next = score ?? added[0], ending = added.find(({ kind }) => kind === "ended");
    if (opening && ending) story.jump(ending.key);
    else if (!opening && next && (score || !story.wanted)) story.call(next.key);
  };
}

/**
 * Shows the open ballot under the round's headlines. Its tally and clock stay put, however many pages it has.
 * @param {Pane} pane
 * @param {Message[]} open the ballot, and then any tie or sign-off
 * @param {Message[]} told
 */
function showDecision(pane, [ballot, ...later], told) {
  byId("decision").hidden = !ballot;
  if (!ballot) return pane.show([]);
  const sections = ballot.card.sections ?? [], last = sections.at(-1), progress = last && !last.quote && !last.lead ? [last] : [];
  fill(byId("headlines"), ...told.filter(({ kind, card }) => kind === "news" && card.title).slice(-2).map(({ card }) =>
    h("li", {}, h("b", {}, card.title), " ", card.sections?.[0].text)));
  fill(byId("progress"), ...progress.flatMap(({ text = "", note }) =>
    [...text.split("\n").map((line) => h("b", {}, line)), h("p", { className: "note" }, note)]));
  const options = { ...ballot, card: { ...ballot.card, sections: sections.slice(0, sections.length - progress.length) } };
  const review = later.find(({ kind }) => kind === "submitted");
  pane.show([{ messages: review ? [review] : [...later, options], hold: HOLD }]);
}
