"""What a user does on the page, and made-up rows to do it with."""

import io
import json
import re
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from browser.watched import PATIENCE_MS

# They agree on 3 of the 4.
FOUR_ROWS = "human,judge,note\npass,pass,a\nfail,pass,b\nfail,fail,c\npass,pass,d\n"

# Between hold(page) and release(page), nothing that the page sends reaches Python.
HOLDABLE = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (window.held) window.held.push({ message, send: () => post.call(this, message) });
    else post.call(this, message);
  };
}"""


def hold(page):
    page.evaluate("window.held = []")


def wait_for_held_call(page):
    page.evaluate("""async () => {
      while (!held.some(({ message }) => message.kind === "call"))
        await new Promise(requestAnimationFrame);
    }""")


def release(page):
    page.evaluate("() => { for (const { send } of held) send(); window.held = null; }")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def box(within, name="Labels"):
    return within.get_by_role("textbox", name=name, exact=True)


def select(within, name):
    return within.get_by_role("combobox", name=name, exact=True)


def results(page):
    """The answer once Python has given it. The kept one would hide a source that was lost."""
    return any_results(page).and_(page.locator(":not(.last-answer)"))


def any_results(page):
    return page.get_by_role("region", name="Results")


def alert(page):
    return page.get_by_role("alert")


def go(page, link):
    page.get_by_role("link", name=link, exact=True).first.click()


def tick(control, on=True):
    """Playwright's check() fails unless the control changes at once, and ours may do so later."""
    expect(control).to_be_checked(checked=not on)
    control.click()
    expect(control).to_be_checked(checked=on)


def answer_dialog(page, name):
    button(page.get_by_role("dialog"), name).click()


def open_box(page):
    """The box for rows, which is folded away once there are some."""
    folded = page.get_by_role("button", name="Paste or examples", expanded=False)
    expect(box(page).or_(folded)).to_be_visible()
    if folded.count():
        folded.click()
    return box(page)


def fill_lines(target, text):
    """Playwright's fill() types a line at a time, which takes seconds for a thousand."""
    target.focus()
    target.evaluate(
        """(target, text) => {
          target.value = text;
          target.dispatchEvent(new InputEvent("input", { bubbles: true }));
        }""",
        text,
    )


def check(page, text):
    fill_lines(open_box(page), text)
    button(page, "Check agreement").click()


def load_example(page, name="Load the support bot example"):
    open_box(page)
    button(page, name).click()


def row(page):
    """The open row in Rows, once it is all there."""
    opened = page.get_by_role("region", name="Row", exact=True)
    expect(opened).to_have_attribute("aria-busy", "false")
    return opened


def mark_first_disagreement(page, mark="My label was wrong"):
    """Review it in Rows, and go back to the answer."""
    go(page, "Rows")
    button(row(page), mark).click()
    go(page, "Answer")


def open_file(page, name, content, control="Open a file"):
    data = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label(control, exact=True).set_input_files(file)


def drop(target, name, text):
    """Whether the page took the file. If it did not, a browser would leave the page for it."""
    return target.evaluate(
        """(target, [name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          const options = { dataTransfer, bubbles: true, cancelable: true };
          target.dispatchEvent(new DragEvent("dragover", options));
          return !target.dispatchEvent(new DragEvent("drop", options));
        }""",
        [name, text],
    )


def paste(target, text, html=None):
    """Paste from the real clipboard, in place of all that the box holds."""
    target.evaluate(
        """(_, kinds) => addEventListener("copy", (event) => {
          for (const kind of Object.entries(kinds)) event.clipboardData.setData(...kind);
          event.preventDefault();
        }, { once: true })""",
        {"text/plain": text, **({"text/html": html} if html else {})},
    )
    target.press("ControlOrMeta+a")
    target.press("ControlOrMeta+c")
    target.press("ControlOrMeta+v")


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).first.click()
    return Path(download.value.path()).read_bytes()


def unzipped(saved):
    """The files in a workspace file, by their paths."""
    with zipfile.ZipFile(io.BytesIO(saved)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def zipped(files):
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return made.getvalue()


def erase(page):
    button(page, "Erase everything").click()
    answer_dialog(page, "Erase")
    expect(page.get_by_role("status")).to_have_text("Everything is erased.")


def expect_saved(page):
    expect(page.get_by_role("contentinfo")).to_contain_text("Your work is saved in this browser.")


def refresh_was_questioned(page):
    asked = []

    def agree(dialog):
        asked.append(dialog.type)
        dialog.accept()

    page.on("dialog", agree)
    page.reload()
    page.remove_listener("dialog", agree)
    return asked == ["beforeunload"]


def would_question_a_refresh(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def storage(page):
    return page.evaluate("({ ...localStorage })")


def stored_workspace(page):
    held = storage(page)
    workspace = json.loads(held[f"judgewise:workspace:{held['judgewise:current']}"])
    workspace.pop("saved", None)
    return workspace


def without_key(copy):
    """A saved copy's bytes, less the one key that it must hold."""
    rest, keys = re.subn(rb'<meta name="judgewise-key" content="[0-9a-f]{80}">', b"", copy)
    assert keys == 1
    return rest


def large_sources(page):
    """How many sources IndexedDB holds, once the page has finished saving."""
    expect(page.get_by_role("contentinfo")).not_to_contain_text("Saving…")
    return sum(not name.startswith("answer:") for name in stored_names(page))


def kept_answers(page):
    return sum(name.startswith("answer:") for name in stored_names(page))


def wait_for_kept_answer(page, count=1):
    for _ in range(PATIENCE_MS // 50):
        if kept_answers(page) == count:
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"Storage does not hold {count} last answers.")


def stored_names(page):
    """The names of the sources and last answers in IndexedDB."""
    return page.evaluate("""async () => {
      const done = (request) => new Promise((resolve) => {
        request.onsuccess = () => resolve(request.result);
      });
      const names = (await indexedDB.databases()).map(({ name }) => name);
      if (!names.includes("judgewise:sources")) return [];
      const database = await done(indexedDB.open("judgewise:sources"));
      const keys = await done(database.transaction("sources").objectStore("sources").getAllKeys());
      database.close();
      return keys;
    }""")


def many_rows(fours):
    """FOUR_ROWS again and again. From 3,000 times it is too large for localStorage's share."""
    header, *rows = FOUR_ROWS.splitlines()
    return header + "\n" + "".join(f"{row} long enough to count\n" for row in rows) * fours


def reading(page):
    """The Reading screen, once it shows the latest choice."""
    shown = page.get_by_role("region", name="Reading", exact=True)
    expect(shown).to_have_attribute("aria-busy", "false")
    return shown


def confirm(page, **sides):
    """Use the reading that is proposed, or the one with these columns as `human` and `judge`."""
    for side, column in sides.items():
        label = {"human": "Human label", "judge": "Judge's verdict"}[side]
        select(reading(page), label).select_option(label=column)
    button(page, "Use this reading").click()
    expect(button(page, "Use this reading")).to_be_hidden()
