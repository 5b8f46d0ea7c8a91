title: "E-mail test: whom does the offer persuade? (simulated data)"
sources: [mailing.csv]
outcome: bought
treatment: mailed
models:
  - {column: uplift_score, name: Uplift model}
  - {column: purchase_score, name: Purchase model}
campaign: {cost: 1.2, value: 40, population: 500000, currency: $}
terms: {rows: customers, positives: buyers}
notes: |
  These customers are **simulated**. Half of them, picked at random, were sent the offer.
