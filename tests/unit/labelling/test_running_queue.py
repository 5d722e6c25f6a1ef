"""A queue that is kept up to date a label at a time is the one that is made afresh."""

from random import Random

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import blobs, label
from unit.labelling.desk import Desk, rows, text

COUNT = 70


def desk_of(random):
    """Some rows have a label in the file or a colleague's. There may be grades, or a test set."""
    words = random.choice([["pass", "fail"], ["pass", "fail"], ["1", "2", "3"]])
    in_file, counted = random.choice([0, 0.2]), random.random() < 0.3

    def line(n):
        human = random.choice(words) if n < 3 or random.random() < in_file else ""
        return f"{text(n)},{human},{random.choice(words)}" + f",{random.randint(1, 4)}" * counted

    head = "question,answer,human,judge" + ",count" * counted
    desk = Desk(rows(head, line, COUNT), choices={"sample": "random"})
    if random.random() < 0.5:
        desk.label(random.sample(range(COUNT), 8), lambda _: random.choice(words), author="Ada")
    if not counted and random.random() < 0.5:
        sides = {"test": range(0, COUNT, 2), "dev": range(1, COUNT, 2)}
        desk.edits["split"] = {"seed": 1, "share": 0.5, "input": None, "seen": 0, "scored": []} | {
            side: [f"r{n}" for n in numbers] for side, numbers in sides.items()
        }
    return desk, words


def queue_of(desk, pool, key, skipped=()):
    return finish(label.queue(desk.inputs, "", pool, [*skipped], [], key))


def give(desk, row, said):
    about = {"fingerprint": row["fingerprint"], "chosen": row["chosen"]}
    desk.edits["labels"] += [
        {"row": row["id"], "criterion": "", "author": "", "label": said, **about}
    ]
    return desk.edits["labels"][-1]


def started():
    """A queue under the key "k", after a pass and a fail."""
    desk = Desk(rows("question,answer", text))
    desk.label([0, 1], ["pass", "fail"].__getitem__)
    return desk, queue_of(desk, "random", "k")["rows"]


@pytest.mark.parametrize("seed", range(16))
def test_a_queue_that_was_advanced_equals_one_made_afresh(seed):
    random = Random(seed)
    desk, words = desk_of(random)
    pool, skipped, advanced = random.choice(["random", "balanced"]), ["r9", "r10"], 0
    queue = queue_of(desk, pool, "k", skipped)
    while queue["rows"]:
        known = 0
        for _ in range(random.randint(1, 12)):
            given = [give(desk, row, random.choice(words)) for row in queue["rows"][:2]]
            # The reply to the first key press was not waited for.
            label.advance("k", known, given[:1], [])
            if not (change := label.advance("k", known, given, [])):
                break
            queue |= change | {"locked": sorted(queue["locked"] + change["locked"])}
            known += len(given)
        afresh = queue_of(desk, pool, "k", skipped)
        assert not change or queue == afresh
        queue, advanced = afresh, advanced + known
    assert advanced > 20


def test_a_label_that_was_counted_and_then_undone_takes_a_whole_queue():
    desk, dealt = started()
    assert (
        label.advance("k", 0, [give(desk, dealt[0], "fail")], [])["goals"][1]["goal"]["done"] == 2
    )
    assert label.advance("k", 0, [give(desk, dealt[0], "pass")], []) is None


def test_a_new_word_takes_a_whole_queue():
    desk, dealt = started()
    assert label.advance("k", 0, [give(desk, dealt[0], "unsure")], []) is None


def test_a_worker_that_has_forgotten_the_queue_says_so():
    desk, dealt = started()
    blobs.forget()
    assert label.advance("k", 0, [give(desk, dealt[0], "pass")], []) is None
