name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # Zig links against glibc 2.17, the oldest that Rust supports, whichever the runner has.
          - runner: ubuntu-24.04
            target: x86_64-unknown-linux-gnu
            tools: cargo-zigbuild ziglang
            build: zigbuild --target x86_64-unknown-linux-gnu.2.17
            wheel: --zig --compatibility manylinux2014
          - runner: macos-26
            target: aarch64-apple-darwin
            build: build --target aarch64-apple-darwin
          - runner: windows-2025
            target: x86_64-pc-windows-msvc
            build: build --target x86_64-pc-windows-msvc
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: pip install 'maturin>=1.17,<2' ${{ matrix.tools }}
      - run: cargo test --locked
      - name: Build the program
        run: cargo ${{ matrix.build }} --locked --release --features pdf
      - name: Pack the program
        run: |
          name="liftreport-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" dist
          cp README.md CHANGELOG.md LICENSE "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/liftreport.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/liftreport" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - name: Build the wheel, with the features that pyproject.toml lists
        run: maturin build --release --target "$TARGET" --out dist ${{ matrix.wheel }}
      - name: Test the wheel
        run: |
          pip install dist/*.whl --requirement tests/python/requirements.txt
          pytest tests/python --ignore tests/python/test_manual.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum liftreport-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "$GITHUB_REF_NAME" liftreport-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
