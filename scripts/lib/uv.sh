# shellcheck shell=sh
# Puts uv on PATH, fetching it into .tools where it is missing. The caller sets $root.

tools="${root:?}/.tools"
PATH="$tools/bin:$PATH:$tools/uv/bin"

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

# Through pip, which knows this machine's package mirror and certificates.
fetch_uv() {
    python=$(command -v python3 || command -v python) || return
    # Asked from outside the project, since a pyenv shim would insist on .python-version.
    python=$(cd / && "$python" -c 'import sys; print(sys.executable)') || return
    say "Fetching uv into $tools."
    if ! "$python" -m pip --version >/dev/null 2>&1; then
        "$python" -m venv "$tools/pip" || return
        python="$tools/pip/bin/python"
    fi
    PIP_ROOT_USER_ACTION=ignore PIP_USER=false "$python" -m pip install --quiet \
        --disable-pip-version-check --only-binary :all: --upgrade --target "$tools/uv" uv
}

if ! has uv && ! fetch_uv; then
    say "Could not fetch uv. Install it, or Python 3 with pip, and try again."
    exit 1
fi

# Any supported Python that is here already beats downloading the one in .python-version.
if ! uv python find --project "$root" >/dev/null 2>&1 &&
    found=$(cd / && uv python find --project "$root" '>=3.11' 2>/dev/null); then
    export UV_PYTHON="$found"
fi
