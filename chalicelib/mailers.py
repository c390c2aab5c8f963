"""Ways to send mail: Amazon SES, an SMTP server, or files in a folder. Each imports what it needs when it sends."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import unquote, urlsplit

from .settings import SettingsError

if TYPE_CHECKING:
    from smtplib import SMTP
    from ssl import SSLContext

    from mypy_boto3_ses import SESClient

SMTP_TIMEOUT_SECONDS = 10
_THE_OPERATORS = (
    "AccessDenied",
    "AccountSendingPausedException",
    "ConfigurationSetDoesNotExist",
    "ConfigurationSetSendingPausedException",
    "MailFromDomainNotVerifiedException",
)
# How an SMTP server says that the sender is at fault, though it uses the status code for a bad recipient.
_THE_OPERATORS_BY_SMTP = re.compile(
    r"sender address rejected|relay access denied|relaying denied|authentication required"
    r"|not authorized to perform|sending paused",
    re.IGNORECASE,
)
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True, kw_only=True, repr=False)
class Mail:
    """A finished message. `sender` and `to` are bare addresses, and `link` is the one that its button opens."""

    id: str
    date: datetime
    sender: str
    to: str
    link: str
    raw: bytes


class MailUnavailableError(Exception):
    """The mail was not sent, but a retry may work. The error's message holds no address, so it may be logged."""


class MailMisconfiguredError(MailUnavailableError):
    """No mail can be sent until the operator corrects the site's mail settings."""


class MailRefusedError(Exception):
    """The mail was refused for good. The error's message holds no address, so it may be logged."""


class Mailer(Protocol):
    def send(self, mail: Mail) -> None:
        """Send one mail. Raises MailUnavailableError or MailRefusedError."""


class SesMailer:
    """Sends through Amazon SES, as raw messages so that the unsubscribe headers stay. It needs ses:SendRawEmail."""

    def __init__(self, client: SESClient | None = None, *, configuration_set: str | None = None) -> None:
        self._given = client
        self._options: dict[str, Any] = {"ConfigurationSetName": configuration_set} if configuration_set else {}

    @cached_property
    def _client(self) -> SESClient:
        import boto3
        from botocore.config import Config

        # One try: the job owns the retries, and a hidden one could send the mail twice.
        config = Config(connect_timeout=3, read_timeout=10, retries={"mode": "standard", "total_max_attempts": 1})
        return self._given or boto3.session.Session().client("ses", config=config)

    def send(self, mail: Mail) -> None:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            self._client.send_raw_email(Destinations=[mail.to], RawMessage={"Data": mail.raw}, **self._options)
        except ClientError as error:
            code = error.response.get("Error", {}).get("Code")
            _raise_if_sender_is_unverified(mail, error.response.get("Error", {}).get("Message", ""))
            if code in _THE_OPERATORS:
                raise MailMisconfiguredError(f"SES answered {code}") from None
            lasting = code in ("MessageRejected", "InvalidParameterValue")
            raise (MailRefusedError if lasting else MailUnavailableError)(f"SES answered {code}") from None
        except BotoCoreError as error:
            raise MailUnavailableError(f"SES cannot be reached: {type(error).__name__}") from None


class SmtpMailer:
    """Sends through an SMTP server.

    smtps:// uses TLS from the start. smtp:// uses STARTTLS if the server offers it, and requires it before a password
    leaves the machine.
    """

    def __init__(self, url: str, tls: SSLContext | None = None) -> None:
        try:
            parts = urlsplit(url)
            host, port = parts.hostname, parts.port
        except ValueError:
            host = None
        if not host:
            raise SettingsError("KINGSCOURT_SMTP_URL: it must look like smtp://USER:PASSWORD@HOST:PORT")
        self._secure, self._tls = parts.scheme == "smtps", tls
        self._host, self._port = host, port or (465 if self._secure else 587 if parts.username else 25)
        self._login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None

    def send(self, mail: Mail) -> None:
        import smtplib

        try:
            with closing(self._connect(mail.sender.rpartition("@")[2])) as server:
                self._greet(server)
                server.sendmail(mail.sender, [mail.to], mail.raw)
                with suppress(OSError):  # the server has accepted the mail, even if QUIT fails
                    server.quit()
        except smtplib.SMTPRecipientsRefused as error:
            raise _smtp_refusal(*error.recipients[mail.to]) from None
        except smtplib.SMTPDataError as error:
            _raise_if_sender_is_unverified(mail, _as_text(error.smtp_error))
            raise _smtp_refusal(error.smtp_code, error.smtp_error) from None
        except (smtplib.SMTPAuthenticationError, smtplib.SMTPSenderRefused) as error:
            kind = MailMisconfiguredError if error.smtp_code >= 500 else MailUnavailableError
            raise kind(f"the SMTP server failed: {type(error).__name__}") from None
        except OSError as error:
            raise MailUnavailableError(f"the SMTP server failed: {type(error).__name__}") from None

    def _connect(self, name: str) -> SMTP:
        import smtplib

        if self._secure:
            return smtplib.SMTP_SSL(self._host, self._port, name, timeout=SMTP_TIMEOUT_SECONDS, context=self._context)
        return smtplib.SMTP(self._host, self._port, name, timeout=SMTP_TIMEOUT_SECONDS)

    def _greet(self, server: SMTP) -> None:
        server.ehlo_or_helo_if_needed()
        # A relay on this machine seldom has a certificate that can be checked, and nobody can listen in.
        exposed = not self._secure and self._host not in THIS_MACHINE
        offered, password = server.has_extn("starttls"), self._login is not None
        if (offered or password) if exposed else (offered and password and not server.has_extn("auth")):
            server.starttls(context=self._context)
        if self._login:
            server.login(*self._login)

    @cached_property
    def _context(self) -> SSLContext:
        import ssl

        return self._tls or ssl.create_default_context()


def _raise_if_sender_is_unverified(mail: Mail, words: str) -> None:
    """Tell an unverified sender from an unverified recipient. SES has one error for both, which names the address."""
    named = set(re.findall(r'[^\s<>,:"]+@[\w.-]*\w', words.lower()))
    if mail.sender.lower() in named or ("not verified" in words and mail.to not in named):
        raise MailMisconfiguredError("the site's sender is not verified") from None


def _as_text(words: bytes | str) -> str:
    return words if isinstance(words, str) else words.decode(errors="replace")


def _smtp_refusal(code: int, words: bytes | str) -> Exception:
    """The error for an SMTP refusal. Some servers, such as Postfix, refuse the sender only after the recipient."""
    if code >= 500 and (found := _THE_OPERATORS_BY_SMTP.search(_as_text(words))):
        return MailMisconfiguredError(f"the SMTP server answered {code}, {found[0].lower()}")
    return (MailRefusedError if code >= 500 else MailUnavailableError)(f"the SMTP server answered {code}")


class FolderMailer:
    """Writes each message to an .eml file that only its owner can read, and tells `show` of it."""

    def __init__(self, folder: Path, show: Callable[[str], None]) -> None:
        self._folder, self._show = folder, show

    def send(self, mail: Mail) -> None:
        path = self._folder / f"{mail.date:%Y%m%d-%H%M%S-%f}-{mail.id[:8]}.eml"
        draft = path.with_suffix(".part")  # so that nobody reads half a message
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(mail.raw)
            draft.replace(path)
        except OSError as error:
            raise MailUnavailableError(f"the mail folder cannot be written: {error.strerror}") from None
        with suppress(OSError):  # a terminal that has gone away
            self._show(f"Mail in {path.name}: {mail.link}")
