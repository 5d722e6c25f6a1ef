// Written by `python3 build.py protocol` from judgewise.calls.migrate. Do not edit.

import type { Choices, ColumnChoices, Edits, Lock } from "./check";

export type EarlierAuthor = {
  author: string;
  criterion: string;
  choices: ColumnChoices;
};

export type EarlierSource = {
  key: string;
  name: string;
  added_as?: "human" | "judge";
};

export type Migrated = {
  recipe: Choices;
  judges: (string | null)[];
  scored: (string | null)[];
  moved: Record<string, string>;
  fingerprints: Record<string, string>;
  fields: string[] | null;
  split: Lock | null;
};

export type ReviewedJudge = {
  source: number;
  column: string;
};

export type ScoredJudge = {
  file: number;
  column: string;
};

declare global {
  interface EngineCalls {
    "migrate.workspace": {
      args: {
        sources: EarlierSource[];
        choices: Record<string, unknown>;
        authors: EarlierAuthor[];
        edits: Edits;
        fields: string[] | null;
        split: Lock | null;
        rows: string[];
        judges: ReviewedJudge[];
        scored: ScoredJudge[];
      };
      result: Migrated;
    };
  }
}
