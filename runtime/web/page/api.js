// Calls of the JSON API, and the token that they carry.

const tokenKey = "bwchain.token";
const patience = 15_000;

/** `status` is 0 if the server gave no answer. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function keepToken(token) {
  localStorage.setItem(tokenKey, token.replace(/[^!-~]/g, ""));
}

export const hasToken = () => Boolean(localStorage.getItem(tokenKey));

export function queryOf(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== null && value !== undefined);
  return given.length ? `?${given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}` : "";
}

async function call(method, path, parameters, signal) {
  if (!hasToken()) throw new ApiError(401, "there is no token");
  const headers = { Authorization: `Bearer ${localStorage.getItem(tokenKey)}` };
  let response, text;
  try {
    response = await fetch(`api/${path}${queryOf(parameters)}`, { method, headers, signal, cache: "no-store" });
    text = await response.text();
  } catch {
    throw new ApiError(0, "the server does not answer");
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  if (!response.ok) throw new ApiError(response.status, isJson ? JSON.parse(text).error : text);
  return JSON.parse(text);
}

export const get = (path, parameters = {}) => call("GET", path, parameters, AbortSignal.timeout(patience));
export const post = (path, parameters) => call("POST", path, parameters);
