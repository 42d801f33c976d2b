// What the server sends. The Python classes of the same names say what each field means.

type Box = { x0: number; top: number; x1: number; bottom: number };
type Area = Box & { page: number };
type PrintedWord = Box & { text: string };
type PageSize = { width: number; height: number };
type PageFrame = PageSize & { page: number; turn: number };
type Stretch = { start: number; end: number };
type Child = Node | string | null | undefined | false;

interface About {
  title: string;
  byline: string;
  year: number | null;
  sheets: PageSize[];
  problem: string | null;
  fetchable: boolean;
  tile: number;
  version: string;
  home: string;
}

interface MathNode {
  tag: string;
  text: string;
  attributes: Record<string, string>;
  children: MathNode[];
  symbol: number | null;
}

type Spot = { id: number | null; kind: string; label: string; areas: Area[]; isRepeat?: boolean };
type Quote = { text: string; page: number };
type Kept = { page: number; quote: string; comment: string; start: number | null };

interface Explanation {
  term: string;
  meaning: string;
  source: string;
  page: number | null;
  plain: string | null;
  example: string | null;
}

interface Card {
  kind: string;
  title: string;
  latex: string | null;
  maths: MathNode | null;
  meaning: string | null;
  yours?: string | null;
  text: string | null;
  quote: Quote | null;
  values: { value: string; quote: Quote }[];
  explanations: Explanation[];
  remark: string | null;
  picture: Area | null;
  place: Area | null;
  equation: number | null;
  choices: { spot: number; label: string; is_shown: boolean }[];
  work: { held: string | null; name: string | null } | null;
}

type StepLine = { kind: string; text: string; depth: number };
type AskedQuestion = { id: string; text: string; answer: string[] };
type ListedStep = { id: string; pass_name: string; title: string; done: boolean };
type Spent = { step: number; pass: number };

interface Step {
  id: string;
  pass: string;
  done: boolean;
  seconds: number | null;
  budget: { words: string; seconds: number };
  title: string;
  heading: string;
  page: number | null;
  lines: StepLine[];
  glossary: Explanation[];
  questions: AskedQuestion[];
  decides: boolean;
  places: Area[][];
  equation: number | null;
}

interface State {
  corrections: Correction[];
  version: string;
  notes: string;
  steps: ListedStep[];
  spent: Record<string, number>;
  highlights: Kept[];
  step: Step | null;
  time: Spent | null;
}

type Numbers = number | null | Numbers[];
type WalkArray = { latex: string; maths: MathNode; shape: number[]; value: Numbers };

type Correction = { latex: string; kind: string | null; means: string | null };

interface KindChoice {
  latex: string;
  label: string;
  maths: MathNode;
  kinds: string[];
  said: Correction | null;
}

interface WalkSymbol {
  latex: string;
  label: string;
  maths: MathNode;
  meaning: string | null;
  meaning_origin: "paper" | "reader" | null;
  usual: string | null;
  your_kind: string | null;
  paper_shape: string | null;
  paper_value: number | null;
  length: number | null;
}

interface Walk {
  latex: string | null;
  title: string;
  place: Area | null;
  maths: MathNode | null;
  reading: string;
  symbols: WalkSymbol[];
  notation: { sign: string; name: string; means: string }[];
  runs: boolean;
  reason: string | null;
  inputs: (WalkArray & { origin: string })[];
  steps: WalkArray[];
  value: Numbers;
  assumptions: string[];
  code: string | null;
  question: { text: string; working: string; step: number } | null;
  parts: number;
  right: boolean;
}

interface Verdict {
  name: string;
  status: "not_started" | "wrong" | "unchecked" | "right";
  message: string;
  case: string;
  where: string | null;
  printed: string;
  place: string;
}

interface HeatMap {
  title: string;
  labels: string[];
  values: number[][];
  strengths: number[][];
  caption: string;
}

type CodeCheck = {
  verdicts: Verdict[];
  problems: Verdict[];
  passed: boolean;
  heat_map: HeatMap | null;
};
type Hints = { step: string; given: string[]; available: number };
type Workspace = { file: string | null; steps: { name: string; place: string }[]; helps: boolean };

interface ListedPaper {
  id: string;
  title: string;
  byline: string;
  year: number | null;
  tags: string[];
  state: string;
  passes: { name: string; done: number; total: number }[];
  next: string | null;
  hit?: { place: string; page: number | null; snippet: [string, boolean][] };
}

interface FetchNews {
  status?: string;
  share?: number | null;
  warning?: string;
  papers?: { id: string; title: string }[];
  errors?: string[];
}

interface ReviewCard {
  id: string;
  paper: string;
  title: string;
  front: { text: string; maths: MathNode | null }[];
  back: string[];
  marked: boolean;
}

interface DueCards {
  cards: ReviewCard[];
  ratings: string[];
  waiting: number;
  total: number;
  next_day: string | null;
}

interface ReportedNumber {
  paper: string;
  key: string;
  method: string;
  setting: string;
  value: string;
  place: string;
  page: number;
  area: Area | null;
}

type ResultGroup = { title: string; shared: boolean; numbers: ReportedNumber[] };

interface PaperComparison {
  papers: { id: string; key: string }[];
  aspects: Record<string, string[][]>;
  results: ResultGroup[];
  caution: string;
}
