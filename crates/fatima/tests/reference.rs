//! Keeps the pages that derive from the code up to date. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::path::Path;

use fatima::Rules;
use fatima::formats::Document;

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
