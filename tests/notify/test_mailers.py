"""Each mailer against the real thing, or moto's SES."""

import socket
from contextlib import contextmanager
from dataclasses import replace

import boto3
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from botocore.stub import Stubber
from moto import mock_aws
from moto.core import DEFAULT_ACCOUNT_ID
from moto.ses.models import ses_backends

from chalicelib import mailers
from chalicelib.mailers import (
    FolderMailer,
    Mail,
    MailMisconfiguredError,
    MailRefusedError,
    MailUnavailableError,
    SesMailer,
    SmtpMailer,
)
from chalicelib.settings import SettingsError
from tests.harness import Api

from .post import Message


@pytest.fixture
def mail(clock):
    raw = b"From: a@court.example\r\nSubject: Hi\r\n\r\nHello\r\n"
    return Mail(id="1", date=clock(), sender="a@court.example", to="ada@example.com", link="", raw=raw)


def sending_with(api, mailer):
    settings = api.services.settings.model_copy(update={"mail_from": "Our Club <club@court.example>"})
    return Api(replace(api.services, mailer=mailer, settings=settings))


class Inbox:
    def __init__(self, answer="250 OK"):
        self.answer, self.envelopes = answer, []

    async def handle_RCPT(self, _server, _session, envelope, address, _options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.answer

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        self.envelopes.append(envelope)
        return "250 OK"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def smtp_server(port, inbox, **options):
    server = Controller(inbox, hostname="127.0.0.1", port=port, server_hostname="mail.example", **options)
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


def test_smtp_delivers_a_turn_mail_once_the_server_is_up(api, ada, bob, port):
    api.start(ada, bob)
    site = sending_with(api, SmtpMailer(f"smtp://127.0.0.1:{port}"))
    assert site.wait(minutes=5) == ["turn_mail"]
    with smtp_server(port, Inbox()) as inbox:
        site.wait(seconds=5)
    [envelope] = inbox.envelopes
    message = Message(envelope.content)
    assert (envelope.mail_from, envelope.rcpt_tos) == ("club@court.example", ["ada@example.com"])
    assert (message.headers["From"], len(message.passes)) == ("Our Club <club@court.example>", 1)


@pytest.mark.parametrize(("answer", "error"), [("550 No", MailRefusedError), ("451 Later", MailUnavailableError)])
def test_smtp_tells_a_refusal_from_a_delay_and_never_quotes_the_server(mail, port, answer, error):
    with smtp_server(port, Inbox(f"{answer}: {mail.to}")), pytest.raises(error) as raised:
        SmtpMailer(f"smtp://127.0.0.1:{port}").send(mail)
    assert str(raised.value) == f"the SMTP server answered {answer[:3]}"


@pytest.mark.parametrize(
    ("command", "answer", "error"),
    [
        ("RCPT", "553 5.7.1 <a@court.example>: Sender address rejected: not owned by user", MailMisconfiguredError),
        ("RCPT", "554 5.7.1 <ada@example.com>: Relay access denied", MailMisconfiguredError),
        ("RCPT", "450 4.7.1 <a@court.example>: Sender address rejected: greylisted", MailUnavailableError),
        ("RCPT", "550 5.1.1 <ada@example.com>: Recipient address rejected: User unknown", MailRefusedError),
        ("DATA", "554 Access denied: User `x' is not authorized to perform `ses:SendRawEmail'", MailMisconfiguredError),
        ("DATA", "554 Message rejected: Email address is not verified: a@court.example", MailMisconfiguredError),
        ("DATA", "554 Message rejected: Email address is not verified: ada@example.com", MailRefusedError),
    ],
)
def test_smtp_s_refusal_of_the_site_is_no_refusal_of_the_recipient(mail, port, command, answer, error):
    async def refuse(*_):
        return answer

    inbox = Inbox()
    setattr(inbox, f"handle_{command}", refuse if command == "DATA" else Inbox(answer).handle_RCPT)
    with smtp_server(port, inbox), pytest.raises(error) as raised:
        SmtpMailer(f"smtp://127.0.0.1:{port}").send(mail)
    assert (raised.type, "@" in str(raised.value)) == (error, False)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_smtp_logs_in_with_the_url_s_decoded_name_and_password(mail, port):
    def check(_server, _session, _envelope, _mechanism, login):
        return AuthResult(success=(login.login, login.password) == (b"a@b", b"p/w"), handled=False)

    with smtp_server(port, Inbox(), authenticator=check, auth_require_tls=False) as inbox:
        SmtpMailer(f"smtp://a%40b:p%2Fw@127.0.0.1:{port}").send(mail)
        with pytest.raises(MailUnavailableError, match="SMTPAuthenticationError"):
            SmtpMailer(f"smtp://a%40b:wrong@127.0.0.1:{port}").send(mail)
    assert len(inbox.envelopes) == 1


def test_smtp_sends_no_password_to_another_machine_without_tls(mail, port, monkeypatch):
    monkeypatch.setattr(mailers, "THIS_MACHINE", ())
    logins = []
    with (
        smtp_server(port, Inbox(), authenticator=lambda *login: logins.append(login), auth_require_tls=False),
        pytest.raises(MailUnavailableError, match="SMTPNotSupportedError"),
    ):
        SmtpMailer(f"smtp://a:b@127.0.0.1:{port}").send(mail)
    assert logins == []


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_smtp_over_tls_checks_the_certificate(mail, port, scheme, certificate, monkeypatch):
    monkeypatch.setattr(mailers, "THIS_MACHINE", ())
    options = {"ssl_context" if scheme == "smtps" else "tls_context": certificate.server}
    with smtp_server(port, Inbox(), **options) as inbox:
        with pytest.raises(MailUnavailableError, match="SSLCertVerificationError"):
            SmtpMailer(f"{scheme}://127.0.0.1:{port}").send(mail)
        SmtpMailer(f"{scheme}://127.0.0.1:{port}", certificate.client).send(mail)
    assert len(inbox.envelopes) == 1


def test_a_bad_smtp_url_is_refused_without_being_quoted():
    with pytest.raises(SettingsError, match="KINGSCOURT_SMTP_URL") as raised:
        SmtpMailer("smtp://me:hunter2@host:port")
    assert "hunter2" not in str(raised.value)


@mock_aws
def test_ses_gets_the_whole_message_with_its_unsubscribe_headers(api, ada, bob, mail):
    with pytest.raises(MailMisconfiguredError, match="sender"):
        SesMailer().send(mail)
    boto3.client("ses").verify_domain_identity(Domain="court.example")
    api.start(ada, bob)
    sending_with(api, SesMailer()).wait(minutes=5)
    [sent] = ses_backends[DEFAULT_ACCOUNT_ID]["us-east-1"].sent_messages
    message = Message(sent.raw_data.encode())
    assert (message.to, message.headers["List-Unsubscribe-Post"]) == ("ada@example.com", "List-Unsubscribe=One-Click")


@pytest.mark.parametrize(
    ("named", "error"),
    [
        ("a@court.example", MailMisconfiguredError),
        ("ada@example.com, Our Club <a@court.example>", MailMisconfiguredError),
        ("ada@example.com", MailRefusedError),
        ("o'hara@example.com", MailRefusedError),
    ],
)
def test_ses_not_having_verified_the_sender_is_no_refusal_of_the_recipients(mail, named, error):
    mail = replace(mail, to=named) if error is MailRefusedError else mail
    words = f"Email address is not verified. The following identities failed the check in region EU-WEST-1: {named}"
    client = boto3.client("ses")
    with Stubber(client) as stub:
        stub.add_client_error("send_raw_email", "MessageRejected", words)
        with pytest.raises(error) as raised:
            SesMailer(client).send(mail)
    assert "@" not in str(raised.value)


def test_mail_waits_for_a_sender_to_be_verified_and_raises_an_alarm(api, ada, bob, outbox, logged):
    api.start(ada, bob)
    outbox.failure = MailMisconfiguredError("the sender")
    for _ in range(5):
        api.wait(minutes=15)
    assert [record.levelname for record in logged].count("ERROR") == 5
    logged.clear()
    outbox.failure = None
    api.wait(minutes=15)
    assert len(outbox.take()) == 1


def test_ses_is_given_the_configuration_set_and_its_throttling_only_delays(mail):
    client = boto3.client("ses")
    expected = {"Destinations": [mail.to], "RawMessage": {"Data": mail.raw}, "ConfigurationSetName": "court"}
    with Stubber(client) as stub:
        stub.add_client_error("send_raw_email", "Throttling", expected_params=expected)
        with pytest.raises(MailUnavailableError, match="Throttling"):
            SesMailer(client, configuration_set="court").send(mail)


def test_the_folder_gets_a_private_file_and_the_terminal_its_link(api, tmp_path):
    shown = []
    site = sending_with(api, FolderMailer(tmp_path / "mail", shown.append))
    site.post("/sign-in-links", {"email": "ada@example.com"}).ok()
    site.run_due()
    [path] = (tmp_path / "mail").iterdir()
    assert (path.suffix, path.stat().st_mode & 0o777) == (".eml", 0o600)
    assert shown == [f"Mail in {path.name}: https://court.example/#/sign-in?code={Message(path.read_bytes()).code}"]
