// The browser's "online" event misses a server that comes back, so ask for a small file now and then too.
const PROBE_MS = 3000;

const reload = () => location.reload();

addEventListener("online", reload);
document.querySelector("button")?.addEventListener("click", reload);
setInterval(() => fetch("/manifest.json", { cache: "no-store" }).then(reload, () => {}), PROBE_MS);

// The outbox stores each move whose fate is not known yet.
document.getElementById("unsent").hidden = !Object.keys(localStorage).some((key) => key.startsWith("kingscourt.move."));
