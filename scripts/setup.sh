# shellcheck shell=bash
# Finds or installs what ./run needs, inside .tools/ wherever it can. Sourced from the top of the checkout.

tools=$PWD/.tools
wasm_target=wasm32-unknown-unknown
trunk_version=0.21.14
rust_version=1.96.0
export PATH=$tools/cargo/bin:$PATH

has() { command -v "$1" >/dev/null; }
fail() { echo "relsift: $*" >&2; exit 1; }
has_desktop() { [ "$(uname)" = Darwin ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; }

# use_conda NAME PACKAGE...: puts a conda-forge environment on PATH, creating it first if need be.
use_conda() {
  local prefix=$tools/$1 conda
  shift
  if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" || return 1
    echo "$*" >"$prefix/.packages"
  fi
  export PATH=$prefix/bin:$PATH
}

need_rust() {
  # Once the pinned compiler is there it stays in use, so that builds are not redone with another.
  if [ ! -f "$tools/rust/.packages" ] && has rustup &&
    { rustup target list --installed | grep -qx $wasm_target || rustup target add $wasm_target; } 2>/dev/null; then
    return
  fi
  use_conda rust "rust=$rust_version" "rust-std-$wasm_target=$rust_version" ||
    fail "install rustup (https://rustup.rs) or micromamba (https://mamba.readthedocs.io), then run this again."
}

need_site_tools() {
  need_rust
  # conda-forge has Trunk ready built, and with it nothing has to be downloaded from outside a package registry.
  if ! { has trunk && has wasm-opt; } && ! use_conda site "trunk=$trunk_version" binaryen=121; then
    # Trunk then fetches wasm-bindgen and wasm-opt itself.
    has trunk || cargo install --locked --debug --root "$tools/cargo" "trunk@$trunk_version"
    return
  fi
  # Offline, Trunk downloads no tools of its own. It puts Cargo offline too, so the crates come first.
  cargo fetch --locked
  export TRUNK_OFFLINE=true TRUNK_SKIP_VERSION_CHECK=true
}

need_bindgen() {
  local bindgen
  bindgen=$(sed -n 's/^wasm-bindgen = .*"=\([0-9.]*\)".*/\1/p' Cargo.toml)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
    cargo install --locked --debug --force --root "$tools/cargo" "wasm-bindgen-cli@$bindgen" --bin wasm-bindgen
}

need_node_packages() {
  need_site_tools
  { has npm && node -e 'process.exit(+(parseInt(process.versions.node) < 22))'; } || use_conda node nodejs=24 || has npm ||
    fail "the tests need Node.js 22 or newer (https://nodejs.org)."
  [ tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json ] || npm --prefix tests/browser ci
}

find_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
}

need_browser_tools() {
  need_node_packages
  if ! find_chromium >/dev/null && has apt-get && [ "$(id -u)" = 0 ]; then
    { apt-get update -qq && apt-get install -y -qq chromium; } || true
  fi
  if CHROMIUM=$(find_chromium); then
    export CHROMIUM
  else
    export PLAYWRIGHT_BROWSERS_PATH=$tools/playwright
    tests/browser/node_modules/.bin/playwright install chromium || fail "install Chromium, or set CHROMIUM to its path."
  fi
}

need_firefox() {
  need_node_packages
  { has firefox && has geckodriver; } && return
  use_conda firefox firefox geckodriver || fail "install Firefox and geckodriver, or micromamba."
  export FIREFOX=$tools/firefox/bin/FirefoxApp/firefox
}
