"""Labels made on the page: which count, how inputs are dealt, and when there is an answer."""

import pytest

import judgewise
from judgewise.base.jobs import finish
from judgewise.calls import blobs, systems
from judgewise.calls.report import printed
from judgewise.calls.workspace import analysed
from judgewise.labelling.labels_file import labels_csv
from judgewise.present.report import make_report


def report_of(inputs):
    analysis = finish(analysed(inputs))
    return finish(make_report(analysis, analysis.edits))


class Page:
    """Each system fails one input in so many, and the judge passes every seventh."""

    def __init__(self, labelled=0, inputs=100, apart=False, runs=1, grades=False, **choices):
        lines = ["id,system,model,question,answer,human,judge"]
        for at, (name, every) in enumerate({"old": 2, "new": 10}.items()):
            for n in [*range(inputs)] * runs:
                truth = "pass" if n % every else "fail"
                texts = f"Is {n} odd?,{'Sorry' if truth == 'fail' else 'Sure'} it is {n} and {at}"
                ratings = f"{truth if n < labelled else ''},{truth if n % 7 else 'pass'}"
                if grades:
                    ratings = f",{(4 if truth == 'pass' else 1) + (n % 3 == 0)}"
                lines.append(f"{n + 1000 * at * apart},{name},{name}-1,{texts},{ratings}")
        data = "\n".join(lines).encode()
        blobs.put(key := str(hash(data)), data)
        self.labels, self.corrections, self.edits = [], [], {}
        self.choices = {"system": "system", "id": "id", "looks": 5, **choices}
        self._sources = [{"key": key, "name": "rows.csv"}]

    @property
    def inputs(self):
        edits = {"labels": list(self.labels), "corrections": list(self.corrections), **self.edits}
        fields = ["system", "model", "question", "answer"]
        return {"sources": self._sources, "choices": self.choices, "edits": edits, "fields": fields}

    def deal(self, skipped=()):
        return finish(systems.deal(self.inputs, 0, list(skipped)))

    def give(self, row, label, chosen="random", author=""):
        given = {"row": row, "author": author, "criterion": "", "label": label, "chosen": chosen}
        self.labels.append(given)

    def label(self, rounds, bad="fail", good="pass"):
        dealt = []
        for _ in range(rounds):
            dealt.append(self.deal())
            for output in dealt[-1]["outputs"]:
                self.give(output["id"], bad if "Sorry" in str(output["fields"]) else good)
        return dealt

    def answer(self):
        results, answer = report_of(self.inputs), finish(printed(self.inputs, row_text=True))
        return results.judges[0], answer["systems"][0]


@pytest.fixture(autouse=True)
def _forget_the_rows():
    yield
    blobs.forget()


def test_both_outputs_are_dealt_unnamed_and_in_either_order():
    dealt = Page().label(15)
    assert len({str(one["shared"]) for one in dealt}) == 15
    for one in dealt:
        assert [field["header"] for field in one["shared"]] == ["question"]
        assert [[f["header"] for f in out["fields"]] for out in one["outputs"]] == [["answer"]] * 2
    assert {one["outputs"][0]["fields"][0]["text"][-1] for one in dealt} == {"0", "1"}


@pytest.mark.parametrize("options", [{}, {"apart": True}, {"runs": 2}], ids=str)
def test_the_answer_comes_only_at_the_planned_looks(options):
    page = Page(**options)
    page.label(19)
    judge, shown = page.answer()
    assert judge.differences[0].difference.value is None
    assert all(system.pass_rate.value is None for system in judge.systems)
    assert (shown["sections"], shown["settling"]["look"]) == ([], 20)
    page.label(1)
    looked, shown = page.answer()
    assert shown["sections"] and looked.differences[0].outcome == "better"
    page.label(2)
    judge, later = page.answer()
    assert judge.differences == looked.differences
    assert "the answer at 20 labelled inputs" in later["findings"][-1]
    del page.choices["looks"]
    assert (
        page.answer()[0].differences[0].difference.value != looked.differences[0].difference.value
    )


def test_the_answer_from_the_files_labels_stays_until_the_first_look():
    page = Page(labelled=15)
    before, _ = page.answer()
    page.label(3)
    judge, shown = page.answer()
    assert judge.differences == before.differences and before.differences[0].difference.value
    assert "from before you labelled" in shown["findings"][-1]


def test_a_settled_answer_stays_once_a_test_set_is_locked():
    page = Page()
    page.label(20)
    before, _ = page.answer()
    page.edits["split"] = {"seed": 1, "share": 0.4, "input": "id", "seen": 0}
    page.edits["split"] |= {"test": [], "dev": [], "scored": []}
    after, shown = page.answer()
    assert after.compared < before.compared and after.differences == before.differences
    assert shown["settling"]["text"].startswith("It is settled")


def test_a_judges_grades_can_be_met_with_grades_on_the_page():
    page = Page(grades=True)
    question = page.deal()["other_question"]
    page.edits["questions"] = [question]
    assert [option["label"] for option in page.deal()["options"]] == [*"12345"]
    dealt = page.label(20, "2", "4")
    (found,) = page.answer()[0].differences
    assert found.difference.low < 0.4 * 2 < found.difference.high and found.outcome == "better"
    assert dealt[-1]["other_question"] is None


def test_once_every_input_is_labelled_the_answer_is_the_peoples_own():
    page = Page(inputs=30)
    page.label(30)
    assert page.deal()["outputs"] == []
    assert page.answer()[0].differences[0].difference.value == pytest.approx(0.4)


def test_the_command_gives_the_pages_answer_from_the_saved_labels(tmp_path):
    page = Page()
    page.label(20)
    (tmp_path / "rows.csv").write_bytes(blobs.get(page.inputs["sources"][0]["key"]))
    (tmp_path / "mine.csv").write_text(
        labels_csv(page.inputs["edits"], [], row_text=False), "utf-8"
    )
    report = judgewise.check(tmp_path / "rows.csv", tmp_path / "mine.csv", **page.choices)
    assert report.judges[0].differences == page.answer()[0].differences
    assert [system.labelled for system in report.judges[0].systems] == [20, 20]


def test_a_skipped_input_makes_way_for_the_next():
    page = Page()
    first = page.deal()
    second = page.deal(output["id"] for output in first["outputs"])
    assert second["shared"] != first["shared"] and second["dealt"] == 0


@pytest.mark.parametrize("author", ["", "Sam"])
def test_corrections_and_picked_rows_change_no_figure_and_are_counted(author):
    page = Page(labelled=40)
    before, _ = page.answer()
    page.corrections.append({"row": "14", "criterion": "", "label": "pass"})
    for row in ("56", "70"):
        page.give(row, "fail", "picked", author)
    after, _ = page.answer()
    assert (after.systems, after.differences) == (before.systems, before.differences)
    (text,) = (note.text for note in after.warnings if note.code == "labels-not-blind")
    assert "3 labels" in text


def test_it_says_beforehand_about_how_many_labels_the_gap_takes():
    # The judge sees 0.342 with a variance of 0.000225. (2.576 + 0.842)² × 0.18 / 0.342² is 18.
    text = Page(inputs=1000).answer()[1]["settling"]["text"]
    assert text.startswith("The judge sees a gap of 34 points. A gap of that size needs about 20 ")


def test_the_page_offers_the_column_that_names_systems():
    page = Page()
    del page.choices["system"], page.choices["looks"]
    offers = finish(systems.offers(page.inputs))
    assert (offers[0]["choices"], offers[0]["likely"]) == ({"system": "system"}, True)


def test_groups_wait_for_the_planned_looks_even_once_nothing_is_compared():
    page = Page(by="model")
    page.label(19)
    assert page.answer()[0].groups is None
    page.label(1)
    assert len(page.answer()[0].groups) == 2
    page.label(1)
    del page.choices["system"]
    assert report_of(page.inputs).judges[0].groups is None
