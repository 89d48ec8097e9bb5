"""Sends parcels by email, and never the same one twice.

Each message is entered in the record before it goes, and again once the server has answered. So
after a kill or a broken connection we know which one is in doubt, and leave that to the tutor.
"""

import ipaddress
import mimetypes
import os
import re
import smtplib
import ssl
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, formatdate, make_msgid, parseaddr
from urllib.parse import unquote, urlsplit

from quizgen.marking.entries import Sent
from quizgen.model.errors import QuizgenError
from quizgen.packs.ledger import Ledger
from quizgen.packs.post.parcels import Parcel, Parcels

_ADDRESS = re.compile(r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*")
_MOST_REFUSALS = 3
"""So many passing refusals in a row mean a rate limit, and not a full mailbox."""


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int
    user: str
    tls_from_start: bool

    @classmethod
    def from_environment(cls) -> "Server":
        form = "Set QUIZGEN_SMTP to smtp://user@host:port, or to smtps://user@host:port."
        try:
            url = urlsplit(os.environ.get("QUIZGEN_SMTP", "").strip())
            port = url.port or (465 if url.scheme == "smtps" else 587)
            if re.search(rb"[^!-~]", (url.hostname or "").encode("idna")):
                raise ValueError("no host has such a name")
        except ValueError:
            raise QuizgenError(f"QUIZGEN_SMTP cannot be read. {form}") from None
        if url.scheme not in ("smtp", "smtps") or not url.hostname:
            raise QuizgenError(f"no mail server is named. {form}")
        if url.password:
            raise QuizgenError("move the password from QUIZGEN_SMTP to QUIZGEN_SMTP_PASSWORD.")
        return cls(url.hostname, port, unquote(url.username or ""), url.scheme == "smtps")

    @property
    def is_this_machine(self) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(self.host).is_loopback
        return self.host == "localhost"

    def connect(self) -> smtplib.SMTP:
        where, context = f"{self.host}:{self.port}", ssl.create_default_context()
        try:
            if self.tls_from_start:
                link: smtplib.SMTP = smtplib.SMTP_SSL(
                    self.host, self.port, timeout=60, context=context
                )
            else:
                link = smtplib.SMTP(self.host, self.port, timeout=60)
            link.ehlo_or_helo_if_needed()
            wants_tls = link.has_extn("starttls") and self.user and not link.has_extn("auth")
            if not self.tls_from_start and (wants_tls or not self.is_this_machine):
                if not link.has_extn("starttls"):
                    link.close()
                    raise QuizgenError(f"{where} does not offer TLS, so nothing is sent to it.")
                link.starttls(context=context)
                link.ehlo()
            password = os.environ.get("QUIZGEN_SMTP_PASSWORD", "")
            if self.user and (password or link.has_extn("auth")):
                link.login(self.user, password)
        except (smtplib.SMTPAuthenticationError, UnicodeError):
            message = f"{where} refused the user {self.user!r}. Check QUIZGEN_SMTP_PASSWORD."
            raise QuizgenError(message) from None
        except OSError as error:
            raise QuizgenError(f"{where} cannot be used ({error}). Check QUIZGEN_SMTP.") from None
        return link


@dataclass(slots=True)
class Mailing:
    """The messages that have yet to go."""

    ledger: Ledger
    parcels: Parcels
    what: str
    sender: str
    addresses: dict[str, str] = field(default_factory=dict)
    already: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)

    def prepare(self, again: Collection[str]) -> None:
        """`again` are students whose message goes even if it may have gone before."""
        if not _ADDRESS.fullmatch(parseaddr(self.sender)[1]) or not self.sender.isprintable():
            raise QuizgenError(f"{self.sender!r} is no email address. Give yours after --from.")
        everyone = {*self.parcels.ready, *self.ledger.keys.class_list}
        self.addresses = {student: self._address(student) for student in everyone}
        shared = Counter(each.casefold() for each in self.addresses.values())
        facts = (entry.fact for entry in self.ledger.record.entries)
        # Only the last message counts: what was sent before it may have become true again.
        last = {(f.student, f.what, f.route): f for f in facts if isinstance(f, Sent)}
        states = {replace(each, state="sent"): each.state for each in last.values()}
        for student, parcel in list(self.parcels.ready.items()):
            address, reason = self.addresses[student], ""
            state = None if student in again else states.get(self._entry(parcel))
            if not _ADDRESS.fullmatch(address):
                reason = "the class list has no usable email address for them"
            elif shared[address.casefold()] > 1:
                reason = f"another student has the address {address} too"
            elif state == "begun":
                reason = (
                    "an earlier try was cut off, and may have arrived; to repeat it, use --again"
                )
            elif state != "sent":
                continue
            del self.parcels.ready[student]
            self.parcels.withheld.update({student: reason} if reason else {})
            self.already += [student] * (not reason)

    def _address(self, student: str) -> str:
        listed, script = (
            self.ledger.keys.students.get(student),
            self.ledger.standing.scripts.get(student),
        )
        identity = listed.identity if listed else script.identity if script else {}
        others = (*(listed.aliases if listed else ()), *identity.values(), student)
        return identity.get("Email address") or next((each for each in others if "@" in each), "")

    def _entry(self, parcel: Parcel) -> Sent:
        route = f"mailto:{self.addresses[parcel.student].casefold()}"
        return Sent(student=parcel.student, what=self.what, digest=parcel.digest, route=route)

    def message(self, parcel: Parcel) -> EmailMessage:
        title = " ".join(self.ledger.keys.latest.title.split())
        thing = "paper" if self.what == "papers" else "feedback"
        name = self.ledger.name_of(parcel.student)
        message = EmailMessage(policy=SMTP.clone(cte_type="7bit"))
        message["From"], message["To"] = (
            formataddr(parseaddr(self.sender)),
            self.addresses[parcel.student],
        )
        message["Subject"], message["Date"] = f"{title}: your {thing}", formatdate(localtime=True)
        message["Message-ID"] = make_msgid(domain=parseaddr(self.sender)[1].partition("@")[2])
        advice = (
            "It was set for you, so please hand in this copy and nobody else's."
            if thing == "paper"
            else "Open it in a web browser."
        )
        greeting = f"Dear {name}," if name else "Hello,"
        message.set_content(f"{greeting}\n\nYour {thing} for {title} is attached.\n{advice}\n")
        for file, path in parcel.files.items():
            main, _, sub = (mimetypes.guess_type(file)[0] or "text/plain").partition("/")
            message.add_attachment(path.read_bytes(), maintype=main, subtype=sub, filename=file)
        return message

    def send(self) -> list[str]:
        """Returns those whose message went. The rest are in `failed`."""
        waiting, sent, refusals = list(self.parcels.ready.values()), [], 0
        server = Server.from_environment()
        link = server.connect() if waiting else None
        for parcel in waiting:
            code, reason = 421, "the server has stopped taking messages for now"
            # Some servers take only a few messages on one connection.
            for _ in range(2 if refusals < _MOST_REFUSALS else 0):
                try:
                    link = link or server.connect()
                except QuizgenError as error:
                    reason, refusals = error.message.rstrip("."), _MOST_REFUSALS
                    break
                code, reason = self._send(link, parcel)
                if code != 250:
                    link.close()
                    link = None
                if code != 421:
                    break
            refusals = refusals + 1 if code // 100 == 4 else 0
            if code == 250:
                sent.append(parcel.student)
            else:
                self.failed[parcel.student] = reason
        with suppress(OSError):
            if link:
                link.quit()
        return sent

    def _send(self, link: smtplib.SMTP, parcel: Parcel) -> tuple[int, str]:
        """The server's code and words. The code is 0 if we cannot know whether it went."""
        entry, content = self._entry(parcel), self.message(parcel).as_bytes()
        try:
            code, words = link.mail(parseaddr(self.sender)[1])
            if code == 250:
                code, words = link.rcpt(self.addresses[parcel.student])
        except OSError as error:
            return 421, f"the connection broke ({error})"
        if code in (250, 251):
            self._enter(replace(entry, state="begun"))
            try:
                code, words = link.data(content)
            except smtplib.SMTPDataError as error:
                code, words = error.smtp_code, str(error.smtp_error).encode()
            except OSError:
                return 0, "the connection broke, so it may have arrived; to repeat it, use --again"
            self._enter(replace(entry, state="sent" if code == 250 else "refused"))
        return code, f"the server said {code} {words.decode(errors='replace')[:200]}"

    def _enter(self, entry: Sent) -> None:
        self.ledger.record.add(entry, "send")
        self.ledger.record.save()
