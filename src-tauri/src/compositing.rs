//! Whether WebKitGTK composites. Without a graphics card it would emulate one, which doubles the time of every frame.

use std::env;
use std::path::Path;

const OFF: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
const CARDS: [&str; 3] = ["/dev/dri", "/dev/nvidia0", "/dev/dxg"];
/// GTK takes XIM as the input method for these languages, unless it has another.
const XIM_LANGUAGES: [&str; 4] = ["ja", "ko", "th", "zh"];

/// Turns it off where that gains, and says whether it is off. No other thread may have been started.
pub fn turn_off_without_a_card() -> bool {
    if !cfg!(target_os = "linux") {
        return false;
    }
    let has_card = CARDS.iter().any(|device| Path::new(device).exists());
    // A WebDriver has to ask for this itself, since its screenshots then wait for the page to change.
    let is_decided = [OFF, "TAURI_WEBVIEW_AUTOMATION"].iter().any(|name| env::var_os(name).is_some());
    if !has_card && !is_decided && !may_use_xim(|name| env::var(name).ok()) {
        // SAFETY: no other thread has been started yet.
        unsafe { env::set_var(OFF, "1") };
    }
    env::var_os(OFF).is_some()
}

/// With XIM, a window that is not composited stays blank.
fn may_use_xim(variable: impl Fn(&str) -> Option<String>) -> bool {
    let given = |name| variable(name).filter(|value| !value.is_empty());
    if let Some(modules) = given("GTK_IM_MODULE") {
        return modules.split(':').any(|module| module == "xim");
    }
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(given).unwrap_or_default();
    XIM_LANGUAGES.iter().any(|language| locale.starts_with(language))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn xim_is_expected_where_it_is_named_or_is_the_languages_default() {
        for (variables, expected) in [
            ("", false),
            ("LANG=en_US.UTF-8", false),
            ("LANG=zh_CN.UTF-8", true),
            ("LANG=zh_TW.UTF-8 GTK_IM_MODULE= LC_ALL=", true),
            ("LANG=en_US.UTF-8 LC_CTYPE=zh_CN.UTF-8", true),
            ("LANG=zh_CN.UTF-8 GTK_IM_MODULE=fcitx", false),
            ("LANG=en_US.UTF-8 GTK_IM_MODULE=ibus:xim", true),
        ] {
            let variable = |name: &str| {
                variables.split(' ').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            };
            assert_eq!(may_use_xim(variable), expected, "{variables}");
        }
    }
}
