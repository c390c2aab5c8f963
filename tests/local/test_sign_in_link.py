"""A site that sends no mail, and the link that its operator prints."""

from contextlib import ExitStack
from dataclasses import replace

import boto3
import click
import pytest
from botocore.stub import Stubber

from chalicelib.features.moderation.log import LOG
from chalicelib.jobs.services import Services
from chalicelib.local.embedded import open_services
from chalicelib.local.public_url import note_url
from chalicelib.local.sign_in_link import print_sign_in_link
from tests.harness import Api

ADDRESS = "ada@example.com"


@pytest.fixture
def closed(tmp_path, settings):
    with ExitStack() as stack:
        services = open_services(tmp_path, settings.model_copy(update={"sign_ups": False}), stack)
        yield Api(replace(services, mailer=None))


@pytest.fixture
def link(capsys):
    """Prints a link, and gives the site's address and the code in it."""

    def link(*arguments):
        print_sign_in_link(*arguments)
        [line] = capsys.readouterr().out.splitlines()
        return line.split("/#/sign-in?code=")

    return link


def test_a_site_with_no_mail_says_so(closed):
    assert closed.get("/site").ok()["mail"] is False
    assert closed.post("/sign-in-links", {"email": ADDRESS}).status == 409


def test_a_link_makes_an_account_on_a_closed_site_and_the_next_signs_in_to_it(closed, tmp_path, link):
    note_url(tmp_path, "https://club.example")
    url, code = link("Ada@Example.com", tmp_path, None, None)
    ada = closed.holder(closed.post("/sessions", {"code": code}).ok()["token"])
    assert (url, ada.get("/me").ok()["email"]) == ("https://club.example", ADDRESS)
    assert closed.post("/sessions", {"code": code}).status == 401
    url, code = link(ADDRESS, tmp_path, None, "https://new.example/")
    assert (url, closed.post("/sessions", {"code": code}).ok()["id"]) == ("https://new.example", ada.id)


def test_every_link_is_in_the_operator_s_log(closed, tmp_path, link):
    def printed():
        return link(ADDRESS, tmp_path, None, "https://club.example")[1]

    printed()
    ada = closed.post("/sessions", {"code": printed()}).ok()
    printed()
    entries = [item.data for item in closed.services.store.range(LOG, limit=9)]
    assert sorted((entry["detail"], entry.get("player_id", "")) for entry in entries) == [
        ("a•••@example.com", ""),
        ("a•••@example.com", ""),
        ("a•••@example.com", ada["id"]),
    ]


@pytest.mark.usefixtures("closed")
@pytest.mark.parametrize(
    ("address", "url", "complaint"),
    [(ADDRESS, None, "--url"), ("ada", "https://club.example", "ADDRESS"), (ADDRESS, "club.example", "PUBLIC_URL")],
)
def test_no_link_is_printed_that_could_not_work(tmp_path, address, url, complaint):
    with pytest.raises(click.UsageError, match=complaint):
        print_sign_in_link(address, tmp_path, None, url)


def stack(name, table):
    outputs = {"Table": table, "SiteUrl": f"https://{name}.example"}
    listed = [{"OutputKey": key, "OutputValue": value} for key, value in outputs.items()]
    return {"StackName": name, "CreationTime": "2027-01-01", "StackStatus": "CREATE_COMPLETE", "Outputs": listed}


def test_on_aws_the_address_is_that_of_the_stack_which_has_the_table(dynamodb_store, dynamodb_table, link, monkeypatch):
    cloudformation, client = boto3.client("cloudformation"), boto3.client
    monkeypatch.setattr(
        boto3, "client", lambda name, **options: cloudformation if name == "cloudformation" else client(name, **options)
    )
    with Stubber(cloudformation) as stub:
        stub.add_response("describe_stacks", {"Stacks": [stack("other", "other")], "NextToken": "more"})
        stub.add_response("describe_stacks", {"Stacks": [stack("club", dynamodb_table)]})
        url, code = link(ADDRESS, None, dynamodb_table, None)
    assert url == "https://club.example"
    Api(Services(store=dynamodb_store)).post("/sessions", {"code": code}).ok()
