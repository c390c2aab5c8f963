// Who is online. All the marks on a page share one request.

import { t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isStranger } from "@/server/identity";
import { apiQuery } from "@/server/queries";

const MOST_FOLLOWED = 50;

const marked: string[] = [];
const followed = signal("");
const ids = computed(() => followed.value.split(","));

/** Marks come and go in bunches, so the list is made once a whole render is over. */
function recount() {
  queueMicrotask(() => {
    followed.value = [...new Set(marked)].slice(0, MOST_FOLLOWED).sort().join();
  });
}

/** Whether a player is online. A members-only site tells no stranger, even one at a seat by a link in mail. */
function useOnline(playerId: string) {
  useLayoutEffect(() => {
    marked.push(playerId);
    recount();
    return () => {
      marked.splice(marked.indexOf(playerId), 1);
      recount();
    };
  }, [playerId]);
  const pace = { topics: ids.value.map((id) => `player:${id}`), pollMs: 60_000, checkMs: 150_000 };
  const { data } = useQuery({
    ...apiQuery("/presence", { query: { players: followed.value }, ...pace }),
    enabled: ids.value.includes(playerId) && !isStranger(),
  });
  // The mark must not blink while a longer list is fetched.
  const isOnline = useRef(false);
  isOnline.current = data?.online.includes(playerId) ?? isOnline.current;
  return isOnline.current;
}

/** A dot that shows while the player is online. */
export const OnlineMark = ({ playerId }: { playerId: string }) =>
  useOnline(playerId) ? <span class="online-mark" role="img" aria-label={t`Online`} title={t`Online`} /> : null;
