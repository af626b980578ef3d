//! A language in a folder: loading it, caching it and finding its modules.

use std::fs;
use std::path::Path;

use pct_source::{Diagnostics, Sources};
use pct_toolkit::{Bundle, Cache, Catalog, GrammarLanguage, Job, Origin, Target};
use tempfile::TempDir;

const FILES: &[(&str, &str)] = &[
    (
        "language.toml",
        "name = 'echo'\nextension = 'echo'\ngrammar = 'e.pg'\ntransform = 'e.tg'\nlibrary = 'lib'",
    ),
    ("e.pg", r"grammar E { rule TOP { <line>* } rule line { [ $<use>='+' ]? $<word>=[\w+] } }"),
    (
        "e.tg",
        "transform past (TOP) { $<line> }
         transform past (line) when $<use> { (import ~$<word>) }
         transform past (line) { (print ~$<word>) }",
    ),
    ("lib/own.echo", "library"),
];

static ECHO: Bundle = Bundle::new("echo", "echo", FILES);

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn load(folder: &Path, cache: &Cache) -> Result<GrammarLanguage, Diagnostics> {
    GrammarLanguage::load(Origin::Folder(folder.to_owned()), cache, &mut Sources::default())
}

fn past(language: &GrammarLanguage, program: &str, folders: &[&TempDir]) -> String {
    let mut sources = Sources::default();
    let folders: Vec<_> = folders.iter().map(|folder| folder.path().to_owned()).collect();
    let job = Job { language, file: sources.add("main.echo", program), folders: &folders };
    match job.output(&mut sources, Target::Past) {
        Ok(text) => String::from_utf8(text).unwrap().replace("\n ", "").trim().to_owned(),
        Err(errors) => errors[0].message.clone(),
    }
}

#[test]
fn a_language_is_compiled_once_and_again_when_it_changes() {
    let (folder, store) = (folder_with(FILES), TempDir::new().unwrap());
    let cache = Cache::at(store.path());
    assert!(matches!(load(folder.path(), &cache).unwrap().stored(), Some(Ok(()))));
    let cached = load(folder.path(), &cache).unwrap();
    assert!(cached.stored().is_none());
    assert_eq!(past(&cached, "hi", &[]), r#"(unit (print "hi"))"#);

    fs::write(folder.path().join("e.tg"), FILES[2].1.replace("print", "fail")).unwrap();
    assert_eq!(past(&load(folder.path(), &cache).unwrap(), "hi", &[]), r#"(unit (fail "hi"))"#);
    assert_eq!(fs::read_dir(store.path()).unwrap().count(), 1);
}

#[test]
fn a_damaged_entry_is_replaced() {
    let store = TempDir::new().unwrap();
    let load = || {
        let cache = Cache::at(store.path());
        GrammarLanguage::load(Origin::Bundled(&ECHO), &cache, &mut Sources::default()).unwrap()
    };
    load();
    let entry = fs::read_dir(store.path()).unwrap().next().unwrap().unwrap().path();
    let intact = fs::read(&entry).unwrap();
    let mut flipped = intact.clone();
    flipped[intact.len() / 2] ^= 1;
    for damaged in [&[][..], &intact[..intact.len() - 1], &flipped] {
        fs::write(&entry, damaged).unwrap();
        assert!(matches!(load().stored(), Some(Ok(()))));
        assert!(load().stored().is_none());
    }
}

#[test]
fn an_unwritable_cache_only_costs_time() {
    let folder = folder_with(FILES);
    let language = load(folder.path(), &Cache::at(folder.path().join("e.pg/cache"))).unwrap();
    assert!(matches!(language.stored(), Some(Err(_))));
    assert_eq!(past(&language, "hi", &[]), r#"(unit (print "hi"))"#);
}

#[test]
fn modules_come_from_the_library_and_then_from_each_folder() {
    let first = folder_with(&[("own.echo", "shadowed"), ("near.echo", "first +near")]);
    let second = folder_with(&[("near.echo", "shadowed"), ("far.echo", "second")]);
    for origin in [Origin::Bundled(&ECHO), Origin::Folder(second.path().to_owned())] {
        fs::create_dir_all(second.path().join("lib")).unwrap();
        FILES.iter().for_each(|(path, text)| fs::write(second.path().join(path), text).unwrap());
        let language =
            GrammarLanguage::load(origin, &Cache::none(), &mut Sources::default()).unwrap();
        assert_eq!(
            past(&language, "+own +near +far +own", &[&first, &second]),
            r#"(unit (print "library") (print "first") (print "second"))"#
        );
        assert_eq!(past(&language, "+far", &[&first]), "there is no module `far`");
    }
}

#[test]
fn a_bad_manifest_is_reported_with_its_place() {
    let folder = folder_with(&[("language.toml", "name = 'x'\ngramar = 'x.pg'")]);
    let label = &load(folder.path(), &Cache::none()).unwrap_err()[0].labels[0];
    assert_eq!(label.range, 11..17);
    assert!(label.message.contains("unknown field `gramar`"));
}

#[test]
fn a_language_is_chosen_by_name_extension_or_manifest() {
    static BUNDLES: [&Bundle; 1] = [&ECHO];
    let (folder, sources) = (folder_with(FILES), &mut Sources::default());
    let (bundled, empty) = (Catalog(&BUNDLES), Catalog(&[]));
    let program = folder.path().join("lib/own.echo");
    assert!(matches!(bundled.named("echo".as_ref()), Ok(Origin::Bundled(_))));
    assert!(matches!(bundled.named(folder.path()), Ok(Origin::Folder(_))));
    assert!(bundled.named("other".as_ref()).unwrap_err().message.contains("--lang takes echo"));
    assert!(matches!(bundled.for_program(&program, sources), Ok(Origin::Bundled(_))));
    assert!(matches!(empty.for_program(&program, sources), Ok(Origin::Folder(_))));
    assert!(empty.for_program(&folder.path().join("e.pg"), sources).is_err());
}
