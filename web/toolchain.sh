# shellcheck shell=sh
# Shared by build, lint and test, which source it from this folder.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/puyochain

fail() {
    echo "error: $*" >&2
    exit 2
}

has_wasm_target() {
    [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

# Puts a Rust that can build for wasm on PATH: the user's own if rustup can add the target, or else conda-forge's.
use_wasm_rust() {
    has_wasm_target && return
    if [ ! -x "$cache/rust/bin/cargo" ]; then
        if command -v rustup >/dev/null && rustup target add wasm32-unknown-unknown && has_wasm_target; then
            return
        fi
        command -v micromamba >/dev/null ||
            fail "the page needs Rust's wasm32-unknown-unknown target: install rustup (https://rustup.rs) or micromamba"
        # The other targets are for CI, which shares this folder.
        micromamba create -y -p "$cache/rust" -c conda-forge rust=1.94.0 rust-std-wasm32-unknown-unknown=1.94.0 \
            rust-std-aarch64-unknown-linux-gnu=1.94.0 rust-std-x86_64-pc-windows-msvc=1.94.0 \
            rust-std-aarch64-apple-darwin=1.94.0
    fi
    PATH=$cache/rust/bin:$PATH
    has_wasm_target || fail "$cache/rust has no wasm target: delete that folder and try again"
}

# Runs a cargo command on the wasm crate. The remapping keeps the builder's folders out of the page.
wasm_cargo() (
    use_wasm_rust
    verb=$1
    shift
    CARGO_ENCODED_RUSTFLAGS=$(printf '%s\037%s\037%s' -Ctarget-feature=+simd128 \
        "--remap-path-prefix=$HOME=~" "--remap-path-prefix=$(dirname "$(pwd -P)")=puyochain")
    export CARGO_ENCODED_RUSTFLAGS
    # Dependencies are built small. Our own crates must not be: the bots would be six times as slow.
    cargo "$verb" --locked --target wasm32-unknown-unknown --target-dir ../target/page \
        --config 'profile.wasm.package."*".opt-level="s"' "$@"
)

# Runs the wasm-bindgen command, which must be the same version as the crate.
wasm_bindgen() (
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' ../Cargo.lock)
    root=$cache/wasm-bindgen-$version
    PATH=$root/bin:$PATH
    if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
        command -v cargo >/dev/null || use_wasm_rust
        # An unoptimised build is much quicker to make, and fast enough.
        cargo install --debug --config profile.dev.debug=false --force --root "$root" \
            --version "$version" --bin wasm-bindgen wasm-bindgen-cli
    fi
    wasm-bindgen "$@"
)

install_packages() {
    command -v npm >/dev/null || fail "the page needs Node.js 20.19 or later, with npm"
    [ -n "$(find node_modules/.package-lock.json -newer package-lock.json 2>/dev/null)" ] || npm ci --no-audit --no-fund
}

# Makes pkg/: the engine, and the JavaScript and types that call it.
build_engine() {
    wasm_cargo build --profile wasm
    wasm_bindgen --target web --omit-default-module-path --remove-name-section --out-dir pkg \
        ../target/page/wasm32-unknown-unknown/wasm/engine.wasm
    gzip -9 <pkg/engine_bg.wasm >pkg/engine.gz
}
