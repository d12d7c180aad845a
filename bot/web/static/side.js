import { drawBackstage } from "./backstage.js";
import { avatar, drawImage } from "./card.js";
import { all, byId, fill, h, tinted } from "./dom.js";
import { drawVolume } from "./volume.js";
import { t } from "./words.js";

/** @type {Outlook | undefined} */
let outlook;
/** @type {string | undefined} the address of the first chart on show */
let charted;

const tabs = all("[data-panel]");
for (const tab of tabs) tab.onclick = () => showPanel(tab.dataset.panel ?? "");

/**
 * Chooses what a phone shows. On a wide screen the thread is always there, beside one of the others.
 * @param {string} name
 */
export function showPanel(name) {
  const narrow = tabs[0].offsetParent !== null;
  if (name === "thread" && !narrow && ["backstage", "inbox"].includes(document.body.dataset.showing ?? "")) return;
  document.body.dataset.showing = name;
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.panel === (name === "thread" && !narrow ? "overview" : name));
  if (name === "backstage" && outlook) drawBackstage(outlook.id);
}

export function clearSide() {
  outlook = charted = undefined;
  for (const id of ["charts", "cast", "backstage", "standing", "rounds"]) fill(byId(id));
  byId("backstage-tab").hidden = true;
  document.body.dataset.showing = "thread";
}

/** Keeps the last round's charts in view. @param {Message[]} messages */
export function showCharts(messages) {
  const images = messages.findLast(({ card }) => card.images?.some((image) => /^stance-\d+\.png$/.test(image.name)))?.card.images;
  if (!images || images[0].url === charted) return;
  charted = images[0].url;
  // A live drill's clock keeps its own chart of the hours.
  if (outlook?.clock) return fill(byId("charts"), ...images.filter(({ volume }) => !volume).map(drawImage));
  fill(byId("charts"), ...images.map((image) => (image.volume ? drawVolume(image.volume, image.alt) : drawImage(image))));
  // The projector shows the hours above its slides.
  if (document.documentElement.matches(".projecting")) fill(byId("volume"), byId("charts").querySelector(".volume") ?? undefined);
}

/** @param {string} standing */
export function showStanding(standing) {
  if (byId("standing").textContent !== standing) byId("standing").textContent = standing; // or each tick would be read aloud
}

/** @param {Outlook} next */
export function showOutlook(next) {
  outlook = next;
  const { standing, round = 0, rounds = 0, personas = [], status, backstage, epilogue } = next;
  showStanding(standing);
  fill(byId("rounds"), ...Array.from({ length: rounds }, (_, i) =>
    h("li", { className: i + 1 < round || status === "finished" ? "done" : i + 1 === round ? "now" : "" })));
  byId("cast-title").textContent = epilogue ? t("room.page.cast_after") : t("room.page.cast");
  fill(byId("cast"), ...personas.map((p) => drawFigure({ ...p, stance: epilogue?.stances[p.id] ?? p.stance, band: epilogue?.bands[p.id] ?? p.band })));
  byId("backstage-tab").hidden = !backstage;
  if (document.body.dataset.showing === "backstage") showPanel(backstage ? "backstage" : "overview");
}

/** @param {Figure} figure */
function drawFigure(figure) {
  const stance = figure.stance.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 2, maximumFractionDigits: 2 }).replace("-", "−");
  const gauge = h("span", {
    className: figure.stance < 0 ? "gauge against" : "gauge", role: "meter", ariaLabel: t("room.page.stance", { name: figure.name }),
    ariaValueMin: "-1", ariaValueMax: "1", ariaValueNow: figure.stance.toFixed(2), ariaValueText: `${figure.band} ${stance}`,
  });
  gauge.style.setProperty("--reach", `${Math.abs(figure.stance) * 50}%`);
  return tinted(h("li", {}, avatar(figure),
    h("div", { className: "who" }, h("strong", {}, figure.name), h("small", {}, figure.role_name)),
    h("div", { className: "stance" }, h("small", { ariaHidden: "true" }, h("span", {}, figure.band), h("b", {}, stance)), gauge)), figure.colour);
}
