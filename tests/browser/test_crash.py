"""The browser is killed, and what was shown as saved is there when it starts again."""

import os
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from browser.keeping import (
    MARK,
    begin_labelling,
    expect_labels,
    rows_to_label,
    save_packet,
    start_packet,
    visit,
    with_key,
)
from browser.labelling import card, press
from browser.serving import serving
from browser.using import (
    answer_dialog,
    box,
    button,
    expect_saved,
    go,
    large_sources,
    open_file,
    storage,
)
from browser.watched import CHROMIUM_FLAGS
from pack.tools import find_browser


class Profile:
    def __init__(self, browser_type, folder):
        self._launch = lambda: browser_type.launch_persistent_context(
            folder, executable_path=find_browser(), args=CHROMIUM_FLAGS
        )
        self.context = self._launch()

    def restart(self):
        self.context.close()
        self.context = self._launch()

    def crash(self):
        session = self.context.browser.new_browser_cdp_session()
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        (main,) = [one["id"] for one in processes if one["type"] == "browser"]
        # Playwright starts it as the leader of a group, which holds its other processes.
        assert os.getpgid(main) == main != os.getpgrp()
        with self.context.expect_event("close"):
            os.killpg(main, signal.SIGKILL)
        with suppress(Error):
            self.context.close()
        self.context = self._launch()


@pytest.fixture
def profile(browser, tmp_path):
    started = Profile(browser.browser_type, tmp_path / "profile")
    yield started
    started.context.close()


def label(page, count):
    for _ in range(count):
        press(page, "y")
    expect(page.get_by_text("Every label is saved.")).to_be_visible()


def test_a_copy_and_a_packet_lose_no_label_and_a_newer_copy_opens_the_work(
    profile, built_file, tmp_path
):
    copy = with_key(built_file, tmp_path / "judgewise.html", "1")
    page = visit(profile.context, copy)
    begin_labelling(page)
    label(page, 2)
    path = save_packet(page, tmp_path / "packet.html")
    button(page, "Label rows").click()
    # So large a workspace saves its further labels in a journal.
    page.get_by_role("textbox", name="Note").fill("Long. " * 9000)
    card(page).focus()
    label(page, 10)
    assert any("journal" in name for name in storage(page))
    label(start_packet(visit(profile.context, path)), 2)
    profile.crash()

    expect(visit(profile.context, path).get_by_text("You have labelled 2 of 2")).to_be_visible()
    page = visit(profile.context, copy)
    expect_labels(page, 12)
    label(page, 1)
    profile.restart()

    page = visit(profile.context, with_key(built_file, tmp_path / "judgewise (1).html", "1"))
    expect_labels(page, 13)
    expect(card(page)).to_contain_text(MARK)


def test_a_hosted_page_comes_back_with_the_newer_work_and_without_the_deleted(profile, built_file):
    def open_host(fragment=""):
        page = profile.context.new_page()
        page.goto(f"{server.address}/{fragment}")
        return page

    with serving({"/": built_file.read_bytes()}) as server:
        page = open_host("#workspaces")
        box(page, "Name").fill("Doomed")
        button(page, "New workspace").click()
        open_file(page, "first.csv", rows_to_label(50, 700).replace("Question", "Riddle"))
        expect(page.get_by_role("main")).to_contain_text("no human labels yet")
        expect_saved(page)
        # Now localStorage is on disk, with a state that the crash would bring back.
        profile.restart()

        page = open_host("#workspaces")
        button(page, "Delete Doomed").click()
        answer_dialog(page, "Delete")
        go(page, "Check a judge")
        go(page, "Data")
        button(page, "Remove first.csv").click()
        button(page, "Keep it this way").click()
        assert large_sources(page) == 0
        begin_labelling(page)
        label(page, 3)
        profile.crash()

        page = open_host()
        expect_labels(page, 3)
        expect(card(page)).to_contain_text(MARK)
        go(page, "Workspaces")
        expect(page.get_by_text("There is no other workspace")).to_be_visible()
