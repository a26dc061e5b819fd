//! Names the estimation methods and describes their reliability.

use unseen_engine::{Method, SamplingModel};

/// Returns the display name of `method`.
pub fn get_method_name(method: Method) -> &'static str {
    match method {
        Method::Forecast => "Forecast",
        Method::Lp => "Bounds (LP)",
        Method::Qp => "Range (QP)",
        Method::Euler => "Damped series (Euler)",
        Method::GoodToulmin => "Raw series (Good–Toulmin)",
        Method::Smoothed => "Smoothed Good–Toulmin",
        Method::Chao => "Chao1 extrapolation",
        Method::NegativeBinomial => "Fisher’s negative binomial",
        Method::Discrete => "Discrete model",
    }
}

/// Returns the abbreviated name of a fitted model, or the full name of any other `method`.
pub fn get_short_method_name(method: Method) -> &'static str {
    match method {
        Method::NegativeBinomial => "Fisher",
        Method::Discrete => "Discrete",
        _ => get_method_name(method),
    }
}

/// Describes the assumptions of `method` and the range of t in which it is reliable.
pub fn describe_method_reliability(method: Method, sampling_model: SamplingModel) -> &'static str {
    match (method, sampling_model) {
        (Method::Forecast, _) => {
            "The best guess at any distance. It assumes that the rare kinds follow on smoothly from those \
             you saw, so far out go by its range. At ∞ only the LP’s floor is left."
        }
        (Method::Lp, SamplingModel::Iid) => {
            "Assumes nothing about the rare kinds, so quote it when you must be safe. Past 3× or so it is \
             too wide to plan with."
        }
        (Method::Lp, SamplingModel::Sequential) => {
            "Assumes nothing about the rare kinds. Only its floor is given, since new topics can break any \
             ceiling."
        }
        (Method::Qp, SamplingModel::Iid) => {
            "Usually narrower than the LP and never infeasible, but an estimate. For independent draws, up \
             to 10×, it holds the truth about nine times in ten. Further out its low end can be far too high."
        }
        (Method::Qp, SamplingModel::Sequential) => {
            "An estimate for more of the same mix, so it does not answer this question. In books that went \
             on it held the truth only four times in ten, and mostly ran low. Go by the forecast’s range."
        }
        (Method::NegativeBinomial, _) => {
            "Takes the rates to follow a gamma distribution. Good as far as that holds, which its residuals \
             show."
        }
        (Method::Discrete, _) => {
            "The few rates that fit best, of any shape. Good up to about 1×. Further out it hangs on its \
             lowest rate, which the data barely fixes."
        }
        (Method::Euler, _) => {
            "With hundreds of singletons, good up to about 2×; with few, noisy. Further out it levels off, \
             whatever the truth does."
        }
        (Method::GoodToulmin, _) => "Unbiased up to 1×, and meaningless past it.",
        (Method::Smoothed, _) => {
            "The raw series up to 1×. With thousands of singletons it is fair to about 5×, and runs low \
             after that. With few it is noisy."
        }
        (Method::Chao, _) => {
            "The method of iNEXT. Good up to about 1×, or where all kinds are about equally common. \
             Otherwise it runs low."
        }
    }
}

/// Explains the intervals and standard deviations of the methods, and which methods use the data's order.
pub fn describe_method_notation(sampling_model: SamplingModel) -> String {
    let notation = "The forecast has a 95% range. ± is one standard deviation, and leaves out bias.";
    match sampling_model {
        SamplingModel::Iid => notation.to_owned(),
        SamplingModel::Sequential => {
            format!(
                "{notation} Only the forecast and the LP use the order; the others answer for the same \
                     mix."
            )
        }
    }
}
