import { avatar, drawCard, fetchPicture } from "./card.js";
import { toast } from "./dialog.js";
import { all, byId, fill, h, tinted } from "./dom.js";
import { t, when } from "./words.js";

const scroller = byId("scroller");
const list = byId("messages");
const latest = byId("latest");

/** @type {Map<string, HTMLElement>} each message's element, by its key */
const shown = new Map();
/** @type {WeakMap<HTMLElement, string>} the message that each element shows, as JSON */
const drawn = new WeakMap();

/** The first of the messages that have arrived close together, and when the last of them did. */
let burst = { first: /** @type {HTMLElement | undefined} */ (undefined), at: 0 };
const BURST_GAP = 4000;

/** Whether new messages should be scrolled to. Reading further up turns it off, and acting turns it on. */
let following = true;

const distanceToEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
const nearEnd = () => distanceToEnd() < 120;
const ballot = () => list.querySelector('[data-key]:has(button[value^="say?"])');

const ballotIsBelow = () => (ballot()?.getBoundingClientRect().top ?? 0) > scroller.getBoundingClientRect().bottom - 60;

/** Offers a way down, to the open ballot if that is still out of sight. In a live drill, news goes on after it. */
function offerLatest() {
  const below = ballotIsBelow();
  latest.hidden = shown.size === 0 || nearEnd() || (!below && ballot() === all("[data-key]", list).at(-1));
  latest.textContent = below ? t("room.page.to_vote") : t("room.page.latest");
}

scroller.addEventListener("scroll", () => {
  following = nearEnd();
  offerLatest();
}, { passive: true });
new ResizeObserver(offerLatest).observe(list);
latest.onclick = () => (ballotIsBelow() ? ballot()?.scrollIntoView({ block: "start" }) : list.scrollIntoView({ block: "end" }));

export function clearThread() {
  shown.clear();
  fill(list);
  burst = { first: undefined, at: 0 };
  following = true;
}

/** Has the thread scroll to whatever comes next. */
export function expectNews() {
  following = true;
  burst.at = 0;
}

/**
 * Adds messages, or replaces those that it already has.
 * @param {Message[]} messages
 * @param {import("./card.js").Act} [act] is absent in a read-only view
 * @param {Message[]} [held] what is being kept back until these have been read
 */
export function showMessages(messages, act, held = []) {
  const opening = shown.size === 0;
  /** @type {HTMLElement[]} */
  const added = [];
  // A screen reader is told of what happens from now on, and is not read the whole past.
  list.ariaLive = opening ? "off" : "polite";
  for (const message of new Map(messages.map((m) => [m.key, m])).values()) {
    const old = shown.get(message.key);
    const element = old ?? h("article", { className: message.as ? "message speech" : "message" });
    // Drawing a message again would fetch its pictures again, and move the thread.
    if (drawn.get(element) === JSON.stringify(message)) continue;
    drawn.set(element, JSON.stringify(message));
    const focused = old?.contains(document.activeElement) && document.activeElement?.getAttribute("value");
    drawMessage(element, message, act);
    if (focused) all("button", element).find((button) => button.getAttribute("value") === focused)?.focus({ preventScroll: true });
    if (old) continue;
    Object.assign(element.dataset, { key: message.key, kind: message.kind });
    element.classList.toggle("for-you", !!message.for_you);
    shown.set(message.key, element);
    added.push(element);
  }
  // A private reply that came first stays at the end, where it will be seen.
  const waiting = opening && list.children.length > 0;
  if (opening) list.prepend(...added);
  else list.append(...added);
  if (added.length === 0) {
    if (!act && following) reveal([]);
  } else {
    const toEnd = opening && (!act || waiting || messages.some((message) => message.as));
    if (opening) burst.first = toEnd ? undefined : all(".message", list)[0];
    else if (held.length > 0 || Date.now() - burst.at > BURST_GAP) burst.first = added[0];
    burst.at = Date.now();
    if (following) reveal(added);
    // A live drill's news does not wait for someone who is reading further up.
    const news = messages.findLast(({ kind, time, card, key }) => kind === "news" && time && card.title && added.includes(/** @type {HTMLElement} */ (shown.get(key))));
    if (!opening && !following && news?.card.title) toast(news.card.title);
  }
}

/**
 * Scrolls down, but not past the start of what is yet to be read.
 * @param {HTMLElement[]} added
 */
async function reveal(added) {
  const from = scroller.scrollTop;
  // The last round's pictures decide where the end is. Earlier ones are fetched when they are scrolled to.
  await Promise.all(added.flatMap((element) => [...element.querySelectorAll("img")]).slice(-2).map(fetchPicture));
  const unread = burst.first ? burst.first.offsetTop - 16 : Infinity;
  // A private ballot goes as its vote ends, which can pull the statement up and out of sight.
  const mayGoBack = added[0] === burst.first && scroller.scrollTop <= from;
  const to = Math.max(mayGoBack ? 0 : scroller.scrollTop, Math.min(scroller.scrollHeight, unread));
  scroller.scrollTop -= 1; // only a real move makes Chromium forget where it stood before the thread shrank
  scroller.scrollTop = to;
}

/** @param {HTMLElement} element @param {Message} message @param {import("./card.js").Act} [act] */
export function drawMessage(element, { as, at, time, card }, act) {
  fill(tinted(element, card.colour),
    as && avatar(as),
    as && h("header", {}, h("strong", {}, as.name), h("time", { dateTime: at }, time ?? when(at, { timeStyle: "short" }))),
    drawCard(card, act));
}
