# A pushed tag such as v0.2.0 publishes the command, the wheels and the page. See CONTRIBUTING.md.
# Started by hand on a branch, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  MACOSX_DEPLOYMENT_TARGET: "11.0"

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Refuse a tag that is not the version
        if: github.ref_type == 'tag'
        run: |
          version=$(cargo metadata --no-deps --format-version 1 |
            jq -r '.packages[] | select(.name == "puyochain").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has version $version."
            exit 1
          fi

  build:
    needs: version
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Test
        run: cargo test --locked --no-fail-fast

      - name: Build the command
        env:
          # On Linux and Windows it then needs no C library beside it.
          RUSTFLAGS: ${{ runner.os != 'macOS' && '-C target-feature=+crt-static' || '' }}
          CARGO_PROFILE_RELEASE_STRIP: "true"
        run: |
          cargo build --locked --release --target "$TARGET"
          [ "$("target/$TARGET/release/puyo" examples/sample.txt)" = 3 ]

      - name: Pack it
        run: |
          name=puyo-$TARGET
          mkdir dist "$name"
          cp README*.md LICENSE-* "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/puyo.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/puyo" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi

      - name: Build the wheel from the source distribution
        run: |
          pip install --requirement python/requirements.txt
          portable=()
          if [ "$RUNNER_OS" = Linux ]; then
            portable=(-C "build-args=--zig --compatibility manylinux2014")
          fi
          python -m build --no-isolation --outdir wheels "${portable[@]}"
          cp wheels/*.whl dist

      - name: Test the wheel
        run: |
          pip install wheels/*.whl
          [ "$(puyo examples/sample.txt)" = 3 ]
          pytest

      - name: Check that neither puyo.exe needs a C runtime
        if: runner.os == 'Windows'
        run: |
          for file in "target/$TARGET/release/puyo.exe" "${pythonLocation:?}/Scripts/puyo.exe"; do
            [ "$(grep -a -c -i vcruntime140 "$file")" = 0 ]
          done

      - name: Keep one source distribution
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: cp wheels/*.tar.gz dist

      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  page:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: web/build
      - run: cp web/dist/index.html puyochain.html
      - uses: actions/upload-artifact@v7
        with:
          name: dist-page
          path: puyochain.html
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist
          # The other jobs may have to be run again before it is deployed.
          retention-days: 7

  publish:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        working-directory: dist
        run: |
          files=(*)
          sha256sum "${files[@]}" >SHA256SUMS
          changelog=$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md
          gh release create "$GITHUB_REF_NAME" --verify-tag \
            --notes "[The changelog]($changelog) says what is new." "${files[@]}" SHA256SUMS

  deploy-page:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      # Its rules must let tags deploy, which they do not by default.
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
