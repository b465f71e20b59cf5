// Joins the class, then keeps the page in step with the server.

import { insist, inTurn, news, once } from "./connection.js";
import { find } from "./dom.js";
import { admission } from "./door.js";
import { Outbox } from "./outbox.js";
import { centreTab, showClock, showCount, showLate, showRoom } from "./room.js";
import { SheetView } from "./sheet.js";
import { forget, inTab } from "./store.js";

const FAREWELL = "handscore farewell";

let state, outbox, view, refreshing;
let wanted = inTab.get(" place") ?? {};
// An exam's open sheets, by id. Its clock does not wait for the network, so nor does turning to one.
const atHand = new Map();

const fetchState = (sheet = "") => once(`state?sheet=${encodeURIComponent(sheet)}`);

// What is typed goes first, since the server stops waiting for it once the page has heard the news.
function refresh() {
  refreshing ??= outbox.flush().then(() => {
    refreshing = null;
    return insist(() => inTurn(catchUp));
  });
  return refreshing.catch(turnedAway);
}

async function catchUp() {
  const asked = wanted;
  const fresh = await fetchState(asked.sheet);
  // A student who has turned to another sheet meanwhile has asked for that one too.
  if (asked === wanted) received(fresh);
}

function received(fresh) {
  if (fresh.seat !== outbox.seat) return location.reload();
  showClock(fresh, refresh);
  show(fresh);
  if (fresh.mode !== "exam" || !fresh.sheet?.open) return atHand.clear();
  atHand.set(fresh.sheet.id, fresh.sheet);
  // Whatever fails here is tried again with the next state.
  fetchTheRest(fresh.sheets).catch(() => {});
}

async function fetchTheRest(sheets) {
  for (const { id } of sheets) {
    await inTurn(async () => {
      if (!atHand.has(id) && state.sheet?.open) atHand.set(id, (await fetchState(id)).sheet);
    });
  }
}

function show(fresh) {
  const before = state;
  const { sheet, stage } = (state = fresh);
  find("#door").hidden = true;
  find("#room").hidden = false;
  showRoom(state, turnTo);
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
  if (isNew) centreTab();
}

function paint() {
  if (!state) return;
  view.paint();
  showCount(...view.progress);
  showLate(outbox.parked, state);
}

function turnTo(sheet) {
  wanted = { seat: state.seat, sheet };
  if (atHand.has(sheet)) show({ ...state, sheet: atHand.get(sheet) });
  refresh();
}

function delivered(letter, reply) {
  view.delivered(letter, reply);
  const kept = atHand.get(reply.id);
  if (kept) {
    const boxes = reply.drafted ?? reply.blanks;
    kept.blanks = kept.blanks.map((old) => boxes.find(({ id }) => id === old.id) ?? old);
    if (letter.action === "tick") kept.ticks = letter.text;
  }
  const isElsewhere = letter.action === "finish" && reply.id !== state?.sheet?.id;
  if (isElsewhere || (reply.id === state?.sheet?.id && reply.layout !== state.sheet.layout)) refresh();
}

// Starting the page afresh leaves nothing of one student for the next.
function turnedAway(refusal) {
  if (!refusal.turnsAway) throw refusal;
  if (refusal.reason === "removed") forget();
  startAfresh(refusal.message);
}

function startAfresh(why) {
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
  received(first);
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
  if (!confirm(`Leave? Your work stays with the class, but this browser forgets you.${unsent}`)) return;
  forget();
  startAfresh("");
});

start().catch(turnedAway);
