"""The analysis board's engine: in a worker, or on the server where a browser cannot run it."""

import re

import pytest
from playwright.sync_api import expect

from .shifted_site import leave_tab
from .test_study import engine, move_list, type_moves

# Counts what the page asks of its worker, and what is answered.
COUNT_QUESTIONS = """window.asked = window.answered = 0;
window.Worker = class extends Worker {
    constructor(...given) { super(...given); this.addEventListener("message", () => answered++); }
    postMessage(question) { asked++; super.postMessage(question); }
};"""
# An event of the page's own, so a page that was going to ask again has done so by then.
IS_AT_REST = "() => new Promise((done) => setTimeout(() => done(asked === answered)))"
NETWORK = re.compile(r"/network-[\w-]+\.gz$")
FETCHED = "performance.getEntriesByType('resource').map(({name}) => name)"


def lines(visitor):
    return engine(visitor).get_by_role("button", name=re.compile("[a-h][1-8]"))


def requests_of(visitor):
    made = []
    visitor.page.context.on("request", lambda request: made.append(request.url))
    return made


def depth(visitor):
    return int(re.search(r"depth (\d+)", engine(visitor).inner_text())[1])


def test_three_lines_deepen_with_their_arrows_and_ask_the_server_nothing(visit):
    student = visit("/learn")
    made = requests_of(student)
    student.page.goto("/analysis?moves=c1c3")
    expect(lines(student)).to_have_count(3)
    expect(student.page.locator(".board-arrow")).to_have_count(3)
    expect(engine(student)).not_to_contain_text(re.compile(rf"depth {depth(student)}\b"))
    expect(student.announcements).to_contain_text("Best is")
    student.check_accessibility()

    leave_tab(student)
    type_moves(student, "h3f3")
    expect(lines(student)).to_have_count(0)
    leave_tab(student, False)
    lines(student).nth(1).click()
    expect(move_list(student)).to_have_count(3)
    assert [url for url in made if "/api/" in url and not url.endswith("/sessions/cookie")] == []


def test_it_thinks_only_while_its_tab_and_its_page_are_on_show(visit):
    student = visit("/set-up")
    page = student.page
    page.evaluate(f"() => {{ {COUNT_QUESTIONS} }}")
    student.button("Done").click()
    page.wait_for_function("() => answered > 2")
    assert not page.evaluate(IS_AT_REST)
    leave_tab(student)
    page.wait_for_function(IS_AT_REST)
    rested = page.evaluate("asked")
    leave_tab(student, False)
    page.wait_for_function("rested => answered > rested", arg=rested)
    student.button("Set up").click()
    page.wait_for_function(IS_AT_REST)


def test_the_kernel_comes_only_where_it_is_needed_and_the_network_only_when_the_engine_is_asked(visit):
    student = visit("/learn")
    expect(student.page.get_by_role("heading", name="Learn", exact=True)).to_be_visible()
    assert not [url for url in student.page.evaluate(FETCHED) if url.endswith(".wasm")]
    made = requests_of(student)
    student.page.evaluate("localStorage['kingscourt.analysis.engine'] = false")
    student.page.goto("/analysis")
    student.play("c1xc3")
    assert any(url.endswith(".wasm") for url in made)
    assert not [url for url in made if NETWORK.search(url) or "/worker-" in url]
    student.page.get_by_label("Engine", exact=True).last.check()
    expect(lines(student)).to_have_count(3)


def test_the_board_does_not_wait_for_the_network_which_is_fetched_again_if_it_fails(visit):
    student = visit("/set-up")
    student.expect_errors("ERR_FAILED")
    held = []

    def hold(route):
        held.append(route)

    student.page.context.route(NETWORK, hold, times=1)
    with student.page.context.expect_event("request", lambda request: NETWORK.search(request.url)):
        student.button("Done").click()
    student.play("c1xc3")
    student.sees("c3", "black")
    expect(engine(student)).to_contain_text("Thinking")
    held[0].abort()
    expect(engine(student)).to_contain_text("The engine did not load")
    student.button("Try again").click()
    expect(lines(student)).to_have_count(3)


@pytest.mark.parametrize(
    "lack", ["delete window.WebAssembly", "WebAssembly.validate = () => false"], ids=["wasm", "simd"]
)
def test_a_browser_that_cannot_run_the_kernel_asks_the_server(visit, lack):
    student = visit("/learn")
    student.page.add_init_script(lack)
    made = requests_of(student)
    student.page.goto("/analysis?moves=c1c3")
    student.play("h3xf3")
    expect(move_list(student)).to_have_text(["c1xc3", "h3xf3"])
    expect(lines(student)).to_have_count(1)
    expect(student.button("Think longer")).to_be_visible()
    assert {"moves", "analysis"} <= {re.split("[/?]", url)[7] for url in made if "/v1/games/kings-court/" in url}
    assert not [url for url in made if NETWORK.search(url)]
