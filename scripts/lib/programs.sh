# shellcheck shell=sh
# Finds or gets the programs that tests and checks use. Each get_ function fails if it cannot.
# What can be kept in .tools is, so that no system service starts. Comes after uv.sh.

PATH="$PATH:/usr/sbin:/usr/local/sbin"
mkdir -p "${tools:?}/bin"

# link PATH [LIBRARIES]: puts a program on PATH under its own name.
link() {
    wrapper="$tools/bin/${1##*/}"
    printf '#!/bin/sh\n%sexec "%s" "$@"\n' "${2:+LD_LIBRARY_PATH=\"$2\" }" "$1" >"$wrapper"
    chmod +x "$wrapper"
    hash -r
}

# apt with its own package lists, which needs no root.
local_apt() {
    apt-get -qq -o Dir::State::Lists="$tools/apt/lists" -o Dir::Cache="$tools/apt" \
        -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
}

# from_debian "PACKAGES" PROGRAM...: unpacks packages, and those that they lack here.
from_debian() {
    has apt-get || return
    say "Unpacking Debian's $1 into $tools."
    mkdir -p "$tools/apt/lists/partial" "$tools/apt/archives/partial" "$tools/debian"
    local_apt update >/dev/null || return
    # shellcheck disable=SC2086
    local_apt install --download-only --reinstall --no-install-recommends $1 || return
    for package in "$tools"/apt/archives/*.deb; do
        dpkg-deb --extract "$package" "$tools/debian" && rm "$package" || return
    done
    libraries=$(find "$tools/debian" -type d -path '*/lib/*-linux-*' -prune | paste -sd: -)
    shift
    for program; do
        link "$(find "$tools/debian" -path "*bin/$program" | head -n 1)" "$libraries"
    done
}

# from_conda PACKAGE PROGRAM...
from_conda() {
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return
    say "Installing conda-forge's $1 into $tools."
    prefix="$tools/conda/$1"
    "$conda" create -q -y -p "$prefix" --override-channels -c conda-forge "$1" >/dev/null || return
    shift
    for program; do link "$prefix/bin/$program"; done
}

from_homebrew() {
    has brew && brew install "$1"
}

# install_as_root PACKAGE...: for those that cannot run from another folder.
install_as_root() {
    has apt-get && [ "$(id -u)" = 0 ] || return
    say "Installing Debian's $*."
    apt-get -qq update &&
        DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@" >/dev/null
}

redis_is_recent() {
    redis-server --version 2>/dev/null | grep -Eq 'v=([7-9]|[1-9][0-9])\.'
}

get_redis() {
    set -- redis-server redis-sentinel redis-cli
    { redis_is_recent && has redis-sentinel; } ||
        { from_debian "redis-server redis-sentinel redis-tools" "$@" && redis_is_recent; } ||
        from_conda redis-server "$@" ||
        from_homebrew redis ||
        redis_is_recent
}

# get_plain NAME: for a program whose package has its name everywhere.
get_plain() {
    has "$1" || from_debian "$1" "$1" || from_conda "$1" "$1" || from_homebrew "$1"
}

# Later releases of Debian give it a package of its own.
get_promtool() {
    has promtool || from_debian promtool promtool 2>/dev/null || from_debian prometheus promtool ||
        from_conda prometheus promtool || from_homebrew prometheus
}

get_systemd() {
    has systemd-analyze || install_as_root systemd
}

find_chromium() {
    for COSWEEP_CHROMIUM in "${COSWEEP_CHROMIUM:-}" chromium google-chrome chromium-browser \
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" "$@"; do
        # Ubuntu's chromium-browser may be a stub, so being there is not enough.
        if "$COSWEEP_CHROMIUM" --version >/dev/null 2>&1; then
            COSWEEP_CHROMIUM=$(command -v "$COSWEEP_CHROMIUM")
            export COSWEEP_CHROMIUM
            return
        fi
    done
    unset COSWEEP_CHROMIUM
    return 1
}

playwrights_chromium() {
    uv run --no-sync playwright install --no-shell chromium >&2 && uv run --no-sync python -c '
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)'
}

get_chromium() {
    find_chromium ||
        { install_as_root chromium && find_chromium; } ||
        find_chromium "$(playwrights_chromium)"
}

has_font() {
    find "$tools/debian/usr/share/fonts" /usr/share/fonts -name "$1" 2>/dev/null | grep -q .
}

# Those that tests/support/fonts.py chooses from. Only Linux's browsers can be told their fonts.
get_fonts() {
    [ "$(uname)" = Linux ] || return 0
    set --
    has_font DejaVuSans.ttf || set -- "$@" fonts-dejavu-core
    has_font NotoSansCJK-Regular.ttc || set -- "$@" fonts-noto-cjk
    has_font NotoColorEmoji.ttf || set -- "$@" fonts-noto-color-emoji
    has_font Inter-Regular.otf || set -- "$@" fonts-inter
    [ $# = 0 ] || from_debian "$*"
}

# Debian has no geckodriver.
get_firefox() {
    { has firefox-esr || has firefox || install_as_root firefox-esr; } &&
        { has geckodriver || from_conda geckodriver geckodriver || from_homebrew geckodriver; }
}

get_webkit() {
    { has WebKitWebDriver && has Xvfb && has xdotool; } ||
        install_as_root webkit2gtk-driver xvfb xdotool
}

# axe-core, Biome and tsc. A package.json at the top would make buildpacks take this for a Node app.
get_node_modules() {
    if has npm || from_conda nodejs node npm npx || from_homebrew node || install_as_root npm; then
        set -- "${root:?}/scripts/node"
        cmp -s "$1/package-lock.json" "$1/node_modules/.installed-from" && return
        (cd "$1" && npm ci --no-audit --no-fund --loglevel error) &&
            cp "$1/package-lock.json" "$1/node_modules/.installed-from"
    else
        return 1
    fi
}
