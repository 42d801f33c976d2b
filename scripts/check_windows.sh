#!/usr/bin/env bash
# Runs the tests marked `portable` on Windows' Python under Wine, against a wheel of this checkout.
# Arguments go to pytest. Tests that are named by their path run whether they are marked or not:
#   scripts/check_windows.sh -k lock -x
#   scripts/check_windows.sh tests/cli/cite/test_append.py
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/.tools/windows

packages=(wine wine64 binutils-mingw-w64-x86-64)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qy --no-install-recommends "${packages[@]}"
fi

# A second run would take away the first one's wheel, and end its wineserver.
mkdir -p "$tools"
exec 9>"$tools/lock"
flock 9

unset DISPLAY WAYLAND_DISPLAY PYTHONDONTWRITEBYTECODE PYTHONHOME PYTHONPATH PYTHONUTF8
export WINEPREFIX=$tools/prefix WINEDEBUG=-all
export LC_ALL=C.UTF-8  # for Wine's file names. Windows' programs still get code page 1252.
# No .NET, browser, menu entries or debugger. NumPy needs functions that Wine's C runtime lacks, so
# Microsoft's is used, which comes with Python.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b'
trap 'wineserver -k || true; wineserver -w' EXIT

# Python cannot start on every kind of stream that Wine may be handed, but it can on pipes.
windows() { : | timeout --foreground 1800 wine "$@" 2>&1 9>&- | cat; }

if [ ! -e "$tools/ready" ]; then
    rm -rf "$tools"/{builder,env,prefix,python}
    python3 -m venv "$tools/builder"
    # From 3.12 on, Python's `platform` makes a WMI query that crashes Wine 8.
    micromamba create -qy -p "$tools/python" --platform win-64 \
        --override-channels -c conda-forge python=3.11
    rm -rf "$tools/python/lib"  # pip, laid out for Linux. Windows cannot tell this from Lib.
    windows wineboot --init
    windows winecfg -v win10
    # Extensions written in Rust take random numbers from a library that Wine 8 lacks.
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$tools/random.def"
    x86_64-w64-mingw32-ld --shared --entry 0 "$tools/random.def" \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    windows "$tools/python/python.exe" -m venv .tools/windows/env
    touch "$tools/ready"
fi

python=("$tools/env/Scripts/python.exe" -P)
install=("${python[@]}" -m pip install -q --disable-pip-version-check --only-binary :all:)
rm -rf "$tools/dist"
"$tools/builder/bin/pip" wheel -q --no-deps --wheel-dir "$tools/dist" .
wheel=$(echo .tools/windows/dist/*.whl)
if ! cmp -s pyproject.toml "$tools/ready"; then
    windows "${python[@]}" -m pip uninstall -qy paperread >/dev/null
    windows "${install[@]}" --no-compile "${wheel}[test]"
    cp pyproject.toml "$tools/ready"
else
    windows "${install[@]}" --no-compile --no-deps --force-reinstall "$wheel"
fi

# Collecting is slow under Wine, so only the files that mention the marker are looked into.
chosen=(-m portable -o "testpaths=$(grep -rlw --include='test_*.py' portable tests | sort | xargs)")
for argument; do
    [[ $argument != tests && $argument != tests/* ]] || chosen=()
done
# Without the checkout on the path, the tests import the wheel.
windows "${python[@]}" -m pytest -o pythonpath= -o cache_dir=.tools/windows/pytest-cache \
    "${chosen[@]}" "$@"
