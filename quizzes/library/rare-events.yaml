format: 2
slug: rare-events
title: Rare events and risk
language: en
groups: [staff, trainee]
introduction: >
  Complications, audits and prevention all turn on small risks. Answer these five questions from your own judgement,
  without a calculator.
source: >
  The cases are invented for teaching. The theme of a series with no events follows J. Brophy, "Estimating
  Uncertainties" (2024, brophyj.github.io).
questions:
  - key: q1
    label: At least one complication
    type: estimate
    wording: >
      A procedure has a {risk} risk of a serious complication. You will do {n} of them this year. How likely are you to
      see at least one such complication?
    calculator: event_count
    parameters: {n: 100, risk: 1%}
    output: at_least_one
    settings: {tolerance_type: absolute, tolerance: 8}
    ask_confidence: true
    explanation: >
      You expect one a year on average, but some years bring two or three and many bring none. So the chance of at least
      one is {truth}, not a certainty.
  - key: q2
    label: Upper limit after no events
    type: band
    wording: >
      A new drug has been given to {n} patients, and none had liver injury. How high could the true risk still be? Give
      the one-sided {confidence} upper confidence limit.
    calculator: risk_limit
    parameters: {n: 120, events: 0}
    output: upper
    options: ["<0.5%", "0.5-1.4%", "1.5-3.9%", "4-9.9%", "≥10%"]
    ask_confidence: true
    explanation: >
      A risk as high as {truth} would still, now and then, give a series of {n} with no events. For a quick answer,
      divide 3 by the number of patients.
  - key: q3
    label: Deaths in a small unit
    type: band
    wording: >
      The expected mortality of an operation is {risk}. A small unit reports {events} deaths in {n} patients. If its
      care is exactly average, how likely is a result this bad or worse?
    calculator: event_count
    parameters: {n: 50, risk: 4%, events: 3, outcome: Deaths}
    output: at_least
    options: ["<1%", "1-2.9%", "3-9.9%", "10-24%", "25-49%", "≥50%"]
    explanation: >
      In so small a unit, one death more than expected is well within the play of chance. Its death rate is half as high
      again as expected, yet {truth} of average units of this size would do as badly. Small units crowd both ends of any
      league table.
  - key: q4
    label: Deaths in a large unit
    type: band
    wording: >
      A large unit reports {events} deaths in {n} patients from the same operation, with the same expected mortality of
      {risk}. If its care is exactly average, how likely is a result this bad or worse?
    calculator: event_count
    parameters: {n: 500, risk: 4%, events: 30, outcome: Deaths}
    output: at_least
    options: ["<1%", "1-2.9%", "3-9.9%", "10-24%", "25-49%", "≥50%"]
    explanation: >
      The death rate is the same as in the small unit, but chance explains it far less easily among {n} patients. This
      deserves a closer look, starting with case mix. It is not yet proof of poor care: audit enough average units, and
      some of them will look like this.
  - key: q5
    label: Number needed to treat
    type: interval
    wording: >
      A leaflet says that a preventive drug cuts the risk of stroke by {relative_change}. Your patient's risk over five
      years is {control_risk}. How many such patients must take it for five years to {one_event}?
    calculator: risk_reduction
    parameters: {control_risk: 2 in 1000, treated_risk: 1.6 in 1000}
    output: number_needed
    settings: {unit: patients}
    explanation: >
      A large share of a small risk is a tiny gain: here the risk falls only from {control_risk} to {treated_risk}. So
      {truth} people take the drug for one to benefit.
pairs:
  - [q3, q4]
