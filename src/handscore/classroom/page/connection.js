// Talks to the server, and keeps trying while that may help.

import { find, write } from "./dom.js";
import { token } from "./store.js";

const PATIENCE = 10_000;
const POLL_PATIENCE = 35_000;

export class Refusal extends Error {
  constructor({ error, text }) {
    super(text);
    this.reason = error;
  }

  get isPassing() {
    return ["too-fast", "too-slow", "not-saved"].includes(this.reason);
  }

  get turnsAway() {
    return this.reason === "unknown" || this.reason === "removed";
  }
}

export async function once(path, body, patience = PATIENCE) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: stop.signal,
    });
    const reply = await response.json();
    if (response.ok) return reply;
    throw reply.error ? new Refusal(reply) : new Error(response.statusText);
  } finally {
    clearTimeout(timer);
  }
}

let line = Promise.resolve();

// One exchange at a time, so that no reply is overtaken by an older one.
export function inTurn(exchange) {
  const done = line.then(exchange);
  line = done.catch(() => {});
  return done;
}

// Only a refusal that trying again cannot mend gets out of this.
export async function insist(attempt, isQuiet = () => false) {
  for (let isFirst = true; ; isFirst = false) {
    try {
      const reply = await attempt(isFirst);
      write(find("#trouble"), "");
      return reply;
    } catch (error) {
      if (error instanceof Refusal && !error.isPassing) {
        write(find("#trouble"), "");
        throw error;
      }
      const cause = error.isPassing ? error.message : "Reconnecting…";
      if (!isQuiet()) write(find("#trouble"), `${cause} Your answers are kept on this device.`);
      // Spread out, so that a room does not come back in the same instant.
      await new Promise((resolve) => setTimeout(resolve, 250 + 1750 * Math.random()));
    }
  }
}

// After a failure it asks for an answer at once, to learn that the server is back.
export function news(revision, isQuiet) {
  return insist((isFirst) => once(`news?after=${isFirst ? revision : ""}`, undefined, POLL_PATIENCE), isQuiet);
}
