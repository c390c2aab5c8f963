// A JSON Schema as a list of fields.

import { nameOf, type OpenApi, type Schema } from "./spec";
import { Folded, inline, paragraphs } from "./text";

const options = (schema: Schema) => schema.anyOf ?? schema.oneOf ?? [];

/** What a list or a map holds. */
const entry = ({ items, additionalProperties: values }: Schema) =>
  items ?? (typeof values === "object" ? values : undefined);

function typeOf(schema: Schema): string {
  const held = entry(schema);
  if (schema.$ref) return nameOf(schema);
  if (options(schema).length) return options(schema).map(typeOf).join(" or ");
  if ("const" in schema || schema.enum)
    return (schema.enum ?? [schema.const]).map((it) => JSON.stringify(it)).join(" or ");
  if (held)
    return `${schema.items ? "list" : "map"} of ${options(held).length ? `(${typeOf(held)})` : typeOf(held)}${bounds(schema)}`;
  return (schema.format === "date-time" ? "time" : (schema.type ?? "anything")) + bounds(schema);
}

function bounds(schema: Schema) {
  const least = (schema.minimum ?? schema.minLength ?? schema.minItems)?.toLocaleString("en");
  const most = (schema.maximum ?? schema.maxLength ?? schema.maxItems)?.toLocaleString("en");
  const range = least && most ? `${least} to ${most}` : least ? `from ${least}` : most && `up to ${most}`;
  return range ? ` (${range}${schema.type === "string" ? " characters" : ""})` : "";
}

/** The named schemas that a type mentions. */
function namesIn(schema: Schema | undefined): string[] {
  if (!schema) return [];
  return schema.$ref ? [nameOf(schema)] : [...options(schema), entry(schema)].flatMap(namesIn);
}

interface Props {
  spec: OpenApi;
  schema: Schema;
  /** Whether the caller sends it, as opposed to receiving it. */
  isInput: boolean;
}

const innerSchemas = ({ spec, schema, isInput }: Props) =>
  namesIn(schema).map((name) => (
    <Folded key={name} summary={name}>
      <Fields spec={spec} schema={spec.components.schemas[name]} isInput={isInput} />
    </Folded>
  ));

/** `place` is where a parameter goes: the path, the query or a header. */
export function SchemaField({
  name,
  required,
  place,
  ...props
}: Props & { name: string; required?: boolean; place?: string }) {
  const { schema, isInput } = props;
  const notes = [
    place,
    typeOf(schema),
    isInput && schema.default != null && `default ${JSON.stringify(schema.default)}`,
    !isInput && !required && "may be absent",
  ];
  return (
    <li>
      <code class="name">{name}</code> <span class="muted">{notes.filter(Boolean).join(" · ")}</span>{" "}
      {isInput && required && <span class="badge gold">required</span>}
      {schema.description && <p>{inline(schema.description)}</p>}
      {innerSchemas(props)}
    </li>
  );
}

export function Fields({ spec, schema: given, isInput }: Props) {
  const schema = spec.components.schemas[nameOf(given)] ?? given;
  const rows = Object.entries(schema.properties ?? {}).map(([name, property]) => (
    <SchemaField
      key={name}
      spec={spec}
      schema={property}
      isInput={isInput}
      name={name}
      required={schema.required?.includes(name)}
    />
  ));
  return (
    <>
      {schema.description && paragraphs(schema.description)}
      {rows.length > 0 && <ul class="list fields">{rows}</ul>}
      {options(schema).length > 0 && <div class="fields">One of:{innerSchemas({ spec, schema, isInput })}</div>}
    </>
  );
}
