"""The main paths in Firefox and WebKitGTK. Run it with `python3 build.py test --engines`."""

import base64
import json
import os
import shutil
import subprocess
from itertools import permutations
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browser.keeping import EVERYTHING_STORED, MARK, rows_to_label
from browser.using import many_rows, without_key
from pack.tools import geckodriver

LABELS = "human,judge,note\npass,pass,\nfail,pass,a marker\nfail,fail,\npass,pass,\n"

# WebKit's driver drops the line breaks from what it types.
PASTE = 'arguments[0].focus(); document.execCommand("insertText", false, arguments[1]);'

# WebKit's driver cannot download, so a file is caught on its way to the browser.
CATCH_DOWNLOAD = """
window.caught = null;
URL.createObjectURL = (blob) => {
  const reader = new FileReader();
  reader.onload = () => { window.caught = reader.result.split(",")[1]; };
  reader.readAsDataURL(blob);
  return "";
};
HTMLAnchorElement.prototype.click = () => {};
"""


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    # Firefox's default, which its driver turns off. It gives each file a storage of its own.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(options, webdriver.FirefoxService(geckodriver()))


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    environment = {**os.environ, "DISPLAY": display}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options=options, service=service)


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture(params=["firefox", "webkit"])
def driver(request, display, tmp_path):
    with firefox(tmp_path) if request.param == "firefox" else webkit(display) as started:
        yield started


def until(driver, condition):
    wait = WebDriverWait(driver, 120, 0.1, ignored_exceptions=[StaleElementReferenceException])
    return wait.until(lambda _: condition())


def named(driver, selector, name):
    def find():
        found = driver.find_elements(By.CSS_SELECTOR, selector)
        return next((element for element in found if name in element.accessible_name), None)

    return until(driver, find)


def wait_for_answer(driver, figure="3 of 4"):
    until(driver, lambda: figure in named(driver, "section, [role=region]", "Results").text)


def wait_for_text(driver, text):
    until(driver, lambda: text in driver.find_element(By.TAG_NAME, "body").text)


def test_a_doubtful_paste_is_shown_and_confirmed(driver, built_file):
    driver.get(built_file.as_uri())
    driver.execute_script(PASTE, named(driver, "textarea", "Labels"), LABELS.replace("human", "x"))
    named(driver, "button", "Check agreement").click()
    until(driver, lambda: "“judge” against “x”" in named(driver, "section", "Reading").text)
    named(driver, "button:enabled", "Use this reading").click()
    wait_for_answer(driver)


def test_systems_are_ranked_from_pairs(driver, built_file, tmp_path):
    # For people and the judge alike, each beats those after it in nine pairs of ten.
    systems = ["oak", "pine", "willow"]
    lines = ["model_a,model_b,human,judge"]
    for a, b in permutations(systems, 2):
        winners = ["AB"[(a > b) != (n == 0)] for n in range(10)] * 4
        lines += [f"{a},{b},{winner},{winner}" for winner in winners]
    path = tmp_path / "pairs.csv"
    path.write_text("\n".join(lines))
    driver.get(built_file.as_uri())
    named(driver, "input[type=file]", "Open a file").send_keys(str(path))
    named(driver, "nav a", "Systems").click()

    def ranked():
        names = driver.find_elements(By.CSS_SELECTOR, ".leaderboard tbody .name")
        return [name.text for name in names]

    assert until(driver, ranked) == systems


def downloaded(driver, name):
    driver.execute_script(CATCH_DOWNLOAD)
    named(driver, "button", name).click()
    return base64.b64decode(until(driver, lambda: driver.execute_script("return window.caught")))


def open_lasting(driver, built_file, folder):
    """Open a file that keeps work, and return its address. In Firefox the built file does."""
    driver.get(built_file.as_uri())
    if driver.name == "firefox":
        return built_file.as_uri()
    copy = folder / "judgewise.html"
    copy.write_bytes(downloaded(driver, "Keep my work"))
    driver.get(copy.as_uri())
    return copy.as_uri()


def test_paste_answer_refresh_and_save_a_copy(driver, built_file, tmp_path):
    driver.get(built_file.as_uri())
    driver.execute_script(PASTE, named(driver, "textarea", "Labels"), LABELS)
    named(driver, "button", "Check agreement").click()
    wait_for_answer(driver)

    driver.refresh()
    wait_for_answer(driver)
    named(driver, "button", "Paste or examples").click()
    assert named(driver, "textarea", "Labels").get_property("value") == LABELS

    built = built_file.read_bytes()
    if driver.name == "firefox":
        named(driver, "button", "Save a copy").click()
        until(
            driver,
            lambda: any(path.stat().st_size > len(built) for path in tmp_path.glob("*.html")),
        )
        copy = next(tmp_path.glob("*.html")).read_bytes()
    else:
        copy = downloaded(driver, "Save a copy")
    assert without_key(copy) == built


def test_a_large_file_is_read_from_the_disk_and_outlasts_it(driver, built_file, tmp_path):
    path = tmp_path / "large.csv"
    path.write_text(many_rows(3000))
    open_lasting(driver, built_file, tmp_path)
    named(driver, "input[type=file]", "Open a file").send_keys(str(path))
    wait_for_answer(driver, "9,000 of 12,000")
    wait_for_text(driver, "Your work is saved in this browser.")

    path.unlink()
    driver.refresh()
    wait_for_answer(driver, "9,000 of 12,000")


def wait_for_row(driver, text):
    until(driver, lambda: text in driver.find_element(By.CSS_SELECTOR, "[aria-label=Row]").text)


def press(driver, keys):
    ActionChains(driver).send_keys(keys).perform()


def test_traces_are_read_labelled_judged_and_reviewed_by_keys(driver, built_file, tmp_path):
    def trace(n):
        asked = {"role": "user", "content": f"Where is order {n}?"}
        return {"id": f"t{n}", "messages": [asked, {"role": "assistant", "content": "**Gone**"}]}

    path = tmp_path / "traces.jsonl"
    path.write_text("\n".join(json.dumps(trace(n)) for n in range(4)))
    driver.get(built_file.as_uri())
    named(driver, "input[type=file]", "Open a file").send_keys(str(path))
    named(driver, "a", "Read the rows").click()
    wait_for_row(driver, "Where is order 0?")
    assert driver.find_element(By.CSS_SELECTOR, ".turn strong").text == "Gone"

    named(driver, "nav a", "Label").click()
    named(driver, "button", "Start labelling").click()
    seen = set()
    for _ in range(4):
        seen.add(until(driver, lambda: next(iter(questions_to_label(driver) - seen), None)))
        press(driver, "n")
    named(driver, "nav a", "Answer").click()
    verdicts = "id,verdict\nt0,pass\nt1,fail\nt2,pass\nt3,pass\n"
    driver.execute_script(PASTE, named(driver, "textarea", "New verdicts"), verdicts)
    named(driver, "button", "Add these verdicts").click()
    wait_for_answer(driver, "1 of 4")

    named(driver, "nav a", "Rows").click()
    wait_for_row(driver, "1 of 3")
    press(driver, "1j2")
    wait_for_row(driver, "then corrected")
    driver.back()
    wait_for_answer(driver, "2 of 4")
    driver.forward()
    wait_for_row(driver, "1 of 2")
    press(driver, "j")
    wait_for_row(driver, "Where is order 3?")
    driver.refresh()
    wait_for_row(driver, "Where is order 3?")


def questions_to_label(driver):
    turns = driver.find_elements(By.CSS_SELECTOR, "[aria-label='Row to label'] .turn.asks")
    return {turn.text for turn in turns}


def label_two(driver):
    shown = ""
    for _ in range(2):
        shown = until(driver, lambda last=shown: (now := row_to_label(driver)) != last and now)
        press(driver, "y")
    wait_for_text(driver, "Every label is saved.")


def row_to_label(driver):
    text = named(driver, "section", "Row to label").text
    return text if MARK in text else ""


def test_labels_on_the_page_and_in_a_packet_are_private_and_outlast_local_storage(
    driver, built_file, tmp_path
):
    rows, packet, another = (tmp_path / name for name in ("rows.csv", "packet.html", "other.html"))
    rows.write_text(rows_to_label(40, 600))
    another.write_text("<!doctype html><title>Another file</title>")
    address = open_lasting(driver, built_file, tmp_path)
    named(driver, "input[type=file]", "Open a file").send_keys(str(rows))
    named(driver, "nav a", "Label").click()
    named(driver, "button", "Start labelling").click()
    label_two(driver)
    named(driver, "button", "With a colleague").click()
    packet.write_bytes(downloaded(driver, "Download a packet"))

    driver.get(packet.as_uri())
    named(driver, "input", "Your name").send_keys(MARK)
    named(driver, "button", "Start labelling").click()
    label_two(driver)
    driver.get(another.as_uri())
    assert MARK not in driver.execute_script(f"return ({EVERYTHING_STORED})()")

    for page in (packet.as_uri(), f"{address}#check/label"):
        driver.get(page)
        wait_for_text(driver, "Every label is saved.")
        # As a crash leaves it.
        driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        driver.refresh()
        named(driver, "button", "Your labels").click()
        until(
            driver,
            lambda: (
                len(named(driver, "ul, ol", "Your labels").find_elements(By.TAG_NAME, "li")) == 2
            ),
        )
    named(driver, "a", "Workspaces").click()
    wait_for_text(driver, "moved or renamed" if driver.name == "firefox" else "after seven days")


def test_the_other_tools_answer(driver, built_file):
    driver.get(f"{built_file.as_uri()}#verdict")
    named(driver, "input", "Hype score").send_keys("8")
    wait_for_answer(driver, "Mostly Human")

    named(driver, "a", "AI stance score").click()
    named(driver, "button", "Paste subjects").click()
    subjects = "name,lawsuit,uses\nAda,true,\nBo,,true"
    driver.execute_script(PASTE, named(driver, "textarea", "Subjects"), subjects)
    named(driver, "button", "Score these subjects").click()
    wait_for_text(driver, "2 subjects: 1 against and 1 for.")

    named(driver, "a", "Write a judge prompt").click()
    named(driver, "textarea", "What does the system").send_keys("It answers customers.")
    named(driver, "textarea, input", "Condition 1").send_keys("It names a day.")
    until(driver, lambda: "It names a day." in named(driver, "[role=group]", "prompt's text").text)
