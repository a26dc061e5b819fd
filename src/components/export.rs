//! The buttons that save files.

use leptos::html::Details;
use leptos::prelude::*;
use leptos::task::spawn_local;
use unseen_js::protocol::ExportFormat;
use unseen_render::artifact::Artifact;
use unseen_render::chart::Chart;
use unseen_render::link::View;
use unseen_render::messages;
use unseen_render::table::Table;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{FocusEvent, KeyboardEvent, Node};

use super::answer::describe_displayed_sample;
use super::focus::move_focus;
use super::text::render_alert;
use crate::client::Client;
use crate::data::Source;
use crate::download::{SVG_MEDIA_TYPE, save_as_png, save_text};
use crate::queries::build_export;
use crate::state::State;

/// An entry of the Export menu.
struct ExportItem {
    format: ExportFormat,
    label: &'static str,
    hint: &'static str,
    /// What the file's name ends with.
    suffix: &'static str,
    media_type: &'static str,
}

static EXPORT_ITEMS: [ExportItem; 3] = [
    ExportItem {
        format: ExportFormat::JsonReport,
        label: "Report (JSON)",
        hint: "the answer, this view, every sample",
        suffix: "report.json",
        media_type: "application/json",
    },
    ExportItem {
        format: ExportFormat::MethodsParagraph,
        label: "Methods paragraph",
        hint: "with settings and references",
        suffix: "methods.txt",
        media_type: "text/plain",
    },
    ExportItem {
        format: ExportFormat::Extrapolation,
        label: "Curve for preseq pipelines",
        hint: "in the columns of lc_extrap",
        suffix: "lc_extrap.txt",
        media_type: "text/plain",
    },
];

#[component]
pub fn ExportMenu() -> impl IntoView {
    let (state, client): (State, Client) = (expect_context(), expect_context());
    let (menu, is_exporting, error) = (NodeRef::<Details>::new(), RwSignal::new(false), RwSignal::new(None));
    let close_menu = move || menu.get_untracked().iter().for_each(|menu| menu.set_open(false));
    let on_keydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close_menu();
            move_focus(".export summary");
        }
    };
    let on_focus_out = move |event: FocusEvent| {
        let next = event.related_target().map(JsCast::unchecked_into::<Node>);
        if next.is_some() && menu.get_untracked().is_some_and(|menu| !menu.contains(next.as_ref())) {
            close_menu();
        }
    };
    let export_item = async move |item: &ExportItem| {
        is_exporting.set(true);
        let (export, file_name) =
            untrack(|| (build_export(state, item.format), build_export_name(state, item)));
        let outcome = client.render_export(export).await;
        is_exporting.set(false);
        let Some(outcome) = outcome else { return };
        if let Ok(text) = &outcome {
            save_text(&file_name, text, item.media_type);
            close_menu();
        }
        error.set(outcome.err());
        move_focus(".export summary");
    };
    let is_disabled = move || !state.can_export() || is_exporting.get();
    let render_button = move |item: &'static ExportItem| {
        let on_click = move |_| spawn_local(async move { export_item(item).await });
        view! { <button disabled=is_disabled on:click=on_click><b>{item.label}</b> " " <span>{item.hint}</span></button> }
    };
    view! {
        <details class="export" node_ref=menu on:keydown=on_keydown on:focusout=on_focus_out>
            <summary class="button">"Export"</summary>
            <div class="card">
                {EXPORT_ITEMS.each_ref().map(render_button)}
                {render_alert(move || error.get())}
                <p class="footnote">"Charts and tables have their own buttons below them, for CSV, SVG and PNG."</p>
            </div>
        </details>
    }
}

/// Builds the name of the file of `item`, which unlike the preseq curve covers the open view at the slider's t.
fn build_export_name(state: State, item: &ExportItem) -> String {
    let artifact = match item.format {
        ExportFormat::Extrapolation => Artifact::new("curve", ""),
        _ => Artifact::new(state.get_view().map_or("forecast", View::id), "").at_effort(),
    };
    format!("{}-{}", build_file_stem(state, artifact), item.suffix)
}

fn build_file_stem(state: State, artifact: Artifact) -> String {
    artifact.build_file_stem(state.get_displayed_name().as_deref(), state.t.get())
}

/// Renders a button for each format, which calls `save` with that format and the name of the file.
fn render_save_buttons(
    artifact: Artifact,
    formats: &[&'static str],
    save: Callback<(&'static str, String)>,
) -> AnyView {
    let state: State = expect_context();
    let render_button = |&format: &&'static str| {
        let on_click = move |_| {
            save.run((
                format,
                format!("{}.{}", build_file_stem(state, artifact), format.to_ascii_lowercase()),
            ))
        };
        view! { <button class="chip" disabled=move || !state.can_export() on:click=on_click>{format}</button> }
    };
    view! { <p class="saves">"Save as" {formats.iter().map(render_button).collect_view()}</p> }.into_any()
}

fn save_csv(file_name: &str, table: &Table) {
    // Without a byte order mark, Excel takes UTF-8 for the system's own encoding.
    save_text(file_name, &format!("\u{feff}{}", table.to_csv()), "text/csv");
}

pub fn render_csv_button(artifact: Artifact, table: Table) -> AnyView {
    render_save_buttons(
        artifact,
        &["CSV"],
        Callback::new(move |(_, file_name): (_, String)| save_csv(&file_name, &table)),
    )
}

/// Says which data a figure shows.
fn describe_subject(state: State, artifact: Artifact) -> Option<String> {
    if artifact.is_across_samples {
        let comparison = state.get_diversity_comparison()?;
        let baseline = comparison.resolve_baseline(state.view_options.read().baseline_index);
        return Some(messages::describe_compared_samples(&comparison, baseline));
    }
    let data = state.data.read();
    let name =
        describe_displayed_sample(state).or(data.list_file_names().pop()).or_else(|| match data.source {
            Source::Example(example) => Some(example.get_name().to_owned()),
            _ => None,
        });
    let totals = messages::format_sample_totals(&*state.get_sample()?);
    Some(name.map_or(totals.clone(), |name| format!("{name}: {totals}")))
}

/// Renders the buttons that save a chart. A file has a fixed width, independent of the screen's.
pub fn render_chart_buttons(artifact: Artifact, draw: Callback<f64, Option<Chart>>) -> AnyView {
    let state: State = expect_context();
    let save = move |(format, file_name): (&str, String)| {
        let chart = draw.run(Chart::FILE_WIDTH).unwrap_or_default();
        let t = artifact.depends_on_effort.then(|| state.t.get());
        let subject = describe_subject(state, artifact).unwrap_or_default();
        match (format, chart.to_svg_document(artifact.title, &subject, t)) {
            ("SVG", Some(svg)) => save_text(&file_name, &svg, SVG_MEDIA_TYPE),
            ("PNG", Some(svg)) => {
                spawn_local(async move { save_as_png(file_name, svg).await.unwrap_throw() })
            }
            ("CSV", _) => save_csv(&file_name, &chart.table),
            _ => {}
        }
    };
    render_save_buttons(artifact, &["CSV", "SVG", "PNG"], Callback::new(save))
}
