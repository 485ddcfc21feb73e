"""A real JupyterLab on loopback, driven in Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
QUIET += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextlib.contextmanager
def chromium(width=1280, height=900):
    if not (path := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(120_000)
        yield page
        browser.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for_port(port, process):
    for _ in range(1200):
        assert process.poll() is None, "the server stopped"
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise TimeoutError(port)


@contextlib.contextmanager
def server(folder, dark=False):
    """Yields the address and token of a JupyterLab in `folder`, with a home folder of its own."""
    port, token = free_port(), secrets.token_hex(8)
    theme = {"apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"}}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for name, values in (SETTINGS | theme).items():
            path = Path(home, f".jupyter/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += [f"--port={port}", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
        command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
        search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"HOME": home, "PATH": search_path}
        process = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
        try:
            wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}", token
        finally:
            process.terminate()
            process.wait()


class Lab:
    def __init__(self, page, address, token):
        self.page, self.address = page, address
        page.goto(f"{address}/lab?token={token}")
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored")
        page.evaluate("jupyterapp.shell.collapseLeft()")

    @property
    def notebook(self):
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def open(self, path):
        self.command("docmanager:open", path=str(path))
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )

    def close(self):
        """Close the notebook unsaved, and stop its kernel."""
        self.page.evaluate(
            """async () => { const panel = jupyterapp.shell.currentWidget;
                await panel.sessionContext.shutdown(); panel.dispose() }"""
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """![...document.querySelectorAll('.jp-OutputArea-output')]
                .some(output => output.innerText.startsWith('Loading widget'))"""
        )

    def cell(self, text):
        """The first code cell whose source holds `text`, scrolled into view."""
        cell = self.notebook.locator(".jp-Cell").nth(self._index(text))
        cell.scroll_into_view_if_needed()
        return cell

    def retype(self, text, source):
        """Type `source` over the first code cell that holds `text`, and run it."""
        self.cell(text).locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(source)
        self.command("notebook:run-cell")

    def errors(self):
        failures = (
            "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"
        )
        return self.notebook.locator(failures).all_inner_texts()

    def _index(self, text):
        index = self.page.evaluate(
            """text => jupyterapp.shell.currentWidget.content.widgets.findIndex(
                cell => cell.model.type === 'code' && cell.model.sharedModel.source.includes(text))
            """,
            text,
        )
        assert index >= 0, f"no code cell holds {text!r}"
        return index


@contextlib.contextmanager
def jupyterlab(folder, width=1280, height=900, dark=False):
    with server(folder, dark) as (address, token), chromium(width, height) as page:
        yield Lab(page, address, token)
