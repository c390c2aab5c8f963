"""The sender's identity in SES, and what the operator must still do before mail arrives."""

from typing import Any

from botocore.exceptions import ClientError, EndpointConnectionError

from . import DeployError, say
from .account import Account, code_of, message_of, optional
from .dns import Record, as_lines

Json = dict[str, Any]

BOUNCES = "bounces"  # a subdomain for the envelope's sender, which lets SPF count towards DMARC


class Sender:
    def __init__(self, account: Account, address: str) -> None:
        self._ses, self._region = account.client("sesv2"), account.region
        self._classic = account.client("ses")  # only the first API can start a verification again
        self._address, self._domain = address, address.partition("@")[2]

    def account_warnings(self) -> list[str]:
        try:
            account = self._ses.get_account()
        except EndpointConnectionError as error:
            raise DeployError(f"SES cannot be reached in {self._region}. Choose a --region that has it.") from error
        if not account.get("SendingEnabled"):
            return [f"SES has paused this account's sending in {self._region}, so no mail will go."]
        if not account.get("ProductionAccessEnabled"):
            return ["SES is in its sandbox, and mails only verified addresses. See docs/operators/hosting.md."]
        return []

    def register(self) -> None:
        """Make the identities that are missing, and change none that works.

        The domain's signs the mail. Until that is verified, the address's own lets it go at the click of a link.
        SES gives up on the domain's records after three days, and on the link after one, unless it is asked again.
        """
        domain = self._identity(self._domain) or self._create(self._domain)
        if domain.get("VerifiedForSendingStatus"):
            return
        dkim = domain.get("DkimAttributes", {})
        if dkim.get("Status") == "FAILED" and dkim.get("SigningAttributesOrigin") != "EXTERNAL":
            say(f"Asking SES to look again for the records of {self._domain}")
            self._classic.verify_domain_dkim(Domain=self._domain)
        address = self._identity(self._address) or self._create(self._address)
        if address.get("VerificationStatus") == "FAILED":
            say(f"Asking SES to send {self._address} a new link")
            self._classic.verify_email_identity(EmailAddress=self._address)

    def to_do(self) -> list[str]:
        domain, address = self._identity(self._domain), self._identity(self._address)
        steps = []
        if not (domain.get("VerifiedForSendingStatus") or address.get("VerifiedForSendingStatus")):
            steps.append(f"No mail goes until you open the link that SES sent to {self._address}, or add the records.")
        lead = f"So that mail is believed, the DNS of {self._domain} needs these. Keep any DMARC record that it has."
        steps.append(f"{lead}\n{as_lines(self._records(domain))}")
        with optional("SES's state is unknown"):
            steps += self.account_warnings()
        return steps

    def _records(self, identity: Json) -> list[Record]:
        dkim = identity.get("DkimAttributes", {})
        zone = dkim.get("SigningHostedZone") or "dkim.amazonses.com"  # newer regions have their own
        tokens = dkim.get("Tokens", []) if dkim.get("SigningAttributesOrigin") != "EXTERNAL" else []
        records = [Record("DKIM", "CNAME", f"{token}._domainkey.{self._domain}", f"{token}.{zone}") for token in tokens]
        bounces = identity.get("MailFromAttributes", {}).get("MailFromDomain")
        if bounces:  # without one the envelope names amazonses.com, whose SPF record is Amazon's
            records.append(Record("SPF", "MX", bounces, f"10 feedback-smtp.{self._region}.amazonses.com"))
            records.append(Record("SPF", "TXT", bounces, '"v=spf1 include:amazonses.com ~all"'))
        return [*records, Record("DMARC", "TXT", f"_dmarc.{self._domain}", '"v=DMARC1; p=none"')]

    def _create(self, name: str) -> Json:
        say(f"Registering {name} with SES")
        identity: Json = self._ses.create_email_identity(EmailIdentity=name)
        try:
            self._ses.put_email_identity_mail_from_attributes(
                EmailIdentity=name, MailFromDomain=f"{BOUNCES}.{self._domain}", BehaviorOnMxFailure="USE_DEFAULT_VALUE"
            )
        except ClientError as error:  # DKIM alone satisfies DMARC
            say(f"Warning: {name} has no MAIL FROM domain, so SPF will speak for amazonses.com: {message_of(error)}")
        return identity

    def _identity(self, name: str) -> Json:
        """SES's description of an identity, or an empty one if SES does not know it."""
        try:
            identity: Json = self._ses.get_email_identity(EmailIdentity=name)
        except ClientError as error:
            if code_of(error) == "NotFoundException":
                return {}
            raise
        return identity
