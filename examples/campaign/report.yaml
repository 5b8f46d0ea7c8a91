title: "Term deposit campaign: how many clients to call"
sources: [calls.xlsx]
outcome: subscribed
models: [boosted, logistic]
campaign: {cost: 8, value: 70, fixed_cost: 15000, population: 200000, currency: €}
terms: {rows: clients, positives: subscribers}
notes:
  campaign: The cost, value and number of clients are made up for this example.
  evidence: |
    Data: the calls of the second quarter of 2009 from S. Moro, P. Rita and P. Cortez, *Bank Marketing*, UCI Machine
    Learning Repository, [doi:10.24432/C5K306](https://doi.org/10.24432/C5K306), CC BY 4.0. The scores were added.
