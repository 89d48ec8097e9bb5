"""One file of scans as a delivery. Each page goes to its student, or is held for a person."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from quizgen.handin.placement import Placer
from quizgen.handin.scans.files import ScanFile
from quizgen.handin.scans.findings import Finding
from quizgen.handin.scans.pages import read_page
from quizgen.handin.student_files import with_uploader
from quizgen.handin.uploaders import Uploaders
from quizgen.marking.entries import Delivery, Page, Work, token
from quizgen.marking.pile import EXTRA_SHEET_HELD
from quizgen.model.page_layout import EXTRA_SHEET
from quizgen.storage.keys import SPARE, KeptPaper
from quizgen.storage.layouts import read_layout


class Sorter:
    def __init__(self, placer: Placer, uploaders: Uploaders) -> None:
        self.placer, self.uploaders = placer, uploaders
        self._layout = lru_cache(maxsize=64)(partial(read_layout, placer.keys.root))
        self._paper = lru_cache(maxsize=64)(KeptPaper.load)

    def delivery(self, file: ScanFile, findings: Sequence[Finding]) -> Delivery:
        member, several = file.member, any(each.side for each in findings)
        works = [
            self._work(
                file, each, f"{member.name}, page {each.side + 1}" if several else member.name
            )
            for each in findings
            if each.picture or each.fault
        ]
        id = token(member.file, [work.page.id if work.page else work.fault for work in works])
        return Delivery(id=id, name=member.name, file=member.file, works=self._gathered(works, id))

    def _work(self, file: ScanFile, found: Finding, place: str) -> Work:
        code = found.code
        paper = self.placer.coded(code.paper) if code else None
        owner = paper.student.id if paper and paper.student else ""
        work = Work(place=place, who=owner)
        if file.upload:
            work = with_uploader(work, file.upload, owner, self.placer, self.uploaders)
        if found.fault:
            return self.placer.place(replace(work, fault=found.fault))
        layout = self._layout(code.paper, code.layout) if code else None
        if not (code and paper and layout and code.page <= len(layout.pages)):
            page = Page(id=found.picture, size=found.size)
            return replace(work, page=page, student=work.sender, held=_why_unplaced(found, paper))
        work = replace(work, code=paper.code, page=read_page(found, layout, self._paper(paper)))
        if work.who or work.sender:
            return self.placer.place(work)
        held = f"paper {paper.code} has no student's name or id printed on it."
        return replace(work, paper=paper.code, held=held)

    def _gathered(self, works: list[Work], file: str) -> tuple[Work, ...]:
        """Gives the held pages of one booklet a `copy`, so that one ruling places them all."""
        by_paper: dict[str, list[tuple[int, Page]]] = defaultdict(list)
        for at, work in enumerate(works):
            if work.held and work.page and work.page.number:
                by_paper[work.paper].append((at, work.page))
        for code, own in by_paper.items():
            paper, sender = self.placer.keys.paper(code), works[own[0][0]].sender
            if paper.student or paper.name.startswith(SPARE):
                booklets = {token(code, sender): own}
            elif max(Counter(page.number for _, page in own).values()) == 1:
                booklets = {token(code, file): own}
            else:
                booklets = {token(run[0][1].id, run[0][0]): run for run in _whole_runs(own)}
            for copy, pages in booklets.items():
                for at, page in pages:
                    works[at] = replace(works[at], page=replace(page, copy=copy))
        return tuple(works)


def _whole_runs(own: list[tuple[int, Page]]) -> list[list[tuple[int, Page]]]:
    """Where many students share a paper, only pages that follow each other can be one booklet."""
    numbers = list(range(1, own[0][1].count + 1))
    runs = (own[start : start + len(numbers)] for start in range(len(own)))
    return [run for run in runs if [page.number for _, page in run] == numbers]


def _why_unplaced(found: Finding, paper: KeptPaper | None) -> str:
    if not found.code:
        return "no code could be read on this page."
    if found.code.paper == EXTRA_SHEET:
        return EXTRA_SHEET_HELD
    which = f"page {found.code.page} of paper {found.code.paper}"
    if paper:
        return f"this is {which}, but from a printing that this pack has no record of."
    return f"this is {which}, which belongs to another exam."
