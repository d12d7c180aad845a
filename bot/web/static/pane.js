import { all, fill, h } from "./dom.js";
import { readingTime } from "./pace.js";
import { drawMessage } from "./thread.js";

/**
 * @typedef {object} Slide
 * @property {Message[]} messages
 * @property {number} [hold] the seconds for which nothing may push it aside
 */

/** @typedef {[size: number, trim?: string]} Fit a type size in rem, and what is left out at that size */

const GLANCE = 3, SHORTEST = 7, LONGEST = 25;

/**
 * Pane shows slides in turn, with nobody to scroll it. It sets each in the largest type that needs
 * the fewest pages. The pages are the columns that overflow it, so no line is cut in half.
 */
export class Pane {
  /** @type {Slide[]} */
  slides = [];
  slide = 0;
  page = 0;
  pages = 1;
  /** Whether to stay on the last page once it is reached, since the room is waiting on what it shows. */
  waits = false;
  /** @type {string | undefined} the key of the message to turn to next */
  wanted;
  since = 0;
  timer = 0;
  drawn = "";
  sheet = h("div", { className: "sheet" });
  dots = h("ol", { className: "dots", ariaHidden: "true" });

  /** @param {HTMLElement} element @param {Fit[]} fits the roomiest first */
  constructor(element, fits) {
    this.fits = fits;
    element.append(this.sheet, this.dots);
    new ResizeObserver(() => this.fit()).observe(element);
  }

  /** Replaces the slides. It stays on the one on show or, if that has gone, begins again. @param {Slide[]} slides */
  show(slides) {
    const key = this.slides[this.slide]?.messages[0].key;
    this.slides = slides;
    this.slide = this.slideOf(key);
    if (this.slide < 0) this.open(0);
    else this.draw();
  }

  /** Turns to a message as soon as the page on show has had its time. @param {string} key */
  call(key) {
    this.wanted = key;
    this.wait(this.slides[this.slide]?.hold ?? GLANCE);
  }

  /** Turns to a message now. @param {string} key */
  jump(key) {
    this.wanted = undefined;
    this.open(Math.max(this.slideOf(key), 0));
    const element = all("[data-key]", this.sheet).find(({ dataset }) => dataset.key === key);
    if (element) this.turnTo(Math.round((element.offsetLeft - this.sheet.offsetLeft) / this.sheet.clientWidth));
  }

  /** @param {1 | -1} by */
  turn(by) {
    const page = this.page + by, { length } = this.slides;
    if (page >= 0 && page < this.pages) return this.turnTo(page);
    if (length > 0) this.open((this.slide + by + length) % length);
  }

  /** @param {string} [key] */
  slideOf = (key) => this.slides.findIndex(({ messages }) => messages.some((message) => message.key === key));

  /** @param {number} slide */
  open(slide) {
    this.slide = slide;
    this.draw();
    this.turnTo(0);
  }

  /** @param {number} page */
  turnTo(page) {
    [this.page, this.since] = [page, Date.now()];
    this.scroll();
    const reading = Math.min(readingTime(this.sheet.textContent ?? "") / this.pages, LONGEST);
    this.wait(Math.max(reading, this.slides[this.slide]?.hold ?? SHORTEST));
  }

  /** @param {number} seconds from when the page was turned to */
  wait(seconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const atEnd = this.slide === this.slides.length - 1 && this.page === this.pages - 1;
      if (this.wanted) this.jump(this.wanted);
      else if (this.waits && atEnd) this.turnTo(this.page);
      else this.turn(1);
    }, this.since + seconds * 1000 - Date.now());
  }

  draw() {
    const messages = this.slides[this.slide]?.messages ?? [];
    if (this.drawn !== JSON.stringify(messages)) {
      this.drawn = JSON.stringify(messages);
      fill(this.sheet, ...messages.map((message) => {
        const element = h("article", { className: message.as ? "message speech" : "message" });
        element.dataset.key = message.key;
        drawMessage(element, message);
        return element;
      }));
    }
    this.fit();
  }

  fit() {
    const { sheet } = this;
    /** @param {Fit} fit */
    const pagesAt = ([size, trim = ""]) => {
      sheet.style.fontSize = `${size}rem`;
      sheet.dataset.trim = trim;
      return Math.round(sheet.scrollWidth / sheet.clientWidth) || 1;
    };
    const needs = this.fits.map(pagesAt);
    this.pages = pagesAt(this.fits[needs.indexOf(Math.min(...needs))]);
    this.page = Math.min(this.page, this.pages - 1);
    this.scroll();
  }

  scroll() {
    this.sheet.scrollLeft = this.page * this.sheet.clientWidth;
    const places = this.slides.length + this.pages - 1;
    fill(this.dots, ...Array.from({ length: places > 1 ? places : 0 }, (_, i) => h("li", { className: i === this.slide + this.page ? "now" : "" })));
  }
}
