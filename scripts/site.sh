# shellcheck shell=bash
# Builds the site. Sourced by ./run.

# One call of Cargo links the page and both workers side by side, where Trunk's three calls would wait for each other.
compile_site() {
  need_site_tools
  # Offline, Trunk does not fetch wasm-bindgen. It is compiled meanwhile, since much of the build below uses one core.
  { [ -z "${TRUNK_OFFLINE:-}" ] || need_bindgen; } &
  local installing=$!
  cargo build --locked --profile wasm --target wasm32-unknown-unknown --no-default-features --features web --bins
  wait $installing
}

build_site() {
  compile_site
  trunk build "$@"
}
