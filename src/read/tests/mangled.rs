use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

#[test]
fn a_mangled_file_gives_whole_columns_or_a_message() {
    let text = "title\nscore,outcome,region,day\n0.9,1,\"a,\nb\",31.01.2024\n\"0,6\",0,é,Mar 2024\n.1,0,,2024-01-02 09:30\n";
    let originals = [
        text.replace("\"0,6\"", "60%").into_bytes(),
        gzip(text.as_bytes()),
        workbooks::one_sheet("score|outcome|region|day\n0.9|1|a|2024\n0.1|0|b|2025"),
        fixture("scores.parquet"),
        fixture("scores.xls"),
        fixture("scores.ods"),
    ];
    let spec = format!("{SPEC}segments: [region]\nperiod: day");
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for original in originals.iter().cycle().take(1500) {
        match read_one(&spec, mangled(original, random)) {
            Ok(Dataset { tables, .. }) => {
                assert_eq!(tables[0].status.len(), tables[0].models[0].values.len())
            }
            Err(error) => assert!(error.to_string().starts_with("error")),
        }
    }
}

/// With a few bytes changed or put in, or cut short.
fn mangled(original: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..bytes.len());
        match random.random_range(0..8) {
            0 => bytes.truncate(at + 1),
            1 | 2 => bytes.insert(at, *b"\",\n\r; .:".choose(random).unwrap()),
            _ => bytes[at] = random.random(),
        }
    }
    bytes
}
