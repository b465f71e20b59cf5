// The panel that follows the student from blank to blank, with what there is to say about it.

import { light } from "./data.js";
import { element, find, findAll, fit, reveal, speak } from "./dom.js";

const MOST_ROWS_ABOVE = 5;
const coach = find("#coach");
const inRow = element("tr", { className: "coach-row" }, element("td"));
let beside;

export function putCoachAway() {
  coach.hidden = true;
  find("#questions").after(coach);
  inRow.remove();
  beside = null;
}

// Under the blank's own row where the end of its table would be out of sight.
export function placeCoach(holder) {
  const row = holder.closest("tr");
  const table = holder.closest(".table");
  const tall = table?.matches(".cards") || row?.parentNode.rows.length > MOST_ROWS_ABOVE;
  const anchor = tall ? row : (table ?? holder.closest(".alone") ?? holder);
  if (anchor !== beside) {
    putCoachAway();
    if (tall) {
      inRow.cells[0].colSpan = row.cells.length;
      inRow.cells[0].append(coach);
    }
    anchor.after(tall ? inRow : coach);
    beside = anchor;
  }
  coach.hidden = false;
}

// A table that is too wide for the screen is set tighter, or else becomes a card for each row.
export function fitTables() {
  for (const table of findAll("#questions .table")) {
    fit(table, "tight", find(".blank", table) ? "cards" : "tight");
  }
}

export function say(said, { about = null, noun = "", aloud = false } = {}) {
  find("#said").hidden = !said;
  find("#said").dataset.verdict = said?.verdict ?? "";
  find("#message strong").textContent = [said?.symbol, said?.headline].join(" ").trim();
  find("#message span").textContent = said?.text ?? "";
  find("#picture").innerHTML = said?.picture ?? "";
  const lit = light(said?.samples ? said : null, about);
  find("#look").hidden = !lit;
  find("#back").hidden = true;
  if (said && aloud) {
    speak(`${said.headline} ${said.text}${lit?.length ? ` Lit: ${noun} ${lit.join(", ")}.` : ""}`);
    reveal(coach);
  }
}

find("#look").addEventListener("click", () => {
  find("#back").hidden = false;
  find("#back").focus({ preventScroll: true });
  find("#data").scrollIntoView({ block: "start" });
});

// A phone keeps its keyboard up only while the blank keeps the focus.
find("#actions").addEventListener("mousedown", (event) => event.preventDefault());
