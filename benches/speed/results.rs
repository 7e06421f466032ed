//! The figures, as they are printed and as docs/performance.md shows them.

use std::fs;
use std::path::Path;

use charsetd::encoding::Route;

use crate::chart;
use crate::rig::{command, run};

const START: &str = "<!-- The benchmark writes from here -->\n";
const END: &str = "<!-- to here. -->\n";

/// Seconds for one conversion.
pub struct Pair {
    pub name: String,
    pub iconv: f64,
    pub uconv: f64,
    pub ours: f64,
    pub detecting: Option<f64>,
    pub one_core: f64,
}

impl Pair {
    /// How many times faster than the faster peer these seconds are.
    pub fn ratio(&self, seconds: f64) -> f64 {
        self.iconv.min(self.uconv) / seconds
    }
}

/// Rows of Markdown tables, but for the pairs, of which means and a chart are made.
#[derive(Default)]
pub struct Results {
    pairs: Vec<Pair>,
    ratios: Vec<String>,
    amounts: Vec<String>,
    features: Vec<String>,
    kernels: Vec<String>,
}

impl Results {
    pub fn add_pair(&mut self, pair: Pair) {
        println!("{}", pair_row(&pair));
        self.pairs.push(pair);
    }

    /// `ratio` is the peer's time over ours, and should be at least the `goal`.
    pub fn add_ratio(&mut self, work: String, peer: &str, ratio: f64, goal: f64) {
        add(&mut self.ratios, ratio_row(&work, peer, ratio, goal));
    }

    pub fn add_amount(&mut self, work: String, amount: f64, unit: &str, limit: f64) {
        let verdict = verdict(amount <= limit);
        add(
            &mut self.amounts,
            format!("| {work} | {amount:.1} {unit} | {limit} {unit}{verdict} |"),
        );
    }

    /// Seconds by size, and then by interface.
    pub fn add_feature(&mut self, name: &str, times: [[f64; 3]; 3]) {
        add(&mut self.features, row(name, times.map(|times| times.map(milliseconds).join(" / "))));
    }

    /// Gigabytes a second, by route, decoding and encoding.
    pub fn add_kernels(&mut self, name: &str, rates: Vec<[f64; 2]>) {
        let cells = rates.iter().map(|[decode, encode]| format!("{decode:.1} / {encode:.1}"));
        add(&mut self.kernels, row(name, cells));
    }

    pub fn markdown(&self) -> String {
        let pairs: Vec<_> = self.pairs.iter().map(pair_row).collect();
        let routes: Vec<_> = Route::kernels().map(|route| route.to_string()).collect();
        [
            format!("{}\n\n", machine()),
            table("Work | Peer | Times as fast | Goal", &[self.pair_means(), self.ratios.clone()].concat()),
            table("Work | Measured | Limit", &self.amounts),
            table("Common pairs, 64 MB | iconv, ms | uconv, ms | charsetd, ms | Times as fast | Detecting | One core", &pairs),
            table("Feature: ms by library / command / daemon | 4 KB | 1 MB | 64 MB", &self.features),
            table(&format!("Kernel alone: GB/s decoding / encoding | {}", routes.join(" | ")), &self.kernels),
        ]
        .concat()
    }

    pub fn publish(&self) {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        let page = fs::read_to_string(docs.join("performance.md")).unwrap();
        let (before, after) = (page.split_once(START).unwrap().0, page.split_once(END).unwrap().1);
        let page = format!("{before}{START}\n{}{END}{after}", self.markdown());
        fs::write(docs.join("performance.md"), page).unwrap();
        fs::write(docs.join("performance.svg"), chart::svg(&self.pairs)).unwrap();
    }

    fn pair_means(&self) -> Vec<String> {
        let ratios = |seconds: fn(&Pair) -> Option<f64>| {
            self.pairs.iter().filter_map(move |pair| Some(pair.ratio(seconds(pair)?)))
        };
        [
            ("mean", geometric_mean(ratios(|pair| Some(pair.ours))), 3.0),
            ("worst", ratios(|pair| Some(pair.ours)).reduce(f64::min), 2.0),
            ("mean to UTF-8, while we detect", geometric_mean(ratios(|pair| pair.detecting)), 2.0),
            ("mean on one core", geometric_mean(ratios(|pair| Some(pair.one_core))), 1.5),
        ]
        .into_iter()
        .filter_map(|(name, ratio, goal)| {
            Some(ratio_row(&format!("Common pairs: {name}"), "iconv or uconv", ratio?, goal))
        })
        .collect()
    }
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<_> = ratios.map(f64::ln).collect();
    let count = logarithms.len() as f64;
    logarithms.into_iter().reduce(|sum, next| sum + next).map(|sum| (sum / count).exp())
}

fn add(rows: &mut Vec<String>, row: String) {
    println!("{row}");
    rows.push(row);
}

fn row(name: &str, cells: impl IntoIterator<Item = String>) -> String {
    format!("| {name} | {} |", Vec::from_iter(cells).join(" | "))
}

fn ratio_row(work: &str, peer: &str, ratio: f64, goal: f64) -> String {
    format!("| {work} | {peer} | {ratio:.2} | {goal:.2}{} |", verdict(ratio >= goal))
}

fn pair_row(pair: &Pair) -> String {
    let ratio =
        |seconds: Option<f64>| seconds.map_or("".into(), |s| format!("{:.1}", pair.ratio(s)));
    let times = [pair.iconv, pair.uconv, pair.ours].map(milliseconds);
    row(
        &pair.name,
        [times, [Some(pair.ours), pair.detecting, Some(pair.one_core)].map(ratio)].concat(),
    )
}

fn verdict(met: bool) -> &'static str {
    if met { "" } else { ", **missed**" }
}

fn milliseconds(seconds: f64) -> String {
    let decimals = usize::from(seconds < 0.01) + usize::from(seconds < 0.001);
    format!("{:.decimals$}", 1e3 * seconds)
}

fn table(header: &str, rows: &[String]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let rule = " --- |".repeat(header.split('|').count());
    format!("| {header} |\n|{rule}\n{}\n\n", rows.join("\n"))
}

fn machine() -> String {
    let first_line = |script| {
        let output = String::from_utf8(run(command("sh -c").arg(script))).unwrap();
        output.lines().next().unwrap_or_default().trim().to_owned()
    };
    format!(
        "Measured on two cores of {} ({}), beside glibc {} and {}.",
        first_line("lscpu | sed -n 's/^Model name://p'"),
        Route::kernels().last().unwrap(),
        first_line("iconv --version | awk '{ print $NF }'"),
        first_line("uconv --version | grep -o 'ICU.*'"),
    )
}
