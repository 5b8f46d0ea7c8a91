title: "Discount or free shipping: who should get which? (simulated data)"
sources: [test.csv, {path: next.csv, unlabelled: true}]
id: customer
outcome: bought
treatment: {column: offer, control: none}
models:
  - {column: discount_score, offer: discount}
  - {column: shipping_score, offer: shipping}
campaign: {cost: 1.5, costs: {discount: 3}, value: 50, currency: $}
terms: {rows: customers, positives: buyers}
