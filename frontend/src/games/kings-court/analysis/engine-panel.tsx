import { t } from "@lingui/core/macro";
import { useRef } from "preact/hooks";
import type { Color } from "@/games/kings-court/board/notation";
import { forBlack, standing } from "@/games/kings-court/study/words";
import { explain } from "@/lib/errors";
import { load, save } from "@/lib/storage";
import { Button } from "@/ui/button";
import { Toggle } from "@/ui/form";
import { Spinner } from "@/ui/states";
import { noHelp, type Permission } from "./live-games";
import type { Engine } from "./use-engine";
import "./engine-panel.css";

const IS_ON = "analysis.engine";
const MOVES_SHOWN = 8;

export const isEngineOn = () => load(IS_ON, true);

interface Props {
  engine: Engine;
  permission: Permission;
  toMove: Color;
  onPlay(move: string): void;
}

export function EnginePanel(props: Props) {
  const best = props.engine.opinion?.lines[0];
  return (
    <section class="card engine" aria-label={t`Engine`}>
      <div class="row">
        <Toggle label={t`Engine`} checked={isEngineOn()} onChange={(isOn) => save(IS_ON, isOn)} />
        <strong class="engine-score">{best && standing(forBlack(best, props.toMove))}</strong>
      </div>
      {isEngineOn() && <Details {...props} />}
    </section>
  );
}

function Details({ engine, permission, toMove, onPlay }: Props) {
  const { opinion } = engine;
  const [best, depth] = [opinion?.lines[0], opinion?.depth];
  const error = permission.error ?? engine.error;
  const isSilent = Boolean(permission.isBarred || error);
  const isBusy = !isSilent && (engine.isThinking || permission.isBarred === undefined);

  // The gauge waits where it was for a new position's opinion, and does not swing through the middle.
  const share = useRef(0.5);
  if (best || isSilent) share.current = best ? forBlack(best, toMove).win_chance : 0.5;

  return (
    <div class="small">
      <div class="engine-gauge">
        <div style={{ width: `${100 * share.current}%` }} />
      </div>
      <div class="engine-body">
        {permission.isBarred && <p class="engine-note">{noHelp()}</p>}
        {best?.line.length === 0 && <p class="engine-note">{t`The game is over.`}</p>}
        {Boolean(error) && (
          <div class="engine-note">
            <p>{explain(error)}</p>
            <Button onClick={() => (permission.error ? permission.check() : engine.think("usual"))}>
              {t`Try again`}
            </Button>
          </div>
        )}
        {/* A button outlives its line's words, so that a line which changes under a finger loses no tap. */}
        {[0, 1, 2].map((rank) => {
          const found = opinion?.lines[rank];
          const [first, ...rest] = found?.line.slice(0, MOVES_SHOWN) ?? [];
          return (
            <button key={rank} type="button" class="engine-line" hidden={!first} onClick={() => onPlay(first)}>
              <span class="engine-chance">{found && first && standing(forBlack(found, toMove))}</span>{" "}
              <span translate={false}>
                <b translate={false}>{first}</b> {rest.join(" ")}
              </span>
            </button>
          );
        })}
      </div>
      <div class="row engine-foot">
        <span class="engine-progress muted grow">
          {isBusy && <Spinner />}
          <span>{depth ? t`depth ${depth}` : isBusy && !opinion && t`Thinking…`}</span>
        </span>
        <Button kind="quiet" disabled={!engine.canDeepen} onClick={() => engine.think("longer")}>
          {t`Think longer`}
        </Button>
      </div>
    </div>
  );
}
