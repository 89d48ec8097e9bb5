import json
from dataclasses import replace

from click.testing import CliRunner

from quizgen.cli import app
from quizgen.model.answers import yes_no
from quizgen.packs.check import check
from quizgen.papers import paper
from quizgen.papers.catalogue import type_ids
from quizgen.papers.multiple_choice import Offer, offers
from quizgen.questions.probability import bayes


def run(*arguments):
    return CliRunner().invoke(app, arguments)


def test_list_names_every_type_and_bank():
    listed = json.loads(run("list", "--json").stdout)
    assert sorted(each["id"] for each in listed["types"]) == sorted(type_ids())
    assert {"demo", "mock-exam", "quiz"} <= {each["name"] for each in listed["banks"]}
    assert all(name in run("list").stdout for name in type_ids())


def test_a_sound_bank_passes_and_is_described():
    result = run("check", "demo", "--variants", "10", "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 0 and report["ok"]
    first, *_, separation = report["questions"][:4]
    assert (first["distinct"], first["failures"], first["shapes"]) == (10, 0, None)
    assert sum(separation["balance"]["a"].values()) == 10 and separation["shapes"] > 5


def test_the_report_is_in_sentences(tmp_path):
    asked = "{type: custom, values: {p: [0.2, 0.3]}, text: 'Square {{p}}.', answer: p * p}"
    (tmp_path / "bank.yaml").write_text(f"title: T\nquestions:\n  - {asked}\n")
    assert run("check", str(tmp_path / "bank.yaml")).stdout.splitlines()[1:] == [
        "   Of 100 variants, 2 are different.",
        "   A solution takes 1 step of arithmetic.",
    ]


def test_a_fault_is_printed_and_fails_the_command(tmp_path):
    path = tmp_path / "bank.yaml"
    path.write_text("title: T\nquestions:\n  - {type: bayes, marks: 1}\n")
    result = run("check", str(path))
    assert result.exit_code == 1 and "line 3" in result.stdout and "FAULT" in result.stdout


def test_a_wrong_key_is_a_fault(monkeypatch):
    def spoilt(params):
        question = bayes.build(params)
        first, second, *rest = question.parts
        answer = replace(second.answer, value=second.answer.value * 9 / 10)
        return replace(question, parts=(first, replace(second, answer=answer), *rest))

    monkeypatch.setattr(bayes, "TYPE", replace(bayes.TYPE, build=spoilt))
    assert check("demo", 3)[0].failures == 3


def test_a_choice_that_nearly_always_has_one_answer_is_a_fault(tmp_path, monkeypatch):
    def constant(params):
        question = bayes.build(params)
        part = replace(question.parts[0], answer=yes_no(True), formula=None, mistakes=())
        return replace(question, parts=(part,))

    monkeypatch.setattr(bayes, "TYPE", replace(bayes.TYPE, build=constant))
    (tmp_path / "bank.yaml").write_text("title: T\nquestions: [{type: bayes, level: 1}]")
    assert check(tmp_path / "bank.yaml")[0].faults == (
        "part (a): 'yes' is right in 100 of 100 variants",
        "giving the answer that is most often right beats chance by more than ten points",
    )


def blind(tmp_path, entry, variants=100):
    (tmp_path / "bank.yaml").write_text(f"title: T\nquestions: [{{{entry}}}]")
    return check(tmp_path / "bank.yaml", variants)[0]


def test_options_that_agree_give_nothing_away(tmp_path, monkeypatch):
    entry = "type: odds, level: 1, style: multiple-choice"
    assert not blind(tmp_path, entry, 60).faults

    def each_alone(parts, stream, tolerance):
        return [
            Offer(p, offers([replace(p, formula=None)], stream, tolerance)[0][1]) for p in parts
        ]

    monkeypatch.setattr(paper, "offers", each_alone)
    checked = blind(tmp_path, entry, 40)
    assert checked.blind.score > 0.7 and checked.blind.chance == 0.25
    assert checked.faults == (
        "picking options that agree with one another beats chance by more than ten points",
    )


def test_a_tutors_own_numbers_never_fail_for_being_guessable(tmp_path):
    network = "{variables: {A: {}, B: {parents: [A]}, C: {parents: [B]}, D: {parents: [C]}}}"
    checked = blind(tmp_path, f"type: d-separation, level: 1, network: {network}", 40)
    assert checked.blind and not any("chance" in each for each in checked.faults)
