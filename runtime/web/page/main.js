// A view is `{ section, load(address), draw(data, address, summary) }`.

import { outcomeNotice, questionDialog } from "./actions.js";
import { currentAddress, takeTokenFromAddress } from "./address.js";
import { ApiError, get } from "./api.js";
import { chainView } from "./chain.js";
import { h, render } from "./dom.js";
import { errorsView } from "./errors.js";
import { flowView } from "./flow.js";
import { now, setServerTime } from "./format.js";
import { redraw, reload, startLoop } from "./loop.js";
import { objectView } from "./object.js";
import { failedChains, overview } from "./overview.js";
import { scriptNotice, theme, topBar, troubleNotice } from "./shell.js";

const views = new Map([
  ["chain", chainView],
  ["flow", flowView],
  ["object", objectView],
  ["errors", errorsView],
]);

let summary = null;
let shown = null;
let trouble = null;

const subjectOf = (address) => `${address.view} ${address.name}`;

async function load() {
  takeTokenFromAddress();
  const address = currentAddress();
  const view = views.get(address.view) ?? overview;
  const isOther = shown && subjectOf(shown.address) !== subjectOf(address);
  try {
    const [chains, data] = await Promise.all([get("chains"), view.load(address)]);
    return () => {
      setServerTime(chains.now);
      [summary, shown, trouble] = [chains, { view, address, data, loaded: now() }, null];
      if (isOther) arrive();
    };
  } catch (error) {
    if (!(error instanceof ApiError)) console.error(error);
    return () => {
      trouble = error;
      if (isOther) shown = null;
    };
  }
}

function arrive() {
  scrollTo(0, 0);
  document.querySelector("main").focus({ preventScroll: true });
}

function draw() {
  const failed = failedChains(summary).length;
  const state = trouble ? "(not live) " : failed > 0 ? `(${failed} failed) ` : "";
  document.title = state + [shown?.address.name, "bwchain"].filter(Boolean).join(" · ");
  document.documentElement.dataset.theme = theme();
  render(document.getElementById("page"), [
    topBar(shown?.view.section, summary, !trouble),
    h(
      "main",
      { tabindex: -1 },
      h(
        "div.alerts",
        { role: "alert" },
        trouble && troubleNotice(trouble, shown?.loaded),
        scriptNotice(summary?.problem),
      ),
      shown &&
        h(
          "div.view",
          { key: subjectOf(shown.address), class: trouble && "stale" },
          shown.view.draw(shown.data, shown.address, summary),
        ),
    ),
    outcomeNotice(),
    questionDialog(),
  ]);
}

addEventListener("hashchange", reload);
addEventListener("resize", redraw);
startLoop(load, draw);
