//! Encodes and decodes a link's `d` field, a list of tagged sections in postcard's format.
//!
//! Sections hold tuples of primitive values, so that the engine's types can change without changing the
//! format.

use serde::{Deserialize, Serialize};
use unseen_engine::compare::{NewSample, NullDistribution, Overlap};
use unseen_engine::rate::Intervals;
use unseen_engine::{
    Blocks, CensoredTail, EntityKind, Order, PrefixSample, Sample, SequenceSummary, Size, Spectrum,
    SpectrumError,
};

use super::codec::{MAX_UNCOMPRESSED_BYTES, compress_and_encode, decode_and_decompress};
use super::data::{LinkData, ViewData};
use super::error::LinkError;

/// The section holds the spectrum's [`PackedRows`].
const ROWS_TAG: u8 = 1;
/// The section holds the last known x, the number of types beyond it if known, and the number of individuals
/// if known.
const TAIL_TAG: u8 = 2;
/// The section holds the id of the [`EntityKind`].
const ENTITY_KIND_TAG: u8 = 3;
/// The section holds a [`PackedSequence`].
const SEQUENCE_TAG: u8 = 4;
/// The section is empty, and marks the data as sorted.
const SORTED_TAG: u8 = 5;
/// The section holds a [`PackedNewSample`].
const NEW_SAMPLE_TAG: u8 = 6;
/// The section holds the count and the length of each interval.
const INTERVALS_TAG: u8 = 7;
/// The section holds the number of sampling units.
const UNIT_COUNT_TAG: u8 = 8;
/// The section holds the name and the sections of each sample. A sample without counts has no sections.
const SAMPLES_TAG: u8 = 9;
/// The section holds the name of a plan's effort units.
const UNIT_NAME_TAG: u8 = 10;
/// The section holds the number of optical duplicates. It is omitted if that number is 0.
const OPTICAL_DUPLICATES_TAG: u8 = 11;

/// A tag and the serialized contents.
type Section = (u8, Vec<u8>);
/// The delta-encoded rows of a spectrum, each as (x − previous x, n_x).
type PackedRows = Vec<(u64, u64)>;
/// The numbers of types in 1, 2, … blocks, the individuals in each block, the types exclusive to each block,
/// the individuals in a step, and the numbers of types in 1, 2, … steps.
type PackedBlocks = (Vec<u64>, Vec<u64>, Vec<u64>, u64, Vec<u64>);
/// The blocks, the rows and blocks of each prefix sample, and the number of new types in each step.
type PackedSequence = (PackedBlocks, Vec<(PackedRows, PackedBlocks)>, Vec<u64>);
/// The number of passages, and the mean and the standard deviation of each score.
type PackedNullDistribution = (u64, [(f64, f64); 3]);
/// The number of types, m_0 … m_99, the pooled rows, and the null distribution if the reference has an order.
type PackedOverlap = (u64, Vec<u64>, Vec<(u64, u64)>, Option<PackedNullDistribution>);
/// The number of individuals, and the overlap if the samples have labels.
type PackedNewSample = (u64, Option<PackedOverlap>);

/// Returns the `d` field for `sample` and `view_data`.
///
/// # Errors
///
/// If the serialized sections exceed [`MAX_UNCOMPRESSED_BYTES`].
pub(super) fn encode(sample: &Sample, view_data: &ViewData) -> Result<String, LinkError> {
    let ViewData { new_sample, intervals, samples, unit_name } = view_data;
    let mut sections = pack_sample(sample);
    if let Some(new_sample) = new_sample {
        sections.push((NEW_SAMPLE_TAG, serialize(&pack_new_sample(new_sample))));
    }
    if let Some(intervals) = intervals {
        sections.push((INTERVALS_TAG, serialize(&intervals.as_slice())));
    }
    if !samples.is_empty() {
        let packed_samples: Vec<_> = samples
            .iter()
            .map(|(name, sample)| (name, sample.as_ref().map(pack_sample).unwrap_or_default()))
            .collect();
        sections.push((SAMPLES_TAG, serialize(&packed_samples)));
    }
    if !unit_name.is_empty() {
        sections.push((UNIT_NAME_TAG, serialize(unit_name)));
    }
    let bytes = serialize(&sections);
    if bytes.len() > MAX_UNCOMPRESSED_BYTES {
        Err(LinkError::TooLarge)
    } else {
        Ok(compress_and_encode(&bytes))
    }
}

/// Parses `text`, the value of a `d` field.
///
/// # Errors
///
/// If `text` is corrupt, holds inconsistent data or has an unknown section.
pub(super) fn decode(text: &str) -> Result<LinkData, LinkError> {
    let (mut sample_sections, mut view_data) = (vec![], ViewData::default());
    for (tag, bytes) in deserialize::<Vec<Section>>(&decode_and_decompress(text)?)? {
        match tag {
            NEW_SAMPLE_TAG => {
                view_data.new_sample =
                    Some(unpack_new_sample(deserialize(&bytes)?).ok_or(LinkError::Corrupt)?);
            }
            INTERVALS_TAG => {
                let intervals = Intervals::try_from(deserialize::<Vec<(u64, f64)>>(&bytes)?);
                view_data.intervals = Some(intervals.map_err(|_| LinkError::Corrupt)?);
            }
            SAMPLES_TAG => {
                for (name, sections) in deserialize::<Vec<(String, Vec<Section>)>>(&bytes)? {
                    let sample = (!sections.is_empty()).then(|| unpack_sample(sections)).transpose()?;
                    view_data.samples.push((name, sample));
                }
            }
            UNIT_NAME_TAG => view_data.unit_name = deserialize(&bytes)?,
            _ => sample_sections.push((tag, bytes)),
        }
    }
    Ok(LinkData::Sample(unpack_sample(sample_sections)?, view_data.into()))
}

fn serialize(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("serializing numbers, strings and lists cannot fail")
}

fn deserialize<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, LinkError> {
    postcard::from_bytes(bytes).map_err(|_| LinkError::Corrupt)
}

fn pack_sample(sample: &Sample) -> Vec<Section> {
    let spectrum = &sample.spectrum;
    let mut sections: Vec<Section> = vec![
        (ROWS_TAG, serialize(&pack_rows(spectrum))),
        (ENTITY_KIND_TAG, serialize(&sample.entity_kind.id())),
    ];
    if let Some(tail) = spectrum.tail() {
        sections.push((TAIL_TAG, serialize(&(tail.after, tail.types, spectrum.stated_individuals()))));
    }
    if let Some(unit_count) = spectrum.units() {
        sections.push((UNIT_COUNT_TAG, serialize(&unit_count)));
    }
    if sample.optical_duplicates > 0 {
        sections.push((OPTICAL_DUPLICATES_TAG, serialize(&sample.optical_duplicates)));
    }
    match &sample.order {
        Order::Unknown => {}
        Order::Sorted => sections.push((SORTED_TAG, vec![])),
        Order::Known(sequence) => sections.push((SEQUENCE_TAG, serialize(&pack_sequence(sequence)))),
    }
    sections
}

fn unpack_sample(sections: Vec<Section>) -> Result<Sample, LinkError> {
    let (mut packed_rows, mut tail, mut individuals, mut entity_kind) =
        (None, None, None, EntityKind::default());
    let (mut unit_count, mut packed_sequence, mut order) = (None, None, Order::Unknown);
    let mut optical_duplicates = 0;
    for (tag, bytes) in sections {
        match tag {
            ROWS_TAG if packed_rows.is_none() => packed_rows = Some(deserialize::<PackedRows>(&bytes)?),
            TAIL_TAG => {
                let (after, types, stated_individuals) = deserialize(&bytes)?;
                (tail, individuals) = (Some(CensoredTail { after, types }), stated_individuals);
            }
            ENTITY_KIND_TAG => {
                entity_kind = deserialize::<&str>(&bytes)?.parse().map_err(|_| LinkError::Unsupported)?
            }
            SEQUENCE_TAG => packed_sequence = Some(deserialize(&bytes)?),
            UNIT_COUNT_TAG => unit_count = Some(deserialize(&bytes)?),
            OPTICAL_DUPLICATES_TAG => optical_duplicates = deserialize(&bytes)?,
            SORTED_TAG => order = Order::Sorted,
            // Skipping an unknown section could silently change the estimates.
            _ => return Err(LinkError::Unsupported),
        }
    }
    let rows = unpack_rows(packed_rows.ok_or(LinkError::Corrupt)?);
    let spectrum = Spectrum::new(rows, tail, individuals)
        .and_then(|spectrum| spectrum.with_units(unit_count))
        .map_err(|_| LinkError::Corrupt)?;
    if let Some(packed) = packed_sequence {
        order = Order::Known(unpack_sequence(packed, &spectrum).map_err(|_| LinkError::Corrupt)?.into());
    }
    (optical_duplicates <= Spectrum::MAX_INDIVIDUALS - spectrum.individuals()).ok_or(LinkError::Corrupt)?;
    Ok(Sample { spectrum, order, entity_kind, optical_duplicates })
}

fn pack_rows(spectrum: &Spectrum) -> PackedRows {
    let mut previous_x = 0;
    spectrum.rows().iter().map(|&(x, n)| (x - std::mem::replace(&mut previous_x, x), n)).collect()
}

fn unpack_rows(packed: PackedRows) -> impl Iterator<Item = (u64, u64)> {
    let mut x = 0_u64;
    packed.into_iter().map(move |(delta, n)| {
        x = x.saturating_add(delta);
        (x, n)
    })
}

fn pack_blocks(blocks: &Blocks) -> PackedBlocks {
    let blocks = blocks.clone();
    (blocks.counts, blocks.lengths, blocks.exclusive_types, blocks.step_length, blocks.step_spectrum)
}

fn unpack_blocks((counts, lengths, exclusive_types, step_length, step_counts): PackedBlocks) -> Blocks {
    Blocks { counts, lengths, exclusive_types, step_length, step_spectrum: step_counts }
}

fn pack_sequence(sequence: &SequenceSummary) -> PackedSequence {
    let pack_prefix =
        |PrefixSample { spectrum, blocks }: &PrefixSample| (pack_rows(spectrum), pack_blocks(blocks));
    let prefixes = sequence.prefixes().iter().map(pack_prefix).collect();
    (pack_blocks(sequence.blocks()), prefixes, sequence.new_types_per_step().to_vec())
}

/// Restores a sequence summary and validates it against `spectrum`, the spectrum of the whole sample.
fn unpack_sequence(packed: PackedSequence, spectrum: &Spectrum) -> Result<SequenceSummary, SpectrumError> {
    let unpack_prefix = |(rows, blocks)| {
        Ok(PrefixSample { spectrum: Spectrum::complete(unpack_rows(rows))?, blocks: unpack_blocks(blocks) })
    };
    let (blocks, prefixes, new_types_by_step) = packed;
    let prefixes = prefixes.into_iter().map(unpack_prefix).collect::<Result<_, _>>()?;
    SequenceSummary::new(spectrum, unpack_blocks(blocks), prefixes, new_types_by_step)
}

fn pack_new_sample(new_sample: &NewSample) -> PackedNewSample {
    let pack_overlap = |overlap: &Overlap| {
        (
            overlap.types,
            overlap.observed.clone(),
            overlap.pooled_rows.clone(),
            overlap
                .null_distribution
                .as_ref()
                .map(|distribution| (distribution.passage_count, distribution.score_moments)),
        )
    };
    (new_sample.individuals.get(), new_sample.overlap.as_ref().map(pack_overlap))
}

/// Returns `None` if the packed values are out of range or inconsistent.
fn unpack_new_sample((individuals, overlap): PackedNewSample) -> Option<NewSample> {
    let overlap = overlap.map(|(types, observed, pooled, null_distribution)| Overlap {
        types,
        observed,
        pooled_rows: pooled,
        null_distribution: null_distribution
            .map(|(passage_count, moments)| NullDistribution { passage_count, score_moments: moments }),
    });
    Some(NewSample { individuals: Size::new(individuals).ok()?, overlap }).filter(NewSample::is_consistent)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_sections(sections: &[Section]) -> Result<LinkData, LinkError> {
        decode(&compress_and_encode(&serialize(&sections)))
    }

    fn build_rows_section(rows: PackedRows) -> Section {
        (ROWS_TAG, serialize(&rows))
    }

    #[test]
    fn payload_above_the_size_limit_is_rejected() {
        let rows_section = build_rows_section(vec![(1, 1); MAX_UNCOMPRESSED_BYTES]);
        assert_eq!(decode_sections(&[rows_section]), Err(LinkError::Corrupt));
    }

    #[test]
    fn sequence_inconsistent_with_the_rows_is_rejected() {
        let decode_sequence = |sequence: PackedSequence| {
            decode_sections(&[build_rows_section(vec![(2, 5)]), (SEQUENCE_TAG, serialize(&sequence))])
        };
        let build_blocks = || (vec![2, 3], vec![5, 5], vec![1, 1], 5, vec![2]);
        assert!(decode_sequence((build_blocks(), vec![], vec![4, 1])).is_ok());
        let build_mutated_sequence = |mutate: fn(&mut PackedBlocks)| {
            let mut blocks = build_blocks();
            mutate(&mut blocks);
            (blocks, vec![], vec![4, 1])
        };
        for sequence in [
            build_mutated_sequence(|blocks| blocks.0 = vec![5]),
            build_mutated_sequence(|blocks| blocks.0[1] = u64::MAX),
            build_mutated_sequence(|blocks| blocks.1 = vec![10, 0]),
            build_mutated_sequence(|blocks| blocks.2[0] = 2),
            build_mutated_sequence(|blocks| blocks.3 = 0),
            build_mutated_sequence(|blocks| blocks.4[0] = 6),
            (build_blocks(), vec![], vec![3, 3]),
            (build_blocks(), vec![(vec![(1, 4)], build_blocks())], vec![4, 1]),
        ] {
            assert_eq!(decode_sequence(sequence), Err(LinkError::Corrupt));
        }
    }

    #[test]
    fn tag_11_holds_optical_duplicates_up_to_the_individual_limit() {
        let decode_count =
            |count: u64| decode_sections(&[build_rows_section(vec![(1, 5)]), (11, serialize(&count))]);
        assert!(matches!(decode_count(20), Ok(LinkData::Sample(Sample { optical_duplicates: 20, .. }, _))));
        assert!(decode_count(Spectrum::MAX_INDIVIDUALS - 5).is_ok());
        assert_eq!(decode_count(Spectrum::MAX_INDIVIDUALS - 4), Err(LinkError::Corrupt));
    }

    #[test]
    fn unknown_section_is_rejected() {
        assert_eq!(
            decode_sections(&[build_rows_section(vec![(1, 5)]), (99, vec![])]),
            Err(LinkError::Unsupported)
        );
    }
}
