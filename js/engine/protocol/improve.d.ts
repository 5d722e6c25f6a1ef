// Written by `python3 build.py protocol` from judgewise.calls.improve. Do not edit.

import type { Inputs, Lock, RaterChange, Section } from "./check";

export type BarField = {
  choice: "min_caught" | "min_confirmed" | "min_kappa";
  label: string;
  usual: string;
  out_of: number;
};

export type ImproveState = {
  versions: ShownVersion[];
  may_be_runs: boolean;
  locked: ShownLock | null;
  split_column: SplitColumn | null;
  bar: ShownBar;
};

export type LockProposal = {
  lock: Lock | null;
  text: string;
  warnings: string[];
};

export type Piece = {
  kind: "same" | "removed" | "added";
  text: string;
};

export type ShownBar = {
  criterion: string;
  name: string;
  text: string;
  fields: BarField[];
};

export type ShownLock = {
  text: string;
  warnings: string[];
  unscored: Unscored[];
  result: Section | null;
};

export type ShownVersion = {
  name: string;
  rater: string;
  source: number;
  file: string;
};

export type SplitColumn = {
  key: string | number;
  name: string;
};

export type Unscored = {
  key: string;
  name: string;
};

declare global {
  interface EngineCalls {
    "improve.carried": {
      args: {
        inputs: Inputs;
        old_files: number;
      };
      result: RaterChange[];
    };
    "improve.parts": {
      args: {
        inputs: Inputs;
      };
      result: string;
    };
    "improve.patterns": {
      args: {
        inputs: Inputs;
        judge: number;
      };
      result: Section;
    };
    "improve.prompt_change": {
      args: {
        before: string;
        after: string;
      };
      result: Piece[];
    };
    "improve.propose": {
      args: {
        inputs: Inputs;
        seen: string[];
        share: number;
        seed: number;
        former?: Lock | null;
        examples?: string[] | null;
      };
      result: LockProposal;
    };
    "improve.state": {
      args: {
        inputs: Inputs;
        judge: number;
      };
      result: ImproveState;
    };
  }
}
