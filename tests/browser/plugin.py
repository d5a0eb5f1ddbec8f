"""Hooks for the browser tests that must also reach the process that controls xdist."""

NO_BROWSER = "NO BROWSER: install Chromium, Chrome or Edge, or set LIFELAB_BROWSER to its path"


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(NO_BROWSER in str(report.longrepr) for report in skipped):
        terminalreporter.write_sep("!", f"{count} BROWSER TESTS DID NOT RUN", red=True, bold=True)
        terminalreporter.write_line(NO_BROWSER, red=True, bold=True)
