/** Starts the page: reads the settings, opens the workspace, and draws the window. */

import './theme/tokens.css';
import './theme/base.css';

import { mount } from 'svelte';

import { api } from './api';
import App from './App.svelte';
import { settings } from './stores/settings.svelte';
import { workspace } from './stores/workspace.svelte';

// No top-level await: every page that is loaded later imports this module's bundle, and WebKit can then settle an
// `import()` before its module has run.
void api.launch().then((launch) => {
  settings.start(launch);
  if (launch.opened) workspace.show(launch.opened);
  else if (launch.folder !== null) void workspace.open(launch.folder);
  mount(App, { target: document.getElementById('app') ?? document.body });
});
