// Written by `python3 build.py protocol` from judgewise.calls.copies. Do not edit.

import type { Inputs } from "./check";

export type Copy = {
  moved: Record<string, string>;
  changed: Place[];
};

export type Place = {
  source: number;
  column: string;
};

export type Remembered = {
  columns: Place[];
  texts: number[];
  humans: number[];
  id: string | null;
  rows: RememberedRow[];
};

export type RememberedRow = {
  id: string;
  index: number;
  repeat: number;
  cells: number[];
};

declare global {
  interface EngineCalls {
    "copies.recognise": {
      args: {
        inputs: Inputs;
        old: Remembered;
      };
      result: Copy | null;
    };
    "copies.remain": {
      args: {
        inputs: Inputs;
        rest: Inputs;
        rows: string[];
      };
      result: Record<string, string>;
    };
    "copies.remember": {
      args: {
        inputs: Inputs;
        rows: string[];
        files: number;
      };
      result: Remembered;
    };
  }
}
