import { useInfiniteQuery } from "@tanstack/preact-query";
import { api } from "@/server/api";
import { pagedQuery } from "@/server/queries";
import type { Schemas } from "@/server/types";
import { Button } from "@/ui/button";
import { ConfirmButton } from "@/ui/dialog";
import { toast } from "@/ui/toast";
import { PagedList, When } from "./parts";

export const failedJobsQuery = () => pagedQuery("/operator/failed-jobs", { query: { limit: 20 } });

export const FailedJobs = () => (
  <PagedList
    query={useInfiniteQuery(failedJobsQuery())}
    none="None. A job comes here when all its attempts have failed."
  >
    {(job) => <FailedJob key={job.id} job={job} />}
  </PagedList>
);

function FailedJob({ job: { id, kind, subject, attempts, at } }: { job: Schemas["FailedJob"] }) {
  const path = { job_id: id };
  const question = { title: `Discard this ${kind} job?`, text: "Its work will never be done.", action: "Discard" };
  const discard = () => api.delete("/operator/failed-jobs/{job_id}", { path });
  async function retry() {
    await api.post("/operator/failed-jobs/{job_id}/retry", { path });
    toast("It is being tried again. If it fails every time, it comes back here.");
  }
  return (
    <li class="row">
      <div class="facts">
        <p>
          <b>{kind}</b> for <code>{subject}</code>
        </p>
        <p class="muted small">
          {attempts} {attempts === 1 ? "attempt" : "attempts"}, until <When at={at} />
        </p>
        <p class="muted small">
          In the server’s log as <code>{id}</code>
        </p>
      </div>
      <div class="row">
        <Button aria-label={`Retry ${kind}`} onClick={retry}>
          Retry
        </Button>
        <ConfirmButton kind="quiet" aria-label={`Discard ${kind}`} question={question} onClick={discard}>
          Discard
        </ConfirmButton>
      </div>
    </li>
  );
}
