// What this browser keeps across reloads: its token, unsent answers, drafts and ticks.

const KEY = `handscore-1 ${location.pathname}`;

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const noWork = (classId) => ({ classId, outbox: [], sheet: "", drafts: {}, ticks: {} });
const fresh = () => ({ token: randomId(), ...noWork(null) });

// Some browsers refuse storage altogether. The page then works until it is reloaded.
function stored(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY));
  } catch {
    return null;
  }
}

function store(storage, value) {
  try {
    window[storage].setItem(KEY, JSON.stringify(value));
  } catch {
    // As above.
  }
}

export const kept = { ...fresh(), ...stored("localStorage") };
export const save = () => store("localStorage", kept);

// For the lesson's next class. It goes with the tab, so a lab's next user never sees it.
export const joinedAs = (name, id) => store("sessionStorage", [name, id]);
export const lastJoinedAs = () => stored("sessionStorage") ?? ["", ""];

// The token outlives a class, in case the instructor started the wrong one by mistake.
export function enterClass(classId) {
  if (kept.classId !== classId) Object.assign(kept, noWork(classId));
}

export function forget() {
  Object.assign(kept, fresh());
  save();
}
