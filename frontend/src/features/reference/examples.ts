// The text of a route's examples.

import { API_ROOT } from "@/server/request";
import { bodyOf, type Route } from "./spec";

const LINE_WIDTH = 72;

/** JSON with whatever is short on one line. */
function json(value: unknown, indent = ""): string {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(([key, item]) => `${isList ? "" : `"${key}": `}${json(item, `${indent}  `)}`);
  const [open, close] = isList ? "[]" : "{}";
  const line = open + parts.join(", ") + close;
  const isFlatList = isList && value.every((item) => typeof item !== "object");
  if (isFlatList || (line.length + indent.length <= LINE_WIDTH && !line.includes("\n"))) return line;
  return `${open}\n${parts.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}${close}`;
}

export const exampleText = (example: unknown) => (typeof example === "string" ? example : json(example));

/** A command for a POSIX shell, in which each parameter is a variable. */
export function curl({ method, path, parameters, security, requestBody }: Route) {
  const query = parameters
    .filter((each) => each.in === "query" && each.required)
    .map(({ name }) => `${name}={${name}}`);
  const target = (path + (query.length ? `?${query.join("&")}` : "")).replace(
    /{(\w+)}/g,
    (_, name) => `$${name.toUpperCase()}`,
  );
  const example = bodyOf(requestBody)?.example;
  const data = typeof example === "string" ? example : JSON.stringify(example);
  const lines = [
    `curl ${method === "get" ? "" : `-X ${method.toUpperCase()} `}"${location.origin}${API_ROOT}${target}"`,
    security?.length && '-H "Authorization: Bearer $TOKEN"',
    data && `-H "Content-Type: ${Object.keys(requestBody?.content ?? {})[0]}"`,
    data && `--data-binary '${data.replaceAll("'", "'\\''")}'`,
  ];
  return lines.filter(Boolean).join(" \\\n  ");
}
