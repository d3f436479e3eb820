# shellcheck shell=bash
# What the scripts beside this one and .ci/run need of the machine. Source it; do not run it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Debian's and Ubuntu's names for what is missing, and the same in words.
packages=()
missing=()

say() { printf '%s\n' "$*" >&2; }
die() { say "error: $*"; exit 1; }
has() { command -v "$1" >/dev/null; }
is_linux() { [ "$(uname)" = Linux ]; }

target_folder() (
    cd "$root"
    cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
)

# lack WHAT PACKAGE...
lack() { missing+=("$1"); packages+=("${@:2}"); }

has_library() { PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep -F "$1" >/dev/null; }

# Whether a manifest matches the pattern, in any folder where the Vulkan loader looks.
has_vulkan_manifest() {
    local folder folders
    IFS=: read -ra folders <<<"/etc:/usr/share:/usr/local/share:${XDG_DATA_HOME:-$HOME/.local/share}:${XDG_DATA_DIRS:-}"
    for folder in "${folders[@]}"; do
        compgen -G "$folder/vulkan/$1" >/dev/null && return
    done
    return 1
}

need_rust() {
    local wanted found
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
    has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    has cargo || die "Framewright needs Rust $wanted or later, and cargo is not installed. See https://rustup.rs."
    found=$(cargo --version | cut -d' ' -f2)
    [ "$(printf '%s\n' "$wanted" "$found" | sort -V | sed -n 1p)" = "$wanted" ] ||
        die "Framewright needs Rust $wanted or later, and this is $found. Run 'rustup update stable'."
    ! is_linux || has cc || lack "a linker" gcc libc6-dev
}

# from_conda NAME PACKAGE...: installs programs from conda-forge in the target folder, and puts them on the PATH.
from_conda() {
    local folder
    folder=$(target_folder)/tools/$1
    [ -d "$folder/bin" ] || micromamba create --yes --quiet --prefix "$folder" --channel conda-forge --no-deps "${@:2}" >&2
    PATH=$folder/bin:$PATH
}

# need_targets TARGET...: where rustup cannot add them, conda-forge's Rust stands in, with a target folder of its own.
need_targets() {
    local target lacking=() version=1.96.0
    for target in "$@"; do
        [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || lacking+=("$target")
    done
    if [ ${#lacking[@]} = 0 ] || { has rustup && rustup target add "${lacking[@]}"; }; then return; fi
    has micromamba || die "install Rust's standard library for: ${lacking[*]}"
    say "Using conda-forge's Rust $version instead."
    from_conda rust "rust=$version" \
        rust-std-{"$(rustc --print host-tuple)",wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}="$version"
    CARGO_TARGET_DIR=$(target_folder)/conda-rust
    export CARGO_TARGET_DIR
}

need_mdbook() {
    if has mdbook; then return; fi
    if has micromamba; then
        from_conda mdbook 'mdbook=0.5'
    else
        PATH=$(target_folder)/tools/mdbook/bin:$PATH
        has mdbook || cargo install --locked --root "$(target_folder)/tools/mdbook" mdbook@^0.5
    fi
}

need_node() { has npm || lack "Node.js and npm" npm; }

need_driver() {
    is_linux || return 0
    has_library libvulkan.so.1 || lack "the Vulkan loader" libvulkan1
    [ -n "${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-}" ] || has_vulkan_manifest 'icd.d/*.json' ||
        lack "a Vulkan driver" mesa-vulkan-drivers
}

need_x11_libraries() {
    is_linux || return 0
    has_library libX11-xcb.so.1 || lack libX11-xcb libx11-xcb1
    has_library libXcursor.so.1 || lack libXcursor libxcursor1
    has_library libXi.so.6 || lack libXi libxi6
    has_library libxkbcommon-x11.so.0 || lack libxkbcommon-x11 libxkbcommon-x11-0
}

need_test_tools() {
    is_linux || return 0
    has_vulkan_manifest 'explicit_layer.d/VkLayer_khronos_validation.json' ||
        lack "the Vulkan validation layer" vulkan-validationlayers
    has Xvfb || lack Xvfb xvfb
    has xdotool || lack xdotool xdotool
    has nvim || lack Neovim neovim
    has weston || lack Weston weston
}

install_missing() {
    [ ${#missing[@]} -gt 0 ] || return 0
    say "This machine lacks:"
    printf '  %s\n' "${missing[@]}" >&2
    has apt-get || die "install these and try again. Debian calls them: ${packages[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if [ "$(id -u)" != 0 ]; then
        has sudo || die "as root, run: apt-get install ${packages[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing with apt-get: ${packages[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${packages[@]}" >&2
}
