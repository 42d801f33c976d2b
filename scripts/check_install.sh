#!/usr/bin/env bash
# Installs the last commit as a user would, from git and as a wheel, and runs the demo elsewhere.
# The wheel also does the main job on a real paper, against the corpus's stand-in for the services,
# and serves the browser's tests.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
shared=$checkout/../shared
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

expect() {
    "$@" || { echo "From the wheel, this does not hold: $*" >&2; exit 1; }
}

try_main_job() {
    export XDG_CACHE_HOME=$scratch/cache-job
    local paperread=("$shared/standin" -- env/bin/paperread)
    local held=$PAPERREAD_HOME/papers/1706.03762

    "${paperread[@]}" fetch 1706.03762 >fetched
    expect grep -qF 'Attention Is All You Need' fetched
    expect cmp "$held/paper.pdf" "$shared/papers/1706.03762/paper.pdf"

    echo '@book{mine, title = {Mine}}' | tee before.bib >refs.bib
    "${paperread[@]}" cite --append refs.bib >cited
    expect grep -qxF '\cite{vaswani2017attention}' cited
    expect cmp -n "$(wc -c <before.bib)" before.bib refs.bib
    expect test "$(grep -c '^@.*{vaswani2017attention,$' refs.bib)" = 1

    "${paperread[@]}" plan >planned
    expect test "$(cat planned)" -ef "$held/notes.md"
    expect grep -qF 'Scaled Dot-Product Attention' "$held/notes.md"
    expect grep -qF '\sqrt{d_k}' "$held/notes.md"
    expect compgen -G "$held/*/*.png" >/dev/null
    echo "Installed from wheel: fetch, cite --append and plan work."
}

python3 -m venv env
env/bin/pip install -q "git+file://$checkout"
try_demo git
env/bin/pip wheel -q --no-deps --wheel-dir dist "$checkout"
env/bin/pip install -q --no-deps --force-reinstall dist/*.whl
try_demo wheel

# With the checkout off the path, the tests import the wheel. The corpus's drags need not run twice,
# and the test of the routes needs the checkout's scripts.
env/bin/pip install -q "$(echo dist/*.whl)[test]"
env/bin/pytest -q -n auto -o pythonpath= -p no:cacheprovider "$checkout/tests/web" \
    --ignore "$checkout/tests/web/test_selections.py" --ignore "$checkout/tests/web/test_routes.py"

if [ -n "${WITHOUT_CORPUS:-}" ]; then
    echo "WITHOUT_CORPUS is set, so the main job is not tried."
elif [ -f "$shared/standin" ]; then
    try_main_job
else
    echo "The main job is not tried: it needs the corpus in ../shared." >&2
    [ -z "${CI:-}" ] || exit 1
fi
