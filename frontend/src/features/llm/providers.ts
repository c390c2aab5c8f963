import type { Schemas } from "@/server/types";

export type Provider = Schemas["LlmKey"]["provider"];

/** Each provider, what people call its models, and where its keys are made. */
export const PROVIDERS: Record<Provider, { name: string; brand: string; keys: string }> = {
  anthropic: { name: "Anthropic", brand: "Claude", keys: "https://platform.claude.com/settings/keys" },
  openai: { name: "OpenAI", brand: "ChatGPT", keys: "https://platform.openai.com/api-keys" },
  google: { name: "Google", brand: "Gemini", keys: "https://aistudio.google.com/apikey" },
  xai: { name: "xAI", brand: "Grok", keys: "https://console.x.ai" },
};

export const PROVIDER_IDS = Object.keys(PROVIDERS) as Provider[];
