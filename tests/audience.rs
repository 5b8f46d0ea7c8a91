//! What each reader gets: page one, the main part and the appendix, and the links between them.

mod common;

use std::collections::HashSet;

use common::{FIVE_ROWS, Folder, THREE_LINES};
use serde_json::json;

const EXAMPLES: [&str; 8] = [
    "campaign",
    "catalogue",
    "churn",
    "credit",
    "monitoring",
    "offers",
    "titanic",
    "uplift",
];

fn page_of(folder: &Folder) -> String {
    let run = folder.run(&["build", "report.yaml"]);
    assert!(run.code <= 1, "{}", run.stderr);
    folder.read("report/report.html")
}

/// Each stretch of `text` from `start` to the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &'a str) -> Vec<&'a str> {
    text.split(start)
        .skip(1)
        .map(|rest| rest.split(end).next().unwrap())
        .collect()
}

/// The ids of the sections of the main part, and of the appendix.
fn parts(page: &str) -> (Vec<&str>, Vec<&str>) {
    let (main, appendix) = page.split_once("id=\"appendix\"").unwrap_or((page, ""));
    (
        between(main, "<section id=\"", "\""),
        between(appendix, "<section id=\"", "\""),
    )
}

/// Ten scores from 0.05 to 0.5, a thousand rows each, of which `factor` times the predicted share are positive.
fn predictions(factor: f64) -> String {
    let mut data = String::from("score,outcome\n");
    for step in 1..=10 {
        let positives = (f64::from(step) * 50.0 * factor).round() as usize;
        for row in 0..1000 {
            data += &format!("{},{}\n", f64::from(step) / 20.0, u8::from(row < positives));
        }
    }
    data
}

const VALIDATION: &str = "sources: [data.csv]\noutcome: outcome\nmodels: [{column: score, probability: true}]\n\
    checks: [{measure: gini, red: 0.2}, {measure: observed_expected, red: 0.2}]\n";

#[test]
fn a_validators_page_opens_with_what_fails_and_has_no_lift() {
    // Made so: 1.68 times the predicted 27.5% is 46.2%.
    let folder = Folder::with(VALIDATION, predictions(1.68));
    page_of(&folder);
    assert_eq!(
        folder.results()["assessments"],
        json!([{"model": "score", "aspect": "calibration", "result": "fails"}, {"model": "score", "aspect": "ranking", "result": "passes"}])
    );
    let words = folder.words();
    let page_one = between(&words, "## 1. Summary\n\n", "Figure 1")[0].replace('\n', " ");
    assert!(
        page_one.starts_with("**“score” fails on calibration; it passes on ranking.**"),
        "{page_one}"
    );
    assert!(page_one.contains("at a rate of 27.5%, and 46.2% was observed: 1.68 times the prediction (red if outside 0.8 to 1.2)"));
    assert!(page_one.contains("■ Red: Observed ÷ expected") && page_one.contains("| ■ 1.68 |"));
    assert!(words.contains("**Figure 1** Predicted and observed rates"));
    assert!(!page_one.to_lowercase().contains("lift") && !page_one.contains("random pick"));
}

#[test]
fn a_sound_model_passes_and_a_few_rows_cannot_be_judged() {
    let sound = Folder::with(VALIDATION, predictions(1.0));
    page_of(&sound);
    assert!(
        sound
            .words()
            .contains("passes on ranking and calibration.**")
    );

    let few = Folder::with(&format!("{THREE_LINES}audience: validation\n"), FIVE_ROWS);
    page_of(&few);
    assert_eq!(few.results()["assessments"][0]["result"], "needs_attention");
    assert!(
        few.words().contains("cannot be judged on ranking") && !few.words().contains("passes on")
    );
}

#[test]
fn each_reader_has_a_main_part_and_loses_no_chart_or_table() {
    let count = |page: &str| {
        (
            page.matches("<figure id=\"figure-").count(),
            page.matches("<figure id=\"table-").count(),
        )
    };
    let folder = Folder::example("campaign");
    let for_campaign = page_of(&folder);
    let (main, appendix) = parts(&for_campaign);
    assert_eq!(main, ["summary", "campaign"]);
    assert!(appendix.contains(&"discrimination") && appendix.last() == Some(&"evidence"));

    folder.write(
        "report.yaml",
        folder.read("report.yaml") + "audience: analysis\n",
    );
    let for_analysis = page_of(&folder);
    assert_eq!(parts(&for_analysis).1, ["evidence"]);
    assert_eq!(count(&for_campaign), count(&for_analysis));

    let credit = page_of(&Folder::example("credit"));
    assert_eq!(
        parts(&credit).0,
        [
            "summary",
            "discrimination",
            "calibration",
            "stability",
            "comparison",
            "segments"
        ]
    );
    let stability = between(&credit, "<section id=\"stability\"", "</section>")[0];
    assert!(
        !stability.contains("<figure"),
        "a section with nothing to report is a few lines"
    );
}

#[test]
fn listed_sections_keep_their_order_and_define_only_what_they_show() {
    let folder = Folder::with(
        &format!("{VALIDATION}sections: [summary, deciles, lift]\n"),
        predictions(1.0),
    );
    let page = page_of(&folder);
    assert_eq!(
        parts(&page),
        (vec!["summary", "deciles", "lift", "evidence"], vec![])
    );
    assert!(!page.contains("Hosmer") && !page.contains("Average precision"));
}

#[test]
fn every_link_leads_somewhere_and_every_figure_of_a_finding_has_its_table() {
    for example in EXAMPLES {
        let page = page_of(&Folder::example(example));
        let ids = between(&page, " id=\"", "\"");
        assert_eq!(
            ids.len(),
            ids.iter().collect::<HashSet<_>>().len(),
            "{example} has an id twice"
        );
        for target in between(&page, "href=\"#", "\"") {
            assert!(ids.contains(&target), "{example} has no {target}");
        }

        let page_one = between(&page, "<section id=\"summary\"", "</section>")[0];
        let mut claims = between(page_one, "id=\"finding-", "</div></div>");
        claims.extend(between(page_one, "<dd class=\"value\">", "</div>"));
        for claim in claims {
            let tables: String = between(claim, "href=\"#table-", "\"")
                .iter()
                .map(|number| {
                    between(
                        &page,
                        &format!("<figure id=\"table-{number}\""),
                        "</figure>",
                    )[0]
                })
                .collect();
            // Under a key figure, only the figure itself is a claim.
            let cited = between(claim.split("</dd>").next().unwrap(), " value=\"", "\"");
            for pointer in cited
                .iter()
                .filter(|pointer| !pointer.starts_with("/spec/"))
            {
                assert!(
                    tables.contains(&format!("\"{pointer}\"")),
                    "{example}: no linked table has {pointer}"
                );
            }
        }
    }
}

#[test]
fn a_check_links_to_its_measures_table_and_a_term_to_its_explanation_once() {
    let page = page_of(&Folder::example("credit"));
    let row = between(&page, "<tr>", "</tr>")
        .into_iter()
        .find(|row| row.contains("Shift in scores (PSI)"))
        .unwrap();
    let table = between(row, "href=\"#", "\"")[0];
    assert!(
        between(&page, &format!("<figure id=\"{table}\""), "</figure>")[0]
            .contains("/stability/0/psi\"")
    );

    let link = "href=\"#about-discrimination\">Gini</a>";
    assert_eq!(page.matches(link).count(), 1);
    let main = page.split_once("<main>").unwrap().1;
    assert_eq!(
        main.find("Gini"),
        main.find(link).map(|at| at + link.find("Gini").unwrap())
    );
}

#[test]
fn a_term_in_a_models_name_is_no_link() {
    let page = page_of(&Folder::example("uplift"));
    assert!(page.contains("“Uplift model”") && !page.contains("“<a"));
}

#[test]
fn a_challengers_fault_is_not_laid_on_the_model_in_use() {
    let halved = |line: &str| match line.split_once(',').unwrap().0.parse::<f64>() {
        Ok(score) => format!("{line},{}\n", score / 2.0),
        Err(_) => format!("{line},rival\n"),
    };
    let spec = VALIDATION.replace("true}]", "true}, {column: rival, probability: true}]");
    let folder = Folder::with(
        &spec,
        predictions(1.0).lines().map(halved).collect::<String>(),
    );
    page_of(&folder);
    let words = folder.words();
    assert!(words.contains("**“score” passes on ranking and calibration.**"));
    assert!(words.contains("“rival” fails on calibration; it passes on ranking."));
}
