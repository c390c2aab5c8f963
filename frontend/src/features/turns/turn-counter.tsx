import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { address } from "@/lib/address";
import { isHidden } from "@/lib/browser";
import { clockName, isFast } from "@/server/clocks";
import { checkSoon, isLive } from "@/server/queries";
import { Icon } from "@/ui/icon";
import { Pill } from "@/ui/pill";
import { sound } from "@/ui/sound";
import { callBack, turnCount } from "@/ui/title";
import { myTurnsQuery, useTurns, waiting } from "./waiting";

const HIDDEN_CHECK_MS = 60_000;
/** After an hour, the socket and mail take over. */
const HIDDEN_CHECKS = 60;

/** Counts the player's turns in the tab's title and on the app's icon, and calls the player to a fast game. */
export function TurnCounter() {
  useTurns();
  useChecksWhileHidden();
  const count = waiting.value.length;
  useEffect(() => {
    turnCount.value = count;
    navigator.setAppBadge?.(count).catch(() => {});
  }, [count]);
  return <Summons />;
}

/** No page is polled in a hidden tab, but that is where a title matters most. */
function useChecksWhileHidden() {
  const isAway = isHidden.value;
  useEffect(() => {
    if (!isAway) return;
    let checks = 0;
    const timer = setInterval(() => {
      if (++checks === HIDDEN_CHECKS) clearInterval(timer);
      if (checks % 10 === 0 || !isLive(myTurnsQuery())) checkSoon(myTurnsQuery());
    }, HIDDEN_CHECK_MS);
    return () => clearInterval(timer);
  }, [isAway]);
}

/** Leads to a fast game in which the player's clock runs while they are on another page. */
function Summons() {
  const table = waiting.value.find((each) => isFast(each) && address.value.path !== `/t/${each.id}`);
  useEffect(() => {
    if (!table) return;
    sound("turn", { isAlert: true });
    callBack(t`Your move`);
  }, [table?.id, table?.turn]);
  if (!table) return null;
  const clock = clockName(table);
  return (
    <Pill label={t`Fast game`} isUrgent>
      <a href={`/t/${table.id}`}>
        <Icon name="clock" />
        <span>{t`Your move · ${clock}`}</span>
        <Icon name="forward" />
      </a>
    </Pill>
  );
}
