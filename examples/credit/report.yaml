title: Validation of the card scorecard
sources:
  - {path: credit.csv, split_by: sample}
outcome: default
models:
  - {column: pd, name: Scorecard, probability: true, grade: grade}
  - {column: challenger_pd, name: Challenger, probability: true}
id: account
segments: [segment]
checks:
  - {measure: gini, amber: 0.55, red: 0.45}
  - {measure: gini_ratio, model: Scorecard, amber: 0.9, red: 0.8}
  - {measure: psi, model: Scorecard, amber: 0.1, red: 0.25}
  - {measure: observed_expected, model: Scorecard, amber: 0.1, red: 0.2}
terms: {rows: accounts, positives: defaults}
document:
  model: Card scorecard
  version: "1.0"
  owner: Retail credit risk
  author: Model validation
  reference: Example
  purpose: To decide whether the scorecard stays in use, or the challenger replaces it.
  classification: Public example
  sign_off: [Validator, Model owner, Chair of the risk committee]
notes:
  segments: The segment is the card holder's education.
  evidence: |
    Data: I-Cheng Yeh, *Default of Credit Card Clients*, UCI Machine Learning Repository,
    [doi:10.24432/C55S3H](https://doi.org/10.24432/C55S3H), CC BY 4.0. The scores were added, and the limits are made up.
