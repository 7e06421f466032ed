//! Writes the lexicons in the format of [`crate::layout`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::characters::Characters;
use super::lexicons::Lexicon;
use crate::layout::{LONGEST_WORD, sign, slot, span};

/// The name and content of every table.
pub fn files(lexicons: &[Lexicon], characters: &Characters) -> Vec<(String, Vec<u8>)> {
    let alphabet = alphabet(lexicons, characters);
    let mut codes = vec![0_u16; alphabet.iter().max().map_or(0, |&c| c as usize + 1)];
    for (code, &c) in alphabet.iter().enumerate() {
        codes[c as usize] = code.try_into().expect("the alphabet fits in 16 bits");
    }
    let simplest = alphabet.iter().map(|&c| match characters.simplest(c) {
        same if same == c => 0,
        simpler => u32::from(simpler),
    });
    let mut files = vec![
        ("signs".into(), characters.signs.clone()),
        ("codes".into(), codes.iter().flat_map(|code| code.to_le_bytes()).collect()),
        ("simplest".into(), simplest.flat_map(u32::to_le_bytes).collect()),
    ];

    // Offset 0 is kept free, so that no span is 0.
    let mut texts = Texts { characters, replacements: " ".into(), rewordings: BTreeMap::new() };
    for lexicon in lexicons {
        let mut spans = vec![span::ABSENT];
        let mut trie = Trie::default();
        for (word, row) in &lexicon.rows {
            assert!(word.len() <= LONGEST_WORD && !word.is_ascii(), "{word} cannot be matched");
            let row = texts.spans(word, row, lexicon.simplifies);
            let varies = row.iter().any(|&span| span != row[0]);
            let entry = (spans.len() as u64) << slot::ROW | if varies { slot::VARIES } else { 0 };
            spans.extend(if varies { &row } else { &row[..1] });
            trie.push(word.chars().map(|c| codes[c as usize]), entry);
        }
        let slots = trie.slots(alphabet.len()).into_iter().flat_map(u64::to_le_bytes).collect();
        let spans = spans.into_iter().flat_map(u32::to_le_bytes).collect();
        files.push((format!("{}.slots", lexicon.name), slots));
        files.push((format!("{}.spans", lexicon.name), spans));
    }
    files.push(("rewordings".into(), texts.rewordings().into_bytes()));
    files.push(("replacements".into(), texts.replacements.into_bytes()));
    files
}

/// The characters by their codes: the commonest first, which keeps the hot slots close together.
/// Code 0 stands for all others.
fn alphabet(lexicons: &[Lexicon], characters: &Characters) -> Vec<char> {
    let mut counts = vec![0_u32; char::MAX as usize + 1];
    let words = lexicons.iter().flat_map(|lexicon| lexicon.rows.keys());
    for c in words.flat_map(|word| word.chars()).chain(characters.complex()) {
        counts[c as usize] += 1;
    }
    let mut alphabet: Vec<char> = ('\0'..=char::MAX).filter(|&c| counts[c as usize] > 0).collect();
    alphabet.sort_by_key(|&c| Reverse(counts[c as usize]));
    alphabet.insert(0, '\0');
    alphabet
}

/// The text that the lexicons point into.
struct Texts<'a> {
    characters: &'a Characters,
    replacements: String,
    /// The pairs that are more than a change of forms. Each has its columns, and whether it
    /// simplifies.
    rewordings: BTreeMap<(bool, &'a str, &'a str), BTreeSet<usize>>,
}

impl<'a> Texts<'a> {
    fn spans(&mut self, word: &'a str, row: &'a [Option<String>], simplifies: bool) -> Vec<u32> {
        let mut spans: Vec<u32> = Vec::new();
        for (column, new) in row.iter().enumerate() {
            let earlier = row[..column].iter().position(|other| other == new);
            let span = match (earlier, new) {
                (Some(earlier), _) => spans[earlier],
                (None, Some(new)) => self.span(word, new, simplifies),
                (None, None) => span::ABSENT,
            };
            if let Some(new) = new.as_ref().filter(|_| span & span::REWORDED != 0) {
                self.rewordings.entry((simplifies, word, new)).or_default().insert(column);
            }
            spans.push(span);
        }
        spans
    }

    fn span(&mut self, word: &str, new: &str, simplifies: bool) -> u32 {
        if word == new {
            return 1 << span::OFFSET;
        }
        let characters = self.characters;
        let is_form = |(old, new)| match characters.simplest(old) {
            _ if old == new => true,
            simplest if simplifies => new == simplest,
            simplest => {
                characters.simplest(new) == simplest && !characters.shows(new, sign::SIMPLIFIED)
            }
        };
        let same_characters = word.chars().count() == new.chars().count()
            && word.chars().zip(new.chars()).all(is_form);
        let offset = u32::try_from(self.replacements.len() << span::OFFSET).expect("under 8 MB");
        let len = u8::try_from(new.len()).expect("replacements are short");
        self.replacements.push_str(new);
        offset | u32::from(len) | if same_characters { 0 } else { span::REWORDED }
    }

    /// A line for each: `S` or `T` and the digits of its columns, the word and its replacement.
    fn rewordings(&self) -> String {
        let lines = self.rewordings.iter().map(|((simplifies, word, new), columns)| {
            let script = if *simplifies { 'S' } else { 'T' };
            let columns: String = columns.iter().map(usize::to_string).collect();
            format!("{script}{columns}\t{word}\t{new}\n")
        });
        lines.collect()
    }
}

struct Trie {
    /// The root is the first.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    /// The code and index of each.
    children: Vec<(usize, usize)>,
    /// The bits of the slot that lead to the row.
    entry: u64,
}

impl Default for Trie {
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

impl Trie {
    /// Adds a word. Words come in order, so a shared prefix runs through the newest children.
    fn push(&mut self, codes: impl Iterator<Item = u16>, entry: u64) {
        let mut at = 0;
        for code in codes.map(usize::from) {
            at = match self.nodes[at].children.last() {
                Some(&(newest, child)) if newest == code => child,
                _ => {
                    let child = self.nodes.len();
                    self.nodes[at].children.push((code, child));
                    self.nodes.push(Node::default());
                    child
                }
            };
        }
        self.nodes[at].entry = entry;
    }

    /// A base for each node, at which its children meet no others.
    fn bases(&self) -> Vec<usize> {
        let mut parents: Vec<usize> = (0..self.nodes.len()).collect();
        parents.retain(|&at| !self.nodes[at].children.is_empty());
        parents[1..].sort_by_key(|&at| Reverse(self.nodes[at].children.len()));

        let mut bases = vec![slot::LEAF; self.nodes.len()];
        let (mut is_base, mut is_taken) = (vec![false; 1 << 20], vec![false; 1 << 20]);
        is_base[slot::LEAF] = true;
        let (mut base, mut size) = (0, 0);
        for at in parents {
            let children = &self.nodes[at].children;
            // Gaps that the large families left are worth another look for much smaller ones.
            if std::mem::replace(&mut size, children.len().ilog2()) != size {
                base = 0;
            }
            while is_base[base] || children.iter().any(|(code, _)| is_taken[base + code]) {
                base += 1;
            }
            children.iter().for_each(|(code, _)| is_taken[base + code] = true);
            is_base[base] = true;
            bases[at] = base;
        }
        bases
    }

    fn slots(&self, codes: usize) -> Vec<u64> {
        let bases = self.bases();
        let mut slots = vec![slot::EMPTY; bases.iter().max().unwrap_or(&0) + codes];
        for (node, base) in self.nodes.iter().zip(&bases) {
            for &(code, child) in &node.children {
                slots[base + code] =
                    code as u64 | (bases[child] as u64) << slot::BASE | self.nodes[child].entry;
            }
        }
        slots
    }
}
