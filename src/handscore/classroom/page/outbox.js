// All that one seat has typed or asked for, and the server has not acknowledged.
//
// Letters go one at a time and in order. Any of the browser's tabs may send one, and it keeps its
// id, so that it counts once. One that came too late is parked, in case its question opens again.

import { insist, inTurn, once, Refusal } from "./connection.js";
import { inBrowser, randomId } from "./store.js";

// Typing is sent after this pause, or sooner if anything else is.
const PAUSE = 700;
const canWait = ({ action }) => action === "draft" || action === "tick";

export class Outbox {
  // `on` has delivered(letter, reply), refused(refusal), changed() and sentElsewhere().
  constructor(seat, on) {
    Object.assign(this, { seat, on, own: new Map(), hurried: 0, waiting: [], isSending: false });
    this.prefix = ` ${seat} `;
    // What an earlier seat of this class left here has moved on with its student.
    for (const name of inBrowser.names(` ${seat.split("/")[0]}/`)) {
      if (!name.startsWith(this.prefix)) inBrowser.drop(name);
    }
    this.read();
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.includes(this.prefix)) return;
      if (newValue === null) on.sentElsewhere();
      this.changed();
    });
  }

  read() {
    const stored = inBrowser.names(this.prefix).map(inBrowser.get).filter(Boolean);
    const all = new Map([...this.own, ...stored.map((letter) => [letter.request, letter])]);
    this.letters = [...all.values()].sort((a, b) => a.at - b.at);
  }

  keep(letter) {
    this.own.set(letter.request, letter);
    inBrowser.set(this.prefix + letter.request, letter);
  }

  drop(letter) {
    this.own.delete(letter.request);
    inBrowser.drop(this.prefix + letter.request);
  }

  changed() {
    this.read();
    this.on.changed();
    this.send();
  }

  pending(sheet) {
    return this.letters.filter((letter) => letter.sheet === sheet);
  }

  get parked() {
    return this.letters.filter((letter) => letter.isParked);
  }

  post(contents) {
    this.read();
    const at = Math.max(Date.now(), (this.letters.at(-1)?.at ?? 0) + 1);
    const letter = { ...contents, seat: this.seat, request: randomId(), at };
    // Newer text takes the place of older, unless that may have arrived or was followed up.
    const since = this.letters.findLastIndex((each) => each.isTried || !canWait(each));
    for (const each of letter.text === undefined ? [] : this.letters.slice(since + 1)) {
      if (isSameBox(each, letter) && this.own.has(each.request)) this.drop(each);
    }
    this.keep(letter);
    this.changed();
    return letter;
  }

  unpark() {
    for (const letter of this.parked) this.keep({ ...letter, isParked: false });
    this.changed();
  }

  discard(letters) {
    for (const letter of letters) this.drop(letter);
    this.changed();
  }

  // Resolves once all that has been posted so far is delivered or parked.
  flush() {
    const upTo = (this.hurried = this.letters.at(-1)?.at ?? 0);
    return new Promise((resolve) => {
      this.waiting.push({ upTo, resolve });
      this.send();
    });
  }

  // The first letter, if it is due.
  next() {
    this.read();
    const queue = this.letters.filter((letter) => !letter.isParked);
    const [first] = queue;
    const isThrough = ({ upTo }) => !first || first.at > upTo;
    for (const { resolve } of this.waiting.filter(isThrough)) resolve();
    this.waiting = this.waiting.filter((each) => !isThrough(each));
    if (!first) return null;
    const wait = first.at + PAUSE - Date.now();
    const isDue = wait <= 0 || wait > 2 * PAUSE || first.isTried || first.at <= this.hurried;
    if (isDue || !queue.every(canWait)) return first;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), wait);
    return null;
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    try {
      while (this.next()) await insist(() => inTurn(() => this.sendNext()));
    } catch (refusal) {
      this.on.refused(refusal);
      return;
    }
    this.isSending = false;
  }

  async sendNext() {
    const letter = this.next();
    if (!letter) return;
    inBrowser.set(this.prefix + letter.request, Object.assign(letter, { isTried: true }));
    let reply;
    try {
      reply = await once(letter.action, letter);
    } catch (error) {
      if (!(error instanceof Refusal) || error.turnsAway || error.isPassing) throw error;
      this.refused(letter, error);
    }
    if (reply) {
      this.drop(letter);
      this.read();
      this.on.delivered(letter, reply);
    }
    this.changed();
  }

  // The server still takes a draft for a moment after it has closed to answers.
  refused(letter, refusal) {
    const isLate = refusal.reason === "closed";
    if (isLate && letter.action === "answer") return this.keep({ ...letter, action: "draft" });
    if (isLate && letter.action === "draft") this.keep({ ...letter, isParked: true });
    else this.drop(letter);
    this.on.refused(refusal);
  }
}

const isSameBox = (one, other) => one.sheet === other.sheet && one.blank === other.blank;
