# shellcheck shell=bash
# Sourced from the repository's root by the scripts that run tests/web.

# Whether the Node on PATH is 26 or later, and has npm and its headers.
node_will_do() {
  command -v npm >/dev/null && node -e '
    const headers = path.resolve(process.execPath, "../../include/node/node.h");
    process.exit(parseInt(process.versions.node) >= 26 && fs.existsSync(headers) ? 0 : 1)' 2>/dev/null
}

# Puts such a Node on PATH, and installs the packages of tests/web. Building SQLite needs g++, make and python3.
need_node() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/plateau/node-26 stamp
  if ! node_will_do; then
    if [[ ! -x $prefix/bin/node ]]; then
      command -v micromamba >/dev/null || {
        echo "This needs Node 26 or later. Install it, or install micromamba." >&2
        return 1
      }
      echo "Installing Node in $prefix" >&2
      micromamba create -y -q -p "$prefix" -c conda-forge nodejs=26 >&2 || return
    fi
    export PATH=$prefix/bin:$PATH
  fi
  stamp="$(node --version) $(cksum <tests/web/package-lock.json)" || return
  [[ $(cat tests/web/node_modules/.installed 2>/dev/null) != "$stamp" ]] || return 0
  echo "Installing the packages of tests/web" >&2
  (
    cd tests/web &&
      npm ci --ignore-scripts --no-audit --no-fund --loglevel=error &&
      # SQLite is compiled against this Node's own headers, so that nothing more is downloaded,
      # and unoptimised, which takes a fifth of the time.
      CFLAGS=-O0 CXXFLAGS=-O0 npm_config_nodedir=$(node -p 'path.resolve(process.execPath, "../..")') \
        npm explore better-sqlite3 -- npm run build-release >node_modules/.sqlite.log 2>&1 &&
      echo "$stamp" >node_modules/.installed
  ) >&2 || {
    tail -n 30 tests/web/node_modules/.sqlite.log >&2
    return 1
  }
}
