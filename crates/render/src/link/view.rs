//! The views and lesson steps that a link can open. Links store their ids, so these must not change.

use unseen_engine::choice;

choice! {
    /// A view of the page other than the forecast.
    View {
        Methods = "methods",
        Check = "check",
        Plan = "plan",
        Samples = "samples",
        Diversity = "diversity",
        Model = "model",
        Bounds = "bounds",
        Repeats = "repeats",
        Compare = "compare",
        Lesson = "lesson",
    }
}

choice! {
    /// A step of the lesson.
    LessonStep {
        Counts = "counts",
        Spectrum = "spectrum",
        Series = "series",
        Euler = "euler",
        Lp = "lp",
        Cone = "cone",
        Qp = "qp",
        Grid = "grid",
    }
}
