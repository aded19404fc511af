@echo off
rem Double-click to install hubmodels, start it and open it in the browser. uv fetches a Python that suits it.
pushd "%~dp0"
if not exist start.py (
    echo Unpack the zip file first: right-click it, and choose Extract All.
    pause
    exit /b 1
)
set "UV_UNMANAGED_INSTALL=%CD%\.uv"
set "PATH=%PATH%;%CD%\.uv"
rem Trust the system's certificates, which include that of a school's proxy. An older uv reads the second name.
set "UV_SYSTEM_CERTS=1"
set "UV_NATIVE_TLS=1"
where /q uv || powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv run --no-project --isolated --managed-python --python cpython-3.12-windows-x86_64-none start.py open || pause
