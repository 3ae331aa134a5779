#!/bin/sh
# Makes sure that the tests have a browser: one on PATH, else Playwright's own, else Debian's.
# $1 is the playwright command.

for name in chromium chromium-browser google-chrome chromium-headless-shell; do
  command -v "$name" >/dev/null && exit 0
done

echo "No Chromium on PATH: getting Playwright's, or else Debian's."
# A download alone proves little, as the system libraries that it needs may be missing.
shot="${TMPDIR:-/tmp}/tankards-$$.png"
if "$1" install --only-shell chromium >/dev/null 2>&1 &&
  "$1" screenshot about:blank "$shot" >/dev/null 2>&1; then
  rm -f "$shot"
  exit 0
fi

sudo=sudo
[ "$(id -u)" = 0 ] && sudo=
command -v apt-get >/dev/null && $sudo apt-get update -qq &&
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    chromium-headless-shell fonts-liberation >/dev/null && exit 0

echo "Chromium is needed for the browser tests: install it so that 'chromium' is on PATH." >&2
exit 1
