import type { Table } from "@/server/types";

/** How each model at a table is doing, with its owner's controls. */
export const LlmStatus = (_: { table: Table }) => null;
export const LlmKeys = () => null;
export const ModelPicker = (_: {
  value: { provider: string; model: string } | null;
  onChange(value: { provider: string; model: string } | null): void;
}) => null;
