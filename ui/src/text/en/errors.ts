import type { RegexProblem } from '../../types/RegexProblem';
import { count } from '../format';
import type { errors as zh } from '../zh/errors';
import { common } from './common';

const regexProblems: Record<RegexProblem, string> = {
  unclosed_group: 'a ( has no )',
  unopened_group: 'a ) has no (',
  unclosed_class: 'a [ has no ]',
  bad_range: 'a range must go from low to high',
  nothing_to_repeat: 'there is nothing to repeat',
  bad_escape: 'what follows a backslash is not understood',
  unknown_property: 'there is no such Unicode property',
  bad_group: 'what follows (? is not understood',
  unknown_group: 'it refers to a group that does not exist',
  unsupported: 'this way of writing is not supported',
  too_large: 'it is too large',
  too_deep: 'it has too many levels of brackets',
};

export const errors: typeof zh = {
  cancelled: () => 'Cancelled.',
  timed_out: ({ seconds }) => `Stopped after ${count(seconds)} seconds.`,
  unexpected: ({ detail }) =>
    `Something unexpected went wrong (${detail}). Settings has diagnostics to report it with.`,
  workspace_unavailable: ({ path }) =>
    `${path} cannot be opened. It may have been moved, renamed or deleted, or its drive may be disconnected.`,
  unreadable_settings: ({ path }) => `The settings in ${path} cannot be read.`,
  too_many_files: ({ limit }) =>
    `This folder holds more than ${count(limit)} files. Choose a smaller one, or exclude some of it in Settings.`,
  unknown_scope: ({ scope }) => `There is no tab called “${scope}”.`,
  scope_missing: ({ folders }) => `This tab’s folder was not found: ${folders.join(', ')}`,
  nothing_to_list: () => 'Choose a folder first.',
  unknown_purpose: ({ purpose }) => `There is no kind of folder called “${purpose}”.`,
  not_found: ({ path }) => `${path} was not found. It may have been moved or deleted.`,
  outside_workspace: ({ path }) => `${path} is outside this workspace.`,
  skipped: ({ path, reason }) => `${path} cannot be read. ${common.skipReasons[reason]}.`,
  file_changed: ({ path }) => `${path} keeps being rewritten. Try again in a moment.`,
  too_large_to_compare: ({ path, megabytes, lines }) =>
    `${path} is too large to compare. The limit is ${count(megabytes)} MB and ${count(lines)} lines.`,
  cannot_write: ({ path, detail }) =>
    `${path} could not be written. Another program may have it open, or the disk may be full. (${detail})`,
  unknown_format: ({ path }) => `${path} must end in .xlsx, .csv, .md or .json.`,
  already_exists: ({ path }) => `${path} already exists, and was left as it is. Choose another name.`,
  workspace_file: ({ path }) => `${path} is one of the workspace’s files, and was left as it is. Choose another name.`,
  not_quotes: ({ path }) => `${path} is not a file of quotes. Ask for one that was exported “For a colleague”.`,
  quotes_damaged: ({ path, detail }) =>
    `${path} is damaged or cannot be read, so nothing was imported. Ask for it again. (${detail})`,
  quotes_newer: ({ path }) => `${path} is from a newer Lab Search. Update this one to import it.`,
  model_incomplete: ({ file }) =>
    `The model’s folder has no ${file}. Choose the whole folder of a sentence-transformers model.`,
  model_damaged: ({ file }) => `The model’s ${file} is damaged or incomplete. Download or copy the model again.`,
  model_unsupported: ({ part }) => `Only BERT-type sentence-transformers models can be used. This one has “${part}”.`,
  download_failed: ({ detail }) =>
    `The download stopped (${detail}). What has arrived is kept. Try again, or try the other site.`,
  download_wrong: ({ file }) =>
    `The site sent a wrong ${file}, which was thrown away. Try again, or try the other site.`,
  export_would_be_searched: ({ path, name }) =>
    `${path} is in the workspace, where later searches would count it. Name it “${name}” instead.`,
  unknown_breakdown: ({ by }) => `Matches cannot be broken down by “${by}”.`,
  too_many_terms: ({ limit }) => `At most ${count(limit)} terms can be compared.`,
  empty_query: () => 'Type something to search for.',
  not_for_lines: () => 'Raw text has no speakers or fields. Turn off “Raw text” under More, or remove that filter.',
  query_too_long: ({ limit }) => `That is too long to search for. The limit is ${count(limit)} characters.`,
  invalid_regex: ({ problem, near }) =>
    `This regular expression has a mistake: ${regexProblems[problem]}${near && `, at “${near}”`}.`,
  backtrack_limit: () => 'This regular expression is too complex to finish. Make it more specific.',
  invalid_pattern: ({ pattern }) => `“${pattern}” is not a file name pattern. Try *.md, or *.md, *.txt.`,
  invalid_date: ({ date }) => `“${date}” is not a date. Write it like 2026-03-04.`,
  too_much_context: ({ limit }) => `Context can be at most ${count(limit)} lines.`,
  unknown_encoding: ({ label }) => `“${label}” is not a known encoding.`,
  invalid_argument: ({ detail }) => `That could not be done (${detail}).`,
};
