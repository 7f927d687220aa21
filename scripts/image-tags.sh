#!/bin/sh
# Prints the image's tags for a git ref: edge for main, the version for a release, and latest for a stable one too.
case "$1" in
  refs/heads/main) echo edge ;;
  refs/tags/v*-*) echo "${1#refs/tags/v}" ;;
  refs/tags/v*) echo "${1#refs/tags/v} latest" ;;
esac
