// Joins the class, then keeps the page in step with the server.

import { insist, inTurn, news, once } from "./connection.js";
import { find } from "./dom.js";
import { admission } from "./door.js";
import { Outbox } from "./outbox.js";
import { showClock, showCount, showLate, showRoom } from "./room.js";
import { SheetView } from "./sheet.js";
import { forget, inTab } from "./store.js";

const FAREWELL = "handscore farewell";

let state, outbox, view, refreshing;
let wanted = inTab.get(" place") ?? {};

const fetchState = (sheet = "") => once(`state?sheet=${encodeURIComponent(sheet)}`);

// What is typed goes first, since the server stops waiting for it once the page has heard the news.
function refresh() {
  refreshing ??= outbox.flush().then(() => {
    refreshing = null;
    return insist(() => inTurn(() => fetchState(wanted.sheet).then(show)));
  });
  return refreshing.catch(turnedAway);
}

function show(fresh) {
  if (fresh.seat !== outbox.seat) return location.reload();
  const before = state;
  const { sheet, stage } = (state = fresh);
  find("#door").hidden = true;
  find("#room").hidden = false;
  showRoom(state, turnTo);
  showClock(state, refresh);
  const isNew = sheet?.id !== before?.sheet?.id;
  const turned = sheet?.open !== before?.sheet?.open;
  if (isNew || turned || stage !== before?.stage) {
    find(!isNew && !find("#next").hidden ? "#next" : "#title").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  if (sheet) {
    if (isNew) inTab.set(" place", (wanted = { seat: state.seat, sheet: sheet.id }));
    view.show(sheet, state.policy);
    const isMoot = ({ blank, text }) =>
      sheet.blanks.some((each) => each.id === blank && (each.done || each.text === text.trim()));
    outbox.discard(outbox.parked.filter((letter) => letter.sheet === sheet.id && isMoot(letter)));
    if (turned && sheet.open) outbox.unpark();
  }
  paint();
}

function paint() {
  if (!state) return;
  view.paint();
  showCount(...view.progress);
  showLate(outbox.parked, state);
}

function turnTo(sheet) {
  wanted = { seat: state.seat, sheet };
  refresh();
}

function delivered(letter, reply) {
  view.delivered(letter, reply);
  const isElsewhere = letter.action === "finish" && reply.id !== state?.sheet?.id;
  if (isElsewhere || (reply.id === state?.sheet?.id && reply.layout !== state.sheet.layout)) refresh();
}

// Starting the page afresh leaves nothing of one student for the next.
function turnedAway(refusal) {
  if (!refusal.turnsAway) throw refusal;
  if (refusal.reason === "removed") leave(refusal.message);
  else location.reload();
}

function leave(why) {
  forget();
  history.replaceState({ [FAREWELL]: why }, "");
  location.reload();
}

async function seated() {
  try {
    return await insist(() => fetchState(wanted.sheet));
  } catch (refusal) {
    if (refusal.reason !== "unknown") throw refusal;
    const farewell = history.state?.[FAREWELL] ?? "";
    history.replaceState(null, "");
    await admission(farewell);
    return seated();
  }
}

async function start() {
  let first = await seated();
  if (wanted.sheet && wanted.seat !== first.seat) {
    wanted = {};
    first = await seated();
  }
  outbox = new Outbox(first.seat, {
    delivered,
    refused: (refusal) => (refusal.turnsAway ? turnedAway(refusal) : refresh()),
    changed: paint,
    sentElsewhere: () => document.hidden || refresh(),
  });
  view = new SheetView(find("#sheet"), outbox);
  show(first);
  outbox.send();
  // A phone that sleeps may never wake, and one that has slept holds a connection that is long dead.
  document.addEventListener("visibilitychange", () => (document.hidden ? outbox.flush() : refresh()));
  for (;;) {
    const latest = await news(state.revision, () => state.stage === "ended");
    if (latest.revision !== state.revision || latest.class !== state.class) await refresh();
  }
}

find("#late button").addEventListener("click", () => outbox.discard(outbox.parked));

find("#leave").addEventListener("click", () => {
  const unsent = outbox.letters.length ? " What is not yet sent will be lost." : "";
  if (confirm(`Leave? Your work stays with the class, but this browser forgets you.${unsent}`)) leave("");
});

start().catch(turnedAway);
