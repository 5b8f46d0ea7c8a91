//! Follows the README and each page of the book as a reader would, from top to bottom.
//!
//! Each page gets a scratch folder with `examples/` and a `scores.csv`.
//!
//! - In a `sh` block, `liftreport`, `cargo run` and `cd` are run. A command must exit 0, or N if it ends in `# exits N`.
//! - Every `yaml` block must be a valid spec, once the three required keys are filled in.
//! - A `rust` block must also stand in this file, where it is compiled and run.
//! - A figure in bold must appear in the report that was built last.
//!
//! A comment on the line before a block asks for more:
//!
//! - `<!-- save: FILE -->` writes the block to that file.
//! - `<!-- build: FOLDER -->` builds the block as a spec in that folder.
//! - `<!-- replace: FILE OLD NEW -->` first edits a file.

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use common::{Folder, repository};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde_json::Value;

const THREE_LINES: &str = "sources: [scores.csv]\noutcome: churn\nmodels: [boosted, logistic]\n";

fn book(page: &str) -> PathBuf {
    repository().join("book/src").join(page)
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(book(""))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.chain([repository().join("README.md")]).collect()
}

fn events(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

/// The text up to the end of the block, heading or bold passage that has just started.
fn inner_text(events: &mut Parser) -> String {
    let ends = |event: &Event| {
        matches!(
            event,
            Event::End(TagEnd::CodeBlock | TagEnd::Heading(_) | TagEnd::Strong)
        )
    };
    let text = |event| {
        if let Event::Text(text) | Event::Code(text) = event {
            text.to_string()
        } else {
            String::new()
        }
    };
    events.take_while(|event| !ends(event)).map(text).collect()
}

struct Reader {
    page: String,
    folder: Folder,
    here: PathBuf,
    /// The HTML of the report that was built last, less its styles and charts, whose coordinates could match any figure.
    report: String,
}

impl Reader {
    fn new(page: &Path) -> Self {
        let folder = Folder::new();
        let files = walkdir::WalkDir::new(repository().join("examples"))
            .max_depth(2)
            .into_iter()
            .flatten();
        for file in files.filter(|file| file.file_type().is_file() && file.depth() == 2) {
            let name = file.path().strip_prefix(repository()).unwrap();
            folder.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        let titanic = folder.read("examples/titanic/titanic.csv");
        folder.write(
            "scores.csv",
            titanic
                .replacen("survived", "churn", 1)
                .replacen("forest", "boosted", 1),
        );
        Self {
            page: page.display().to_string(),
            here: folder.path(""),
            folder,
            report: String::new(),
        }
    }

    fn follow(&mut self, text: &str) {
        let mut events = events(text);
        let mut comment = String::new();
        while let Some(event) = events.next() {
            match event {
                Event::Html(html) if html.starts_with("<!--") => comment = html.to_string(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    let block = inner_text(&mut events);
                    self.obey(&std::mem::take(&mut comment), &block);
                    match &*language {
                        "sh" => self.shell(&block),
                        "yaml" => self.validate(&block),
                        "rust" => self.find_in_this_file(&block),
                        _ => {}
                    }
                }
                Event::Start(Tag::Strong) => self.find_in_report(&inner_text(&mut events)),
                _ => {}
            }
        }
    }

    fn obey(&mut self, comment: &str, block: &str) {
        match comment.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [_, "save:", file, _] => fs::write(self.here.join(file), block).unwrap(),
            [_, "build:", folder, _] => {
                fs::write(self.here.join(folder).join("shown.yaml"), block).unwrap();
                self.run(&["build", &format!("{folder}/shown.yaml")], 0);
            }
            [_, "replace:", file, old, new, _] => {
                let file = self.here.join(file);
                fs::write(&file, read(&file).replacen(old, new, 1)).unwrap();
            }
            _ => panic!("{}: unknown comment {comment}", self.page),
        }
    }

    fn shell(&mut self, block: &str) {
        for line in block.lines() {
            let (command, remark) = line.split_once('#').unwrap_or((line, ""));
            let code = remark
                .trim()
                .strip_prefix("exits ")
                .map_or(0, |code| code.parse().unwrap());
            let command = command.split(" > ").next().unwrap();
            match &command.split_whitespace().collect::<Vec<_>>()[..] {
                ["liftreport", arguments @ ..]
                | ["cargo", "run", "--release", "--", arguments @ ..] => {
                    self.run(arguments, code);
                }
                ["cd", folder] => self.here.push(folder),
                ["cargo", "test" | "install", ..] | ["pip", "install", ..] => {}
                // What follows needs a database, which tests/engines has.
                ["psql", ..] => return,
                _ => panic!("{}: cannot run `{line}`", self.page),
            }
        }
    }

    fn run(&mut self, arguments: &[&str], code: i32) {
        if arguments.get(1) == Some(&"report.yaml") && !self.here.join("report.yaml").exists() {
            fs::write(self.here.join("report.yaml"), THREE_LINES).unwrap();
        }
        let output = self
            .folder
            .command(arguments)
            .current_dir(&self.here)
            .output()
            .unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            output.status.code(),
            Some(code),
            "{}: {arguments:?}\n{stdout}{stderr}",
            self.page
        );
        let mut written = stdout
            .lines()
            .filter_map(|line| line.strip_prefix("Wrote "));
        if let Some(html) = written.find(|path| path.ends_with("report.html")) {
            let html = read(&self.here.join(html));
            let (_, body) = html.split_once("<body").unwrap();
            self.report = body
                .split("<svg")
                .map(|part| part.rsplit("</svg>").next().unwrap())
                .collect();
        }
    }

    fn validate(&self, block: &str) {
        let has = |line: &&str| {
            block
                .lines()
                .any(|own| own.split(':').next() == line.split(':').next())
        };
        let missing: Vec<&str> = THREE_LINES.lines().filter(|line| !has(line)).collect();
        if let Err(error) =
            liftreport::Job::from_yaml(&format!("{block}{}", missing.join("\n")), &self.here)
        {
            panic!("{}: {error}", self.page);
        }
    }

    fn find_in_this_file(&self, block: &str) {
        let squeezed = |code: &str| code.split_whitespace().collect::<String>();
        assert!(
            squeezed(include_str!("book.rs")).contains(&squeezed(block)),
            "{}: not tested:\n{block}",
            self.page
        );
    }

    fn find_in_report(&self, bold: &str) {
        if bold.contains(|c: char| c.is_ascii_digit()) {
            assert!(
                self.report.contains(&format!(">{bold}<")),
                "{}: the report does not show {bold}",
                self.page
            );
        }
    }
}

#[test]
fn commands_specs_and_figures_hold() {
    for page in pages() {
        Reader::new(&page).follow(&read(&page));
    }
}

#[test]
fn library_examples_run() -> liftreport::Result<()> {
    let example = Folder::example("titanic");
    let folder = example.path("");
    let report = liftreport::Job::from_file(folder.join("report.yaml"))?.build()?;
    report.write(folder.join("report"))?;
    assert!(report.passes_checks());

    let files = report.render(liftreport::Format::Xlsx)?;
    assert_eq!(files[0].path, "report.xlsx");

    use liftreport::{Columns, Job};

    let spec = "{sources: [test], outcome: churn, models: [score]}";
    let scores = Columns::new()
        .numbers("score", [0.9, 0.6, 0.4, 0.1])
        .booleans("churn", [true, false, true, false]);
    let report = Job::from_yaml(spec, ".")?.columns("test", scores).build()?;
    assert_eq!(report.results()["evaluations"][0]["auc"]["value"], 0.75);

    let spec = "{sources: [test.csv], outcome: churn, models: [score]}";
    let upload = "score,churn\n0.9,1\n0.6,0\n0.4,1\n0.1,0\n";
    let report = Job::from_yaml(spec, ".")?
        .bytes("test.csv", upload)
        .build()?;
    assert_eq!(report.results()["inputs"][0]["path"], "test.csv");

    use liftreport::{Direction, Ranked};

    let ranked = Ranked::new(
        &[0.9, 0.6, 0.4, 0.1],
        &[true, false, true, false],
        Direction::MoreLikely,
    )?;
    assert_eq!(ranked.auc().value, Some(0.75));
    assert_eq!(ranked.at_depth(0.25)?.lift, 2.0);
    Ok(())
}

#[track_caller]
fn assert_names<'a>(page: &str, names: impl IntoIterator<Item = &'a str>) {
    let text = read(&book(page));
    let names = BTreeSet::from_iter(names);
    assert!(!names.is_empty());
    let missing: Vec<_> = names
        .iter()
        .filter(|name| !text.contains(&format!("`{name}`")))
        .collect();
    assert!(missing.is_empty(), "{page} does not name {missing:?}");
}

fn keys(record: &Value) -> impl Iterator<Item = &str> {
    record
        .as_object()
        .into_iter()
        .flat_map(|record| record.keys())
        .map(String::as_str)
}

fn properties(schema: &Value) -> Vec<&str> {
    match schema {
        Value::Object(parts) => keys(&schema["properties"])
            .chain(parts.values().flat_map(properties))
            .collect(),
        Value::Array(parts) => parts.iter().flat_map(properties).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_key_of_the_schema_is_in_the_reference() {
    let schema: Value = serde_json::from_str(&Folder::new().run(&["schema"]).stdout).unwrap();
    assert_names("spec.md", properties(&schema));
}

#[test]
fn every_field_of_the_results_and_of_an_evaluation_is_described() {
    let results = Folder::example("titanic").build();
    assert_names(
        "results.md",
        keys(&results).chain(keys(&results["evaluations"][0])),
    );
}

#[test]
fn every_finding_is_described() {
    let wording = read(&repository().join("templates/en/findings.md"));
    assert_names(
        "findings.md",
        wording
            .lines()
            .filter_map(|line| line.strip_prefix("## ")?.strip_suffix("_advice")),
    );
}

fn links(page: &Path) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.to_string())
        }
        Event::Html(html) => {
            let (_, source) = html.split_once("src=\"")?;
            source.split('"').next().map(str::to_owned)
        }
        _ => None,
    };
    events(&read(page))
        .filter_map(target)
        .filter(|link| !link.starts_with("https://"))
        .collect()
}

/// The ids that GitHub and mdBook give a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = read(page);
    let mut events = events(&text);
    let mut anchors = Vec::new();
    while events.any(|event| matches!(event, Event::Start(Tag::Heading { .. }))) {
        let heading = inner_text(&mut events).to_lowercase().replace(' ', "-");
        anchors.push(heading.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""));
    }
    anchors
}

#[test]
fn relative_links_resolve() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name("").join(file)
            };
            if !target.exists()
                || !anchor.is_empty() && !anchors(&target).iter().any(|known| known == anchor)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_is_listed() {
    let contents = links(&book("SUMMARY.md"));
    let readme = links(&repository().join("README.md"));
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        if !["SUMMARY.md", "README.md"].contains(&name) {
            assert!(
                contents.iter().any(|link| link == name),
                "SUMMARY.md lacks {name}"
            );
            assert!(
                readme.contains(&format!("book/src/{name}")),
                "README.md lacks {name}"
            );
        }
    }
}
