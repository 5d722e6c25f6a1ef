// Written by `python3 build.py protocol` from judgewise.calls.systems. Do not edit.

import type { Choices, Inputs } from "./check";

export type Offer = {
  title: string;
  action: string;
  choices: Choices;
  likely: boolean;
  chosen: boolean;
};

export type Option = {
  label: string;
  words: string;
  key: string;
};

export type Output = {
  id: string;
  fingerprint: string;
  fields: Text[];
};

export type Round = {
  criterion: string;
  question: string;
  options: Option[];
  shared: Text[];
  outputs: Output[];
  dealt: number;
  look: number | null;
};

export type Text = {
  header: string;
  text: string;
};

declare global {
  interface EngineCalls {
    "systems.deal": {
      args: {
        inputs: Inputs;
        judge: number;
        skipped: string[];
      };
      result: Round;
    };
    "systems.offers": {
      args: {
        inputs: Inputs;
      };
      result: Offer[];
    };
  }
}
