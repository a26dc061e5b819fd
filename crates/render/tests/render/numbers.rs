//! Tests that settings accept the numbers that are displayed, and reject ambiguous ones.

use proptest::prelude::*;
use unseen_engine::rate::{Intervals, IntervalsError};
use unseen_engine::{
    AmountList, CommaList, Effort, Gamma, Mu, PositiveNumber, Seed, SettingError, Size, TermCount,
};
use unseen_render::number;

use crate::common::build_proptest_config;

#[test]
fn displayed_notations_parse_exactly() {
    for (text, expected) in [
        ("5,000,000", 5e6),
        ("1,200.5", 1200.5),
        (" 5\u{202f}000\u{a0}000 ", 5e6),
        ("12 500", 12_500.0),
        ("2×", 2.0),
        ("1,000 x", 1000.0),
        ("∞", f64::INFINITY),
        ("Infinity", f64::INFINITY),
        ("99.9%", 0.999),
        ("1.1k", 1100.0),
        ("1M", 1e6),
        (".5", 0.5),
        ("1/1,000", 0.001),
        ("3.2 × 10⁻⁷", 3.2e-7),
        ("10^12", 1e12),
    ] {
        assert_eq!(text.parse().map(Effort::get), Ok(expected), "{text}");
    }
    assert_eq!(
        ["2e6", "2,000,000", "2M"].map(|text| text.parse().map(Size::get)),
        [const { Ok(2_000_000) }; 3]
    );
    assert_eq!("9,007,199,254,740,991".parse().map(Size::get), Ok((1 << 53) - 1));
}

#[test]
fn misplaced_comma_is_named_as_cause() {
    for text in
        ["1,5", "0,500", "12,34", "5,", ",5", "5,00", "1234,567", "1,2000", "1.200,5", "1,,000", "99,5%"]
    {
        assert_eq!(text.parse::<PositiveNumber>(), Err(SettingError::MisplacedComma), "{text}");
        assert_eq!(text.parse::<Size>(), Err(SettingError::MisplacedComma), "{text}");
    }
}

#[test]
fn invalid_numbers_are_rejected() {
    for text in
        ["", ".", "k", "×", "1m", "1 5", "1e", "1e2e3", "1.2.3", "nan", "1/0", "-1", "110²", "1e2147483647k"]
    {
        assert_eq!(text.parse::<Effort>(), Err(SettingError::Effort), "{text}");
    }
    assert_eq!("2×".parse::<PositiveNumber>(), Err(SettingError::PositiveNumber));
    assert_eq!("∞".parse::<Gamma>(), Err(SettingError::Gamma));
    assert_eq!("2.5".parse::<TermCount>(), Err(SettingError::TermCount));
    for text in ["1.000", "-1", "4,294,967,296", "1e30", "∞"] {
        assert_eq!(text.parse::<Seed>(), Err(SettingError::Seed), "{text}");
    }
}

#[test]
fn lists_reject_grouped_numbers() {
    assert_eq!("1,100,0.5, 2".parse::<CommaList<Effort>>().map(|list| list.0.len()), Ok(4));
    assert_eq!("1,000".parse::<CommaList<Effort>>(), Err(SettingError::AmbiguousList));
    for text in ["5,000,000", "250,000", "1,200", "884,647"] {
        assert_eq!(text.parse::<AmountList>(), Err(SettingError::AmbiguousList), "{text}");
    }
    for text in ["100,200", "1, 200", "1000,500", "1M,5M"] {
        assert_eq!(text.parse::<AmountList>().map(|list| list.0.len()), Ok(2), "{text}");
    }
    for (counts, lengths) in [("120,000", ""), ("3 1\u{202f}200", ""), ("3 4", "1,200.5")] {
        assert!(
            matches!(Intervals::parse(counts, lengths), Err(IntervalsError::AmbiguousCommas(_))),
            "{counts}"
        );
    }
    assert_eq!(Intervals::parse("3, 0, 5", "").unwrap().as_slice().len(), 3);
}

#[test]
fn derived_effort_is_rounded_and_typed_effort_is_not() {
    let efforts = [5e6 / 884_647.0, 100.0 / 884_647.0, 1.035, 0.0, 1e-9];
    let texts = efforts.map(|t| number::format_effort(Effort::new(t).unwrap()));
    assert_eq!(texts, ["5.65×", "0.000113×", "1.035×", "0×", "1.00e-9×"]);
}

proptest! {
    #![proptest_config(build_proptest_config(2000))]

    #[test]
    fn formatted_numbers_parse_back(log in -8.9..23.9_f64) {
        let value = 10_f64.powf(log);
        let is_near = |parsed: f64, tolerance: f64| (parsed / value - 1.0).abs() <= tolerance;
        let parse_mu = |text: String| text.parse::<Mu>().unwrap().get();
        prop_assert_eq!(parse_mu(Mu::new(value).unwrap().to_string()), value);
        let tolerance = if value < 1e16 { 0.005 } else { 0.05 };
        prop_assert!(is_near(parse_mu(number::format_significant(value)), tolerance));
        prop_assert!(is_near(parse_mu(number::format_exact_percent(value)), 1e-3));
        prop_assert!(is_near(parse_mu(number::format_power_of_ten(log.round())), 2.2));
        if value >= 1.0 {
            prop_assert!(is_near(parse_mu(number::format_number(value)), 0.05));
        }
        if let Ok(t) = Effort::new(value) {
            prop_assert!(is_near(number::format_effort(t).parse::<Effort>().unwrap().get(), 0.005));
        }
        if let Ok(size) = Size::new(value as u64) {
            prop_assert_eq!(number::format_count(size.get()).parse(), Ok(size));
        }
    }
}
