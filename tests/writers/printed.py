"""Reads back what was typeset, with Poppler and pdflatex."""

import re
import subprocess
import unicodedata


def _poppler(pdf, option):
    command = ["pdftotext", "-enc", "UTF-8", option, "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def text(pdf):
    return unicodedata.normalize("NFKC", _poppler(pdf, "-layout"))


def pages(pdf):
    return text(pdf).split("\f")[:-1]


def words_outside(pdf):
    """Words that stray into the blank edges of a page."""
    found = _poppler(pdf, "-bbox")
    width, height = map(float, re.search(r'width="(.*?)" height="(.*?)"', found).groups())
    edge = (width - 470) / 2 - 2
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax=".*?">(.*?)<', found)
    return [
        word
        for left, top, right, word in boxes
        if float(left) < edge or float(right) > width - edge or float(top) > height - 40
    ]


def overfull(tex, folder):
    """Compiles a file by itself, and gives pdflatex's complaints of boxes that stick out."""
    (folder / "alone.tex").write_text(tex, encoding="utf-8")
    command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", "alone.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=120)
    log = (folder / "alone.log").read_text(encoding="latin-1")
    return re.findall(r"^(?:Overfull|Missing character|LaTeX Font Warning).*\n.*", log, re.M)


def word_boxes(pdf):
    """Every word, and where it starts and how high its middle is."""
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" .* yMax="(.*?)">(.*)<', _poppler(pdf, "-bbox"))
    places = [(float(x), (float(top) + float(foot)) / 2) for x, top, foot, _ in boxes]
    return [box[3] for box in boxes], [each for place in places for each in place]
