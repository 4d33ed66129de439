# Installs packaging/environment.yml into the user's cache. `./run` sources this file.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/raystage
# Named by content, so that checkouts share one toolchain and a changed list gets a new one.
toolchain=$cache/toolchain-$(grep -v '^ *#' "$root/packaging/environment.yml" | sha256sum | cut -c1-12)

micromamba_version=2.4.0-1
micromamba_release=${RAYSTAGE_MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_version}

say() { printf 'raystage: %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }

download() {
    if command -v curl >/dev/null; then
        curl --fail --location --progress-bar --output "$2" "$1"
    elif command -v wget >/dev/null; then
        wget --output-document "$2" "$1"
    else
        fail "set-up needs curl, wget, micromamba, mamba or conda on PATH"
    fi || fail "cannot download $1"
}

fetch_micromamba() {
    local target=$1 address=$micromamba_release/micromamba-linux-64 published
    say "fetching micromamba $micromamba_version"
    download "$address" "$target.part"
    download "$address.sha256" "$target.sha256"
    published=$(cut -c1-64 "$target.sha256")
    rm "$target.sha256"
    if [[ $(sha256sum <"$target.part" | cut -c1-64) != "$published" ]]; then
        rm "$target.part"
        fail "$address does not match its published checksum"
    fi
    chmod +x "$target.part"
    mv "$target.part" "$target"
}

find_installer() {
    installer=$(command -v micromamba || command -v mamba || command -v conda) && return
    installer=$cache/micromamba-$micromamba_version
    [[ -x $installer ]] || fetch_micromamba "$installer"
}

install_toolchain() (
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "Raystage builds on Linux x86_64, and this is $(uname -sm)"
    mkdir -p "$cache"
    exec 9>"$cache/lock"
    flock --nonblock 9 || { say "waiting for another set-up to finish"; flock 9; }
    [[ -e $toolchain/.complete ]] && exit
    find_installer
    say "installing the compiler and libraries into $toolchain (once, about 4.5 GB)"
    rm -rf "$toolchain" # what an interrupted set-up left
    # The installers keep registries and caches under HOME, so they get one in our cache, with the user's settings.
    mkdir -p "$cache/installer"
    for settings in .condarc .mambarc .netrc; do
        [[ ! -e $HOME/$settings ]] || ln -sf "$HOME/$settings" "$cache/installer/$settings"
    done
    export HOME=$cache/installer XDG_CACHE_HOME=$cache/installer/.cache
    export MAMBA_ROOT_PREFIX=$HOME CONDA_PKGS_DIRS=$HOME/pkgs MAMBA_ALWAYS_YES=true CONDA_ALWAYS_YES=true
    "$installer" env create --prefix "$toolchain" --file "$root/packaging/environment.yml" >&2 ||
        fail "installing the dependencies failed; run the same command again to retry"
    touch "$toolchain/.complete"
)

ensure_toolchain() { [[ -e $toolchain/.complete ]] || install_toolchain; }
