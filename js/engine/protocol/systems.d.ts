// Written by `python3 build.py protocol` from judgewise.calls.systems. Do not edit.

import type { Choices, Inputs, Question } from "./check";

export type AnswerOption = {
  label: string;
  words: string;
  key: string;
};

export type Round = {
  criterion: string;
  question: string;
  options: AnswerOption[];
  other_question: Question | null;
  shared: Text[];
  outputs: ShownOutput[];
  dealt: number;
  look: number | null;
};

export type ShownOutput = {
  id: string;
  fingerprint: string;
  fields: Text[];
};

export type ShownSystemOffer = {
  title: string;
  action: string;
  choices: Choices;
  likely: boolean;
  chosen: boolean;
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
      result: ShownSystemOffer[];
    };
  }
}
