// Written by `python3 build.py protocol` from judgewise.calls.check. Do not edit.

export type Answer = {
  line: string;
  notes: Note[];
  batches: BatchView[];
  overview: Section[];
  names: JudgeName[];
  judges: JudgeView[];
  closing: Section[];
  systems: SystemsAnswer[];
  first_shown: number;
  one_in_full: boolean;
};

export type Arrival = {
  found: string;
  offers: ("labels" | "version" | "judge" | "rows" | "batch" | "system" | "copy" | "other")[];
  other_text: boolean;
  other_labels?: boolean;
  replaces: number;
};

export type BatchView = {
  place: number;
  title: string;
  moved: boolean;
  headline: string;
  detail: string;
  next_step: string;
  sections: Section[];
};

export type Card = {
  label: string;
  value: string;
  count: string;
  likely: string;
  aside: string;
  position: number[];
  mark: number | null;
};

export type ChartMark = {
  at: number;
  label: string;
};

export type Choices = {
  stack?: boolean;
  count?: string | number;
  sample?: "random" | "by-human" | "by-judge" | "other-batch";
  failure_rate?: number;
  unlabelled?: number[];
  cluster?: string | number | false;
  weight?: string | number | false;
  by?: string | number;
  by_length?: string | number;
  epsilon?: number;
  min_caught?: number;
  min_confirmed?: number;
  min_kappa?: number;
  bars?: Record<string, Record<string, number>>;
  split?: string | number;
  runs?: boolean;
  patterns?: boolean;
  jury?: boolean;
  max_wrong?: number;
  confidence?: string | number;
  checked?: Record<string, unknown>;
  steady?: boolean;
  min_pass_rate?: number;
  system?: string | number | (string | number)[];
  input?: string | number;
  baseline?: string | number;
  period?: "day" | "week" | "month";
  date_format?: string;
  looks?: number;
  no_worse_than?: number;
  sources?: SourceChoices[];
  raters?: RaterRecipe[];
  human?: (string | number)[];
  judge?: (string | number)[];
  id?: string | number | (string | number)[];
  note?: (string | number)[];
  versions?: boolean;
  where?: Record<string, string | number | (string | number)[]>;
  rater?: string | number;
  label?: string | number | (string | number)[];
  criterion?: string | number;
  sheet?: string;
  header?: boolean;
  header_row?: number;
  encoding?: string;
  labels?: Record<string, "pass" | "fail" | "missing" | "own">;
  same?: Record<string, string>;
  vocabulary?: Record<string, "pass" | "fail" | "missing" | "gap" | "other">;
  flip?: (string | number)[];
  threshold?: number;
  thresholds?: Record<string, number>;
  order?: string[];
  rescale?: (string | number)[];
  as_is?: ("maybe-flipped" | "lower-is-better" | "two-scales" | "one-sided-zero" | "off-scale-value" | "threshold-off-scale" | "no-row-agrees" | "judges-always-differ" | "labels-alike" | "hidden-crashes" | "saw-the-judge")[];
  swapped?: string | number;
  swapped_names_slot?: boolean;
};

export type ColumnChoices = {
  role?: "human" | "judge" | "swapped" | "id" | "count" | "crash" | "reason" | "note" | "none";
  criterion?: string;
  labels?: Record<string, "pass" | "fail" | "missing" | "own">;
  same?: Record<string, string>;
  flip?: boolean;
  order?: string[];
  sets?: boolean;
  names_slot?: boolean;
  scale?: number[];
  rescale?: boolean;
  threshold?: number;
  as_is?: ("maybe-flipped" | "lower-is-better" | "two-scales" | "one-sided-zero" | "off-scale-value" | "threshold-off-scale" | "no-row-agrees" | "judges-always-differ" | "labels-alike" | "hidden-crashes" | "saw-the-judge")[];
  unlabelled?: number[];
};

export type ColumnValues = {
  name: string;
  rater: string;
  author: boolean;
  criterion: string;
  names_slot: boolean | null;
  values: ShownValue[];
  summary: string;
  empty: number;
  flipped: boolean;
  order: string[];
  scale: number[] | null;
  threshold: number | null;
};

export type Command = {
  line: string;
  files: string[];
  recipe: Recipe;
};

export type Crash = {
  column: string;
  sign: "yes" | "no" | "message" | "status" | "opening";
};

export type Curve = {
  kind: "curve";
  title: string;
  x_label: string;
  y_label: string;
  points: number[][];
  now: number[];
  text: string;
};

export type Doubt = {
  code: string;
  text: string;
};

export type Edits = {
  labels?: Label[];
  corrections?: RowLabel[];
  settled?: RowLabel[];
  reviews?: Review[];
  questions?: Question[];
  quoted?: string[];
  quotes?: Record<string, Quotes>;
  split?: Lock;
};

export type Heat = {
  kind: "heat";
  title: string;
  judge: number;
  labels: string[];
  shown: string[];
  counts: number[][];
};

export type Inputs = {
  sources: SourceName[];
  choices: Choices;
  edits: Edits;
  confirmed?: boolean;
  fields?: string[] | null;
};

export type JudgeName = {
  who: string;
  criterion: string;
};

export type JudgeView = {
  who: string;
  criterion: string;
  place: number;
  name: string;
  rater: string;
  verdict: "trust" | "trends" | "unreliable" | "too-few";
  tag: string;
  headline: string;
  detail: string;
  cards: Card[];
  slices: Slice[];
  next_step: string;
  warnings: ShownWarning[];
  directions: RowList[];
  left_out: RowList | null;
  sections: Section[];
  statistics: Section;
  pass_fail: boolean;
  awaiting: number;
};

export type Label = {
  row: string;
  fingerprint?: string;
  serial?: number;
  criterion: string;
  label: string;
  author: string;
  chosen: "random" | "by-judge" | "picked";
  note?: string;
  tags?: string[];
};

export type Leaderboard = {
  kind: "leaderboard";
  title: string;
  standings: Standing[];
  ticks: ChartMark[];
};

export type Line = {
  number: number | null;
  kind: "header" | "skipped" | "data";
  cells: (string | null)[];
};

export type Lock = {
  seed: number;
  share: number;
  input: string | null;
  test: string[];
  dev: string[];
  seen: number;
  scored: string[];
};

export type Mend = {
  text: string;
  changes: RaterChange[];
  settings?: Record<string, unknown>;
};

export type Note = {
  code: string;
  text: string;
};

export type Outcome = {
  answer: Answer | null;
  problem: Problem | null;
  values: ColumnValues[];
  tables: Heat[];
};

export type Problem = {
  message: string;
  topic: "human" | "judge" | "mapping" | "threshold" | "scale" | "direction" | "sample" | "unlabelled" | "export" | null;
  mends: Mend[];
};

export type Question = {
  criterion: string;
  text: string;
  kind: "pass-fail" | "grades" | "pair" | "own";
  labels: string[];
};

export type Quotes = {
  quoted?: string[];
  prompts?: string[];
};

export type Range = {
  label: string;
  text: string;
  value: number | null;
  low: number | null;
  high: number | null;
  marked: boolean;
  judge?: number;
  beside?: number;
};

export type Ranges = {
  kind: "ranges";
  title: string;
  items: Range[];
  ticks: ChartMark[];
  lines: ChartMark[];
  beside?: string;
};

export type RaterChange = {
  rater: string;
  choices: Record<string, unknown>;
};

export type RaterRecipe = {
  labels?: Record<string, "pass" | "fail" | "missing" | "own">;
  same?: Record<string, string>;
  flip?: boolean;
  order?: string[];
  scale?: number[];
  rescale?: boolean;
  threshold?: number;
  as_is?: ("maybe-flipped" | "lower-is-better" | "two-scales" | "one-sided-zero" | "off-scale-value" | "threshold-off-scale" | "no-row-agrees" | "judges-always-differ" | "labels-alike" | "hidden-crashes" | "saw-the-judge")[];
  id: string;
  side: "human" | "judge";
  source?: string;
  column?: string;
  author?: string;
  criterion?: string;
  sets?: boolean;
  version?: number;
  rerun?: boolean;
  version_of?: string;
  reasons?: string[];
  conditions?: string;
  crashes?: Crash[];
  swapped_of?: string;
  names_slot?: boolean;
  unlabelled?: number[];
  checked_as?: number;
};

export type Recipe = {
  stack?: boolean;
  count?: string | number;
  sample?: "random" | "by-human" | "by-judge" | "other-batch";
  failure_rate?: number;
  unlabelled?: number[];
  cluster?: string | number | false;
  weight?: string | number | false;
  by?: string | number;
  by_length?: string | number;
  epsilon?: number;
  min_caught?: number;
  min_confirmed?: number;
  min_kappa?: number;
  bars?: Record<string, Record<string, number>>;
  split?: string | number;
  runs?: boolean;
  patterns?: boolean;
  jury?: boolean;
  max_wrong?: number;
  confidence?: string | number;
  checked?: Record<string, unknown>;
  steady?: boolean;
  min_pass_rate?: number;
  system?: string | number | (string | number)[];
  input?: string | number;
  baseline?: string | number;
  period?: "day" | "week" | "month";
  date_format?: string;
  looks?: number;
  no_worse_than?: number;
  sources: SourceRecipe[];
  raters: RaterRecipe[];
};

export type Review = {
  row: string;
  fingerprint?: string;
  serial?: number;
  judge: string | null;
  mark: "judge-wrong" | "label-wrong" | "unclear";
  reason: string;
};

export type RowFeature = {
  human: string;
  column: number;
  trait: "value" | "low" | "high" | "short" | "long" | "digits" | "no-digits" | "word";
  value: string;
};

export type RowLabel = {
  row: string;
  fingerprint?: string;
  serial?: number;
  criterion: string;
  label: string;
};

export type RowList = {
  title: string;
  count: number;
  hint: string;
  query: RowQuery;
};

export type RowQuery = {
  kind: "all" | "labelled" | "unlabelled" | "corrected" | "split" | "direction" | "agreed" | "left-out" | "cell" | "fixed" | "broken" | "pattern" | "always-wrong" | "flips" | "to-read";
  judge: number;
  direction?: string;
  cell?: string[];
  against?: number;
  feature?: RowFeature;
  at_least?: number | null;
};

export type Section = {
  key: string;
  title: string;
  lead: string;
  charts: (Ranges | Heat | Curve | ShownGrid | Trend | Leaderboard)[];
  remarks: string[];
  lists: RowList[];
  slider?: Slider;
  findings?: ShownFinding[];
  judges?: number[];
};

export type Settling = {
  dealt: number;
  look: number | null;
  text: string;
  plan: string;
  looks: number;
  withheld: boolean;
};

export type ShownColumn = {
  name: string;
  key: string | number;
  source: number;
  column: string;
  role: "human" | "judge" | "swapped" | "id" | "count" | "crash" | "reason" | "note" | "none";
  likely: Record<string, number>;
  groups: "values" | "length" | null;
  may_be_confidence: boolean;
};

export type ShownEachOffer = {
  title: string;
  patterns: string[];
};

export type ShownFinding = {
  text: string;
  opens: string;
  rows: RowList;
};

export type ShownGrid = {
  kind: "grid";
  title: string;
  head: string[];
  rows: string[][];
  opens?: ((number | null)[])[];
  lists?: ((RowList | null)[])[];
};

export type ShownReading = {
  recipe: Recipe;
  doubts: Doubt[];
  sources: ShownSource[];
  columns: ShownColumn[];
  lines: Line[];
  spellings: string[];
  problem: Problem | null;
};

export type ShownSource = {
  file: number;
  format: string;
  sheets: string[];
  shape: string;
  columns: string[];
  keys: string[];
  lines: Line[];
  each: ShownEachOffer[];
  match: string;
  missing: string[];
  extra: string[];
};

export type ShownValue = {
  label: string;
  spelling: string;
  rows: number;
  meaning: "pass" | "fail" | "missing" | "own" | "grade";
  counted: "pass" | "fail" | "missing" | "own" | "grade";
  cut: string | null;
  pair: "a" | "b" | "tie" | null;
};

export type ShownWarning = {
  note: Note;
  mends: Mend[];
};

export type Slice = {
  key: "worked" | "caught" | "missed" | "false-alarm" | "agreed" | "differed";
  label: string;
  count: number;
};

export type Slider = {
  label: string;
  low: number;
  high: number;
  step: number;
  value: number | null;
  suggested: number | null;
  words: string[];
  raters: string[];
};

export type SourceChoices = {
  ref?: string;
  file?: number;
  name?: string;
  adds?: "labels" | "version" | "judge" | "rows";
  version_of?: string;
  rates?: string;
  rerun?: boolean;
  format?: string;
  encoding?: string;
  separator?: string;
  sheet?: string;
  header?: boolean;
  header_row?: number;
  skipped?: number[];
  left_out?: string[];
  files?: Record<string, Record<string, unknown>>;
  parts?: string[];
  each?: string[];
  where?: Record<string, string | number | (string | number)[]>;
  id?: string | number | (string | number)[];
  rater?: string | number;
  criterion?: string | number;
  label?: string | number | (string | number)[];
  numbered?: boolean;
  merge?: boolean;
  on?: string[][];
  texts?: string[];
  columns?: Record<string, ColumnChoices>;
};

export type SourceName = {
  key: string;
  name: string;
};

export type SourceRecipe = {
  format?: string;
  encoding?: string;
  separator?: string;
  sheet?: string;
  header_row?: number;
  skipped?: number[];
  left_out?: string[];
  files?: Record<string, Record<string, unknown>>;
  ref: string;
  file: number;
  name?: string;
  parts?: string[];
  each?: string[];
  where?: Record<string, string[]>;
  id: string[];
  rater?: string;
  criterion?: string;
  label?: string[];
  numbered?: boolean;
  merge?: boolean;
  on?: string[][];
  texts: string[];
};

export type Standing = {
  name: string;
  rank: string;
  why: string;
  apart: boolean;
  value: number | null;
  low: number | null;
  high: number | null;
  beside: number | null;
  figure: string;
  likely: string;
  judge: string;
};

export type SystemsAnswer = {
  title: string;
  headline: string;
  findings: string[];
  warnings: Note[];
  sections: Section[];
  names: string[];
  baseline: string;
  settling: Settling | null;
};

export type Trend = {
  kind: "trend";
  title: string;
  points: TrendPoint[];
  ticks: ChartMark[];
};

export type TrendPoint = {
  label: string;
  at: number;
  value: number | null;
  low: number | null;
  high: number | null;
  beside: number | null;
};

export type ValueCount = {
  value: string;
  rows: number;
};

declare global {
  interface EngineCalls {
    "check.arrival": {
      args: {
        inputs: Inputs;
        added: number;
      };
      result: Arrival;
    };
    "check.command": {
      args: {
        inputs: Inputs;
      };
      result: Command;
    };
    "check.export": {
      args: {
        inputs: Inputs;
        form: "json" | "markdown" | "disagreements" | "labels";
        row_text: boolean;
      };
      result: string;
    };
    "check.read": {
      args: {
        inputs: Inputs;
      };
      result: ShownReading;
    };
    "check.report": {
      args: {
        inputs: Inputs;
        judge?: number | null;
      };
      result: Outcome;
    };
    "check.values": {
      args: {
        inputs: Inputs;
        source: number;
        column: string;
      };
      result: ValueCount[];
    };
  }
}
