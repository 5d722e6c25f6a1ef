// Written by `python3 build.py protocol` from judgewise.calls.prompt. Do not edit.

import type { Inputs } from "./check";

export type Advice = {
  code: string;
  about: "task" | "condition" | "prompt" | "examples";
  text: string;
  better: string;
  condition: number | null;
  rewrite: string[];
};

export type Download = {
  name: string;
  type: string;
  base64: string;
  sent: Sent | null;
};

export type Draft = {
  task: string;
  conditions: string[];
  examples: GivenExample[];
  criterion?: string;
  own?: GivenPrompt;
  pair?: string[];
  with_unlabelled?: boolean;
  sent?: Record<string, boolean>;
};

export type ExportOffer = {
  form: "run" | "promptfoo" | "openai" | "anthropic" | "jsonl" | "csv";
  title: string;
};

export type Filling = {
  value: string;
  title: string;
};

export type GivenExample = {
  text: string;
  verdict: "pass" | "fail" | "A" | "B" | "tie";
  reason: string;
  id?: string;
  picked?: boolean;
};

export type GivenPrompt = {
  text: string;
  chosen: Record<string, string>;
  add_reply_form: boolean;
};

export type PickedText = {
  id: string;
  text: string;
  fields: Text[];
  remark: string;
};

export type Placeholder = {
  name: string;
  written: string;
  filled_by: string | null;
};

export type Prompt = {
  sent: Sent;
  filling: string;
  warning: string;
  schema: string;
};

export type PromptCriterion = {
  key: string;
  in_recipe: string;
  title: string;
  judges: number[];
};

export type RatedCriteria = {
  criteria: PromptCriterion[];
  named: string[];
};

export type RowAsExample = {
  row: string;
  fields: Text[];
  reason: string;
};

export type RowsToRun = {
  count: number;
  summary: string;
  first: string;
  ways: Way[];
};

export type Sent = {
  prompt: string;
  quoted: string[];
};

export type ShownBrief = {
  text: string;
  summary: string;
  sharing: string;
  quoted: string[];
};

export type Steps = {
  steps: string;
  commands: string;
};

export type Text = {
  header: string;
  text: string;
};

export type Way = {
  steps: string;
  commands: string;
  name: string;
  title: string;
  model: string;
  downloads: ExportOffer[];
  in_folder?: Steps;
};

export type Written = {
  advice: Advice[];
  summary: string;
  prompt: Prompt | null;
  picked: PickedText[];
  fields: string[];
  pair: string[];
  rows_are_pairs: boolean;
  placeholders: Placeholder[];
  fillings: Filling[];
};

declare global {
  interface EngineCalls {
    "prompt.brief": {
      args: {
        inputs: Inputs;
        draft: Draft;
        judge: number;
        size: number;
        prompts: Record<string, string>;
      };
      result: ShownBrief;
    };
    "prompt.criteria": {
      args: {
        inputs: Inputs;
      };
      result: PromptCriterion[];
    };
    "prompt.example": {
      args: {
        inputs: Inputs;
        draft: Draft;
        verdict: "pass" | "fail" | "A" | "B" | "tie";
      };
      result: RowAsExample | null;
    };
    "prompt.export": {
      args: {
        inputs: Inputs;
        draft: Draft;
        form: "run" | "promptfoo" | "openai" | "anthropic" | "jsonl" | "csv";
        model: string;
      };
      result: Download;
    };
    "prompt.rated": {
      args: {
        inputs: Inputs;
        added: number;
      };
      result: RatedCriteria;
    };
    "prompt.rows": {
      args: {
        inputs: Inputs;
        draft: Draft;
      };
      result: RowsToRun;
    };
    "prompt.write": {
      args: {
        inputs: Inputs;
        draft: Draft;
      };
      result: Written;
    };
  }
}
