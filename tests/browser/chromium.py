"""Find the machine's Chromium, Chrome or Edge, and start it under Playwright."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

COMMANDS = [
    "chromium-headless-shell",  # needs a third less processor time for a page
    *["chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge"],
]
MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"]
WINDOWS_ROOTS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]


def find_browser():
    """The path of a browser, or None. LIFELAB_BROWSER, if set, names the only one to try."""
    if chosen := os.environ.get("LIFELAB_BROWSER"):
        return shutil.which(chosen)
    roots = filter(None, map(os.environ.get, WINDOWS_ROOTS))
    candidates = [
        *COMMANDS,
        *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MAC_APPS),
        *(str(Path(root, app)) for root in roots for app in WINDOWS_APPS),
    ]
    return next(filter(None, map(shutil.which, candidates)), None) or _playwrights_browser()


def install_browser():
    """Try to download Playwright's own Chromium."""
    if not os.environ.get("LIFELAB_BROWSER"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


def _playwrights_browser():
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


@contextmanager
def chromium():
    path = find_browser()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            browser.close()
