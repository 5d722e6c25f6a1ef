// Written by `python3 build.py protocol` from judgewise.calls.copies. Do not edit.

import type { Inputs, Lock } from "./check";

export type Copy = {
  moved: Record<string, string>;
  changed: string[];
  split: SplitLists | null;
};

export type LockedRows = {
  lock: Lock;
  is_test: Record<string, boolean>;
};

export type Memory = {
  columns: Place[];
  texts: number[];
  humans: number[];
  raters: Record<string, number>;
  id: string | null;
  total: number;
  rows: RememberedRow[];
  locked: LockedRows | null;
};

export type Place = {
  source: number;
  column: string;
  at: number;
};

export type RememberedRow = {
  id: string;
  index: number;
  repeat: number;
  cells: number[];
};

export type SplitLists = {
  test: string[];
  dev: string[];
};

declare global {
  interface EngineCalls {
    "copies.recognise": {
      args: {
        inputs: Inputs;
        old: Memory;
      };
      result: Copy | null;
    };
    "copies.remain": {
      args: {
        inputs: Inputs;
        rest: Inputs;
        rows: string[];
      };
      result: Copy;
    };
    "copies.remember": {
      args: {
        inputs: Inputs;
        rows: string[];
        files: number;
      };
      result: Memory;
    };
  }
}
