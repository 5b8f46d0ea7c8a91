title: Card fraud monitor (simulated data)
sources: [{path: payments.csv, split_by: sample}]
outcome: fraud
models: [{column: score, name: Fraud score, probability: true}]
terms: {rows: payments, positives: frauds, negatives: genuine payments}
period: month
segments: [channel]
features: [channel, amount, card_age]
decision:
  costs: {miss: 9, false_alarm: 1}
checks:
  - {measure: gini, amber: 0.5, red: 0.4}
  - {measure: precision, amber: 15%, red: 10%}
  - {measure: share_flagged, amber: 15%, red: 30%}
  - {measure: observed_expected, amber: 0.2, red: 0.4, side: above}
notes: The payments, scores and frauds are all simulated.
