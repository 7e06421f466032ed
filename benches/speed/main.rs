//! The benchmark: makes its inputs, runs the peers beside charsetd, checks what each wrote, and
//! prints the ratios. docs/performance.md says what it needs and how it measures.

mod chart;
mod conversion;
mod corpus;
mod detection;
mod edits;
mod features;
mod hot_folder;
mod kernels;
mod results;
mod rig;

use clap::Parser;

use rig::Rig;

#[derive(Parser)]
struct Args {
    /// Measure only the rows whose names hold one of these words, such as `GBK` or `script`
    filters: Vec<String>,

    /// Put the figures and the chart into docs/
    #[arg(long, conflicts_with = "filters")]
    publish: bool,

    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    let mut rig = Rig::new(args.filters);
    conversion::common_pairs(&mut rig);
    conversion::other_encodings(&mut rig);
    hot_folder::many_small_files(&mut rig);
    detection::labelled_sets(&mut rig);
    edits::script(&mut rig);
    edits::html(&mut rig);
    conversion::one_small_file(&mut rig);
    hot_folder::latency(&mut rig);
    conversion::memory(&mut rig);
    features::every_interface(&mut rig);
    kernels::every_route(&mut rig);
    println!("\n{}", rig.results.markdown());
    if args.publish {
        rig.results.publish();
    }
}
