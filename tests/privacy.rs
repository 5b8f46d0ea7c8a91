//! A document holds only what it shows, and shows no outcome of a group under ten rows.

mod common;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use common::{Folder, THREE_LINES};

/// Each group is a name, its rows and its positives. It stands in the columns `place`, `month` and `grade`.
fn data(groups: &[(&str, u32, u32)]) -> String {
    let mut lines = vec!["score,outcome,place,month,grade,key".to_owned()];
    for (month, &(name, rows, positives)) in (1..).zip(groups) {
        for row in 0..rows {
            let outcome = u32::from(row < positives);
            let score = f64::from(row * 37 % 50 + 20 * outcome + 1) / 100.0;
            let key = lines.len();
            lines.push(format!(
                "{score},{outcome},{name},2024-0{month},{name},{key}"
            ));
        }
    }
    lines.join("\n")
}

const ONE_SMALL: [(&str, u32, u32); 4] = [
    ("Large", 400, 120),
    ("Medium", 300, 90),
    ("Modest", 100, 31),
    ("Lonely", 1, 1),
];
const EVERY_KIND: &str = "sources: [data.csv]\noutcome: outcome\nmodels: [{column: score, grade: grade}]\n\
    segments: [place]\nperiod: month\nformats: [html, md, csv]\n";

fn embedded(folder: &Folder) -> Value {
    let page = folder.read("report/report.html");
    let (_, rest) = page.split_once("application/json;base64,").unwrap();
    let json = BASE64_STANDARD.decode(rest.split('"').next().unwrap());
    serde_json::from_slice(&json.unwrap()).unwrap()
}

/// The groups and grades in the page's excerpt whose positives are there, by name.
fn with_outcomes(folder: &Folder) -> Vec<String> {
    let evaluation = &embedded(folder)["evaluations"][0];
    let records =
        ["groups", "grades"].map(|list| evaluation[list].as_array().cloned().unwrap_or_default());
    let tells = |record: &&Value| !record["positives"].is_null() || !record["rate"].is_null();
    let name = |record: &Value| {
        record["group"]
            .as_str()
            .or(record["grade"].as_str())
            .unwrap()
            .to_owned()
    };
    let mut names: Vec<String> = records.iter().flatten().filter(tells).map(name).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn a_page_embeds_nothing_of_a_section_that_it_leaves_out() {
    let spec = format!("{THREE_LINES}segments: [place]\nsections: [summary]");
    let folder = Folder::with(&spec, data(&ONE_SMALL));
    assert!(folder.build().to_string().contains("Lonely"));
    assert!(!folder.read("report/report.html").contains("Lonely"));
    assert!(!embedded(&folder).to_string().contains("Lonely"));
    assert_eq!(folder.run(&["verify", "report/report.html"]).code, 0);
}

#[test]
fn nor_of_one_that_its_template_leaves_out() {
    let spec = format!("{THREE_LINES}segments: [place]\ntemplates: own");
    let folder = Folder::with(&spec, data(&ONE_SMALL));
    folder.write(
        "own/page.html",
        "{{ sections[0].body }}{{ sections[-1].body }}",
    );
    folder.build();
    assert!(!embedded(&folder).to_string().contains("Large"));
}

#[test]
fn a_lone_small_group_is_withheld_with_the_next_smallest() {
    let folder = Folder::with(EVERY_KIND, data(&ONE_SMALL));
    let results = folder.build();
    assert_eq!(
        with_outcomes(&folder),
        ["2024-01", "2024-02", "Large", "Medium"]
    );
    let groups = results["evaluations"][0]["groups"].as_array().unwrap();
    assert!(groups.iter().all(|group| group["positives"].is_u64()));

    let markdown = folder.read("report/report.md");
    let rows: Vec<&str> = markdown
        .lines()
        .filter(|line| line.starts_with("| Lonely"))
        .collect();
    assert_eq!(rows.len(), 2, "a segment and a grade");
    for row in rows {
        assert!(
            row.contains('†') && !row.contains("100") && !row.contains('–'),
            "{row}"
        );
    }
    // The rate of "Modest" and of its month, and the tips of both months.
    let page = folder.read("report/report.html");
    assert!(!page.contains(">31.0%<") && !markdown.contains("| 31.0% |"));
    assert!(page.contains("Observed (2024-02): 30.0%"));
    assert!(!page.contains("Observed (2024-03)") && !page.contains("Observed (2024-04)"));
    for table in folder.path("report/tables").read_dir().unwrap().flatten() {
        let text = std::fs::read_to_string(table.path()).unwrap();
        assert!(!text.contains(",31,0.31,"), "{table:?}");
    }
    assert_eq!(folder.run(&["verify", "report"]).code, 0);
}

#[test]
fn small_groups_of_ten_rows_together_hide_each_other_and_ten_rows_are_shown() {
    let groups = [
        ("Large", 400, 120),
        ("Ten", 10, 3),
        ("Nine", 9, 2),
        ("One", 1, 0),
    ];
    let folder = Folder::with(EVERY_KIND, data(&groups));
    folder.build();
    assert_eq!(
        with_outcomes(&folder),
        ["2024-01", "2024-02", "Large", "Ten"]
    );
}

#[test]
fn a_finding_on_a_small_grade_neither_names_it_nor_is_lost() {
    let spec = "sources: [data.csv]\noutcome: outcome\nmodels: [{column: score, grade: grade, probability: true}]";
    let rows = data(&ONE_SMALL[..3]) + &"\n0.001,1,x,x,Secret,0".repeat(5);
    let folder = Folder::with(spec, rows);
    let results = folder.build();
    assert!(
        results["findings"]
            .to_string()
            .contains("grade_understated")
    );
    let markdown = folder.read("report/report.md");
    assert!(markdown.contains("too small to name"));
    assert!(!markdown.contains("In no grade"));
    assert_eq!(
        markdown.matches("Secret").count(),
        1,
        "its row of the table"
    );
}

#[test]
fn the_id_is_refused_as_any_kind_of_group() {
    let with_grade = THREE_LINES.replace("[score]", "[{column: score, grade: key}]");
    let with_split = THREE_LINES.replace("[data.csv]", "[{path: data.csv, split_by: key}]");
    let keys =
        ["segments: [key]", "period: key", "fold: key"].map(|key| format!("{THREE_LINES}{key}\n"));
    for spec in keys.into_iter().chain([with_grade, with_split]) {
        let refusal = Folder::with(&(spec + "id: key"), data(&ONE_SMALL)).refusal();
        assert!(refusal.contains("\"key\" is the `id`"), "{refusal}");
    }
}

#[test]
fn results_json_cannot_pass_as_an_excerpt() {
    let folder = Folder::with(THREE_LINES, data(&ONE_SMALL));
    folder.build();
    folder.write("report/results.json", embedded(&folder).to_string());
    assert_eq!(folder.run(&["verify", "report"]).code, 1);
}

#[test]
fn checks_and_protected_groups_tell_nothing_of_a_small_group_even_by_subtraction() {
    let more = "protected: [place]\ndecision: {cutoff: 0.3}\nchecks: [{measure: sensitivity, by: place, red: 0.1}]";
    let folder = Folder::with(&format!("{THREE_LINES}{more}"), data(&ONE_SMALL));
    assert_ne!(folder.run(&["build", "report.yaml"]).code, 2);
    assert_eq!(with_outcomes(&folder), ["Large", "Medium"]);

    let excerpt = embedded(&folder);
    let mut gaps = excerpt["fairness"].as_array().unwrap().iter();
    assert!(gaps.all(|line| line["group"] == "Medium" || line["gaps"]["rate"].is_null()));
    let lists = [&excerpt["checks"], &excerpt["evaluations"][0]["groups"]];
    let records = lists.into_iter().flat_map(|list| list.as_array().unwrap());
    let own: Vec<&Value> = records
        .filter(|record| record["group"] == "Lonely")
        .collect();
    assert_eq!(own.len(), 2, "a check and a segment");
    for record in own {
        assert!(
            record["value"].is_null() && record["decision"].is_null(),
            "{record}"
        );
    }
}
