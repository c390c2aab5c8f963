// What the views of the operator's page share.

import type { UseInfiniteQueryResult } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { formatDate } from "@/lib/format";
import type { Schemas } from "@/server/types";
import { KeepsFocus } from "@/ui/keeps-focus";
import { Loaded, ShowMore } from "@/ui/states";

export type KnownPlayer = Schemas["KnownPlayer"];

export const dayOf = (time: string) => formatDate(time, { dateStyle: "medium" });

export const When = ({ at }: { at: string }) => (
  <time dateTime={at}>{formatDate(at, { dateStyle: "medium", timeStyle: "short" })}</time>
);

export function PlayerLink({ player: { id, name, deleted } }: { player: KnownPlayer }) {
  const shown = <bdi>{name}</bdi>;
  return deleted ? shown : <a href={`/p/${id}`}>{shown}</a>;
}

export const Section = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <section class="card stack" aria-label={title}>
    <h2>{title}</h2>
    {children}
  </section>
);

interface ListProps<Item> {
  query: UseInfiniteQueryResult<Item[]>;
  /** What to say if the list is empty. */
  none: string;
  class?: string;
  children(item: Item, index: number): ComponentChildren;
}

/** A list from `pagedQuery`, with its button for more. */
export const PagedList = <Item,>({ query, none, class: name = "list", children }: ListProps<Item>) => (
  <KeepsFocus class="stack">
    <Loaded query={query} heading="h3">
      {(items) => (items.length ? <ul class={name}>{items.map(children)}</ul> : <p class="muted">{none}</p>)}
    </Loaded>
    <ShowMore query={query} />
  </KeepsFocus>
);
