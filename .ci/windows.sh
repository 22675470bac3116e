# shellcheck shell=bash
# The `windows` step: the Windows build's command-line and judge tests, under Wine.

windows_target=x86_64-pc-windows-gnu

windows() (
  # conda-forge has no standard library for this target, so it is built from its source.
  export RUSTC_BOOTSTRAP=1
  build_startup_objects

  # The prefix links to the whole file system, so it stays out of the way of the linters.
  export WINEPREFIX=$cache/wine
  # Wine is silent, except on why a program did not start.
  export WINEDEBUG=-all,err+module,err+virtual
  export WINEDLLOVERRIDES="mscoree,mshtml="
  # Cargo's path to the command has no drive, so a search of PATH finds it only from Z:.
  export WINEPATH=Z:/
  mkdir -p "$WINEPREFIX"
  # Wine needs some pages at fixed addresses. A heap that is placed at random lies on them in about
  # one start in 8,000, and the program then ends before its first line.
  local wine="setarch --addr-no-randomize wine"
  # One server for all tests, which ends a minute after the last at the latest.
  wineserver -p60
  trap 'wineserver -k' EXIT
  $wine wineboot --init
  build_random_source "$WINEPREFIX/drive_c/windows/system32"

  # The judge's languages need compilers for Windows, and its power does not depend on the system.
  CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=$wine \
    cross_cargo test --locked --no-fail-fast --target "$windows_target" -Zbuild-std \
    --config profile.dev.debug=false --config profile.dev.opt-level=0 \
    --test commands --test judge -- --skip languages:: --skip power::
)

# What the linker puts around every program.
build_startup_objects() {
  local rustlib=$cache/rust/lib/rustlib name
  mkdir -p "$rustlib/$windows_target/lib"
  for name in rsbegin rsend; do
    "$cache/rust/bin/rustc" --target "$windows_target" --emit=obj -O --crate-type rlib \
      -o "$rustlib/$windows_target/lib/$name.o" "$rustlib/src/rust/library/rtstartup/$name.rs"
  done
}

# Wine 8 lacks the library from which Rust gets random bytes.
build_random_source() {
  x86_64-w64-mingw32-gcc -shared -o "$1/bcryptprimitives.dll" -x c - <<'C'
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, length);
}
C
}
