// Everything round the sheet: the header, the clock, and where the class stands.

import { element, find, partsOf, write } from "./dom.js";

const LED = {
  waiting: "You are in. The first question will appear here.",
  answering: "Answer on your own. Each answer is saved as you give it.",
  discussing: "Closed. Find someone who answered differently, and convince each other.",
  again: "Open again. Change any answer, or keep it.",
  comparing: "Closed. Look at the screen: did the room change its mind?",
  revealing: "The solution, a step at a time.",
};
const EXAM = {
  waiting: "You are in. The exam will start here.",
  answering: "Your answers are saved as you type. You can change them until the end.",
  over: "Your time is up. Your score will appear here when the exam has ended.",
};
const GRADED = " The boxes hold what was graded: your first answers, unless you had seen the working.";
const HURRY_SECONDS = 60;
const parts = partsOf(find("#room"));

export function showRoom(state, turnTo) {
  const { sheet, sheets, stage, mode } = state;
  document.title = `${state.title} · handscore`;
  Object.assign(find("#room").dataset, { stage, mode });
  write(parts.who, state.name);
  write(parts.title, sheet?.title ?? state.title);
  write(parts.story, sheet?.story ?? "");
  write(parts.credit, sheet?.credit ?? "");
  const at = sheets.findIndex(({ id }) => id === sheet.id);
  // A phone has room for only a few tabs. A led class's questions come one at a time.
  write(parts.which, sheets.length > 1 && mode !== "led" ? `Question ${at + 1} of ${sheets.length}` : "");
  const next = [...sheets.slice(at + 1), ...sheets.slice(0, at)].find(({ over }) => !over);
  write(parts.stage, standing(state, next));
  parts.banner.classList.toggle("over", Boolean(sheet?.outcome));
  parts.next.hidden = !(sheet?.outcome && next);
  parts.onward.hidden = !(mode === "exam" && sheet?.open && next);
  parts.next.onclick = parts.onward.onclick = () => turnTo(next.id);
  if (next) write(parts.onward, `Go to question ${next.id}`);
  parts.sheet.hidden = !sheet;
  showTabs(state, turnTo);
}

function standing({ stage, mode, sheet, score }, next) {
  if (stage === "ended") {
    const scored = score ? ` You scored ${score}.${mode === "self-paced" ? GRADED : ""}` : "";
    return `The class has ended.${scored}${sheet ? ` Question ${sheet.id}: ${sheet.outcome}` : ""}`;
  }
  if (mode === "exam") return EXAM[sheet && !sheet.open ? "over" : stage];
  if (mode === "led") return sheet?.outcome || LED[stage];
  const points = sheet.points ? ` Your first answers earn ${sheet.points} points.` : "";
  return sheet.outcome && `${sheet.outcome}${points}${next ? "" : " You have finished."}`;
}

// Call it last, since the clock and the count take their room from the tabs.
export function centreTab() {
  const [nav, tab] = [find("nav"), find("nav [aria-current=true]")];
  if (tab) nav.scrollLeft = tab.offsetLeft - nav.offsetLeft - (nav.clientWidth - tab.offsetWidth) / 2;
}

export function showCount(done, blanks) {
  write(parts.count, blanks ? `${done} of ${blanks}` : "");
  Object.assign(find("progress"), { max: blanks || 1, value: done });
}

// The server keeps the time. This only counts down from its last word.
let ticking;
export function showClock({ seconds_left: given, stage }, timeIsUp) {
  const deadline = performance.now() + 1000 * given;
  clearTimeout(ticking);
  parts.clock.hidden = given === null;
  (function tick() {
    const left = Math.max(0, deadline - performance.now());
    const seconds = Math.ceil(left / 1000);
    write(parts.clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    parts.clock.classList.toggle("short", seconds <= HURRY_SECONDS);
    if (given && stage === "answering") ticking = setTimeout(left ? tick : timeIsUp, left % 1000 || 20);
  })();
}

export function showLate(letters, { stage, sheet }) {
  const questions = [...new Set(letters.map((letter) => letter.sheet))];
  const stays = stage === "discussing" && questions.includes(sheet?.id);
  const rest = stays ? " It stays in its box, and counts if the question opens again." : "";
  const text = `Not saved: question ${questions.join(" and ")} closed before your last change arrived.`;
  parts.late.hidden = !letters.length;
  write(find("p", parts.late), letters.length ? text + rest : "");
  find("button", parts.late).hidden = stays;
}

function showTabs({ sheets, sheet, mode }, turnTo) {
  const tabs = sheets.map(({ id, over, answered, blanks }) => {
    const isFull = mode === "exam" && id !== sheet.id && answered === blanks;
    const tab = element("button", { textContent: id, onclick: () => turnTo(id) });
    tab.setAttribute("aria-label", `Question ${id}${over ? ", finished" : isFull ? ", answered" : ""}`);
    tab.setAttribute("aria-current", id === sheet.id);
    tab.classList.toggle("over", over || isFull);
    return tab;
  });
  find("nav").replaceChildren(...(tabs.length > 1 ? tabs : [element("b", {}, "handscore")]));
}
