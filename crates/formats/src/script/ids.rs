//! Writing the ids of lines into the scripts that they were read from.

use fatima_knowledge_base::Place;
use fatima_script::words::is_tag;

use crate::Loaded;

impl Loaded {
    /// The name and the new text of each script that has lines with no id, with an `@id` after each
    /// of those. The ids are those that the lines have now, so saves and translations keep them, and
    /// from then on they outlast changes to the words. Nothing else in the text changes.
    pub fn scripts_with_ids(&self) -> Vec<(String, String)> {
        let free = self.document.dialogue.iter().enumerate();
        let free = free.map(|(at, line)| (Place::new("dialogue").at(at), line.effective_id()));
        let in_scenes = self.document.scene_rows().into_iter().map(|(place, row)| (place, row.id));
        let spans = &self.sources.spans;
        let mut tags = vec![Vec::new(); self.sources.files.len()];
        for (place, id) in free.chain(in_scenes) {
            let tag = format!("@{id}");
            if let Some(span) =
                spans.get(&place).filter(|_| !spans.contains_key(&place.at("id")) && is_tag(&tag))
            {
                tags[span.file].push((span.end, tag));
            }
        }
        let files = self.sources.files.iter().zip(tags);
        let scripts = files
            .filter(|(file, tags)| !tags.is_empty() && super::is_script(&file.name, &file.text));
        let tagged = scripts.map(|(file, mut tags)| {
            tags.sort_unstable();
            let mut text = String::new();
            let mut done = 0;
            for (end, tag) in tags {
                text.extend([&file.text[done..end], " ", &tag]);
                done = end;
            }
            (file.name.clone(), text + &file.text[done..])
        });
        tagged.collect()
    }
}
