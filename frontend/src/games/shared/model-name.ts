import { t } from "@lingui/core/macro";
import type { Table } from "@/server/types";
import { whoIs } from "./seats";

/** The model that plays in a seat, or did until the engine took over. */
export function modelName(table: Pick<Table, "seats" | "you">, seat: number) {
  const { kind, llm, color } = table.seats[seat];
  if (kind === "llm" || !llm) return whoIs(table, seat);
  const [name, number] = [llm.model, seat + 1];
  if (!table.seats.some((other, index) => index !== seat && other.llm?.model === name)) return name;
  if (!color) return t`${name} (seat ${number})`;
  return color === "black" ? t`${name} (black)` : t`${name} (white)`;
}
