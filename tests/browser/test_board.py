"""Building a move on the board. What each input means has unit tests, in board/entry.test.ts."""

import pytest
from playwright.sync_api import expect

#   6  . . . . . w      c3 reaches e5 by way of c5 or of e3.
#   5  . . . w . .
#   4  . . w . w .
#   3  . . b w . .
#      a b c d e f
TWO_ROUTES = "8/8/5w2/3w4/2w1w3/2bw4/8/8 b 0"
# The lone court disc on c3 may leave by a3 and a5 only to come back on c5.
OUT_AND_BACK = "8/8/5w2/1w6/w7/1wb5/8/8 b 0"


@pytest.fixture
def sit(visit, api):
    def as_black(position, **options):
        ada, bo, table_id = api.match(position=position)
        visitor = visit(f"/t/{table_id}", ada, **options)
        expect(visitor.status).to_contain_text("Your move")

        def played():
            expect(visitor.status).to_contain_text("Waiting for Bo")
            return api.moves(table_id)

        visitor.played, visitor.opponent = played, bo
        return visitor

    return as_black


def centre(visitor, square):
    box = visitor.square(square).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_chain_is_tapped_out_through_a_reload_an_undo_and_a_change_at_the_table(sit, api):
    ada = sit(TWO_ROUTES)
    ada.press("c3", "c5")
    ada.page.reload()
    ada.sees("c4", "white")
    ada.press("c3", "e5")
    expect(ada.status).to_contain_text("The routes to e5 capture different discs")
    ada.sees("c5", "empty, court, capture c4")
    ada.press("c5")
    ada.sees("c4", "empty")
    ada.button("Undo hop").click()
    ada.sees("c4", "white")
    ada.press("e3")
    api("POST", f"/tables/{ada.table_id()}/draw", ada.opponent, {"action": "offer"})
    expect(ada.status).to_contain_text("Bo offers a draw")
    ada.press("e5")
    ada.button("Finish").click()
    ada.was_told("Double jump!")
    assert ada.played() == ["c3xe3xe5"]


def test_a_chain_outside_the_court_says_that_it_may_not_stop(sit):
    ada = sit(OUT_AND_BACK)
    ada.press("c3")
    expect(ada.page.locator(".board-further")).to_have_count(2)
    ada.press("a3")
    expect(ada.status).to_contain_text("You cannot stop here")
    expect(ada.button("Finish")).to_have_count(0)
    ada.check_accessibility()
    ada.press("a3", "a5", "c5")
    ada.was_told("Triple jump!")
    assert ada.played() == ["c3xa3xa5xc5"]


def test_a_long_press_or_a_double_tap_sends_only_the_move_that_was_shown(sit):
    ada = sit(TWO_ROUTES, has_touch=True, is_mobile=True)
    screen = ada.page.context.new_cdp_session(ada.page)

    def touch(square, hold_ms=0):
        x, y = centre(ada, square)
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        ada.page.wait_for_timeout(hold_ms)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch("c3", hold_ms=900)
    ada.press("h1", "c3")
    ada.square("c5").dblclick()
    touch("h1", hold_ms=900)
    ada.sees("c5", "black")
    expect(ada.status).to_contain_text("Jump on, or finish here")
    touch("e5")
    ada.sees("e5", "black")
    touch("e3")
    touch("e3")
    assert ada.played() == ["c3xc5xe5xe3"]


def drag(visitor, first, *squares):
    visitor.page.mouse.move(*centre(visitor, first))
    visitor.page.mouse.down()
    for square in squares:
        visitor.page.mouse.move(*centre(visitor, square), steps=4)
    visitor.page.mouse.up()


def test_a_disc_is_dragged_on_a_flipped_board_by_a_hop_and_by_a_stroke(sit):
    ada = sit(TWO_ROUTES)
    ada.button("Flip the board").click()
    expect(ada.page.get_by_role("gridcell").first).to_have_attribute("data-square", "h1")
    ada.square("c3").scroll_into_view_if_needed()
    drag(ada, "c3", "h8")
    drag(ada, "c3", "c5")
    ada.sees("c5", "black")
    ada.button("Undo hop").click()
    drag(ada, "c3", "c5", "c3", "e3", "e5", "c5")  # with a change of mind, and though c5 is also one hop away
    assert ada.played() == ["c3xe3xe5xc5"]


def test_with_confirmation_a_move_waits_to_be_sent(sit, api):
    ada = sit(TWO_ROUTES)
    ada.button("Preferences").click()
    ada.check_accessibility()
    ada.page.get_by_label("Confirm each move").check()
    ada.page.get_by_label("Sound").check()
    ada.button("Close").click()
    ada.play("c3xc5xe5xe3")
    expect(ada.status).to_contain_text("Send this move?")
    assert api.moves(ada.table_id()) == []
    ada.button("Send").click()
    assert ada.played() == ["c3xc5xe5xe3"]


def test_a_typed_move_is_played_or_refused_with_the_reason(sit):
    ada = sit(TWO_ROUTES)
    ada.expect_errors("422")
    box = ada.page.get_by_label("Type a move")
    box.fill("c3 e5")
    box.press("Enter")
    ada.was_told("c3xe3xe5")
    expect(box).to_have_value("c3 e5")
    box.fill("C3 → E3, E5")
    box.press("Enter")
    assert ada.played() == ["c3xe3xe5"]
    expect(box).to_have_value("")


def test_the_opponents_chain_is_played_hop_by_hop_and_stays_marked(visit, api):
    ada, bo, table_id = api.match(position=TWO_ROUTES)
    visitor = visit(f"/t/{table_id}", bo, reduced_motion="no-preference")
    expect(visitor.status).to_contain_text("Waiting for Ada")
    visitor.page.evaluate("""() => {
        window.marked = new Set();
        const count = () => marked.add(document.querySelectorAll(".board-trail").length);
        new MutationObserver(count).observe(document.querySelector(".board-scene"), {childList: true, subtree: true});
    }""")
    api.move(table_id, ada, "c3xc5xe5xe3")
    expect(visitor.status).to_contain_text("Your move")
    assert visitor.page.evaluate("[...marked].filter(Boolean)") == [2, 3, 4]
    expect(visitor.page.locator(".board-trail")).to_have_count(4)


def test_warnings_tell_of_the_court_rule_and_the_coming_draw(sit):
    ada = sit("8/8/5w2/8/8/1b6/8/b7 b 90")
    expect(ada.status).to_contain_text("You have to end this move with a disc in the court")
    expect(ada.status).to_contain_text("A draw in 10 moves")
    ada.press("a1")
    expect(ada.status).to_contain_text("The disc on a1 has no legal move")


def test_two_moves_that_come_together_are_both_played_before_the_ending_is_told(visit, api):
    ada, bo, table_id = api.match(position="8/8/8/3w4/8/3b4/8/8 b 0")
    api("PUT", f"/tables/{table_id}/plan", bo, {"turn": api.view(table_id)["turn"], "lines": [["d3-d4", "d5xd3"]]})
    visitor = visit(f"/t/{table_id}", bo, reduced_motion="no-preference")
    expect(visitor.status).to_contain_text("Waiting for Ada")
    visitor.page.evaluate("""() => {
        window.seen = new Set();
        const look = () => seen.add([
            ...[...document.querySelectorAll("[data-disc]")].map((disc) => disc.dataset.disc).sort(),
            document.querySelector(".table-headline h2").textContent,
        ].join(" "));
        new MutationObserver(look).observe(document.querySelector("main"), {childList: true, subtree: true});
    }""")
    api.move(table_id, ada, "d3-d4")
    expect(visitor.status).to_contain_text("You won")
    seen = visitor.page.evaluate("[...seen]")
    assert seen[-3:] == ["d4 d5 Waiting for Ada", "d3 Waiting for Ada", "d3 You won"]


def test_a_tap_leaves_the_list_of_moves_alone_and_a_move_adds_to_it(visit, api):
    ada, bo, table_id = api.match()
    for player, move in [(ada, "c1xc3"), (bo, "g4-f4"), (ada, "b2-c2"), (bo, "g6-f6")]:
        api.move(table_id, player, move)
    visitor = visit(f"/t/{table_id}", ada)
    expect(visitor.status).to_contain_text("Your move")
    visitor.page.evaluate("""() => {
        window.touched = new Set();
        const rowOf = ({target}) => target.closest?.("li")?.firstChild.textContent ?? "the list";
        new MutationObserver((changes) => changes.forEach((change) => touched.add(rowOf(change))))
            .observe(document.querySelector(".move-list"), {childList: true, subtree: true, attributes: true});
    }""")
    visitor.press("b4")
    expect(visitor.status).to_contain_text("Choose where it goes")
    assert visitor.page.evaluate("[...touched]") == []
    visitor.press("c4")
    expect(visitor.status).to_contain_text("Waiting for Bo")
    assert sorted(visitor.page.evaluate("[...touched]")) == ["2.", "the list"]
