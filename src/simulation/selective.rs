//! How often `selective_outcomes` and `dominant_amount` are raised, with their cause and without.

use super::campaigns::Response::{Line, Logistic};
use super::campaigns::{Campaign, Outcomes, percent};
use crate::results::Code;

fn logistic(rows: usize, intercept: f64, slope: f64) -> Campaign {
    Campaign::new(rows, Logistic { intercept, slope })
}

/// A response of 11%, with an AUC of about 0.69.
fn usual(rows: usize, outcomes: Outcomes) -> Campaign {
    Campaign {
        outcomes,
        ..logistic(rows, -2.3, 0.75)
    }
}

fn blank(above: f64, below: f64) -> Outcomes {
    Outcomes::Blank {
        at: 0.3,
        above,
        below,
    }
}

fn in_deciles(campaign: Campaign) -> Campaign {
    Campaign {
        deciles: true,
        ..campaign
    }
}

fn skewed(skew: f64, campaign: Campaign) -> Campaign {
    Campaign {
        skew: Some(skew),
        ..campaign
    }
}

fn raised(code: Code, campaign: Campaign, runs: usize, setting: usize) -> f64 {
    percent(campaign.runs(runs, setting, |results| {
        results.findings.iter().any(|finding| finding.code == code)
    }))
}

#[test]
fn a_tail_coded_as_no_is_told_from_that_of_a_strong_model() {
    let rate = |campaign| raised(Code::SelectiveOutcomes, campaign, 30, 2200);
    assert!(rate(usual(4000, Outcomes::NoBelow(0.3))) > 90.0);
    assert!(rate(logistic(2000, -6.0, 4.0)) < 4.0);
    assert!(rate(usual(2000, blank(0.7, 0.7))) < 4.0);
}

#[test]
#[ignore = "takes minutes; prints the table that the book sums up"]
fn table() {
    let selective = [
        ("Sound, AUC 0.69", usual(3000, Outcomes::All)),
        ("Sound, AUC 0.97", logistic(3000, -5.6, 4.0)),
        (
            "Sound, AUC 0.97, in deciles",
            in_deciles(logistic(10_000, -5.6, 4.0)),
        ),
        (
            "Sound, nearly perfect, half positive",
            logistic(3000, 0.0, 30.0),
        ),
        ("Sound, 1% positive", logistic(10_000, -8.0, 3.0)),
        (
            "Sound, falling straight to 0 halfway",
            Campaign::new(
                3000,
                Line {
                    top: 0.4,
                    end: -0.4,
                },
            ),
        ),
        ("30% blank at random", usual(3000, blank(0.7, 0.7))),
        ("Blank below the top 30%", usual(300, blank(1.0, 0.0))),
        ("Half blank below the top 30%", usual(300, blank(1.0, 0.5))),
        ("“No” below the top 30%", usual(600, Outcomes::NoBelow(0.3))),
        (
            "“No” below the top 30%",
            usual(1500, Outcomes::NoBelow(0.3)),
        ),
        (
            "“No” below the top 30%",
            usual(6000, Outcomes::NoBelow(0.3)),
        ),
        (
            "“No” below the top 70%",
            usual(6000, Outcomes::NoBelow(0.7)),
        ),
        (
            "“No” below the top 30%, in deciles",
            in_deciles(usual(6000, Outcomes::NoBelow(0.3))),
        ),
        (
            "“No” below the top 20%, in deciles",
            in_deciles(usual(6000, Outcomes::NoBelow(0.2))),
        ),
    ];
    let all = usual(2000, Outcomes::All);
    let trial = Campaign {
        control: Some(0.1),
        cost: 0.025,
        ..Campaign::new(
            6000,
            Line {
                top: 0.07,
                end: 0.0,
            },
        )
    };
    let dominant = [
        ("Log-normal amounts, σ = 1", skewed(1.0, all)),
        ("Log-normal amounts, σ = 1.5", skewed(1.5, all)),
        ("Log-normal amounts, σ = 1, 10% control", skewed(1.0, trial)),
    ];
    println!("| Finding | Data | Rows | Raised |\n|---|---|---|---|");
    let mut setting = 2300;
    for (code, label, campaigns) in [
        (
            Code::SelectiveOutcomes,
            "selective_outcomes",
            &selective[..],
        ),
        (Code::DominantAmount, "dominant_amount", &dominant[..]),
    ] {
        for &(name, campaign) in campaigns {
            setting += 1;
            let rate = raised(code, campaign, 1000, setting);
            println!("| `{label}` | {name} | {} | {rate:.1} |", campaign.rows);
        }
    }
}
