// The pages, from routes.json. The server reads that file too, to know which paths are pages.

import type { ComponentType } from "preact";
import { useWindowEvent } from "@/lib/hooks";
import { lazy } from "@/ui/lazy";
import type { PageProps } from "@/ui/page";
import { ErrorState, LoadingState } from "@/ui/states";
import routes from "../../routes.json";

const modules = import.meta.glob<ComponentType<PageProps>>("/src/**/*.page.tsx", { import: "default" });

/** A browser remembers that a module failed to load, so only loading the whole site again can mend that. */
function Failure({ error }: { error: unknown }) {
  const reload = () => location.reload();
  useWindowEvent("online", reload);
  return <ErrorState heading="h1" error={error} onRetry={reload} />;
}

export const ROUTES = routes.map((route) => ({
  ...route,
  Page: lazy(() => modules[`/src/${route.page}`](), { Fallback: LoadingState, Failure }),
}));

export type Route = (typeof ROUTES)[number];
