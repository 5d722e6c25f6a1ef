// Written by `python3 build.py protocol` from judgewise.calls.batch. Do not edit.

import type { BatchView, Choices, Inputs, Label, Mend, Range, Ranges, RaterChange, RowQuery, SourceName } from "./check";

export type AnswerOption = {
  label: string;
  words: string;
  key: string;
};

export type Asked = {
  text: string;
  options: AnswerOption[];
};

export type BatchInputs = {
  sources: SourceName[];
  reading: BatchReading;
  labels: Label[];
};

export type BatchReading = {
  columns?: Record<string, string>;
  changes?: RaterChange[];
  settings?: Record<string, unknown>;
  confirmed?: boolean;
};

export type Batches = {
  batches: ShownBatch[];
  chart: Ranges | null;
};

export type BlindRow = {
  id: string;
  fingerprint: string;
  fields: Text[];
  gist: string;
  chosen?: "random" | "by-judge" | "picked";
  said?: Text[];
  siblings?: Sibling[];
  exchanged?: Record<string, string>;
};

export type EarlierCheck = {
  choices: Choices;
  shaped: Choices;
  judge: string;
  places: Record<string, number>;
  criterion: string;
  asked: Asked;
  fields: string[] | null;
};

export type Hand = {
  rows: BlindRow[];
};

export type OtherJudge = {
  place: number;
  text: string;
};

export type ShownBatch = {
  id: string;
  view?: BatchView;
  range?: Range;
  labelled?: number;
  unlabelled?: number;
  has_text?: boolean;
  others?: OtherJudge[];
  problem?: string;
  columns?: string[];
  mends?: Mend[];
  unconfirmed?: boolean;
};

export type Sibling = {
  text: string;
  is_this: boolean;
  outcome: string;
};

export type Text = {
  header: string;
  text: string;
};

declare global {
  interface EngineCalls {
    "batch.deal": {
      args: {
        earlier: EarlierCheck;
        batch: BatchInputs;
      };
      result: Hand;
    };
    "batch.earlier": {
      args: {
        inputs: Inputs;
        judge: number | null;
      };
      result: EarlierCheck;
    };
    "batch.overview": {
      args: {
        earlier: EarlierCheck;
        batches: BatchInputs[];
      };
      result: Batches;
    };
    "batch.rows": {
      args: {
        earlier: EarlierCheck;
        batch: BatchInputs;
        query: RowQuery;
      };
      result: string;
    };
  }
}
