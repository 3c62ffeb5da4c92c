// What a person can set off, and how it has turned out.

import { chainAddress } from "./address.js";
import { post } from "./api.js";
import { h } from "./dom.js";
import { counted } from "./format.js";
import { redraw, reload } from "./loop.js";
import { message, notice } from "./parts.js";

const underWay = new Set();
let outcome = null;
let question = null;

async function act(label, name, work) {
  if (underWay.has(label + name)) return;
  underWay.add(label + name);
  outcome = null;
  redraw();
  try {
    outcome = await work();
  } catch (error) {
    const title =
      error.status === 0 ? `No answer came for ${name}; it may have gone ahead` : `${label} ${name} has not worked`;
    outcome = { status: "red", title, body: message(error.message) };
  }
  await reload();
  underWay.delete(label + name);
  redraw();
}

/** With no `onclick` it is disabled, but keeps its place and the focus. */
function button(label, name, isPrimary, onclick) {
  const isBusy = (!onclick || underWay.has(label + name)) && "true";
  const properties = {
    class: isPrimary && "primary",
    "aria-disabled": isBusy,
    "aria-label": `${label} ${name}`,
    onclick,
  };
  return h("button.button", properties, label);
}

function launch(label, path, chain) {
  return act(label, chain, async () => {
    const { run } = await post(path, { chain });
    location.hash = chainAddress(chain, { run });
  });
}

export const resumeButton = (chain) => button("Resume", chain, true, () => launch("Resume", "resume", chain));

/** Only the newest run can be resumed, so a new one after a red one needs a second thought. */
export function startButton(chain, newest) {
  const start = () => launch("Start", "start", chain);
  const ask = () => {
    question = { chain, run: newest.run, start };
    redraw();
  };
  if (newest?.status === "running") return button("Start", chain, false, null);
  return button("Start", chain, false, newest?.status === "red" ? ask : start);
}

export function errorDtpButton(dtp, isPrimary) {
  const run = async () => {
    const { written, left, awaits_activation, target } = await post("errors/run", { dtp });
    const rest = left > 0 ? `${counted(left, "record")} still in the stack.` : "The stack is empty.";
    const next = awaits_activation ? ` The new rows show in ${target} after its next activation.` : "";
    return {
      status: left > 0 ? "held" : "green",
      title: `The error DTP of ${dtp} has written ${counted(written, "row")}`,
      body: h("p", rest, next),
    };
  };
  return button("Run error DTP", dtp, isPrimary, () => act("Run error DTP", dtp, run));
}

export function outcomeNotice() {
  const dismiss = () => {
    outcome = null;
    redraw();
  };
  const actions = h("button.button", { onclick: dismiss }, "Close");
  return h("div.outcome", { role: "status" }, outcome && notice({ ...outcome, actions }));
}

export function questionDialog() {
  if (!question) return null;
  const { chain, run, start } = question;
  const onclose = ({ target }) => {
    question = null;
    if (target.returnValue === "start") start();
    else redraw();
  };
  const answer = (value) => (event) => event.target.closest("dialog").close(value);
  return h(
    "dialog",
    {
      onclose,
      drawn: (dialog) => dialog.open || dialog.returnValue || dialog.showModal(),
      "aria-labelledby": "question",
    },
    h("h2", { id: "question" }, `Start ${chain} from the beginning?`),
    h("p", `All its steps run again, and run ${run} can then no longer be resumed.`),
    h(
      "div.actions",
      h("button.button", { onclick: answer("cancel") }, "Cancel"),
      h("button.button.primary", { onclick: answer("start") }, "Start anew"),
    ),
  );
}
