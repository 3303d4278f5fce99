format: 2
slug: replication
title: Will it replicate?
language: en
groups: [staff, trainee]
introduction: >
  A trial has just reached statistical significance. What should you expect if someone runs it again?


  “Significant” means two-sided p < 0.05 throughout. Answer from your own judgement, without a calculator.
source: >
  The replicated trial comes from an Ochsner Clinic article on mathematical models in medicine. The other cases are
  invented for teaching. The chances of replication are exact sums over every result that a new trial
  could have, starting from a flat prior for each recovery rate.
questions:
  - key: q1
    label: Same direction again
    type: band
    wording: >
      In a trial, {events_a} of {n_a} patients recovered on treatment A and {events_b} of {n_b} on treatment B, which is
      just significant. You know nothing else about them. The trial is repeated with {n_new} patients in each arm. How
      likely is it that B comes out ahead again, by any margin?
    calculator: trial_replication
    parameters: {events_a: 80, n_a: 200, events_b: 100, n_b: 200, n_new: 200}
    output: b_higher
    options: ["<40%", "40-59%", "60-79%", "80-94%", "≥95%"]
    explanation: >
      The direction will probably hold, but chance acts twice: once in the first trial's estimate and again in the
      repeat. That leaves {truth}.
  - key: q2
    label: Significant again
    type: band
    wording: >
      In that same repeat, with {n_new} patients in each arm, how likely is it that B is *significantly* better again?
    calculator: trial_replication
    parameters: {events_a: 80, n_a: 200, events_b: 100, n_b: 200, n_new: 200}
    output: b_significantly_higher
    options: ["<40%", "40-59%", "60-79%", "80-94%", "≥95%"]
    ask_confidence: true
    explanation: >
      The first result only just cleared the line, and the next is about as likely to be weaker as stronger, so it is
      a coin toss. One failure to replicate a borderline result is no scandal.
  - key: q3
    label: Significant in a larger trial
    type: band
    wording: >
      Suppose the repeat has {n_new} patients in each arm instead. How likely is it now that B is significantly better?
    calculator: trial_replication
    parameters: {events_a: 80, n_a: 200, events_b: 100, n_b: 200, n_new: 1000}
    output: b_significantly_higher
    options: ["<40%", "40-59%", "60-79%", "80-94%", "≥95%"]
    ask_confidence: true
    explanation: >
      The real difference may be much smaller than the first trial's, so even a large repeat can fail. A power
      calculation ignores that and promises almost certain success. Allowing for it gives {truth}, the *assurance*.
  - key: q4
    label: Sample size
    type: interval
    wording: >
      You plan a trial of your own, and assume that the recovery rates are {risk_a} and {risk_b}. By the usual
      formula, how many patients do you need in *each* arm for {power} power?
    calculator: sample_size
    parameters: {risk_a: 40%, risk_b: 50%, power: 80%}
    output: by_formula
    settings: {unit: patients}
    explanation: >
      A trial that is only just significant is too small to be repeated reliably at the same size. You need {truth} in
      each arm, nearly twice as many as the first trial had.
  - key: q5
    label: Positive trial is right
    type: estimate
    wording: >
      In another field, {prior} of the treatments tested really work. Trials detect {likelihood_if_true} of those that
      do, and wrongly report a benefit for {likelihood_if_false} of those that do not (the other half of their
      chance findings are harms). A trial reports a benefit. How
      likely is it that the treatment works?
    calculator: bayes_rule
    parameters: {prior: 10%, likelihood_if_true: 80%, likelihood_if_false: 2.5%}
    output: posterior
    settings: {tolerance_type: absolute, tolerance: 7}
    ask_confidence: true
    explanation: >
      Where most ideas are wrong, even a small rate of false positives makes up a fair share of the positive trials. A
      trial is a diagnostic test for a hypothesis, and here, with no bias at all, its predictive value is {truth}.
pairs:
  - [q1, q2]
  - [q2, q3]
