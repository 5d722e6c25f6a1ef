/** What the page and the worker say to each other. */

export type AssetName = "worker" | "wasm" | "memory" | "files" | "wheels" | "packet" | "notices";

export type CallMessage = {
  kind: "call";
  id: number;
  name: string;
  /** JSON. */
  args: string;
  blobKeys: string[];
};

export type ToWorker =
  | CallMessage
  | { kind: "piece"; asset: AssetName; text: string; last: boolean }
  | { kind: "cancel"; id: number }
  | { kind: "ping" }
  | { kind: "blob"; key: string; blob: Blob }
  | { kind: "drop"; key: string }
  | { kind: "forget" };

/** A reply of judgewise.page.step. */
export type Reply =
  | { progress: number }
  | { result: unknown }
  | { refusal: string }
  | { fault: string; detail: string }
  | { needs: "wheels" }
  | { needs: "parquet"; digest: string; most: { rows: number; bytes: number } }
  | { exhausted: true };

export type Death = "memory" | "damaged" | "other";

export type FromWorker =
  | { kind: "ready" }
  | { kind: "pong" }
  | { kind: "alive"; lock: string }
  | { kind: "want"; asset: AssetName }
  | { kind: "read"; blob: Blob; replyTo: MessagePort }
  | { kind: "reply"; id: number; reply: Reply }
  | { kind: "died"; cause: Death; detail: string };
