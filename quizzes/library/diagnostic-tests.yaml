format: 2
slug: diagnostic-tests
title: What does a positive test mean?
language: en
groups: [staff, trainee]
introduction: >
  Six test results, of the kind that patients ask about every day. Take the figures as given, and answer as you would
  at the bedside, without a calculator.
source: >
  The first problem is the one put to clinicians by Manrai et al., JAMA Intern Med 2014. The comparison of
  probabilities with natural frequencies is from Hoffrage and Gigerenzer, Acad Med 1998. The CA-125 example is from
  Gordon Webster, “What your medical test result really means”. The figures for mammography,
  CA-125 and the stress test are teaching examples, not current estimates of how those tests perform.
questions:
  - key: q1
    label: Positive test, rare disease
    type: estimate
    wording: >
      A disease affects {prevalence} of people. A test for it has a sensitivity of {sensitivity}, and is also positive
      in {false_positive_rate} of healthy people. Someone picked at random tests positive. How likely are they to have
      the disease?
    calculator: diagnostic_test
    parameters: {prevalence: 0.1%, sensitivity: 100%, specificity: 95%}
    output: after_positive
    settings: {tolerance_type: log_odds, tolerance: 0.4}
    ask_confidence: true
    explanation: >
      When a disease is rare, a small share of the many healthy people far outnumbers the few who are ill, so most
      positive results are false. Here only {truth} are right.
    published:
      finding: Of 61 people asked this, 14 were right and 27 answered 95%. The median answer was 66%.
      source: Manrai et al., JAMA Intern Med 2014
      right: 23%
  - key: q2
    label: Positive mammogram
    type: band
    wording: >
      Among women invited for screening, {prevalence} have breast cancer. Mammography is positive in {sensitivity} of
      those who have it and in {false_positive_rate} of those who do not. Your patient's mammogram is positive. How
      likely is it that she has breast cancer?
    calculator: diagnostic_test
    parameters: {prevalence: 1%, sensitivity: 80%, specificity: 90.4%}
    output: after_positive
    options: ["<3%", "3-14%", "15-49%", "50-84%", "≥85%"]
    ask_confidence: true
    explanation: >
      Healthy women are so many that their false positives swamp the cancers found, so her risk rises only from
      {prevalence} to {truth}. She needs further tests, and you can honestly tell her
      that most women with this result do not have cancer.
    published:
      finding: When 48 physicians were given problems of this kind as probabilities, 10% of answers were right.
      source: Hoffrage and Gigerenzer, Acad Med 1998
      right: 10%
  - key: q3
    label: Raised CA-125, in counts
    type: estimate
    wording: >
      Of {people} women at high risk of ovarian cancer, {with_disease} have it, and {true_positives} of these have a
      raised CA-125. Of the other {without_disease} women, {false_positives} also have a raised CA-125. What share of
      the women with a raised CA-125 have ovarian cancer?
    calculator: diagnostic_test
    parameters: {prevalence: 1.5%, sensitivity: 80%, specificity: 96%}
    output: after_positive
    settings: {tolerance_type: absolute, tolerance: 5}
    ask_confidence: true
    explanation: >
      Only the women with a raised result count: {true_positives} with cancer, beside {false_positives} without. This is
      like the mammogram problem, but most of us find counts far easier. When you are given percentages, turn them into
      counts first.
    published:
      finding: With natural frequencies like these, 48 physicians got 46% of problems right, against 10% with probabilities.
      source: Hoffrage and Gigerenzer, Acad Med 1998
      right: 46%
  - key: q4
    label: Stress test, man
    type: band
    wording: >
      A man of 45 has atypical chest pain. You put his chance of coronary disease at about {rounded_prevalence}. His
      stress test, which has a sensitivity of {sensitivity} and a specificity of {specificity}, is positive. How likely
      is coronary disease now?
    calculator: diagnostic_test
    parameters: {prevalence: 4 in 9, sensitivity: 80%, specificity: 80%}
    output: after_positive
    options: ["<25%", "25-39%", "40-59%", "60-79%", "≥80%"]
    explanation: >
      He started close to even odds, and a positive result is four times as common with the disease as without it.
      The answer is near the
      sensitivity only by coincidence, as the next patient shows.
  - key: q5
    label: Stress test, woman
    type: band
    wording: >
      A woman of 45 has the same pain. You put her chance of coronary disease at about {rounded_prevalence}. She has
      the same test (sensitivity {sensitivity}, specificity {specificity}), and it is positive. How likely is coronary
      disease now?
    calculator: diagnostic_test
    parameters: {prevalence: 1 in 6, sensitivity: 80%, specificity: 80%}
    output: after_positive
    options: ["<25%", "25-39%", "40-59%", "60-79%", "≥80%"]
    explanation: >
      The same result multiplies her odds by the same factor as his, but she started lower and so ends lower, at
      {truth}. A result cannot be read without knowing who was tested.
  - key: q6
    label: Effect of lower prevalence
    type: multiple
    wording: >
      A test moves from a specialist clinic to screening, where the disease is much rarer. Its sensitivity and
      specificity stay the same. Which of these fall?
    options:
      - The chance of disease after a positive result
      - The chance of disease after a negative result
      - The likelihood ratio of a positive result
      - The share of healthy people who test positive
    correct:
      - The chance of disease after a positive result
      - The chance of disease after a negative result
    explanation: >
      A lower starting probability lowers the probability after either result. The likelihood ratio and the
      false-positive rate follow from sensitivity and specificity alone, so they do not change.
pairs:
  - [q4, q5]
