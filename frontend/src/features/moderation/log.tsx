// What the operators have done.

import { useInfiniteQuery } from "@tanstack/preact-query";
import { pagedQuery } from "@/server/queries";
import type { Schemas } from "@/server/types";
import { PagedList, PlayerLink, Section, When } from "./parts";

type Deed = Schemas["LoggedDeed"];

const DEEDS: Record<Deed["deed"], string> = {
  rename: "renamed",
  ban: "banned",
  lift_ban: "lifted the ban on",
  remove_line: "removed a line by",
  close_report: "closed a report of",
  reopen_report: "reopened a report of",
  invite: "sent an invitation",
  print_link: "printed a sign-in link",
  withdraw_invitation: "withdrew an invitation",
  retry_job: "retried a job",
  discard_job: "discarded a job",
  edit_about: "changed the About page",
};

export function LogView() {
  const log = useInfiniteQuery(pagedQuery("/operator/log", { query: { limit: 30 } }));
  return (
    <Section title="Log">
      <PagedList query={log} none="Nothing has been done yet.">
        {(entry, index) => <LogLine key={index} entry={entry} />}
      </PagedList>
    </Section>
  );
}

const LogLine = ({ entry: { at, deed, operator, player, table_id, detail } }: { entry: Deed }) => (
  <li>
    <p>
      {operator ? <bdi>{operator.name}</bdi> : "The command line"} {DEEDS[deed]}{" "}
      {player ? <PlayerLink player={player} /> : table_id && "someone who left"}
    </p>
    {detail && (
      <p class="as-written small" dir="auto">
        {detail}
      </p>
    )}
    <p class="muted small">
      <When at={at} />
      {table_id && " · "}
      {table_id && <a href={`/t/${table_id}`}>The table</a>}
    </p>
  </li>
);
