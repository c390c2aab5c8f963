// One route or webhook event: a line that opens into its parameters, bodies, examples and errors.

import type { ComponentChildren } from "preact";
import { address, setQuery } from "@/lib/address";
import { curl, exampleText } from "./examples";
import { Fields, SchemaField } from "./schema";
import { bodyOf, type Message, nameOf, type OpenApi, type Route } from "./spec";
import { CodeBlock, Folded, inline, paragraphs } from "./text";

const TONES: Record<string, string> = { get: "", delete: "danger", put: "gold", patch: "gold" };

interface Props {
  spec: OpenApi;
  route: Route;
}

/** The address keeps the line that was last opened. */
export function Operation({ spec, route, hidden }: Props & { hidden: boolean }) {
  const { method, path, operationId } = route;
  const summary = (
    <>
      <span class={`badge method ${TONES[method] ?? "accent"}`}>{method.toUpperCase()}</span>
      <code class="name">{path.split(/(?=\/)/).map((segment, index) => [segment, <wbr key={index} />])}</code>
      <span class="muted">{inline(route.summary)}</span>
    </>
  );
  return (
    <Folded
      class="operation"
      hidden={hidden}
      summary={summary}
      isLinkedTo={address.peek().query.get("op") === operationId}
      onToggle={(isOpen) => setQuery({ op: isOpen ? operationId : null })}
    >
      {paragraphs(route.description)}
      <Request spec={spec} route={route} />
      <Replies spec={spec} route={route} />
    </Folded>
  );
}

const Part = ({
  title,
  example,
  children,
}: {
  title: string;
  example: ComponentChildren;
  children: ComponentChildren;
}) => (
  <div class="part">
    <h3>{title}</h3>
    <div class="stack">{children}</div>
    {example}
  </div>
);

function bodyFacts(spec: OpenApi, message: Message | undefined, isInput: boolean) {
  const [types, schema] = [Object.keys(message?.content ?? {}), bodyOf(message)?.schema];
  if (schema && types[0].endsWith("json")) return <Fields spec={spec} schema={schema} isInput={isInput} />;
  return schema && paragraphs(`Text, as ${types.map((type) => `\`${type}\``).join(" or ")}.`);
}

function Request({ spec, route }: Props) {
  const isEvent = route.method === "event";
  const rows = route.parameters.map((given) => {
    const { name, schema, description, required, in: place } = spec.components.parameters[nameOf(given)] ?? given;
    return (
      <SchemaField
        key={name}
        spec={spec}
        schema={{ ...schema, description }}
        isInput
        name={name}
        required={required}
        place={place}
      />
    );
  });
  const body = bodyFacts(spec, route.requestBody, !isEvent);
  const example = isEvent ? (
    <CodeBlock label="Example event" text={exampleText(bodyOf(route.requestBody)?.example)} />
  ) : (
    <CodeBlock label="Example request" text={curl(route)} />
  );
  return (
    <Part title="Request" example={example}>
      {rows.length > 0 && <ul class="list fields">{rows}</ul>}
      {body && <h4>Body</h4>}
      {body}
      {!rows.length && !body && <p class="muted">No parameters.</p>}
    </Part>
  );
}

function Replies({ spec, route }: Props) {
  const replies = Object.entries(route.responses);
  const codes = replies.flatMap(([, reply]) => Object.keys(bodyOf(reply)?.examples ?? {}));
  return (
    <>
      {replies.map(
        ([status, reply]) => status < "400" && <Success key={status} spec={spec} status={status} reply={reply} />,
      )}
      {codes.length > 0 && (
        <div>
          <h3>Errors</h3>
          <ErrorList spec={spec} codes={codes} />
        </div>
      )}
    </>
  );
}

function Success({ spec, status, reply }: { spec: OpenApi; status: string; reply: Message }) {
  const headers = Object.keys(reply.headers ?? {}).map((name) => ` With \`${name}\`.`);
  const example = bodyOf(reply)?.example;
  return (
    <Part
      title={`Reply ${status}`}
      example={example !== undefined && <CodeBlock label="Example reply" text={exampleText(example)} />}
    >
      {paragraphs(`${reply.description?.replace(/\.?$/, ".")}${headers.join("")}`)}
      {bodyFacts(spec, reply, false)}
    </Part>
  );
}

export const ErrorList = ({ spec, codes }: { spec: OpenApi; codes: string[] }) => (
  <ul class="list fields errors">
    {codes.map((code) => {
      const { summary, value } = spec.components.examples[code];
      return (
        <li key={code}>
          <code class="name">{`${value.status} ${code}`}</code> <span>{inline(summary)}</span>
        </li>
      );
    })}
  </ul>
);
