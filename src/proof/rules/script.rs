//! The rule for changes of Chinese script.

use std::collections::HashSet;
use std::sync::Arc;

use super::only_character;
use crate::edit::EditKind;
use crate::edit::script::{Dictionary, Goal, Options, sign, signs, simplest};
use crate::proof::Rule;

/// A character may become another form of itself, in the wanted script. That is judged by a table
/// of characters, where the editor goes by phrases. Any other change must be a listed pair of words.
pub struct ScriptRule {
    goal: Option<Goal>,
    dictionary: Option<Arc<Dictionary>>,
    /// Gathered when the first is needed.
    rewordings: Option<HashSet<(&'static str, &'static str)>>,
}

impl ScriptRule {
    /// The rule for these settings.
    pub fn new(options: &Options) -> Self {
        let goal = Goal::new(options.script, options.vocabulary);
        Self { goal, dictionary: options.dictionary.clone(), rewordings: None }
    }

    fn is_listed(&mut self, goal: Goal, old: &str, new: &str) -> bool {
        self.dictionary.as_ref().is_some_and(|own| own.replacement(old) == Some(new)) || {
            let built_in: &HashSet<(&str, &str)> =
                self.rewordings.get_or_insert_with(|| goal.rewordings().collect());
            built_in.contains(&(old, new))
        }
    }
}

impl Rule for ScriptRule {
    fn allows(&mut self, kind: EditKind, old: &str, new: &str) -> bool {
        let Some(goal) = self.goal.filter(|_| kind == EditKind::Script) else { return false };
        let is_form = match (only_character(old), only_character(new)) {
            (Some(old), Some(new)) if goal.simplifies() => new == simplest(old),
            (Some(old), Some(new)) => {
                simplest(new) == simplest(old) && signs(new) & sign::SIMPLIFIED == 0
            }
            _ => false,
        };
        is_form || self.is_listed(goal, old, new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::script::Script;

    fn allows(options: &Options, old: &str, new: &str) -> bool {
        ScriptRule::new(options).allows(EditKind::Script, old, new)
    }

    #[test]
    fn a_character_may_only_become_its_form_in_the_wanted_script() {
        let to = |script| Options { script, ..Options::default() };
        assert!(allows(&to(Script::Taiwan), "发", "髮"));
        assert!(allows(&to(Script::Simplified), "髮", "发"));
        for (old, new) in [("髮", "发"), ("发", "頭"), ("发", ""), ("发", "髮髮"), ("a", "b")]
        {
            assert!(!allows(&to(Script::Taiwan), old, new), "{old} to {new}");
        }
        assert!(!allows(&to(Script::Simplified), "干", "乾"));
        assert!(!allows(&to(Script::Keep), "发", "髮"));
        assert!(!ScriptRule::new(&to(Script::Taiwan)).allows(EditKind::Twins, "发", "髮"));
    }

    #[test]
    fn another_word_needs_the_vocabulary_or_the_users_dictionary() {
        let plain = Options { script: Script::Taiwan, ..Options::default() };
        let vocabulary = Options { vocabulary: true, ..plain.clone() };
        assert!(!allows(&plain, "软件", "軟體"));
        assert!(allows(&vocabulary, "软件", "軟體"));
        assert!(!allows(&vocabulary, "软件", "硬體"));

        let dictionary = Some(Arc::new(Dictionary::parse("软件\t程式").unwrap()));
        let own = Options { dictionary, ..plain };
        assert!(allows(&own, "软件", "程式"));
        assert!(!allows(&own, "硬件", "程式"));
    }
}
