import type { Schemas, Table } from "@/server/types";

export type State = Schemas["CourtState"];
export type Points = Schemas["CourtPoints"];
export type Group = Schemas["CourtGroup"];
export type CourtTable = Table<State>;
