// Loads and draws over and over. Only the newest load counts.

const pause = { visible: 1000, hidden: 10_000 };

let work;
let timer;
let newest = 0;

/** `load` gives a function that stores what it has found. */
export function startLoop(load, draw) {
  work = { load, draw };
  document.addEventListener("visibilitychange", reload);
  reload();
}

export const redraw = () => work.draw();

export async function reload() {
  clearTimeout(timer);
  const own = ++newest;
  const store = await work.load();
  if (own !== newest) return;
  timer = setTimeout(reload, pause[document.visibilityState]);
  store();
  redraw();
}
