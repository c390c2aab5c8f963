"""The steps of signing in."""

from playwright.sync_api import expect

from .helpers import Visitor


def ask_for_code(visitor, address):
    visitor.page.get_by_label("Mail address").fill(address)
    visitor.button("Send me a code").click()
    expect(visitor.page.get_by_label("Code")).to_be_focused()


def type_code(visitor, code, verb="Sign in"):
    visitor.page.get_by_label("Code").fill(code)
    visitor.button(verb).click()


def tiles(visitor):
    return visitor.page.get_by_role("region", name="My games").get_by_role("listitem")


def other_tab(visitor, address):
    tab = Visitor(visitor.page.context.new_page())
    tab.page.goto(f"/{address.removeprefix('/')}")
    return tab
