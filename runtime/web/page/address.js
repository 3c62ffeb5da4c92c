// Each view has an address in the fragment: #/chain?name=nightly&run=12&step=update

import { keepToken, queryOf } from "./api.js";

export const addressOf = (view, parameters = {}) => `#/${view}${queryOf(parameters)}`;

export const chainAddress = (name, more) => addressOf("chain", { name, ...more });
export const runAddress = (run, more) => chainAddress(run.chain, { run: run.run, ...more });
export const objectAddress = (name, more) => addressOf("object", { name, ...more });
export const errorsAddress = (name, more) => addressOf("errors", { name, ...more });

export function currentAddress() {
  const [, view = "", query] = location.hash.match(/^#\/(\w*)\??(.*)$/) ?? [];
  return { ...Object.fromEntries(new URLSearchParams(query)), view };
}

/** The link that `serve` prints has the token in its fragment, where it should not stay. */
export function takeTokenFromAddress() {
  const token = location.hash.match(/^#token=(.+)$/)?.[1];
  if (!token) return;
  keepToken(token);
  history.replaceState(null, "", addressOf(""));
}

/** For a link that only selects something, and that Back should pass over. */
export function replacing(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.replace(event.currentTarget.getAttribute("href"));
}
