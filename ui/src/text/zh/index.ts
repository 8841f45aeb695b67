/** The Chinese dictionary, by area of the window. */

import { analysis } from './analysis';
import { common } from './common';
import { compare } from './compare';
import { errors } from './errors';
import { exports } from './exports';
import { files } from './files';
import { memory } from './memory';
import { overview } from './overview';
import { probes } from './probes';
import { quotes } from './quotes';
import { reader } from './reader';
import { recall } from './recall';
import { results } from './results';
import { search } from './search';
import { settings } from './settings';
import { topics } from './topics';
import { workspace } from './workspace';

export const zh = {
  analysis,
  common,
  compare,
  errors,
  exports,
  files,
  memory,
  overview,
  probes,
  quotes,
  reader,
  recall,
  results,
  search,
  settings,
  topics,
  workspace,
};
