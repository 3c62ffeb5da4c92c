// When each step of a run was at work. A long pause, such as the wait for a resume, is cut out.

import { replacing } from "./address.js";
import { h } from "./dom.js";
import { duration, now, secondsOf, timeOfDay } from "./format.js";
import { empty, isPhone } from "./parts.js";
import { icon, wordFor } from "./status.js";

const pauseShare = 0.08;
const tickLengths = [
  1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 15e3, 3e4, 6e4, 12e4, 3e5, 6e5, 9e5, 18e5, 36e5, 72e5, 216e5,
  864e5,
];

function spanOf(step) {
  const start = Date.parse(step.started);
  return { step, start, end: step.status === "running" ? Math.max(now(), start) : start + (step.seconds ?? 0) * 1000 };
}

/** The stretches of time that are shown, each with where it starts, as a share of the width. */
function axisOf(spans) {
  const merged = (longestGap) =>
    spans.reduce((stretches, { start, end }) => {
      const last = stretches.at(-1);
      if (last && start - last.end <= longestGap) last.end = Math.max(last.end, end);
      else stretches.push({ start, end });
      return stretches;
    }, []);
  const lengthOf = (stretches) => stretches.reduce((sum, { start, end }) => sum + end - start, 0);
  const stretches = merged(Math.max(lengthOf(merged(0)) / 3, 1000));
  const length = Math.max(lengthOf(stretches), 1);
  const pause = Math.min(pauseShare, 0.5 / stretches.length);
  const perMillisecond = (1 - pause * (stretches.length - 1)) / length;
  let share = 0;
  for (const stretch of stretches) {
    stretch.share = share;
    share += (stretch.end - stretch.start) * perMillisecond + pause;
  }
  const shareOf = (time) => {
    const stretch = stretches.findLast(({ start }) => start <= time);
    return stretch.share + (time - stretch.start) * perMillisecond;
  };
  return { stretches, length, pause, shareOf };
}

const percent = (share) => `${(share * 100).toFixed(2)}%`;

function marks({ stretches, length, pause, shareOf }) {
  const most = isPhone() ? 2 : 6;
  const tick = tickLengths.find((own) => length / own <= most) ?? length;
  return stretches.map(({ start, end, share }, index) => {
    const offsets = Array.from(
      { length: Math.max(Math.ceil((end - start) / tick - 0.2), 1) },
      (_, count) => count * tick,
    );
    const label = (offset) => (offset > 0 ? `+${duration(offset / 1000)}` : timeOfDay(start));
    const paused = index > 0 && `${duration((start - stretches[index - 1].end) / 1000, 1)} pause`;
    return [
      paused && h("span.pause", { style: { left: percent(share - pause), width: percent(pause) } }, h("span", paused)),
      offsets.map((offset) => h("span.tick", { style: { left: percent(shareOf(start + offset)) } }, label(offset))),
    ];
  });
}

export function timeline(steps, selected, addressOfStep) {
  const hasRun = (step) => step.started && step.status !== "waiting" && step.status !== "not_run";
  const spans = steps
    .filter(hasRun)
    .map(spanOf)
    .sort((a, b) => a.start - b.start);
  if (spans.length === 0) return h("section.card", empty("No step has run."));
  const axis = axisOf(spans);
  const row = ({ step, start, end }) =>
    h(
      "a.span",
      {
        key: step.name,
        class: `is-${step.status}`,
        href: addressOfStep(step),
        onclick: replacing,
        title: `${step.name}: ${wordFor(step.status)}`,
        "aria-current": step === selected && "true",
      },
      h("span.name", icon(step.status), h("span", step.name)),
      h(
        "span.track",
        start &&
          h("i", {
            style: { left: percent(axis.shareOf(start)), width: percent(axis.shareOf(end) - axis.shareOf(start)) },
          }),
      ),
      h("span.length", start && step.status !== "skipped" ? duration(secondsOf(step)) : wordFor(step.status)),
    );
  const unrun = steps.filter((step) => !hasRun(step)).map((step) => ({ step }));
  const revealOnce = (element) => {
    if (element.dataset.revealed) return;
    element.dataset.revealed = "true";
    element.scrollTop = element.querySelector("[aria-current]").offsetTop - element.clientHeight / 2;
  };
  return h(
    "section.card.timeline",
    h("div.axis", { "aria-hidden": "true" }, marks(axis)),
    h("div.spans", { drawn: revealOnce }, [...spans, ...unrun].map(row)),
  );
}
