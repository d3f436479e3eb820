# shellcheck shell=bash
# Draws from the files that a page prints, in a scratch folder. Set `page` and `pictures`, then source it.

framewright=$(realpath "$(command -v "${FRAMEWRIGHT:-framewright}")")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir -p "$pictures"
cd "$scratch"

# save_files STEP: the page's named blocks, as they are at the end of that step.
save_files() {
    awk -v last="$1" '
        /^## / && $2 + 0 > last { exit }
        /^```(toml|wgsl)/ { getline; file = $1 ~ /^(#|\/\/)$/ ? $2 : ""; sub(/,/, "", file); next }
        /^```/ { file = "" }
        file { print >file }
    ' "$page"
}
