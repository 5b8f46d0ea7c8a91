//! The advice against the true profit curve: its bias, its interval, what it earns, and what it claims.

use super::campaigns::Response::{Line, Logistic, Step};
use super::campaigns::{Campaign, Outcomes, POPULATION, Response, mean, percent};
use crate::results::Results;

/// These give a response of 11%, with an AUC of about 0.57, 0.62 and 0.80.
const FAINT: Response = Logistic {
    intercept: -2.12,
    slope: 0.27,
};
const WEAK: Response = Logistic {
    intercept: -2.17,
    slope: 0.45,
};
const STRONG: Response = Logistic {
    intercept: -2.66,
    slope: 1.3,
};

fn step(rows: usize, at: f64, above: f64, below: f64) -> Campaign {
    Campaign::new(rows, Step { at, above, below })
}

fn trial(rows: usize, control: f64, response: Response) -> Campaign {
    Campaign {
        control: Some(control),
        cost: 0.025,
        ..Campaign::new(rows, response)
    }
}

fn with_blanks(rows: usize, above: f64, below: f64) -> Campaign {
    Campaign {
        outcomes: Outcomes::Blank {
            at: 0.22,
            above,
            below,
        },
        ..Campaign::new(rows, WEAK)
    }
}

fn of_totals(rows: usize, skew: f64, response: Response) -> Campaign {
    Campaign {
        deciles: true,
        totals: true,
        skew: Some(skew),
        ..Campaign::new(rows, response)
    }
}

fn campaigns() -> Vec<(&'static str, Campaign)> {
    let weak = Campaign::new(2000, WEAK);
    let fading = Line {
        top: 0.07,
        end: -0.03,
    };
    vec![
        ("Faint model", Campaign::new(2000, FAINT)),
        ("Weak model", weak),
        ("Weak model", Campaign::new(600, WEAK)),
        ("Weak model", Campaign::new(20_000, WEAK)),
        ("Strong model", Campaign::new(2000, STRONG)),
        ("Step from 16% to 9%", step(2000, 0.34, 0.16, 0.09)),
        ("Step from 16% to 9%", step(20_000, 0.34, 0.16, 0.09)),
        ("Step from 40% to 4%", step(2000, 0.17, 0.4, 0.04)),
        ("Step from 30% to 10%", step(2000, 0.26, 0.3, 0.1)),
        ("Step from 15% to 3%", step(2000, 0.55, 0.15, 0.03)),
        ("The rest breaks even", step(2000, 0.26, 0.25, 0.12)),
        (
            "Everyone pays",
            Campaign {
                cost: 0.035,
                ..weak
            },
        ),
        (
            "Nobody pays",
            Campaign::new(
                2000,
                Line {
                    top: 0.09,
                    end: 0.04,
                },
            ),
        ),
        (
            "Fixed cost",
            Campaign {
                fixed_cost: 0.007,
                ..weak
            },
        ),
        (
            "Budget",
            Campaign {
                budget: Some(0.025),
                ..weak
            },
        ),
        (
            "Deciles",
            Campaign {
                deciles: true,
                ..weak
            },
        ),
        (
            "Weights",
            Campaign {
                weighted: true,
                ..weak
            },
        ),
        (
            "Skewed amounts",
            Campaign {
                skew: Some(1.1),
                ..weak
            },
        ),
        (
            "A fifth of the negatives",
            Campaign {
                negatives_kept: Some(0.2),
                ..weak
            },
        ),
        (
            "Rare responses",
            Campaign {
                cost: 0.015,
                ..Campaign::new(
                    8000,
                    Line {
                        top: 0.03,
                        end: 0.002,
                    },
                )
            },
        ),
        ("50% control", trial(10_000, 0.5, fading)),
        ("10% control", trial(10_000, 0.1, fading)),
        (
            "10% control, step",
            trial(
                10_000,
                0.1,
                Step {
                    at: 0.34,
                    above: 0.07,
                    below: 0.0,
                },
            ),
        ),
        (
            "10% control, the rest breaks even",
            trial(
                10_000,
                0.1,
                Step {
                    at: 0.26,
                    above: 0.08,
                    below: 0.025,
                },
            ),
        ),
        (
            "10% control, skewed amounts",
            Campaign {
                skew: Some(0.8),
                ..trial(15_000, 0.1, fading)
            },
        ),
        ("Half blank at random", with_blanks(4000, 0.5, 0.5)),
        ("Only the top mailed", with_blanks(6000, 1.0, 0.0)),
        ("The top and 10% of the rest", with_blanks(6000, 1.0, 0.1)),
        ("Totals by decile", of_totals(5000, 0.5, WEAK)),
        ("Totals by decile", of_totals(5000, 1.1, WEAK)),
        ("Totals by decile", of_totals(20_000, 1.1, STRONG)),
    ]
}

/// One sample's advice and raw maximum, each with what its depth truly earns. Advising nothing earns 0.
struct Run {
    promised: f64,
    earned: f64,
    /// None where nothing is advised.
    covered: Option<bool>,
    peak_promised: f64,
    peak_earned: f64,
    claims_gain: bool,
}

impl Run {
    fn of(results: &Results, truth: impl Fn(f64) -> f64) -> Self {
        let evaluation = &results.evaluations[0];
        let profit = evaluation.profit.as_ref().unwrap();
        let advice = profit.advice;
        let earned = advice.map_or(0.0, |advice| truth(advice.share));
        Self {
            promised: advice.map_or(0.0, |advice| advice.profit),
            earned,
            covered: advice
                .map(|advice| (advice.low.unwrap()..=advice.high.unwrap()).contains(&earned)),
            peak_promised: profit.best.profit,
            peak_earned: truth(profit.best.share),
            claims_gain: evaluation.verdicts.beats_everyone,
        }
    }
}

/// Percentages: of the runs, or for money, of the best true profit.
#[derive(Debug)]
struct Summary {
    advises: f64,
    peak_overstates: f64,
    overstates: f64,
    overstates_where_advised: f64,
    covers: f64,
    earns_over_peak: f64,
    claims_gain: f64,
}

fn measure(campaign: Campaign, runs: usize, setting: usize) -> Summary {
    let chances = campaign.chances();
    let truth = |share: f64| campaign.true_profit(&chances, share) * POPULATION;
    let runs = campaign.runs(runs, setting, |results| Run::of(results, truth));
    let shares = (0..=100).map(|depth| f64::from(depth) / 100.0);
    let best = shares
        .filter(|&share| campaign.allows(share))
        .map(truth)
        .fold(0.0, f64::max);
    // Where nothing pays, money is measured against the cost of contacting a tenth.
    let yardstick = if best > 0.0 {
        best
    } else {
        campaign.cost * POPULATION / 10.0
    };
    let money = |of: fn(&Run) -> f64| 100.0 * mean(runs.iter().map(of)) / yardstick;
    let advises = percent(runs.iter().map(|run| run.covered.is_some()));
    let overstates = money(|run| run.promised - run.earned);
    Summary {
        advises,
        peak_overstates: money(|run| run.peak_promised - run.peak_earned),
        overstates,
        overstates_where_advised: overstates * 100.0 / advises,
        covers: percent(runs.iter().filter_map(|run| run.covered)),
        earns_over_peak: money(|run| run.earned - run.peak_earned),
        claims_gain: percent(runs.iter().map(|run| run.claims_gain)),
    }
}

#[test]
fn the_advice_keeps_its_promise_where_the_peak_does_not() {
    // 120 runs leave standard errors of about 4 points of bias and 2 of coverage.
    let found = measure(Campaign::new(2000, WEAK), 120, 2000);
    assert!(found.peak_overstates > 18.0, "{found:?}");
    assert!(found.overstates.abs() < 12.0, "{found:?}");
    assert!(found.covers > 90.0, "{found:?}");
    assert!(found.earns_over_peak > 0.0, "{found:?}");
}

#[test]
fn a_gain_is_rarely_claimed_where_the_rest_breaks_even() {
    let found = measure(step(1000, 0.26, 0.3, 0.12), 80, 2001);
    assert!(found.claims_gain < 10.0, "{found:?}");
}

#[test]
fn the_interval_allows_for_amounts_that_totals_hide() {
    let found = measure(of_totals(2000, 1.1, STRONG), 150, 2002);
    assert!(found.covers > 89.0, "{found:?}");
}

#[test]
#[ignore = "takes minutes; prints the table that the book sums up"]
fn table() {
    println!(
        "| Campaign | Rows | Advises | Peak overstates | Advice overstates | Where it advises | Interval holds | \
         Earns over the peak | Claims a gain |\n|---|---|---|---|---|---|---|---|---|"
    );
    for (index, (name, campaign)) in campaigns().into_iter().enumerate() {
        let found = measure(campaign, 1000, 2600 + index);
        println!(
            "| {name} | {} | {:.0} | {:.0} | {:.1} | {:.1} | {:.1} | {:.1} | {:.1} |",
            campaign.rows,
            found.advises,
            found.peak_overstates,
            found.overstates,
            found.overstates_where_advised,
            found.covers,
            found.earns_over_peak,
            found.claims_gain,
        );
    }
}
