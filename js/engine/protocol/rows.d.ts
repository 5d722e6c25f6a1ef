// Written by `python3 build.py protocol` from judgewise.calls.rows. Do not edit.

import type { Inputs, RowList, RowQuery, Section } from "./check";

export type CriterionRatings = {
  criterion: string;
  title: string;
  first_label: string;
  options: LabelOption[];
  said: Text[];
};

export type FieldValue = {
  column: string;
  value: string;
};

export type Filter = {
  search?: string;
  field?: FieldValue;
  tag?: string;
  mark?: "judge-wrong" | "label-wrong" | "unclear" | "none";
};

export type Filters = {
  outcomes: RowList[];
  opening: RowQuery;
  columns: string[];
  tags: string[];
};

export type LabelOption = {
  label: string;
  text: string;
};

export type RowBody = {
  index: number;
  fields: Text[];
  reasons: Text[];
  others: Text[];
  notes: Text[];
  ratings: CriterionRatings[];
  siblings: Sibling[];
};

export type RowHead = {
  index: number;
  id: string;
  fingerprint: string;
  name: string;
  preview: string;
  outcome: string;
  wrong: boolean;
  said: Text[];
  remark: string;
  judge: string | null;
  criterion: string;
  first_label: string;
  other_label: string;
  quotable: boolean;
};

export type Sibling = {
  text: string;
  is_this: boolean;
  outcome: string;
};

export type Text = {
  header: string;
  text: string;
};

declare global {
  interface EngineCalls {
    "rows.bodies": {
      args: {
        inputs: Inputs;
        query: RowQuery;
        rows: number[];
      };
      result: RowBody[];
    };
    "rows.csv": {
      args: {
        inputs: Inputs;
        query: RowQuery;
      };
      result: string;
    };
    "rows.example": {
      args: {
        inputs: Inputs;
        row: number;
      };
      result: Text[];
    };
    "rows.filters": {
      args: {
        inputs: Inputs;
        judge: number;
      };
      result: Filters;
    };
    "rows.find": {
      args: {
        inputs: Inputs;
        query: RowQuery;
        only: Filter;
      };
      result: number[];
    };
    "rows.first": {
      args: {
        inputs: Inputs;
        query: RowQuery;
        size: number;
      };
      result: RowHead[];
    };
    "rows.heads": {
      args: {
        inputs: Inputs;
        query: RowQuery;
        rows: number[];
      };
      result: RowHead[];
    };
    "rows.tally": {
      args: {
        inputs: Inputs;
        judge: number;
      };
      result: Section | null;
    };
    "rows.values": {
      args: {
        inputs: Inputs;
        column: string;
      };
      result: string[];
    };
  }
}
