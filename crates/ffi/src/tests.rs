//! The interface as C sees it, misuse included.
#![allow(clippy::undocumented_unsafe_blocks, reason = "every pointer here is null or a live value")]

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::FatimaStatus::*;
use super::*;

const OPTIONS: &CStr =
    cr#"{"files": {"a.json": "{\"fatima\": 1, \"characters\": [{\"name\": \"Zoë\"}]}"}}"#;

fn error() -> String {
    unsafe { CStr::from_ptr(fatima_error()) }.to_str().unwrap().to_owned()
}

fn ask(session: FatimaSession, belief: &str) -> Result<String, FatimaStatus> {
    let request =
        CString::new(format!(r#"{{"op": "ask", "who": "Zoë", "belief": "{belief}"}}"#)).unwrap();
    let mut reply = std::ptr::dangling_mut();
    let status = unsafe { fatima_request(session, request.as_ptr(), &mut reply) };
    assert_eq!(reply.is_null(), status != Ok);
    let text =
        (status == Ok).then(|| unsafe { CStr::from_ptr(reply) }.to_str().unwrap().to_owned());
    unsafe { fatima_free(reply) };
    text.ok_or(status)
}

#[derive(Default)]
struct World {
    session: AtomicU64,
    releases: AtomicU64,
}

unsafe extern "C" fn compute(
    world: *mut c_void,
    who: *const c_char,
    arguments: *const *const c_char,
    _: u32,
) {
    let session = unsafe { &*world.cast::<World>() }.session.load(SeqCst);
    let _ = unsafe {
        match CStr::from_ptr(*arguments).to_str().unwrap() {
            "Who" => fatima_answer(who),
            "Comma" => fatima_answer(c"2,5".as_ptr()),
            "Fail" => fatima_fail(c"the map is not loaded".as_ptr()),
            "Again" if ask(session, "Mood(SELF)") == Err(Busy) => fatima_answer(c"Busy".as_ptr()),
            "Close" => fatima_close(session),
            _ => Ok,
        }
    };
}

unsafe extern "C" fn release(world: *mut c_void) {
    unsafe { &*world.cast::<World>() }.releases.fetch_add(1, SeqCst);
}

fn open(options: *const c_char, name: &CStr, world: &World) -> Result<FatimaSession, FatimaStatus> {
    let user_data = std::ptr::from_ref(world).cast_mut().cast();
    let meta = FatimaMetaBelief {
        name: name.as_ptr(),
        arity: 1,
        compute: Some(compute),
        release: Some(release),
        user_data,
    };
    let mut session = 99;
    let status = unsafe { fatima_open(options, &meta, 1, &mut session) };
    assert_eq!(session == 0, status != Ok);
    world.session.store(session, SeqCst);
    (status == Ok).then_some(session).ok_or(status)
}

#[test]
fn a_callback_answers_fails_or_stays_silent() {
    let world = World::default();
    let session = open(OPTIONS.as_ptr(), c"Host", &world).unwrap();
    for (belief, expected) in [
        ("Host(Who)", r#""value":"Zoë""#),
        ("Host(Nothing)", r#""value":"-""#),
        ("Host(Again)", r#""value":"Busy""#),
        ("Host(Fail)", "`Host` failed: the map is not loaded"),
        ("Host(Comma)", r#""ok":false"#),
        ("Host(Close)", r#""ok":true"#),
    ] {
        let reply = ask(session, belief).unwrap();
        assert!(reply.contains(expected), "{belief}: {reply}");
    }
    assert_eq!((ask(session, "Mood(SELF)"), world.releases.load(SeqCst)), (Err(BadHandle), 1));
    assert_eq!(unsafe { fatima_answer(c"1".as_ptr()) }, BadArgument);
}

#[test]
fn the_hosts_data_is_released_once_by_the_last_copy_or_by_a_failure() {
    let (world, mut copy) = (World::default(), 0);
    let session = open(OPTIONS.as_ptr(), c"Host", &world).unwrap();
    assert_eq!((unsafe { fatima_copy(session, &mut copy) }, fatima_close(session)), (Ok, Ok));
    assert!(ask(copy, "Host(Who)").is_ok() && world.releases.load(SeqCst) == 0);
    assert_eq!(
        (fatima_close(copy), fatima_close(copy), fatima_close(0)),
        (Ok, BadHandle, BadHandle)
    );

    for (options, name, status, said) in [
        (null(), c"Host", BadArgument, "`options` is null"),
        (c"\xff".as_ptr(), c"Host", BadArgument, "not UTF-8"),
        (c"{}".as_ptr(), c"Host", BadArgument, "exactly one of"),
        (cr#"{"sede": 1}"#.as_ptr(), c"Host", BadArgument, "`sede`"),
        (cr#"{"files": {"a.json": "{\u0000"}}"#.as_ptr(), c"Host", BadScenario, "a.json:1"),
        (OPTIONS.as_ptr(), c"Mood", BadArgument, "in meta-belief 0"),
    ] {
        assert_eq!(open(options, name, &world), Err(status));
        assert!(error().contains(said), "{}", error());
    }
    assert_eq!(world.releases.load(SeqCst), 7);
}

#[test]
fn null_pointers_are_errors() {
    let (mut session, mut reply) = (0, null_mut());
    unsafe {
        assert_eq!(fatima_open(OPTIONS.as_ptr(), null(), 1, &mut session), BadArgument);
        assert_eq!(fatima_open(OPTIONS.as_ptr(), null(), 0, null_mut()), BadArgument);
        assert_eq!(fatima_open(OPTIONS.as_ptr(), null(), 0, &mut session), Ok);
        assert_eq!(fatima_request(session, null(), &mut reply), BadArgument);
        assert_eq!(fatima_request(session, c"{}".as_ptr(), null_mut()), BadArgument);
        assert_eq!(fatima_warnings(session, null_mut()), BadArgument);
        assert_eq!(fatima_copy(session, null_mut()), BadArgument);
    }
}

#[test]
fn a_panic_stops_at_the_boundary_and_retires_its_session() {
    let mut session = 0;
    assert_eq!(unsafe { fatima_open(OPTIONS.as_ptr(), null(), 0, &mut session) }, Ok);
    assert_eq!(guarded(|| sessions::with(session, |_| panic!("out of ale"))), Internal);
    assert_eq!(error(), "a bug in fatima: out of ale");
    assert_eq!((ask(session, "Mood(SELF)"), fatima_close(session)), (Err(Internal), Ok));
}

#[test]
fn the_header_is_the_one_that_the_source_generates() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    builder.generate().unwrap().write(&mut header);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(root.join("include/fatima.h"), &header).unwrap();
    }
    let is_current = std::fs::read(root.join("include/fatima.h")).unwrap() == header;
    assert!(is_current, "include/fatima.h is out of date: run `UPDATE_DOCS=1 cargo test`");
}

#[test]
fn the_calls_of_a_frame_take_numbers_and_report_only_news() {
    let options = cr#"{"files": {"a.fatima": "character Ann\n  Has(Key)\ntimeout Has(Key) after 1\n  set Has(Key) = False\n"}}"#;
    let (mut session, mut number, mut report) = (0, 0.0, null_mut());
    unsafe {
        assert_eq!(fatima_open(options.as_ptr(), null(), 0, &mut session), Ok, "{}", error());
        assert_eq!(fatima_tell_number(session, c"Ann".as_ptr(), c"Far(Bo)".as_ptr(), 2.5), Ok);
        for (belief, expected) in [(c"Far(Bo)", 2.5), (c"Has(Key)", 1.0), (c"Far(Cy)", f64::NAN)] {
            assert_eq!(
                fatima_ask_number(session, c"Ann".as_ptr(), belief.as_ptr(), &mut number),
                Ok
            );
            assert_eq!(number.to_bits(), expected.to_bits(), "{belief:?}");
        }
        assert_eq!((fatima_tick(session, 0.5, &mut report), report), (Ok, null_mut()));
        assert_eq!(fatima_tick(session, 1.0, &mut report), Ok);
        assert!(CStr::from_ptr(report).to_str().unwrap().contains("Has(Key), False"));
        fatima_free(report);

        assert_eq!(fatima_tick(session, -1.0, null_mut()), BadArgument);
        assert_eq!(
            fatima_tell_number(session, c"Ann".as_ptr(), c"A".as_ptr(), f64::NAN),
            BadArgument
        );
        assert_eq!(
            fatima_ask_number(session, c"Anne".as_ptr(), c"A".as_ptr(), &mut number),
            BadArgument
        );
        assert!(error().contains("Ann") && number.is_nan());
        assert_eq!(fatima_ask_number(session, null(), c"A".as_ptr(), &mut number), BadArgument);
    }
}

#[test]
fn a_file_names_those_that_it_needs() {
    let (name, text, mut names) = (c"town/a.fatima", c"include ../b.fatima\n", null_mut());
    assert_eq!(unsafe { fatima_files_needed(name.as_ptr(), text.as_ptr(), &mut names) }, Ok);
    assert_eq!(unsafe { CStr::from_ptr(names) }, cr#"["b.fatima","town/a.translations.json"]"#);
    unsafe { fatima_free(names) };
}
