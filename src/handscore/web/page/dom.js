// Text goes into the page as text. Only the server's own markup is ever set as HTML.

export const find = (selector, within = document) => within.querySelector(selector);
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

// An element's parts, by their ids.
export const partsOf = (root) => Object.fromEntries(findAll("[id]", root).map((e) => [e.id, e]));

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Rewriting a live region with the same words would have them read out again.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// Gives a table the first of the looks in which it fits. If none does, it scrolls, and says so.
export function fit(table, ...looks) {
  const fits = ["", ...looks].some((look) => {
    table.className = `table ${look}`;
    return table.scrollWidth <= table.clientWidth;
  });
  table.classList.toggle("scrolls", !fits);
  if (fits) table.removeAttribute("tabindex");
  else table.tabIndex = 0;
}

export function reveal(target) {
  target.scrollIntoView({ block: "nearest" });
}

// Lines of working, one under another with their signs in a column.
export function equations({ lines = [], terms } = {}) {
  const span = (...parts) => element("span", {}, ...parts);
  const drawn = (term) =>
    Array.isArray(term) ? element("span", { className: "fraction" }, ...term.map((side) => span(side))) : term;
  const cells = lines.flatMap(([left, sign, right], at) => {
    // A bar cannot be heard, so a screen reader gets the line as it is written.
    const seen = element("span", { ariaHidden: "true" }, ...terms[at].map(drawn));
    const heard = element("span", { className: "unseen" }, `${right} `);
    return [span(`${left} `), span(`${sign} `), span(heard, seen)];
  });
  return lines.length ? element("div", { className: "equations" }, ...cells) : "";
}
