# Tests on all three systems, and of the installed app on Windows. A tag such as v0.1.0 also builds the other installers,
# and attaches all three to its release.
name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A package built on Debian 12 also installs on later Debian and Ubuntu; the reverse does not hold.
          - { system: Linux, runner: ubuntu-latest, container: 'rust:1.100-bookworm', installer: deb/*.deb }
          - { system: Windows, runner: windows-latest, installer: nsis/*.exe }
          - { system: macOS, runner: macos-latest, installer: dmg/*.dmg }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      INSTALLERS: ${{ github.ref_type == 'tag' || github.event_name == 'workflow_dispatch' || matrix.system == 'Windows' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: rustup toolchain install 1.100.1 --profile minimal --component clippy,rustfmt --no-self-update
      - run: rustup default 1.100.1
      - uses: Swatinem/rust-cache@v2
      - run: npm test
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: screenshots-${{ matrix.system }}
          path: target/screenshots
          if-no-files-found: ignore
      - if: env.INSTALLERS == 'true'
        run: npm run bundle
      - if: env.INSTALLERS == 'true'
        uses: actions/upload-artifact@v5
        with:
          name: installer-${{ matrix.system }}
          path: target/release/bundle/${{ matrix.installer }}
          if-no-files-found: error

  installed:
    name: Installed on Windows
    needs: test
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - uses: actions/download-artifact@v6
        with:
          name: installer-Windows
          path: target/release/bundle/nsis
      - name: Fetch the WebDriver of WebView2's version
        run: |
          $runtime = 'HKLM:\SOFTWARE\WOW6432Node\Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}'
          $version = Get-ItemPropertyValue $runtime pv
          Invoke-WebRequest "https://msedgedriver.microsoft.com/$version/edgedriver_win64.zip" -OutFile target/driver.zip
          Expand-Archive target/driver.zip target/driver
      - run: npx vitest run --config tests/installed/vitest.config.ts
        env:
          MSEDGEDRIVER: ${{ github.workspace }}/target/driver/msedgedriver.exe
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: screenshots-installed
          path: target/screenshots
          if-no-files-found: ignore

  release:
    if: github.ref_type == 'tag'
    needs: [test, installed]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: installer-*
          merge-multiple: true
          path: installers
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" installers/* --clobber
