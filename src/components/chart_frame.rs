//! A chart's drawing, which fills its container's width, with a readout for pointer and keyboard.

use leptos::html::Div;
use leptos::prelude::*;
use unseen_render::chart::{self, Chart};
use wasm_bindgen::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent, ResizeObserver};

/// Below this width in pixels the axes' labels would collide, so the drawing is scaled down instead.
const MIN_WIDTH: f64 = 280.0;

/// A function of the drawing's width in pixels. It is not generic, so that its users are compiled once.
pub type WidthMap<T> = Callback<f64, Option<T>>;

#[derive(Clone, Copy)]
pub struct ChartFrame {
    pub draw: WidthMap<Chart>,
    /// Gives the position of a vertical line, as a fraction of the width.
    pub cursor: Option<WidthMap<f64>>,
}

/// Renders the drawing, and returns it with its chart. If `fills_height`, it is drawn narrower and scaled up to
/// the height of its container, which enlarges its labels.
pub fn render_frame(frame: ChartFrame, title: &str, fills_height: bool) -> (AnyView, Memo<Chart>) {
    let (container, element) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    let width = observe_width(container, fills_height);
    let chart = Memo::new(move |_| width.get().and_then(|width| frame.draw.run(width)).unwrap_or_default());
    let stop_index = RwSignal::new(None::<usize>);

    let on_pointer = move |event: PointerEvent| {
        let Some(bounds) = element.get_untracked().map(|element| element.get_bounding_client_rect()) else {
            return;
        };
        let position = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
        let stops = &chart.read_untracked().row_positions;
        let get_distance = |index: &usize| (stops[*index] - position).abs();
        stop_index.set(
            (0..stops.len()).min_by(|first, second| get_distance(first).total_cmp(&get_distance(second))),
        );
    };
    let on_keydown = move |event: KeyboardEvent| {
        let (current, last) =
            (stop_index.get_untracked(), chart.read_untracked().row_positions.len().saturating_sub(1));
        stop_index.set(match event.key().as_str() {
            _ if event.alt_key() || event.meta_key() => return,
            "ArrowRight" => Some(current.map_or(0, |current| (current + 1).min(last))),
            "ArrowLeft" => Some(current.map_or(last, |current| current.saturating_sub(1))),
            "Home" => Some(0),
            "End" => Some(last),
            "Escape" => None,
            _ => return,
        });
        event.prevent_default();
    };
    let get_cursor_position = move || frame.cursor?.run(width.get()?);

    let drawing = view! {
        <div class="frame-container" node_ref=container>
            <div
                class="frame"
                node_ref=element
                tabindex="0"
                role="group"
                aria-label=format!("{title}. Use the arrow keys to read values.")
                on:pointermove=on_pointer
                on:pointerdown=on_pointer
                on:pointerleave=move |event| if event.pointer_type() == "mouse" { stop_index.set(None) }
                on:blur=move |_| stop_index.set(None)
                on:keydown=on_keydown
            >
                <div aria-hidden="true" inner_html=move || chart.read().svg.clone() />
                <div class="cursor" hidden=move || get_cursor_position().is_none() style:left=move || format_css_percent(get_cursor_position().unwrap_or(0.0)) />
                <div aria-live="polite">{move || stop_index.get().and_then(|stop_index| render_readout(&chart.read(), stop_index))}</div>
            </div>
        </div>
    };
    (drawing.into_any(), chart)
}

pub fn format_css_percent(fraction: f64) -> String {
    format!("{:.2}%", 100.0 * fraction)
}

/// Returns the width at which to draw in `container`.
fn observe_width(container: NodeRef<Div>, fills_height: bool) -> Memo<Option<f64>> {
    let width = RwSignal::new(None);
    container.on_load(move |element| {
        let observed = element.clone();
        // The observer also reports the element's removal, when the signal has been disposed of.
        let measure = move || {
            let scale =
                if fills_height { f64::from(observed.client_height()) / chart::DEFAULT_HEIGHT } else { 1.0 };
            width.try_set(Some((f64::from(observed.client_width()) / scale.max(1.0)).floor().max(MIN_WIDTH)));
        };
        measure();
        let callback = Closure::<dyn Fn()>::new(measure).into_js_value();
        ResizeObserver::new(callback.unchecked_ref()).unwrap_throw().observe(&element);
    });
    Memo::new(move |_| width.get())
}

fn render_readout(chart: &Chart, stop_index: usize) -> Option<impl IntoView + use<>> {
    let position = *chart.row_positions.get(stop_index)?;
    let cells = chart.table.columns.iter().zip(&chart.table.rows[stop_index]);
    let lines = cells
        .map(|(name, value)| view! { <dt>{name.clone()}</dt> <dd>{value.text.clone()}</dd> })
        .collect_view();
    Some(view! {
        <div class="pointer" style:left=format_css_percent(position) />
        <dl class="readout" class:right=position < 0.5>{lines}</dl>
    })
}
