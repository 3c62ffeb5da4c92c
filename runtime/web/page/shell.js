// What stands around every view: the bar at the top, and what is wrong with the connection or the script.

import { addressOf } from "./address.js";
import { hasToken, keepToken } from "./api.js";
import { h } from "./dom.js";
import { timeOfDay } from "./format.js";
import { redraw, reload } from "./loop.js";
import { failedChains } from "./overview.js";
import { link, message, notice, quiet } from "./parts.js";
import { badge } from "./status.js";

const themeKey = "bwchain.theme";
const themes = ["auto", "light", "dark"];

export const theme = () => localStorage.getItem(themeKey) ?? themes[0];

function themeButton() {
  const onclick = () => {
    localStorage.setItem(themeKey, themes[(themes.indexOf(theme()) + 1) % themes.length]);
    redraw();
  };
  const label = `Theme: ${theme()}`;
  return h(
    "button.theme",
    { onclick, title: label, "aria-label": label },
    h(
      "svg.icon",
      { viewBox: "0 0 16 16" },
      h("circle", { cx: 8, cy: 8, r: 6 }),
      h("path.solid", { d: "M8 2a6 6 0 0 1 0 12z" }),
    ),
  );
}

export function topBar(section, summary, isLive) {
  const entry = (view, ...words) =>
    h("a", { href: addressOf(view), "aria-current": view === section && "page" }, words);
  const failed = failedChains(summary).length;
  return h(
    "header.bar",
    h("button.skip", { onclick: () => document.querySelector("main").focus() }, "Skip to the content"),
    h("span.brand", h("img", { src: "icon.svg", alt: "" }), h("b", "bwchain")),
    h(
      "nav",
      { "aria-label": "Sections" },
      entry("", "Chains", failed > 0 && h("span.count", { title: `${failed} failed` }, failed)),
      entry("flow", "Data flow"),
    ),
    h("span.script", summary && quiet(summary.script.split("/").at(-1))),
    isLive ? h("span.live", "Live") : badge("held", "Not live"),
    themeButton(),
  );
}

function tokenForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    keepToken(event.target.elements.link.value.split("token=").at(-1));
    reload();
  };
  return h(
    "form.actions",
    { onsubmit },
    h("input", { name: "link", type: "password", required: "", autocomplete: "off", "aria-label": "Link or token" }),
    h("button.button.primary", "Connect"),
  );
}

/** `loaded` is when the view on show was last loaded, if one is. */
export function troubleNotice(error, loaded) {
  const age = loaded && `What you see is from ${timeOfDay(loaded)}.`;
  if (error.status === 0) {
    const body = h("p", "bwchain serve does not answer. The page keeps trying. ", age);
    return notice({ status: "held", title: "The connection is lost", body });
  }
  if (error.status === 401) {
    const title = hasToken() ? "The token is no longer valid" : "This page needs its token";
    const body = [
      h("p", "Open the link that bwchain serve printed when it last started, or paste its token here. ", age),
      tokenForm(),
    ];
    return notice({ status: "held", title, body });
  }
  const title = error.status === 404 ? "That is not there" : "This view cannot be loaded";
  return notice({
    status: "red",
    title,
    body: [message(error.message), h("p", age, " ", link(addressOf(""), "All chains"))],
  });
}

export function scriptNotice(problem) {
  const title = "The changed script has not been taken up; the old one still runs";
  return problem && notice({ status: "held", title, body: h("pre.message.source", { tabindex: 0 }, problem) });
}
