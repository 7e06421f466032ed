//! Streams an admitted file through every stage: read, decode, edit, encode, prove, write.

use std::io::{self, Write};
use std::sync::atomic::Ordering;

use super::admission::Plan;
use super::decode::Decode;
use super::encode::Encode;
use super::layers::{Layer, Layers};
use super::warnings::Lookout;
use super::{Delivery, Source, Verdict, Warning, relay};
use crate::proof::{Digest, Failure, Hasher, Passage, Prover};

/// Small enough for all the forms of a chunk to stay in a core's own cache.
const CHUNK: usize = 128 << 10;

/// The slowest stage sets the pace, so more threads than this would only wait.
pub const MOST_THREADS: usize = 4;

/// A thread is worth starting for this many chunks.
const CHUNKS_PER_THREAD: u64 = 3;

#[derive(Default)]
struct Chunk {
    passage: Passage,
    /// The file will be held, so there is nothing to prove or write.
    abandoned: bool,
}

enum Stop {
    Io(io::Error),
    Disproven(Failure),
}

type Stage<'a> = relay::Stage<'a, Chunk, Stop>;

/// Stands between the stages that make the output and those that prove it.
#[cfg(test)]
type Saboteur = Box<dyn FnMut(&mut Passage) + Send>;

pub struct Pipeline<'a> {
    plan: &'a Plan<'a>,
    layers: Layers,
    /// Duplicate codes, and those that can be read but not written, survive only if copied.
    keeps_bytes: bool,
    pub chunk_size: usize,
    #[cfg(test)]
    pub saboteur: Option<Saboteur>,
}

impl<'a> Pipeline<'a> {
    pub fn new(plan: &'a Plan, source: &mut dyn Source) -> io::Result<Self> {
        let keeps_bytes = plan.source.encoding == plan.output.encoding
            && !plan.output.encoding.is_unicode()
            && !needs_edits(plan, source)?;
        let mut layers = Layers::default();
        if !keeps_bytes {
            layers = Layers::asked_for(plan, source)?;
            layers.add_fallbacks(plan);
        }
        Ok(Self {
            plan,
            layers,
            keeps_bytes,
            chunk_size: CHUNK,
            #[cfg(test)]
            saboteur: None,
        })
    }

    /// The source's digest, and whether what was written to `staging` may be published.
    pub fn run(
        self,
        source: &mut dyn Source,
        staging: &mut (dyn Write + Send),
        warnings: &mut Vec<Warning>,
    ) -> io::Result<(Digest, Verdict)> {
        let Self { plan, layers: Layers { mut editors, rules }, keeps_bytes, .. } = self;
        let mut reader = Reader::new(plan, source, self.chunk_size)?;
        let mut hasher = Hasher::new(plan.output.checksum);
        let mut decode = Decode::new(plan);
        let mut encode = Encode::new(plan.output);
        let mut lookout = Lookout::new(plan);
        let mut prover = Prover::new(plan.source, rules, plan.output);
        let chunks = reader.chunks();

        let mut stages: Vec<Stage> = Vec::new();
        stages.push(Box::new(|chunk| {
            reader.read(&mut chunk.passage).map_err(Stop::Io)?;
            hasher.update(&chunk.passage.source);
            Ok(())
        }));
        stages.push(Box::new(|chunk| {
            decode.run(&mut chunk.passage);
            chunk.abandoned = decode.has_failed();
            Ok(())
        }));
        for layer in &mut editors {
            let index = layer.index;
            stages.push(making(|chunk| layer.propose(&mut chunk.passage)));
            stages.push(making(move |chunk| Layer::apply(index, &mut chunk.passage)));
        }
        stages.push(making(|Chunk { passage, abandoned }| {
            if keeps_bytes {
                passage.output.clone_from(&passage.source);
            } else {
                encode.run(passage);
                *abandoned = encode.has_failed();
            }
        }));
        stages.push(making(|chunk| lookout.run(&chunk.passage)));
        #[cfg(test)]
        if let Some(mut saboteur) = self.saboteur {
            stages.push(making(move |chunk| saboteur(&mut chunk.passage)));
        }
        for mut step in prover.steps() {
            stages
                .push(unless_abandoned(move |chunk| step(&chunk.passage).map_err(Stop::Disproven)));
        }
        stages.push(unless_abandoned(|chunk| {
            staging.write_all(&chunk.passage.output).map_err(Stop::Io)
        }));

        let threads = plan.job.threads.min(MOST_THREADS).min((chunks / CHUNKS_PER_THREAD) as usize);
        match relay::run(stages, chunks, threads) {
            Ok(()) => staging.flush()?,
            Err(Stop::Io(error)) => return Err(error),
            Err(Stop::Disproven(failure)) => {
                source.rewind()?;
                return Ok((
                    Digest::of(source, plan.output.checksum)?,
                    Verdict::Hold(failure.into()),
                ));
            }
        }
        let proof = match decode.reason().or_else(|| encode.reason()) {
            Some(reason) => Err(reason),
            None => prover.conclude().map_err(Into::into),
        };
        let verdict = proof.map_or_else(Verdict::Hold, |proof| {
            lookout.conclude(decode.replaced(), warnings);
            Verdict::Deliver(Delivery { proof, encoding: Some(plan.output.encoding) })
        });
        Ok((hasher.digest(), verdict))
    }
}

fn unless_abandoned<'a>(
    mut stage: impl FnMut(&mut Chunk) -> Result<(), Stop> + Send + 'a,
) -> Stage<'a> {
    Box::new(move |chunk| if chunk.abandoned { Ok(()) } else { stage(chunk) })
}

fn making<'a>(mut stage: impl FnMut(&mut Chunk) + Send + 'a) -> Stage<'a> {
    unless_abandoned(move |chunk| {
        stage(chunk);
        Ok(())
    })
}

/// Shows `is_enough` the text that `editors` make, until it says so; false if it never does.
pub fn preview(
    plan: &Plan,
    source: &mut dyn Source,
    editors: &mut [Layer],
    mut is_enough: impl FnMut(&Passage, &Decode) -> bool,
) -> io::Result<bool> {
    let mut reader = Reader::new(plan, source, CHUNK)?;
    let mut decode = Decode::new(plan);
    let mut passage = Passage::default();
    while !passage.last {
        reader.read(&mut passage)?;
        decode.run(&mut passage);
        for layer in editors.iter_mut() {
            layer.propose(&mut passage);
            Layer::apply(layer.index, &mut passage);
        }
        if is_enough(&passage, &decode) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn needs_edits(plan: &Plan, source: &mut dyn Source) -> io::Result<bool> {
    if plan.padding > 0 || plan.source.mixes_lines {
        return Ok(true);
    }
    let mut editors = Layers::asked_for(plan, source)?.editors;
    if editors.is_empty() && !plan.source.replaces_invalid && !plan.source.replaces_cut {
        return Ok(false);
    }
    preview(plan, source, &mut editors, |passage, decode| {
        let edited = passage.revisions.iter().any(|revision| !revision.edits.is_empty());
        edited || decode.replaced() > 0
    })
}

/// Cuts the source into chunks.
struct Reader<'a> {
    plan: &'a Plan<'a>,
    source: &'a mut dyn Source,
    left: u64,
    chunk_size: u64,
}

impl<'a> Reader<'a> {
    fn new(plan: &'a Plan, source: &'a mut dyn Source, chunk_size: usize) -> io::Result<Self> {
        source.rewind()?;
        Ok(Self { plan, source, left: plan.source.bytes, chunk_size: chunk_size as u64 })
    }

    /// An empty source has one too, since its output may have a BOM or a declaration.
    fn chunks(&self) -> u64 {
        self.left.div_ceil(self.chunk_size).max(1)
    }

    fn read(&mut self, passage: &mut Passage) -> io::Result<()> {
        if self.plan.job.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            return Err(io::Error::new(io::ErrorKind::Interrupted, "the job was cancelled"));
        }
        let size = self.left.min(self.chunk_size);
        self.left -= size;
        passage.last = self.left == 0;
        passage.source.resize(size as usize, 0);
        self.source.read_exact(&mut passage.source).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => super::changed_size(),
            _ => error,
        })
    }
}
