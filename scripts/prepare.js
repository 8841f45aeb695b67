// Installs what a build needs and the machine lacks, or names it where a script should not install it.

import fs from 'node:fs';
import path from 'node:path';
import { ROOT, output, run, stop } from './commands.js';

const DEBIAN_PACKAGES = [
  'build-essential',
  'pkg-config',
  'libwebkit2gtk-4.1-dev',
  'librsvg2-dev',
  'fonts-noto-cjk',
  'fonts-noto-color-emoji',
];
const DEBIAN_TEST_PACKAGES = ['webkit2gtk-driver', 'xvfb', 'xdotool'];
const WEBVIEW2 = String.raw`Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}`;

export function prepare({ tests = false } = {}) {
  if (process.platform === 'linux' && output(['apt-get', '--version'])) {
    installDebianPackages(tests ? [...DEBIAN_PACKAGES, ...DEBIAN_TEST_PACKAGES] : DEBIAN_PACKAGES);
  }
  const missing = Object.entries(prerequisites(tests)).flatMap(([name, present]) => (present ? [] : `  - ${name}`));
  if (missing.length > 0)
    stop(`Please install the following, then try again in a new terminal:\n${missing.join('\n')}`);

  if (tests && !(output(['cargo', 'clippy', '--version']) && output(['cargo', 'fmt', '--version']))) {
    run(['rustup', 'component', 'add', 'clippy', 'rustfmt']);
  }
  installNodePackages();
}

/** @param {string[]} packages */
function installDebianPackages(packages) {
  const missing = packages.filter(
    (name) => !output(['dpkg-query', '-Wf', '${Status}', name])?.endsWith('ok installed'),
  );
  if (missing.length === 0) return;
  const asRoot = process.getuid?.() === 0;
  if (!asRoot && !output(['sudo', '--version'])) stop(`As root, please run: apt-get install ${missing.join(' ')}`);

  console.log(`Installing ${missing.join(', ')}`);
  const apt = ['DEBIAN_FRONTEND=noninteractive', 'apt-get'];
  for (const args of [['update'], ['install', '--yes', '--no-install-recommends', ...missing]]) {
    run(asRoot ? ['env', ...apt, ...args] : ['sudo', 'env', ...apt, ...args]);
  }
}

/**
 * What this system needs, each with something truthy if it is there.
 * @param {boolean} tests
 * @returns {Record<string, unknown>}
 */
function prerequisites(tests) {
  const languages = {
    'Node.js 26.12.1 or later: https://nodejs.org': atLeast(process.versions.node, '26.12.1'),
    'Rust 1.100 or later: https://rustup.rs': atLeast(output(['rustc', '--version'])?.split(' ')[1], '1.100'),
  };
  if (process.platform === 'win32') {
    const vswhere = `${process.env['ProgramFiles(x86)']}\\Microsoft Visual Studio\\Installer\\vswhere.exe`;
    const compilers = 'Microsoft.VisualStudio.Component.VC.Tools.*';
    const registries = ['HKLM\\SOFTWARE\\WOW6432Node', 'HKCU\\Software'];
    return {
      ...languages,
      'The C++ Build Tools, with "Desktop development with C++": https://visualstudio.microsoft.com/visual-cpp-build-tools/':
        output([vswhere, '-products', '*', '-requires', compilers, '-property', 'installationPath']),
      'The WebView2 Runtime: https://developer.microsoft.com/microsoft-edge/webview2/': registries.some((registry) =>
        output(['reg', 'query', `${registry}\\${WEBVIEW2}`, '/v', 'pv']),
      ),
    };
  }
  if (process.platform === 'darwin') {
    return { ...languages, "Xcode's command line tools: xcode-select --install": output(['xcode-select', '-p']) };
  }
  const programs = tests ? ['cc', 'WebKitWebDriver', 'Xvfb', 'xdotool', 'setpriv'] : ['cc'];
  return {
    ...languages,
    'pkg-config and the development files of WebKitGTK 4.1': output(['pkg-config', '--modversion', 'webkit2gtk-4.1']),
    ...Object.fromEntries(programs.map((name) => [`The program ${name}`, output(['sh', '-c', `command -v ${name}`])])),
  };
}

/**
 * @param {string | undefined} version
 * @param {string} least
 */
function atLeast(version, least) {
  return version !== undefined && version.localeCompare(least, 'en', { numeric: true }) >= 0;
}

function installNodePackages() {
  const changed = (/** @type {string} */ file) =>
    fs.statSync(path.join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs;
  // npm writes its own copy of the lock file at the end of every install.
  if ((changed('node_modules/.package-lock.json') ?? 0) >= (changed('package-lock.json') ?? Infinity)) return;
  const npm = process.env.npm_execpath ?? stop('Please run this through npm, as in `npm start`.');
  run([process.execPath, npm, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
