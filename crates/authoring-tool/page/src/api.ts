// The server's requests and replies. The document's own types are generated from its schema.

import type { FatimaScenario, Line } from "../generated/scenario";
import type { Schema } from "./model/schema";

export type * from "../generated/scenario";
export type Doc = FatimaScenario;

export interface Status {
  id: string;
  folder: string;
  files: string[];
  native: boolean;
  revision: string;
  unsaved: boolean;
  changed_on_disk: boolean;
}

export type Severity = "error" | "warning" | "note";

export interface Diagnostic {
  severity: Severity;
  code: string;
  place: string;
  message: string;
  hint: string;
}

export interface Forecast {
  type: string;
  intensity: number | null;
}

export interface Review {
  diagnostics: Diagnostic[];
  forecasts: Record<string, Forecast[]>;
}

export interface Everything {
  status: Status;
  document: Doc;
  review: Review;
  notes: string[];
}

export interface Reference {
  schema: Schema;
  meta_beliefs: { name: string; params: string[]; doc: string }[];
  emotions: { name: string; valence: number; group: string }[];
  settings: { name: string; doc: string }[];
}

/** A refusal from the server, or `offline` if it did not answer. */
export class Fault extends Error {
  constructor(
    readonly code: "refused" | "overwrite" | "behind" | "offline",
    message: string,
  ) {
    super(message);
  }
}

async function post(path: string, body: BodyInit): Promise<Response> {
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Fault("offline", "`fatima author` is not running.");
  });
  if (response.ok) return response;
  if (response.status !== 422) throw new Fault("refused", await response.text());
  const { fault } = (await response.json()) as { fault: Pick<Fault, "code" | "message"> };
  throw new Fault(fault.code, fault.message);
}

/** Half of a surrogate pair is not text, and the server would refuse the whole document for it. */
function wholeText(json: string): string {
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (it) => (it.length > 2 ? "\ufffd" : it));
}

export async function call<Reply>(op: string, fields: object = {}): Promise<Reply> {
  const response = await post("/api", wholeText(JSON.stringify({ op, ...fields })));
  return response.json() as Promise<Reply>;
}

export async function readSheet(file: File): Promise<{ lines: Line[]; warnings: string[] }> {
  return (await post(`/api/import/${encodeURIComponent(file.name)}`, file)).json();
}

export async function writeSheet(extension: string): Promise<Blob> {
  return (await post(`/api/export/${extension}`, "")).blob();
}
