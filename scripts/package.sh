# shellcheck shell=bash
# Writes the site's archive and the npm package, and tries each as its user would. Sourced by ./run.

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -1)

package_site() {
  build_site --dist target/package-site/relsift
  cp LICENSE-* target/package-site/relsift/
  tar -czf target/relsift-site.tar.gz -C target/package-site relsift
  echo "Wrote target/relsift-site.tar.gz"
}

package_npm() {
  local folder=target/package-npm
  need_bindgen
  cargo rustc --locked --lib --crate-type cdylib --profile wasm --target wasm32-unknown-unknown --no-default-features --features npm
  rm -rf $folder
  wasm-bindgen --target web --out-dir $folder target/wasm32-unknown-unknown/wasm/relsift.wasm
  cp src/js/package/* LICENSE-* $folder/
  (cd $folder && npm pkg set "version=$version" && npm pack --silent --pack-destination .. >/dev/null)
  echo "Wrote target/relsift-$version.tgz"
}

check_packages() {
  local outside
  outside=$(mktemp -d)
  # shellcheck disable=SC2064 # The folder is known now, and not when the trap runs.
  trap "rm -rf '$outside'" EXIT
  tar -xzf target/relsift-site.tar.gz -C "$outside"
  npm install --silent --offline --prefix "$outside" "$PWD/target/relsift-$version.tgz"
  cargo package --locked --allow-dirty --no-verify --quiet
  tar -xzf "target/package/relsift-$version.crate" -C "$outside"
  cargo install --locked --debug --quiet --path "$outside/relsift-$version" --root "$outside" --target-dir "$PWD/target"
  node tests/browser/packages.js "$outside"
}
