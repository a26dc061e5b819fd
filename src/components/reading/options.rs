//! Changes the options with which the data is read.

use unseen_engine::input::Options;

use crate::url_state::UrlStateRef;

/// Reads the same data again with changed options.
pub fn change_options(url_state: UrlStateRef, change: &dyn Fn(&mut Options)) {
    url_state.edit_data(&|data| {
        let mut options = data.options.clone();
        change(&mut options);
        data.with_options(options)
    });
}
