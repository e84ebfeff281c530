name: App

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The app runs on systems as new as the one that built it, or newer.
        system: [ubuntu-22.04, windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # A build ends by trying the app. With QT_QPA_PLATFORM set, it opens a real window.
      - name: Build and try the app on Linux
        if: runner.os == 'Linux'
        env:
          QT_QPA_PLATFORM: xcb
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 \
            libx11-xcb1 libxkbcommon-x11-0 libxcb-{cursor0,icccm4,keysyms1,image0,render-util0} \
            libxcb-{shape0,randr0,sync1,xfixes0}
          xvfb-run python resources/packaging/build.py --archive
      - name: Build and try the app on Windows or macOS
        if: runner.os != 'Linux'
        env:
          QT_QPA_PLATFORM: ${{ runner.os == 'Windows' && 'windows' || 'cocoa' }}
        run: python resources/packaging/build.py --archive
      # An archive of our own, because an artifact loses links and the right to execute.
      - uses: actions/upload-artifact@v4
        with:
          name: Searchscope-${{ matrix.system }}
          path: dist/Searchscope-*
          compression-level: 0
          if-no-files-found: error
