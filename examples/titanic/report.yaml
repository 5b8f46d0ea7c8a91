title: Who survived the Titanic?
sources: [titanic.csv]
outcome: survived
models: [logistic, forest]
terms: {rows: passengers, positives: survivors}
notes: |
  Passenger list compiled by Frank Harrell and Robert Dawson. Both models were fitted on 981 other passengers.
