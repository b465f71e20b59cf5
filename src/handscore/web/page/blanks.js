// Answering. A box shows the last text that was sent for it until that has had its reply, so no
// reply ever rewrites what has been typed since.

import { element, find, findAll, fit, reveal } from "./dom.js";

const FITS_IN_A_BOX = 5;
const FORFEIT = "Show the working? Whatever you type in this box afterwards earns no mark.";

export class Blanks {
  constructor(parts, coach, view) {
    Object.assign(this, { parts, coach, view, justChecked: [], isHeld: false });
    const { work } = parts;
    work.addEventListener("focusin", ({ target }) => {
      // Moving the panel under a finger would move the button away from it.
      const inPassing = target.matches("button") && !target.matches(":focus-visible");
      if (!inPassing) this.enter(idOf(target));
    });
    work.addEventListener("click", (event) => this.clicked(event.target.closest("button")));
    work.addEventListener("input", ({ target }) => idOf(target) && this.typed(target));
    work.addEventListener("keydown", (event) => this.pressed(event));
  }

  show(sheet, policy) {
    const { questions, said } = this.parts;
    const isNew = sheet.id !== this.sheet?.id;
    const turned = sheet.open !== this.sheet?.open;
    Object.assign(this, { sheet, policy });
    this.states = new Map(sheet.blanks.map((blank) => [blank.id, blank]));
    if (isNew) {
      this.coach.putAway();
      questions.innerHTML = sheet.questions;
      const holders = findAll("[data-blank]", questions);
      this.holders = new Map(holders.map((each) => [each.dataset.blank, each]));
      this.current = null;
      this.coach.say(null);
      this.fit();
    }
    if (isNew && sheet.open) this.enter(sheet.next ?? sheet.blanks[0].id);
    else if (turned && !said.matches('[data-verdict=correct][data-earlier=""]')) this.tell(null);
  }

  // A table that is too wide for the screen is set tighter, or else becomes a card for each row.
  fit() {
    this.coach.putAway();
    for (const table of findAll(".table", this.parts.questions)) {
      fit(table, "tight", find(".blank", table) ? "cards" : "tight tighter");
    }
    this.prompt();
  }

  get progress() {
    const isAnswered = ({ text, mark }) => text && mark?.verdict !== "unreadable";
    const states = [...this.states.values()];
    return [states.filter((s) => (this.policy.instant ? s.done : isAnswered(s))).length, states.length];
  }

  unsent(id) {
    const { done, worked } = this.states.get(id);
    if (done || worked) return undefined;
    return this.view.pending().findLast(({ blank, text }) => blank === id && text !== undefined);
  }

  text(id) {
    return (this.unsent(id) ?? this.states.get(id)).text;
  }

  takes(id) {
    return this.sheet.open && !this.states.get(id).done && !this.view.isFinishing;
  }

  isBeingChecked(id) {
    return this.unsent(id)?.action === "answer";
  }

  standsAlone(id) {
    return this.holders.get(id).matches("fieldset");
  }

  paint() {
    for (const id of this.states.keys()) this.paintBlank(id);
    this.prompt();
  }

  paintBlank(id) {
    const holder = this.holders.get(id);
    const [text, unsent] = [this.text(id), this.unsent(id)];
    const mark = unsent ? null : this.states.get(id).mark;
    const saved = !unsent && text && !this.policy.instant ? "saved" : "";
    const status = this.isBeingChecked(id) ? "sending" : (mark?.verdict ?? saved);
    holder.dataset.status = status;
    holder.dataset.symbol = status === "sending" ? "…" : (mark?.symbol ?? "");
    const control = find(":scope > input, :scope > button", holder);
    if (control?.matches("input")) {
      // The server keeps no stray spaces, and the typist may be in the middle of one.
      if (tidy(control.value) !== tidy(text)) control.value = text;
      control.readOnly = !this.takes(id);
      control.setAttribute("aria-invalid", ["wrong", "unreadable"].includes(status));
    } else if (control && control.textContent !== text) {
      control.textContent = text;
    }
    const value = control?.matches("button") ? text : "";
    control?.setAttribute("aria-label", [holder.dataset.label, value, status].filter(Boolean).join(", "));
    this.paintButtons(holder, id, this.takes(id));
  }

  // The worked step forfeits a mark, so it has a button of its own, after the last hint.
  paintButtons(within, id, helps) {
    for (const option of findAll(".options button", within)) {
      option.setAttribute("aria-pressed", option.value === this.text(id));
      option.setAttribute("aria-disabled", !this.takes(id));
    }
    for (const button of findAll(".hint, .working", within)) {
      const isDue = button.matches(".hint") || this.states.get(id).hint?.left === 0;
      button.hidden = !(helps && this.policy.hints && isDue);
    }
  }

  enter(id) {
    if (!id || id === this.current) return;
    this.current = id;
    this.tookOver();
    const template = find("template", this.holders.get(id));
    this.parts.options.replaceChildren(template?.content.cloneNode(true) ?? "");
    const { mark, hint, worked } = this.states.get(id);
    this.tell(this.sheet.open || mark?.verdict === "correct" ? (mark ?? hint) : (mark ?? worked));
  }

  // From here on, no verdict moves the cursor.
  tookOver() {
    Object.assign(this, { justChecked: [], isHeld: false });
  }

  // Sets the panel up for the current blank, and leaves what it says alone.
  prompt() {
    const { actions, asking, check, coach, options, said } = this.parts;
    const id = this.current;
    if (!id) return;
    const holder = this.holders.get(id);
    for (const each of this.holders.values()) each.classList.toggle("current", each === holder);
    const idle = !this.takes(id) || this.standsAlone(id);
    if (idle && said.hidden) this.coach.putAway();
    else this.coach.place(holder);
    // A box is too narrow for arithmetic, so that is spelt out here.
    const long = find("input", holder) && this.text(id).length > FITS_IN_A_BOX;
    asking.textContent = holder.closest("td") ? holder.dataset.label : "";
    if (long) asking.append(element("span", {}, this.text(id)));
    options.hidden = actions.hidden = idle;
    check.hidden = !find("input", holder);
    check.textContent = this.policy.instant ? "Check" : "Next";
    this.paintButtons(coach, id, !idle);
  }

  tell(said, aloud = false, about = this.current) {
    const sample = this.holders.get(this.current)?.dataset.about;
    const earlier = about === this.current ? "" : this.holders.get(about).dataset.label;
    // The panel has to be in its place before it can be scrolled to.
    this.parts.said.hidden = !said;
    this.prompt();
    this.coach.say(said, { sample: sample ? Number(sample) : null, earlier, aloud });
  }

  goTo(id) {
    this.enter(id);
    const holder = this.holders.get(id);
    const listed = find("template", holder) && this.takes(id);
    const control = listed ? find("button", this.parts.options) : find("input, button", holder);
    control.focus();
    control.select?.();
    if (listed) control.parentNode.setAttribute("aria-label", holder.dataset.label);
    control.closest(".options")?.setAttribute("role", "group");
    reveal(holder);
    if (listed) reveal(this.parts.coach);
  }

  typed(box) {
    this.tookOver();
    this.view.post("draft", { blank: idOf(box), text: box.value });
  }

  // On a phone, boxes are filled by tapping from one to the next, and checked together.
  check() {
    const { instant } = this.policy;
    const isNew = (id) => instant && (this.unsent(id) || !this.states.get(id).mark);
    const due = [...this.states.keys()].filter(
      (id) => this.takes(id) && !this.isBeingChecked(id) && (id === this.current || isNew(id)),
    );
    const filled = due.filter((id) => this.text(id).trim());
    if (instant && !filled.length && due.includes(this.current)) {
      return this.tell({ headline: "Type a number,", text: "such as 7, 0.63, 63% or 5/8." }, true);
    }
    this.send(filled.map((blank) => ({ blank, text: this.text(blank) })));
  }

  // The cursor moves on at once, so that what is typed next lands in its own box however slow
  // the reply. It comes back for an answer that is not right, unless the student has gone on.
  send(answers) {
    const letters = answers.map((answer) => this.view.post("answer", answer));
    const [id, ids] = [this.current, [...this.states.keys()]];
    const ahead = [...ids.slice(ids.indexOf(id) + 1), ...(this.policy.instant ? ids : [])];
    const next = ahead.find((each) => this.takes(each) && !this.isBeingChecked(each));
    // Under another question's options, a verdict would seem to be about those.
    const stays = !next || (this.policy.instant && (this.standsAlone(id) || this.standsAlone(next)));
    if (!stays) this.goTo(next);
    else if (this.policy.instant) find("input", this.holders.get(id))?.select();
    else this.tell({ headline: "That is the last one.", text: "You can still change any." }, true);
    Object.assign(this, { justChecked: letters.map(({ request }) => request), isHeld: false });
  }

  help(action) {
    if (action === "worked" && this.policy.counts && !confirm(FORFEIT)) return;
    this.tookOver();
    this.view.post(action, { blank: this.current });
  }

  clicked(button) {
    if (button?.closest(".options")) {
      this.enter(idOf(button));
      if (this.takes(this.current)) this.send([{ blank: this.current, text: button.value }]);
    } else if (button?.matches(".hint, .working")) {
      this.enter(idOf(button));
      this.help(button.matches(".hint") ? "hint" : "worked");
    } else if (button && idOf(button)) {
      this.goTo(idOf(button));
    } else if (button === this.parts.check) {
      this.check();
    }
  }

  pressed(event) {
    if (!event.target.closest("[data-blank], #options") || event.isComposing) return;
    if (event.key === "Enter" && event.target.matches("input")) {
      event.preventDefault();
      if (this.sheet.open) this.check();
    } else if (event.key === "?" && this.policy.hints && this.takes(this.current)) {
      event.preventDefault();
      this.help("hint");
    }
  }

  delivered({ action, request }, reply) {
    const [blank] = reply.drafted ?? reply.blanks;
    if (!blank) return;
    this.states.set(blank.id, blank);
    if (action === "hint" || action === "worked") return this.tell(blank.hint, true, blank.id);
    const complained = blank.id === this.current && this.parts.said.dataset.verdict === "unreadable";
    if (!blank.mark && complained) this.tell(null);
    if (action !== "answer" || !blank.mark || this.isHeld) return;
    if (!blank.done && this.justChecked.includes(request)) {
      this.paintBlank(blank.id);
      this.goTo(this.policy.instant ? (reply.next ?? blank.id) : blank.id);
      this.isHeld = true;
    }
    this.tell(blank.mark, true, blank.id);
  }
}

const idOf = (target) => target.closest("[data-blank]")?.dataset.blank;
const tidy = (text) => text.trim().replace(/\s+/g, " ");
