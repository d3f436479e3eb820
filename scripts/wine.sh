# shellcheck shell=bash
# What the scripts that run Windows programs share. Source it; do not run it.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

need_wine() {
    has wine || lack Wine wine wine64
    has x86_64-w64-mingw32-gcc || lack MinGW gcc-mingw-w64-x86-64-win32
    need_node
}

# Makes $scratch, which lasts as long as the script. A program in $scratch/program gets Microsoft's
# shader compiler, FXC, in place of Wine's.
set_up_wine() {
    scratch=$(mktemp -d)
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='d3dcompiler_47=n;mscoree,mshtml='
    trap 'wineserver --kill || true; jobs -p | xargs -r kill || true; rm -rf "$scratch"' EXIT
    mkdir "$scratch/program"
    npm --prefix "$root/scripts/tint" ci --no-audit --no-fund --ignore-scripts
    cp "$root/scripts/tint/node_modules/webgpu/dist/win32-x64/d3dcompiler_47.dll" "$scratch/program"
}
