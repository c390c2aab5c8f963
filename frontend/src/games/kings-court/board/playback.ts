// Animates the move that leads from the position on show to the next one.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { holdStill } from "@/lib/browser";
import { useLatest } from "@/lib/hooks";
import { sound } from "@/ui/sound";
import { slide } from "./motion";
import { capturesOf, type Hop, hopsOf, positionAfter } from "./notation";

const CHEER_MS = 1600;

/**
 * How a move that was not entered on this board comes in.
 * "quiet" slides it in silently, for stepping through a game. "live" adds its sound and its cheer. Both take input meanwhile.
 * "hops" plays it hop by hop, with sounds and the cheer, and takes no input until it is over. "none" just shows it.
 */
export type Motion = "quiet" | "live" | "hops" | "none";

export interface Playing {
  position: string;
  lastMove?: string | null;
  flipped?: boolean;
  /** The default is "quiet". */
  motion?: Motion;
  /** Called once for each new position, when its hops are over or at once if none are played. */
  onSettled?(): void;
}

export const soundHops = (hops: Hop[]) => sound(hops.some(({ captured }) => captured) ? "capture" : "move");

export function usePlayback(props: Playing, board: { current: Element | null }) {
  const { position, lastMove, flipped, motion = "quiet" } = props;
  const latest = useLatest(props);
  const shown = useRef({ position, lastMove });
  const ownMove = useRef<string | null>(null);
  const ownHop = useRef<Hop | null>(null);
  const sliding = useRef(Promise.resolve());
  const [cheer, setCheer] = useState("");

  const arrival = useMemo(() => {
    const before = shown.current;
    const move = lastMove && positionAfter(before.position, lastMove) === position ? lastMove : "";
    const isOwn = move === ownMove.current;
    const hops = isOwn || motion === "none" ? [] : hopsOf(move);
    const isLoud = isOwn || motion === "live" || motion === "hops";
    return { before, move, hops, isLoud, isHopByHop: motion === "hops" && hops.length > 0 && !holdStill() };
  }, [position]);

  // Stage 0 waits for the last slide to end. Each later stage is one hop.
  const [progress, setProgress] = useState({ arrival, stage: 0 });
  const stage = progress.arrival === arrival ? progress.stage : 0;
  const isPlaying = arrival.isHopByHop && stage <= arrival.hops.length;

  useLayoutEffect(() => {
    shown.current = { position, lastMove };
    if (ownHop.current) sliding.current = slide(board.current, [ownHop.current], flipped);
    ownHop.current = null;
  });

  useLayoutEffect(() => {
    const hops = arrival.isHopByHop ? arrival.hops.slice(Math.max(0, stage - 1), stage) : arrival.hops;
    if (hops.length && arrival.isLoud) soundHops(hops);
    if (hops.length) sliding.current = slide(board.current, hops, flipped);
    ownMove.current = null;
    // A cheer outlasts a quick reply, but not a jump to another position, whose discs it would hide.
    if (!arrival.move) setCheer("");
    else if (!isPlaying && arrival.isLoud && capturesOf(arrival.move).length > 1) setCheer(arrival.move);
    if (!isPlaying) return void latest.current.onSettled?.();
    let isWanted = true;
    sliding.current.then(() => isWanted && setProgress({ arrival, stage: stage + 1 }));
    return () => {
      isWanted = false;
    };
  }, [arrival, stage]);

  useLayoutEffect(() => {
    const timer = cheer ? setTimeout(() => setCheer(""), CHEER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [cheer]);

  return {
    /** While a move is played hop by hop: the position before it, and its hops so far. */
    underWay: isPlaying ? { ...arrival.before, hops: stage ? arrival.move.slice(0, 3 * stage + 2) : "" } : null,
    /** A chain of captures that has just been played, or "". */
    cheer,
    /** Notes what the player has entered. Their hop slides in at the next render, and their move is not played again. */
    noteEntered(hop: Hop | undefined, move: string | undefined) {
      [ownHop.current, ownMove.current] = [hop ?? null, move ?? null];
    },
  };
}
