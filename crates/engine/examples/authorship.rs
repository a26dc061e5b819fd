//! Measures the comparison's false positive rate on an author's own passages, and its power on another
//! author's.
//!
//!     cargo run --release -p unseen-engine --example authorship AUTHOR.txt OTHER.txt [REFERENCE_LENGTH…]

use std::error::Error;
use std::ops::Range;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use unseen_engine::compare::ComparisonVerdict;
use unseen_engine::input::{self, Format, Options, Reading};
use unseen_engine::{Analysis, Settings};

const PASSAGE_LENGTHS: [usize; 5] = [25, 100, 429, 2000, 8000];
const REFERENCE_COUNT: usize = 50;
const PASSAGES_PER_REFERENCE: usize = 4;
/// A work, such as a play, is modelled as 1 / `WORK_COUNT` of the author's text.
const WORK_COUNT: usize = 36;

fn read_words(words: &[&str]) -> Reading {
    let options = Options { format: Some(Format::Text), ..Options::default() };
    input::read(words.join(" ").as_bytes(), &options).expect("the words should be readable as text")
}

fn draw_subrange(total_length: usize, length: usize, rng: &mut Pcg64) -> Range<usize> {
    let start = rng.next_u64() as usize % (total_length - length + 1);
    start..start + length
}

/// Prints the verdicts' percentages for each passage length. The reference is up to `reference_length` words of
/// `author`, and the author's passages come from a work that is held out of it.
fn measure_verdicts(author: &[&str], other: &[&str], reference_length: usize, rng: &mut Pcg64) {
    let work_length = (author.len() / WORK_COUNT).max(PASSAGE_LENGTHS[4]);
    let reference_length = reference_length.min(author.len() - work_length);
    let mut verdicts = PASSAGE_LENGTHS.map(|_| [vec![], vec![]]);
    for _ in 0..REFERENCE_COUNT {
        let work = draw_subrange(author.len(), work_length, rng);
        let remainder = [&author[..work.start], &author[work.end..]].concat();
        let reference = read_words(&remainder[draw_subrange(remainder.len(), reference_length, rng)]);
        let analysis = Analysis::new(reference.sample.clone(), Settings::default());
        for (length, verdicts_by_source) in PASSAGE_LENGTHS.into_iter().zip(&mut verdicts) {
            for (source, verdicts) in [&author[work.clone()], other].into_iter().zip(verdicts_by_source) {
                verdicts.extend((0..PASSAGES_PER_REFERENCE).map(|_| {
                    let passage = read_words(&source[draw_subrange(source.len(), length, rng)]);
                    analysis.compare_sample(&passage.match_against(Some(&reference)).0).verdict
                }));
            }
        }
    }
    for (length, verdicts_by_source) in PASSAGE_LENGTHS.into_iter().zip(verdicts) {
        print!("| {reference_length} | {length} |");
        for verdicts in verdicts_by_source {
            for counted in [ComparisonVerdict::Different, ComparisonVerdict::Consistent] {
                let count = verdicts.iter().filter(|&&verdict| verdict == counted).count();
                print!(" {:.0}% |", 100.0 * count as f64 / verdicts.len() as f64);
            }
        }
        println!();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [author_path, other_path, lengths @ ..] = &arguments[..] else {
        return Err("Expected the arguments AUTHOR.txt OTHER.txt [REFERENCE_LENGTH…].".into());
    };
    let texts = [std::fs::read_to_string(author_path)?, std::fs::read_to_string(other_path)?];
    let [author, other] = texts.each_ref().map(|text| text.split_whitespace().collect::<Vec<_>>());
    let mut reference_lengths =
        lengths.iter().map(|length| length.parse()).collect::<Result<Vec<usize>, _>>()?;
    reference_lengths.extend(lengths.is_empty().then_some(usize::MAX));

    println!(
        "| Reference | Passage | Own: different | Own: consistent | Other: different | Other: consistent |"
    );
    for reference_length in reference_lengths {
        measure_verdicts(&author, &other, reference_length, &mut Pcg64::seed_from_u64(1));
    }
    Ok(())
}
