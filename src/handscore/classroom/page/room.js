// Everything round the blanks: the header, where the class stands, and the solution.

import { light, showData } from "./data.js";
import { element, find, findAll, reveal, write } from "./dom.js";

const STAGES = {
  waiting: "You are in. The first question will appear here.",
  answering: "Answer on your own. Each answer is saved as you give it.",
  discussing: "Closed. Find someone who answered differently, and convince each other.",
  again: "Open again. Change any answer, or keep it.",
  comparing: "Closed. Look at the screen: did the room change its mind?",
  revealing: "The solution, a step at a time.",
};

const GRADED = " The boxes hold what was graded: your first answers, unless you had seen the working.";

let layout;

export function showRoom(state, turnTo) {
  const { sheet, sheets, stage } = state;
  const led = state.mode === "led";
  document.title = `${state.title} · handscore`;
  find("#room").dataset.stage = stage;
  write("#who", state.name);
  write("#intro h1", sheet?.title ?? state.title);
  write("#story", sheet?.story ?? "");
  write("#credit", sheet?.credit ?? "");
  const graded = led ? "" : GRADED;
  const ended = `The class has ended.${state.score ? ` You scored ${state.score}.${graded}` : ""}`;
  const passing = led && !sheet?.outcome ? STAGES[stage] : (sheet?.outcome ?? "");
  write("#stage", stage === "ended" ? ended : passing);
  find("#banner").classList.toggle("over", Boolean(sheet?.outcome));
  find("#next").hidden = true;
  showTabs(state, turnTo);
  find("#sheet").hidden = !sheet;
  if (!sheet) return;
  if (sheet.layout !== layout) {
    showData(sheet);
    showDebrief(sheet.debrief);
  }
  layout = sheet.layout;
  const typing = `Give scores to ${sheet.digits} decimals, or type 5/8 or 24/(24+1).`;
  const counting = "First answers are graded, unless you have seen the working.";
  const advice = [sheet.questions.includes("<input") && typing, !led && counting];
  write("#advice", sheet.open ? advice.filter(Boolean).join(" ") : "");
  const at = sheets.findIndex(({ id }) => id === sheet.id);
  const next = [...sheets.slice(at + 1), ...sheets.slice(0, at)].find(({ over }) => !over);
  find("#finish").hidden = led || !sheet.open;
  find("#next").hidden = led || sheet.open || !next;
  find("#next").onclick = () => turnTo(next.id);
  if (!led && !next && sheet.outcome && stage !== "ended") {
    write("#stage", `${sheet.outcome} You have finished.`);
  }
}

export function showCount(done, blanks) {
  write("#count", blanks ? `${done} of ${blanks}` : "");
  Object.assign(find("progress"), { max: blanks || 1, value: done });
}

// A led class follows every step; someone working alone needs only those that they missed.
export function showWorked(sheet, led) {
  const steps = sheet.blanks.filter((each) => each.worked && (led || each.mark?.verdict !== "correct"));
  const before = findAll("#worked li").length;
  find("#worked").hidden = !steps.length;
  find("#worked ol").replaceChildren(...steps.map(workedStep));
  if (led && steps.length === before + 1) {
    light(steps.at(-1).worked, null);
    reveal(find("#worked li:last-child"));
  }
}

function workedStep({ worked, mark, text }) {
  const step = element("li", {}, element("strong", {}, worked.headline), ` ${worked.text}`);
  if (mark?.verdict === "empty") {
    step.append(element("small", {}, "You left this empty."));
  } else if (mark) {
    const why = mark.verdict === "correct" ? "" : ` ${mark.headline} ${mark.text}`;
    const own = element("small", {}, `${mark.symbol} You gave ${text}.${why}`);
    own.dataset.verdict = mark.verdict;
    step.append(own);
  }
  return step;
}

function showTabs({ sheets, sheet }, turnTo) {
  const tabs = sheets.map(({ id, over }) => {
    const tab = element("button", { textContent: id, onclick: () => turnTo(id) });
    tab.setAttribute("aria-label", `Question ${id}${over ? ", finished" : ""}`);
    tab.setAttribute("aria-current", id === sheet.id);
    tab.classList.toggle("over", over);
    return tab;
  });
  find("nav").replaceChildren(...(tabs.length > 1 ? tabs : [element("b", {}, "handscore")]));
}

function showDebrief(html) {
  find("#debrief").innerHTML = html;
  const range = find("#debrief input[type=range]");
  if (!range) return;
  range.oninput = () => {
    const frame = findAll("#debrief .slider > template")[range.value].content.cloneNode(true);
    range.setAttribute("aria-valuetext", frame.firstChild.textContent);
    find("#debrief .frame").replaceChildren(frame);
  };
  range.oninput();
}
