#!/bin/sh
# Double-click this on a Mac. It finds Python 3.11 or later, and runs run.py with it.

stay_open() {
  printf 'Press Return to close this window. '
  read -r _
  exit 1
}

is_new_enough() {
  # Apple's own is too old, and running it only offers to install the developer tools.
  [ "$1" = /usr/bin/python3 ] && [ -d /System/Library ] && return 1
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1 </dev/null
}

case $0 in
  */*) cd "${0%/*}" || stay_open ;;
esac
if [ ! -f run.py ]; then
  echo 'The rest of Shuffle Up is not beside this file.'
  echo 'Move the file back into its folder, and make an alias if you want it elsewhere.'
  stay_open
fi

for name in python3 python3.14 python3.13 python3.12 python3.11 /opt/homebrew/bin/python3 \
  /usr/local/bin/python3 /Library/Frameworks/Python.framework/Versions/3.*/bin/python3; do
  if python=$(command -v "$name") && is_new_enough "$python"; then
    "$python" "$PWD/run.py" "$@" || stay_open
    exit 0
  fi
done

echo 'Shuffle Up needs Python 3.11 or later, and this computer does not have it.'
echo 'Install it from https://www.python.org/downloads/ and then double-click this file again.'
stay_open
