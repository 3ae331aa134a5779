#!/bin/sh
# Says in one line what must be installed before `make` can do the rest. $1 is the Python to use.

need() {
  echo "$1" >&2
  exit 1
}

"$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
  need "Python 3.11 or newer is needed: get it from https://python.org, or name one with PYTHON=."
"$1" -c 'import ensurepip' 2>/dev/null ||
  need "Python's venv module is needed: on Debian or Ubuntu, run: sudo apt install python3-venv"
node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null ||
  need "Node.js 20 or newer is needed: get it from https://nodejs.org."
command -v npm >/dev/null ||
  need "npm is needed: it comes with Node.js from https://nodejs.org."
