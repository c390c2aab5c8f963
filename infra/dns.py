"""The records that the operator must add, and the certificate of a custom domain."""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import DeployError
from .account import Account

CLOUDFRONTS_REGION = "us-east-1"  # CloudFront takes certificates from this region only
# The key types that CloudFront takes. By default ACM lists only certificates of the first.
KEY_TYPES = ["RSA_2048", "RSA_3072", "RSA_4096", "EC_prime256v1", "EC_secp384r1"]
SECONDS_FOR_A_RECORD = 30


class Record(NamedTuple):
    purpose: str
    type: str
    name: str
    value: str


def as_lines(records: Iterable[Record]) -> str:
    return "\n".join(f"  {record.purpose:<6} {record.type:<6} {record.name}  {record.value}" for record in records)


def issued_certificate(account: Account, domain: str) -> str:
    """The ARN of a certificate for the domain. If none is issued, asks for one and says how to prove the domain."""
    acm = account.client("acm", CLOUDFRONTS_REGION)
    arn = _find(acm, domain, "ISSUED") or _find(acm, domain, "PENDING_VALIDATION")
    arn = arn or acm.request_certificate(DomainName=domain, ValidationMethod="DNS")["CertificateArn"]
    for _ in range(SECONDS_FOR_A_RECORD):
        certificate = acm.describe_certificate(CertificateArn=arn)["Certificate"]
        if certificate["Status"] == "ISSUED":
            return str(arn)
        proofs = [option.get("ResourceRecord") for option in certificate.get("DomainValidationOptions", [])]
        if records := [Record("TLS", proof["Type"], proof["Name"], proof["Value"]) for proof in proofs if proof]:
            raise DeployError(
                f"{domain} needs a certificate first. Add this DNS record, wait a few minutes, and run this again:\n"
                + as_lines(records)
            )
        time.sleep(1)
    raise DeployError(f"The certificate {arn} is not issued yet. Run this again when it is.")


def _find(acm: Any, domain: str, status: str) -> str | None:
    fitting = {domain, "*." + domain.partition(".")[2]}
    pages = acm.get_paginator("list_certificates")
    for page in pages.paginate(CertificateStatuses=[status], Includes={"keyTypes": KEY_TYPES}):
        for found in page["CertificateSummaryList"]:
            if fitting & {found["DomainName"], *found.get("SubjectAlternativeNameSummaries", [])}:
                return str(found["CertificateArn"])
    return None
