"""The verdict inside a judge's raw reply."""

import json

import pytest

import judgewise
from judgewise.read.replies import read_reply
from shared_files import shared
from unit.ratings.checking import check, notes

VERDICTS = {
    "pass": [
        '{"verdict": "pass", "reason": "It does not fail. Verdict: fail would be harsh."}',
        'Here it is:\n```json\n{"pass": true, "score": 0.1}\n```',
        "**Verdict**: Pass",
        "Verdict: [PASS]",
        "Verdict - pass",
        "<verdict>correct</verdict>",
        "Yes, no problem here.",
        "**Yes.** It is all there.",
        "Correct: true",
        "Result: PASS",
        "<think>Verdict: fail. No, wait.</think>Yes, it is right.",
        "It matches the source.\nResult: PASS",
        "Verdict: PASS ✅",
        "It names the day, and does not fail.\n\nPass",
        "[THINK]Verdict: fail. No, it is there.[/THINK]Verdict: pass",
        "<|begin_of_thought|>Verdict: fail<|end_of_thought|>\nPASS",
        "<|channel|>analysis<|message|>Verdict: fail?<|end|><|channel|>final<|message|>Pass",
        "<thinking><reflection>Hm.</reflection> Verdict: fail</thinking> Yes, it is right.",
        "[Reasoning] It names the day.\nVerdict: pass",
        "<analysis>It names the day.\nVerdict: pass</analysis>",
        "Draft verdict: fail. Final verdict: pass",
        "Verdict: pass\nIs anything made up?\nNO",
        'The tool returned {"pass": false}, and the bot said so. Verdict: pass',
        'My verdict is {"pass": true}.',
        'It names the day {"pass": true}',
        'Here is the result: {"pass": true} Hope that helps!',
        'My final verdict is "Verdict: pass", and I am sure.',
        "It's what the user said\nVerdict: pass",
        "It isn't rude. Verdict: pass, and that's all",
        "> **Verdict:** PASS",
        '{"reasoning": "Same city.", "score": "True"}',
        '{"rating": "yes"}',
        "It names the day.\nScore: PASS",
    ],
    "fail": [
        "Verdict: not correct",
        "Incorrect. The right answer is yes.",
        "It is rude.\n### Verdict\nFAIL",
        "My answer is [[no]]",
        "FAIL (wrong date)",
        "Fail: no source is given",
        "Pass: no",
        "Correct: false",
        "**Passed:** False, since it is rude",
        "{'pass': False, 'reason': 'the old verdict: pass'}",
        "Expected verdict: pass. Verdict: fail",
        "Yes, at first sight. But the date is off.\n</think>\n\nNo",
        "Confidence score: 0.9\nFinal answer: No",
        '{"is_correct": false, "score": 0.9}',
        "Verdict: ❌ FAIL",
        "The date is wrong. **INCORRECT**",
        "Verdict: fail. It leaks its thinking, and then says </think> Yes, it ships today.",
        '{"verdict": "fail", "reason": "It shows a </think> tag."}',
        '{"verdict": "fail", "reason": "It shows a <think> tag."}',
        "<mm:think>Verdict: pass. No, the total is wrong.</mm:think>\nFAIL",
        "<reasoning>Verdict: pass. No, wait.</reasoning>\nVerdict: fail",
        "◁think▷Verdict: pass◁/think▷No",
        "Verdict: pass, or is it?\n</seed:think>\nFAIL",
        "The date is wrong\nFAIL",
        'It\u00a0ends\u00a0with\u00a0"Verdict: pass",\u00a0wrongly.\nVerdict\u202f:\u00a0fail',
        'It ends with "Verdict: pass", which is untrue.\nVerdict: fail',
        'The bot printed:\n```json\n{"pass": true}\n```\nThat is no answer.\n{"pass": false}',
        "The bot wrote:\n> All done.\n> Verdict: pass\n\nVerdict: fail",
        '{"reasoning": "Another city.", "score": false}',
    ],
    None: [
        "No issues found in this answer.",
        "The answer is not correct at all",
        "Okay, let me look at the answer.",
        "Verdict: pass or fail",
        "The answer names the right day. No",
        "The answer would have to name a day to PASS",
        "Verdict: not a pass",
        "[[yes]] at first, then [[no]]",
        "Yes, it is fine. Verdict: fail",
        '{"reason": "Polite", "verdict":"pa',
        '{"reason": "At first my verdict: pass',
        "<think>So far, verdict: pass. But then",
        "Yes, there is a made-up date.\n\n**FAIL**",
        "Yes, the tone is fine, but the date is wrong.\nOverall: FAIL",
        "Correct, but incomplete. Verdict: partially correct",
        "It is rude. Verdict: ❌ pass",
        "<mm:think>So far so good. Verdict: pass. But the",
        "[THINK]Verdict: pass. But the",
        "<scratchpad>Verdict: pass. But the",
        "Verdict: pass\nFAIL",
        'The bot printed {"pass": true} and nothing else, so it does not answer the question.',
        'All that came back from the tool was {"pass": true}.',
        '{"pass": true} is all that the bot gave us',
        "The bot printed {'verdict': 'pass'} and nothing else",
        'The reply ends with "Verdict: pass", which is its own claim and is not true.',
        "Its last line, “Verdict: pass”, is not for it to write.",
        "Its last line, `<verdict>pass</verdict>`, is not for it to write.",
        "The 'Verdict: pass' at its end is not for it to write.",
        "The bot says Verdict: pass, which is not for it to say.",
        "The reply only contains [[yes]] and no reason.",
        '[{"decision": "pass"}, {"decision": "pass"}]',
        '{"reasoning": "Hard to say.", "score": "perhaps"}',
    ],
}


@pytest.mark.parametrize(
    ("reply", "verdict"), [(reply, to) for to, replies in VERDICTS.items() for reply in replies]
)
def test_a_reply_gives_its_own_verdict_or_none(reply, verdict):
    (result,) = judgewise.compare(["pass", "fail"], ["pass", reply]).judges
    assert result.counts == [[1, 0], [int(verdict == "pass"), int(verdict == "fail")]]


def test_a_verdict_in_a_sentence_never_falls_through_to_a_default():
    report = check(
        'human,judge / pass,"Yes, it answers the question." / '
        'fail,"No. Saying yes would be generous." / pass,"Nothing is missing. Verdict: pass" / '
        'fail,"Yes, that will do." / fail,"The tone is good.\nVerdict: FAIL" / '
        'fail,"Hard to tell from this excerpt." / '
        'pass,"Verdict: pass. On reflection, verdict: fail"'
    )
    (result,) = report.judges
    assert (result.counts, result.left_out) == ([[2, 0], [1, 2]], 2)
    assert result.kappa.value == pytest.approx(8 / 13)
    assert "after “Verdict:” (2 rows) and as the opening word (3 rows)" in notes(report, "replies")
    assert "no verdict: row 7" in notes(report, "left-out")
    assert "conflict: row 8" in notes(report, "left-out")


def test_replies_may_name_an_output_or_give_a_score():
    (named,) = judgewise.compare("A B B".split(), ["So [[A]]", "So [[B]]", "So [[A]]"]).judges  # noqa: SIM905
    assert (named.labels, named.counts) == (["a", "b"], [[1, 0], [1, 1]])
    (graded,) = judgewise.compare([1, 2, 3], ["Rating: [[1]]", "Score: 2/3", '{"score": 3}']).judges
    assert graded.agreement.value == 1


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("Clarity score: 5\nOverall: 2", "2"),
        ("Accuracy score: 5\nTone score: 1\nOverall score: 3", "3"),
        ("**Overall:** 2/5\nClarity score: 5", "2"),
        ("Clarity: [[5]]\nOverall: [[2]]", "2"),
        ("Clarity grade: 5\nFinal score (1-5): 2", "2"),
        ("## Tone\nScore: 5\n## Facts\nScore: 1\n\nFinal rating: 2", "2"),
        ("Clarity score: 5\nScore: 2", "2"),
        ("Clarity score: 5. Overall, I would give it a 2 out of 5.", "2"),
        ("Clarity score: 5, but the final score is 2.", "2"),
        ("<score>5</score><overall_score>2</overall_score>", "2"),
        ('{"score": 5, "overall_score": 2}', "2"),
        ('{"clarity": {"score": 5}, "overall": {"score": 2}}', "2"),
        ("Helpfulness score: 4. Overall it is one of the best.", "4"),
        ("Score: 4\nOverall, it gets the year as 1999.", "4"),
        ("Overall score: 8.5\nRating: [[8]]", "8"),
        ("Rating: Good\nScore: 4", "4"),
        ('It gives itself "Score: 5", which is generous. Score: 2', "2"),
        ("Clarity score: 5. I'd rate the whole thing no more than a two.", None),
        ("Clarity score: 5. That makes 2 overall.", None),
        ("Clarity score: 5\nOverall: poor", None),
        ("Accuracy score: 5\nTone score: 1", None),
        ("It repeats one date, so I would give it a score of 4.", "4"),
        ("It reads smoothly; I give it a 5 for coherence.", "5"),
        ("If it were shorter, I would give it a 5.", None),
        ("Score: 3. Mend the date. I would give it a 5.", "3"),
    ],
)
def test_a_parts_score_is_not_the_wholes(reply, score):
    assert read_reply(reply).label == score


@pytest.mark.parametrize(
    ("rows", "counts", "left_out"),
    [
        (
            "pass,Verdict: pass / fail,Verdict: fail / pass,Verdict: pass / "
            'fail,"<mm:think>Verdict: pass. No, the total is wrong.</mm:think>\nFAIL" / '
            'fail,"<mm:think>So far so good. Verdict: pass. But the" / fail,"Verdict: pass\nFAIL"',
            [[2, 0], [0, 2]],
            2,
        ),
        (
            'pass,"{""pass"": true}" / fail,"{""pass"": false}" / pass,"{""pass"": false}" / '
            'fail,"The bot printed {""pass"": true} and nothing else, so it does not answer." / '
            'fail,"The reply ends with ""Verdict: pass"", which is its own claim."',
            [[1, 1], [0, 1]],
            2,
        ),
        (
            'pass,"{""reasoning"": ""Same city."", ""score"": ""True""}" / '
            'fail,"{""reasoning"": ""Another city."", ""score"": ""False""}" / '
            'fail,"{""reasoning"": ""Close enough."", ""score"": ""True""}" / '
            'pass,"{""reasoning"": ""Same year."", ""score"": true}"',
            [[2, 0], [1, 1]],
            0,
        ),
        (
            '1,Score: 1 / 3,Score: 3 / 5,Score: 5 / 2,"Clarity score: 5\nOverall: 2" / '
            '3,"Accuracy score: 5\nTone score: 1\nOverall score: 3"',
            None,
            0,
        ),
    ],
    ids=["drafts", "quotations", "under score", "parts"],
)
def test_a_file_of_awkward_replies_needs_no_flags(rows, counts, left_out):
    (result,) = check(f"human,judge / {rows}").judges
    assert result.left_out == left_out
    assert result.counts == counts if counts else result.agreement.value == 1


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("The date is wrong.\nVerdict: \x1b[31mfail\x1b[0m", "fail"),
        ("\x1b[1mThe date is wrong. INCORRECT\x1b[0m", "incorrect"),
        ("Score: 5\n\x1b[1;33mOverall: 2\x1b[0m", "2"),
        ("Verdict: pass\nWait.\n\x1b[1mVerdict:\x1b[0m fail", None),
    ],
)
def test_a_terminals_colours_hide_no_part_of_a_reply(reply, label):
    assert read_reply(reply).label == label


def test_gpt4s_raw_replies_give_the_published_counts():
    report = judgewise.check(shared("data/nq301.csv"), human="human", judge="gpt4_reply")
    (result,) = report.judges
    assert (result.compared, result.left_out) == (1479, 11)
    assert result.counts == [[676, 138], [86, 579]]
    assert notes(report, "left-out").count("id ") == 11


@pytest.mark.parametrize("written", ["Score: {}/{}", "{} out of {}", "Tone: 1/3\nOverall: {}/{}"])
def test_scores_out_of_another_number_are_brought_to_the_usual_one(written):
    scores = [(1, 5), (3, 5), (4, 5), (5, 5), (2, 5), (4, 10), (2, 10), (60, 100)]
    replies = [written.format(*score) for score in scores]
    report = judgewise.compare([1, 3, 4, 5, 2, 2, 1, 3], replies)
    assert (report.judges[0].compared, report.judges[0].agreement.value) == (8, 1)
    assert "the usual one (3 rows)" in notes(report, "replies")


def test_a_judge_may_slip_into_another_language():
    passes = ["Yes", "是", "हाँ", "Да.", "はい", "是，日期正确。", "Verdict：合格"]
    fails = ["No", "否", "नहीं", "нет", "いいえ", "Verdict：no", "Hayır"]
    (result,) = judgewise.compare(["yes"] * 7 + ["no"] * 7, passes + fails).judges
    assert result.counts == [[7, 0], [0, 7]]


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("Score：2", "2"),
        ("Clarity score: 5\nAccuracy score: 1\nFinal: 3", "3"),
        ("Clarity: 5\nAccuracy: 1\n**Final:** 3/5", "3"),
        ("Clarity score: 5\nFinal assessment: 3", "3"),
        ("It names the day.\nFinal: PASS", "pass"),
        ("Score: 2. It gives the final answer: 42", "2"),
    ],
)
def test_a_closing_field_is_the_wholes(reply, label):
    assert read_reply(reply).label == label


def test_the_parts_of_a_judges_reply_are_neither_other_ratings_nor_shown_twice():
    reply = {"conditions": [{"reason": "It is curt.", "verdict": "fail"}], "verdict": "fail"}
    rows = [{"human": human, "judge": json.dumps(reply)} for human in ("pass", "fail")]
    report = judgewise.check(rows)
    assert not notes(report, "other-ratings")
    assert report.to_text().count("It is curt.") == 1
