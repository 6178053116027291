"""What every transport takes, and how it fails."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from notifications.models import Channel, Fault


@dataclass(frozen=True)
class Message:
    """Plain text throughout. Each transport makes sure that its service leaves it so."""

    title: str
    text: str
    link: str = ""  # For a chat. A mail has its links in its text.
    to: str = ""  # The rest is for mail.
    unsubscribe_link: str = ""
    key: str = ""  # The same on every attempt, so that a mail program can drop a repeat.


class DeliveryError(Exception):
    def __init__(self, fault: Fault, status: int = 0, retry_after: float = 0) -> None:
        super().__init__(fault.value)
        self.fault, self.status, self.retry_after = fault, status, retry_after


class Transport(ABC):
    seconds_between_messages: float = 0

    def __init__(self, channel: Channel) -> None:
        self.channel = channel

    @abstractmethod
    def send(self, message: Message) -> None:
        """Returns once the service has taken the message, or raises `DeliveryError`."""
