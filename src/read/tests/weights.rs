use super::*;

#[test]
fn weights_are_checked_in_the_rows_that_are_used() {
    assert_eq!(
        first_rows(with_column("weight: x", ["2", "3", ""])),
        "+3 -2 BlankOutcome:1"
    );
    assert_refused(
        with_column("weight: x", ["-2", "", "1"]),
        &["\"-2\"", "a blank", "data:3"],
    );
    let data = "score,outcome,x\n3,1,1\n2,0,0\n1,0,1\n";
    assert_eq!(
        first_rows(read_one(&format!("{SPEC}weight: x"), data)),
        "+3 ZeroWeight:2 -1"
    );
}

#[test]
fn amounts_count_in_positive_rows_only() {
    let dataset = with_column("amount: x", ["5", "-1", ""]).unwrap();
    assert_eq!(dataset.tables[0].amount, Some(vec![5.0, 0.0, 0.0]));
    assert_refused(
        with_column("amount: x", ["", "1", "1"]),
        &["a blank", "data:2"],
    );
}

#[test]
fn a_weight_or_amount_that_is_too_large_is_shown_with_its_line() {
    for key in ["weight: x", "amount: x"] {
        // The third row is not used.
        assert!(with_column(key, ["1e30", "1", "1e200"]).is_ok());
        for value in ["2e30", "1e200"] {
            assert_refused(
                with_column(key, [value, "1", "1"]),
                &[value, "data:2", "past the limit of 1e30", "rescale"],
            );
        }
    }
}

#[test]
fn only_the_largest_weight_or_amount_can_be_too_small() {
    assert!(with_column("weight: x", ["1e-30", "1e-200", ""]).is_ok());
    assert!(with_column("amount: x", ["0", "1e-40", ""]).is_ok());
    assert_refused(
        with_column("weight: x", ["1e-50", "1e-40", "1"]),
        &["\"1e-40\"", "data:3", "under the limit of 1e-30", "rescale"],
    );
    assert_refused(
        with_column("amount: x", ["1e-40", "1", "1"]),
        &["\"1e-40\"", "data:2"],
    );
}

#[test]
fn each_sample_needs_a_weight_that_is_large_enough() {
    let spec = with_source("split_by: set") + "weight: x";
    let with_tiny_row_in =
        |sample: &str| format!("score,outcome,x,set\n3,1,1,a\n2,0,1,a\n1,0,1e-40,{sample}\n");
    assert!(read_one(&spec, with_tiny_row_in("a")).is_ok());
    assert!(read_one(&spec, with_tiny_row_in("")).is_ok());
    assert_refused(
        read_one(&spec, with_tiny_row_in("b")),
        &["\"1e-40\"", "data:4"],
    );
}
