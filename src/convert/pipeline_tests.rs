//! The pipeline's two promises: chunks and threads do not matter, and the proof catches faults.

use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::admission::{Admission, admit};
use super::pipeline::Pipeline;
use super::{Job, Reason, ReasonCode, Verdict, Warning};
use crate::edit::{EditKind, Edits};
use crate::encoding::Encoding;
use crate::proof::{EditCounts, Passage};
use crate::settings::Overrides;

/// All that a conversion gives its caller.
type Result = std::result::Result<(Vec<u8>, EditCounts, Vec<Warning>), Reason>;

/// `flags` are `key=value` words.
fn convert(
    source: &[u8],
    flags: &str,
    threads: usize,
    prepare: impl FnOnce(&mut Pipeline),
) -> Result {
    let mut overrides = Overrides::default();
    for (key, value) in flags.split_whitespace().map(|flag| flag.split_once('=').unwrap()) {
        overrides.set(key, &value.into(), "".as_ref()).unwrap();
    }
    let job = Job { threads, ..Job::new(overrides.or_defaults()) };
    let size = source.len() as u64;
    let mut source = Cursor::new(source);
    let (kind, finding) = job.examine(&mut source).unwrap();
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    let plan = match admit(&job, kind, size, &finding, &mut warnings) {
        Admission::Convert(plan) => plan,
        Admission::Hold(reason) => return Err(reason),
        Admission::Copy => unreachable!(),
    };
    let mut pipeline = Pipeline::new(&plan, &mut source).unwrap();
    prepare(&mut pipeline);
    match pipeline.run(&mut source, &mut output, &mut warnings).unwrap().1 {
        Verdict::Deliver(delivery) => Ok((output, delivery.proof.edits().clone(), warnings)),
        Verdict::Hold(reason) => Err(reason),
    }
}

const PIECES: &[&str] = &[
    "plain words ",
    "\n",
    "\r\n",
    "\r",
    "~",
    "\\",
    "Grüße ",
    "Привет ",
    "中文",
    "头发和发展",
    "頭髮",
    "日本語です",
    "ｶﾞｷﾞ",
    "〜",
    "한국어",
    "😀",
    "Ê\u{304}",
    "Ê",
    "€",
    "JÃ¼rgen",
    "\u{FFFD}",
    "&#20013;",
    "&#x4E2D",
    "<p title='é'>",
    "<head>",
    "<meta charset=big5>",
    "<script>",
    "</script>",
    "<!--",
    "-->",
    "http://a.example/发 ",
];

const OPTIONS: &[&str] = &[
    "newlines=lf",
    "newlines=crlf",
    "bom=add",
    "bom=keep",
    "on-invalid=replace",
    "kind=html",
    "references=decode",
    "script=taiwan",
    "script=simplified",
    "repair=padding,mixed-lines,double-encoded",
    "on-missing=substitute,reference,question-mark",
];

fn any_encoding() -> impl Strategy<Value = Encoding> {
    let writable = Encoding::all().filter(|encoding| encoding.can_write('A'));
    let (simple, intricate): (Vec<_>, Vec<_>) =
        writable.partition(|it| it.single_byte_table().is_some());
    prop_oneof![1 => prop::sample::select(simple), 3 => prop::sample::select(intricate), 1 => Just(Encoding::UTF_8)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_result_does_not_depend_on_chunks_or_threads(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40),
        (from, to) in (any_encoding(), any_encoding()),
        options in prop::sample::subsequence(OPTIONS, 0..6),
        damage in prop::option::weighted(0.3, (any::<prop::sample::Index>(), 128_u8..)),
        (chunk_size, threads) in (1_usize..24, 1_usize..3),
    ) {
        let text: String = pieces.concat().chars().filter(|&c| from.can_write(c)).collect();
        let mut source = from.encode_all(&text).unwrap();
        if let Some((place, byte)) = damage {
            source.insert(place.index(source.len() + 1), byte);
        }
        let flags = format!("from={from} to={to} on-doubt=best-guess {}", options.join(" "));
        let whole = convert(&source, &flags, 1, |_| {});
        let cut = convert(&source, &flags, threads, |pipeline| pipeline.chunk_size = chunk_size);
        prop_assert_eq!(&whole, &cut, "{}", flags);
        prop_assert!(!whole.is_err_and(|reason| reason.code == ReasonCode::ProofFailed), "{}: {:?}", flags, cut);
    }
}

const TEXT: &str = "第一行：会議の資料です。\r\n第二行：ご確認ください。\r\n第三行：以上です。\r\n";

/// Does `harm` to the third of several chunks, and gives the proof's complaint.
fn sabotage(from: Encoding, to: Encoding, flags: &str, harm: fn(&mut Passage, Encoding)) -> Reason {
    let source = from.encode_all(TEXT).unwrap();
    let flags = format!("from={from} to={to} {flags}");
    assert!(convert(&source, &flags, 1, |pipeline| pipeline.chunk_size = 13).is_ok());
    let mut chunks = 0;
    let result = convert(&source, &flags, 1, |pipeline| {
        pipeline.chunk_size = 13;
        pipeline.saboteur = Some(Box::new(move |passage| {
            chunks += 1;
            if chunks == 3 {
                harm(passage, to);
            }
        }));
    });
    let reason = result.expect_err(&flags);
    assert_eq!(reason.code, ReasonCode::ProofFailed, "{flags}");
    reason
}

const PAIRS: [(Encoding, Encoding); 5] = [
    (Encoding::SHIFT_JIS, Encoding::UTF_8),
    (Encoding::UTF_8, Encoding::SHIFT_JIS),
    (Encoding::EUC_JP, Encoding::GB18030),
    (Encoding::UTF_16LE, Encoding::UTF_8),
    (Encoding::ISO_2022_JP, Encoding::UTF_8),
];

/// What a faulty decoder would leave: a wrong text, and an output that agrees with it.
fn misread(passage: &mut Passage, to: Encoding, change: fn(&mut String)) {
    change(&mut passage.text);
    passage.runs[0].text = passage.text.len();
    passage.output = to.encode_all(&passage.text).unwrap();
}

fn swap_last(text: &mut String) {
    text.pop();
    text.push('誤');
}

#[test]
fn a_character_dropped_at_a_chunk_edge_is_caught() {
    for (from, to) in PAIRS {
        sabotage(from, to, "", |passage, to| misread(passage, to, |text| _ = text.pop()));
        sabotage(from, to, "", |passage, to| {
            passage.output =
                to.encode_all(&passage.text.chars().skip(1).collect::<String>()).unwrap();
        });
    }
}

#[test]
fn a_wrong_table_entry_is_caught_in_the_decoder_and_in_the_encoder() {
    for (from, to) in PAIRS {
        let reason = sabotage(from, to, "", |passage, to| misread(passage, to, swap_last));
        assert!(reason.message.contains("found \"誤\" (U+8AA4)"), "{}", reason.message);
        let reason = sabotage(from, to, "", |passage, to| {
            let mut text = passage.text.clone();
            swap_last(&mut text);
            passage.output = to.encode_all(&text).unwrap();
        });
        assert!(reason.message.contains("found \"誤\" (U+8AA4)"), "{}", reason.message);
    }
}

#[test]
fn a_failure_names_the_line_and_column() {
    let (from, to) = PAIRS[0];
    let reason = sabotage(from, to, "", |passage, to| misread(passage, to, swap_last));
    assert_eq!((reason.line, reason.column), (Some(2), Some(6)));
    assert!(reason.message.contains("expected \"確\""), "{}", reason.message);
}

#[test]
fn a_cut_off_output_is_caught() {
    for (from, to) in PAIRS {
        let flags = format!("from={from} to={to}");
        let reason = convert(&from.encode_all(TEXT).unwrap(), &flags, 1, |pipeline| {
            pipeline.saboteur = Some(Box::new(|passage| _ = passage.output.pop()));
        });
        assert_eq!(reason.unwrap_err().code, ReasonCode::ProofFailed);
    }
}

#[test]
fn bytes_that_were_skipped_unread_are_caught() {
    let (from, to) = PAIRS[0];
    sabotage(from, to, "", |passage, _| {
        passage.runs.clear();
        passage.text.clear();
        passage.output.clear();
    });
}

#[test]
fn an_edit_that_was_not_recorded_is_caught() {
    let (from, to) = PAIRS[0];
    sabotage(from, to, "newlines=lf", |passage, to| {
        swap_last(&mut passage.revisions[0].text);
        passage.output = to.encode_all(passage.final_text()).unwrap();
    });
}

#[test]
fn a_recorded_edit_that_breaks_its_rule_is_caught() {
    let (from, to) = PAIRS[0];
    let reason = sabotage(from, to, "newlines=lf", |passage, to| {
        let revision = &mut passage.revisions[0];
        revision.edits = Edits::default();
        revision.edits.push(EditKind::Newlines, 0.."第".len(), "\n");
        revision.text = passage.text.replacen('第', "\n", 1);
        passage.output = to.encode_all(passage.final_text()).unwrap();
    });
    assert!(reason.message.contains("breaks its rule"), "{}", reason.message);
}
