// Written by `python3 build.py protocol` from judgewise.calls.scoring. Do not edit.

import type { Note } from "./check";

export type Band = {
  label: string;
  start: number;
  end: number;
};

export type BatchInput = {
  text?: string;
  key?: string;
  forms?: Record<string, string>[];
};

export type CaseLine = {
  name: string;
  agreement: string;
  votes: string;
  pull: string;
  length: number;
};

export type CaseOutcome = {
  verdict: ShownVerdict | null;
  scores_problem: FieldProblem | null;
  votes_problem: FieldProblem | null;
  claim_problem: FieldProblem | null;
};

export type Explained = {
  formula: string;
  remarks: string[];
};

export type FieldProblem = {
  message: string;
  field: string;
};

export type Finding = {
  holds: boolean;
  text: string;
};

export type Index = {
  shown: ShownIndex;
  total: number;
  scale: "fractions" | "percentages" | null;
};

export type Methods = {
  verdict: VerdictMethod;
  stance: StanceMethod;
};

export type OpenedCase = {
  name: string;
  verdict: ShownVerdict;
  form: Record<string, string>;
};

export type ShownBench = {
  bench: string;
  title: string;
  weight: number;
  primary: boolean;
  relevant: boolean;
  score: string;
  points: string;
  filled: number;
  room: number;
  agreement: string;
  vote_remark: string;
};

export type ShownEvidence = {
  title: string;
  remark: string;
  side: "anti" | "pro";
  evidence: string;
  points: string;
  length: number;
};

export type ShownIndex = {
  headline: string;
  detail: string;
  notes: Note[];
  lines: CaseLine[];
};

export type ShownStance = {
  headline: string;
  detail: string;
  figures: StanceLine;
  sources: ShownEvidence[];
  working: string;
};

export type ShownType = {
  name: string;
  title: string;
  weights: Record<string, number>;
  primary: string;
};

export type ShownVerdict = {
  position: number | null;
  score: string;
  label: string;
  distance: string;
  benches: ShownBench[];
  notes: Note[];
  crowd: string;
  crowd_detail: string;
  verified: boolean | null;
  claim: string;
  findings: Finding[];
};

export type Signal = {
  name: string;
  side: "anti" | "pro";
  weight: number;
  meaning: string;
  can_be_rivalry: boolean;
};

export type StanceLine = {
  name: string;
  label: string;
  score: string;
  confidence: string;
  ambivalence: string;
};

export type StanceMark = {
  at: number;
  name: string;
  label: "undocumented" | "torn" | "for" | "against";
  score: number;
  confidence: number;
};

export type StanceMethod = {
  origin: string;
  signals: Signal[];
  stakes: [string, string][];
  usual_intensity: string;
  guidance: string;
  labels: (["undocumented" | "torn" | "for" | "against", string])[];
  torn_within: number;
  score: Explained;
};

export type Stances = {
  summary: string;
  notes: Note[];
  total: number;
  lines: (StanceLine | null)[];
  marks: StanceMark[];
  opened: ShownStance | null;
  problem: FieldProblem | null;
  weights_problem: FieldProblem | null;
  weight_notes: Note[];
};

export type Subjects = {
  forms: Record<string, string>[] | null;
  weights: Record<string, string>;
  notes: Note[];
};

export type VerdictLine = {
  name: string;
  score: string;
  label: string;
  crowd: string;
  claim: string;
  verified: boolean | null;
};

export type VerdictMethod = {
  benches: Record<string, string>;
  top_score: number;
  types: ShownType[];
  bands: Band[];
  score: Explained;
  index: Explained;
};

export type Verdicts = {
  summary: string;
  notes: Note[];
  total: number;
  lines: VerdictLine[];
  opened: OpenedCase | null;
};

declare global {
  interface EngineCalls {
    "scoring.export": {
      args: {
        tool: "verdict" | "humanity" | "stance";
        given: BatchInput;
        form: "csv" | "json";
        scale?: "fractions" | "percentages" | null;
        weights?: Record<string, string> | null;
      };
      result: string;
    };
    "scoring.humanity": {
      args: {
        given: BatchInput;
        scale: "fractions" | "percentages" | null;
        start: number;
        size: number;
      };
      result: Index;
    };
    "scoring.methods": {
      args: Record<string, never>;
      result: Methods;
    };
    "scoring.stances": {
      args: {
        given: BatchInput;
        weights: Record<string, string>;
        start: number;
        size: number;
        opened: number;
      };
      result: Stances;
    };
    "scoring.subjects": {
      args: {
        given: BatchInput;
        most: number;
      };
      result: Subjects;
    };
    "scoring.verdict": {
      args: {
        form: Record<string, string>;
      };
      result: CaseOutcome;
    };
    "scoring.verdicts": {
      args: {
        given: BatchInput;
        start: number;
        size: number;
        opened: number | null;
      };
      result: Verdicts;
    };
  }
}
