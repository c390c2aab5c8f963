import { api } from "../lib/api.js";

/** Whether the site sends mail, and its contact. With no answer, mail is offered, and the server may then refuse. */
export const site = await api.get("/site").catch(() => ({ mail: true, contact: null }));
