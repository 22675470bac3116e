# shellcheck shell=bash
# The `install` step, and where it puts things. It skips whatever is already there.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/puyochain

debian_packages=(
  g++ default-jdk-headless python3                         # the judge's languages
  python3-venv                                             # the Python package
  nodejs npm chromium fonts-noto-cjk                       # the page
  firefox-esr webkit2gtk-driver xvfb xauth                 # the page in other browsers
  qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross    # emulated
  gcc-mingw-w64-x86-64-win32 wine wine64                   # windows
)

oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

# The newest Rust that conda-forge has for every target checked here.
cross_rust=1.94.0
cross_targets=(
  wasm32-unknown-unknown aarch64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin
)

cross_cargo() {
  PATH="$cache/rust/bin:$PATH" CARGO_TARGET_DIR=target/cross cargo "$@"
}

install() {
  from_debian "${debian_packages[@]}"
  local rust=(rust rust-src "${cross_targets[@]/#/rust-std-}")
  from_conda rust "${rust[@]/%/=$cross_rust}"
  from_conda "rust-$oldest_rust" "rust=$oldest_rust"
  from_conda kotlin kotlin
  from_conda geckodriver geckodriver
  from_conda linters actionlint shellcheck clang-format=22 google-java-format=1.35 ktlint=1.8
}

from_debian() {
  local missing=() as_root=() package
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

is_installed() {
  # These often come from elsewhere, in a newer version than Debian's.
  case $1 in
    nodejs) command -v node ;;
    default-jdk-headless) command -v javac ;;
    npm | python3) command -v "$1" ;;
    *) dpkg-query --show --showformat '${db:Status-Status}' "$1" | grep -x installed ;;
  esac >/dev/null 2>&1
}

# from_conda FOLDER PACKAGE[=VERSION]...
from_conda() {
  local prefix=$cache/$1 verb=create package
  shift
  [ ! -d "$prefix/conda-meta" ] || verb=install
  for package in "$@"; do
    if ! compgen -G "$prefix/conda-meta/${package/=/-}*.json" >/dev/null; then
      micromamba "$verb" -y -q -p "$prefix" -c conda-forge "$@"
      return
    fi
  done
}
