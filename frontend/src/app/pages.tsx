// Draws the page that the address names.

import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { LocationProvider, Route as PathRoute, Router, useRoute } from "preact-iso/router";
import { MembersOnly } from "@/features/account";
import { GAMES } from "@/games";
import { showcasesQuery } from "@/games/showcases";
import { address, readAddress } from "@/lib/address";
import { UserError } from "@/lib/errors";
import { useChange } from "@/lib/hooks";
import { cache } from "@/server/cache";
import { identity, identityNews, isStranger } from "@/server/identity";
import { tableQuery } from "@/server/tables";
import { LinkButton } from "@/ui/button";
import { EmptyState, ErrorState } from "@/ui/states";
import { useTitle } from "@/ui/title";
import { toast } from "@/ui/toast";
import { ROUTES, type Route } from "./routes";

/** Counts the changes of player that this tab did not ask for. Each makes the page afresh. */
const resets = signal(0);
identityNews.subscribe((news) => {
  if (news?.resetsPage) resets.value = resets.peek() + 1;
  if (news?.text) toast(news.text);
});

/** The API is no page, so its links are left to the browser. */
const PAGES = /^(?!\/api\/)/;

export function Pages() {
  const main = useRef<HTMLElement>(null);
  // The router's own listener is older, so the address has changed by the time that this one runs.
  useEffect(() => {
    addEventListener(
      "click",
      (event) => event.defaultPrevented && (event.target as Element).closest("a[href]") && readAddress(),
    );
  }, []);
  useChange(address.value.visit, () => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  });
  return (
    <main id="page" tabIndex={-1} ref={main}>
      <LocationProvider scope={PAGES}>
        <Router>
          {[
            ...ROUTES.map((route) => <PathRoute key={route.path} path={route.path} component={Visit} route={route} />),
            <PathRoute key="" default component={NotFound} />,
          ]}
        </Router>
      </LocationProvider>
    </main>
  );
}

function Visit({ route }: { route: Route }) {
  const { params, path } = useRoute();
  const { visit, path: current, query } = address.value;
  // The router learns of a navigation a moment before or after the address does.
  if (path !== current) return null;
  return <Page key={`${visit} ${resets.value}`} route={route} params={params} query={query} />;
}

function Page({ route, params, query }: { route: Route; params: Record<string, string>; query: URLSearchParams }) {
  const [error, clearError] = useErrorBoundary();
  useChange(identity()?.token, clearError);
  // These are asked for while the page's code is still on the way.
  useLayoutEffect(() => {
    if (route.path === "/t/:id")
      cache.fetchQuery(tableQuery(params.id)).then(
        ({ game }) => GAMES[game]?.View.preload(),
        () => {},
      );
    if (route.path === "/") cache.prefetchQuery(showcasesQuery);
  }, []);
  const needsToken = error instanceof UserError && error.status === 401;
  if (isStranger() && (needsToken || !route.forStrangers)) return <MembersOnly />;
  if (error) return <ErrorState heading="h1" error={error} onRetry={() => location.reload()} />;
  return <route.Page params={params} query={query} />;
}

function NotFound() {
  useTitle(t`Not found`);
  return (
    <EmptyState heading="h1" title={t`No such page`} text={t`The link may be incomplete.`}>
      <LinkButton kind="primary" href="/">{t`Go to the front page`}</LinkButton>
    </EmptyState>
  );
}
