//! The back-test: a verdict, a table, and a chart for each fold.

use leptos::prelude::*;
use unseen_engine::{Check, EntityKind, Method, SamplingModel};
use unseen_render::artifact::{self, Artifact};
use unseen_render::{chart, messages, table};

use crate::components::chart::ChartCard;
use crate::components::table::render_exportable_table;
use crate::components::text::render_footnote;
use crate::results::{Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;

#[component]
pub fn BacktestView() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let get_backtest = move || select_analysis!(state, Slot::Backtest, Backtest(backtest) => backtest);
    let has_folds = move || get_backtest().is_some_and(|backtest| backtest.folds.iter().any(Result::is_ok));
    let is_random =
        move || get_backtest().is_some_and(|backtest| backtest.sampling_model == SamplingModel::Iid);
    let advance_seed = move |_| {
        state.settings.update(|settings| settings.seed = settings.seed.wrapping_increment());
        url_state.push_settings();
    };
    let render_errors = move || {
        Some(render_exportable_table(
            Artifact::new("check", "The tests"),
            table::tabulate_backtest(&*get_backtest()?, &Method::ALL),
        ))
    };
    let render_folds = move || {
        let backtest = get_backtest()?;
        Some(
            (0..backtest.folds.len())
                .map(|index| render_fold(&backtest, index, state.get_entity_kind()))
                .collect_view(),
        )
    };

    view! {
        <section class="card check" data-testid="check">
            <div class="heading">
                <h2 aria-live="polite">{move || messages::describe_backtest_result(&*get_backtest()?)}</h2>
                <button hidden=move || !(is_random() && has_folds()) on:click=advance_seed>"Draw other parts"</button>
            </div>
            {render_footnote(move || Some(messages::describe_backtest_procedure(&*get_backtest()?, state.get_entity_kind())))}
            <div hidden=move || !has_folds()>{render_errors}</div>
        </section>
        <div class="charts folds">{render_folds}</div>
    }
}

fn render_fold(backtest: &Check, index: usize, entity_kind: EntityKind) -> AnyView {
    let title = messages::get_fold_name(backtest, index);
    match backtest.folds[index].clone() {
        Ok(fold) => {
            let draw = move |width| Some(chart::draw_backtest_fold(&fold, entity_kind, width));
            let mut card = ChartCard::new(artifact::FOLDS[index], draw);
            (card.test_id, card.title) = ("chart-check".to_owned(), title);
            card.render()
        }
        Err(reason) => {
            view! { <div class="card"><h2>{title}</h2><p class="footnote">{messages::describe_skipped_fold(reason)}</p></div> }
                .into_any()
        }
    }
}
