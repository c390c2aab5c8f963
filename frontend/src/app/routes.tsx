// The pages, from routes.json. The server reads that file too, to know which paths are pages.

import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useInterval, useWindowEvent } from "@/lib/hooks";
import { lazy } from "@/ui/lazy";
import type { PageProps } from "@/ui/page";
import { ErrorState, LoadingState } from "@/ui/states";
import routes from "../../routes.json";
import { latestPage } from "./missing-code";

const modules = import.meta.glob<ComponentType<PageProps>>("/src/**/*.page.tsx", { import: "default" });

const PROBE_MS = 3000;

/** A page whose code did not come. After an outage it loads the site again by itself. */
function Failure({ error }: { error: unknown }) {
  const reload = () => location.reload();
  const wasDown = useRef(false);
  // The browser's "online" event misses a server that comes back.
  async function probe() {
    if ((await latestPage()) === null) wasDown.current = true;
    else if (wasDown.current) reload();
  }
  useEffect(() => void probe(), []);
  useInterval(() => wasDown.current && probe(), PROBE_MS);
  useWindowEvent("online", reload);
  return <ErrorState heading="h1" error={error} onRetry={reload} />;
}

export const ROUTES = routes.map((route) => ({
  ...route,
  Page: lazy(() => modules[`/src/${route.page}`](), { Fallback: LoadingState, Failure }),
}));

export type Route = (typeof ROUTES)[number];
