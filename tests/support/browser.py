"""Checks on a page in Chromium."""

from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """Fail on any finding of axe-core, and on a page that scrolls sideways."""
    findings = [
        f"{violation['id']} ({violation['impact']}): {node['html']}\n{node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        for node in violation["nodes"]
    ]
    assert not findings, "\n\n".join(findings)
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"the page is {width} px wide"
