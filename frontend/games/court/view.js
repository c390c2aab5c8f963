/** @import { GameView, Session } from "../../types.js" @import { CourtTable, State } from "./types.js" */
import { h, holdStill, refill, stylesheet } from "../../lib/dom.js";
import { sound } from "../../lib/preferences.js";
import { isFast, secondsUntil } from "../../lib/time.js";
import { listOf } from "../../lib/words.js";
import { isContending, whoIs } from "../../table/seats.js";
import { button } from "../../ui/button.js";
import { typingBox } from "../../ui/form.js";
import { announce, toast, toastError } from "../../ui/toast.js";
import { cardName, cardRow } from "./cards.js";
import { createHand } from "./hand.js";
import { deed, pass, tellReveal, turnOver } from "./reveal.js";
import { drawSeat } from "./seat.js";
import { passingOrder, picksAt, ROUNDS, sheetsSeen, turnsARound } from "./turns.js";

// Side by side, which saves round trips. This one's is last, since it fits the others to the screen.
await Promise.all(["seat.js", "hand.js", "view.js"].map((name) => stylesheet(new URL(name, import.meta.url).href)));

/** A pick and the last cards. After more new turns than this, the table is simply drawn as it stands. */
const MOST_ANIMATED = 2;

/** With less time than this to pick in, a score sheet never takes the hand's place. */
const HURRIED_SECONDS = 3600;

const loadSheets = () => import("./sheets.js");
/** @param {CourtTable} table */
const needsSheets = ({ state, history }) => state.rounds.length > 0 || history.some(({ comment }) => comment);

/** @param {Session<State>} session @param {unknown} _query @param {HTMLElement[]} clocks @returns {Promise<GameView>} */
export async function createView(session, _query, clocks) {
  /** Then a reveal must not keep a player from the next pick. */
  const isHurried = isFast(session.table);
  /** What is drawn, which lags behind the session during an animation. */
  let shown = session.table;
  /** How many rounds' score sheets have been read. */
  let read = sheetsSeen(shown);
  let work = Promise.resolve();
  let sheets = isHurried || needsSheets(shown) ? await loadSheets() : null;

  /** @param {string} label @param {"showScores" | "showHands" | "showPicks"} name */
  const lookBack = (label, name) => button(label, async () => (await loadSheets())[name](shown), { kind: "quiet" });
  const hand = createHand(send);
  const seats = shown.seats.map((_, seat) => h("div", { class: "court-seat", role: "group", "data-seat": seat }));
  const progress = h("h2", { class: "grow" });
  const seen = lookBack("Hands seen", "showHands");
  const head = h("div", { class: "court-head" }, progress, seen, lookBack("Scores", "showScores"));
  const felt = h(
    "div",
    { class: "court-felt play-surface" },
    passingOrder(shown).map((seat) => seats[seat]),
  );
  const play = h("div", { class: "court-play" }, head, felt, hand.element);
  const sheet = h("section", {
    class: "card stack court-result play-surface",
    "aria-label": "Score sheet",
    tabindex: -1,
  });
  const prompt = h("div", { class: "court-latest small gives-way" });
  const talk = h("section", { class: "card stack court-comments", "aria-label": "Comments" });
  const typing = typingBox({ label: "Type a pick", example: "QH", verb: "Pick" }, (text) => send(text.toUpperCase()));

  /** @param {string} pick */
  async function send(pick) {
    if (shown.turn !== session.table.turn || session.pending) {
      toast("Wait for the next hand.");
      return false;
    }
    read = shown.state.rounds.length;
    return session.play(pick);
  }

  /** The round whose score sheet is up, if one is. */
  function sheetDue() {
    const { result, state } = shown;
    if (result) return result.reason === "points" ? ROUNDS - 1 : null;
    return read < state.rounds.length ? read : null;
  }

  function readOn() {
    read += 1;
    draw();
    tellHand();
  }

  function tellHand() {
    const { hand } = shown.state;
    if (hand && !shown.result && sheetDue() === null) announce(`Your hand: ${listOf(hand.map(cardName))}.`);
  }

  /** @param {number | null} round */
  function drawSheet(round) {
    const hadFocus = [play, sheet].find((part) => part.contains(document.activeElement));
    [play.hidden, sheet.hidden] = [round !== null, round === null];
    refill(sheet, [round, shown.state.round, shown.status, Boolean(sheets)], () => {
      if (round === null) return null;
      const label = round + 2 < shown.state.round ? `Round ${round + 2}'s scores` : `On to round ${round + 2}`;
      const onward = button(label, readOn, { kind: "primary" });
      return [sheets?.scoreSheet(shown, round), shown.result ? lookBack("All three rounds", "showScores") : onward];
    });
    if (hadFocus?.hidden) (round === null ? hand : sheet).focus();
  }

  function draw() {
    const { state, result, you } = shown;
    if (shown.deadline && secondsUntil(shown.deadline) < HURRIED_SECONDS) read = state.rounds.length;
    const pick = Math.min(turnsARound(shown) - state.cards_left + 1, turnsARound(shown));
    refill(progress, shown.turn, () => [
      `Round ${state.round} of ${ROUNDS}`,
      h("small", {}, ` Card ${pick} of ${turnsARound(shown)}`),
    ]);
    for (const [seat, element] of seats.entries()) drawSeat(element, shown, seat, clocks[seat]);
    hand.element.hidden = seen.hidden = typing.hidden = you === null || Boolean(result);
    hand.show({ table: shown, sent: state.picked ?? session.pending?.move ?? null, hint: session.hint });
    drawSheet(sheetDue());
    const opener = () => button("Score sheet", async () => (await loadSheets()).showLatestSheet(shown));
    refill(prompt, [shown.turn, sheetDue(), result], () => !result && latest(shown, sheetDue(), opener));
    const comments = shown.history.filter(({ comment }) => comment).length;
    refill(talk, [comments, Boolean(sheets)], () => sheets?.latestComments(shown));
    talk.hidden = !talk.hasChildNodes();
  }

  async function catchUp() {
    const { table } = session;
    if (session.signal.aborted) return;
    if (needsSheets(table)) sheets ??= await loadSheets().catch((error) => toastError(error) ?? null);
    const turns = Array.from({ length: table.turn - shown.turn }, (_, step) => picksAt(table, shown.turn + step));
    const ended = table.state.round_scores.slice(shown.state.rounds.length);
    const settle = () => {
      // Nobody is held on a sheet while a game that they cannot pick in runs on.
      if (turns.length && !isContending(table)) read = table.state.rounds.length;
      shown = table;
      draw();
    };
    if (!turns.length) return settle();
    sound("move");
    for (const picks of turns.slice(-MOST_ANIMATED)) announce(tellReveal(table, picks));
    if (holdStill() || document.hidden || play.hidden || turns.length > MOST_ANIMATED) settle();
    else if (isHurried) {
      settle();
      turnOver(seats, turns[0]);
    } else {
      for (const picks of turns) await turnOver(seats, picks);
      await pass(hand.cards, settle);
    }
    for (const points of ended)
      announce(`The round is over. ${points.map((n, seat) => `${whoIs(table, seat)} scored ${n}.`).join(" ")}`);
    tellHand();
  }

  draw();
  return {
    stage: h("div", { class: "court" }, play, sheet),
    prompt,
    panel: h(
      "div",
      { class: "stack" },
      talk,
      h("div", { class: "court-panel" }, typing, lookBack("Every pick", "showPicks")),
    ),
    update() {
      work = work.then(catchUp).catch(reportError);
    },
    settled: () => work,
  };
}

/** The latest reveal, or what to do if there is none. @param {CourtTable} table
 * @param {number | null} sheet the round whose sheet is up @param {() => Node} opener makes a button for the latest one */
function latest(table, sheet, opener) {
  if (sheet !== null) return `Round ${sheet + 1} is over. The score sheet shows how it went.`;
  if (!table.turn) return "Everyone picks in secret. Then the picks are shown, and the hands pass.";
  if (table.turn % turnsARound(table) === 0) {
    const rounds = table.state.round_scores;
    const scores = rounds[rounds.length - 1].map(
      (n, seat) => `${n} for ${seat === table.you ? "you" : whoIs(table, seat)}`,
    );
    return h(
      "div",
      { class: "row grow" },
      h("p", { class: "grow" }, `Round ${rounds.length} is over: ${listOf(scores)}.`),
      opener(),
    );
  }
  return picksAt(table, table.turn - 1).map((entry) =>
    h("span", {}, h("bdi", {}, deed(table, entry)), " ", cardRow(entry.move.split("+"), { small: true })),
  );
}
