format: 2
slug: models-and-decisions
title: Models and decisions
language: en
groups: [staff, trainee]
introduction: >
  Guidelines and funding decisions rest on models, and every model has uncertain inputs. These six questions ask what
  that uncertainty does to the answer. Use your judgement, not a calculator.


  A QALY is a quality-adjusted life year: one year in full health.
source: >
  The cases are invented for teaching. For uncertainty in patient-level simulation models, see O'Hagan, Stevenson and
  Madan (2007), “Monte Carlo probabilistic sensitivity analysis for patient level simulation models”.
questions:
  - key: q1
    label: Worth its cost, high price
    type: band
    wording: >
      A new drug costs an extra ${cost} a patient (standard error ${cost_sd}) and gains {qalys} QALYs (standard error
      {qalys_sd}). The two estimates have a correlation of {correlation}. Your health service will pay
      ${willingness_to_pay} for a QALY. How likely is it that the drug is worth its cost?
    calculator: cost_effectiveness
    parameters:
      {cost: 6000, cost_sd: 1500, qalys: 0.3, qalys_sd: 0.12, correlation: 0.2, willingness_to_pay: 30000, currency: $}
    output: cost_effective
    options: ["<10%", "10-34%", "35-64%", "65-89%", "≥90%"]
    ask_confidence: true
    explanation: >
      On the best estimates the drug is good value, but the gain is uncertain. The probability that it is worth its cost
      is {truth}, so funding it is the better bet, though not a sure one.
  - key: q2
    label: Worth its cost, low price
    type: band
    wording: >
      A neighbouring health service will pay only ${willingness_to_pay} for a QALY. How likely is it that the same drug
      is worth its cost there?
    calculator: cost_effectiveness
    parameters:
      {cost: 6000, cost_sd: 1500, qalys: 0.3, qalys_sd: 0.12, correlation: 0.2, willingness_to_pay: 15000, currency: $}
    output: cost_effective
    options: ["<10%", "10-34%", "35-64%", "65-89%", "≥90%"]
    explanation: >
      At this price for a QALY, the expected gain is worth less than the drug costs. The evidence is the same and the
      decision is the opposite, because cost-effectiveness depends on what else the money could buy.
  - key: q3
    label: Long-run share in a flare
    type: estimate
    wording: >
      In a model of a relapsing disease, each month {moves.1.chance} of patients in remission have a flare, and
      {moves.2.chance} of those in a flare return to remission. Everyone starts in remission. After several years, what
      share are in a flare in any one month?
    calculator: markov_chain
    parameters:
      moves:
        - {source: Remission, target: Flare, chance: 10%}
        - {source: Flare, target: Remission, chance: 30%}
      start: Remission
      counted:
        - {state: Flare}
      steps: 12
    output: long_run
    settings: {tolerance_type: absolute, tolerance: 4}
    ask_confidence: true
    explanation: >
      The share in a flare grows until as many leave it each month as enter it, which happens at {truth}. Each patient
      goes on moving between the two states, but the cohort settles and forgets where it started.
  - key: q4
    label: Intensive care after a pilot
    type: interval
    wording: >
      In a pilot, {events_seen} of {patients_seen} patients needed intensive care after a new operation. You have no
      other information, and plan for the next {n}. How likely is it that
      {events} or more of them will need it?
    calculator: uncertain_count
    parameters: {events_seen: 2, patients_seen: 50, n: 200, events: 16}
    output: at_least
    explanation: >
      With only {events_seen} events in the pilot, the risk could well be much higher than it looked. At the pilot's own
      rate so many admissions would be a freak, but allowing for that ignorance raises the chance to {truth}. The exact
      figure depends on the prior, which is flat here, but the lesson does not: a model fed only best estimates is
      overconfident.
  - key: q5
    label: Coverage after mean filling
    type: band
    wording: >
      A model needs the mean blood pressure of a population. It was recorded for {observed} of {n} sampled patients, and
      is missing purely by chance in the rest. An analyst fills each gap with the mean, then works out a 95% confidence
      interval as usual. How often does such an interval hold the true mean?
    calculator: missing_values
    parameters: {n: 100, observed: 60, mean: 135, sd: 20}
    output: coverage
    options: ["<50%", "50-69%", "70-84%", "85-92%", "≥93%"]
    explanation: >
      The {missing} filled values add no information, yet they shrink the spread and swell the sample size, so the
      interval is too narrow. Multiple imputation avoids this by drawing a range of plausible values.
  - key: q6
    label: What reduces ignorance
    type: multiple
    wording: >
      A model simulates patients one at a time, using a treatment effect taken from one small trial. Which of these
      would reduce the doubt about the treatment's *true* average benefit?
    options:
      - Simulating ten million patients instead of one million
      - Running a larger trial of the treatment
      - Fixing the treatment effect at its best estimate
      - Pooling the trial with other sound trials of the treatment
    correct:
      - Running a larger trial of the treatment
      - Pooling the trial with other sound trials of the treatment
    explanation: >
      Only new evidence about the treatment reduces ignorance about it. More simulated patients smooth out the model's own random noise, and fixing an
      input hides the doubt about it.
pairs:
  - [q1, q2]
