# shellcheck shell=bash
# Set-up shared by build, run and test. It is sourced, and sets $root to the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf '%s\n' "$*" >&2; }
step() { say "==> $*"; }
have() { command -v "$1" >/dev/null; }
fail() {
  say "error: $*"
  exit 2
}

require_toolchains() {
  have go || fail "Go is not installed: get it from https://go.dev/dl"
  have npm || fail "Node.js is not installed: get version 20.19 or later from https://nodejs.org"
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number)
    process.exit(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19) ? 0 : 1)' ||
    fail "Node.js $(node --version) is too old: Descry builds with 20.19, or 22.12 and later"
}

install_web_packages() {
  local installed=$root/web/node_modules/.installed-lock.json
  cmp -s "$root/web/package-lock.json" "$installed" && return
  step "Installing the web app's packages"
  (cd "$root/web" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
  cp "$root/web/package-lock.json" "$installed"
}
