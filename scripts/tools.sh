# shellcheck shell=bash
# For ./dev: each require_… function finds a tool, or puts it into .tools/.

TOOLS=$PWD/.tools
export PATH=$TOOLS/bin:$TOOLS/web/bin:$TOOLS/node/bin:$TOOLS/lint/bin:$TOOLS/java/bin:$TOOLS/time/bin:$PATH
WASM=wasm32-unknown-unknown
TRUNK=0.21.14

has_command() { command -v "$1" >/dev/null; }

# install_from_conda DIRECTORY PACKAGE…
install_from_conda() {
  has_command micromamba || { echo "Install micromamba, or these yourself: ${*:2}" >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$TOOLS/$1" --channel conda-forge "${@:2}"
  hash -r
}

require_rust() {
  has_command cargo || { echo "Install Rust 1.100 or later, from https://rustup.rs" >&2; exit 1; }
  [[ -d $(rustc --print target-libdir --target $WASM) ]] || rustup target add $WASM
}

# Trunk, and the tools that it runs.
require_bundler() {
  if ! has_command trunk && has_command micromamba; then install_from_conda web trunk=$TRUNK binaryen; fi
  has_command trunk || cargo install trunk --version $TRUNK --locked --root "$TOOLS"

  # The generator has to match the library exactly.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] ||
    cargo install wasm-bindgen-cli --version "$version" --locked --debug --no-default-features \
      --bin wasm-bindgen --root "$TOOLS"
}

require_node() {
  [[ $(node -p 'parseInt(process.versions.node)' 2>/dev/null) -ge 26 ]] || install_from_conda node nodejs=26
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci
}

# Sets CHROMIUM, or leaves it empty for Playwright's own browser.
require_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1 || true)}
  if [[ -z $CHROMIUM ]]; then
    if [[ $EUID == 0 && -f /etc/os-release ]] && grep -qx ID=debian /etc/os-release; then
      apt-get update -qq
      DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes chromium >/dev/null
      CHROMIUM=$(command -v chromium)
    else
      npx playwright install chromium
    fi
  fi
  export CHROMIUM
}

# require_python GROUP installs that group of pyproject.toml.
require_python() {
  [[ -x $TOOLS/python/bin/pip ]] || python3 -m venv "$TOOLS/python"
  local stamp=$TOOLS/python/$1.installed
  if ! [[ $stamp -nt pyproject.toml ]]; then
    "$TOOLS/python/bin/pip" install --quiet 'pip>=25.1'
    "$TOOLS/python/bin/pip" install --quiet --group "$1"
    touch "$stamp"
  fi
}

# Sets FIREFOX.
require_firefox() {
  FIREFOX=${FIREFOX:-$(command -v firefox || true)}
  if [[ -z $FIREFOX ]]; then
    FIREFOX=$TOOLS/firefox/bin/FirefoxApp/firefox
    [[ -x $FIREFOX ]] || install_from_conda firefox firefox gtk3 alsa-lib
  fi
  export FIREFOX
}

# Sets RSCRIPT, to an R that has the peers.
require_r() {
  [[ -d $TOOLS/r/lib/R/library/jsonlite ]] || install_from_conda r r-preseqr r-inext r-zipfr r-jsonlite
  export RSCRIPT=$TOOLS/r/bin/Rscript
}

# run_optional_linter TOOL ARGUMENT… runs a linter from conda-forge. Only in CI is a missing one an error.
run_optional_linter() {
  if ! has_command "$1" && has_command micromamba; then install_from_conda lint shellcheck actionlint; fi
  if has_command "$1" || [[ -n ${CI:-} ]]; then "$@"; else echo "No $1, so it was not run."; fi
}
