import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import type { Game, ViewProps } from "@/games/types";
import { lazy } from "@/ui/lazy";

export const kingsCourt: Game = {
  name: "Kings Court",
  blurb: () => t`Step, jump and capture, but always keep a disc in the court.`,
  links: () => [
    { label: t`Learn`, href: "/learn/kings-court" },
    { label: t`Rules`, href: "/rules/kings-court" },
    { label: t`Pass and play`, href: "/pass-and-play" },
  ],
  review: (id) => `/review/${id}`,
  keepOffline: async () => (await import("./puzzles/stock")).keepPuzzlesOffline(),
  View: lazy(async () => (await import("./view")).View as ComponentType<ViewProps>),
  showcase: () => import("./showcase"),
};
