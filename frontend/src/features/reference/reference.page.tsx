// The API reference, drawn from the server's OpenAPI document. `/api?op=make_move` links to a route. It is not translated.

import { useQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useChange } from "@/lib/hooks";
import { apiQuery } from "@/server/queries";
import { API_ROOT } from "@/server/request";
import { Button, LinkButton } from "@/ui/button";
import { Field } from "@/ui/form";
import { Loaded } from "@/ui/states";
import { useTitle } from "@/ui/title";
import { ErrorList, Operation } from "./operation";
import { type OpenApi, type Route, routesOf } from "./spec";
import { inline, paragraphs } from "./text";
import "./reference.css";

export default function ReferencePage() {
  useTitle("API");
  const query = useQuery(apiQuery<"/openapi.json", OpenApi>("/openapi.json", { isStatic: true }));
  // Opening a route changes the address, which need not draw every route again.
  const reference = useMemo(() => query.data && <Reference spec={query.data} />, [query.data]);
  return (
    <Loaded query={query} heading="h1">
      {() => reference}
    </Loaded>
  );
}

const fits = ({ method, path, summary, tags }: Route, words: string[]) =>
  words.every((word) => `${method} ${path} ${summary} ${tags}`.toLowerCase().includes(word));

const idOf = (title: string) => `reference-${title.replaceAll(" ", "-")}`;

function Reference({ spec }: { spec: OpenApi }) {
  const [search, setSearch] = useState("");
  const [target, setTarget] = useState({ title: "" });
  useChange(target, () => {
    const section = document.getElementById(idOf(target.title));
    section?.scrollIntoView();
    section?.querySelector("h2")?.focus({ preventScroll: true });
  });
  function jumpTo(title: string) {
    if (document.getElementById(idOf(title))?.hidden) setSearch("");
    setTarget({ title });
  }

  const [routes, words] = [routesOf(spec), search.toLowerCase().match(/\S+/g) ?? []];
  const tags = [...spec.tags, { name: "Events", description: "What your webhook receives." }];
  const [lead, ...conventions] = paragraphs(spec.info.description);
  const count = routes.filter((route) => fits(route, words)).length;
  const found = `${count || "No"} ${count > 1 ? "routes" : "route"} found.`;
  return (
    <div class="reference">
      <nav aria-label="Contents">
        {["Basics", ...tags.map(({ name }) => name), "Errors"].map((title) => (
          <Button key={title} kind="quiet" onClick={() => jumpTo(title)}>
            {title}
          </Button>
        ))}
      </nav>
      <div class="stack">
        <Header lead={lead} />
        <Section title="Basics">
          {conventions}
          {paragraphs(spec.components.securitySchemes.token.description)}
        </Section>
        <Field label="Find a route" help={<span role="status">{words.length > 0 && found}</span>}>
          <input
            type="search"
            placeholder="draw, chat, POST /tables…"
            autocapitalize="off"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </Field>
        {tags.map(({ name, description }) => {
          const members = routes.filter((route) => route.tags?.includes(name));
          return (
            <Section key={name} title={name} hidden={!members.some((route) => fits(route, words))}>
              <p class="muted">{inline(description)}</p>
              <div class="card">
                {members.map((route) => (
                  <Operation key={route.operationId} spec={spec} route={route} hidden={!fits(route, words)} />
                ))}
              </div>
            </Section>
          );
        })}
        <Section title="Errors">
          <div class="card">
            <ErrorList spec={spec} codes={Object.keys(spec.components.examples)} />
          </div>
        </Section>
      </div>
    </div>
  );
}

const Section = ({ title, hidden, children }: { title: string; hidden?: boolean; children: ComponentChildren }) => (
  <section id={idOf(title)} class="stack" hidden={hidden}>
    <h2 tabIndex={-1}>{title}</h2>
    {children}
  </section>
);

const Header = ({ lead }: { lead: ComponentChildren }) => (
  <header class="stack">
    <h1>API reference</h1>
    {lead}
    <p>
      The examples need a token in <code>$TOKEN</code>. Make one under API tokens on{" "}
      <a href="/account?show=keys">your account page</a>, or get a new guest’s from <code>POST /players</code>.
    </p>
    <div class="row">
      <p class="grow root">
        Every path is under <code>{location.origin + API_ROOT}</code>
      </p>
      <LinkButton icon="download" href={`${API_ROOT}/openapi.json`}>
        OpenAPI 3.1
      </LinkButton>
    </div>
  </header>
);
