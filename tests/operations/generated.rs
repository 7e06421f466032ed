//! The committed files that are made from the code: the schema, man pages, completions and tables.
//!
//! `CHARSETD_UPDATE=1 cargo test --test operations generated` writes them anew.

use std::fs;
use std::path::{Path, PathBuf};

use charsetd::report::Report;
use charsetd::settings::{Definition, FolderSettings, Settings, Table};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, bold, italic, roman};

fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
fn assert_current(path: &str, expected: &[u8]) {
    let path = in_project(path);
    if std::env::var_os("CHARSETD_UPDATE").is_some() {
        fs::write(&path, expected).unwrap();
    }
    assert!(
        fs::read(&path).is_ok_and(|committed| committed == expected),
        "{path:?} is out of date: run CHARSETD_UPDATE=1 cargo test --test operations generated"
    );
}

/// As [`assert_current`], for the lines between two marks in a written file.
#[track_caller]
fn assert_part_current(path: &str, [begin, end]: [&str; 2], expected: &str) {
    let committed = fs::read_to_string(in_project(path)).unwrap();
    let (before, rest) = committed.split_once(begin).unwrap();
    let (_, after) = rest.split_once(end).unwrap();
    assert_current(path, format!("{before}{begin}\n{expected}{end}{after}").as_bytes());
}

#[test]
fn the_report_schema_is_current() {
    // As written, not as read: a field that is always there is required, even if it may be null.
    let generator = schemars::generate::SchemaSettings::default().for_serialize().into_generator();
    let schema = serde_json::to_string_pretty(&generator.into_root_schema_for::<Report>()).unwrap();
    assert_current("docs/report.schema.json", (schema + "\n").as_bytes());
}

#[test]
fn the_commands_man_pages_are_current() {
    let mut command = charsetd::cli::command().disable_help_subcommand(true);
    command.build();
    for command in command.get_subcommands().chain([&command]) {
        let manual = clap_mangen::Man::new(command.clone()).source("charsetd");
        let mut page = Vec::new();
        manual.render(&mut page).unwrap();
        page.extend(b".SH \"SEE ALSO\"\n.BR charsetd.toml (5),\n.I /usr/share/doc/charsetd/\n");
        assert_current(&format!("packaging/man/{}", manual.get_filename()), &page);
    }
}

#[test]
fn the_completions_are_current() {
    for (shell, name) in
        [(Shell::Bash, "charsetd.bash"), (Shell::Fish, "charsetd.fish"), (Shell::Zsh, "_charsetd")]
    {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut charsetd::cli::command(), "charsetd", &mut script);
        assert_current(&format!("packaging/completions/{name}"), &script);
    }
}

#[test]
fn the_configs_man_page_is_current() {
    let entries = man_entries::<Settings>() + &man_entries::<FolderSettings>();
    assert_part_current(
        "packaging/man/charsetd.toml.5",
        [r#".\" generated"#, r#".\" end"#],
        &entries,
    );
}

#[test]
fn the_tables_of_settings_are_current() {
    let tables = markdown_table::<Settings>() + &markdown_table::<FolderSettings>();
    assert_part_current("docs/config.md", ["<!-- generated -->", "<!-- end -->"], &tables);
}

/// The kind of value that a setting takes; its choices, if it has any, follow.
fn value_kind<T>(definition: &Definition<T>) -> String {
    match (definition.placeholder)() {
        None => "true or false".to_owned(),
        Some("CHOICE") => "one of".to_owned(),
        Some("LIST") if !(definition.choices)().is_empty() => "a list of".to_owned(),
        Some(name) => name.to_lowercase(),
    }
}

fn man_entries<T: Table>() -> String {
    let mut page = Roff::new();
    page.control("SS", [T::HEADING]);
    for definition in T::DEFINITIONS {
        let default = format!(" (default: {})", definition.default);
        page.control("TP", []).text([bold(definition.key), roman(default)]);
        page.text([roman(definition.help())]);
        for choice in (definition.choices)() {
            let help = choice.get_help().map(|help| format!(": {help}")).unwrap_or_default();
            page.control("br", []).text([italic(choice.get_name()), roman(help)]);
        }
    }
    page.to_roff()
}

fn markdown_table<T: Table>() -> String {
    let rows = T::DEFINITIONS.iter().map(|definition| {
        let choices: Vec<_> = (definition.choices)()
            .iter()
            .map(|choice| format!(" `{}`", choice.get_name()))
            .collect();
        let Definition { key, default, .. } = definition;
        format!(
            "| `{key}` | {}{} | `{default}` | {} |\n",
            value_kind(definition),
            choices.join(","),
            definition.help()
        )
    });
    let rows: String = rows.collect();
    format!(
        "### {}\n\n| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n{rows}\n",
        T::HEADING
    )
}
