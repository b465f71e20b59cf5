// Talks to the server. What a student sends waits in an outbox until it is acknowledged.

import { write } from "./dom.js";
import { kept, randomId, save } from "./store.js";

const PATIENCE = 10_000;
const POLL_PATIENCE = 35_000;

export class Refusal extends Error {
  constructor({ error, text }) {
    super(text);
    this.reason = error;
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
      headers: { Authorization: `Bearer ${kept.token}`, "Content-Type": "application/json" },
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

// Only a refusal that trying again cannot mend gets out of this.
export async function insist(path, body, patience) {
  for (;;) {
    try {
      const reply = await once(path, body, patience);
      write("#trouble", "");
      return reply;
    } catch (error) {
      const passing = ["too-fast", "too-slow", "not-saved"].includes(error.reason);
      if (error instanceof Refusal && !passing) {
        write("#trouble", "");
        throw error;
      }
      const cause = passing ? error.message : "Reconnecting…";
      write("#trouble", `${cause} Your answers are kept on this device.`);
      // Spread out, so that a room does not come back in the same instant.
      await new Promise((resolve) => setTimeout(resolve, 500 + 1500 * Math.random()));
    }
  }
}

export function news(revision) {
  return insist(`news?after=${revision}`, undefined, POLL_PATIENCE);
}

// One at a time and in order. A letter keeps its id, so one that is sent twice counts once.
export class Outbox {
  constructor(delivered, refused) {
    Object.assign(this, { delivered, refused, sending: false });
  }

  holds(sheet, blank) {
    return kept.outbox.findLast(
      ({ path, body }) => path === "answer" && body.sheet === sheet && body.blank === blank,
    );
  }

  post(path, body) {
    kept.outbox.push({ path, body: { ...body, request: randomId() } });
    save();
    this.send();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    try {
      while (kept.outbox.length) {
        const letter = kept.outbox[0];
        const reply = await insist(letter.path, letter.body).catch((refusal) => refusal);
        if (reply instanceof Refusal && reply.turnsAway) return this.refused(letter, reply);
        kept.outbox = kept.outbox.filter((each) => each !== letter);
        save();
        await (reply instanceof Refusal ? this.refused : this.delivered)(letter, reply);
      }
    } finally {
      this.sending = false;
    }
  }
}
