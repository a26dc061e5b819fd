//! The settings K, γ and μ.

use leptos::prelude::*;
use unseen_engine::{Method, Point, Settings};
use unseen_render::number;

use super::number_field::NumberField;
use crate::state::State;

#[derive(Clone, Copy)]
pub enum Setting {
    Terms,
    Gamma,
    Mu,
}

impl Setting {
    /// Returns the setting's element id, its label and its help text.
    fn get_texts(self) -> [&'static str; 3] {
        match self {
            Self::Terms => [
                "terms",
                "Rows used, K",
                "The methods look at what was seen up to K times. Left empty, Euler takes 9 rows, the LP and the QP \
                 10, and the two models 40.",
            ],
            Self::Gamma => [
                "gamma",
                "Allowance, γ",
                "How many standard deviations a population may miss each row by. 0 asks for an exact fit, which few \
                 samples allow. Left empty, it is 2, or more if the rows need it.",
            ],
            Self::Mu => [
                "mu",
                "Price of a miss, μ",
                "What the QP pays, in new types, for missing the rows. Left empty, it is chosen by cross-validation.",
            ],
        }
    }

    /// Renders the field. `prefix` makes its id unique if the page shows the setting twice.
    pub fn render_field(self, prefix: &str) -> AnyView {
        let state: State = expect_context();
        let [id, label, _] = self.get_texts();
        let id = format!("{prefix}{id}");
        // An empty field shows the value that the engine chose.
        let derive_placeholder = move |describe: fn(&Point) -> Option<String>| {
            Signal::derive(move || {
                state.get_point().and_then(|point| describe(&point)).unwrap_or("auto".to_owned())
            })
        };
        macro_rules! field {
            ($name:ident, $placeholder:expr) => {
                NumberField::new(&id, label, $placeholder).render(
                    move || state.settings.get().$name,
                    move |value| state.settings.write().$name = value,
                )
            };
        }
        let input = match self {
            Self::Terms => field!(terms, derive_placeholder(describe_terms_used)),
            Self::Gamma => {
                field!(
                    gamma,
                    derive_placeholder(|point| Some(number::format_decimals(
                        point.range(Method::Lp)?.gamma,
                        2
                    )))
                )
            }
            Self::Mu => field!(mu, derive_placeholder(|_| None)),
        };
        view! { <div class="setting"><label for=id>{label}</label> {input}</div> }.into_any()
    }
}

fn describe_terms_used(point: &Point) -> Option<String> {
    let terms = [point.estimate(Method::Euler)?.terms, point.range(Method::Lp)?.terms as u64];
    Some(if terms[0] == terms[1] { terms[0].to_string() } else { format!("{} or {}", terms[0], terms[1]) })
}

#[component]
pub fn SettingsPanel() -> impl IntoView {
    let state: State = expect_context();
    let describe_overrides = move || {
        let Settings { terms, gamma, mu, .. } = state.settings.get();
        let overrides = [
            terms.map(|terms| format!(" · K = {terms}")),
            gamma.map(|gamma| format!(" · γ = {gamma}")),
            mu.map(|mu| format!(" · μ = {mu}")),
        ];
        overrides.into_iter().flatten().collect::<String>()
    };
    let render_with_help =
        |setting: Setting| view! { <div>{setting.render_field("")} <p>{setting.get_texts()[2]}</p></div> };

    view! {
        <details class="card settings">
            <summary>"Settings" <span>{describe_overrides}</span></summary>
            <div class="fields">{[Setting::Terms, Setting::Gamma, Setting::Mu].map(render_with_help)}</div>
        </details>
    }
}
