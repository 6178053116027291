import smtplib
import ssl

from django.conf import settings
from django.core.mail import EmailMessage

from notifications.models import Fault
from notifications.transports.base import DeliveryError, Message, Transport


class Mail(Transport):
    def send(self, message: Message) -> None:
        headers = {"Auto-Submitted": "auto-generated"}
        if message.key:
            domain = settings.DEFAULT_FROM_EMAIL.rpartition("@")[2]
            headers["Message-ID"] = f"<{message.key}@{domain}>"
        if message.unsubscribe_link:
            headers["List-Unsubscribe"] = f"<{message.unsubscribe_link}>"
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        subject = " ".join(message.title.split())
        try:
            EmailMessage(subject, message.text, to=[message.to], headers=headers).send()
        except OSError as error:  # Every error of smtplib and ssl is one.
            raise _explain(error) from None


def _explain(error: OSError) -> DeliveryError:
    match error:
        case smtplib.SMTPRecipientsRefused():
            return _about_message(next(iter(error.recipients.values()))[0])
        case smtplib.SMTPDataError():
            return _about_message(error.smtp_code)
        case smtplib.SMTPAuthenticationError() | smtplib.SMTPSenderRefused():
            return DeliveryError(Fault.REFUSED, max(error.smtp_code, 0))
        case smtplib.SMTPResponseException():
            return DeliveryError(Fault.ERROR, max(error.smtp_code, 0))
        case smtplib.SMTPNotSupportedError() | ssl.SSLError():
            return DeliveryError(Fault.INSECURE)
    # smtplib reports a time-out as a lost connection.
    timed_out = isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)
    return DeliveryError(Fault.SLOW if timed_out else Fault.UNREACHABLE)


def _about_message(code: int) -> DeliveryError:
    return DeliveryError(Fault.REJECTED if code >= 500 else Fault.DEFERRED, max(code, 0))
