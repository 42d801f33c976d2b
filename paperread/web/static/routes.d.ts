// Written by scripts/declare_routes.py. The Python classes say what each field means.

declare namespace Api {
  interface About {
    title: string;
    byline: string;
    year: number | null;
    sheets: Sheet[];
    problem: string | null;
    fetchable: boolean;
    tile: number;
    version: string;
    home: string;
  }
  interface Analysis {
    frames: PageFrame[];
    warnings: string[];
  }
  interface Area {
    page: number;
    x0: number;
    top: number;
    x1: number;
    bottom: number;
  }
  interface Budget {
    least: number;
    most: number;
  }
  interface Checked {
    verdicts: ShownVerdict[];
    problems: ShownVerdict[];
    passed: boolean;
    heat_map: ShownHeatMap | null;
  }
  interface Choice {
    spot: number;
    label: string;
    is_shown: boolean;
  }
  interface CodeTask {
    name: string;
    place: string;
  }
  interface Comparison {
    papers: PaperName[];
    aspects: Record<string, string[][]>;
    results: ShownGroup[];
    caution: string;
  }
  interface Correction {
    latex: string;
    kind: "number" | "vector" | "matrix" | "function" | "operator" | "index" | "probability" | "set" | "power" | "label" | "transpose" | null;
    means: string | null;
  }
  interface Due {
    cards: DueCard[];
    ratings: string[];
    waiting: number;
    total: number;
    next_day: string | null;
  }
  interface DueCard {
    id: string;
    paper: string;
    title: string;
    front: FrontLine[];
    back: string[];
    marked: boolean;
  }
  interface Explanation {
    term: string;
    origin: "paper" | "library" | "reference" | "glossary" | "reader";
    meaning: string;
    source: string;
    page: number | null;
    plain: string | null;
    example: string | null;
    phrase: string | null;
  }
  interface FetchOutcome {
    papers: FetchedPaper[];
    errors: string[];
  }
  interface FetchStatus {
    status: string;
    share: number | null;
  }
  interface FetchWarning {
    warning: string;
  }
  interface FetchedPaper {
    id: string;
    title: string;
  }
  interface Follow {
    "fetch": { takes: { name: string }; gives: FetchStatus | FetchWarning | FetchOutcome };
  }
  interface FrontLine {
    text: string;
    maths: MathNode | null;
  }
  interface Get {
    "library": { takes: { skip: number; count: number; words?: string }; gives: Listing };
    "review": { takes: Record<string, never>; gives: Due };
    "compare": { takes: { papers: string[] }; gives: Comparison };
    "paper": { takes: Record<string, never>; gives: About };
    "tile": { takes: { page: number; scale: number; x: number; y: number; width: number; height: number; turn?: number | null }; gives: Blob };
    "words": { takes: { page: number; turn?: number | null }; gives: PrintedWord[] };
    "texts": { takes: Record<string, never>; gives: string[] };
    "analysis": { takes: Record<string, never>; gives: Analysis };
    "spots": { takes: { page: number }; gives: PageSpots };
    "card": { takes: { spot: number }; gives: ShownCard };
    "term": { takes: { term: string }; gives: ShownCard };
    "symbol": { takes: { latex: string; equation?: number | null }; gives: ShownChoice[] };
    "step": { takes: { step?: string | null; pass_name?: string | null }; gives: State };
    "workspace": { takes: Record<string, never>; gives: Workspace };
  }
  interface Highlight {
    page: number;
    quote: string;
    comment: string;
    start: number | null;
    is_struck: boolean;
  }
  interface Hinted {
    hints: Hints | null;
  }
  interface Hints {
    step: string;
    given: string[];
    available: number;
  }
  interface ListedPaper {
    id: string;
    title: string;
    byline: string;
    year: number | null;
    tags: string[];
    progress: Progress;
    hit: ShownHit | null;
  }
  interface ListedStep {
    id: string;
    pass_name: string;
    title: string;
    done: boolean;
  }
  interface Listing {
    papers: ListedPaper[];
    more: boolean;
  }
  interface MathNode {
    tag: string;
    text: string;
    attributes: Record<string, string>;
    children: MathNode[];
    symbol: number | null;
  }
  interface PageFrame {
    page: number;
    width: number;
    height: number;
    turn: number;
  }
  interface PageSpots {
    spots: Spot[];
    terms: string[];
  }
  interface PaperName {
    id: string;
    key: string;
  }
  interface PassStatus {
    name: string;
    done: number;
    total: number;
    seconds: number;
    budget: Budget;
  }
  interface Post {
    "review/try": { takes: { card: string; answer: string }; gives: boolean | null };
    "review/rate": { takes: { card: string; rating: string }; gives: null };
    "keep": { takes: { page: number; quote: string; comment: string; start?: number | null }; gives: Highlight[] };
    "unkeep": { takes: { page: number; quote: string; comment: string; start?: number | null }; gives: Highlight[] };
    "correct": { takes: { latex: string; kind?: string | null; means?: string | null }; gives: Correction[] };
    "uncorrect": { takes: { latex: string }; gives: Correction[] };
    "walk": { takes: { equation: number; lets?: Record<string, unknown> | null; part?: number; answer?: string }; gives: ShownWalk };
    "tick": { takes: { step?: string | null }; gives: Tick };
    "answer": { takes: { step: string; question: string; text: string }; gives: State };
    "finish": { takes: { step: string; decision?: string | null }; gives: State };
    "mark": { takes: { term: string; step?: string | null }; gives: null };
    "workspace": { takes: Record<string, never>; gives: Workspace };
    "check": { takes: { agreed?: string | null }; gives: Checked | UntrustedKit };
    "hint": { takes: { agreed?: string | null }; gives: Hinted | UntrustedKit };
  }
  interface PrintedWord {
    text: string;
    x0: number;
    top: number;
    x1: number;
    bottom: number;
  }
  interface Progress {
    state: string;
    passes: PassStatus[];
    next: string | null;
  }
  interface Quote {
    text: string;
    page: number;
    section: number | null;
  }
  interface Sheet {
    width: number;
    height: number;
  }
  interface ShownBudget {
    words: string;
    seconds: number;
  }
  interface ShownCard {
    kind: string;
    title: string;
    latex: string | null;
    meaning: string | null;
    text: string | null;
    quote: Quote | null;
    values: Value[];
    explanations: Explanation[];
    remark: string | null;
    picture: Area | null;
    place: Area | null;
    equation: number | null;
    work: WorkOnCard | null;
    choices: Choice[];
    maths: MathNode | null;
    yours: string | null;
  }
  interface ShownChoice {
    latex: string;
    kinds: ("number" | "vector" | "matrix" | "function" | "operator" | "index" | "probability" | "set" | "power" | "label" | "transpose")[];
    said: Correction | null;
    maths: MathNode;
    label: string;
  }
  interface ShownGroup {
    title: string;
    shared: boolean;
    numbers: ShownNumber[];
  }
  interface ShownHeatMap {
    title: string;
    labels: string[];
    values: number[][];
    caption: string;
    shades: number[][];
  }
  interface ShownHit {
    place: string;
    page: number | null;
    snippet: [string, boolean][];
  }
  interface ShownInput {
    latex: string;
    shape: number[];
    value: unknown;
    origin: string;
    maths: MathNode;
  }
  interface ShownNumber {
    paper: string;
    key: string;
    method: string;
    setting: string;
    value: string;
    place: string;
    page: number;
    area: Area | null;
  }
  interface ShownQuestion {
    id: string;
    text: string;
    answer: string[];
  }
  interface ShownStep {
    latex: string;
    shape: number[];
    value: unknown;
    indices: string[];
    maths: MathNode;
  }
  interface ShownSymbol {
    latex: string;
    meaning: string | null;
    shape: number[] | null;
    paper_shape: string | null;
    paper_value: number | null;
    length: number | null;
    kind: "number" | "vector" | "matrix" | "function" | "operator" | "index" | "probability" | "set" | "power" | "label" | "transpose" | null;
    evidence: "reader" | "given" | "paper" | "use" | "font" | "convention" | null;
    usual: string | null;
    meaning_origin: "paper" | "reader" | null;
    maths: MathNode;
    label: string;
    your_kind: string | null;
  }
  interface ShownVerdict {
    name: string;
    status: "not_started" | "wrong" | "unchecked" | "right";
    message: string;
    case: string;
    line: number | null;
    printed: string;
    has_check: boolean;
    stopped: boolean;
    where: string | null;
    place: string;
  }
  interface ShownWalk {
    latex: string | null;
    reading: string;
    symbols: ShownSymbol[];
    notation: WalkSign[];
    runs: boolean;
    reason: string | null;
    inputs: ShownInput[];
    steps: ShownStep[];
    value: unknown;
    assumptions: string[];
    code: string | null;
    question: WalkQuestion | null;
    parts: number;
    corrections: Correction[];
    title: string;
    place: Area | null;
    maths: MathNode | null;
    right: boolean;
  }
  interface Spent {
    on_step: number;
    on_pass: number;
  }
  interface Spot {
    id: number;
    kind: string;
    label: string;
    areas: Area[];
  }
  interface State {
    version: string;
    notes: string;
    steps: ListedStep[];
    spent: Record<string, number>;
    highlights: Highlight[];
    corrections: Correction[];
    step: Step | null;
    time: Spent | null;
  }
  interface Step {
    id: string;
    pass_name: string;
    done: boolean;
    seconds: number | null;
    budget: ShownBudget;
    title: string;
    page: number | null;
    lines: StepLine[];
    glossary: Explanation[];
    questions: ShownQuestion[];
    decides: boolean;
    places: Area[][];
    equation: number | null;
  }
  interface StepLine {
    kind: "text" | "quote" | "maths" | "item" | "picture" | "blank" | "heading" | "aside" | "code" | "table";
    text: string;
    depth: number;
    table: StepTable | null;
  }
  interface StepTable {
    rows: string[][];
    header_rows: number;
    bold: [number, number][];
  }
  interface Tick {
    version: string;
    time: Spent | null;
  }
  interface UntrustedKit {
    kit: string;
  }
  interface Value {
    latex: string;
    value: string;
    number: number | null;
    quote: Quote;
    paragraph: number;
    is_default: boolean;
  }
  interface WalkQuestion {
    text: string;
    kind: string;
    answer: number[] | number;
    working: string;
    step: number;
  }
  interface WalkSign {
    sign: string;
    name: string;
    means: string;
  }
  interface WorkOnCard {
    held: string | null;
    name: string | null;
  }
  interface Workspace {
    file: string | null;
    steps: CodeTask[];
    helps: boolean;
  }
}
