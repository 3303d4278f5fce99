# Model-translated from mviv.yaml.
format: 2
slug: mviv-fr
title: Aucun décès chez 50 patients
language: fr
groups: [médecin titulaire, médecin en formation]
introduction: >
  Cinquante patients dont la bioprothèse mitrale était défaillante ont été traités par implantation percutanée d’une
  valve dans la prothèse (MVIV). Un an plus tard, aucun n’était décédé. S’ils avaient plutôt été réopérés, le score
  STS prédisait une mortalité de 4 %.


  Que peut-on en conclure ? Répondez selon votre jugement, sans calculatrice.
source: >
  Les questions s’inspirent de J. Brophy, « Estimating Uncertainties » (2024, brophyj.github.io). Le cas est tiré de
  Malaisrie et al., Circ Cardiovasc Interv 2024;17:e013782, sans groupe témoin : le bras chirurgical de la question 3
  est fictif, avec les 2 décès sur 50 que prédit le score STS.


  Version française traduite par un modèle de langage, sans révision par un clinicien.
questions:
  - key: q1
    label: Aucun décès à 4 % de risque
    type: band
    wording: >
      Supposons que le MVIV comporte le même risque de décès que la chirurgie, soit {risk}. Quelle est la probabilité
      qu’aucun des {n} patients ne décède ?
    calculator: event_count
    parameters: {n: 50, risk: 4%, events: 0, outcome: Décès}
    output: exactly
    options: ["< 1 %", "1 à 4,9 %", "5 à 9,9 %", "10 à 14,9 %", "> 15 %"]
    explanation: >
      Une série de {n} patients sans décès n’a rien de très étonnant. Même si le MVIV n’était pas plus sûr que la
      chirurgie, {truth} des séries de cette taille n’en compteraient aucun.
    published:
      finding: 6 cardiologues sur 19 ont bien répondu.
      source: Brophy 2024, fichier de données
      right: 31.58%
      people: 19
      asked: options
      counts: "3, 5, 2, 6, 3"
  - key: q2
    label: Aucun décès à 5,6 % de risque
    type: band
    wording: >
      Supposons maintenant que le MVIV soit plus dangereux, avec {relative_risk} fois le risque de {risk} de la
      chirurgie. Quelle est la probabilité qu’aucun des {n} patients ne décède ?
    calculator: event_count
    parameters: {n: 50, risk: 4%, relative_risk: 1.4, events: 0, outcome: Décès}
    output: exactly
    options: ["< 1 %", "1 à 4,9 %", "5 à 9,9 %", "10 à 14,9 %", "> 15 %"]
    explanation: >
      Avec un risque plus élevé, une série sans décès devient moins probable, mais reste loin d’être impossible. Une si
      petite série ne permet pas d’exclure que l’intervention soit plus dangereuse que la chirurgie.
    published:
      finding: 4 cardiologues sur 19 ont bien répondu.
      source: Brophy 2024, fichier de données
      right: 21.05%
      people: 19
      asked: options
      counts: "6, 4, 4, 3, 2"
  - key: q3
    label: MVIV au moins aussi sûr que la chirurgie
    type: band
    wording: >
      Avec {events_a} décès chez {n_a} patients, quelle est la probabilité que le MVIV soit au moins aussi sûr que la
      chirurgie ?
    calculator: two_arm
    parameters: {events_a: 0, n_a: 50, events_b: 2, n_b: 50, name_a: MVIV, name_b: chirurgie}
    output: a_no_worse
    options: ["< 25 %", "25 à 50 %", "51 à 75 %", "76 à 95 %", "> 95 %"]
    explanation: >
      Le MVIV est probablement au moins aussi sûr, mais l’étude n’avait pas de groupe témoin.
      Nous comparons le MVIV à un bras chirurgical fictif, avec les {events_b}
      décès sur {n_b} que prédit le score STS. Cette réponse ne vaut donc que si le score est bien calibré pour ces
      patients, et la preuve est plus faible que celle d’un essai qui aurait donné les mêmes chiffres.
    published:
      finding: 2 cardiologues sur 19 ont bien répondu.
      source: Brophy 2024, fichier de données
      right: 10.53%
      people: 19
      asked: options
      counts: "7, 5, 5, 2, 0"
pairs:
  - [q1, q2]
