"""Planned moves, holidays and refusals, as a player meets them."""

from playwright.sync_api import expect

from .shifted_site import BLITZ

DAY = 86_400


def branches(visitor):
    return visitor.page.locator(".plan-branch:visible")


def start_planning(visitor):
    visitor.button("Plan replies").click()
    expect(visitor.button("Save")).to_be_visible()


def enter(visitor, *moves):
    for move in moves:
        visitor.play(move)


def test_a_plan_is_entered_on_the_board_survives_a_reload_and_replies(visit, api):
    ada, bo, table_id = api.match(seconds_per_move=DAY)
    visitor = visit(f"/t/{table_id}", bo)
    start_planning(visitor)
    enter(visitor, "c1xc3", "g6-f6")
    visitor.button("Back a move").click()
    enter(visitor, "g4-f4", "b2-c2", "g6-f6")
    visitor.was_told("This replaces your reply g6-f6.")
    visitor.page.reload()
    expect(branches(visitor)).to_have_text(["If c1xc3, play g4-f4", "Then if b2-c2, play g6-f6"])
    enter(visitor, "b4-c4")
    visitor.button("Save").click()
    visitor.was_told("Choose a reply to b4-c4")
    enter(visitor, "g6-f6")
    expect(branches(visitor)).to_have_count(3)
    visitor.check_accessibility()
    visitor.button("Remove: If b4-c4, play g6-f6").click()
    assert api.view(table_id, bo)["plan"] == []
    visitor.button("Save").click()
    expect(visitor.button("Edit plan")).to_be_focused()
    assert api.view(table_id, bo)["plan"] == [["c1xc3", "g4-f4", "b2-c2", "g6-f6"]]

    api.move(table_id, ada, "c1xc3")
    expect(visitor.status).to_contain_text("Your plan answered c1xc3 with g4-f4.")
    expect(branches(visitor)).to_have_text(["If b2-c2, play g6-f6"])
    visitor.sees("f4", "white")
    visitor.check_accessibility()
    visitor.button("Drop it").click()
    expect(visitor.button("Plan replies")).to_be_visible()
    assert api.view(table_id, bo)["plan"] == []
    visitor.button("Undo").press("Enter")
    expect(branches(visitor)).to_have_text(["If b2-c2, play g6-f6"])
    assert api.view(table_id, bo)["plan"] == [["b2-c2", "g6-f6"]]

    api.move(table_id, ada, "b4-c4")
    visitor.page.reload()
    expect(visitor.status).to_contain_text("Your plan had no reply to that move, and has ended.")


def test_each_table_keeps_its_own_draft_and_the_one_draft_of_version_0_2_opens(visit, api):
    ada, bo, first = api.match()
    second = api.table(ada, {"kind": "player", "player_id": bo["id"]})["id"]
    api("POST", f"/tables/{second}/seats", bo)
    visitor = visit(f"/t/{second}", bo)
    view = api.view(first, bo)
    old = {"place": f"{first} {view['you']} {view['turn']}", "lines": [["c1xc3", "g4-f4"]]}
    visitor.page.evaluate("draft => { localStorage['kingscourt.plan-draft'] = JSON.stringify(draft) }", old)
    start_planning(visitor)
    enter(visitor, "b4-c4", "g6-f6")
    visitor.go(f"/t/{first}")
    expect(branches(visitor)).to_have_text(["If c1xc3, play g4-f4"])
    visitor.button("Cancel").click()
    visitor.go(f"/t/{second}")
    expect(branches(visitor)).to_have_text(["If b4-c4, play g6-f6"])
    assert [key for key in visitor.page.evaluate("Object.keys(localStorage)") if "plan" in key] == [
        f"kingscourt.plan-draft.{second}"
    ]


def test_a_move_that_comes_during_planning_brings_the_game_back(visit, api):
    ada, bo, table_id = api.match()
    visitor = visit(f"/t/{table_id}", bo)
    start_planning(visitor)
    enter(visitor, "b4-c4", "g6-f6")
    api.move(table_id, ada, "c1xc3")
    visitor.was_told("Ada moved while you were planning.")
    visitor.sees("b4", "black")
    visitor.play("g4-f4")
    expect(visitor.button("Plan replies")).to_be_visible()
    assert api.moves(table_id) == ["c1xc3", "g4-f4"]


def test_a_draw_offer_shows_during_planning_and_stops_the_plan(visit, api):
    ada, bo, table_id = api.match()
    visitor = visit(f"/t/{table_id}", bo)
    start_planning(visitor)
    enter(visitor, "c1xc3", "g4-f4")
    api("POST", f"/tables/{table_id}/draw", ada, {"action": "offer"})
    expect(visitor.page.get_by_text("Ada offers a draw.")).to_be_visible()
    visitor.check_small_screens()
    visitor.page.set_viewport_size({"width": 360, "height": 560})
    expect(visitor.button("Decline")).to_be_in_viewport(ratio=1)
    visitor.button("Save").click()
    visitor.was_told("Your plan is saved.")
    api.move(table_id, ada, "c1xc3")
    expect(visitor.status).to_contain_text("Your plan did not reply, because a draw was offered.")
    visitor.button("Accept").click()
    expect(visitor.status).to_contain_text("Draw")


def test_a_holiday_stops_a_bank_and_the_opponent_sees_until_when(visit, api):
    ada, bo, table_id = api.match(clock={"initial_seconds": 7 * DAY, "increment_seconds": DAY})
    api.move(table_id, ada, "c1xc3")
    api.move(table_id, bo, "g4-f4")
    opponent, player = visit(f"/t/{table_id}", bo), visit("/account", ada)
    running = opponent.page.locator(".seat-clock.running")
    expect(running).to_have_count(1)
    player.page.get_by_label("Days, from now").fill("10")
    player.button("Go on holiday").click()
    expect(player.page.get_by_role("region", name="Holiday")).to_contain_text("You are on holiday until")
    expect(opponent.status).to_contain_text("Ada is on holiday until")
    expect(running).to_have_count(0)
    expect(opponent.page.get_by_role("timer", name="Ada’s clock")).to_have_text("6d 23h")
    opponent.check_accessibility()
    player.page.goto("/")
    player.button("Come back").click()
    expect(running).to_have_count(1)
    expect(opponent.status).not_to_contain_text("holiday")
    expect(player.button("Come back")).to_have_count(0)


def test_a_challenger_sees_who_declined(visit, api):
    ada, bo = api.guest("Ada"), api.guest("<b>Bo</b>")
    table = api.table(ada, {"kind": "player", "player_id": bo["id"]}, clock=BLITZ)
    visitor = visit("/", ada)
    api("POST", f"/tables/{table['id']}/leave", bo)
    visitor.page.get_by_role("link").filter(has_text="<b>Bo</b> declined").click()
    expect(visitor.page.locator("li.open")).to_contain_text("<b>Bo</b> declined")
