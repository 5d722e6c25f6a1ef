// Written by `python3 build.py protocol` from judgewise.calls.label. Do not edit.

import type { Inputs, Label, Question, RaterRecipe, RowLabel, Section } from "./check";

export type AnswerOption = {
  label: string;
  words: string;
  key: string;
};

export type Aside = {
  rows: OfRow[];
  text: string;
};

export type Asked = {
  text: string;
  options: AnswerOption[];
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

export type Clash = {
  title: string;
  text: string;
  other_name: string;
};

export type Earlier = {
  found: SearchHit[];
  failure_modes: Section | null;
  locked: string;
};

export type FieldList = {
  fields: ListedField[];
  row: Text[];
};

export type Goal = {
  done: number;
  wanted: number;
};

export type ListedField = {
  name: string;
  why: string;
};

export type MadePacket = {
  packet: Packet;
  message: string;
  rows: string[];
};

export type Merge = {
  labels: Label[];
  removed: Label[];
  corrections: RowLabel[];
  settled: RowLabel[];
  authors: RaterRecipe[];
  questions: Question[];
  message: string;
  clash: Clash | null;
};

export type NamedGoal = {
  name: string;
  goal: Goal;
};

export type NextRows = {
  order: string[];
  rows: BlindRow[];
  goals: NamedGoal[];
  locked: string[];
};

export type OfRow = {
  row: string;
  fingerprint?: string;
  serial?: number;
};

export type Packet = {
  id: string;
  question: Question;
  asked: Asked;
  fields: string[];
  rows: BlindRow[];
};

export type Queue = {
  order: string[];
  rows: BlindRow[];
  goals: NamedGoal[];
  locked: string[];
  judged: boolean;
  can_balance: boolean;
  labelled_by_others: number;
};

export type SearchHit = {
  id: string;
  name: string;
  gist: string;
  exchanged: Record<string, string>;
};

export type ShownCriterion = {
  title: string;
  question: Question;
  asked: Asked;
  usual: Record<string, Question>;
};

export type Sibling = {
  text: string;
  is_this: boolean;
  outcome: string;
};

export type Team = {
  labelled: number;
  unlabelled: number;
  colleagues: Text[];
  agreement: Section | null;
  settled: Goal;
};

export type Text = {
  header: string;
  text: string;
};

declare global {
  interface EngineCalls {
    "label.advance": {
      args: {
        key: string;
        known: number;
        labels: Label[];
        held: string[];
      };
      result: NextRows | null;
    };
    "label.aside": {
      args: {
        inputs: Inputs;
      };
      result: Aside;
    };
    "label.criteria": {
      args: {
        inputs: Inputs;
      };
      result: ShownCriterion[];
    };
    "label.earlier": {
      args: {
        inputs: Inputs;
        criterion: string;
        search: string;
        everyone?: boolean;
      };
      result: Earlier;
    };
    "label.fields": {
      args: {
        inputs: Inputs;
        row: number;
      };
      result: FieldList;
    };
    "label.merge": {
      args: {
        inputs: Inputs;
        text: string;
        author: string | null;
      };
      result: Merge;
    };
    "label.packet": {
      args: {
        inputs: Inputs;
        criterion: string;
        which: "labelled" | "unlabelled" | "same";
        most: number;
        sent?: string[][] | null;
      };
      result: MadePacket;
    };
    "label.question": {
      args: {
        inputs: Inputs;
        criterion: string;
        text: string;
        kind: "pass-fail" | "grades" | "pair" | "own";
        labels: string;
        adding: boolean;
      };
      result: Question;
    };
    "label.queue": {
      args: {
        inputs: Inputs;
        criterion: string;
        pool: "random" | "balanced" | "others" | "differing";
        skipped: string[];
        held: string[];
        key?: string;
      };
      result: Queue;
    };
    "label.row": {
      args: {
        inputs: Inputs;
        criterion: string;
        pool: "random" | "balanced" | "others" | "differing";
        row: string;
      };
      result: BlindRow | null;
    };
    "label.team": {
      args: {
        inputs: Inputs;
        criterion: string;
      };
      result: Team;
    };
  }
}
