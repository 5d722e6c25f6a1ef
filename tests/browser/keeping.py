"""Copies with a key, packets, and what another file on the disk can see of their work."""

from playwright.sync_api import expect

from browser.labelling import start_labelling
from browser.using import box, button, downloaded, go, open_file
from browser.warm import new_tab

MARK = "zq7marker"

# Everything in the three storages as text, and whatever base64 in it stands for.
EVERYTHING_STORED = """async () => {
  const done = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const texts = async (value) => {
    if (value instanceof Blob || value instanceof ArrayBuffer) return new Blob([value]).text();
    if (typeof value !== "object" || !value) return String(value);
    return (await Promise.all(Object.entries(value).flat().map(texts))).join(" ");
  };
  const found = [{ ...localStorage }, { ...sessionStorage }, await navigator.locks.query()];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      const all = database.transaction(store).objectStore(store);
      found.push(name, await Promise.all([done(all.getAllKeys()), done(all.getAll())]));
    }
    database.close();
  }
  const text = await texts(found);
  const encoded = text.match(/[A-Za-z0-9+/]{100,}/g) ?? [];
  return text + encoded.map((run) => atob(run.slice(0, run.length - run.length % 4))).join(" ");
}"""


def rows_to_label(count, padding=0):
    """With 600 letters of padding, 40 of them are too large for localStorage's share."""
    lines = (f"r{n},Question {n}? {MARK} {'x' * padding},pass\n" for n in range(count))
    return "id,question,judge\n" + "".join(lines)


def begin_labelling(page, count=40, padding=600):
    open_file(page, f"{MARK}.csv", rows_to_label(count, padding))
    start_labelling(page)


def expect_labels(page, count):
    go(page, "Label")
    expect(button(page, f"Your labels ({count})")).to_be_visible()


def visit(context, path, fragment=""):
    getattr(context, "addresses", set()).add(path.as_uri())
    page = new_tab(context)
    page.goto(path.as_uri() + fragment)
    return page


def seen_by_another_file(context, folder):
    path = folder / "another.html"
    path.write_text("<!doctype html><title>Another file</title>")
    page = visit(context, path)
    seen = page.evaluate(EVERYTHING_STORED)
    page.close()
    return seen


def with_key(built_file, path, digit):
    """A copy as "Save a copy" writes it, with a key of one digit."""
    key = f'<meta name="judgewise-key" content="{digit * 80}"><meta name="viewport"'
    path.write_bytes(built_file.read_bytes().replace(b'<meta name="viewport"', key.encode(), 1))
    return path


def save_packet(page, path):
    button(page, "With a colleague").click()
    path.write_bytes(downloaded(page, "Download a packet"))
    return path


def start_packet(page):
    box(page, "Your name").fill(f"Sam {MARK}")
    button(page, "Start labelling").click()
    return page
