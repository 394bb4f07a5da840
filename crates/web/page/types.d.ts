// What the server sends, and the shapes that the page's modules share.

type Colour = "blue" | "red";
type Seat = "first" | "second";
type Kind = "play" | "study" | "lessons" | "openings" | "review" | "compare";
type Command = { do: string } & Record<string, unknown>;

type Handlers = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void };
type Attributes = Handlers & Record<string, unknown>;
interface Described {
  tag: string;
  attributes: Attributes;
  children: Child[];
}
/** Nothing, text, an element's description, or an element that keeps itself up to date. */
type Child = null | undefined | false | string | Described | Element;

/** What fills the page below its header. */
interface Page {
  section: string;
  title(): string;
  draw(): Child;
  /** Tells whether the key has done something. */
  press?(key: KeyboardEvent): boolean;
  close?(): void;
}

interface BoardData {
  svg: string;
  numbers: Record<string, number>;
  /** The cells that may be picked, each with what it then holds. */
  steps: Record<string, string>;
  actions: { name: string; isOpen: boolean }[];
  prompt: string;
}

/** A cell of the drawing, with the circle inside it. */
interface Place {
  name: string;
  points: string;
  content: string;
  x: number;
  y: number;
  radius: number;
}
type Places = Map<string, Place>;

interface RuleSheet {
  title: string;
  items: [string, string][];
}

interface View {
  kind: Kind;
  version: number;
  revision?: number;
  /** What opens it again, once it has been saved. */
  file: string | null;
}

interface Answer {
  view?: View;
  board?: BoardData;
  room?: number;
  text?: string;
  download?: { name: string; text: string };
  choice?: Choice;
  /** The end of a link to a published page, which holds a game. */
  fragment?: string;
}

type Transport = (path: string, init?: RequestInit) => Promise<Response>;
type StoredFile = { time: number; text: string };
type Change = { path: string } & ({ do: "write"; file: StoredFile | null } | { do: "claim" } | { do: "release" });

interface Choice {
  game: string;
  size: string;
  options: Record<string, string>;
}

/** The board of a rule file that is being written, or else its mistake. */
interface DraftAnswer {
  svg?: string;
  rules?: RuleSheet;
  problem?: string;
  line?: number;
}

interface Player {
  colour: Colour;
  name: string;
  goal: string;
  score: number | null;
  isToMove: boolean;
  clockMs: number | null;
  isClockRunning: boolean;
  note: string | null;
}

interface Links {
  seats: string[];
  watch: string;
  areLocal: boolean;
}

interface PlayView extends View {
  revision: number;
  isPlayer: boolean;
  /** Whether undo, a rematch and a hint need a friend's consent. */
  mustAsk: boolean;
  spec: string;
  board: BoardData;
  players: Player[];
  moves: { text: string; colour: Colour }[];
  headline: string;
  result: string | null;
  news: string;
  hint: string[] | null;
  offers: string[];
  offer: string | null;
  request: "undo" | "rematch" | "hint" | null;
  rating: string | null;
  warning: string | null;
  links: Links | null;
  gameLink: { fragment: string; isForNextMove: boolean } | null;
  rules: RuleSheet;
}

interface TreeNode {
  id: number;
  parent: number | null;
  name: string;
  number: number | null;
  sign: string | null;
  comment: string | null;
}

interface Ply {
  id: number;
  blue: number | null;
  sign: string | null;
}

interface Candidate {
  steps: string[];
  cell: string | null;
  value: number;
  isProved: boolean;
  chance: string;
  line: string[];
}

interface Mark {
  cell: string;
  shape: string;
  text: string;
}

interface Explored {
  title: string;
  moves: { text: string; steps: string[]; games: number; score: string | null }[];
  games: string[];
}

interface StudyView extends View {
  revision: number;
  spec: string;
  board: BoardData;
  toMove: Colour;
  result: string | null;
  shown: number;
  isMainLine: boolean;
  nodes: TreeNode[];
  line: Ply[];
  blue: number | null;
  outlook: string | null;
  sims: number | null;
  candidates: Candidate[];
  /** For each empty cell, blue's probability of holding it less red's, in percent. */
  owners: Record<string, number>;
  marks: Mark[];
  reasons: string[];
  reasonMarks: Mark[];
  explorer: Explored | null;
  comment: string;
  verdict: string | null;
  retry: { stage: "asking" | "judging" | "right" | "wrong" | "revealed"; text: string } | null;
  players: { seat: Seat; colour: Colour; name: string | null; faults: number[] }[];
  progress: number;
  isSearchOn: boolean;
  hasDraft: boolean;
  news: string;
  warnings: string[];
  rules: RuleSheet;
}

/** A room that waits for a long search. */
interface SearchView extends View {
  progress: { text: string; share?: number | null } | null;
  failure: string | null;
}

interface Course {
  contents: { title: string; exercises: { place: number; isSolved: boolean }[] }[];
  place: number;
  isLast: boolean;
  isWaiting: boolean;
  heading: [string, string];
  colour: Colour;
  question: string;
  verdict: string;
  score: string;
  hint: string[] | null;
  stage: "asking" | "thinking" | "defending" | "refuting" | "solved";
}

interface LessonsView extends SearchView {
  revision: number;
  title: string;
  arePuzzles: boolean;
  board: BoardData;
  course?: Course;
  rules: RuleSheet;
}

interface OpeningList {
  title: string;
  openings: [string, string | null][];
  rest: string;
}

interface OpeningsView extends SearchView {
  spec: string;
  board: BoardData;
  key: string | null;
  unknown: string | null;
  lists: OpeningList[] | null;
}

interface CompareView extends SearchView {
  title: string;
  result: { conclusions: string[]; unknown: string[]; warnings: string[] } | null;
  examples: { text: string; svg: string }[];
  rows: string[][];
}

interface ListedGame {
  spec: string;
  names: (string | null)[];
  result: string;
}

interface PlayerReview {
  name: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  moves: number;
  mean_loss: number;
  mistakes: number;
  blunders: number;
}

interface ReviewView extends SearchView {
  title: string;
  players: PlayerReview[];
  games: (ListedGame & { remarks: string[] })[];
  warnings: string[];
}

interface GameType {
  name: string;
  label: string;
  sizes: number[];
  defaultSize: number;
  /** How a published page first shows it. */
  preset: Choice | null;
  options: { key: string; help: string; values: string[] }[];
  thumbnail: string | null;
}

interface Catalogue {
  games: GameType[];
  computers: { spec: string; label: string }[];
}

interface Preview {
  spec: string;
  svg: string;
  rules: RuleSheet;
  advice: string | null;
  evenOpponent: string;
}

interface PlayedGame {
  id: string;
  time: number;
  spec: string;
  names: string[];
  moves: number;
  result: string;
  isOver: boolean;
  isKnown: boolean;
  rating: number | null;
  unrated: string | null;
}

interface HistoryData {
  games: PlayedGame[];
  total: number;
  ratings: { name: string; rating: string; games: string; even: string }[];
  damaged: string[];
  rooms: { room: number; kind: Kind; title: string }[];
  drafts: { id: string; time: number; spec: string; moves: number }[];
}

interface FileOptions {
  game?: string;
  pick?: number;
  review?: boolean;
  explore?: boolean;
  list?: boolean;
}

interface FileAnswer extends Answer {
  games?: (ListedGame | { error: string; needsGame?: boolean })[];
  hasMore?: boolean;
  needsGame?: string;
}
