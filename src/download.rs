//! Saves files through the browser's downloads.

use std::time::Duration;

use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::*;
use unseen_render::png;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement,
    Url,
};

pub const SVG_MEDIA_TYPE: &str = "image/svg+xml";

/// Creates a blob of `content`, which is a string or bytes.
///
/// # Errors
///
/// If the browser cannot allocate it.
pub fn create_blob(content: &JsValue, media_type: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_str_sequence_and_options(&Array::of1(content), &options)
}

/// Creates a URL for `blob` that is valid for one minute.
fn create_temporary_url(blob: &Blob) -> Result<String, JsValue> {
    let url = Url::create_object_url_with_blob(blob)?;
    let expiring_url = url.clone();
    set_timeout(move || drop(Url::revoke_object_url(&expiring_url)), Duration::from_mins(1));
    Ok(url)
}

fn save_blob(name: &str, blob: &Blob) -> Result<(), JsValue> {
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&create_temporary_url(blob)?);
    anchor.set_download(&format!("unseen-{name}"));
    anchor.click();
    Ok(())
}

/// Saves `text` as `unseen-{name}`.
pub fn save_text(name: &str, text: &str, media_type: &str) {
    create_blob(&text.into(), media_type).and_then(|blob| save_blob(name, &blob)).unwrap_throw();
}

/// Rasterizes `svg` at print resolution, and saves it as `unseen-{name}`.
///
/// # Errors
///
/// If the browser cannot decode or draw the image.
pub async fn save_as_png(name: String, svg: String) -> Result<(), JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&create_temporary_url(&create_blob(&svg.into(), SVG_MEDIA_TYPE)?)?);
    JsFuture::from(image.decode()).await?;
    let (width, height) = (image.width() * png::SCALE, image.height() * png::SCALE);
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        width.into(),
        height.into(),
    )?;
    let encoding = Promise::new(&mut |resolve, _| drop(canvas.to_blob(&resolve)));
    let blob: Blob = JsFuture::from(encoding).await?.dyn_into()?;
    let bytes = Uint8Array::new(&JsFuture::from(blob.array_buffer()).await?).to_vec();
    let bytes = png::set_resolution(&bytes, png::PIXELS_PER_METRE).ok_or(JsValue::NULL)?;
    save_blob(&name, &create_blob(&Uint8Array::new_from_slice(&bytes), "image/png")?)
}
