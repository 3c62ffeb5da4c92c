// Small pieces that several views share.

import { addressOf, errorsAddress } from "./address.js";
import { h } from "./dom.js";
import { grouped, moment, relative } from "./format.js";
import { icon } from "./status.js";

export const isPhone = () => innerWidth <= 700;

export const link = (href, ...children) => h("a", { href }, children);
export const quiet = (...children) => h("span.quiet", children);
export const empty = (text) => h("p.empty", text);

export function time(value) {
  return value && h("time", { datetime: value, title: new Date(value).toString() }, moment(value));
}

export const timeAndDistance = (value) => value && [time(value), " ", h("span.quiet.distance", relative(value))];

export function heading({ trail = [], title, status, facts = [], actions }) {
  return h(
    "header.heading",
    h(
      "div",
      trail.length > 0 && h("nav.trail", { "aria-label": "Way here" }, trail),
      h("div.title", h("h1", title), status),
      h(
        "p.facts",
        facts.map((fact) => fact && h("span", fact)),
      ),
    ),
    h("div.actions", actions),
  );
}

export function notice({ key, status, title, body, actions }) {
  return h(
    "section.notice",
    { key, class: `is-${status}` },
    icon(status),
    h("div.words", h("h3", title), body),
    actions && h("div.actions", actions),
  );
}

/** A column is `{ title, cell(row), class }`. */
export function table(label, columns, rows, propertiesOf) {
  const cells = (row) => columns.map((column) => h("td", { class: column.class }, column.cell(row)));
  return h(
    "div.scroller",
    { tabindex: 0, role: "region", "aria-label": label },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          columns.map((column) => h("th", { scope: "col", class: column.class }, column.title)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) => h("tr", propertiesOf?.(row) ?? {}, cells(row))),
      ),
    ),
  );
}

export const pageSize = 50;
export const lastOffset = (total) => Math.floor((total - 1) / pageSize) * pageSize;

export function pager({ view, ...address }, { offset, total }) {
  if (offset === 0 && total <= pageSize) return null;
  const turn = (word, to, isPossible) => {
    const href = addressOf(view, { ...address, offset: isPossible ? to : offset });
    return h("a.button", { href, "aria-disabled": !isPossible && "true" }, word);
  };
  const [hasEarlier, hasLater] = [offset > 0, offset + pageSize < total];
  return h(
    "nav.pager",
    { "aria-label": "Pages" },
    quiet(
      `${grouped(Math.min(offset + 1, total))}–${grouped(Math.min(offset + pageSize, total))} of ${grouped(total)}`,
    ),
    turn("First", 0, hasEarlier),
    turn("Previous", Math.max(offset - pageSize, 0), hasEarlier),
    turn("Next", offset + pageSize, hasLater),
    turn("Last", lastOffset(total), hasLater),
  );
}

/** A message of the engine, in which "see DTP.errors" leads there. */
export function linked(text) {
  const [, before, dtp, after] = text.match(/^((.+): [^:\n]* held back; see )\2\.errors(.*)$/s) ?? [];
  return dtp ? [before, link(errorsAddress(dtp), `${dtp}.errors`), after] : text;
}

export const message = (text) => text && h("pre.message", linked(text));

export function firstLines(text, most) {
  const lines = text.split("\n");
  return lines.length > most ? `${lines.slice(0, most).join("\n")}\n  …` : text;
}
