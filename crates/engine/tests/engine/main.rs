//! Integration tests of the engine's public API, in one binary to reduce build time.

mod accounting;
mod accumulation;
mod common;
mod compare;
mod cone;
mod containers;
mod diversity;
mod forecast;
mod incidence;
mod methods;
mod models;
mod order;
mod plan;
mod qp;
mod rate;
mod reading;
mod richness;
mod samples;
mod session;
mod spectra;
mod text;
mod workbooks;
