// Joins the class, then keeps the page in step with the server.

import { Blanks } from "./blanks.js";
import { insist, news, once, Outbox, Refusal } from "./connection.js";
import { find, reveal, write } from "./dom.js";
import { showCount, showRoom, showWorked } from "./room.js";
import { enterClass, forget, joinedAs, kept, lastJoinedAs, save } from "./store.js";

const FAREWELL = "handscore farewell";
// Many may be joining at once, and each waits for a paper.
const JOIN_PATIENCE = 60_000;

const outbox = new Outbox(delivered, refused);
const blanks = new Blanks(outbox);
let state;
let fetches = 0;
let deliveries = 0;

async function refresh() {
  const [mine, delivered] = [++fetches, deliveries];
  const fresh = await insist(`state?sheet=${encodeURIComponent(kept.sheet)}`);
  if (mine !== fetches) return;
  // An answer that was acknowledged in the meantime may be missing from it.
  if (delivered !== deliveries) return refresh();
  if (state && state.class !== fresh.class) return location.reload();
  enterClass(fresh.class);
  show(fresh);
}

function show(fresh) {
  const before = state?.sheet;
  state = fresh;
  const { sheet } = state;
  const led = state.mode === "led";
  kept.sheet = sheet?.id ?? "";
  save();
  find("#door").hidden = true;
  find("#room").hidden = false;
  showRoom(state, turnTo);
  if (sheet) {
    blanks.show(sheet, led, state.stage === "discussing");
    if (sheet.id !== before?.id || before.open !== sheet.open) {
      const finished = sheet.id === before?.id && !find("#next").hidden;
      find(finished ? "#next" : "#intro h1").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    showWorked(sheet, led);
    // Drafts that a reload cut off.
    if (sheet.open) blanks.keepAll();
  }
  count();
}

function count() {
  const ids = state.sheet?.blanks.map(({ id }) => id) ?? [];
  showCount(ids.filter((id) => blanks.isDone(id)).length, ids.length);
}

function turnTo(sheet) {
  kept.sheet = sheet;
  refresh().catch(turnedAway);
}

async function delivered(letter, reply) {
  deliveries++;
  blanks.delivered(letter, reply);
  count();
  if (reply.id === state.sheet?.id && reply.layout !== state.sheet.layout) {
    await refresh().catch(turnedAway);
  }
}

async function refused(letter, refusal) {
  if (refusal.turnsAway) return turnedAway(refusal);
  await refresh().catch(turnedAway);
  if (state.stage === "discussing" && blanks.unsent().length) {
    blanks.tellLate(true);
  } else if (blanks.current && letter.path === "answer") {
    blanks.tell({ headline: "Not saved.", text: refusal.message, verdict: "wrong" }, true);
  }
}

// Starting the page afresh leaves nothing of one student for the next.
function turnedAway(refusal) {
  if (!refusal.turnsAway) throw refusal;
  if (refusal.reason === "removed") leave(refusal.message);
  else location.reload();
}

function leave(why) {
  forget();
  joinedAs("", "");
  history.replaceState({ [FAREWELL]: why }, "");
  location.reload();
}

async function follow() {
  outbox.send();
  for (;;) {
    const latest = await news(state.revision);
    if (latest.revision !== state.revision || latest.class !== state.class) await refresh();
  }
}

function showDoor() {
  // The QR code carries a key, which stands in for the code.
  find("#code").value = location.hash.slice(1);
  find("#code-field").hidden = Boolean(location.hash.slice(1));
  write("#refusal", history.state?.[FAREWELL] ?? "");
  history.replaceState(null, "");
  [find("#name").value, find("#student-id").value] = lastJoinedAs();
  find("#door").hidden = false;
  find(find("#code-field").hidden ? "#name" : "#code").focus();
}

async function join() {
  const [code, name, student_id] = ["#code", "#name", "#student-id"].map((id) => find(id).value);
  find("#door button").disabled = true;
  try {
    await once("join", { code, name, student_id }, JOIN_PATIENCE);
  } catch (error) {
    const unreachable = "The class cannot be reached. Check your Wi-Fi, and try again.";
    write("#refusal", error instanceof Refusal ? error.message : unreachable);
    if (error.reason === "wrong-code" || error.reason === "too-fast") {
      if (find("#code-field").hidden) find("#code").value = "";
      find("#code-field").hidden = false;
      find("#code").focus();
      find("#code").select();
    }
    return reveal(find("#refusal"));
  } finally {
    find("#door button").disabled = false;
  }
  joinedAs(name, student_id);
  history.replaceState(null, "", location.pathname);
  await refresh();
  await follow();
}

async function start() {
  try {
    await refresh();
  } catch (refusal) {
    if (!refusal.turnsAway) throw refusal;
    if (refusal.reason === "removed") return turnedAway(refusal);
    save();
    return showDoor();
  }
  await follow();
}

find("#door form").addEventListener("submit", (event) => {
  event.preventDefault();
  join().catch(turnedAway);
});

find("#finish").addEventListener("click", () => {
  if (!confirm("Finish this question? You will see the answers, and cannot change yours.")) return;
  blanks.sendAll();
  outbox.post("finish", { sheet: state.sheet.id });
});

find("#leave").addEventListener("click", () => {
  if (confirm("Leave? Your work stays with the class, but this browser forgets you.")) leave("");
});

// A phone that has slept may be holding a connection that is long dead.
document.addEventListener("visibilitychange", () => {
  if (state && !document.hidden) refresh().catch(turnedAway);
});

start().catch(turnedAway);
