import { events, explain, request } from "./api.js";
import { toast } from "./dialog.js";
import { openForm } from "./form.js";
import { skipAhead } from "./pace.js";
import { finishStep, keepFresh, kindOf, privateCards, redrawPrivately, showPrivately } from "./private.js";
import { showPanel } from "./side.js";
import { expectNews } from "./thread.js";
import { language, t } from "./words.js";

/**
 * @typedef {object} Sending
 * @property {HTMLElement} [from] the private card that the order came from, which its answer replaces
 * @property {File[]} [files]
 * @property {(text: string) => HTMLElement | void} showProgress returns what to remove afterwards
 * @property {() => void} [onJob] is called if the order starts a job
 */

/** Actions gives commands in a room, and shows the private answers to them. */
export class Actions {
  /** How many orders have been sent, by which a late refresh knows that it is outdated. */
  sent = 0;
  timer = 0;

  /**
   * @param {string} room
   * @param {(outcome: Outcome) => void} onDone is told of each action that went through
   */
  constructor(room, onDone) {
    this.room = room;
    this.onDone = onDone;
  }

  /** @type {import("./card.js").Act} */
  give = async (order, from) => {
    const outcome = await this.send(order, { from, showProgress: (progress) => toast(progress, "lasting") });
    if (outcome.refusal) this.tell(outcome.refusal);
    return outcome;
  };

  /**
   * Shows a refusal. What it hands back is still in the command box, so only one with buttons needs a card.
   * @param {Card} refusal
   */
  tell(refusal) {
    if (refusal.buttons || refusal.menu) showPrivately({ card: refusal, kind: "step" }, this.give);
    else toast(reasonOf(refusal), "bad");
  }

  /**
   * A refused form stays open with the reason, and with all that was written in it. One that starts
   * a job steps aside, so as not to cover the job's progress and its Cancel button.
   * @param {Form} form
   * @param {HTMLElement} [from]
   */
  ask(form, from) {
    const dialog = openForm(form, async (args, files, showProgress) => {
      const { refusal } = await this.send({ command: form.command, args }, { from, files, showProgress, onJob: () => dialog.close() });
      return refusal && reasonOf(refusal);
    });
  }

  /** @param {Order} order @param {File[]} [files] */
  async open(order, files = []) {
    return events(await request(`rooms/${this.room}/actions?lang=${language}`, { body: bodyOf(order, files) }));
  }

  /**
   * Sends an order, and shows its answer unless that is a refusal.
   * @param {Order} order
   * @param {Sending} sending
   * @returns {Promise<Outcome & {refusal?: Card}>}
   */
  async send(order, { from, files, showProgress, onJob }) {
    /** @type {HTMLElement | void} */
    let progress = undefined;
    /** @type {HTMLElement | undefined} the card of a job that is under way */
    let job;
    /** @type {Events["answer"]} */
    let last = {};
    let reason = t("room.page.interrupted");
    this.sent++;
    skipAhead(); // or what comes of the order would wait its turn
    expectNews();
    try {
      for await (const event of await this.open(order, files)) {
        if (event.name === "outcome") {
          job?.remove();
          if (event.data.refused) return { ...event.data, refusal: last.card ?? saying(reason) };
          this.conclude(event.data, last, from);
          return event.data;
        }
        if (event.name !== "answer") continue;
        const { card, working } = (last = event.data);
        progress?.remove();
        if (card && working && job && !card.title) {
          // Only the words change, so that neither the thread nor the keyboard's place moves.
          job.querySelector(".card p")?.replaceChildren(reasonOf(card));
        } else if (card && working) {
          onJob?.();
          showPanel("thread");
          job = showPrivately({ card, kind: "job" }, this.give, job);
        } else if (card && remarkOf(card)) {
          progress = showProgress(remarkOf(card));
        }
      }
    } catch (error) {
      reason = explain(error);
    } finally {
      progress?.remove();
      job?.remove();
    }
    if (!job) return { refused: true, refusal: saying(reason) };
    toast(t("room.page.result_later"), "bad");
    return { refused: false };
  }

  /**
   * Shows the last answer to an action that went through.
   * @param {Outcome} outcome
   * @param {Events["answer"]} answer
   * @param {HTMLElement | undefined} from
   */
  conclude(outcome, { card, form }, from) {
    this.onDone(outcome); // first, since the answer belongs in any thread that this opens
    if (form) return this.ask(form, from);
    if (card && !remarkOf(card)) {
      showPanel("thread");
      const replaces = privateCards(({ kind }) => kind === "step").some(([element]) => element === from);
      const element = showPrivately({ card, kind: kindOf(card, outcome) }, this.give, replaces ? from : undefined);
      if (outcome.refresh) keepFresh(element, outcome.refresh);
    } else {
      if (card) toast(remarkOf(card));
      finishStep(from);
    }
    if (!outcome.refresh) this.refresh();
  }

  /** Brings the private cards up to date, once things have been still for a moment. */
  refresh() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      for (const [element, entry] of privateCards(({ refresh }) => refresh)) this.refreshCard(element, entry).catch(() => {}); // the next change tries again
    }, 300);
  }

  /** @param {HTMLElement} element @param {import("./private.js").Shown} entry */
  async refreshCard(element, entry) {
    const sent = this.sent;
    /** @type {Card | undefined} */
    let card;
    for await (const event of await this.open({ command: entry.refresh })) {
      if (event.name === "answer") card = event.data.card;
      if (event.name !== "outcome" || sent !== this.sent) continue;
      if (event.data.refused || !card) element.remove();
      else redrawPrivately(element, { ...entry, card }, this.give);
    }
  }
}

/** @param {string} text @returns {Card} */
const saying = (text) => ({ sections: [{ text }] });

/** @param {Card} card */
const reasonOf = (card) => card.sections?.[0]?.text ?? "";

/** Returns a card's text, if it is no more than a line and perhaps a tip. @param {Card} card */
function remarkOf({ sections = [], ...rest }) {
  const [{ text = "", ...more } = {}, { note = "", ...others } = {}] = sections;
  const plain = sections.length <= 2 && Object.keys({ ...rest, ...more, ...others }).length === 0;
  return plain && text.length < 200 && !text.includes("\n") ? `${text}\n${note}`.trim() : "";
}

/** @param {Order} order @param {File[]} files */
function bodyOf(order, files) {
  if (files.length === 0) return order;
  const body = new FormData();
  body.append("action", JSON.stringify(order));
  for (const file of files) body.append("file", file);
  return body;
}
