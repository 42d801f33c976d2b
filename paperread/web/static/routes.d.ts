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
    bookmark: Bookmark | null;
  }
  interface Area {
    page: number;
    x0: number;
    top: number;
    x1: number;
    bottom: number;
  }
  interface ArrivedPaper {
    id: string;
    title: string;
    has_pdf: boolean;
  }
  interface Bookmark {
    place: WindowPlace;
    step: string | null;
    is_done: boolean;
  }
  interface BoxRow {
    turn: string;
    values: unknown[];
    cells: string[];
  }
  interface BoxSteps {
    reason: string | null;
    inputs: BoxValue[];
    columns: string[];
    rows: BoxRow[];
    results: BoxValue[];
    assumptions: string[];
  }
  interface BoxValue {
    name: string;
    value: unknown;
    text: string;
    origin: string;
  }
  interface Budget {
    least: number;
    most: number;
  }
  interface Checked {
    verdicts: ShownVerdict[];
    problems: ShownVerdict[];
    heat_map: ShownHeatMap | null;
    method: string | null;
  }
  interface Choice {
    spot: number;
    label: string;
    is_shown: boolean;
  }
  interface Clock {
    spent: string;
    allowed: string | null;
    share: number;
    is_over: boolean;
    of_pass: string;
    remark: string;
  }
  interface CodeTask {
    name: string;
    place: string;
  }
  interface Correction {
    latex: string;
    kind: "number" | "vector" | "matrix" | "function" | "operator" | "index" | "probability" | "set" | "power" | "label" | "transpose" | null;
    means: string | null;
  }
  interface DroppedPaper {
    paper: PaperRow;
    abstract: string;
    was_held: boolean;
    warnings: string[];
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
    front: ((string | MathNode)[])[];
    inputs: ShownArray[];
    question: (string | MathNode)[];
    back: string[];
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
    papers: ArrivedPaper[];
    problems: Problem[];
  }
  interface FetchStatus {
    status: string;
    share: number | null;
  }
  interface FetchWarning {
    warning: string;
  }
  interface Follow {
    "fetch": { takes: { name: string; to?: string | null; pdf?: boolean; is_typed?: boolean }; gives: FetchStatus | FetchWarning | FetchOutcome };
  }
  interface Get {
    "library": { takes: { skip: number; count: number; words?: string }; gives: Listing };
    "alive": { takes: Record<string, never>; gives: null };
    "homes": { takes: { homes: string[] }; gives: PaperAtHome[] };
    "review": { takes: Record<string, never>; gives: Due };
    "compare": { takes: { papers: string[] }; gives: ShownComparison };
    "paper": { takes: Record<string, never>; gives: About };
    "tile": { takes: { page: number; scale: number; x: number; y: number; width: number; height: number; turn?: number | null }; gives: Blob };
    "frames": { takes: Record<string, never>; gives: PageFrame[] };
    "warnings": { takes: Record<string, never>; gives: Warnings };
    "words": { takes: { page: number }; gives: PageWord[] };
    "spots": { takes: { page: number }; gives: PageSpot[] };
    "matches": { takes: { typed: string }; gives: Matches };
    "sentence": { takes: { first: number; last: number }; gives: WordRange };
    "quotation": { takes: { first: number; last: number }; gives: Highlight };
    "highlights": { takes: Record<string, never>; gives: PlacedHighlight[] };
    "card": { takes: { spot: number }; gives: ShownCard };
    "term": { takes: { term: string }; gives: ShownCard };
    "symbol": { takes: { latex: string; equation?: number | null }; gives: ShownChoice[] };
    "step": { takes: { step?: string | null; pass_name?: string | null; after?: string | null }; gives: State };
    "workspace": { takes: Record<string, never>; gives: ShownWorkspace };
  }
  interface GridCell {
    text: string;
    strength: number;
    entry: number | null;
  }
  interface Guide {
    caption: string;
    panels: Panel[];
    remarks: string[];
    findings: Quote[];
    question: string | null;
    boxes: Explanation[];
    terms: Explanation[];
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
  interface ListedStep {
    id: string;
    pass_name: string;
    title: string;
    done: boolean;
  }
  interface Listing {
    papers: PaperRow[];
    more: boolean;
  }
  interface Marking {
    outcome: "right" | "wrong" | "unreadable";
    words: string;
  }
  interface Matches {
    found: WordRange[];
    has_more: boolean;
    has_text: boolean;
  }
  interface MathNode {
    tag: string;
    text: string;
    attributes: Record<string, string>;
    children: MathNode[];
    symbol: number | null;
  }
  interface NoNumbers {
    unreadable: number[];
  }
  interface Offer {
    move: "fetch" | "plan" | "create" | "check" | "solution";
    label: string;
    name: string;
    to: string | null;
    about: string;
    pdf: boolean;
  }
  interface PageFrame {
    page: number;
    width: number;
    height: number;
    turn: number;
    columns: number[][];
  }
  interface PageSpot {
    id: number | null;
    kind: string;
    label: string;
    areas: Area[];
    is_repeat: boolean;
  }
  interface PageWord {
    number: number;
    text: string;
    stream: number;
    areas: Area[];
  }
  interface Panel {
    label: string;
    text: string;
  }
  interface PaperAtHome {
    home: string;
    id: string;
    title: string;
  }
  interface PaperName {
    id: string;
    key: string;
  }
  interface PaperRow {
    id: string;
    title: string;
    byline: string;
    year: number | null;
    tags: string[];
    progress: PassCount;
    hits: ShownHit[];
  }
  interface PassCount {
    state: string;
    passes: PassStatus[];
    next: string | null;
  }
  interface PassStatus {
    name: string;
    done: number;
    total: number;
    seconds: number;
    budget: Budget;
  }
  interface PlacedHighlight {
    highlight: Highlight;
    areas: Area[];
    version: string;
  }
  interface Post {
    "add": { takes: { name: string; file: Blob }; gives: DroppedPaper };
    "sort": { takes: { paper: string; said: "later" | "dropped" | "clear" }; gives: PassCount };
    "review/try": { takes: { card: string; answer: string }; gives: Marking | null };
    "review/rate": { takes: { card: string; rating: string }; gives: boolean };
    "bookmark": { takes: { bookmark: Bookmark }; gives: null };
    "keep": { takes: { highlight: Highlight }; gives: null };
    "unkeep": { takes: { highlight: Highlight }; gives: null };
    "correct": { takes: { latex: string; kind?: string | null; means?: string | null }; gives: Correction[] };
    "uncorrect": { takes: { latex: string }; gives: Correction[] };
    "walk": { takes: { equation: number; part?: number | null }; gives: ShownWalk };
    "walk/edit": { takes: { equation: number; part: number; edits: TypedEntry[] }; gives: ShownWalk | NoNumbers };
    "walk/curve": { takes: { equation: number; part: number; edits: TypedEntry[]; latex: string; entry: number }; gives: ShownCurve | null };
    "walk/try": { takes: { equation: number; part: number; answer: string }; gives: Marking };
    "tick": { takes: { step?: string | null }; gives: Tick };
    "answer": { takes: { step: string; question: string; text: string; may_be_saved?: boolean }; gives: State };
    "saved": { takes: { drafts: UnsavedAnswer[] }; gives: UnsavedAnswer[] };
    "untick": { takes: { step: string }; gives: State };
    "plan": { takes: Record<string, never>; gives: null };
    "finish": { takes: { step: string; decision?: string | null }; gives: State };
    "mark": { takes: { term: string; step?: string | null }; gives: null };
    "workspace": { takes: Record<string, never>; gives: ShownWorkspace };
    "check": { takes: { agreed?: string | null; patient?: boolean }; gives: Checked | UntrustedKit };
    "hint": { takes: { task?: string | null; agreed?: string | null }; gives: Hinted | UntrustedKit };
    "solution": { takes: Record<string, never>; gives: string | null };
  }
  interface PrintedPart {
    title: string;
    rows: string[][];
    labels: number[];
  }
  interface Problem {
    error: string;
    advice: string;
    offers: Offer[];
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
  interface ShownArray {
    latex: string;
    label: string;
    maths: MathNode;
    shape: string;
    grid: GridCell[][][];
    origin: string | null;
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
    steps: BoxSteps | null;
    guide: Guide | null;
    work: WorkOnCard | null;
    choices: Choice[];
    maths: MathNode | null;
    typeset_text: (string | MathNode)[];
    typeset_quote: (string | MathNode)[];
    typeset_explanations: ((string | MathNode)[])[];
    guide_lines: ShownLine[];
    yours: string | null;
  }
  interface ShownChoice {
    latex: string;
    kinds: ("number" | "vector" | "matrix" | "function" | "operator" | "index" | "probability" | "set" | "power" | "label" | "transpose")[];
    said: Correction | null;
    maths: MathNode;
    label: string;
  }
  interface ShownComparison {
    papers: PaperName[];
    aspects: Record<string, string[][]>;
    results: ShownGroup[];
    left_out: ShownLeftOut[];
    caution: string;
  }
  interface ShownCourse {
    remark: string;
    steps: [number, GridCell[][][]][];
  }
  interface ShownCurve {
    x: number[];
    lines: number[][];
    place: number;
    points: string[];
    ends: string[];
    remark: string;
  }
  interface ShownGroup {
    title: string;
    shared: boolean;
    numbers: ShownNumber[];
  }
  interface ShownHeatMap {
    title: string;
    labels: string[];
    cells: GridCell[][];
    caption: string;
  }
  interface ShownHit {
    place: string;
    step: string | null;
    page: number | null;
    sought: string | null;
    snippet: [string, boolean][];
  }
  interface ShownLeftOut {
    paper: string;
    key: string;
    place: string;
    page: number;
    caption: string;
    what: string;
    as_printed: PrintedPart[];
  }
  interface ShownLine {
    kind: string;
    pieces: (string | MathNode)[];
    depth: number;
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
    pieces: (string | MathNode)[];
    answer: string[];
    choices: Record<string, string>;
  }
  interface ShownQuiz {
    around: [string, string];
    working: string;
    step: number;
  }
  interface ShownStep {
    id: string;
    pass_name: string;
    done: boolean;
    title: string;
    page: number | null;
    lines: ShownLine[];
    glossary: Explanation[];
    questions: ShownQuestion[];
    decides: boolean;
    places: Area[][];
    equation: number | null;
    has_code: boolean;
    task: string | null;
  }
  interface ShownSymbol {
    latex: string;
    maths: MathNode;
    label: string;
    meaning: string | null;
    facts: string[];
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
    timed_out: boolean;
    correction: Correction | null;
    where: string | null;
    place: string;
    other_reading: string | null;
  }
  interface ShownWalk {
    title: string;
    place: Area | null;
    latex: string | null;
    remark: string | null;
    how_to_type: string;
    maths: MathNode | null;
    reading: string;
    symbols: ShownSymbol[];
    notation: WalkSign[];
    reason: string | null;
    inputs: ShownArray[];
    steps: ShownArray[];
    assumptions: string[];
    code: string | null;
    question: ShownQuiz | null;
    parts: number;
    part: number;
    knob: string | null;
    course: ShownCourse | null;
  }
  interface ShownWorkspace {
    file: string | null;
    steps: CodeTask[];
    helps: boolean;
  }
  interface State {
    version: string;
    notes: string;
    steps: ListedStep[];
    spent: Record<string, string>;
    highlights: Highlight[];
    corrections: Correction[];
    typed: (string | null)[];
    step: ShownStep | null;
    clock: Clock | null;
  }
  interface Tick {
    version: string;
    clock: Clock | null;
  }
  interface TypedEntry {
    latex: string;
    entry: number;
    typed: string;
  }
  interface UnsavedAnswer {
    step: string;
    question: string;
    text: string;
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
  interface WalkSign {
    sign: string;
    name: string;
    means: string;
  }
  interface Warnings {
    warnings: string[];
  }
  interface WindowPlace {
    page: number;
    x: number;
    y: number;
    scale: number | null;
    focus: string | null;
  }
  interface WordRange {
    first: number;
    last: number;
    areas: Area[];
  }
  interface WorkOnCard {
    held: string | null;
    name: string | null;
  }
}
