// The puzzles that this browser keeps, so that the next is there at once, and with no connection.

import { t } from "@lingui/core/macro";
import { sleep } from "@/lib/browser";
import { load, save } from "@/lib/storage";
import { ApiError, api } from "@/server/api";
import { cache } from "@/server/cache";
import { isStranger } from "@/server/identity";
import { API_ROOT } from "@/server/request";
import type { Data, Schemas } from "@/server/types";
import { estimate, sendResults, standingQuery, today, tried } from "./standing";

export type Puzzle = Schemas["Puzzle"];

/** What to practise. With neither, anything. */
export interface Topic {
  goal?: Puzzle["goal"];
  theme?: Puzzle["themes"][number];
}

const [STOCK, WEEK] = ["puzzles.stock", "puzzles.week"];
const MOST_KEPT = 240;
/** More are fetched when fewer than ENOUGH untried puzzles lie within NEAR points of the player's rating. */
const [ENOUGH, NEAR] = [8, 200];
/** In rating points: how much worse a fit is accepted for the sake of a change. */
const VARIETY = 120;
/** How long the server has to confirm today's puzzle, where the browser holds it already. */
const DAILY_PATIENCE_MS = 3000;

const stock = () => load<Puzzle[]>(STOCK, []);
const week = () => load<Schemas["DailyPuzzle"][]>(WEEK, []);

function untried({ goal, theme }: Topic) {
  const done = new Set(tried());
  const fits = (puzzle: Puzzle) => (!goal || puzzle.goal === goal) && (!theme || puzzle.themes.includes(theme));
  return stock().filter((puzzle) => fits(puzzle) && !done.has(puzzle.id));
}

async function fetchBatch(topic: Topic) {
  await sendResults(); // so that the server draws for the latest rating
  const standing = standingQuery();
  const [{ items }] = await Promise.all([
    api.get("/puzzles/batch", { query: topic }),
    standing.enabled && cache.prefetchQuery(standing),
  ]);
  const older = untried({}).filter(({ id }) => !items.some((puzzle) => puzzle.id === id));
  save(STOCK, [...items, ...older].slice(0, MOST_KEPT));
  return items;
}

/** Fetches more puzzles if few are left that suit the player. It never fails. */
export async function topUp(topic: Topic = {}) {
  const { rating } = estimate();
  const near = untried(topic).filter((puzzle) => Math.abs(puzzle.rating - rating) <= NEAR);
  if (near.length < ENOUGH) await fetchBatch(topic).catch(() => {});
}

/** Whether the biggest capture on the board is not the answer. */
const isSubtle = ({ themes }: Puzzle) => themes.includes("quiet-move") || themes.includes("restraint");

/** The puzzle that best suits the player's rating, and differs from the recent ones. */
export async function nextPuzzle(topic: Topic, recent: Puzzle[]): Promise<Puzzle> {
  function best(): Puzzle | undefined {
    const { rating } = estimate();
    function misfit(puzzle: Puzzle) {
      const repeats = recent.filter(({ goal }) => goal === puzzle.goal).length;
      const isMoreGreed = recent.length > 0 && ![...recent, puzzle].some(isSubtle);
      return Math.abs(puzzle.rating - rating) + VARIETY * (repeats + Number(isMoreGreed));
    }
    return untried(topic).sort((one, other) => misfit(one) - misfit(other))[0];
  }
  const kept = best();
  if (kept) return kept;
  const batch = await fetchBatch(topic);
  const puzzle = best() ?? batch.findLast(({ id }) => id !== recent[0]?.id); // whoever has tried them all gets any again
  if (!puzzle) throw new ApiError(404, "not_found", t`There is no puzzle of that kind.`);
  return puzzle;
}

/** The reply that the page's HTML asked for beside its code, if it did (`data` in routes.json). It is given once. */
async function preloaded<Reply>(url: string): Promise<Reply | null> {
  const link = document.querySelector<HTMLLinkElement>(`link[rel=preload][href="${CSS.escape(API_ROOT + url)}"]`);
  if (!link) return null;
  const asked = fetch(link.href); // only a request as plain as the link's is given its reply
  link.remove();
  return asked.then((reply) => (reply.ok ? reply.json() : null)).catch(() => null);
}

export const keptPuzzle = (id: string) =>
  [...stock(), ...week().map(({ puzzle }) => puzzle)].find((puzzle) => puzzle.id === id);

export const puzzleNamed = async (id: string) =>
  (await preloaded<Puzzle>(`/puzzles/${id}`)) ??
  keptPuzzle(id) ??
  api.get("/puzzles/{puzzle_id}", { path: { puzzle_id: id } });

/** Today's puzzle, if the server gave it in advance. */
export const keptDaily = () => week().find(({ day }) => day === today())?.puzzle;

async function fetchWeek() {
  const { items } =
    (await preloaded<Data<"get", "/puzzles/week">>("/puzzles/week")) ?? (await api.get("/puzzles/week"));
  save(WEEK, items);
  return items[0].puzzle;
}

/** Today's puzzle: the server's, or with no connection the one that is kept. */
export function dailyPuzzle() {
  const kept = keptDaily();
  return kept ? Promise.race([fetchWeek().catch(() => kept), sleep(DAILY_PATIENCE_MS).then(() => kept)]) : fetchWeek();
}

/** Sends the results that wait, and fetches the puzzles that the next days need. It never fails. */
export async function keepPuzzlesOffline(topic: Topic = {}) {
  if (isStranger()) return;
  await sendResults();
  await Promise.all([topUp(topic), week()[0]?.day !== today() && fetchWeek().catch(() => {})]);
}
