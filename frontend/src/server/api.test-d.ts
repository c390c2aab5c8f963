// Mistakes that tsc must catch. It complains of any `@ts-expect-error` that it no longer needs. Nothing runs this file.

import { api } from "./api";
import { cache } from "./cache";
import { apiQuery, listQuery, pagedQuery } from "./queries";

const path = { table_id: "id" };

// @ts-expect-error: no such path
api.get("/mee");
// @ts-expect-error: the path's parameter is missing
api.get("/tables/{table_id}");
// @ts-expect-error: not this path's method
api.put("/me", { body: { name: "Ada" } });
// @ts-expect-error: a misspelt field of the body
api.patch("/me", { body: { nmae: "Ada" } });
// @ts-expect-error: the body is missing
api.post("/tables/{table_id}/moves", { path });
// @ts-expect-error: a misspelt parameter of the query
apiQuery("/me/tables", { query: { trun: "mine" } });
// @ts-expect-error: not a list
listQuery("/me");
// @ts-expect-error: not a list
pagedQuery("/me");

// @ts-expect-error: a misspelt field of a reply, here and below
(await api.post("/tables/{table_id}/hint", { path, body: { turn: 1 } })).mov;
// @ts-expect-error
(await cache.fetchQuery(apiQuery("/me"))).nmae;
// @ts-expect-error
(await cache.fetchQuery(listQuery("/me/tables")))[0].trun;
