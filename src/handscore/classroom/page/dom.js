// Text goes into the page as text. Only the server's own markup is ever set as HTML.

export const find = (selector, within = document) => within.querySelector(selector);
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Rewriting a live region with the same words would have them read out again.
export function write(selector, text) {
  const target = find(selector);
  if (target.textContent !== text) target.textContent = text;
}

export function speak(text) {
  find("#spoken").textContent = text;
}

// Gives a table the first of the looks in which it fits, or else the last.
export function fit(table, ...looks) {
  for (const look of ["", ...looks]) {
    table.className = `table ${look}`;
    if (table.scrollWidth <= table.clientWidth) break;
  }
}

export function reveal(target) {
  target.scrollIntoView({ block: "nearest" });
}
