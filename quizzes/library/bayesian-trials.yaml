format: 2
slug: bayesian-trials
title: Reading trials as a Bayesian
language: en
groups: [staff, trainee]
introduction: >
  Two trials, PROVE-IT and A to Z, compared intensive with moderate statin treatment after an acute coronary syndrome.
  How likely is it that intensive treatment helps, and by enough to matter?


  An odds ratio below 1 favours intensive treatment. Unless a question says otherwise, suppose that you had no opinion
  before these trials. Answer without a calculator.
source: >
  The trials are PROVE-IT (N Engl J Med 2004;350:1495) and A to Z (JAMA 2004;292:1307). The PROVE-IT counts used here
  are for a narrower outcome than its primary end point, on which it found a significant benefit. The two trials
  differed in drugs, patients and outcomes, and are combined here for teaching.
questions:
  - key: q1
    label: Any benefit, one trial
    type: band
    wording: >
      In {trials.1.name}, take the count of major cardiac events to be {trials.1.events_a} of {trials.1.n_a} patients on
      intensive treatment and {trials.1.events_b} of {trials.1.n_b} on moderate treatment. That difference is not
      statistically significant. From these counts alone, how likely is it that intensive treatment is better?
    calculator: trial_update
    parameters:
      trials:
        - {name: PROVE-IT, events_a: 174, n_a: 2099, events_b: 198, n_b: 2063}
    output: below_threshold
    options: ["<50%", "50-69%", "70-84%", "85-96%", "≥97%"]
    ask_confidence: true
    explanation: >
      The confidence interval crosses 1, but most of it lies on the side of benefit. “Not significant” does not mean
      “no effect”, or even “a toss-up”: the probability of some benefit is {truth}.
  - key: q2
    label: Any benefit, both trials
    type: band
    wording: >
      In {trials.2.name}, the counts were {trials.2.events_a} of {trials.2.n_a} on intensive treatment and
      {trials.2.events_b} of {trials.2.n_b} on moderate treatment: again not significant. With both trials, how likely
      is it that intensive treatment is better?
    calculator: trial_update
    parameters:
      trials:
        - {name: PROVE-IT, events_a: 174, n_a: 2099, events_b: 198, n_b: 2063}
        - {name: A to Z, events_a: 309, n_a: 2265, events_b: 343, n_b: 2232}
    output: below_threshold
    options: ["<50%", "50-69%", "70-84%", "85-96%", "≥97%"]
    ask_confidence: true
    explanation: >
      The two trials point the same way by much the same amount, so the second strengthens the first. Two results that
      miss significance are not two votes against: together they give {truth}.
  - key: q3
    label: A benefit that matters
    type: band
    wording: >
      You would change your practice only for an odds ratio below {threshold}. With both trials, how likely is a benefit
      at least that large?
    calculator: trial_update
    parameters:
      trials:
        - {name: PROVE-IT, events_a: 174, n_a: 2099, events_b: 198, n_b: 2063}
        - {name: A to Z, events_a: 309, n_a: 2265, events_b: 343, n_b: 2232}
      threshold: 0.9
    output: below_threshold
    options: ["<50%", "50-69%", "70-84%", "85-96%", "≥97%"]
    explanation: >
      Some benefit is nearly certain, but part of that probability lies on benefits too small to act on. A p value
      addresses any benefit. Your patient is asking about a worthwhile one, which is {truth} likely.
  - key: q4
    label: The sceptic's probability
    type: estimate
    wording: >
      A sceptical colleague expected no effect, and before the trials was 95% sure that the odds ratio lay between
      {prior_low} and {prior_high}. After both trials, what probability should they give to an odds ratio below
      {threshold}?
    calculator: trial_update
    parameters:
      trials:
        - {name: PROVE-IT, events_a: 174, n_a: 2099, events_b: 198, n_b: 2063}
        - {name: A to Z, events_a: 309, n_a: 2265, events_b: 343, n_b: 2232}
      threshold: 0.9
      prior_low: 0.85
      prior_high: 1.18
    output: below_threshold
    settings: {tolerance_type: absolute, tolerance: 8}
    explanation: >
      The sceptic's prior acts like one more trial that found nothing, and pulls the estimate towards 1. At {truth},
      they can reasonably remain unconvinced. Stating the prior shows exactly where the two of you disagree.
  - key: q5
    label: Meaning of a p value
    type: choice
    wording: >
      Another trial reports p = 0.03. What does that mean?
    options:
      - There is a 3% chance that the treatment has no effect, given these results
      - With no true effect, 3% of such trials would show a gap at least this large
      - If the trial were repeated, there is a 97% chance of another significant result
      - There is a 97% chance that the effect is large enough to matter to patients
    correct:
      - With no true effect, 3% of such trials would show a gap at least this large
    ask_confidence: true
    explanation: >
      A p value supposes that there is no effect, and asks how surprising the data would be. To get the probability of
      an effect you also need a prior, just as you need a prevalence to read a diagnostic test.
pairs:
  - [q1, q2]
  - [q2, q3]
