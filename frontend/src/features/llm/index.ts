import { h } from "preact";
import type { Table } from "@/server/types";
import { lazy } from "@/ui/lazy";
import { LoadingState } from "@/ui/states";

export const LlmKeys = lazy(async () => (await import("./keys")).LlmKeys, { Fallback: LoadingState });
export const ModelPicker = lazy(async () => (await import("./picker")).ModelPicker, { Fallback: LoadingState });

const Status = lazy(async () => (await import("./status")).LlmStatus);

/** How each model at a table is doing, with its owner's controls. */
export const LlmStatus = ({ table }: { table: Table }) =>
  table.seats.some(({ llm }) => llm) ? h(Status, { table }) : null;
