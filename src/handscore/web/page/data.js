// The data half of a sheet: its views, the samples that are lit, and those that are ticked off.

import { element, find, findAll, fit, write } from "./dom.js";

// In pixels: a finger is far wider than a marker.
const REACH = 26;

export class Data {
  constructor(parts, sendTicks) {
    Object.assign(this, { parts, sendTicks, against: false });
    for (const samples of [parts.view, parts.glimpse]) {
      samples.addEventListener("click", (event) => this.tapped(event));
    }
    parts.view.addEventListener("toggle", () => this.fit(), true);
    parts.untick.addEventListener("click", () => this.setTicks([]));
    parts.against.addEventListener("mousedown", (event) => event.preventDefault());
    parts.against.addEventListener("click", () => {
      this.against = !this.against;
      this.paint();
    });
  }

  show(sheet, ticks) {
    const { data, tabs, tally, view } = this.parts;
    if (sheet.id !== this.sheet?.id) {
      Object.assign(this, { shown: 0, lit: null, pointer: null, focus: null });
      this.ticks = ticks.split(" ").filter(Boolean).map(Number);
    }
    this.sheet = sheet;
    data.hidden = !sheet.views.length;
    tabs.hidden = sheet.views.length < 2;
    tabs.replaceChildren(
      ...sheet.views.map(({ name }, index) =>
        element("button", { textContent: name, onclick: () => this.showView(index) }),
      ),
    );
    tally.innerHTML = sheet.tally;
    if (sheet.views.length) this.showView(this.shown);
    else view.replaceChildren();
  }

  showView(index) {
    const { tabs, view } = this.parts;
    const { views, tally, noun } = this.sheet;
    this.shown = index;
    findAll("button", tabs).forEach((tab, at) => tab.setAttribute("aria-pressed", at === index));
    view.innerHTML =
      views[index].html ?? '<p class="shut">This would give answers away, so it opens later.</p>';
    for (const row of tally ? findAll("tr[data-sample]", view) : []) {
      const box = element("input", { type: "checkbox" });
      box.setAttribute("aria-label", `Tick off ${noun} ${row.cells[0].textContent}`);
      row.cells[0].prepend(box);
    }
    for (const halo of findAll(".halo", view)) {
      const [x, y, reach] = [halo.cx, halo.cy, halo.r].map((length) => length.baseVal.value);
      const stroke = `M${x - reach},${y + reach}l${2 * reach},${-2 * reach}`;
      addRing(halo.nextElementSibling, x, y, reach - 5);
      halo.parentNode.insertAdjacentHTML("beforeend", `<path class="strike" d="${stroke}"/>`);
    }
    for (const swatch of findAll("[data-is] > .swatch:not(:has(.ring))", this.parts.data)) {
      addRing(swatch.lastElementChild, swatch.width.baseVal.value / 2, 9.3, 4.5);
    }
    this.light(this.lit, this.pointer);
    this.fit();
  }

  fit() {
    for (const table of findAll(".table", this.parts.data)) fit(table, "tight", "tight tighter");
  }

  // The class that the current blank is about, if there is one.
  focusOn(focus) {
    if (this.focus === (this.focus = focus ? Number(focus) : null)) return;
    this.paint();
  }

  // Returns what is lit in words, for those who cannot see it.
  light(said, pointer = null) {
    const { view, glimpse } = this.parts;
    Object.assign(this, { lit: said, pointer });
    glimpse.replaceChildren();
    this.paint();
    const paragraphs = [...findAll("p", view), ...findAll(":scope > p", this.parts.questions)];
    for (const paragraph of paragraphs) markPhrases(paragraph, said?.phrases ?? []);
    for (const table of findAll("table", view)) markCells(table, said?.phrases ?? []);
    for (const each of findAll("[data-blank], td[data-column]:not(:has(*))", this.parts.questions)) {
      const name = each.dataset.blank ?? each.dataset.column;
      each.classList.toggle("used", Boolean(said?.inputs.includes(name)));
    }
    // On a phone the view has scrolled away, so the part that matters is shown again.
    const shown = find(".lit, .pointed, .marked, mark", view)?.closest("svg.plot, .table, .array, p");
    const whole = shown?.matches(".array") ? findAll(".array", view) : [shown];
    if (shown) glimpse.append(...whole.map((part) => part.cloneNode(true)));
    for (const control of findAll("input", glimpse)) control.remove();
    const numbers = find(".lit", view) ? said.samples.map((index) => index + 1) : [];
    return numbers.length ? `Lit: ${this.sheet.noun} ${numbers.join(", ")}.` : "";
  }

  paint() {
    const { view, glimpse } = this.parts;
    const pairs = (this.lit?.pairs ?? []).map(String);
    for (const samples of [view, glimpse]) {
      for (const sample of findAll("[data-sample]", samples)) {
        const index = Number(sample.dataset.sample);
        sample.classList.toggle("lit", Boolean(this.lit?.samples.includes(index)));
        sample.classList.toggle("pointed", index === this.pointer);
        sample.classList.toggle("ticked", this.ticks.includes(index));
        for (const box of findAll("input", sample)) box.checked = this.ticks.includes(index);
      }
      for (const cell of findAll("[data-pair]", samples)) {
        cell.classList.toggle("lit", pairs.includes(cell.dataset.pair));
      }
    }
    for (const samples of [view, glimpse]) samples.classList.toggle("dimmed", !!find(".lit", view));
    this.paintRest();
    this.paintTally();
  }

  // Every class but one is drawn alike: a ring, on no ground.
  paintRest() {
    const { against, data, glimpse, view } = this.parts;
    against.hidden = this.focus === null || !find(".marker", view);
    against.setAttribute("aria-pressed", this.against);
    write(against, `${this.sheet.classes[this.focus] ?? "one class"} vs the rest`);
    const isRest = (k) => this.against && !against.hidden && (k ?? this.focus) != this.focus;
    for (const within of [data, glimpse]) {
      for (const each of findAll(".sample, [data-is], [data-called]", within)) {
        const { sample, is = this.sheet.samples[sample]?.[0], called } = each.dataset;
        each.classList.toggle("is-rest", isRest(is));
        each.classList.toggle("called-rest", isRest(called));
      }
    }
  }

  paintTally() {
    const { counting, tally, ticked, untick, view } = this.parts;
    const { ticks, sheet } = this;
    const appears = tally.hidden && ticks.length;
    counting.hidden = !sheet.tally || !find("[data-sample]", view);
    tally.hidden = untick.hidden = !ticks.length;
    const count = `Ticked ${ticks.length} of ${sheet.samples.length}.`;
    write(ticked, ticks.length ? count : `To count, tick each ${sheet.noun} off with a tap.`);
    for (const cell of findAll("[data-pair]", tally)) {
      const alike = ticks.filter((index) => String(sheet.samples[index]) === cell.dataset.pair);
      cell.lastElementChild.textContent = alike.length;
    }
    if (appears) this.fit();
  }

  tapped(event) {
    const plot = event.target.closest("svg.plot");
    const sample = plot ? nearestMarker(plot, event) : event.target.closest("[data-sample]");
    if (!sample || !this.sheet.tally) return;
    const index = Number(sample.dataset.sample);
    const others = this.ticks.filter((each) => each !== index);
    this.setTicks(this.ticks.includes(index) ? others : [...others, index]);
  }

  setTicks(ticks) {
    this.ticks = ticks;
    if (this.sheet.open) this.sendTicks(ticks.join(" "));
    this.paint();
  }
}

function markPhrases(paragraph, phrases) {
  let parts = [paragraph.textContent];
  for (const phrase of phrases) {
    const marked = (text) => [element("mark", { textContent: phrase }), text];
    parts = parts.flatMap((part) => part.split?.(phrase).flatMap(marked).slice(1) ?? part);
  }
  paragraph.replaceChildren(...parts);
}

// A phrase lights the cell that says it, and the row or the column that it names.
function markCells(table, phrases) {
  const headings = [...table.tHead.rows].at(-1).cells;
  for (const cell of findAll("tbody > tr > *", table)) {
    const names = [cell, cell.parentNode.cells[0], headings[cell.cellIndex]];
    cell.classList.toggle("marked", names.some((name) => phrases.includes(name.textContent)));
  }
}

function addRing(marker, x, y, radius) {
  marker.classList.add("marker");
  marker.insertAdjacentHTML("afterend", `<circle class="ring" cx="${x}" cy="${y}" r="${radius}"/>`);
}

function nearestMarker(plot, { clientX, clientY }) {
  const distances = findAll("[data-sample]", plot).map((sample) => {
    const { x, y, width, height } = find(".halo", sample).getBoundingClientRect();
    return [Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY), sample];
  });
  return distances.filter(([far]) => far < REACH).sort((a, b) => a[0] - b[0])[0]?.[1];
}
