"""A browser's page translation is offered the sentences, and not the names or the notation in them."""

import re

from playwright.sync_api import expect

from tests.study.test_review import MOVES, POSITION

# A name that is an ordinary word, and one that means something in a pattern.
NAMES = ("Lucky Heron", "(Rose+")
VERBATIM = re.compile(r"Heron|Rose|\b[a-h][1-8]|^[b-h]$|^[JQKA]$", re.MULTILINE)

OFFERED = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const offered = [];
    while (texts.nextNode())
        if (!texts.currentNode.parentElement.closest("[translate=no]")) offered.push(texts.currentNode.data);
    return offered.join("\\n");
}"""


def translates_only(visitor, words, shown):
    expect(visitor.page.locator("main")).to_contain_text(shown)
    offered = visitor.page.evaluate(OFFERED)
    assert words in offered
    assert VERBATIM.findall(offered) == []


def seat_both(api, **options):
    heron, rose = map(api.guest, NAMES)
    table = api.table(heron, {"kind": "player", "player_id": rose["id"]}, **options)["id"]
    api("POST", f"/tables/{table}/seats", rose)
    return heron, rose, table


def test_at_a_board_and_in_its_review(visit, api):
    heron, rose, table = seat_both(api, position=POSITION)
    api.move(table, heron, MOVES[0])
    api.move(table, rose, MOVES[1])
    api("POST", f"/tables/{table}/draw", rose, {"action": "offer"})
    visitor = visit(f"/t/{table}", heron)
    translates_only(visitor, "offers a draw", shown=f"(Rose+ played {MOVES[1]}")
    api.move(table, heron, MOVES[2])
    api.move(table, rose, MOVES[3])
    visitor.wake()
    translates_only(visitor, " won", shown="(Rose+ won")
    visitor.link("Review").click()
    visitor.button("Next mistake").click()
    translates_only(visitor, "was better", shown="a8-a7 was a blunder")
    visitor.page.goto("/")
    translates_only(visitor, " won", shown="(Rose+ won")


def test_at_a_table_of_court(visit, api):
    heron, rose, table = seat_both(api, game="court")
    for player in (heron, rose):
        api.move(table, player, api.view(table, player)["legal_moves"][0])
    visitor = visit(f"/t/{table}", heron)
    translates_only(visitor, " took", shown="(Rose+ took")
    assert visitor.page.locator(".playing-card b:not([translate=no])").count() == 0


def test_in_the_lesson(visit):
    translates_only(visit("/learn/kings-court"), "to the ring on", shown="Step from d4")


# As Chrome does, this puts elements of its own in the place of the page's text nodes.
TRANSLATE = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const text of found.filter(({parentElement}) => !parentElement.closest("[translate=no]")))
        text.replaceWith(Object.assign(document.createElement("font"), {textContent: text.data}));
    document.documentElement.classList.add("translated-ltr");
}"""


def test_a_translated_page_goes_on_following_the_game(visit, api):
    ada, bo, table = api.match()
    visitor = visit(f"/t/{table}", bo)
    expect(visitor.button("Plan replies")).to_be_visible()
    visitor.page.evaluate(TRANSLATE)
    api("PUT", f"/tables/{table}/plan", bo, {"turn": api.view(table)["turn"], "lines": [["b4-c4", "g6-f6"]]})
    visitor.wake()
    expect(visitor.button("Edit plan")).to_be_visible()
    api.move(table, ada, "c1xc3")
    expect(visitor.status.get_by_role("heading")).to_have_text("Your move")
    expect(visitor.page.locator(".seat-score")).to_have_text(["1 captured", "0 captured"])
