// A question: its data, its blanks and its solution. It marks nothing and knows no server.
//
// `root` holds sheet.html. The `transport` has two methods:
//   post({action, sheet, blank, text})   sends a letter, in order, and returns it
//   pending(sheet)                       the letters for a sheet that have had no reply yet
// Its owner calls `show` with each whole sheet, and `delivered` with each letter's reply.

import { Blanks } from "./blanks.js";
import { Coach } from "./coach.js";
import { Data } from "./data.js";
import { partsOf, write } from "./dom.js";
import { showDebrief, showWorked } from "./solution.js";

export class SheetView {
  constructor(root, transport) {
    this.parts = partsOf(root);
    this.post = (action, more) => transport.post({ action, sheet: this.sheet.id, ...more });
    this.pending = () => transport.pending(this.sheet.id);
    this.data = new Data(this.parts, (text) => this.post("tick", { text }));
    this.blanks = new Blanks(this.parts, new Coach(this.parts, this.data), this);
    this.parts.finish.addEventListener("click", () => this.finish());
    // A phone's keyboard changes only the height.
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth && this.sheet) for (const half of [this.data, this.blanks]) half.fit();
      width = innerWidth;
    });
  }

  show(sheet, policy) {
    const before = this.sheet;
    Object.assign(this, { sheet, policy });
    if (sheet.layout !== before?.layout) {
      const unsent = this.pending().findLast(({ action }) => action === "tick");
      this.data.show(sheet, unsent?.text ?? sheet.ticks);
      showDebrief(this.parts.debrief, sheet.debrief);
    }
    this.blanks.show(sheet, policy);
    // Someone who has had verdicts all along needs only the steps that they missed.
    const latest = showWorked(this.parts.worked, sheet, policy.instant);
    if (latest && sheet.id === before?.id && !policy.instant) this.data.light(latest.worked);
    write(this.parts.advice, sheet.open ? advice(sheet, policy) : "");
    this.paint();
  }

  delivered(letter, reply) {
    if (reply.id === this.sheet?.id) this.blanks.delivered(letter, reply);
  }

  // After the pending letters have changed.
  paint() {
    if (!this.sheet) return;
    const { finish } = this.parts;
    finish.hidden = !(this.sheet.open && this.policy.finishes);
    finish.disabled = this.isFinishing;
    write(finish, this.isFinishing ? "Finishing, as soon as it is sent…" : "Finish and see the answers");
    this.blanks.paint();
  }

  get isFinishing() {
    return this.pending().some(({ action }) => action === "finish");
  }

  get progress() {
    return this.sheet ? this.blanks.progress : [0, 0];
  }

  finish() {
    const question = "Finish this question? You will see the answers, and cannot change yours.";
    if (!this.policy.counts || confirm(question)) this.post("finish");
  }
}

function advice({ digits }, { instant, counts }) {
  const typing = digits && `Give scores to ${digits} decimals, or type 5/8 or 24/(24+1).`;
  const counting = instant && counts && "First answers are graded, unless you have seen the working.";
  return [typing, counting].filter(Boolean).join(" ");
}
