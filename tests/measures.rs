//! The examples' figures against those of other software.

mod common;

use common::{Folder, assert_close};
use serde_json::Value;

fn pin(results: &Value, expected: &[(&str, f64)]) {
    for &(pointer, value) in expected {
        println!("{pointer}");
        assert_close(
            results.pointer(pointer).unwrap_or(&Value::Null),
            value,
            1e-7,
        );
    }
}

#[test]
fn credit() {
    let results = Folder::example("credit").build();
    let validation = &results["evaluations"][2];
    assert_eq!(
        (&validation["model"], &validation["sample"]),
        (&"Scorecard".into(), &"validation".into())
    );
    // pROC
    pin(
        validation,
        &[
            ("/auc/value", 0.771543834724114),
            ("/auc/low", 0.758295179669998),
            ("/auc/high", 0.78479248977823),
            ("/groups/0/auc/value", 0.772440415389854),
        ],
    );
    pin(
        &results,
        &[
            ("/comparisons/1/z", -1.07875850528064),
            ("/comparisons/1/p", 0.280695397119081),
            ("/stability/0/auc_z", -0.110311531225421),
        ],
    );
    // Hmisc, SciPy and scikit-learn
    pin(
        validation,
        &[
            ("/gini", 0.543087669448228),
            ("/ks/value", 0.41943196118532056),
            ("/average_precision", 0.5362582398476499),
        ],
    );
    pin(
        &validation["calibration"],
        &[
            ("/brier", 0.13484928116665448),
            ("/log_loss", 0.43181053138697384),
        ],
    );
    // R's glm, and rms
    pin(
        &validation["calibration"],
        &[
            ("/intercept", -0.0208465957127238),
            ("/slope", 1.04076606222305),
            ("/spiegelhalter_z", -1.00793848621295),
        ],
    );
    // pandas
    pin(validation, &[("/herfindahl", 0.19949109375)]);
    pin(
        &results["comparisons"][1]["depths"][0],
        &[("/only_a/rows", 103.0), ("/only_a/positives", 54.0)],
    );
}

#[test]
fn credit_with_other_columns() {
    let folder = Folder::example("credit");
    let build = |more: &str| {
        folder
            .write(
                "report.yaml",
                format!(
                    "sources: {{path: credit.csv, split_by: sample}}\noutcome: default\n{more}"
                ),
            )
            .build()
    };
    // SciPy's beta distribution
    let graded = build("models: {column: grade_pd, probability: true, grade: grade}");
    pin(
        &graded,
        &[("/evaluations/1/grades/5/jeffreys_p", 0.0008985844213624365)],
    );
    // scikit-learn with sample_weight, on the negated points
    let weighted = build("models: {column: points, higher_means: less_likely}\nweight: exposure");
    pin(
        &weighted,
        &[("/evaluations/1/auc/value", 0.7601238867436614)],
    );
    // pandas
    pin(
        &build("models: pd\namount: exposure"),
        &[("/evaluations/1/depths/0/amount_gain", 0.22046482263290068)],
    );
}

#[test]
fn titanic() {
    let results = Folder::example("titanic").build();
    // pROC, and yardstick's gain curve
    pin(
        &results,
        &[
            ("/evaluations/0/auc/value", 0.863658665458937),
            ("/comparisons/0/z", 2.52101860418262),
            ("/evaluations/1/bins/2/positives", 23.1),
        ],
    );
}

#[test]
fn churn() {
    let results = Folder::example("churn").build();
    // pROC, and scikit-learn fold by fold
    pin(
        &results["evaluations"][3],
        &[
            ("/auc/value", 0.926028363528364),
            ("/folds/mean_auc", 0.925134796639987),
            ("/folds/auc_deviation", 0.03721170538030235),
        ],
    );
}

#[test]
fn campaign() {
    let results = Folder::example("campaign").build();
    // pandas: the cumulated profit at every distinct score
    let expected = [
        ("/best/profit", 589220.2779207411),
        ("/best/rule/cutoff", 0.098565),
        ("/best/share", 0.3834276891405044),
        ("/everyone", 229570.25218733915),
    ];
    pin(&results["evaluations"][0]["profit"], &expected);
}

#[test]
fn uplift() {
    let results = Folder::example("uplift").build();
    // scikit-uplift
    pin(
        &results,
        &[
            ("/evaluations/0/uplift/qini_auc", 0.12765464748401667),
            ("/evaluations/1/uplift/qini_auc", -0.011543119172746447),
        ],
    );
    // statsmodels, and scikit-learn on the treated rows
    pin(
        &results["evaluations"][0],
        &[
            ("/uplift/overall", 0.03826102073336139),
            ("/uplift/all/uplift/low", 0.029334979362845175),
            ("/auc/value", 0.5985575562304614),
        ],
    );
}
