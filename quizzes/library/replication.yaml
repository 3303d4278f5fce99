format: 1
slug: replication
title: Will it replicate?
language: en
groups: [staff, trainee]
introduction: >
  A trial has just reached statistical significance. What should you expect if someone runs it again?


  “Significant” means two-sided p < 0.05 throughout. Answer from your own judgement, without a calculator.
source: >
  The trials are invented for teaching. The chances of replication are exact sums over every result that a new trial
  could have, starting from a flat prior for each recovery rate.
questions:
  - key: q1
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
      The direction will probably hold: the chance is {truth}. It is not higher because chance acts twice, once in the
      first trial's estimate and again in the repeat.
  - key: q2
    type: band
    wording: >
      In that same repeat, with {n_new} patients in each arm, how likely is it that B is *significantly* better again?
    calculator: trial_replication
    parameters: {events_a: 80, n_a: 200, events_b: 100, n_b: 200, n_new: 200}
    output: b_significantly_higher
    options: ["<40%", "40-59%", "60-79%", "80-94%", "≥95%"]
    ask_confidence: true
    explanation: >
      It is a coin toss: {truth}. The first result only just cleared the line, and the next is about as likely to be
      weaker as stronger. One failure to replicate a borderline result is no scandal.
  - key: q3
    type: band
    wording: >
      Suppose the repeat has {n_new} patients in each arm instead. How likely is it now that B is significantly better?
    calculator: trial_replication
    parameters: {events_a: 80, n_a: 200, events_b: 100, n_b: 200, n_new: 1000}
    output: b_significantly_higher
    options: ["<40%", "40-59%", "60-79%", "80-94%", "≥95%"]
    ask_confidence: true
    explanation: >
      A power calculation would promise almost certain success, because it takes the first trial's difference as true.
      The real difference may be much smaller. Allowing for that gives {truth}, which is called the *assurance*.
  - key: q4
    type: interval
    wording: >
      You plan a trial of your own, and assume that the true recovery rates are {risk_a} and {risk_b}. By the usual
      formula, how many patients do you need in *each* arm for {power} power?
    calculator: sample_size
    parameters: {risk_a: 40%, risk_b: 50%, power: 80%}
    output: by_formula
    settings: {unit: patients}
    explanation: >
      You need {truth} in each arm, nearly twice as many as the first trial had. A trial that is only just significant
      is too small to be repeated reliably at the same size.
  - key: q5
    type: estimate
    wording: >
      In another field, {prior} of the treatments tested really work. Trials detect {likelihood_if_true} of those that
      do, and wrongly report a benefit for {likelihood_if_false} of those that do not. A trial reports a benefit. How
      likely is it that the treatment works?
    calculator: bayes_rule
    parameters: {prior: 10%, likelihood_if_true: 80%, likelihood_if_false: 5%}
    output: posterior
    settings: {tolerance_type: absolute, tolerance: 7}
    ask_confidence: true
    explanation: >
      A trial is a diagnostic test for a hypothesis. Where most ideas are wrong, many positive trials are false
      positives, even with no bias at all. Here the treatment works with probability {truth}.
pairs:
  - [q1, q2]
  - [q2, q3]
