//! Keeps the pages that derive from the code up to date. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::path::Path;

use fatima::Rules;
use fatima::formats::Document;
use serde_json::Value;

fn check(file: &str, update: impl FnOnce(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(file);
    let old = std::fs::read_to_string(&path).unwrap_or_default();
    let new = update(&old);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, new).unwrap();
    } else {
        assert!(old == new, "docs/{file} is out of date: run `UPDATE_DOCS=1 cargo test`");
    }
}

/// Replaces what stands between the page's two `generated` marks.
fn with_generated(page: &str, generated: &str) -> String {
    const MARK: &str = "<!-- generated -->\n";
    let parts: Vec<&str> = page.split(MARK).collect();
    [parts[0], generated, parts[2]].join(MARK)
}

#[test]
fn the_meta_belief_reference_lists_the_registry() {
    let registry = Rules::standard_registry();
    let rows = registry.signatures().map(|meta| format!("| `{meta}` | {} |\n", meta.doc()));
    let table = format!("| Meta-belief | Value |\n|---|---|\n{}", rows.collect::<String>());
    check("meta-beliefs.md", |page| with_generated(page, &table));
}

#[test]
fn the_published_schema_is_the_one_in_use() {
    check("scenario.schema.json", |_| Document::json_schema());
}

/// How a field's type reads in the format reference.
fn type_of(schema: &Value) -> String {
    let options = schema["anyOf"].as_array().or(schema["allOf"].as_array());
    if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        return format!("[{name}](#{})", name.to_lowercase());
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("array") => format!("list of {}", type_of(&schema["items"])),
        Some("object") => format!("map to {}", type_of(&schema["additionalProperties"])),
        Some("string") if schema["type"][1] == "number" => "name".to_owned(),
        Some(plain) => plain.to_owned(),
        None => options.map_or("any JSON".to_owned(), |options| type_of(&options[0])),
    }
}

fn section(name: &str, schema: &Value) -> String {
    let about = |schema: &Value| {
        schema["description"].as_str().expect("everything is described").to_owned()
    };
    let mut text = format!("\n## {name}\n\n{}\n\n", about(schema));
    if let Some(fields) = schema["properties"].as_object() {
        text += "| Key | Type | Meaning |\n|---|---|---|\n";
        for (key, field) in fields {
            let is_required = schema["required"]
                .as_array()
                .is_some_and(|keys| keys.contains(&key.as_str().into()));
            text += &format!(
                "| `{key}`{} | {} | {} |\n",
                if is_required { " (required)" } else { "" },
                type_of(field),
                about(field)
            );
        }
    }
    for option in schema["oneOf"].as_array().or(schema["anyOf"].as_array()).into_iter().flatten() {
        let form =
            option["const"].as_str().map_or_else(|| type_of(option), |word| format!("`{word}`"));
        text += &format!("- {form}: {}\n", about(option));
    }
    text
}

#[test]
fn the_format_reference_lists_the_schema() {
    let schema: Value = serde_json::from_str(&Document::json_schema()).unwrap();
    let parts =
        schema["definitions"].as_object().unwrap().iter().map(|(name, part)| section(name, part));
    let text = section("Scenario", &schema) + &parts.collect::<String>() + "\n";
    check("format.md", |page| with_generated(page, &text));
}

#[test]
fn the_memory_page_lists_every_setting() {
    let rows = fatima::memory::Setting::ALL.iter().map(|it| {
        let (least, most) = it.range().into_inner();
        let most = if most >= 1e9 { format!("{most:e}") } else { most.to_string() };
        format!("| `{it}` | {} | {least} to {most} | {} |\n", it.default_value(), it.doc())
    });
    let head = "| Setting | Default | Range | Meaning |\n|---|---|---|---|\n";
    check("emotional-memory.md", |page| {
        with_generated(page, &(head.to_owned() + &rows.collect::<String>()))
    });
}
