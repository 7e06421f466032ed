//! Changes to the text: Chinese script, characters that the target lacks, and damaged files.

#[path = "../common/mod.rs"]
mod common;

mod accounting;
mod chunks;
mod damage;
mod double_encoded;
mod examples;
mod missing;
mod opencc;
mod script;

use charsetd::edit::{Editor, Edits};
use charsetd::proof::Rule;
use common::Scratch;
use serde_json::Value;

/// What `charsetd convert` made of one file.
struct Converted {
    report: Value,
    output: Option<Vec<u8>>,
}

fn convert(name: &str, source: impl AsRef<[u8]>, settings: &str) -> Converted {
    convert_in(&Scratch::new(), name, source, settings)
}

fn convert_in(folder: &Scratch, name: &str, source: impl AsRef<[u8]>, settings: &str) -> Converted {
    folder.write(name, source);
    let report = folder.run(&format!("convert {name} -o out --json {settings}")).report();
    Converted { report, output: folder.has("out").then(|| folder.read("out")) }
}

impl Converted {
    #[track_caller]
    fn bytes(&self) -> &[u8] {
        self.output.as_ref().unwrap_or_else(|| panic!("not delivered: {}", self.report))
    }

    #[track_caller]
    fn text(&self) -> &str {
        str::from_utf8(self.bytes()).unwrap()
    }

    /// The reason, which must have this code.
    #[track_caller]
    fn held(&self, code: &str) -> &Value {
        assert_eq!(self.report["reason"]["code"], code, "{}", self.report);
        assert_eq!(self.output, None);
        &self.report["reason"]
    }

    fn warnings(&self) -> Vec<&str> {
        let warnings = self.report["warnings"].as_array().unwrap();
        warnings.iter().map(|warning| warning["code"].as_str().unwrap()).collect()
    }
}

/// What `editor` makes of `chunks`. Each of its edits must keep `rule`.
fn edit(mut editor: impl Editor, mut rule: impl Rule, chunks: &[&str]) -> String {
    let (mut edited, mut offered, mut edits) = (String::new(), String::new(), Edits::default());
    for (index, chunk) in chunks.iter().enumerate() {
        offered.push_str(chunk);
        edits.clear();
        let settled = editor.propose(&offered, index + 1 == chunks.len(), &mut edits);
        for edit in edits.iter() {
            let old = &offered[edit.old.clone()];
            assert!(rule.allows(edit.kind, old, edit.new), "{old:?} to {:?}", edit.new);
        }
        edits.apply(&offered[..settled], &mut edited);
        offered.drain(..settled);
        assert!(offered.len() <= 8 << 10, "too much is held back");
    }
    assert_eq!(offered, "");
    edited
}
