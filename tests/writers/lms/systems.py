"""Reads a package back and marks it by Moodle's or Canvas's rules. It shares no code with ours."""

import base64
import html
import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree


class Page(HTMLParser):
    """What a browser makes of some HTML."""

    def __init__(self, source):
        super().__init__()
        self.nodes, self.elements = [], []
        self.feed(source)
        self.text = " ".join("".join(self.nodes).split())
        self.images = [attributes for tag, attributes in self.elements if tag == "img"]

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        if tag in ("p", "div", "td", "th", "li"):
            self.nodes.append(" ")

    def handle_data(self, data):
        self.nodes.append(data)


@dataclass
class Gap:
    weight: int
    kind: str
    answers: list
    """Each is a share of the marks, the answer, and its feedback."""

    @property
    def options(self):
        return [Page(answer).text for _, answer, _ in self.answers]

    def mark(self, response):
        """The share earned by a typed number or an option's position, and the feedback."""
        if self.kind != "NUMERICAL":
            share, _, feedback = self.answers[response]
            return share, Page(feedback).text
        for share, answer, feedback in self.answers:
            middle, _, radius = answer.partition(":")
            middle, radius = float(middle), float(radius or 0)
            if abs(float(response) - middle) <= radius + 1e-14 * max(radius, abs(middle)):
                return share, Page(feedback).text
        return 0, ""


@dataclass
class MoodleQuestion:
    kind: str
    name: str
    source: str
    solution: str
    files: dict
    marks: str | None
    gaps: list = field(default_factory=list)


_GAP = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.S)
_ALTERNATIVE = re.compile(r"(=|%\d+%)?(.+?)(?:(?<!&)(?<!&amp;)#(.*))?", re.S)


def read_moodle(content):
    """The questions in each category, by the names along its path."""
    categories, path = {}, None
    for node in ElementTree.fromstring(content):
        if node.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            path = tuple(name.replace("//", "/").strip() for name in names)
            continue
        files = {
            (part.tag, file.get("name")): base64.b64decode(file.text)
            for part in node
            for file in part.iter("file")
        }
        texts = (
            node.findtext(f"{tag}/text") for tag in ("name", "questiontext", "generalfeedback")
        )
        question = MoodleQuestion(node.get("type"), *texts, files, node.findtext("defaultgrade"))
        for weight, kind, body in _GAP.findall(question.source):
            answers = []
            for alternative in body.split("~"):
                grade, answer, feedback = _ALTERNATIVE.fullmatch(alternative).groups("")
                share = 1 if grade == "=" else Fraction(int(grade.strip("%") or 0), 100)
                answers.append((share, html.unescape(answer), html.unescape(feedback)))
            question.gaps.append(Gap(int(weight or 1), kind, answers))
        categories.setdefault(path, []).append(question)
    return categories


class Item:
    def __init__(self, node):
        self.node, self.name = node, node.get("title")
        self.kind, marks = (each.text for each in node.iterfind(".//{*}fieldentry"))
        self.marks = Fraction(marks)
        self.source = node.findtext("{*}presentation/{*}material/{*}mattext")
        self.text = Page(self.source).text
        self.feedback = {
            each.get("ident"): each.findtext(".//{*}mattext")
            for each in node.iterfind("{*}itemfeedback")
        }
        self._labels = node.findall(".//{*}render_choice/{*}response_label")
        self.options = [
            Page(text.text).text if text.get("texttype") == "text/html" else text.text
            for text in (each.find(".//{*}mattext") for each in self._labels)
        ]

    def mark(self, response):
        """The share earned by a typed number or an option's position, and the feedback."""
        if self.kind == "numerical_question":
            value = Decimal(response).quantize(Decimal("0.0001"), ROUND_HALF_UP)
        else:
            value = Decimal(self._labels[response].get("ident"))
        shown = []
        for condition in self.node.iterfind(".//{*}respcondition"):
            if all(_holds(test, value) for test in condition.find("{*}conditionvar")):
                if condition.find("{*}setvar") is not None:
                    return 1, ""
                shown.append(self.feedback[condition.find("{*}displayfeedback").get("linkrefid")])
        return 0, Page("".join(shown)).text


def _holds(test, value):
    match test.tag.partition("}")[2]:
        case "other":
            return True
        case "or":
            return any(_holds(each, value) for each in test)
        case "and":
            return all(_holds(each, value) for each in test)
        case "varequal":
            return value == Decimal(test.text)
        case "vargte":
            return value >= Decimal(test.text)
        case "varlte":
            return value <= Decimal(test.text)
    raise ValueError(f"Canvas has no test {test.tag}")


class CanvasQuiz:
    def __init__(self, content):
        package = zipfile.ZipFile(io.BytesIO(content))
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        listed = [each.get("href") for each in manifest.iterfind(".//{*}file")]
        self.files = {name: package.read(name) for name in listed}
        main = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        assessment = ElementTree.fromstring(self.files[main])[0]
        settings = self.files[f"{assessment.get('ident')}/assessment_meta.xml"]
        self.settings = {
            each.tag.partition("}")[2]: each.text for each in ElementTree.fromstring(settings)
        }
        self.groups, self.marks = {}, {}
        for group in assessment.iterfind("{*}section/{*}section"):
            assert group.findtext(".//{*}selection_number") == "1"
            label = group.get("title").split()[1]
            self.groups[label] = [Item(each) for each in group.iterfind("{*}item")]
            self.marks[label] = Fraction(group.findtext(".//{*}points_per_item"))

    def file(self, link):
        return self.files[unquote(link).removeprefix("$IMS-CC-FILEBASE$/")]
