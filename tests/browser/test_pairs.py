"""From pairs with no labels to a leaderboard."""

from itertools import cycle, islice, permutations

from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.labelling import card, press
from browser.using import button, go, open_file

# Each always beats those after it, and the judge has it the other way round.
SYSTEMS = ["oak", "pine", "willow"]


def pairs():
    lines = ["id,model_a,model_b,question,answer_a,answer_b,judge"]
    for n, (a, b) in enumerate(islice(cycle(permutations(SYSTEMS, 2)), 45)):
        answers = [f"The sound answer to {n} is here.", f"No answer to {n} comes to mind."]
        first, second = answers if a < b else reversed(answers)
        lines.append(f"{n},{a},{b},Question {n}?,{first},{second},{'AB'[a < b]}")
    return "\n".join(lines)


def test_pairs_are_labelled_blind_and_the_labels_rank_the_systems(page):
    main = page.get_by_role("main")
    open_file(page, "pairs.csv", pairs())
    go(page, "Systems")
    expect(main).to_contain_text("The judge alone puts “willow” first.")
    button(page, "Label pairs").click()
    button(page, "Start labelling").click()
    for _ in range(44):
        expect(card(page)).to_contain_text("sound answer")
        shown = card(page).inner_text()
        assert not any(name in shown for name in SYSTEMS)
        press(page, "ab"[shown.index("sound answer") > shown.index("No answer")])
    for _ in range(4):
        before = card(page).inner_text()
        page.keyboard.press("k")
        expect(card(page)).not_to_have_text(before, use_inner_text=True)
        expect(card(page)).to_contain_text("sound answer")
        shown = card(page).inner_text()
        assert (
            f"labelled this {'AB'[shown.index('sound answer') > shown.index('No answer')]}" in shown
        )

    go(page, "Systems")
    expect(main).to_contain_text("The judge alone puts “willow” first, which people do not.")
    expect(page.locator(".leaderboard tbody .name")).to_have_text(SYSTEMS)
    assert_fit_for_everyone(page)
