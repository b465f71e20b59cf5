// The form to join with. A student's own code, from a slip or the instructor, needs no name.

import { once, Refusal } from "./connection.js";
import { find, partsOf, reveal, write } from "./dom.js";
import { inTab } from "./store.js";

// Many may be joining at once, and each waits for a paper.
const PATIENCE = 60_000;
const door = find("#door");
const { code, name, refusal, returning, ...parts } = partsOf(door);
const [codeField, studentId] = [parts["code-field"], parts["student-id"]];
let isOwn = door.dataset.kind === "roster";

function layOut() {
  const length = code.value.replace(/[^\p{L}\p{N}]/gu, "").length;
  parts.naming.hidden = name.disabled = isOwn || length === Number(door.dataset.ownCodeLength);
  returning.hidden = parts.naming.hidden;
  write(find("label", codeField), isOwn ? "Your own code" : "Code on the screen");
}

function askForCode() {
  if (codeField.hidden) code.value = "";
  codeField.hidden = false;
  layOut();
  code.focus();
  code.select();
}

async function join() {
  const button = find(".primary", door);
  button.disabled = true;
  try {
    await once("join", { code: code.value, name: name.value, student_id: studentId.value }, PATIENCE);
    // For the lesson's next class.
    if (!name.disabled) inTab.set(" joined as", [name.value, studentId.value]);
    history.replaceState(null, "", location.pathname);
    return true;
  } catch (error) {
    const unreachable = "The class cannot be reached. Check your Wi-Fi, and try again.";
    write(refusal, error instanceof Refusal ? error.message : unreachable);
    if (error.reason === "wrong-code" || error.reason === "too-fast") askForCode();
    reveal(refusal);
    return false;
  } finally {
    button.disabled = false;
  }
}

// Resolves once the student is in.
export function admission(complaint) {
  // A QR code carries a key or a student's own code.
  code.value = location.hash.slice(1);
  [name.value, studentId.value] = inTab.get(" joined as") ?? ["", ""];
  layOut();
  codeField.hidden = Boolean(code.value) && !name.disabled;
  write(refusal, complaint);
  door.hidden = false;
  (codeField.hidden ? name : code).focus();
  code.oninput = layOut;
  returning.onclick = () => {
    isOwn = true;
    askForCode();
  };
  return new Promise((resolve) => {
    find("form", door).onsubmit = async (event) => {
      event.preventDefault();
      if (await join()) resolve();
    };
  });
}
