"""Discord, Slack and ntfy. A chat's address is its password, so no error may quote it."""

import html
import json
import re
from abc import abstractmethod
from contextlib import suppress
from typing import Any

import httpx

from notifications.models import Fault
from notifications.transports.base import DeliveryError, Message, Transport

TIMEOUT_SECONDS = 10
_FAULTS = {
    400: Fault.REJECTED,
    401: Fault.REFUSED,
    403: Fault.REFUSED,
    404: Fault.GONE,
    410: Fault.GONE,
    413: Fault.REJECTED,
}


class Webhook(Transport):
    seconds_between_messages = 1

    @abstractmethod
    def request(self, address: httpx.URL, message: Message) -> tuple[httpx.URL, dict[str, Any]]:
        """Where to post, and the JSON."""

    def send(self, message: Message) -> None:
        token = self.channel.access_token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            url, body = self.request(httpx.URL(self.channel.address), message)
            # No redirect is followed, and the answer is not read: its status is enough.
            with httpx.stream(
                "POST", url, json=body, headers=headers, timeout=TIMEOUT_SECONDS
            ) as response:
                status = response.status_code
                if status == httpx.codes.TOO_MANY_REQUESTS:
                    raise DeliveryError(Fault.RATE_LIMITED, status, _retry_after(response))
                if not response.is_success:
                    raise DeliveryError(_FAULTS.get(status, Fault.ERROR), status)
        except httpx.TimeoutException:
            raise DeliveryError(Fault.SLOW) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
            raise DeliveryError(Fault.UNREACHABLE) from None


def _retry_after(response: httpx.Response) -> float:
    """Discord says it in the body, and the others in a header. 0 if neither can be read."""
    asked = response.headers.get("Retry-After", "")
    with suppress(ValueError, LookupError, TypeError):
        asked = asked or str(json.loads(next(response.iter_bytes(), b"")[:1000])["retry_after"])
    return float(asked) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", asked) else 0


class Discord(Webhook):
    # Markdown, mentions, the colon of a link or an emoji, and what starts a list.
    MARKUP = re.compile(r"[\\*_~`|<>#\[\]@]|:(?=\S)(?![0-9]{2}\b(?!:))|^-|(?<=[0-9])\.(?= )", re.M)
    SUPPRESS_EMBEDS = 4

    def request(self, address: httpx.URL, message: Message) -> tuple[httpx.URL, dict[str, Any]]:
        text = self.MARKUP.sub(r"\\\g<0>", message.text[:850])  # Discord takes 2,000 characters.
        # Without `wait`, a message that Discord drops looks like a success.
        return address.copy_set_param("wait", "true"), {
            "content": f"{text}\n{message.link}",
            "allowed_mentions": {"parse": []},
            "flags": self.SUPPRESS_EMBEDS,
        }


class Slack(Webhook):
    def request(self, address: httpx.URL, message: Message) -> tuple[httpx.URL, dict[str, Any]]:
        # Every mention and labelled link starts with "<".
        text = html.escape(message.text, quote=False)
        return address, {
            "text": f"{text}\n{message.link}",
            "mrkdwn": False,
            "link_names": False,
            "unfurl_links": False,
            "unfurl_media": False,
        }


class Ntfy(Webhook):
    seconds_between_messages = 5

    def request(self, address: httpx.URL, message: Message) -> tuple[httpx.URL, dict[str, Any]]:
        """JSON goes to the server's root and names the topic, so no text goes in a header."""
        root, _, topic = address.path.rstrip("/").rpartition("/")
        return address.copy_with(path=f"{root}/"), {
            "topic": topic,
            "title": message.title,
            "message": message.text[:900],  # Past 4,096 bytes it would become an attachment.
            "click": message.link,
        }
