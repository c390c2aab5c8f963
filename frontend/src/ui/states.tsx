// What stands in for content that is loading, has failed, or is empty.

import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { explain, isOffline, isRefusal, UserError } from "@/lib/errors";
import { Button, LinkButton } from "./button";
import { Icon, type IconName } from "./icon";

type Heading = "h1" | "h2" | "h3";

export const Spinner = () => <span class="spinner" />;

export const LoadingState = ({ text = t`Loading…` }) => (
  <div class="state loading muted" role="status">
    <Spinner />
    {text}
  </div>
);

interface EmptyProps {
  title: string;
  text?: ComponentChildren;
  icon?: IconName;
  heading?: Heading;
  /** What the player can do about it. */
  children?: ComponentChildren;
}

export const EmptyState = ({ title, text, icon = "crown", heading: Title = "h2", children }: EmptyProps) => (
  <div class="state">
    <Icon name={icon} />
    <Title>{title}</Title>
    {text && <p class="muted">{text}</p>}
    {children}
  </div>
);

export function ErrorState({ error, onRetry, heading }: { error: unknown; onRetry(): unknown; heading?: Heading }) {
  const text = explain(error);
  if (isRefusal(error))
    return (
      <EmptyState heading={heading} title={error.status === 404 ? t`Not found` : t`That cannot be shown`} text={text}>
        <LinkButton href="/">{t`Go to the front page`}</LinkButton>
      </EmptyState>
    );
  const [icon, title] = isOffline(error)
    ? (["offline", t`You are offline`] as const)
    : (["alert", t`That did not load`] as const);
  return (
    <EmptyState heading={heading} icon={icon} title={title} text={text}>
      <Button kind="primary" onClick={onRetry}>{t`Try again`}</Button>
      {error instanceof UserError && <p class="muted small">{t`This page keeps trying by itself.`}</p>}
    </EmptyState>
  );
}

interface QueryResult {
  data: unknown;
  error: unknown;
  refetch(): unknown;
}

/** A query's error. Until there is data the cache forgets the error during each new try, which would make a page flicker. */
export function useLastError({ data, error }: Pick<QueryResult, "data" | "error">) {
  const last = useRef<unknown>(null);
  last.current = error ?? (data === undefined ? last.current : null);
  return last.current;
}

interface LoadedProps<Result extends QueryResult> {
  query: Result;
  /** "h1" if the query is the whole page's. */
  heading?: Heading;
  children(data: NonNullable<Result["data"]>): ComponentChildren;
}

/**
 * Draws a query's data once there is some. The data stays through an outage, but not after a refusal.
 * If a whole page is refused for want of a token, the router takes over, since a members-only site then offers sign-in.
 */
export function Loaded<Result extends QueryResult>({
  query: { data, error, refetch },
  heading,
  children,
}: LoadedProps<Result>) {
  const lastError = useLastError({ data, error });
  const isRefused = isRefusal(error);
  if (isRefused && error.status === 401 && heading === "h1") throw error;
  if (data != null && !isRefused) return <>{children(data)}</>;
  return lastError ? <ErrorState error={lastError} onRetry={refetch} heading={heading} /> : <LoadingState />;
}

/** The button under a list from `pagedQuery`, while there is more. */
export function ShowMore({
  query,
  children,
}: {
  query: { hasNextPage: boolean; fetchNextPage(options: { throwOnError: true }): unknown };
  children?: ComponentChildren;
}) {
  if (!query.hasNextPage) return null;
  return <Button onClick={() => query.fetchNextPage({ throwOnError: true })}>{children ?? t`Show more`}</Button>;
}
