// The data half of a sheet: its views, the samples that are lit, and those that are ticked off.

import { element, find, findAll, fit, write } from "./dom.js";
import { kept, save } from "./store.js";

// In pixels: a finger is far wider than a marker.
const REACH = 26;

let sheet, shown, lit, pointer;

export function showData(given) {
  if (given.id !== sheet?.id) [shown, lit, pointer] = [0, null, null];
  sheet = given;
  find("#data").hidden = !sheet.views.length;
  find("#tabs").hidden = sheet.views.length < 2;
  find("#tabs").replaceChildren(
    ...sheet.views.map(({ name }, index) =>
      element("button", { textContent: name, onclick: () => showView(index) }),
    ),
  );
  find("#tally").innerHTML = sheet.tally;
  if (sheet.views.length) showView(shown);
}

// Returns the numbers of the lit samples, or null if nothing here shows what was said.
export function light(said, about) {
  [lit, pointer] = [said, about];
  paint();
  return find("#view .lit") ? said.samples.map((index) => index + 1) : null;
}

function showView(index) {
  shown = index;
  findAll("#tabs button").forEach((tab, at) => tab.setAttribute("aria-pressed", at === index));
  find("#view").innerHTML =
    sheet.views[index].html ?? '<p class="shut">This would give answers away, so it opens later.</p>';
  for (const row of sheet.tally ? findAll("#view tr[data-sample]") : []) {
    const box = element("input", { type: "checkbox" });
    box.setAttribute("aria-label", `Tick off ${sheet.noun} ${row.cells[0].textContent}`);
    row.cells[0].prepend(box);
  }
  for (const table of findAll("#view .table")) fit(table, "tight");
  for (const halo of findAll("#view .halo")) {
    const [x, y, reach] = [halo.cx, halo.cy, halo.r].map((length) => length.baseVal.value);
    const stroke = `M${x - reach},${y + reach}l${2 * reach},${-2 * reach}`;
    halo.parentNode.insertAdjacentHTML("beforeend", `<path class="strike" d="${stroke}"/>`);
  }
  paint();
}

function paint() {
  const ticks = kept.ticks[sheet.id] ?? [];
  const pairs = (lit?.pairs ?? []).map(String);
  for (const sample of findAll("#view [data-sample]")) {
    const index = Number(sample.dataset.sample);
    sample.classList.toggle("lit", Boolean(lit?.samples.includes(index)));
    sample.classList.toggle("pointed", index === pointer);
    sample.classList.toggle("ticked", ticks.includes(index));
    for (const box of findAll("input", sample)) box.checked = ticks.includes(index);
  }
  for (const cell of findAll("#view [data-pair]")) {
    cell.classList.toggle("lit", pairs.includes(cell.dataset.pair));
  }
  find("#view").classList.toggle("dimmed", Boolean(find("#view .lit")));
  find("#counting").hidden = !sheet.tally || !find("#view [data-sample]");
  find("#tally").hidden = find("#untick").hidden = !ticks.length;
  write(
    "#ticked",
    ticks.length
      ? `Ticked ${ticks.length} of ${sheet.samples.length}.`
      : `To count, tick each ${sheet.noun} off with a tap.`,
  );
  for (const cell of findAll("#tally [data-pair]")) {
    const alike = ticks.filter((index) => String(sheet.samples[index]) === cell.dataset.pair);
    cell.lastElementChild.textContent = alike.length;
  }
}

function setTicks(ticks) {
  kept.ticks[sheet.id] = ticks;
  save();
  paint();
}

function nearestMarker(plot, { clientX, clientY }) {
  const distances = findAll("[data-sample]", plot).map((sample) => {
    const { x, y, width, height } = find(".halo", sample).getBoundingClientRect();
    return [Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY), sample];
  });
  return distances.filter(([far]) => far < REACH).sort((a, b) => a[0] - b[0])[0]?.[1];
}

find("#view").addEventListener("click", (event) => {
  const plot = event.target.closest("svg.plot");
  const sample = plot ? nearestMarker(plot, event) : event.target.closest("[data-sample]");
  if (!sample || !sheet.tally) return;
  const index = Number(sample.dataset.sample);
  const ticks = kept.ticks[sheet.id] ?? [];
  setTicks(ticks.includes(index) ? ticks.filter((each) => each !== index) : [...ticks, index]);
});

find("#untick").addEventListener("click", () => setTicks([]));
