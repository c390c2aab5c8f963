import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { positionAfter, START } from "@/games/kings-court/board/notation";
import { type Problem, Solving, type Verdict } from "./solving";

const SOLUTION = ["b4-c4", "g4-f4", "c4-d4"];
const after = (...moves: string[]) => moves.reduce(positionAfter, START);

function judge(move: string, _: string, step: number): Verdict {
  if (move !== SOLUTION[2 * step]) return { right: false, words: "No.", refutation: ["g6-f6"] };
  return { right: true, reply: SOLUTION[2 * step + 1] };
}

function pose(changes: Partial<Problem> = {}) {
  const outcomes: string[] = [];
  const solving: Solving = new Solving(
    { position: START, task: "Win.", solution: SOLUTION, judge, ...changes },
    {
      onOutcome: (outcome) => outcomes.push(outcome),
      onPlayOut: () => setTimeout(() => solving.settle(), 200),
      pause: () => new Promise((resolve) => setTimeout(resolve, 400)),
    },
  );
  return { solving, outcomes };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("the next move is asked for once the reply has been shown, and a hint lasts for one move", async () => {
  const { solving, outcomes } = pose();
  solving.hint();
  solving.try("b4-c4");
  await vi.advanceTimersByTimeAsync(500);
  expect(solving.state.value).toMatchObject({ phase: { name: "replying" }, position: after("b4-c4", "g4-f4") });
  await vi.runAllTimersAsync();
  expect(solving.state.value).toMatchObject({ phase: { name: "asking", after: "reply" }, isHinted: false });
  await solving.try("c4-d4");
  expect([solving.state.value.phase.name, outcomes]).toEqual(["solved", ["hinted", "solved"]]);
});

test("trying again stops a refutation, and keeps the moves that stand", async () => {
  const { solving, outcomes } = pose();
  solving.try("b4-c4");
  await vi.runAllTimersAsync();
  solving.try("c4-c5");
  await vi.advanceTimersByTimeAsync(100);
  solving.retry();
  await vi.runAllTimersAsync();
  expect(solving.state.value).toMatchObject({ phase: { after: "miss" }, position: after("b4-c4", "g4-f4") });
  expect(outcomes).toEqual(["missed"]);
});

test("giving up after a wrong try plays the solution from before that try", async () => {
  const { solving } = pose();
  solving.try("b6-c6");
  await vi.runAllTimersAsync();
  expect(solving.state.value.position).toBe(after("b6-c6", "g6-f6"));
  solving.giveUp();
  await vi.runAllTimersAsync();
  expect(solving.state.value.position).toBe(after(...SOLUTION));
});

test("neither a judge that fails nor one that answers after the player has left costs anything", async () => {
  const failing = pose({ judge: () => Promise.reject(new Error("offline")) });
  await failing.solving.try("b6-c6");
  expect(failing.solving.state.value.phase.name).toBe("failed");
  const left = pose();
  left.solving.try("b6-c6");
  left.solving.stop();
  await vi.runAllTimersAsync();
  expect([...failing.outcomes, ...left.outcomes]).toEqual([]);
});
