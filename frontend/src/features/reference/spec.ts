// As much of OpenAPI as our own document uses.

export interface Schema {
  $ref?: string;
  type?: string;
  description?: string;
  format?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
}

export interface Parameter {
  $ref?: string;
  name: string;
  in: "path" | "query" | "header";
  required?: boolean;
  description?: string;
  schema: Schema;
}

export interface Message {
  description?: string;
  headers?: Record<string, unknown>;
  content?: Record<string, { schema?: Schema; example?: unknown; examples?: Record<string, unknown> }>;
}

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  tags?: string[];
  security?: object[];
  parameters: Parameter[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

/** An operation with its place. A webhook's `path` is its event's type, and its `method` is "event". */
export interface Route extends Operation {
  method: string;
  path: string;
}

export interface OpenApi {
  info: { description: string };
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
  webhooks: Record<string, { post: Operation }>;
  components: {
    schemas: Record<string, Schema>;
    parameters: Record<string, Parameter>;
    examples: Record<string, { summary: string; value: { status: number } }>;
    securitySchemes: { token: { description: string } };
  };
}

/** The name that a `$ref` ends in. */
export const nameOf = ({ $ref }: { $ref?: string }) => $ref?.split("/").at(-1) ?? "";

export const bodyOf = (message: Message | undefined) => Object.values(message?.content ?? {}).at(0);

export const routesOf = ({ paths, webhooks }: OpenApi): Route[] => [
  ...Object.entries(paths).flatMap(([path, byMethod]) =>
    Object.entries(byMethod).map(([method, described]) => ({ ...described, method, path })),
  ),
  ...Object.entries(webhooks).map(([path, { post }]) => ({ ...post, method: "event", path, tags: ["Events"] })),
];
