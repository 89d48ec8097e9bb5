# yaml-language-server: $schema=bank.schema.json
#
# A bank says what to ask. quizgen draws the numbers, and writes papers, solutions and a key.
#
#   quizgen build bank.yaml                       one paper
#   quizgen build bank.yaml --roster roster.csv   a different paper for each student
#   quizgen list                                  every question type
#
# For the next sheet, copy this file under another name. For an exam, see exam.yaml.

title: Problem sheet 1
course: Reasoning under uncertainty
# date: 14 October
# duration: 50 minutes
# instructions: You may use a calculator.

notation: aima  # aima: a, ¬a | berkeley: +a, −a | explicit: A = true
page: a4        # or letter
layout: compact # the questions alone; booklet leaves room to work

questions:
  # The story and the numbers are drawn for each student.
  - type: bayes
    level: 1  # from 1 to 3; by default 2

  # These numbers are yours, so every student has them.
  - type: bayes
    given: {prior: 0.01, sensitivity: 0.95, false_positive: 0.05}

  # A question's marks are shared among its parts.
  - type: odds
    marks: 6
    # style: multiple-choice

  # Your own network carries several types. Leave `network` out to have one drawn.
  - network: networks/greenhouse.yaml
    ask: [d-separation, variable-elimination]
