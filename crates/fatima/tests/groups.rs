//! The manual's plain rules for group-based emotions do what it says.

use fatima::{EmotionType, Event, Loader};

#[test]
fn the_manuals_scenario_is_proud_of_teammates_only() -> Result<(), Box<dyn std::error::Error>> {
    let page = include_str!("../../../docs/search-and-groups.md");
    let file = page.rsplit("```json").next().and_then(|rest| rest.split("```").next()).unwrap();
    let scenario = Loader::new().read([("goals.json", file)])?.scenario;
    for (scorer, is_active, expected) in [
        ("Bo", true, (EmotionType::Pride, 4.0)),
        ("Cy", true, (EmotionType::Admiration, 8.0)),
        ("Bo", false, (EmotionType::Admiration, 8.0)),
    ] {
        let mut ann = scenario.character("Ann")?.clone();
        if !is_active {
            ann.deactivate(&"Team".parse()?);
        }
        ann.perceive(Event::action(scorer, "Score", "-")?)?;
        let felt: Vec<_> = ann.emotions().map(|felt| (felt.kind(), felt.intensity())).collect();
        assert_eq!(felt, [expected]);
    }
    Ok(())
}
