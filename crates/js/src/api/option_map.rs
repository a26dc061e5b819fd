//! Parses the options object of a call. A value is parsed as the command's flag is, so `"95%"` is a coverage too.

use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;
use unseen_engine::SettingError;
use wasm_bindgen::JsError;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum OptionValue {
    Boolean(bool),
    Number(f64),
    Text(String),
    List(Vec<OptionValue>),
    Unsupported(IgnoredAny),
}

/// The options that have not been taken yet. `null`, `undefined` and `false` leave an option unset.
#[derive(Deserialize)]
pub struct OptionMap(Vec<(String, Option<OptionValue>)>);

impl OptionMap {
    /// Removes and parses the option for the Rust field `field_name`.
    pub fn take_option<T: FromOptionValue>(&mut self, field_name: &str) -> Result<T, JsError> {
        let name = to_camel_case(field_name.trim_prefix("r#"));
        let index = self.0.iter().position(|(key, _)| *key == name);
        let value = index.and_then(|index| self.0.remove(index).1).filter(is_set);
        value.map_or_else(
            || Ok(T::default()),
            |value| {
                T::from_option_value(value).map_err(|cause| JsError::new(&format!("Invalid {name}: {cause}")))
            },
        )
    }

    /// Returns an error if an option is set that was not taken.
    pub fn reject_unknown(self) -> Result<(), JsError> {
        match self.0.iter().find(|(_, value)| value.as_ref().is_some_and(is_set)) {
            Some((name, _)) => Err(JsError::new(&format!("This function has no option “{name}”."))),
            None => Ok(()),
        }
    }
}

fn is_set(value: &OptionValue) -> bool {
    !matches!(value, OptionValue::Boolean(false))
}

/// Converts a name in snake case or kebab case.
pub fn to_camel_case(name: &str) -> String {
    let mut words = name.split(['_', '-']);
    let first_word = words.next().unwrap_or_default().to_owned();
    words.fold(first_word, |text, word| text + &word[..1].to_ascii_uppercase() + &word[1..])
}

/// The type of an option. Its default stands for an option that is not set.
pub trait FromOptionValue: Default {
    fn from_option_value(value: OptionValue) -> Result<Self, String>;
}

impl FromOptionValue for bool {
    fn from_option_value(value: OptionValue) -> Result<Self, String> {
        if let OptionValue::Boolean(is_on) = value {
            Ok(is_on)
        } else {
            Err("give true or false.".to_owned())
        }
    }
}

impl<T: FromStr<Err: Display>> FromOptionValue for Option<T> {
    fn from_option_value(value: OptionValue) -> Result<Self, String> {
        let [text] = list_texts(value)?.try_into().or(Err("give one value."))?;
        parse_text(&text).map(Some)
    }
}

/// An option that takes one value or an array, and that the command repeats.
impl<T: FromStr<Err: Display>> FromOptionValue for Vec<T> {
    fn from_option_value(value: OptionValue) -> Result<Self, String> {
        list_texts(value)?.iter().map(|text| parse_text(text)).collect()
    }
}

/// An option that takes one value or an array, and that the command separates by commas.
pub struct CommaList<T>(pub Vec<T>);

impl<T> Default for CommaList<T> {
    fn default() -> Self {
        Self(vec![])
    }
}

impl<T: FromStr<Err = SettingError>> FromOptionValue for CommaList<T> {
    fn from_option_value(value: OptionValue) -> Result<Self, String> {
        let lists = Vec::<unseen_engine::CommaList<T>>::from_option_value(value)?;
        Ok(Self(lists.into_iter().flatten().collect()))
    }
}

fn list_texts(value: OptionValue) -> Result<Vec<String>, &'static str> {
    let to_text = |value| match value {
        OptionValue::Number(number) => Ok(number.to_string()),
        OptionValue::Text(text) => Ok(text),
        _ => Err("give a number or a string."),
    };
    let values = if let OptionValue::List(values) = value { values } else { vec![value] };
    values.into_iter().map(to_text).collect()
}

fn parse_text<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}
