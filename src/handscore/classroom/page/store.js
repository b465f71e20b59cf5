// What this browser keeps across reloads. Each thing has a key of its own, so that one tab never
// writes over what another has put there.

const PREFIX = `handscore-1 ${location.pathname}`;

// Some browsers refuse storage altogether. The page then works until it is reloaded.
function quietly(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function shelf(storage) {
  return {
    get: (name) => quietly(() => JSON.parse(window[storage].getItem(PREFIX + name))),
    set: (name, value) => quietly(() => window[storage].setItem(PREFIX + name, JSON.stringify(value))),
    drop: (name) => quietly(() => window[storage].removeItem(PREFIX + name)),
    names: (start) =>
      (quietly(() => Object.keys(window[storage])) ?? [])
        .filter((key) => key.startsWith(PREFIX + start))
        .map((key) => key.slice(PREFIX.length)),
  };
}

export const inBrowser = shelf("localStorage");
// It goes with the tab, so a lab's next user never sees it.
export const inTab = shelf("sessionStorage");

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The token outlives a class, in case the instructor started the wrong one by mistake.
export const token = inBrowser.get("")?.token ?? randomId();
inBrowser.set("", { token });

export function forget() {
  for (const name of ["", ...inBrowser.names(" ")]) inBrowser.drop(name);
  for (const name of inTab.names(" ")) inTab.drop(name);
}

addEventListener("storage", () => inBrowser.get("")?.token === token || location.reload());
