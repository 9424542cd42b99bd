//! Guessing which language a column's header means, for a hint.

/// The tag of each language that games are often translated into, its English name and its own.
const LANGUAGES: &[(&str, &str, &str)] = &[
    ("ar", "arabic", "العربية"),
    ("bg", "bulgarian", "български"),
    ("ca", "catalan", "català"),
    ("cs", "czech", "čeština"),
    ("da", "danish", "dansk"),
    ("de", "german", "deutsch"),
    ("el", "greek", "ελληνικά"),
    ("en", "english", "english"),
    ("es", "spanish", "español"),
    ("fa", "persian", "فارسی"),
    ("fi", "finnish", "suomi"),
    ("fr", "french", "français"),
    ("he", "hebrew", "עברית"),
    ("hi", "hindi", "हिन्दी"),
    ("hr", "croatian", "hrvatski"),
    ("hu", "hungarian", "magyar"),
    ("id", "indonesian", "indonesia"),
    ("it", "italian", "italiano"),
    ("ja", "japanese", "日本語"),
    ("ko", "korean", "한국어"),
    ("ms", "malay", "melayu"),
    ("nb", "norwegian", "norsk"),
    ("nl", "dutch", "nederlands"),
    ("pl", "polish", "polski"),
    ("pt", "portuguese", "português"),
    ("ro", "romanian", "română"),
    ("ru", "russian", "русский"),
    ("sk", "slovak", "slovenčina"),
    ("sv", "swedish", "svenska"),
    ("th", "thai", "ไทย"),
    ("tr", "turkish", "türkçe"),
    ("uk", "ukrainian", "українська"),
    ("vi", "vietnamese", "việt"),
    ("zh", "chinese", "中文"),
];

/// The language tag for a header such as `Portuguese`, `Text in Deutsch` or `pt-BR`.
pub(super) fn tag_for(header: &str) -> Option<String> {
    let words = header.split([' ', '(', ')', '[', ']', ':', ',']).filter(|word| !word.is_empty());
    let is_filler =
        |word: &&str| ["utterance", "text", "translation"].contains(&&*word.to_lowercase());
    if let [word] = Vec::from_iter(words.filter(|word| !is_filler(word)))[..] {
        let (language, region) = word.split_at(word.find(['-', '_']).unwrap_or(word.len()));
        let language = language.to_lowercase();
        if LANGUAGES.iter().any(|(tag, ..)| *tag == language) {
            return Some(language + &region.replace('_', "-"));
        }
    }
    let header = header.to_lowercase();
    let mut named = LANGUAGES.iter();
    let found = named.find(|(_, english, own)| header.contains(english) || header.contains(own));
    found.map(|(tag, ..)| (*tag).to_owned())
}
