"""JupyterLab on loopback, with folders of its own, and the steps to run a notebook in it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import nbformat

from tests.support import ROOT

_START_SECONDS = 180
_KERNEL_IS_READY = """() => {
  const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
  const kernel = context?.isReady && context.session?.kernel;
  return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}


def own_kernel(folder):
    """Makes this interpreter the kernel `python3` for whoever has `folder` as JUPYTER_PATH."""
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    _write(
        folder / "kernels/python3/kernel.json",
        {"argv": argv, "language": "python", "display_name": "Python 3"},
    )


@contextmanager
def jupyter_lab(folder):
    """Yields a function that gives the address of a notebook in `folder`."""
    home, token = folder / ".jupyter", secrets.token_hex()
    own_kernel(home)
    no_build = {"page_config_data": {"buildCheck": False, "buildAvailable": False}}
    _write(
        home / "CONFIG/jupyter_server_config.json", {"ServerApp": {"tornado_settings": no_build}}
    )
    for name, values in _SETTINGS.items():
        _write(home / f"settings/@jupyterlab/{name}.jupyterlab-settings", values)
    environment = os.environ | {
        **{f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA", "RUNTIME")},
        "JUPYTER_PATH": str(home),
        "JUPYTER_TOKEN": token,
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
        "PYTHONPATH": str(ROOT),
    }
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={folder}"),
        *("--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.expose_app_in_browser=True",
        "--LanguageServerManager.autodetect=False",
    ]
    log = home / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        port = _port(server, home / "RUNTIME", log)
        yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?token={token}&reset"
    finally:
        server.terminate()  # It stops its kernels first.
        with suppress(subprocess.TimeoutExpired):
            server.wait(60)
        server.kill()
        server.wait()


def write_notebook(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function(_KERNEL_IS_READY)
    page.evaluate("async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft(); }")


def run_cell(page, number):
    cell = page.locator(".jp-CodeCell").nth(number)
    cell.locator(".jp-InputPrompt").click()
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
    return cell.locator(".jp-OutputArea")


def _port(server, runtime, log):
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text():
            return json.loads(next(runtime.glob("jpserver-*.json")).read_text())["port"]
        time.sleep(0.2)
    raise AssertionError(f"JupyterLab did not start:\n{log.read_text()}")


def _write(path, values):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(values))
