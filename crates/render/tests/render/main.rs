//! Integration tests of messages, tables, charts, JSON and links, in one binary to reduce build time.

#![expect(clippy::disallowed_types, reason = "the tests compute the results that they render")]

mod common;
mod links;
mod numbers;
mod optical_duplicates;
mod presentation;
mod screen;
