# shellcheck shell=bash
# Sourced by the other scripts: what the machine needs, and how it is installed.

# shellcheck disable=SC2034
{
  build_packages=(gcc libc6-dev)
  graphics_packages=(libvulkan1 mesa-vulkan-drivers)
  window_packages=(libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)
  gamepad_packages=(libudev-dev pkg-config)
  test_packages=(ca-certificates chromium libegl1 libegl-mesa0 g++ libgl1-mesa-dri make openssl python3 shellcheck voro++-dev xdotool xvfb)
}

say() { printf '%s\n' "$*" >&2; }

# Installs the missing ones on Debian and Ubuntu, and names them all on other Linux systems.
need_packages() {
  [[ $(uname) == Linux ]] || return 0
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This needs your system's equivalents of these Debian packages: $*"
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt-get: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 || {
    say "That failed. Install these as root, then run this again: ${missing[*]}"
    exit 1
  }
}

need_cargo() {
  PATH=$PATH:$HOME/.cargo/bin
  command -v cargo >/dev/null || {
    say "This needs Rust 1.100 or later. Install it with rustup, then run this again."
    exit 1
  }
  # Mesa prints an error where there is no runtime folder, as in most containers.
  export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
}

# Runs cargo for the browser.
wasm_cargo() {
  local target=wasm32-unknown-unknown
  [[ -d $(rustc --print target-libdir --target $target) ]] || rustup target add $target || {
    say "This needs Rust's standard library for $target. Install it, then run this again."
    return 1
  }
  # A panic's message names a source file, and a published site should not name its builder's home.
  local flags=$'-Ctarget-feature=+simd128\x1f'"--remap-path-prefix=$HOME=~"
  CARGO_ENCODED_RUSTFLAGS=$flags CARGO_TARGET_DIR=$(dirname "${BASH_SOURCE[0]}")/../target/wasm \
    cargo "$1" --target $target "${@:2}"
}
