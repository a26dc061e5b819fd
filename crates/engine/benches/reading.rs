//! Benchmarks each reader on a million words with a Zipf-like spectrum.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use unseen_engine::input::{self, Input, Options, SampleSelection};

/// Generates a million log-uniform ranks below 10⁶, from the golden-ratio low-discrepancy sequence.
fn generate_ranks() -> impl Iterator<Item = u64> + Clone {
    (0..1_000_000).map(|step| 1e6_f64.powf((f64::from(step) * 0.618_033_988_749_895).fract()) as u64)
}

fn benchmark_readers(criterion: &mut Criterion) {
    let inputs: [(&str, String); 6] = [
        ("text", generate_ranks().map(|rank| format!("Word{rank:x} ")).collect()),
        ("cyrillic-text", generate_ranks().map(|rank| format!("Слово{rank:x} ")).collect()),
        ("csv", generate_ranks().map(|rank| format!("word{rank:x},{}\n", rank % 7)).collect()),
        ("word-count", generate_ranks().map(|rank| format!("word{rank:x} {}\n", rank % 7)).collect()),
        (
            "json-lines",
            generate_ranks()
                .map(|rank| format!("{{\"word\": \"w{rank:x}\", \"count\": {}}}\n", rank % 7))
                .collect(),
        ),
        ("counts", generate_ranks().map(|rank| format!("{}\n", 1_000_000 / rank)).collect()),
    ];
    let mut group = criterion.benchmark_group("read");
    group.sample_size(10);
    for (name, text) in inputs {
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| input::read(text.as_bytes(), &Options::default()).unwrap())
        });
    }
    group.finish();
}

/// Benchmarks a sparse matrix of 2,000 types by 2,000 samples, pooled and with separate samples.
fn benchmark_matrix(criterion: &mut Criterion) {
    const SIZE: u64 = 2000;
    let mut counts = generate_ranks().cycle().map(|rank| 20 / rank);
    let mut text: String = (0..SIZE).map(|sample| format!(",S{sample}")).collect();
    for type_index in 0..SIZE {
        text += &format!("\nOTU{type_index}");
        text.extend(counts.by_ref().take(SIZE as usize).map(|count| format!(",{count}")));
    }
    let mut group = criterion.benchmark_group("matrix");
    group.sample_size(10);
    for (name, is_separate) in [("pooled", false), ("separate", true)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let builder = input::create_builder(SampleSelection::All, 1);
                let mut builder = if is_separate { builder.with_separate_samples() } else { builder };
                Input::open(text.as_bytes(), &Options::default()).count_into(&mut builder, "").unwrap();
                builder.finish()
            })
        });
    }
    group.finish();
}

criterion_group!(benches, benchmark_readers, benchmark_matrix);
criterion_main!(benches);
