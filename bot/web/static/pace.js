import { byId } from "./dom.js";

// A round that was worked out during its vote arrives all at once. This file lets it out a post at a time.

/** The most seconds that one post, and then a whole round, keeps the rest waiting. */
const POST = 6, ROUND = 30;
/** Each of these is given time to be read. */
const POSTS = ["post", "called_out"];
/** What a round brings after its statement. Anything else means that the team has moved on, and ends the wait. */
const CAN_WAIT = [...POSTS, "scoreboard", "news", "learnt", "notified", "overdue", "ballot_opened", "ended", "epilogue"];

/** About how many seconds a text takes to read. A Chinese character says as much as three letters. @param {string} text */
export const readingTime = (text) => (text.length + 2 * (text.match(/\p{sc=Han}/gu)?.length ?? 0)) / 30;

/** @param {Message} message */
const isPost = ({ kind }) => POSTS.includes(kind);
/** A second goes on seeing who is speaking. @param {Message} message */
const timeFor = ({ card }) => Math.min(1 + readingTime((card.sections ?? []).map(({ text }) => text).join("")), POST);

/** A paced thread scrolls by itself, which is motion. */
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const button = byId("ahead");

/** @typedef {(messages: Message[], held: Message[]) => void} Show is given what to show now, and what is still to come */

/** @type {Show} */
let show = () => {};
/** @type {Set<string>} the keys of the messages that have been let out */
const out = new Set();
/** @type {Map<string, Message>} the others, in the thread's order */
const held = new Map();
/** The timer runs while a post is being read, and the round must be out by `ends`. Otherwise both are zero. */
let timer = 0, ends = 0;

/** Begins another thread. @param {Show} showing */
export function openPace(showing) {
  stop();
  out.clear();
  held.clear();
  button.hidden = true;
  show = showing;
}

/**
 * Takes a thread's new and changed messages. A change to one that is on show never waits.
 * @param {Message[]} messages
 * @param {boolean} atOnce whether they, and all before them, must be shown now
 * @returns {Message[]} all that now wait
 */
export function pace(messages, atOnce) {
  for (const message of messages) if (!out.has(message.key)) held.set(message.key, message);
  const waiting = [...held.values()];
  const due = atOnce || document.hidden || stillness.matches ? waiting.length : waiting.findLastIndex(({ kind }) => !CAN_WAIT.includes(kind)) + 1;
  if (due > 0) stop();
  letOut([...messages.filter(({ key }) => out.has(key)), ...waiting.slice(0, due), ...(timer ? [] : nextTurn(waiting.slice(due)))]);
  return [...held.values()];
}

/** Shows all that waits. */
export function skipAhead() {
  if (held.size > 0) pace([], true);
}

/** Returns the messages as far as the next post, and starts that post's time. @param {Message[]} waiting */
function nextTurn(waiting) {
  const posts = waiting.filter(isPost);
  if (posts.length === 0) return (stop(), waiting);
  ends ||= performance.now() + ROUND * 1000;
  const needed = posts.reduce((sum, post) => sum + timeFor(post), 0), left = (ends - performance.now()) / 1000;
  timer = setTimeout(() => letOut(nextTurn([...held.values()])), timeFor(posts[0]) * Math.min(left / needed, 1) * 1000);
  return waiting.slice(0, waiting.indexOf(posts[0]) + 1);
}

function stop() {
  clearTimeout(timer);
  timer = ends = 0;
}

/** @param {Message[]} messages */
function letOut(messages) {
  for (const { key } of messages) (held.delete(key), out.add(key));
  if (held.size === 0 && document.activeElement === button) byId("scroller").focus({ preventScroll: true });
  button.hidden = held.size === 0;
  show(messages, [...held.values()]);
}

button.onclick = skipAhead;
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing && !event.defaultPrevented && !document.querySelector("dialog[open]")) skipAhead();
});
document.addEventListener("visibilitychange", skipAhead);
