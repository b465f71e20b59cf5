// The panel that follows the student from blank to blank, with what there is to say about it.

import { element, equations, find, reveal } from "./dom.js";

const MOST_ROWS_ABOVE = 5;

export class Coach {
  constructor(parts, data) {
    Object.assign(this, { parts, data, beside: null });
    this.inRow = element("tr", { className: "coach-row" }, element("td"));
    // A phone keeps its keyboard up only while the blank keeps the focus.
    parts.actions.addEventListener("mousedown", (event) => event.preventDefault());
  }

  putAway() {
    const { coach, questions } = this.parts;
    coach.hidden = true;
    questions.after(coach);
    this.inRow.remove();
    this.beside = null;
  }

  // Under the blank's own row where the end of its table would be out of sight.
  place(holder) {
    const { coach } = this.parts;
    const row = holder.closest("tr");
    const table = holder.closest(".table");
    const tall = table?.matches(".cards") || row?.parentNode.rows.length > MOST_ROWS_ABOVE;
    const anchor = tall ? row : (table ?? holder.closest(".alone") ?? holder);
    if (anchor !== this.beside) {
      this.putAway();
      if (tall) {
        this.inRow.cells[0].colSpan = row.cells.length;
        this.inRow.cells[0].append(coach);
      }
      anchor.after(tall ? this.inRow : coach);
      this.beside = anchor;
    }
    coach.hidden = false;
    this.data.focusOn(holder.dataset.focus);
  }

  // `earlier` names the blank that it is about, if that is not the one being asked.
  say(said, { sample, earlier = "", aloud = false } = {}) {
    const { coach, message, lines, picture, spoken, said: panel } = this.parts;
    panel.hidden = !said;
    Object.assign(panel.dataset, { verdict: said?.verdict ?? "", earlier });
    find("strong", message).textContent = [said?.symbol, said?.headline].join(" ").trim();
    find("span", message).textContent = said?.text ?? "";
    lines.replaceChildren(equations(said ?? {}));
    picture.innerHTML = said?.picture ?? "";
    const lit = this.data.light(said?.samples ? said : null, sample);
    if (said && aloud) {
      const working = said.lines?.flat().join(" ");
      const words = [earlier && `${earlier}:`, said.headline, said.text, working, lit];
      spoken.textContent = words.filter(Boolean).join(" ");
      reveal(coach);
    }
  }
}
