format: 2
slug: mviv
title: No deaths in 50 patients
language: en
groups: [staff, fellow]
introduction: >
  Fifty patients whose bioprosthetic mitral valve had failed were treated by transcatheter mitral valve-in-valve
  replacement (MVIV). A year later, none had died. Had they undergone redo surgery instead, the STS score predicted
  a mortality of 4%.


  How much does that tell us? Answer from your own judgement, without a calculator.
source: >
  The questions follow J. Brophy, "Estimating Uncertainties" (2024, brophyj.github.io). The case is from Malaisrie
  et al., Circ Cardiovasc Interv 2024;17:e013782, which had no control arm: the surgical arm of question 3 is notional,
  with the 2 deaths in 50 that the STS score predicts.
questions:
  - key: q1
    label: No deaths at 4% risk
    type: band
    wording: >
      Suppose MVIV carries the same {risk} risk of death as surgery. How likely is it that none of {n} patients dies?
    calculator: event_count
    parameters: {n: 50, risk: 4%, events: 0, outcome: Deaths}
    output: exactly
    options: ["<1%", "1-4.9%", "5-9.9%", "10-14.9%", ">15%"]
    explanation: >
      A run of {n} patients with no death is no great surprise. Even if MVIV were no safer than surgery, {truth} of
      such series would have none.
    published:
      finding: 6 of 19 cardiologists were right.
      source: Brophy 2024, data file
      right: 31.58%
      people: 19
      asked: options
      counts: "3, 5, 2, 6, 3"
  - key: q2
    label: No deaths at 5.6% risk
    type: band
    wording: >
      Now suppose MVIV is more dangerous, with {relative_risk} times surgery's {risk} risk. How likely is it that none
      of {n} patients dies?
    calculator: event_count
    parameters: {n: 50, risk: 4%, relative_risk: 1.4, events: 0, outcome: Deaths}
    output: exactly
    options: ["<1%", "1-4.9%", "5-9.9%", "10-14.9%", ">15%"]
    explanation: >
      A higher risk makes a clean run less likely, but far from impossible. A series this small cannot rule out a
      procedure that is worse than surgery.
    published:
      finding: 4 of 19 cardiologists were right.
      source: Brophy 2024, data file
      right: 21.05%
      people: 19
      asked: options
      counts: "6, 4, 4, 3, 2"
  - key: q3
    label: MVIV at least as safe as surgery
    type: band
    wording: >
      Given {events_a} deaths in {n_a} patients, how likely is it that MVIV is at least as safe as surgery?
    calculator: two_arm
    parameters: {events_a: 0, n_a: 50, events_b: 2, n_b: 50, name_a: MVIV, name_b: surgery}
    output: a_no_worse
    options: ["<25%", "25-50%", "51-75%", "76-95%", ">95%"]
    explanation: >
      MVIV is probably at least as safe, but the study had no control arm.
      We set MVIV against a notional surgical arm with the {events_b} deaths in {n_b} that
      the STS score predicts. So this answer holds only if the score is well calibrated for these patients, and it is
      weaker evidence than a trial with the same numbers.
    published:
      finding: 2 of 19 cardiologists were right.
      source: Brophy 2024, data file
      right: 10.53%
      people: 19
      asked: options
      counts: "7, 5, 5, 2, 0"
pairs:
  - [q1, q2]
