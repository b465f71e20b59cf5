// Answering. What is typed goes to the server as it stands; nothing is marked here.

import { fitTables, placeCoach, putCoachAway, say } from "./coach.js";
import { element, find, findAll, reveal } from "./dom.js";
import { kept, save } from "./store.js";

// What is typed is sent after this pause, in case the question closes or the class ends.
const TYPING_PAUSE = 700;
const FITS_IN_A_BOX = 5;
const SETTLED = ["correct", "noted"];

export class Blanks {
  constructor(outbox) {
    this.outbox = outbox;
    const work = find("#work");
    work.addEventListener("focusin", ({ target }) => {
      // Moving the panel under a finger would move the button away from it.
      const inPassing = target.matches("button") && !target.matches(":focus-visible");
      if (!inPassing) this.enter(idOf(target));
    });
    work.addEventListener("click", (event) => this.clicked(event.target.closest("button")));
    work.addEventListener("input", ({ target }) => idOf(target) && this.typed(idOf(target)));
    work.addEventListener("change", ({ target }) => this.keep(idOf(target)));
    work.addEventListener("keydown", (event) => this.pressed(event));
    find("#back").addEventListener("click", () => this.goTo(this.current));
    // A phone's keyboard changes only the height.
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth && this.sheet) this.fit();
      width = innerWidth;
    });
  }

  show(sheet, led, mayReopen) {
    const isNew = sheet.id !== this.sheet?.id;
    const turned = sheet.open !== this.sheet?.open;
    Object.assign(this, { sheet, led });
    this.states = new Map(sheet.blanks.map((blank) => [blank.id, blank]));
    if (isNew) {
      putCoachAway();
      find("#questions").innerHTML = sheet.questions;
      this.holders = new Map(findAll("[data-blank]").map((each) => [each.dataset.blank, each]));
      this.current = null;
      say(null);
      this.fit();
    }
    const late = led && turned && !sheet.open && this.unsent().length;
    if (!sheet.open && !mayReopen) delete kept.drafts[sheet.id];
    for (const id of this.states.keys()) this.paint(id);
    if (isNew && sheet.open) this.enter(this.nextOpen() ?? sheet.blanks[0].id);
    else if (late) this.tellLate(mayReopen);
    else if (turned && !find("#said").matches("[data-verdict=correct]:not(.earlier)")) this.tell(null);
    else this.prompt();
  }

  tellLate(mayReopen) {
    this.current ??= this.unsent()[0];
    const rest = mayReopen ? " It stays in its box, and counts if the question opens again." : "";
    const text = `The question closed before your last change arrived.${rest}`;
    this.tell({ headline: "Not saved.", text, verdict: "unreadable" }, true);
  }

  unsent() {
    return [...this.states.keys()].filter((id) => this.text(id) !== this.states.get(id).text);
  }

  fit() {
    putCoachAway();
    fitTables();
    this.prompt();
  }

  get drafts() {
    return (kept.drafts[this.sheet.id] ??= {});
  }

  // The prefix keeps an id such as "constructor" from meaning something to an object.
  draft(id) {
    return this.drafts[`:${id}`];
  }

  text(id) {
    return this.draft(id) ?? this.states.get(id).text;
  }

  isDone(id) {
    const { mark, text } = this.states.get(id);
    if (this.led) return Boolean(text) && mark?.verdict !== "unreadable";
    return SETTLED.includes(mark?.verdict);
  }

  takes(id) {
    return this.sheet.open && (this.led || !this.isDone(id));
  }

  nextOpen(after) {
    const ids = [...this.states.keys()];
    const start = ids.indexOf(after) + 1;
    return [...ids.slice(start), ...ids.slice(0, start)].find((id) => !this.isDone(id));
  }

  paint(id) {
    const holder = this.holders.get(id);
    const text = this.text(id);
    const stands = text === this.states.get(id).text;
    const mark = stands ? this.states.get(id).mark : null;
    const waiting = this.outbox.holds(this.sheet.id, id);
    const status = waiting ? "sending" : (mark?.verdict ?? (stands && text ? "saved" : ""));
    holder.dataset.status = status;
    holder.dataset.symbol = waiting ? "…" : (mark?.symbol ?? "");
    const control = find(":scope > input, :scope > button", holder);
    if (control?.matches("input")) {
      if (control.value !== text) control.value = text;
      control.readOnly = !this.takes(id);
      control.setAttribute("aria-invalid", ["wrong", "unreadable"].includes(status));
    } else if (control) {
      control.textContent = text;
    }
    const value = control?.matches("button") ? text : "";
    const name = [holder.dataset.label, value, status].filter(Boolean).join(", ");
    control?.setAttribute("aria-label", name);
    this.paintOptions(holder, id);
    for (const hint of findAll(".hint", holder)) {
      hint.hidden = this.led || !this.takes(id);
      hint.textContent = this.hintLabel(id);
    }
  }

  // The worked step forfeits the blank's credit, so it is not called a hint.
  hintLabel(id) {
    return this.states.get(id).hint?.left === 1 ? "Show the working" : "Hint";
  }

  standsAlone(id) {
    return this.holders.get(id).matches("fieldset");
  }

  paintOptions(within, id) {
    for (const option of findAll(".options button", within)) {
      option.setAttribute("aria-pressed", option.value === this.text(id));
      option.setAttribute("aria-disabled", !this.takes(id));
    }
  }

  enter(id) {
    if (!id || id === this.current) return;
    this.current = id;
    const template = find("template", this.holders.get(id));
    find("#options").replaceChildren(template?.content.cloneNode(true) ?? "");
    const { mark, hint, worked } = this.states.get(id);
    this.tell(this.sheet.open || mark?.verdict === "correct" ? (mark ?? hint) : (mark ?? worked));
  }

  // Sets the panel up for the current blank, and leaves what it says alone.
  prompt() {
    const id = this.current;
    if (!id) return;
    const holder = this.holders.get(id);
    for (const each of this.holders.values()) each.classList.toggle("current", each === holder);
    placeCoach(holder);
    // A box is too narrow for arithmetic, so that is spelt out here.
    const long = find("input", holder) && this.text(id).length > FITS_IN_A_BOX;
    find("#asking").textContent = holder.closest("td") ? holder.dataset.label : "";
    if (long) find("#asking").append(element("span", {}, this.text(id)));
    const idle = !this.takes(id) || this.standsAlone(id);
    find("#options").hidden = find("#actions").hidden = idle;
    find("#check").hidden = !find("input", holder);
    find("#check").textContent = this.led ? "Next" : "Check";
    find("#hint").hidden = this.led;
    find("#hint").textContent = this.hintLabel(id);
    this.paintOptions(find("#options"), id);
    if (idle && find("#said").hidden) putCoachAway();
  }

  tell(said, aloud = false) {
    const about = this.holders.get(this.current)?.dataset.about;
    // The panel has to be in its place before it can be scrolled to.
    find("#said").hidden = !said;
    find("#said").classList.remove("earlier");
    this.prompt();
    say(said, { about: about ? Number(about) : null, noun: this.sheet.noun, aloud });
  }

  goTo(id) {
    this.enter(id);
    const holder = this.holders.get(id);
    const listed = find("template", holder) && this.takes(id);
    const control = listed ? find("#options button") : find("input, button", holder);
    control.focus();
    control.select?.();
    if (listed) control.parentNode.setAttribute("aria-label", holder.dataset.label);
    control.closest(".options")?.setAttribute("role", "group");
    reveal(holder);
  }

  typed(id) {
    this.drafts[`:${id}`] = find("input", this.holders.get(id)).value;
    save();
    this.paint(id);
    this.prompt();
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.keep(id), TYPING_PAUSE);
  }

  sendable(id) {
    return this.states.has(id) && this.takes(id) ? this.draft(id) : undefined;
  }

  // On one's own, only Check asks for a verdict.
  keep(id) {
    if (this.led) return this.send(id);
    const text = this.sendable(id);
    if (text === undefined || this.outbox.holds(this.sheet.id, id)) return;
    this.outbox.post("draft", { sheet: this.sheet.id, blank: id, text });
  }

  send(id) {
    const text = this.sendable(id);
    if (text === undefined || !(text.trim() || this.led)) return;
    if (this.outbox.holds(this.sheet.id, id)?.body.text === text) return;
    this.outbox.post("answer", { sheet: this.sheet.id, blank: id, text });
    this.paint(id);
  }

  sendAll() {
    for (const id of this.states.keys()) this.send(id);
  }

  keepAll() {
    for (const id of this.states.keys()) this.keep(id);
  }

  // On a phone, boxes are filled by tapping from one to the next, and checked together.
  check() {
    const [first] = this.unsent().filter((id) => this.text(id).trim());
    const idle = !this.takes(this.current) || !this.text(this.current).trim();
    if (first && idle && !this.led) this.goTo(first);
    this.sendAll();
    this.moveOn();
  }

  moveOn() {
    const id = this.current;
    if (this.led || !this.takes(id)) {
      const ids = [...this.states.keys()];
      const next = this.led ? ids[ids.indexOf(id) + 1] : this.nextOpen(id);
      if (next) this.goTo(next);
      else this.tell({ headline: "That is the last one.", text: "You can still change any." }, true);
    } else if (!this.text(id).trim()) {
      this.tell({ headline: "Type a number,", text: "such as 7, 0.63, 63% or 5/8." }, true);
    } else {
      if (this.draft(id) === undefined) this.tell(this.states.get(id).mark, true);
      find("input", this.holders.get(id))?.select();
    }
  }

  clicked(button) {
    if (button?.closest(".options")) {
      this.enter(idOf(button));
      if (!this.takes(this.current)) return;
      this.drafts[`:${this.current}`] = button.value;
      this.send(this.current);
      this.moveOn();
    } else if (button?.matches("#hint, .hint")) {
      this.enter(idOf(button));
      this.keep(this.current);
      this.outbox.post("hint", { sheet: this.sheet.id, blank: this.current });
    } else if (button && idOf(button)) {
      this.goTo(idOf(button));
    } else if (button?.id === "check") {
      this.check();
    }
  }

  pressed(event) {
    if (!event.target.closest("[data-blank], #options") || event.isComposing) return;
    if (event.key === "Enter" && event.target.matches("input")) {
      event.preventDefault();
      if (this.sheet.open) this.check();
    } else if (event.key === "?" && !this.led && this.takes(this.current)) {
      event.preventDefault();
      find("#hint").click();
    }
  }

  delivered({ path, body }, reply) {
    const [blank] = reply.blanks;
    const answered = path === "answer" && kept.drafts[body.sheet]?.[`:${body.blank}`] === body.text;
    if (answered) delete kept.drafts[body.sheet][`:${body.blank}`];
    save();
    if (!blank || reply.id !== this.sheet?.id) return;
    this.states.set(blank.id, blank);
    this.paint(blank.id);
    if (path === "hint") {
      if (blank.id === this.current) this.tell(blank.hint, true);
    } else if (this.led) {
      const complained = find("#said").dataset.verdict === "unreadable";
      if (blank.id === this.current && (blank.mark || complained)) this.tell(blank.mark, true);
    } else if (blank.id === this.current) {
      const next = this.isDone(blank.id) && reply.open && this.nextOpen(blank.id);
      // Under another question's options, the verdict would seem to be about those.
      if (next && !this.standsAlone(blank.id) && !this.standsAlone(next)) this.goTo(next);
      this.tell(blank.mark, true);
      find("#said").classList.toggle("earlier", blank.id !== this.current);
    }
  }
}

function idOf(target) {
  return target.closest("[data-blank]")?.dataset.blank;
}
