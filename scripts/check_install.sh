#!/usr/bin/env bash
# Installs the last commit as a user would, from git and as a wheel, and runs the demo elsewhere.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PAPERREAD_HOME=$scratch/library

try_demo() {
    export XDG_CACHE_HOME=$scratch/cache-$1
    env/bin/paperread demo </dev/null | grep 'Pass 3: Reproduce' >/dev/null
    env/bin/paperread demo explain softmax >/dev/null
    env/bin/paperread demo reproduce --solution >/dev/null
    echo "Installed from $1: the demo works."
}

python3 -m venv env
env/bin/pip install -q "git+file://$checkout"
try_demo git
env/bin/pip wheel -q --no-deps --wheel-dir dist "$checkout"
env/bin/pip install -q --no-deps --force-reinstall dist/*.whl
try_demo wheel
