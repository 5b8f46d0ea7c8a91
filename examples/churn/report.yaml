title: Which customers will leave?
sources:
  - {path: churn.xlsx, split_by: sample}
outcome: churn
models: [boosted, tree, logistic]
fold: fold
lift_targets: [3, 5]
terms: {rows: customers, positives: churners}
notes: |
  The customers are **artificial**: they come from the MLC++ software, by way of the R package modeldata.
  Every customer was scored by models that were not fitted on them.
