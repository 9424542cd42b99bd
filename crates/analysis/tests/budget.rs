//! Exploring stops by the work that the rules really do.

use fatima_analysis::Explorer;
use fatima_formats::Loader;

#[test]
fn costly_rules_get_fewer_plays() {
    let scenario = r#"{
        "fatima": 1,
        "characters": [{ "name": "Ann" }],
        "rules": [{ "name": "all", "decisions": [
            { "action": "Roll([n])", "conditions": ["Toil(Hard) = 1", "Random(0, 1000000) = [n]"] }
        ] }]
    }"#;
    let mut registry = fatima_rpc::Rules::standard_registry();
    let toil = fatima_knowledge_base::Signature::new("Toil").value("how").answered_by(|call| {
        call.spend(1_000_000)?;
        call.answer(1)
    });
    registry.add(toil).unwrap();
    let loaded = Loader::new().registry(registry).read([("toil.json", scenario)]).unwrap();
    let report = Explorer::new(&loaded.scenario).turns(10).run(|_, _| {}).unwrap();
    // Ten million steps a play, of a budget of 128 million.
    assert_eq!(report.plays, 12);
}
