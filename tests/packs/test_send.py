import email
import email.policy
import hashlib
import socket
import ssl
import zipfile

import pikepdf
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

import quizgen
from quizgen import QuizgenError
from quizgen.packs.post.mail import Server
from quizgen.storage.record import Record
from tests.packs.course import Course
from tests.packs.small_pack import rows

ENGLISH = "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade)"
GERMAN = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert"


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def marked(course):
    """Only Ann's marks are settled: Bob has an answer waiting, and Cat has used Ann's paper."""
    bob = course.row("bob", **{"2a": "0.2 or 0.3"})
    course.mark(course.row("ann", "1a", "1b"), bob, course.row("ann", student="cat"))
    return course


def worksheet(course, header=ENGLISH, word="Participant ", maximum="6.00"):
    people = [(f"Name of {each}", f"{each}@example.org") for each in ("cat", "ann", "bob")]
    people.append(("Name of ann", "namesake@example.org"))
    lines = [f'{word}{n},{name},{at},-,,"{maximum}",-' for n, (name, at) in enumerate(people, 41)]
    (course.folder / "w.csv").write_text("\n".join([header, *lines]), encoding="utf-8")
    return course.folder / "w.csv"


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_moodle_gets_each_students_own_paper(course):
    done = quizgen.send(course.pack, "papers", moodle=worksheet(course))
    assert unzipped(done.files[0]) == {
        f"Name of {who}_{number}_assignsubmission_file/paper-{who}.html": (
            course.pack / "handout" / f"{who}.html"
        ).read_bytes()
        for number, who in enumerate(("cat", "ann", "bob"), 41)
    }
    with pytest.raises(QuizgenError, match="has been sent or marked"):
        course.build(seed="2")


@pytest.mark.parametrize(
    ("sheet", "column", "grade"),
    [((), "Grade", "4"), ((GERMAN, "Teilnehmer/in", "100,00"), "Bewertung", "66,66667")],
)
def test_moodle_gets_only_settled_feedback_and_grades(marked, sheet, column, grade):
    done = quizgen.send(marked.pack, "feedback", moodle=worksheet(marked, *sheet))
    [(name, page)] = unzipped(done.files[1]).items()
    assert "_42_" in name and b"4 out of 6" in page
    assert done.withheld.keys() == {"bob", "cat"}
    [row] = rows(done.files[0])
    assert ("ann@example.org" in row.values(), row[column]) == (True, grade)


def test_canvas_gets_back_the_kind_of_file_that_it_gave(course):
    course.mark(course.row("ann", "1a"), course.row("bob"), course.row("cat"))
    names = ["annnameof_7_70_mine.pdf", "bobnameof_LATE_8_80_answers.json", "annnameof_7_71_x.docx"]
    submissions = course.zip("submissions.zip", dict.fromkeys(names, b"x"))
    done = quizgen.send(course.pack, "feedback", canvas=submissions)
    files = unzipped(done.files[0])
    assert [*files] == names[:2] and [*done.withheld] == ["cat"]
    assert b"Name of bob (bob): 6 out of 6" in files[names[1]]
    (course.folder / "ann.pdf").write_bytes(files[names[0]])
    assert len(pikepdf.open(course.folder / "ann.pdf").pages) >= 1


def test_what_cannot_be_sent_says_why(course, tmp_path):
    with pytest.raises(QuizgenError, match="no feedback to send"):
        quizgen.send(course.pack, "feedback", moodle=worksheet(course))
    with pytest.raises(QuizgenError, match="not a Moodle grading worksheet"):
        quizgen.send(course.pack, "papers", moodle=course.folder / "class.csv")
    with pytest.raises(QuizgenError, match="--roster"):
        quizgen.send(Course(tmp_path / "b", roster=None).pack, "papers", moodle=worksheet(course))


class Mailbox:
    """A real server on this machine, which can be told to fail."""

    def __init__(self):
        self.messages, self.room, self.hangs_up, self.unknown = [], 99, False, ()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if len(self.messages) >= self.room:
            return "451 Too many messages"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        assert envelope.rcpt_tos == [message["To"]]
        self.messages.append(message)
        if self.hangs_up:
            self.hangs_up = False
            server.transport.abort()
        return "250 OK"

    @property
    def addressees(self):
        return sorted(message["To"].partition("@")[0] for message in self.messages)


@pytest.fixture
def serve(monkeypatch):
    running = []

    def start(scheme="smtp://", **options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        running.append(Controller(Mailbox(), hostname="127.0.0.1", port=port, **options))
        running[-1].start()
        monkeypatch.setenv("QUIZGEN_SMTP", f"{scheme}127.0.0.1:{port}")
        return running[-1].handler

    yield start
    for each in running:
        each.stop()


def mail(course, what="papers", **options):
    options = {"yes": True} | options
    return quizgen.send(course.pack, what, email=True, sender="Dr T <t@example.org>", **options)


def test_email_is_previewed_and_then_sent_once(course, serve):
    box = serve()
    preview = mail(course, yes=False)
    assert preview.messages[0] == ("ann", "ann@example.org", ("paper-ann.html",))
    assert "Dear Name of ann" in preview.preview and not box.messages
    assert mail(course).students == ("ann", "bob", "cat")
    for message, who in zip(box.messages, course.students, strict=True):
        [attached] = message.iter_attachments()
        assert (
            attached.get_payload(decode=True) == (course.pack / f"handout/{who}.html").read_bytes()
        )
    course.students.append("dan")
    course.build()
    assert (mail(course).students, box.addressees) == (("dan",), ["ann", "bob", "cat", "dan"])


def test_email_resumes_after_a_rate_limit_and_a_bad_address(course, serve):
    box = serve()
    box.room, box.unknown = 1, ("ann@example.org",)
    first = mail(course)
    assert (first.students, [*first.failed]) == (("bob",), ["ann", "cat"])
    box.room, box.unknown = 99, ()
    assert mail(course).already == ("bob",)
    assert box.addressees == ["ann", "bob", "cat"]


def test_an_email_that_may_have_arrived_is_not_repeated_unasked(course, serve):
    box = serve()
    box.hangs_up = True
    assert [*mail(course).failed] == ["ann"]
    assert "may have arrived" in mail(course).withheld["ann"]
    assert box.addressees == ["ann", "bob", "cat"]
    assert mail(course, again=["ann"]).students == ("ann",)


def test_feedback_goes_when_it_is_settled_and_again_when_it_changes(marked, serve):
    box = serve()
    assert mail(marked, "feedback").students == ("ann",)
    marked.review("1", student="bob")
    assert mail(marked, "feedback").students == ("bob",)
    marked.mark(marked.row("ann", "2a"))
    assert mail(marked, "feedback").students == ("ann",)
    assert box.addressees == ["ann", "ann", "bob"]


def test_feedback_goes_again_when_the_marks_return_to_what_they_were(marked, serve):
    serve()
    mail(marked, "feedback")
    for change in ({"drop": True}, {"undo": True}):
        quizgen.amend(marked.pack, "1a", **change)
        assert "ann" in mail(marked, "feedback").students


def test_another_machine_needs_tls_and_a_trusted_certificate(course, serve, monkeypatch, tmp_path):
    monkeypatch.setattr(Server, "is_this_machine", False)
    monkeypatch.setenv("QUIZGEN_SMTP_PASSWORD", "secret")
    plain = serve("smtp://me@")
    with pytest.raises(QuizgenError, match="does not offer TLS"):
        mail(course)
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def known(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"secret", handled=False)

    box = serve("smtp://me@", tls_context=context, authenticator=known, auth_required=True)
    with pytest.raises(QuizgenError, match="certificate"):
        mail(course)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    mail(course)
    assert (plain.addressees, box.addressees) == ([], ["ann", "bob", "cat"])


def test_feedback_is_known_by_a_stated_form_that_no_release_may_change(course, serve):
    serve()
    course.mark(course.row("ann", "1a", **{"1b": "0.001", "2a": ""}))
    mail(course, "feedback")
    said = (
        f'["{course.codes["ann"]}", true, [["1a", "correct", "2", "2", ""], '
        '["1b", "wrong", "0", "2", ""], ["2a", "blank", "0", "2", ""]]]'
    )
    sent = Record(course.pack).entries[-1].fact
    assert sent.digest == hashlib.sha256(said.encode()).hexdigest()[:16]


def test_a_class_list_of_bare_ids_is_told_what_it_lacks(tmp_path):
    (tmp_path / "ids.csv").write_text("id\n700021\n")
    course = Course(tmp_path, roster=tmp_path / "ids.csv")
    with pytest.raises(QuizgenError, match="by email address or by name"):
        quizgen.send(course.pack, "papers", moodle=worksheet(course))
