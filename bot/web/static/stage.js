import { ask, follow } from "./api.js";
import { showClock } from "./clock.js";
import { byId } from "./dom.js";
import { showDoor, turnAway } from "./door.js";
import { clearInbox, showCount, showInbox } from "./inbox.js";
import { openPace, pace, skipAhead } from "./pace.js";
import { openProjector } from "./projector.js";
import { clearSide, showCharts, showOutlook, showPanel, showStanding } from "./side.js";
import { clearThread, showMessages } from "./thread.js";
import { preferred, speak, t } from "./words.js";

let leaving = new AbortController();

/** @param {string} title */
export function entitle(title) {
  byId("title").textContent = title;
  document.title = title ? `${title} · Crisis Drill` : "Crisis Drill";
  showCount();
}

/**
 * Shows what a stream sends, in place of whatever was shown before.
 * @param {string} path
 * @param {(event: ServerEvent) => void} onEvent is told of each event once it is shown
 * @param {import("./card.js").Act} [act]
 * @param {typeof showMessages} [show]
 */
export function stage(path, onEvent, act, show = showMessages) {
  leaving.abort();
  leaving = new AbortController();
  clearThread();
  clearSide();
  clearInbox();
  showClock();
  showPanel("thread");
  /** @type {Message[]} the pages so far of what will be shown together */
  const pages = [];
  /** @type {Outlook | undefined} */
  let outlook;
  /** Whether what comes is the past: all until a new connection has caught up. */
  let past = true;
  openPace((messages, held) => {
    // The new stances would give away the posts that are still to come.
    if (held.length > 0) showStanding(t("room.page.reacting"));
    else if (outlook) showOutlook(outlook);
    if (messages.length + held.length > 0) show(messages, act, held);
    showCharts(messages);
  });
  follow(path, leaving.signal, async (event) => {
    if (event.name === "messages") {
      pages.push(...event.data);
    } else if (event.name === "caught_up") {
      // A live drill's clock does not wait for a reader.
      const held = pace(pages, past || !!outlook?.clock || outlook?.status === "stopped");
      if (pages.splice(0).some((message) => message.kind === "ballot_opened" && held.includes(message))) heedCountdown(event.data);
      past = false;
    } else if (event.name === "inbox") {
      showInbox(event.data, act);
    } else if (event.name === "outlook") {
      await speak(act ? preferred(event.data.lang) : event.data.lang);
      document.body.dataset.view = event.data.scenario ? "drill" : "talk";
      entitle(event.data.title);
      showClock((outlook = event.data), act);
    }
    onEvent(event);
  }, (connected) => {
    byId("offline").hidden = connected;
    past = true;
    skipAhead();
  }).catch(turnAway);
}

/** Ends the pacing if the ballot that it holds back may be counting down. @param {string} drill */
async function heedCountdown(drill) {
  if (await ask(`drills/${drill}/ballot`).then(({ closes }) => closes, () => true)) skipAhead();
}

/** Shows one drill to a projector or to its facilitator. @param {Session} session */
export function watch({ drill, role }) {
  let opening = true;
  // A phone that opens the projector's link gets the thread.
  const projects = role === "projector" && matchMedia("(width > 820px)").matches;
  document.body.dataset.view = "drill";
  stage(`drills/${drill}/stream`, (event) => {
    if (event.name === "gone") showDoor(t("room.page.gone"));
    if (event.name === "outlook" && opening && role === "facilitator") showPanel("backstage");
    opening = false;
  }, undefined, projects ? openProjector() : showMessages);
}
