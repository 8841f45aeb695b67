/** The window's commands and events: the only module that talks to Rust. A failed command rejects with a CoreError. */

import { Channel, invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';

import type { AnalysisCounts } from './types/AnalysisCounts';
import type { Anchor } from './types/Anchor';
import type { Answer } from './types/Answer';
import type { Ask } from './types/Ask';
import type { Browse } from './types/Browse';
import type { Calendar } from './types/Calendar';
import type { CardPlace } from './types/CardPlace';
import type { ChapterMemories } from './types/ChapterMemories';
import type { CoreError } from './types/CoreError';
import type { DifferencePage } from './types/DifferencePage';
import type { DifferenceQuestion } from './types/DifferenceQuestion';
import type { DiffPage } from './types/DiffPage';
import type { DiffRequest } from './types/DiffRequest';
import type { Drawn } from './types/Drawn';
import type { EntityPage } from './types/EntityPage';
import type { Entry } from './types/Entry';
import type { Explanation } from './types/Explanation';
import type { Export } from './types/Export';
import type { ExportFormat } from './types/ExportFormat';
import type { FiguresTable } from './types/FiguresTable';
import type { FindingKind } from './types/FindingKind';
import type { FindingPage } from './types/FindingPage';
import type { Flag } from './types/Flag';
import type { Group } from './types/Group';
import type { Heading } from './types/Heading';
import type { ImportedQuotes } from './types/ImportedQuotes';
import type { Interval } from './types/Interval';
import type { Item } from './types/Item';
import type { Journey } from './types/Journey';
import type { KnownMatch } from './types/KnownMatch';
import type { Launch } from './types/Launch';
import type { Link } from './types/Link';
import type { Listed } from './types/Listed';
import type { MemorySummary } from './types/MemorySummary';
import type { MemoryTable } from './types/MemoryTable';
import type { ModelSource } from './types/ModelSource';
import type { ModelStatus } from './types/ModelStatus';
import type { OpenWorkspace } from './types/OpenWorkspace';
import type { Outline } from './types/Outline';
import type { Overview } from './types/Overview';
import type { Page } from './types/Page';
import type { PageRequest } from './types/PageRequest';
import type { PassageId } from './types/PassageId';
import type { Preview } from './types/Preview';
import type { ProbePlace } from './types/ProbePlace';
import type { ProbeReport } from './types/ProbeReport';
import type { ProbeRequest } from './types/ProbeRequest';
import type { ProbeTable } from './types/ProbeTable';
import type { Progress } from './types/Progress';
import type { Question } from './types/Question';
import type { QuoteChoice } from './types/QuoteChoice';
import type { QuoteEdit } from './types/QuoteEdit';
import type { QuoteFormat } from './types/QuoteFormat';
import type { QuoteWording } from './types/QuoteWording';
import type { RankedList } from './types/RankedList';
import type { Reading } from './types/Reading';
import type { RecordPage } from './types/RecordPage';
import type { RecordQuestion } from './types/RecordQuestion';
import type { ResultGroup } from './types/ResultGroup';
import type { RuleList } from './types/RuleList';
import type { SavedMatches } from './types/SavedMatches';
import type { SavePrompt } from './types/SavePrompt';
import type { Scope } from './types/Scope';
import type { ScopeFolders } from './types/ScopeFolders';
import type { SearchRequest } from './types/SearchRequest';
import type { SettingsChange } from './types/SettingsChange';
import type { ShownQuote } from './types/ShownQuote';
import type { Skipped } from './types/Skipped';
import type { Sort } from './types/Sort';
import type { Starred } from './types/Starred';
import type { Stars } from './types/Stars';
import type { StoredSettings } from './types/StoredSettings';
import type { Target } from './types/Target';
import type { TimelineCounts } from './types/TimelineCounts';
import type { Topics } from './types/Topics';
import type { Trail } from './types/Trail';
import type { Unit } from './types/Unit';
import type { Voices } from './types/Voices';
import type { WindowEvent } from './types/WindowEvent';

export const api = {
  launch: () => invoke<Launch>('launch'),
  cancel: (job: string, ticket: number) => invoke<null>('cancel', { job, ticket }),
  onEvent: (handle: (event: WindowEvent) => void) => listen<WindowEvent>('labsearch', (event) => handle(event.payload)),

  readSettings: () => invoke<StoredSettings>('read_settings'),
  changeSettings: (change: SettingsChange) => invoke<StoredSettings>('change_settings', { change }),
  cacheSize: () => invoke<number>('cache_size'),
  clearCache: () => invoke<null>('clear_cache'),

  stars: () => invoke<Stars>('stars'),
  followQuotes: (ticket: number) => invoke<null>('follow_quotes', { ticket }),
  keepQuote: (starred: Starred) => invoke<Stars>('keep_quote', { starred }),
  editQuotes: (edit: QuoteEdit) => invoke<Stars>('edit_quotes', { edit }),
  findQuotes: (ticket: number, choice: QuoteChoice, wording: QuoteWording) =>
    invoke<ShownQuote[]>('find_quotes', { ticket, choice, wording }),
  quotesText: (choice: QuoteChoice, wording: QuoteWording) => invoke<string>('quotes_text', { choice, wording }),
  exportQuotes: (ticket: number, prompt: SavePrompt, format: QuoteFormat, choice: QuoteChoice, wording: QuoteWording) =>
    invoke<[string, number] | null>('export_quotes', { ticket, prompt, format, choice, wording }),
  importQuotes: (title: string, kind: string) => invoke<ImportedQuotes | null>('import_quotes', { title, kind }),

  chooseFolder: (title: string) => invoke<string | null>('choose_folder', { title }),
  installSample: () => invoke<string>('install_sample'),
  openWorkspace: (ticket: number, folder: string) => invoke<OpenWorkspace>('open_workspace', { ticket, folder }),
  scopes: (ticket: number) => invoke<ScopeFolders[]>('scopes', { ticket }),
  overview: (ticket: number, scope: Scope, folder: string | null, withRecords: boolean) =>
    invoke<Overview>('overview', { ticket, scope, folder, withRecords }),
  progress: () => invoke<Progress>('progress'),
  browse: (ticket: number, browse: Browse) => invoke<Entry[]>('browse', { ticket, browse }),
  coverage: (ticket: number) => invoke<Partial<Record<RuleList, Record<string, number>>>>('coverage', { ticket }),
  fitting: (ticket: number, paths: string[], encoding: string) =>
    invoke<string[]>('fitting', { ticket, paths, encoding }),
  preview: (path: string, encoding: string) => invoke<Preview>('preview', { path, encoding }),

  search: (ask: Ask) => invoke<Answer>('search', { ask }),
  confirm: (ask: Ask, justRead: boolean) => invoke<Answer | null>('confirm', { ask, justRead }),
  locate: (ticket: number, id: number, sort: Sort, known: KnownMatch[]) =>
    invoke<(number | null)[]>('locate', { ticket, id, sort, known }),
  voices: (ticket: number) => invoke<Voices>('voices', { ticket }),
  explain: (ticket: number, id: number) => invoke<Explanation>('explain', { ticket, id }),
  skipped: (id: number) => invoke<Skipped[]>('skipped', { id }),

  copyText: (text: string) => invoke<null>('copy_text', { text }),
  copyPath: (path: string) => invoke<null>('copy_path', { path }),
  reveal: (path: string) => invoke<null>('reveal', { path }),
  openDocument: (path: string) => invoke<null>('open_document', { path }),
  copyDiagnostics: () => invoke<null>('copy_diagnostics'),

  // Results, the reader and the overview.
  passageText: (path: string, unit: Unit, id: PassageId) => invoke<string>('passage_text', { path, unit, id }),
  moreResults: (ticket: number, id: number, sort: Sort, ranges: [number, number][], context: number) =>
    invoke<ResultGroup[]>('more_results', { ticket, id, sort, ranges, context }),
  readPage: (ticket: number, id: number | null, reading: Reading, request: PageRequest) =>
    invoke<Page>('read_page', { ticket, id, reading, request }),
  readOn: (ticket: number, id: number | null, reading: Reading, at: Anchor, from: number, toMatch: boolean) =>
    invoke<Item | null>('read_on', { ticket, id, reading, at, from, toMatch }),
  step: (
    ticket: number,
    id: number | null,
    reading: Reading,
    from: Anchor | null,
    forward: boolean,
    inclusive: boolean,
  ) => invoke<Anchor | null>('step', { ticket, id, reading, from, forward, inclusive }),
  headings: (ticket: number, path: string) => invoke<Heading[]>('headings', { ticket, path }),
  calendar: (name: string, ticket: number, path: string, day: string) =>
    invoke<Calendar>('calendar', { name, ticket, path, day }),
  followLink: (ticket: number, from: string, link: Link) =>
    invoke<Target | null>('follow_link', { ticket, from, link }),
  picture: (from: string, target: string) => invoke<ArrayBuffer>('picture', { from, target }),
  trace: (name: string, ticket: number, path: string, id: PassageId) =>
    invoke<Trail[]>('trace', { name, ticket, path, id }),
  drawnFrom: (ticket: number, sourceId: string) => invoke<Drawn>('drawn_from', { ticket, sourceId }),

  // Finding by meaning.
  ranked: (ticket: number, request: SearchRequest, others: boolean, limit: number) =>
    invoke<RankedList>('ranked', { ticket, request, others, limit }),
  modelStatus: () => invoke<ModelStatus>('model_status'),
  downloadModel: (ticket: number, source: ModelSource) => invoke<null>('download_model', { ticket, source }),
  chooseModel: (folder: string | null) => invoke<null>('choose_model', { folder }),
  deleteDownload: () => invoke<null>('delete_download'),
  pauseModel: (paused: boolean) => invoke<null>('pause_model', { paused }),

  // The memory page.
  memorySummary: (ticket: number) => invoke<MemorySummary>('memory_summary', { ticket }),
  memoryRecords: (ticket: number, question: RecordQuestion, offset: number) =>
    invoke<RecordPage>('memory_records', { ticket, question, offset }),
  memoryFindings: (name: string, ticket: number, kind: FindingKind, offset: number, count: number) =>
    invoke<FindingPage>('memory_findings', { name, ticket, kind, offset, count }),
  memoryFlags: (cards: CardPlace[]) => invoke<Flag[][]>('memory_flags', { cards }),
  memoryEntity: (ticket: number, id: string) => invoke<EntityPage>('memory_entity', { ticket, id }),
  memoryDifferences: (ticket: number, question: DifferenceQuestion, offset: number) =>
    invoke<DifferencePage | null>('memory_differences', { ticket, question, offset }),
  exportMemory: (ticket: number, prompt: SavePrompt, format: ExportFormat, table: MemoryTable) =>
    invoke<string | null>('export_memory', { ticket, prompt, format, table }),

  // Probes, and two files side by side.
  probeReport: (ticket: number, request: ProbeRequest) => invoke<ProbeReport>('probe_report', { ticket, request }),
  expectedLines: (ticket: number, words: string) => invoke<Listed[]>('expected_lines', { ticket, words }),
  journey: (ticket: number, probe: ProbePlace, path: string, id: PassageId) =>
    invoke<Journey>('journey', { ticket, probe, path, id }),
  chapterMemories: (ticket: number, path: string) =>
    invoke<ChapterMemories | null>('chapter_memories', { ticket, path }),
  exportProbes: (ticket: number, prompt: SavePrompt, format: ExportFormat, request: ProbeRequest, table: ProbeTable) =>
    invoke<string | null>('export_probes', { ticket, prompt, format, request, table }),
  counterparts: (ticket: number, path: string, typed: string) =>
    invoke<string[]>('counterparts', { ticket, path, typed }),
  diffFiles: (ticket: number, request: DiffRequest) => invoke<DiffPage>('diff_files', { ticket, request }),

  // Counts and exports.
  timeline: (ticket: number, id: number, interval: Interval | null) =>
    invoke<TimelineCounts>('timeline', { ticket, id, interval }),
  analyse: (ticket: number, question: Question) => invoke<AnalysisCounts>('analyse', { ticket, question }),
  barSearch: (ticket: number, question: Question, term: number, group: Group | null) =>
    invoke<SearchRequest>('bar_search', { ticket, question, term, group }),
  outline: (ticket: number, request: SearchRequest) => invoke<Outline>('outline', { ticket, request }),
  topics: (ticket: number, request: SearchRequest, count: number, report: (percent: number) => void) =>
    invoke<Topics>('topics', { ticket, request, count, progress: new Channel(report) }),
  exportMatches: (
    ticket: number,
    prompt: SavePrompt,
    format: ExportFormat,
    request: SearchRequest,
    how: Export,
    report: (percent: number) => void,
  ) =>
    invoke<SavedMatches | null>('export_matches', {
      ticket,
      prompt,
      format,
      request,
      how,
      progress: new Channel(report),
    }),
  exportTable: (ticket: number, prompt: SavePrompt, format: ExportFormat, question: Question, table: FiguresTable) =>
    invoke<string | null>('export_table', { ticket, prompt, format, question, table }),
  exportImage: (prompt: SavePrompt, png: Uint8Array) => invoke<string | null>('export_image', { prompt, png }),
};

/** Types what a command rejected with. Tauri's own refusals are plain strings. */
export function asError(thrown: unknown): CoreError {
  const typed = typeof thrown === 'object' && thrown !== null && 'code' in thrown;
  return typed ? (thrown as CoreError) : { code: 'unexpected', detail: String(thrown) };
}
