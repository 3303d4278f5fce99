"""The keys of a response. All follow from the token in its feedback link, and the token follows from none of them."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac

from analytics.numbers import tidy
from quizzes.models.round import CODE_ALPHABET

CODE_LENGTH = 8


def feedback_token(link_key: str, attempt: str) -> str:
    """The same for every sending of one loaded form, which is how a repeat is known."""
    return salted_hmac("feedback", f"{link_key}:{attempt}", algorithm="sha256").hexdigest()[:32]


def id_and_proof(token: str) -> tuple[int, str]:
    digest = hashlib.sha256(token.encode()).digest()
    return int.from_bytes(digest[:8]) >> 1, digest[8:24].hex()


def random_id() -> int:
    return secrets.randbits(63)


def private_code(token: str) -> str:
    """What an anonymous respondent quotes in a later round, such as `K7M2-QX9D`."""
    digest = hashlib.sha256(f"code:{token}".encode()).digest()
    code = "".join(CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in digest[:CODE_LENGTH]).upper()
    return f"{code[:4]}-{code[4:]}"


def code_key(code: str) -> str:
    return person_key("".join(filter(str.isalnum, code)))


def person_key(address_or_name: str) -> str:
    return hashlib.sha256(tidy(address_or_name).encode()).hexdigest()[:24]
