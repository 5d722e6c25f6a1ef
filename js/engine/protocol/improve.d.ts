// Written by `python3 build.py protocol` from judgewise.calls.improve. Do not edit.

import type { Inputs, Lock, RaterChange, Section } from "./check";

export type BarField = {
  choice: "min_caught" | "min_confirmed" | "min_kappa";
  label: string;
  usual: string;
  out_of: number;
};

export type Locked = {
  text: string;
  warnings: string[];
  unscored: Unscored[];
  result: Section | null;
};

export type Piece = {
  kind: "same" | "removed" | "added";
  text: string;
};

export type Proposal = {
  lock: Lock | null;
  text: string;
  warnings: string[];
};

export type ShownBar = {
  text: string;
  fields: BarField[];
};

export type SplitColumn = {
  key: string | number;
  name: string;
};

export type State = {
  versions: Version[];
  may_be_runs: boolean;
  locked: Locked | null;
  split_column: SplitColumn | null;
  bar: ShownBar;
};

export type Unscored = {
  key: string;
  name: string;
};

export type Version = {
  name: string;
  source: number;
  file: string;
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
      result: Proposal;
    };
    "improve.state": {
      args: {
        inputs: Inputs;
        judge: number;
      };
      result: State;
    };
  }
}
