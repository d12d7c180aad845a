import { Actions } from "./actions.js";
import { ask } from "./api.js";
import { openComposer } from "./composer.js";
import { dismiss, toast } from "./dialog.js";
import { byId, fill, h } from "./dom.js";
import { rename } from "./door.js";
import { opensInbox } from "./inbox.js";
import { drawLobby, isHost } from "./lobby.js";
import { showPeople } from "./people.js";
import { dropClosedBallots, showPrivately } from "./private.js";
import { project } from "./share.js";
import { entitle, stage } from "./stage.js";
import { chosen, preferred, speak, t, when } from "./words.js";

/** Room is the page for those who take part: the list of threads, and the one that is open. */
export class Room {
  /** @type {Thread[] | undefined} */
  threads;
  /** The thread that is open, or "" for the lobby. */
  thread = "";
  /** @type {Outlook | undefined} */
  outlook;
  /** @type {Set<string>} threads that have begun since the page opened, and were never looked at */
  unseen = new Set();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.name = session.room ?? "";
    this.actions = new Actions(this.name, ({ opened }) => {
      if (opened) this.open(opened);
      else this.refreshLobby();
    });
  }

  /** @type {import("./card.js").Act} */
  act = async (order, from) => (opensInbox(order) ? { refused: false } : this.actions.give(order, from));

  /** Gives a command that is about the open thread, if one is open. @type {import("./card.js").Act} */
  actHere = (order) => this.act({ drill: this.thread, ...order });

  enter() {
    byId("invite").onclick = () => showPeople(this.name, true);
    byId("project").onclick = () => project(this.thread);
    byId("control").onclick = () => this.act({ command: "control", drill: this.thread });
    byId("attach").onclick = () => this.act({ command: "kb add" });
    byId("new").onclick = () => this.open("");
    byId("me").onclick = () => rename(this.session, (named) => ((this.session = named), this.draw()));
    openComposer(this.actHere, (line) => ask(`rooms/${this.name}/suggestions?${new URLSearchParams({ line, drill: this.thread })}`), () => this.outlook);
    addEventListener("popstate", () => {
      for (const dialog of document.querySelectorAll("dialog")) dismiss(dialog);
      if (!location.hash) this.show(addressed() ?? "");
    });
    // Another tab may have saved or deleted a scenario.
    addEventListener("focus", () => this.refreshLobby());
    this.listen(addressed() ?? "");
  }

  /**
   * Goes to a thread, or to the lobby.
   * @param {string} thread
   * @param {boolean} [instead] whether it takes the place of this one, which Back then does not return to
   */
  open(thread, instead = false) {
    if (thread === this.thread && !instead) return;
    history[instead ? "replaceState" : "pushState"](null, "", `?thread=${thread}`);
    this.show(thread);
  }

  /** @param {string} thread */
  show(thread) {
    this.listen(thread);
    if (!thread) this.showLobby();
  }

  /** @param {string} thread */
  listen(thread) {
    [this.thread, this.outlook] = [thread, undefined];
    this.unseen.delete(thread);
    if (thread) document.body.dataset.view = "drill";
    stage(`rooms/${this.name}/stream?${new URLSearchParams({ thread, lang: chosen() })}`, (event) => {
      if (event.name === "threads") this.list(event.data);
      if (event.name === "outlook") this.outlook = event.data;
      if (event.name === "gone") this.open("", true);
      if (event.name === "withheld") (toast(event.data.reason, "bad"), this.open(event.data.instead, true));
      if (event.name === "private") this.showOnce(event.data);
      if (event.name === "threads" || event.name === "outlook") this.draw();
      if (event.name === "caught_up" && this.outlook?.status !== "paused") dropClosedBallots(); // a paused ballot has no buttons
      if (event.name === "threads" || event.name === "caught_up") this.actions.refresh();
    }, this.act);
    this.draw();
  }

  /** Shows the result of work that a restart interrupted. The server offers it for an hour. @param {Message} message */
  showOnce({ key, card }) {
    if (sessionStorage.getItem(key)) return;
    sessionStorage.setItem(key, "shown");
    showPrivately({ card, kind: "result" }, this.act);
  }

  async showLobby() {
    await speak(preferred(this.session.lang));
    await drawLobby(this.session, this.act);
    if (this.thread) return;
    document.body.dataset.view = "lobby";
    entitle("");
    this.draw();
  }

  refreshLobby() {
    if (document.body.dataset.view === "lobby") drawLobby(this.session, this.act);
  }

  /** Opens the newest thread, unless this person is in the middle of another. @param {Thread[]} threads */
  list(threads) {
    const before = this.threads;
    const [newest] = (this.threads = threads);
    if (!before) {
      const inLobby = addressed() === "" && isHost(this.session);
      if (!threads.some(({ id }) => id === this.thread)) this.open((!inLobby && newest?.id) || "", true);
    } else if (newest && newest.id !== this.thread && !before.some(({ id }) => id === newest.id)) {
      if (!isLive(this.outlook)) return this.open(newest.id, !this.thread && !isHost(this.session)); // a guest has nothing to go back to
      this.unseen.add(newest.id);
      toast(t("room.page.begun", { title: newest.title }));
    }
  }

  draw() {
    const { session, outlook, threads = [] } = this;
    const host = isHost(session);
    for (const id of ["invite", "attach", "new"]) byId(id).hidden = !host;
    byId("project").hidden = !outlook?.backstage;
    byId("control").hidden = !outlook || !(outlook.facilitates || host);
    Object.assign(byId("me"), { hidden: false, disabled: session.role !== "host", textContent: session.name ?? t("room.page.host") });
    byId("line").setAttribute("placeholder", outlook?.input.prompt ?? t("room.page.command"));

    redraw(byId("threads"), threads.map(({ id, title, at }) =>
      h("button", { className: this.unseen.has(id) ? "unseen" : "", ariaCurrent: id === this.thread ? "page" : null, onclick: () => this.open(id) },
        h("span", {}, title), h("time", { dateTime: at }, when(at, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" })))));
    const steers = host && (!isLive(outlook) || outlook?.facilitates);
    const here = this.thread ? `?drill=${this.thread}` : "";
    /** @type {[shown: unknown, label: string, command: string][]} */
    const offered = [
      [host, t("room.page.scenarios"), "scenarios?manage=1"], [host, t("room.page.documents"), "kb list"],
      [host, t("room.page.pretest_short"), "pretest"],
      [steers, t("room.page.compare"), `compare${here}`], [host && !session.offline, t("room.page.council"), `council${here}`],
      [threads.length > 0, t("room.page.history"), "history"], [true, t("room.page.help"), "help"],
    ];
    const shortcuts = offered.filter(([shown]) => shown);
    redraw(byId("shortcuts"), [
      ...(host ? [h("button", { onclick: () => showPeople(this.name, false) }, t("room.page.people"))] : []),
      ...shortcuts.map(([, label, command]) => h("button", { onclick: () => this.act({ command }) }, label)),
    ]);
  }
}

/** The thread that the address names, which is "" for the lobby and null if it names none. */
const addressed = () => new URLSearchParams(location.search).get("thread");

/** @param {Outlook} [outlook] */
const isLive = (outlook) => outlook?.status === "running" || outlook?.status === "paused";

/** Refills a list of buttons, and keeps the keyboard's place in it. @param {HTMLElement} list @param {HTMLElement[]} buttons */
function redraw(list, buttons) {
  const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
  fill(list, ...buttons.map((button) => h("li", {}, button)));
  buttons[focused]?.focus();
}
