// The lesson's steps. Their positions and moves are in lesson.json, so that a test can hold them against the rules.

import { t } from "@lingui/core/macro";
import problems from "./lesson.json";

type Id = keyof typeof problems;
type Words = Record<"title" | "text" | "task" | "praise" | "retry", string>;

export interface Step extends Words {
  id: string;
  /** Whether it teaches advice, rather than a rule. */
  habit?: boolean;
  position: string;
  rings?: string[];
  solution: string;
  /** How White punishes a tempting move. */
  replies?: Record<string, string>;
}

export const lessonSteps = (): Step[] =>
  Object.entries(words()).map(([id, each]) => ({ id, ...each, ...problems[id as Id] }));

const words = (): Record<Id, Words> => ({
  step: {
    title: t`Step`,
    text: t`You are Black. A disc steps to an empty square beside it: up, down, left or right, never diagonally.`,
    task: t`Step from d4 to the ring on e4.`,
    praise: t`That is a step. You move one disc each turn.`,
    retry: t`A fine step, but not onto the ring.`,
  },
  capture: {
    title: t`Capture`,
    text: t`Jump over an enemy disc beside you, to the empty square right behind it, and it is captured.`,
    task: t`Capture the white disc on e4.`,
    praise: t`Captured! You never have to jump, though: it is always your choice.`,
    retry: t`That was a step. Jump over the white disc, and land behind it.`,
  },
  chain: {
    title: t`Chain`,
    text: t`After a jump, the same disc may jump again, and may turn a corner. You can stop after any jump.`,
    task: t`Capture three discs in one move.`,
    praise: t`Three at once. The one limit: a chain never lands on a square that it has already used.`,
    retry: t`There was more to take. Go right, then up, then left.`,
  },
  "own-discs": {
    title: t`Jump your own`,
    text: t`You may jump your own discs too. They stay on the board, and make good springboards.`,
    task: t`Jump your own disc, then capture c4.`,
    praise: t`So a disc far from the action can still strike.`,
    retry: t`Start from a3, jump b3, and keep going.`,
  },
  court: {
    title: t`The court rule`,
    text: t`The gold centre is the court. Every move must leave you with a disc in it, and here you have none.`,
    task: t`So you may not capture g2 yet. Enter the court.`,
    praise: t`You hold the court. While this is your only disc there, it may not leave.`,
    retry: t`End your move with a disc in the court.`,
  },
  win: {
    title: t`How to win`,
    text: t`A player with no legal move loses. So clear the court of enemy discs when none can get back in.`,
    task: t`Win in one move.`,
    praise: t`You won! White still has discs, but none can reach the court.`,
    retry: t`White still holds the court. Go for the disc that is in it.`,
  },
  blocks: {
    title: t`Blocks`,
    text: t`Four discs in a square are a block. There is no room to land behind any of them, so none can be jumped.`,
    task: t`Capture the one white disc that is not safe.`,
    praise: t`Those are all the rules. Next come three habits of good players.`,
    retry: t`Look for the white disc that is not part of the block.`,
  },
  support: {
    title: t`Enter with support`,
    text: t`A disc that enters the court alone is easy prey. With a friend right behind it, the enemy has nowhere to land.`,
    task: t`Enter the court where White cannot jump you.`,
    praise: t`Safe: the disc on d2 fills the square that White would land on.`,
    retry: t`You left the square behind you empty, and White jumped into it.`,
  },
  count: {
    title: t`Count the chain`,
    text: t`Before you offer a jump, follow it to its end. One loose disc can open the way to several more.`,
    task: t`You have two captures. Make the safe one.`,
    praise: t`Well counted. Landing on e3 would have cost you three discs.`,
    retry: t`Take a disc with c3, and land where White cannot start a chain.`,
  },
  build: {
    title: t`Build blocks`,
    text: t`A block in the court can never be captured, so while it stands you cannot be driven out.`,
    task: t`White threatens to jump c4. Complete your block.`,
    praise: t`A fortress. You know all you need for your first game.`,
    retry: t`That is not a block yet. Fill the corner that is missing from the square.`,
  },
});
