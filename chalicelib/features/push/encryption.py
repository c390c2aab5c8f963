"""Encrypting a push so that only its browser can read it (RFC 8291)."""

from __future__ import annotations

import base64
import secrets

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()
RECORD_BYTES = 4096  # a push is one record
SALT_BYTES = 16
LAST_RECORD = b"\x02"


def to_text(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def from_text(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def point_of(key: ec.EllipticCurvePrivateKey) -> bytes:
    """The public key, in the form that browsers use."""
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def key_at(point: bytes) -> ec.EllipticCurvePublicKey:
    """The public key at this encoded point. Raises ValueError if the point is not on the curve."""
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)


def encrypt(message: bytes, browser: bytes, auth: bytes) -> bytes:
    """Encrypt a message for a subscription, whose public key is `browser` and whose secret is `auth`."""
    return encrypt_with(ec.generate_private_key(CURVE), secrets.token_bytes(SALT_BYTES), message, browser, auth)


def encrypt_with(key: ec.EllipticCurvePrivateKey, salt: bytes, message: bytes, browser: bytes, auth: bytes) -> bytes:
    """Encrypt with a given key and salt, which must never be used for another message."""
    sender, agreed = point_of(key), key.exchange(ec.ECDH(), key_at(browser))
    secret = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + browser + sender).derive(agreed)
    content_key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    header = salt + RECORD_BYTES.to_bytes(4) + len(sender).to_bytes(1) + sender
    return header + AESGCM(content_key).encrypt(nonce, message + LAST_RECORD, None)
