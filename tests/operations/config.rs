//! Reading a config, and what is said of a bad one.

use std::os::unix::fs::symlink;
use std::path::Path;

use charsetd::config::{Config, Error, Flags};
use charsetd::settings::{Bom, Newlines, Ready};

use crate::assert_has;
use crate::common::Scratch;

const EXAMPLE: &str = r#"
workers = 3
metrics-file = "metrics/charsetd.prom"

[defaults]
newlines = "lf"
ready = "rename"

[[folder]]
name = "partners"
root = "partners"
output = "/srv/erp/import"
to = "utf-16le"
include = ["*.csv"]
exclude = ["drafts/"]

[[folder.rule]]
match = "excel/**/*.csv"
bom = "add"

[[folder.rule]]
match = ["*.csv", "*.tsv"]
newlines = "crlf"

[[folder]]
root = "staff"
output = "/srv/erp/import"
"#;

fn load(scratch: &Scratch, text: impl AsRef<[u8]>) -> Result<Config, Error> {
    Config::load(&scratch.write("etc/charsetd.toml", text))
}

#[track_caller]
fn assert_refused(scratch: &Scratch, text: &str, expected_line: usize, words: &str) {
    let error = load(scratch, text).expect_err(text);
    let Error::Invalid { line, problem, excerpt, .. } = &error else { panic!("{error}") };
    assert_has(problem, words);
    assert_eq!(*line, expected_line, "{error}");
    assert_has(excerpt, text.lines().nth(line - 1).unwrap_or_default());
}

#[test]
fn paths_start_at_the_configs_folder() {
    let scratch = Scratch::new();
    let config = load(&scratch, EXAMPLE).unwrap();
    assert_eq!(config.workers.get(), 3);
    assert_eq!(config.metrics_file, Some(scratch.path("etc/metrics/charsetd.prom")));
    assert_eq!(config.folders[0].input, scratch.path("etc/partners/in"));
    assert_eq!(config.folders[0].output, Path::new("/srv/erp/import"));
    assert_eq!(config.folders[1].name, "staff");

    for (written, program) in [("bin/hook", scratch.path("etc/bin/hook")), ("curl", "curl".into())]
    {
        let config = load(&scratch, format!("[[folder]]\nroot = 'a'\nexec = ['{written}', 'x/y']"));
        assert_eq!(config.unwrap().folders[0].settings.exec, [program.to_str().unwrap(), "x/y"]);
    }

    let words = scratch.write("etc/words.txt", "软件\t軟體\n");
    let text = "[[folder]]\nroot = 'a'\nscript = 'taiwan'\nscript-dictionary = 'words.txt'";
    let config = load(&scratch, text).unwrap();
    let dictionary = &config.folders[0].settings_for("a".as_ref()).script_dictionary;
    assert_eq!(dictionary.as_ref().unwrap().path, words);
}

#[test]
fn the_first_rule_lies_over_the_folder_and_that_over_the_defaults() {
    let config = load(&Scratch::new(), EXAMPLE).unwrap();
    let folder = &config.folders[0];
    let of = |path: &str| {
        let settings = folder.settings_for(path.as_ref());
        (settings.to.name(), settings.bom, settings.newlines)
    };
    assert_eq!(of("Excel/2027/A.CSV"), ("UTF-16LE", Bom::Add, Newlines::Lf));
    assert_eq!(of("other/a.tsv"), ("UTF-16LE", Bom::None, Newlines::Crlf));
    assert_eq!(of("a.txt"), ("UTF-16LE", Bom::None, Newlines::Lf));
    assert_eq!(folder.settings.ready, Ready::Rename);
    let admitted = ["a/b.csv", "a.txt", "a/drafts/b.csv"].map(|path| folder.admits(path.as_ref()));
    assert_eq!(admitted, [true, false, false]);
}

#[test]
fn flags_win_over_everything() {
    let mut flags = Flags::default();
    flags.conversion.set("newlines", &"keep".into(), "".as_ref()).unwrap();
    flags.folder.set("ready", &"marker".into(), "".as_ref()).unwrap();
    let scratch = Scratch::new();
    let config = Config::load_with(&scratch.write("c.toml", EXAMPLE), &flags).unwrap();
    assert!(config.folders[0].all_settings().all(|settings| settings.newlines == Newlines::Keep));
    assert_eq!(config.folders[0].settings.ready, Ready::Marker);
}

#[test]
fn a_config_saved_by_notepad_reads_the_same() {
    let scratch = Scratch::new();
    let config = load(&scratch, format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"))).unwrap();
    assert_eq!(config.folders[0].name, "partners");
    assert_has(&load(&scratch, b"# K\xf6ln\n").unwrap_err().to_string(), "UTF-8");
}

#[test]
fn a_mistake_shows_its_line_and_the_way_out() {
    let scratch = Scratch::new();
    for (text, line, words) in [
        ("", 1, "add a [[folder]]"),
        ("wokers = 2", 1, r#"did you mean "workers""#),
        ("workers =\u{a0}4", 1, "U+00A0"),
        ("metrics-file = “a”", 1, "U+201C"),
        ("workers = 0", 1, "from 1 to"),
        ("\nto = 'big5'", 2, "it belongs in [defaults]"),
        ("[folder]\nroot = 'a'", 1, "write [[folder]]"),
        ("[[folders]]\nroot = 'a'", 1, r#"did you mean "folder""#),
        ("[[folder]]\ninput = 'a'", 1, r#"no "output""#),
        ("[[folder]]\nroot = a b", 2, "quote"),
        ("[[folder]]\nroot = ''", 2, "empty"),
        ("[[folder]]\nroot = '~/hot'", 2, "not expanded"),
        (concat!("[[folder]]\n", r"root = '\\server\share'"), 2, "mount the share"),
        ("[[folder]]\nroot = 'a'\n[[folder]]\nname = 'a'\nroot = 'b'", 4, "two folders are called"),
    ] {
        assert_refused(&scratch, text, line, words);
    }
    for (rest, line, words) in [
        ("on_invalid = 'hold'", 3, r#"did you mean "on-invalid""#),
        ("out = 'b'", 3, r#"did you mean "output""#),
        ("on-invalid = 'replce'", 3, r#"did you mean "replace""#),
        ("to = 'windos-1252'", 3, r#"did you mean "windows-1252""#),
        ("settle = 2", 3, "with a unit"),
        ("workers = 2", 3, "it belongs at the top"),
        ("root = 'b'", 3, "duplicate"),
        ("[[folder.rule]]\nbom = 'add'", 3, "needs a glob"),
        ("[[folder.rule]]\nmatch = '[a'", 4, "bad glob"),
        ("[[folder.rule]]\nmatch = '*'\ntidy = '1d'", 5, "or in [[folder]]"),
    ] {
        assert_refused(&scratch, &format!("[[folder]]\nroot = 'a'\n{rest}"), line, words);
    }
}

#[test]
fn folders_that_lie_in_one_another_are_refused() {
    let scratch = Scratch::new();
    scratch.write("etc/.keep", "");
    symlink("a/in/not-yet", scratch.path("etc/link")).unwrap();
    for (rest, line, words) in [
        ("output = 'a/in/done'", 3, "taken for a new file"),
        ("archive = 'a/in'", 3, "is also"),
        ("reports = 'a/out/../in/x'", 3, "taken for a new file"),
        ("output = 'link/deeper'", 3, "taken for a new file"),
        ("output = 'a/release/x'", 3, "taken for a new file"),
        ("input = 'a/out/new'", 3, "taken for a new file"),
        ("held = 'a/out/held'", 3, "told apart"),
        ("[[folder]]\nroot = 'b'\noutput = 'a/in'", 5, "taken for a new file"),
        ("[[folder]]\nroot = 'b'\ninput = 'a/in/b'", 5, "taken twice"),
        ("[[folder]]\nroot = 'b'\nheld = 'a/held'", 5, "told apart"),
        ("[[folder]]\nroot = 'a/in/b'", 4, "lies inside"),
    ] {
        assert_refused(&scratch, &format!("[[folder]]\nroot = 'a'\n{rest}"), line, words);
    }
    assert_refused(
        &scratch,
        "[[folder]]\nroot = '../a'\ninput = '.'",
        3,
        "this config lies inside",
    );
    assert_refused(&scratch, "metrics-file = 'a/in/m'\n[[folder]]\nroot = 'a'", 1, "metrics file");
    load(&scratch, "[[folder]]\nroot = 'a'\noutput = 'a/in-done'").unwrap();
}

#[test]
fn the_packaged_config_is_sound_with_and_without_its_examples() {
    let scratch = Scratch::new();
    let packaged = include_str!("../../config/charsetd.toml");
    let config = load(&scratch, packaged).unwrap();
    assert_eq!(config.folders[0].input, Path::new("/srv/charsetd/default/in"));

    let uncomment = |line: &'static str| {
        line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')).unwrap_or(line)
    };
    let examples: Vec<_> = packaged.lines().map(uncomment).collect();
    assert_eq!(load(&scratch, examples.join("\n")).unwrap().folders.len(), 2);
}
