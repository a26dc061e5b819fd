//! A modal dialog.

use leptos::html::Dialog;
use leptos::prelude::*;

/// Renders a dialog while `is_open`. `name` is its class and its test id. `render_parts` returns the controls beside
/// its title, and its content.
pub fn render_dialog(
    name: &'static str,
    title: String,
    is_open: RwSignal<bool>,
    render_parts: Box<dyn Fn() -> [AnyView; 2] + Send + Sync>,
) -> AnyView {
    let render = move || {
        let dialog = NodeRef::<Dialog>::new();
        dialog.on_load(|dialog| {
            let _ = dialog.show_modal();
        });
        // Closing the element returns the focus to where it was, which removing it would not.
        let close = move |_| {
            dialog.get_untracked().iter().for_each(|dialog| dialog.close());
            is_open.set(false);
        };
        // The dialog must not be rebuilt when a signal that a part reads changes.
        let [controls, content] = untrack(&render_parts);
        view! {
            <dialog class=format!("card {name}") data-testid=name aria-label=title.clone() node_ref=dialog on:close=move |_: web_sys::Event| is_open.set(false)>
                <div class="heading">
                    <h2>{title.clone()}</h2>
                    {controls}
                    <button class="primary" autofocus on:click=close>"Done"</button>
                </div>
                {content}
            </dialog>
        }
    };
    (move || is_open.get().then(&render)).into_any()
}
