#!/bin/sh
# Installs a browser where there is none. The suite itself never installs anything.
set -e

# A path that the user gave is theirs to mend, and the suite says what is wrong with it.
[ -n "$IDP_UI_BROWSER_PATH" ] && exit
node -e 'require("./dist/world/stack/browser/find").findBrowser()' 2>/dev/null && exit

if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
  echo "No browser was found, so Debian's chromium-headless-shell is being installed."
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium-headless-shell fonts-dejavu-core >/dev/null
else
  echo "No browser was found, so Playwright's Chromium is being installed."
  npx --no playwright-core install chromium
fi
