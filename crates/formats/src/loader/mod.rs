//! From files to a playable scenario, whatever their format.

mod input;

use std::path::Path;

use fatima_hear::Listener;
use fatima_knowledge_base::{Diagnostic, Place, Registry, Semantics};
use fatima_rpc::{Component, Data, Rules};
use fatima_scenario::Scenario;
use fatima_wfn::{NameError, excerpt};
use input::{parse, parse_texts, top_files};

use crate::document::{self, Compiled, Document};
use crate::draft::{Draft, Partial, without_follow_on_errors};
use crate::folder::{Contents, Folder};
use crate::problems::{Findings, Sources};
use crate::{Problems, files, includes, native, script};

/// Opens scripts, native JSON files and the C# toolkit's files as scenarios that are ready to play.
///
/// Make one with [`new`](Self::new), set any options, and then call one of these. Each gives a
/// [`Loaded`], or else the [`Problems`] that say what is wrong and where.
///
/// | The story is | Call |
/// |---|---|
/// | In files on the disk | [`open`](Self::open) |
/// | In memory, as with `include_str!` or an engine's assets | [`read`](Self::read) |
/// | A [`Document`] that your program made or changed | [`build`](Self::build) |
///
/// A loader holds only its options, so one can open any number of scenarios, which share no state.
///
/// ```
/// use fatima_formats::Loader;
///
/// let script = "
/// player You
/// character You
/// character Oda
///   on Threat feel Anger 6
///
/// scene Jetty
///   Oda: Three coins to cross.
///   * Here you are.
///   * Row, or else. #Threat
/// ";
/// let loaded = Loader::new().seed(7).read([("ferry.fatima", script)])?;
/// assert!(loaded.warnings.is_empty());
///
/// // Oda says her line, and then the player chooses.
/// let mut scenario = loaded.scenario;
/// scenario.step(Some(&"You".parse()?))?;
/// let choices = scenario.choices("You")?;
/// assert_eq!(choices[1].utterance.as_deref(), Some("Row, or else."));
///
/// scenario.choose("You", &choices[1])?;
/// let feeling = scenario.character("Oda")?.strongest_emotion().unwrap();
/// assert_eq!(feeling.kind().to_string(), "Anger");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    semantics: Option<Semantics>,
    seed: u64,
    language: Option<String>,
    registry: Registry,
    listener: Listener,
}

/// A scenario that a [`Loader`] opened, with the document that it was built from and any warnings.
///
/// A game usually shows or logs the warnings, and keeps only the scenario.
///
/// ```
/// use fatima_formats::Loader;
///
/// let loaded = Loader::new().read([("inn.fatima", "kind Guard\ncharacter Ann\n")])?;
/// assert_eq!(loaded.warnings[0].diagnostic.code, "unused-kind");
/// assert_eq!(loaded.document.characters[0].name.as_str(), "Ann");
///
/// let mut scenario = loaded.scenario;
/// scenario.tick(1)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The characters and their world at the start of the story, ready to play.
    pub scenario: Scenario,
    /// What the files said, whatever their format, with all that they include joined in. Changing it
    /// does not change the scenario: give it to [`Loader::build`] for a new one.
    pub document: Document,
    /// What was doubtful in the files, or had to be left out. None of these is an error.
    pub warnings: Problems,
    pub(crate) sources: Sources,
    /// The options that it was opened with.
    pub(crate) loader: Loader,
}

impl Loaded {
    /// Gives some diagnostics about the scenario the file, line and column of their places, and sorts
    /// them by those. Use it to report the findings of a check of your own as the loader does.
    ///
    /// ```
    /// use fatima_formats::Loader;
    /// use fatima_knowledge_base::{Diagnostic, Place};
    ///
    /// let loaded = Loader::new().read([("inn.fatima", "character Ann\ncharacter Bo\n")])?;
    /// let second = Place::new("characters").at(1);
    /// let problems = loaded.locate([Diagnostic::warning("no-voice", second, "Bo has no voice")]);
    /// assert_eq!(problems[0].location.as_ref().unwrap().line, 2);
    /// # Ok::<(), fatima_formats::Problems>(())
    /// ```
    pub fn locate(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Problems {
        self.sources
            .problems(diagnostics.into_iter().map(|found| self.sources.place(found)).collect())
    }

    /// Where a part of the scenario stands in the document and, if that is known, in which file and
    /// at which of its bytes.
    #[doc(hidden)]
    pub fn origin_of(&self, place: &Place) -> (Place, Option<(&str, usize)>) {
        let written = self.sources.origins.written(place);
        let span = self.sources.span_of(&written);
        let start =
            span.and_then(|span| Some((&*self.sources.files.get(span.file)?.name, span.start)));
        (written, start)
    }

    /// The names of the files that were read: first those that reading started from, and then those
    /// that they include or name. A game that reloads its story should watch all of them.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.sources.files.iter().map(|file| file.name.as_str())
    }
}

impl Default for Loader {
    fn default() -> Loader {
        Loader {
            semantics: None,
            seed: 0,
            language: None,
            registry: Rules::standard_registry(),
            listener: Listener::new(),
        }
    }
}

impl Loader {
    /// A loader with the default options: the file's own semantics, its original language, seed 0,
    /// the standard meta-beliefs, and a listener that goes by words alone.
    pub fn new() -> Loader {
        Loader::default()
    }

    /// Follows the paper or the C# toolkit where they differ, whatever the files say. Without this,
    /// the toolkit's files get the toolkit's semantics, and others the paper's unless they ask.
    ///
    /// It takes the knowledge base's [`Semantics`], and not the [document's](document::Semantics).
    pub fn semantics(self, semantics: Semantics) -> Loader {
        Loader { semantics: Some(semantics), ..self }
    }

    /// Seeds every random choice in play. The same seed and the same calls give the same story on
    /// every machine. The default is 0, so a game that should vary must give another each time.
    pub fn seed(self, seed: u64) -> Loader {
        Loader { seed, ..self }
    }

    /// Plays the lines in a language, such as `pt` or `pt-BR`. A line with no such translation falls
    /// back on the wider language, as `pt-BR` does on `pt`, and then on its original words.
    ///
    /// If no line at all is translated, the scenario opens with the warning `unknown-language`.
    ///
    /// ```
    /// use fatima_formats::Loader;
    ///
    /// let script = "character Ann\nscene Door\n  Ann: Hello.\n    in pt: Olá.\n";
    /// let loaded = Loader::new().language("pt-BR").read([("inn.fatima", script)])?;
    /// assert_eq!(loaded.scenario.dialogue().lines()[0].utterance(), "Olá.");
    /// # Ok::<(), fatima_formats::Problems>(())
    /// ```
    pub fn language(self, language: &str) -> Loader {
        Loader { language: Some(language.to_owned()), ..self }
    }

    /// Sets how [`Scenario::hear`] matches what players type to their choices. The default goes by
    /// words alone. With the feature `embeddings`, `open_embeddings` gives one that goes by meaning.
    pub fn listener(self, listener: Listener) -> Loader {
        Loader { listener, ..self }
    }

    /// Replaces the meta-beliefs that rules may use, so that they can ask your game questions. Start
    /// from [`Rules::standard_registry`], or rules lose the standard ones, such as `Mood`.
    ///
    /// It also replaces any [`component`](Self::component), so add those afterwards.
    ///
    /// ```
    /// use fatima_formats::Loader;
    /// use fatima_knowledge_base::Signature;
    /// use fatima_rpc::Rules;
    ///
    /// let mut registry = Rules::standard_registry();
    /// registry.add(Signature::new("Degrees").value("place").answered_by(|call| call.answer(3)))?;
    ///
    /// let script = "character Ann\n  do Shiver when Degrees(Yard) < 5\n";
    /// let mut scenario = Loader::new().registry(registry).read([("yard.fatima", script)])?.scenario;
    /// assert_eq!(scenario.decide("Ann", None)?[0].action.to_string(), "Shiver");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn registry(self, registry: Registry) -> Loader {
        Loader { registry, ..self }
    }

    /// Installs a [`Component`], which is a system of your own with state in each character, and its
    /// meta-beliefs. A character has it if its `components` list the component's key.
    ///
    /// Call this after [`registry`](Self::registry), which would take the component away again.
    ///
    /// ```
    /// use fatima_formats::Loader;
    /// use fatima_rpc::{Character, Component, Data};
    /// use fatima_wfn::NameError;
    ///
    /// struct Purse;
    ///
    /// impl Component for Purse {
    ///     const KEY: &'static str = "purse";
    ///     type State = u32;
    ///
    ///     fn start(&self, _: &Character, coins: &Data) -> Result<u32, NameError> {
    ///         coins.read()
    ///     }
    /// }
    ///
    /// let script = "character Ann\n  component purse 12\n";
    /// let scenario = Loader::new().component(Purse)?.read([("inn.fatima", script)])?.scenario;
    /// assert_eq!(scenario.character("Ann")?.component::<Purse>(), Some(&12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`fatima_rpc::install`]: the component's key is taken, or its
    /// [`register`](Component::register) fails, as it does for a meta-belief whose name is taken.
    pub fn component(mut self, component: impl Component) -> Result<Loader, NameError> {
        fatima_rpc::install(component, &mut self.registry)?;
        Ok(self)
    }

    /// Opens a scenario from the disk. Give the paths in one row of this table, in an array even if
    /// there is only one. The files that these name are found relative to them.
    ///
    /// | Paths | Also read |
    /// |---|---|
    /// | A script, whose name ends in `.fatima` | What it includes, and any `NAME.translations.json` beside it |
    /// | A native JSON file | What it includes |
    /// | The C# toolkit's scenario and storage files, in either order | |
    /// | The `.iat` of the toolkit's older split format | The characters and assets that it names |
    /// | One `.rpc`, as a cast of one | The assets that it names, if they exist |
    /// | One asset, such as an `.edm`, as rules with no cast | |
    ///
    /// ```
    /// use fatima_formats::Loader;
    ///
    /// # let temporary = tempfile::tempdir()?;
    /// # let folder = temporary.path();
    /// std::fs::write(folder.join("inn.fatima"), "include cast.fatima\n")?;
    /// std::fs::write(folder.join("cast.fatima"), "character Ann\n")?;
    ///
    /// let loaded = Loader::new().open([folder.join("inn.fatima")])?;
    /// assert!(loaded.scenario.character("Ann").is_ok());
    ///
    /// let problems = Loader::new().open([folder.join("lost.fatima")]).unwrap_err();
    /// assert_eq!(problems[0].diagnostic.code, "unreadable");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The errors that were found, together with any warnings. Some checks run only on files that
    /// are otherwise right, so mending these may bring others to light. These are the usual
    /// [codes](Diagnostic::code); the manual's page on `fatima check` has all of them.
    ///
    /// | Code | When |
    /// |---|---|
    /// | `unreadable` | A file is missing, may not be read, or is over [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES). |
    /// | `wrong-files` | The paths fit no row above: there are none, or two scripts, or one is a saved story. |
    /// | `unknown-version` | A file is in a version of its format that this release does not read. |
    /// | `too-large` | The story passes a limit on its files, its nesting or its number of values. |
    /// | `bad-json` | A file that is no script is not strict JSON. |
    /// | `bad-layout`, `bad-statement`, `line-outside-scene` | A line of a script is wrongly indented, or cannot stand where it does. |
    /// | `missing-key`, `unknown-key`, `duplicate-key`, `wrong-type` | A part lacks a field, has one too many, or holds the wrong type. |
    /// | `bad-name`, `bad-condition`, `bad-belief`, `bad-event` | A text is not a well-formed one of these. |
    /// | `bad-value` | A value is out of its range, or is not allowed where it stands. |
    /// | `unknown-character`, `unknown-emotion`, `unknown-kind`, `unknown-rule-set`, `unknown-scene` | A name refers to nothing. |
    /// | `duplicate-character`, `duplicate-kind`, `duplicate-rule-set`, `duplicate-scene` | Two parts have one name. |
    pub fn open(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Loaded, Problems> {
        let mut findings = Findings::default();
        let files = findings.add_paths(paths);
        self.load(&files, &Folder::Disk, findings)
    }

    /// Opens a scenario from files in memory, each a name and its text or bytes. It takes the same
    /// formats as [`open`](Self::open), and never touches the file system.
    ///
    /// The names matter: one that ends in `.fatima` is a script, problems are reported under them,
    /// and a file that another includes or names is looked for among them. So give all of a story's
    /// files, in any order. Reading starts from:
    ///
    /// - the first file that includes others and is not itself included, or else the first script;
    /// - failing that, a split scenario's `.iat`, or else a character's `.rpc` with any `.json`;
    /// - failing that, all of the files, as with the toolkit's scenario and storage.
    ///
    /// Any other file is passed over, with no warning, unless one that is read names it.
    ///
    /// ```
    /// use fatima_formats::Loader;
    ///
    /// let loaded = Loader::new().read([
    ///     ("people/cast.fatima", "character Ann\n"),
    ///     ("inn.fatima", "include people/cast.fatima\nscene Door\n  Ann: Come in.\n"),
    /// ])?;
    /// assert!(loaded.files().eq(["inn.fatima", "people/cast.fatima"]));
    /// # Ok::<(), fatima_formats::Problems>(())
    /// ```
    ///
    /// # Errors
    /// The same codes as [`open`](Self::open). Here `unreadable` means that a file which
    /// another needs is not among those given, or that one is over
    /// [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
    pub fn read(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Loaded, Problems> {
        let owned: Vec<_> = files.into_iter().collect();
        let all: Vec<(&str, &[u8])> =
            owned.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_ref())).collect();
        let mut findings = Findings::default();
        let given: Vec<_> = top_files(&all)
            .map(|(name, bytes)| findings.add_file(name, Ok(Contents::Bytes(bytes.into())), None))
            .collect();
        self.load(&given, &Folder::Memory(&all), findings)
    }

    /// The files that one file needs beside it, for a host that reads files itself: those that it
    /// includes and, for a script, its translations. Each is named as [`read`](Self::read) will look
    /// for it. Give `read` those that exist, and those that they need in turn.
    ///
    /// ```
    /// use fatima_formats::Loader;
    ///
    /// let needed = Loader::files_needed_by("tales/inn.fatima", b"include cast.fatima\n");
    /// assert_eq!(needed, ["tales/cast.fatima", "tales/inn.translations.json"]);
    /// ```
    pub fn files_needed_by(name: &str, bytes: &[u8]) -> Vec<String> {
        let text = files::decode(bytes).0;
        let included = includes::named_in(name, &text);
        let mut needed: Vec<String> =
            included.iter().map(|path| Folder::Memory(&[]).resolve(name, path)).collect();
        if script::is_script(name, &text) {
            let translations = script::translations_path(Path::new(name));
            needed.push(translations.display().to_string());
        }
        needed
    }

    /// Builds a scenario from a document that your program made, or changed after it was loaded.
    ///
    /// ```
    /// use fatima_formats::Loader;
    ///
    /// let loader = Loader::new();
    /// let mut document = loader.read([("inn.fatima", "character Ann\n")])?.document;
    /// document.characters[0].mood = 4.0;
    /// assert_eq!(loader.build(document.clone())?.scenario.character("Ann")?.mood(), 4.0);
    ///
    /// document.characters[0].mood = 40.0;
    /// let problems = loader.build(document).unwrap_err();
    /// assert_eq!(problems[0].diagnostic.code, "bad-value");
    /// assert_eq!(problems[0].diagnostic.place.as_str(), "/characters/0/mood");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The codes of [`open`](Self::open) that are about what a story says, such as `bad-name`,
    /// `bad-value` and `unknown-character`. A document with `includes` gets `bad-value`, since there
    /// are no files to look in, and one of a newer version gets `unknown-version`. No problem has a
    /// [`location`](crate::Problem::location): its diagnostic's [`place`](Diagnostic::place) points
    /// into the document.
    pub fn build(&self, document: Document) -> Result<Loaded, Problems> {
        let mut findings = Findings::default();
        if document.fatima > document::NEWEST_VERSION {
            findings.report(native::unknown_version(document.fatima.into()), None);
            return Err(findings.finish().0);
        }
        self.finish(Some(document), findings)
    }

    /// Opens files as [`open`](Self::open) does, but keeps whatever can be read in spite of errors.
    #[doc(hidden)]
    pub fn draft_files(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Draft {
        let mut findings = Findings::default();
        let files = findings.add_paths(paths);
        let document = parse(&files, &Folder::Disk, &mut findings);
        self.draft(document, findings)
    }

    /// As [`draft_files`](Self::draft_files), for texts in memory, of which the first is the main one.
    #[doc(hidden)]
    pub fn draft_texts(&self, texts: &[(&str, &str)]) -> Draft {
        let mut findings = Findings::default();
        self.draft(parse_texts(texts, &mut findings), findings)
    }

    /// As much of the document in some texts as can be read. The first is the main one.
    #[doc(hidden)]
    pub fn document_in(texts: &[(&str, &str)]) -> Option<Document> {
        parse_texts(texts, &mut Findings::default())
    }

    /// What one native file says by itself, whatever its mistakes and without what it includes.
    /// `None` if a document could not hold all of that.
    #[doc(hidden)]
    pub fn own_document(text: &str) -> Option<Document> {
        let mut document: Document = serde_json::from_str(text).ok()?;
        if !document.kinds.is_empty() || !document.includes.is_empty() {
            document::note_resets(&mut document, &serde_json::from_str(text).ok()?);
        }
        Some(document)
    }

    /// Builds a document as [`build`](Self::build) does, but keeps whatever can be read in spite
    /// of errors.
    #[doc(hidden)]
    pub fn draft_document(&self, document: Document) -> Draft {
        self.draft(Some(document), Findings::default())
    }

    fn load(
        &self,
        files: &[Option<usize>],
        folder: &Folder,
        mut findings: Findings,
    ) -> Result<Loaded, Problems> {
        let document = parse(files, folder, &mut findings);
        self.finish(document, findings)
    }

    fn draft(&self, document: Option<Document>, mut findings: Findings) -> Draft {
        let Some(mut document) = document else { return Draft::Unreadable(findings.finish().0) };
        findings.find_remaining_gaps();
        if let Some(scenario) = self.assemble(&mut document, &mut findings) {
            let (warnings, sources) = findings.finish();
            let loaded = Loaded { scenario, document, warnings, sources, loader: self.clone() };
            return Draft::Whole(Box::new(loaded));
        }
        if findings.has_too_many_errors() {
            return Draft::Unreadable(findings.finish().0);
        }
        // Building uses a definition up, and a copy would slow down every scenario that opens.
        let compiled = document::compile(&document, &self.registry, self.language.as_deref());
        Draft::Partial(Box::new(Partial::new(&document, compiled, &self.registry, findings)))
    }

    fn finish(
        &self,
        document: Option<Document>,
        mut findings: Findings,
    ) -> Result<Loaded, Problems> {
        let Some(mut document) = document else { return Err(findings.finish().0) };
        let scenario = self.assemble(&mut document, &mut findings);
        let (warnings, sources) = findings.finish();
        let Some(scenario) = scenario else { return Err(warnings) };
        Ok(Loaded { scenario, document, warnings, sources, loader: self.clone() })
    }

    /// Compiles, lints and builds a document, and stops after the first of these that has errors.
    fn assemble(&self, document: &mut Document, findings: &mut Findings) -> Option<Scenario> {
        match self.semantics {
            Some(Semantics::Paper) => document.semantics = document::Semantics::Paper,
            Some(Semantics::Toolkit) => document.semantics = document::Semantics::Toolkit,
            None => {}
        }
        let Compiled { mut definition, mut errors, origins, warnings, .. } =
            document::compile(document, &self.registry, self.language.as_deref());
        errors.iter_mut().for_each(|error| error.place = origins.written(&error.place));
        findings.extend(without_follow_on_errors(errors, &findings.gaps));
        findings.sources.origins = origins;
        if findings.has_errors() {
            return None;
        }
        findings.extend(warnings);
        // A script of version 1 was converted from other files, and must explain itself as they do.
        if document.fatima >= 2 {
            definition.sources = findings.sources.script_lines();
            let origins = &findings.sources.origins;
            for added in origins.added_rules() {
                let line = definition.sources.get(&origins.written(added)).cloned();
                definition.sources.extend(line.map(|line| (added.clone(), line)));
            }
        }
        findings.extend(definition.lint(&self.registry));
        if findings.has_errors() {
            return None;
        }
        findings.extend(document.stale_translations());
        if let Some(warning) = self.untranslated(document) {
            findings.report(warning, None);
        }
        let built = definition.build_with(&self.registry);
        let mut scenario = built.map_err(|errors| findings.extend(errors)).ok()?;
        scenario.set_seed(self.seed);
        scenario.set_listener(self.listener.clone());
        let loader = self.clone();
        scenario.set_reader(move |document| loader.read_for_reload(document));
        Some(scenario)
    }

    /// The scenario and its warnings, or else its errors, as the request `reload` gives them.
    fn read_for_reload(&self, document: &Data) -> Result<(Scenario, Vec<String>), String> {
        if document.read::<serde_json::Map<String, serde_json::Value>>().is_err() {
            return Err(
                "in `reload.document`: give the scenario as a JSON object, and not as text".into(),
            );
        }
        let loaded = self.read([("document", format!("{document:#}"))]);
        let Loaded { scenario, warnings, .. } = loaded.map_err(|errors| errors.to_string())?;
        Ok((scenario, warnings.iter().map(|warning| warning.render(false)).collect()))
    }

    fn untranslated(&self, document: &Document) -> Option<Diagnostic> {
        let language = self.language.as_deref()?;
        let translations = document.dialogue.iter().map(|line| &line.translations);
        let mut translations = translations.chain(document.beats().map(|beat| &beat.translations));
        if translations.any(|all| document::translation_for(all, language).is_some()) {
            return None;
        }
        let hint = match document.languages().join(", ") {
            known if known.is_empty() => "the dialogue has no translations".to_owned(),
            known => format!("there are translations into {known}"),
        };
        let message =
            format!("no line is translated into `{}`, so the original is used", excerpt(language));
        Some(
            Diagnostic::warning("unknown-language", Place::new("dialogue"), message)
                .with_hint(hint),
        )
    }
}
