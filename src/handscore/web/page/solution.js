// What is shown once the answers are out: the worked steps, and what they mean.

import { element, equations, find, findAll, fit, reveal } from "./dom.js";

// Returns the step that has just been added, if it is one alone.
export function showWorked(section, sheet, onlyMissed) {
  const missed = ({ mark }) => mark?.verdict !== "correct";
  const steps = sheet.blanks.filter((each) => each.worked && (!onlyMissed || missed(each)));
  const isNext = steps.length === findAll("li", section).length + 1;
  section.hidden = !steps.length;
  find("ol", section).replaceChildren(...steps.map(workedStep));
  if (!isNext || onlyMissed) return null;
  reveal(find("li:last-child", section));
  return steps.at(-1);
}

function workedStep({ worked, mark, text }) {
  const heading = element("strong", {}, worked.headline);
  const step = element("li", {}, heading, element("div", {}, worked.text), equations(worked));
  if (mark?.verdict === "empty") {
    step.append(element("small", {}, "You left this empty."));
  } else if (mark) {
    const why = ["correct", "noted"].includes(mark.verdict) ? "" : ` ${mark.headline} ${mark.text}`;
    const own = element("small", {}, `${mark.symbol} You gave ${text}.${why}`);
    own.dataset.verdict = mark.verdict;
    step.append(own);
  }
  return step;
}

export function showDebrief(debrief, html) {
  debrief.innerHTML = html;
  const fitTables = () => findAll(".table", debrief).forEach((t) => fit(t, "tight", "tight tighter"));
  const range = find("input[type=range]", debrief);
  fitTables();
  if (!range) return;
  range.oninput = () => {
    const frame = findAll(".slider > template", debrief)[range.value].content.cloneNode(true);
    range.setAttribute("aria-valuetext", frame.firstChild.textContent);
    find(".frame", debrief).replaceChildren(frame);
    fitTables();
  };
  range.oninput();
}
