use tera::{Context, Tera, TeraResult};

use super::{Meter, metered};
use crate::report::templates;

const ALLOWED_BYTES: usize = 1 << 20;

fn variables() -> Context {
    let mut variables = Context::new();
    variables.insert("name", "a <b>");
    variables.insert("items", &["x", "y", "z"]);
    variables.insert(
        "record",
        &serde_json::json!({"list": [{"a": 1}], "b": null}),
    );
    variables
}

fn fill(template: &str) -> TeraResult<String> {
    let mut engine = Tera::new();
    let meter = Meter::install(&mut engine, ALLOWED_BYTES);
    let rewritten = metered(template)?;
    meter.fill(template.len(), || {
        engine.render_str(&rewritten, &variables(), true)
    })
}

/// Tera itself gives the expected text.
#[test]
fn a_metered_template_means_the_same() {
    for template in [
        "plain { text }",
        "a {{- name -}} b {%- if name %} c {% elif 1 > 2 -%} d {% else %} e {% endif -%} f",
        "{{ name | safe }} {{ name | upper | replace(from='A', to=name ~ '|') }} {{ name | trim() }}",
        "{{ 1 + 2 * 3 }} {{ -1.5 | abs }} {{ 2 ** 3 // 2 ~ 'x' ~ name }} {{ 7 % 4 }}",
        "{{ items[0] }} {{ items[1:] | join(sep='~') }} {{ record.list[0].a }} {{ record['list'][0]['a'] }}",
        "{{ absent | default(value='none') }} {{ absent?.a or 'b' }} {{ 'c' if absent is defined else 'd' }}",
        "{% if absent %}1{% endif %}{% if not record.b and 'x' in items and 'q' not in ['r'] %}2{% endif %}",
        "{% if record.absent or name is containing(pat='a') %}1{% endif %}",
        "{% for item in [...items, 'w'] %}{% for key, value in {'k': item} %}{{ key }}{{ value }}{% endfor %}{% endfor %}",
        "{% for item in [] %}{% else %}none{% endfor %}{% for c in 'ab' %}{{ c }}{% break %}{% endfor %}",
        "{% set a = name ~ '}}' %}{% set b | upper | trim %} {{ a }} {% endset %}{{ b }}",
        "{% filter replace(from='a', to='b') %}{{ name }}{% endfilter %}{% filter upper %}a{% endfilter %}",
        "{# {{ a | b }} #}{% raw %}{{ a | b }}{% for %}{%- endraw %}{{ \"\\\"%} é\" }}",
    ] {
        let expected = Tera::new()
            .render_str(template, &variables(), true)
            .unwrap();
        assert_eq!(fill(template).unwrap(), expected, "{template}");
    }
}

#[test]
fn every_built_in_template_compiles_when_metered() {
    let mut engine = Tera::new();
    Meter::install(&mut engine, 0);
    for language in templates::languages() {
        for (key, text) in templates::built_in_wordings(language) {
            let rewritten = metered(&text.source).unwrap();
            engine.clone().add_raw_template(&key, &rewritten).unwrap();
        }
    }
}

#[test]
fn a_missing_variable_is_still_named() {
    let error = fill("{{ nmae }}").unwrap_err().to_string();
    assert!(error.contains("`nmae`"), "{error}");
}

#[test]
fn work_without_bound_is_stopped() {
    let hundred = format!("'{}'", "x".repeat(100));
    let repeat = |step: &str| format!("{{% set a = {hundred} %}}{}", step.repeat(40));
    let each = format!("{{% for c in {hundred} %}}");
    for template in [
        each.repeat(8) + &"{% endfor %}".repeat(8),
        format!(
            "{{% set a %}}{each}{each}{}{{% endfor %}}{{% endfor %}}{{% endset %}}",
            "x".repeat(200)
        ),
        format!("{{% set a = 1 %}}{each}{{% set_global a = [a] %}}{{% endfor %}}"),
        repeat("{% set a = a ~ a %}"),
        repeat("{% set a = [a, a] %}"),
        repeat("{% set a = {'b': a, 'c': a} %}"),
        repeat("{% set a %}{{ a }}{{ a }}{% endset %}"),
        repeat("{% set a = a | replace(from='x', to=a) %}"),
        repeat("{% set a = a | split(pat='') | join(sep=a) %}"),
        repeat("{% set a | replace(from='', to=a) %}xx{% endset %}"),
        repeat("{% set a %}{% filter replace(from='', to=a) %}xx{% endfilter %}{% endset %}"),
    ] {
        let error = fill(&template).unwrap_err().to_string();
        assert!(error.contains("past the limit"), "{template}: {error}");
    }
}

#[test]
fn what_cannot_be_metered_is_refused() {
    for template in [
        "{{ [a ~ a for a in items] }}",
        "{% component a() %}{{ <a/> }}{{ <a/> }}{% endcomponent %}",
        "{% include 'page.html' %}",
    ] {
        let error = fill(template).unwrap_err().to_string();
        assert!(error.contains("is not available"), "{template}: {error}");
    }
}
