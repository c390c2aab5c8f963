import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Loaded, LoadingState, ShowMore } from "@/ui/states";

interface Props<Row> {
  /** From `pagedQuery`. */
  query: {
    data: Row[] | undefined;
    error: unknown;
    hasNextPage: boolean;
    isFetching: boolean;
    refetch(): unknown;
    fetchNextPage(options?: { throwOnError: true }): Promise<unknown>;
  };
  empty: ComponentChildren;
  /** Draws the rows, each with one link. */
  children(rows: Row[]): ComponentChildren;
}

/** A list that grows at "Show more", which hands the focus to the first new row. */
export function PagedRows<Row>({ query, empty, children }: Props<Row>) {
  const box = useRef<HTMLDivElement>(null);
  const firstNew = useRef<number | null>(null);
  const count = query.data?.length;
  // A page can be empty though more follow.
  const needsMore = count === 0 && query.hasNextPage && !query.isFetching && !query.error;
  useEffect(() => {
    if (needsMore) query.fetchNextPage();
  }, [needsMore]);
  useLayoutEffect(() => {
    if (firstNew.current !== null) box.current?.querySelectorAll("a")[firstNew.current]?.focus();
    firstNew.current = null;
  }, [count]);

  function fetchNextPage(options: { throwOnError: true }) {
    firstNew.current = count ?? null;
    return query.fetchNextPage(options);
  }

  const none = query.hasNextPage ? <LoadingState /> : <div class="card">{empty}</div>;
  return (
    <div class="stack" ref={box}>
      <Loaded query={query}>{(rows) => (rows.length ? children(rows) : none)}</Loaded>
      {Boolean(count) && <ShowMore query={{ hasNextPage: query.hasNextPage, fetchNextPage }} />}
    </div>
  );
}
