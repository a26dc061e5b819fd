//! Compares a new sample with the data: its input box, the three tests, and the chart.

use leptos::prelude::*;
use unseen_engine::compare::{ComparisonVerdict, NewSample};
use unseen_engine::input::Format;
use unseen_engine::{EntityKind, MatchedSample, SamplingModel, Size};
use unseen_render::artifact::{self, Artifact};
use unseen_render::examples::{EXAMPLE_PASSAGES, LabeledExample, PageExample};
use unseen_render::{chart, messages, table};

use crate::components::chart::render_chart;
use crate::components::examples::render_labels_notice;
use crate::components::fields::{FileButton, intercept_long_paste, render_labelled};
use crate::components::number_field::NumberField;
use crate::components::select::render_select;
use crate::components::table::render_exportable_table;
use crate::components::text::{render_action_notice, render_alert};
use crate::data::{NamedBlob, Source};
use crate::results::{ResultRef, Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;
use crate::view_inputs::NewSampleSource;

/// Replaces the engine's message for a size that is out of range, which names no control.
const SIZE_ERROR: &str = "Give a new sample or its size, or move the slider to a finite amount.";

fn get_matched_sample(state: State) -> Option<ResultRef<MatchedSample>> {
    select_analysis!(state, Slot::Comparison, Comparison { new_sample, .. } => &**new_sample)
}

fn set_new_sample(state: State, url_state: UrlStateRef, source: NewSampleSource) {
    if !matches!(source, NewSampleSource::Typed(_)) {
        state.view_inputs.new_sample_format.set(None);
    }
    state.view_inputs.new_sample.set(source);
    url_state.remove_view_inputs();
}

/// Makes the first of `files` the new sample.
pub fn set_new_sample_file(state: State, url_state: UrlStateRef, files: Vec<NamedBlob>) {
    if let Some(file) = files.into_iter().next() {
        set_new_sample(state, url_state, NewSampleSource::from_file(file));
    }
}

#[component]
pub fn CompareView() -> impl IntoView {
    let state: State = expect_context();
    let get_comparison =
        move || select_analysis!(state, Slot::Comparison, Comparison { comparison, .. } => comparison);
    let get_error = move || {
        let error = state.results.get_error(Slot::Comparison)?;
        let follows_slider =
            matches!(*state.view_inputs.new_sample.read_untracked(), NewSampleSource::AtEffort);
        Some(if follows_slider { SIZE_ERROR.to_owned() } else { error })
    };
    let render_comparison_warnings = move || {
        let render_warning =
            |warning| view! { <p class="notice">{messages::describe_comparison_warning(warning)}</p> };
        Some(get_comparison()?.warnings.iter().cloned().map(render_warning).collect_view())
    };
    let render_tests = move || {
        let tests = table::tabulate_hypothesis_tests(
            &*get_comparison()?,
            messages::get_terminology(state.get_entity_kind()).type_names[1],
        );
        (!tests.rows.is_empty()).then(|| render_exportable_table(Artifact::new("tests", "The tests"), tests))
    };
    let describe_new_labels = move || {
        messages::describe_new_labels(&get_matched_sample(state)?.top_new_labels, &*get_comparison()?)
    };
    let draw_chart =
        move |width| Some(chart::draw_comparison(&*get_comparison()?, state.get_entity_kind(), width));
    // Words and incidences come in clumps, so the engine never tests them without a calibration.
    let can_assume_independence = Memo::new(move |_| {
        let is_uncalibrated = get_comparison().is_some_and(|comparison| {
            let is_assumed =
                state.settings.read().sampling_model.is_some() && comparison.passage_count.is_none();
            is_assumed || comparison.verdict == ComparisonVerdict::Uncalibrated
        });
        is_uncalibrated
            && state.get_sample().is_some_and(|sample| {
                sample.entity_kind != EntityKind::Words && sample.spectrum.units().is_none()
            })
    });
    view! {
        {move || render_two_files_notice(state)}
        {render_labels_notice(state)}
        <NewSampleBox />
        <section class="card stack" class:stale=state.is_comparing data-testid="comparison">
            <h2 aria-live="polite">{move || Some(messages::describe_comparison_result(&*get_comparison()?, state.get_entity_kind()))}</h2>
            {render_alert(get_error)}
            {render_comparison_warnings}
            {render_tests}
            <p class="labels" data-testid="new-labels">{describe_new_labels}</p>
            <p class:footnote=move || get_comparison().is_some_and(|comparison| comparison.p.is_some())>
                {move || Some(messages::describe_comparison_procedure(&*get_comparison()?, state.get_entity_kind()))}
            </p>
            {move || can_assume_independence.get().then(render_independence_checkbox)}
        </section>
        <div hidden=move || get_comparison().is_none()>
            {render_chart(artifact::COMPARISON, draw_chart)}
        </div>
    }
}

fn render_independence_checkbox() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let on_change = move |event| {
        state.settings.write().sampling_model = event_target_checked(&event).then_some(SamplingModel::Iid);
        url_state.push_settings();
    };
    view! {
        <label class="question">
            <input type="checkbox" prop:checked=move || state.settings.read().sampling_model == Some(SamplingModel::Iid) on:change=on_change />
            "Both count independent draws (“same-mix”)"
        </label>
    }
}

/// Two files that were opened together are pooled. This notice offers to test the second against the first.
fn render_two_files_notice(state: State) -> Option<AnyView> {
    let Source::Files(files) = &state.data.read().source else { return None };
    let ([first, second], url_state): ([_; 2], UrlStateRef) =
        (files.clone().try_into().ok()?, expect_context());
    let label = format!("Test “{}” against “{}”", second.name, first.name);
    let split_files = move |_| {
        url_state.replace_data(Source::Files(vec![first.clone()]).into());
        set_new_sample(state, url_state, NewSampleSource::from_file(second.clone()));
    };
    let text = "Here your two files are pooled. To see which is richer, open Samples.";
    Some(render_action_notice(text, label, Box::new(split_files)))
}

#[component]
fn NewSampleBox() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let (source, format) = (state.view_inputs.new_sample, state.view_inputs.new_sample_format);
    let set_source = move |source| set_new_sample(state, url_state, source);
    let set_file = move |files| set_new_sample_file(state, url_state, files);
    let get_text =
        move || if let NewSampleSource::Typed(text) = &*source.read() { text.clone() } else { String::new() };
    let get_name = move || match &*source.read() {
        NewSampleSource::File { file, .. } => Some(file.name.clone()),
        source => source.is_linked().then(|| "From the link, which holds only its counts".to_owned()),
    };
    let on_input = move |event| {
        let text = event_target_value(&event);
        set_source(if text.is_empty() { NewSampleSource::default() } else { NewSampleSource::Typed(text) });
    };
    let on_before_input = move |event| intercept_long_paste(&event).into_iter().for_each(set_file);

    let is_parsed = Memo::new(move |_| source.read().is_parsed());
    let get_size = move || {
        if let NewSampleSource::Counts(counts) = &*source.read() { Some(counts.individuals) } else { None }
    };
    let set_size = move |size: Option<Size>| {
        set_source(size.map_or_else(NewSampleSource::default, |individuals| {
            NewSampleSource::Counts(NewSample { individuals, overlap: None })
        }));
    };
    let get_format =
        move || format.get().or_else(|| Some(get_matched_sample(state)?.schema.as_ref()?.format));
    let render_field = move || {
        if is_parsed.get() {
            let formats = Format::ALL.map(|format| (format, messages::get_format_name(format).to_owned()));
            return render_select("Read it as", formats, get_format, move |selected| {
                format.set(Some(selected))
            });
        }
        let label = "Or give its size";
        render_labelled(
            label,
            NumberField::new("size", label, "as the slider".into()).render(get_size, set_size),
        )
    };
    let render_warnings = move || {
        let sample = get_matched_sample(state)?;
        let schema = sample.schema.as_ref()?;
        let roles =
            (schema.has_columns() && schema.header.len() > 1).then(|| messages::describe_schema(schema));
        let warnings =
            sample.warnings.iter().map(|warning| messages::describe_warning_without_flags(warning).text);
        let render_note = |text| view! { <p class="footnote">{format!("New sample: {text}")}</p> };
        Some(roles.into_iter().chain(warnings).map(render_note).collect_view())
    };

    let is_example_text =
        move || state.data.read().source == Source::Example(PageExample::Labeled(LabeledExample::Text));
    let render_passage_button = move |(name, text): (&'static str, &'static str)| {
        view! { <button class="chip" on:click=move |_| set_source(NewSampleSource::Typed(text.to_owned()))>{name}</button> }
    };

    view! {
        <section class="card stack new-sample">
            <div class="heading">
                <h2><label for="new-sample">"A new sample"</label></h2>
                <button class="quiet" on:click=move |_| set_source(NewSampleSource::default())>"Remove"</button>
                <FileButton id="new-file-input" on_open=set_file />
            </div>
            {move || get_name().map(|name| view! { <p class="file"><span>{name}</span></p> })}
            <textarea
                id="new-sample"
                spellcheck="false"
                autocapitalize="off"
                autocomplete="off"
                placeholder="Paste a text, one record a line, or labels with their counts, to test whether it has the same author or source as your data."
                prop:value=get_text
                on:beforeinput=on_before_input
                on:input=on_input
            />
            <div class="examples" hidden=move || !is_example_text()>
                <span>"Or try a passage"</span>
                {EXAMPLE_PASSAGES.map(render_passage_button)}
            </div>
            <div class="entries">{render_field}</div>
            {render_warnings}
        </section>
    }
}
