title: "Autumn catalogue: whom to mail (simulated data)"
sources:
  - path: spring.xlsx
    sheet: Mailed
    join: {path: spring.xlsx, sheet: Orders, on: customer, unmatched: negative, repeats: sum}
  - {path: autumn.csv, unlabelled: true}
id: customer
models: [propensity]
amount: revenue
campaign: {cost: 1.5, margin: 30%, currency: €}
terms: {rows: customers, positives: buyers}
