// Numbers, durations and times as people read them. Times are in the browser's zone, and go by the server's clock.

let serverAhead = 0;

export function setServerTime(time) {
  serverAhead = Date.parse(time) - Date.now();
}

export const now = () => Date.now() + serverAhead;

export const grouped = (number) => number.toLocaleString("en-US");
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

const units = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

export function duration(seconds, mostUnits = 2) {
  if (seconds === null) return "";
  if (seconds < 0.0005) return "<1 ms";
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 9.95) return `${Number(seconds.toFixed(1))} s`;
  const whole = Math.round(seconds);
  const first = units.findIndex(([, size]) => whole >= size);
  return units
    .slice(first, first + mostUnits)
    .map(([name, size], index) => [Math.floor((index ? whole % units[first][1] : whole) / size), name])
    .filter(([count]) => count > 0)
    .map((part) => part.join(" "))
    .join(" ");
}

/** Of a run or step: so far, if it is under way. */
export function secondsOf({ status, started, seconds }) {
  return status === "running" && started ? Math.max(now() - Date.parse(started), 0) / 1000 : seconds;
}

export function relative(time) {
  const ahead = (Date.parse(time) - now()) / 1000;
  if (ahead > -60 && ahead < 1) return "just now";
  const length = duration(Math.round(Math.abs(ahead)), ahead > 3600 ? 2 : 1);
  return ahead > 0 ? `in ${length}` : `${length} ago`;
}

const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const day = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short" });

export const timeOfDay = (time) => clock.format(new Date(time));

export function moment(time) {
  const [then, today] = [new Date(time), new Date(now())];
  if (then.toDateString() === today.toDateString()) return timeOfDay(time);
  return `${day.format(then)}${then.getFullYear() === today.getFullYear() ? "" : ` ${then.getFullYear()}`}, ${timeOfDay(time)}`;
}
