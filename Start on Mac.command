#!/bin/sh
# Double-click to install hubmodels, start it and open it in the browser. uv fetches a Python that suits it.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:$PWD/.uv"
# Trust the system's certificates, which include that of a school's proxy. An older uv reads the second name.
export UV_SYSTEM_CERTS=1 UV_NATIVE_TLS=1
if ! command -v uv >/dev/null; then
    curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.uv" sh
fi
if ! uv run --no-project --isolated --managed-python --python 3.12 start.py open; then
    printf 'hubmodels has stopped, for the cause given above. Press Return to close this window.'
    read -r _
    exit 1
fi
