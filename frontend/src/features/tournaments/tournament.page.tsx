// A tournament's page. With `?projector` it fills a room's screen, and shows nothing that is the viewer's own.

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/preact-query";
import { classes } from "@/lib/browser";
import { api } from "@/server/api";
import { Button, LinkButton } from "@/ui/button";
import { download } from "@/ui/copy";
import { lazy } from "@/ui/lazy";
import type { PageProps } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { useTitle } from "@/ui/title";
import { Boards } from "./boards";
import { CrossTable } from "./cross-table";
import { EntryCard } from "./entry";
import { useEscort } from "./escort";
import { Header } from "./header";
import { Invitation, Poster } from "./invitation";
import { Podium } from "./podium";
import { Standings } from "./standings";
import { pathOf, type Tournament, tournamentQuery } from "./tournament";
import "./tournament.css";
import "./projector.css";

const Desk = lazy(async () => (await import("./desk")).Desk);

export default function TournamentPage({ params, query }: PageProps) {
  const result = useQuery(tournamentQuery(params.id));
  const isProjected = query.has("projector");
  useTitle(result.data?.name);
  useEscort(isProjected ? undefined : result.data);
  return (
    <Loaded query={result} heading="h1">
      {(tournament) => (
        <div class={classes("tournament stack", isProjected && "projector")}>
          <Header tournament={tournament} />
          <Notices tournament={tournament} />
          <Podium tournament={tournament} />
          <div class="tournament-own">
            {isProjected ? (
              <Poster tournament={tournament} />
            ) : (
              <OwnCards tournament={tournament} invite={query.get("invite")} />
            )}
          </div>
          <div class="tournament-play">
            <Standings tournament={tournament} />
            {tournament.round > 0 && <Boards tournament={tournament} />}
          </div>
          {tournament.round > 0 && <CrossTable tournament={tournament} />}
          <div class="row">
            {isProjected ? (
              <LinkButton kind="quiet" href={`/tournaments/${tournament.id}`}>{t`Leave the projector view`}</LinkButton>
            ) : (
              <Links tournament={tournament} />
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}

function Notices({ tournament: { cut_short, notice } }: { tournament: Tournament }) {
  const causes = {
    organiser: t`The organiser cancelled this tournament.`,
    organiser_gone: t`This tournament was cancelled, because its organiser has left the site.`,
    never_started: t`This tournament was cancelled, because it was never started.`,
    too_few_players: t`This tournament ended early, because it had fewer than two players.`,
    no_pairing: t`This tournament ended early, because those who were left had all met.`,
  };
  return (
    <>
      {cut_short && <p class="notice">{causes[cut_short]}</p>}
      {notice && (
        <p class="notice gold tournament-notice" role="status">
          <Trans>
            <b>Notice:</b> <bdi>{notice}</bdi>
          </Trans>
        </p>
      )}
    </>
  );
}

function OwnCards({ tournament, invite }: { tournament: Tournament; invite: string | null }) {
  const { organiser, status } = tournament;
  const cards = [
    <EntryCard key="entry" tournament={tournament} invite={invite} />,
    organiser && status !== "finished" && <Desk key="desk" tournament={tournament} />,
    organiser && <Invitation key="invitation" tournament={tournament} />,
  ];
  // An organiser's first job is to invite.
  return <>{status === "waiting" ? cards.reverse() : cards}</>;
}

function Links({ tournament }: { tournament: Tournament }) {
  const { id, game, round, organiser, status, schedule } = tournament;
  const path = pathOf(tournament);

  /** A plain link would send no token. Reading the reply drops its byte order mark, which Excel needs. */
  async function saveStandings() {
    const text = await api.get("/tournaments/{tournament_id}/standings.csv", { path });
    download("standings.csv", new Blob([`\uFEFF${text}`], { type: "text/csv" }));
  }

  /** Round by round, since one reply holds only so many games. */
  async function saveRecords() {
    const rounds = [];
    for (const index of schedule.keys())
      rounds.push(await api.get("/tournaments/{tournament_id}/records", { path, query: { round: index + 1 } }));
    download(`tournament-${id}.txt`, new Blob([rounds.filter(Boolean).join("\n")], { type: "text/plain" }));
  }

  return (
    <>
      {(!organiser || status === "finished") && (
        <LinkButton kind="quiet" href={`/tournaments/${id}?projector`}>{t`Projector view`}</LinkButton>
      )}
      <LinkButton kind="quiet" icon="book" href={`/rules/${game}`}>{t`Rules`}</LinkButton>
      {round > 0 && <Button kind="quiet" icon="download" onClick={saveStandings}>{t`Standings as CSV`}</Button>}
      {round > 0 && <Button kind="quiet" icon="download" onClick={saveRecords}>{t`All games`}</Button>}
    </>
  );
}
