import type { Schemas } from "@/server/types";

export type State = Schemas["KingsCourtState"];
