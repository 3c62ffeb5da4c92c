// Which way a graph runs, how large it is drawn, and moving around in it by mouse and keyboard.

import { redraw } from "./loop.js";

const scales = { least: 0.1, readable: 0.7, roomy: 0.85, fitted: 1.1, most: 2 };
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const centreOf = (node) => [node.offsetLeft + node.offsetWidth / 2, node.offsetTop + node.offsetHeight / 2];

function nearestTowards(node, [dx, dy]) {
  const [x, y] = centreOf(node);
  const distance = (other) => {
    const [otherX, otherY] = centreOf(other);
    const [ahead, aside] = [(otherX - x) * dx + (otherY - y) * dy, Math.abs((otherX - x) * dy + (otherY - y) * dx)];
    return ahead > 1 ? ahead + 3 * aside : Infinity;
  };
  const others = [...node.parentElement.querySelectorAll("a")].filter((other) => distance(other) < Infinity);
  return others.sort((a, b) => distance(a) - distance(b))[0];
}

export class Viewport {
  scale = 1;
  wantedHeight = 0;
  #layouts;
  #element;
  #width;
  #selected;
  #address;
  #isSteered = false;

  constructor(lying, upright) {
    this.#layouts = [lying, upright];
    this.layout = lying;
  }

  handlers(selected) {
    return {
      drawn: (element) => this.#follow(element, selected),
      onkeydown: (event) => this.#onKey(event),
      onpointerdown: (event) => this.#drag(event),
      onwheel: (event) => this.#onWheel(event),
    };
  }

  zoomBy(factor, [x, y] = [this.#element.clientWidth / 2, this.#element.clientHeight / 2]) {
    const element = this.#element;
    const before = this.scale;
    this.#isSteered = true;
    const [left, top] = [element.scrollLeft + x, element.scrollTop + y];
    this.scale = Math.min(Math.max(before * factor, scales.least), scales.most);
    redraw();
    element.scrollTo((left * this.scale) / before - x, (top * this.scale) / before - y);
  }

  showAll() {
    this.zoomBy(this.#fitting(this.layout, this.#element.offsetHeight) / this.scale);
  }

  #fitting(layout, height) {
    return Math.min((this.#element.offsetWidth - 2) / layout.width, (height - 2) / layout.height, scales.fitted);
  }

  /** It scrolls after the steps of a run until a person takes over, and then only after their own choice. */
  #follow(element, selected) {
    const isNew = element !== this.#element || innerWidth !== this.#width;
    this.#isSteered &&= !isNew;
    const hasMoved = selected !== this.#selected && (!this.#isSteered || location.hash !== this.#address);
    [this.#element, this.#width, this.#selected, this.#address] = [element, innerWidth, selected, location.hash];
    if (isNew) this.#fit();
    if (isNew || hasMoved) this.#reveal(element.querySelector("[aria-current]"));
  }

  #fit() {
    const height = parseFloat(getComputedStyle(this.#element).maxHeight);
    const [lying, upright] = this.#layouts.map((layout) => this.#fitting(layout, height));
    this.layout = this.#layouts[upright > Math.max(lying * 1.2, scales.readable * 0.9) ? 1 : 0];
    const whole = this.#fitting(this.layout, height);
    // What is too long to be shown whole fills the room across.
    const across = Math.max(this.#element.offsetWidth / this.layout.width, height / this.layout.height) * 0.97;
    this.scale = whole >= scales.readable ? whole : Math.min(Math.max(across, scales.readable), scales.roomy);
    this.wantedHeight = Math.ceil(this.layout.height * this.scale) + 2;
    redraw();
  }

  #reveal(node) {
    if (!node) return;
    const [box, frame] = [node.getBoundingClientRect(), this.#element.getBoundingClientRect()];
    const shift = (start, end) =>
      box[start] < frame[start] || box[end] > frame[end] ? (box[start] + box[end] - frame[start] - frame[end]) / 2 : 0;
    this.#element.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "-") this.zoomBy(event.key === "+" ? 1.25 : 0.8);
    if (!Object.hasOwn(directions, event.key) || !event.target.matches("a")) return;
    event.preventDefault();
    const next = nearestTowards(event.target, directions[event.key]);
    next?.focus();
    if (next?.onclick) next.click();
  }

  #onWheel(event) {
    this.#isSteered = true;
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const frame = this.#element.getBoundingClientRect();
    this.zoomBy(Math.exp(-Math.max(Math.min(event.deltaY, 40), -40) / 200), [
      event.clientX - frame.left,
      event.clientY - frame.top,
    ]);
  }

  #drag(event) {
    this.#isSteered = true;
    const element = this.#element;
    const isOnScrollbar =
      event.target === element && (event.offsetX >= element.clientWidth || event.offsetY >= element.clientHeight);
    if (event.pointerType !== "mouse" || event.button !== 0 || isOnScrollbar || event.target.closest("a")) return;
    element.setPointerCapture(event.pointerId);
    element.onpointermove = ({ movementX, movementY }) => element.scrollBy(-movementX, -movementY);
    element.onlostpointercapture = () => (element.onpointermove = null);
  }
}
