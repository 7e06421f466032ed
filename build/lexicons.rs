//! Folds OpenCC's chains of dictionaries into lexicons that convert in one pass.

use std::collections::{BTreeMap, BTreeSet};

use opencc_fmmseg::DictionaryMaxlength;

use super::characters::Characters;
use super::table::Table;
use super::usage;
use crate::layout::{column, sign};

/// Words, each with its replacement in every column that has the word.
pub struct Lexicon {
    pub name: &'static str,
    /// Whether the replacements are in Simplified script.
    pub simplifies: bool,
    pub rows: BTreeMap<String, Vec<Option<String>>>,
}

impl Lexicon {
    fn new<'a>(
        name: &'static str,
        simplifies: bool,
        words: impl IntoIterator<Item = &'a str>,
        row: impl Fn(&str) -> Vec<Option<String>>,
    ) -> Self {
        let rows = words.into_iter().map(|word| (word.to_owned(), row(word)));
        let rows = rows.filter(|(_, row)| row.iter().any(Option::is_some)).collect();
        Self { name, simplifies, rows }
    }
}

/// How a region departs from neutral Traditional.
pub struct Region {
    pub forms: Table,
    /// From the region's forms to the neutral ones.
    neutral: Table,
    vocabulary: Table,
    /// The vocabulary and the forms together.
    both: Table,
}

impl Region {
    fn new(forms: Table, neutral: Table, vocabulary: Table) -> Self {
        let words = vocabulary.pairs().map(|(word, new)| (word, forms.convert(new)));
        let both = forms.clone().with(words);
        Self { forms, neutral, vocabulary, both }
    }
}

/// OpenCC's dictionaries, with this project's additions.
pub struct Sources {
    pub to_traditional: Table,
    pub to_simplified: Table,
    pub taiwan: Region,
    pub hong_kong: Region,
    /// From the regions' vocabulary to the mainland's, both in Traditional script.
    mainland: Table,
    /// From Japan's simplified kanji to Traditional.
    kanji: Table,
}

impl Sources {
    pub fn new(opencc: &DictionaryMaxlength) -> Self {
        let both = |first, second| Table::of(first).with(Table::of(second).pairs());
        let taiwan = Region::new(
            both(&opencc.tw_variants, &opencc.tw_variants_phrases).with(usage::TAIWAN),
            Table::of(&opencc.tw_variants_rev),
            Table::of(&opencc.tw_phrases),
        );
        let hong_kong = Region::new(
            both(&opencc.hk_variants, &opencc.hk_variants_phrases).with(usage::HONG_KONG),
            Table::of(&opencc.hk_variants_rev),
            Table::of(&opencc.hk_phrases),
        );

        // The source's region is unknown, so one table takes the forms of all. 么 is 幺 only in
        // Taiwan, and part of 什么 everywhere else.
        let neutral = both(&opencc.ts_characters, &opencc.ts_phrases);
        let regional = (taiwan.neutral.pairs().chain(hong_kong.neutral.pairs()))
            .filter(|&(form, _)| form != "么" && neutral.get(form).is_none())
            .map(|(form, new)| (form, neutral.convert(new)))
            .filter(|(form, new)| form != new);
        let to_simplified = neutral.clone().with(regional);

        // A regional phrase can only apply to a word that was matched whole.
        let simplify = |word| (to_simplified.convert(word), word);
        let regional = taiwan.both.words().chain(hong_kong.both.words());
        let to_traditional = Table::default()
            .with(regional.filter(|word| is_phrase(word)).map(simplify))
            .with(Table::of(&opencc.st_characters).pairs())
            .with(opencc.st_phrases.iter().map(|(word, new)| (String::from_iter(word), new)))
            .with(usage::CORRECTIONS.split_whitespace().map(simplify));

        let mainland = both(&opencc.hk_phrases_rev, &opencc.tw_phrases_rev).with(usage::MAINLAND);
        let kanji = Table::of(&opencc.jps_characters);
        Self { to_traditional, to_simplified, taiwan, hong_kong, mainland, kanji }
    }

    pub fn simplified_form(&self, c: char) -> char {
        self.to_simplified.get(&c.to_string()).and_then(|new| new.parse().ok()).unwrap_or(c)
    }

    /// Japan's and Hong Kong's own forms, each with the neutral Traditional one.
    pub fn variants(&self, characters: &Characters) -> impl Iterator<Item = (char, char)> {
        let kanji = self.kanji.characters().filter(|&(c, _)| characters.shows(c, sign::JAPANESE));
        kanji.chain(self.hong_kong.neutral.characters().filter(|&(c, _)| !characters.in_big5(c)))
    }

    pub fn lexicons(&self, characters: &Characters) -> Vec<Lexicon> {
        let variants: Table = Table::default().with(self.variants(characters));
        let [taiwan, hong_kong] = self.restylings(characters);
        let mainland = self.mainland_restyling();
        vec![
            self.traditional(),
            self.simplified(),
            regional("traditional-restyled", [&taiwan.all, &hong_kong.all]),
            regional("traditional-telltales", [&taiwan.telltales, &hong_kong.telltales]),
            mainland_only("simplified-restyled", &mainland.all),
            mainland_only("simplified-telltales", &mainland.telltales),
            self.big5_forms(&variants),
        ]
    }

    fn traditional(&self) -> Lexicon {
        let (taiwan, hong_kong) = (&self.taiwan, &self.hong_kong);
        let forms = taiwan.both.words().chain(hong_kong.both.words());
        let words = self.to_traditional.words().chain(forms.filter(|word| !is_phrase(word)));
        Lexicon::new("traditional", false, words, |word| {
            let neutral = self.to_traditional.get(word).unwrap_or(word);
            let mut row = vec![Some(neutral.to_owned()); 5];
            // Hong Kong tells 着 from 著 as the mainland does.
            let pairs = word.chars().zip(neutral.chars());
            let distinct: String =
                pairs.map(|(old, new)| if old == '着' { old } else { new }).collect();
            for (column, region, neutral) in
                [(column::TAIWAN, taiwan, neutral), (column::HONG_KONG, hong_kong, &distinct)]
            {
                row[column] = Some(region.forms.convert(neutral));
                row[column + 1] = Some(region.both.convert(neutral));
            }
            row
        })
    }

    fn simplified(&self) -> Lexicon {
        let words = self.to_simplified.words().chain(self.mainland.words());
        let words = words.filter(|&word| word != usage::KEPT_IN_SIMPLIFIED);
        Lexicon::new("simplified", true, words, |word| {
            let plain = self.to_simplified.get(word).map(str::to_owned);
            let reworded = self.mainland.get(word).map(|new| self.to_simplified.convert(new));
            vec![plain.clone(), reworded.or(plain)]
        })
    }

    /// Any form of a character, to the one that Taiwan uses.
    fn big5_forms(&self, variants: &Table) -> Lexicon {
        let words = self.to_traditional.words().chain(self.taiwan.forms.words());
        let words = words.chain(variants.words()).filter(|word| !is_phrase(word));
        Lexicon::new("big5-forms", false, words, |word| {
            let neutral = variants.get(word).or(self.to_traditional.get(word)).unwrap_or(word);
            vec![Some(self.taiwan.forms.convert(neutral))]
        })
    }

    /// For text that is Traditional already: how to bring it to Taiwan's and Hong Kong's usage.
    fn restylings(&self, characters: &Characters) -> [Restyling; 2] {
        let regions = [&self.taiwan, &self.hong_kong];
        let neutral: BTreeSet<&str> = regions.iter().flat_map(|it| it.forms.words()).collect();
        [(0, 1), (1, 0)].map(|(own, other)| {
            let (region, other, is_taiwan) = (regions[own], regions[other], own == 0);
            let rare = |form: &str| !form.chars().all(|c| characters.in_big5(c));
            let mut forms = BTreeMap::new();
            for &neutral in neutral.iter().filter(|word| !is_phrase(word)) {
                let (own, other) = (region.forms.convert(neutral), other.forms.convert(neutral));
                // Taiwan also writes the other forms that Big5 has (污, 台). For the same reason
                // they are no sign of Hong Kong.
                for form in [neutral, &other] {
                    if form != own && (rare(form) || !is_taiwan && form == neutral) {
                        forms.insert(form.to_owned(), own.clone());
                    }
                }
                if own != other && (is_taiwan || rare(&own)) {
                    forms.insert(own.clone(), own);
                }
            }
            let words = region.vocabulary.words().flat_map(|word| {
                let spellings = regions.map(|region| region.forms.convert(word));
                let spellings = spellings.into_iter().chain([word.to_owned()]);
                spellings.map(move |spelling| (spelling, region.both.convert(word), word))
            });
            Restyling::new(Table::default().with(forms), words)
        })
    }

    /// For text that is Simplified already: how to bring it to the mainland's vocabulary.
    fn mainland_restyling(&self) -> Restyling {
        let simplify = |word| self.to_simplified.convert(word);
        let words = self.mainland.pairs().map(|(word, new)| (simplify(word), simplify(new), new));
        Restyling::new(Table::default(), words)
    }
}

/// The changes to text that has the right script and another region's usage.
struct Restyling {
    all: Table,
    /// The forms and words by which a survey tells the usage. The wanted ones map to themselves.
    telltales: Table,
}

impl Restyling {
    /// Each of `words` is the unwanted word, the wanted one, and the mainland's in Traditional.
    fn new<'a>(forms: Table, words: impl Iterator<Item = (String, String, &'a str)>) -> Self {
        let words: Vec<_> = words.collect();
        let table = |admits: fn(&str) -> bool| {
            let words = words.iter().filter(|(.., mainland)| admits(mainland));
            // Without an entry of its own, 演算法 would become 演演算法.
            let wanted = words.clone().map(|(_, new, _)| (new, new));
            let unwanted = words.map(|(old, new, _)| (old, new));
            forms.clone().with(wanted.chain(unwanted).filter(|(word, _)| is_phrase(word)))
        };
        let telltale = |word: &str| {
            word.chars().count() > 2 || usage::TELLTALES.split_whitespace().any(|it| it == word)
        };
        Self { all: table(|_| true), telltales: table(telltale) }
    }
}

fn regional(name: &'static str, tables: [&Table; 2]) -> Lexicon {
    Lexicon::new(name, false, tables.into_iter().flat_map(Table::words), |word| {
        let mut row = vec![None; 5];
        for (column, table) in [column::TAIWAN, column::HONG_KONG].into_iter().zip(tables) {
            row[column + 1] = table.get(word).map(str::to_owned);
            row[column] = row[column + 1].clone().filter(|_| !is_phrase(word));
        }
        row
    })
}

fn mainland_only(name: &'static str, table: &Table) -> Lexicon {
    Lexicon::new(name, true, table.words(), |word| {
        let mut row = vec![None; 2];
        row[column::PLAIN + 1] = table.get(word).map(str::to_owned);
        row
    })
}

fn is_phrase(word: &str) -> bool {
    word.chars().nth(1).is_some()
}
