//! The review page, as headless Chromium shows it.

use std::process::Command;

use serde_json::Value;

use crate::common::{Scratch, encoded};
use crate::{serve_once, tool};

const NAME: &str = "<img src=x> & 清单.csv";

/// The page of a file of `text`, in a wide light window and in a narrow dark one.
fn seen(text: &str, label: &str) -> [Value; 2] {
    let scratch = Scratch::new();
    scratch.write(format!("hot/in/{NAME}"), encoded(text, label));
    serve_once(&scratch, "").exits(1);
    scratch.write("page.html", scratch.read(format!("hot/held/{NAME}.review.html")));

    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", scratch.path("profile").display()));
    chromium.args(["--allow-file-access-from-files", "--dump-dom"]);
    let dom = tool(chromium.arg(scratch.write("frames.html", include_str!("browser.html"))));
    let (_, rest) = dom.split_once(r#"id="seen">"#).expect(&dom);
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn the_page_shows_each_script_as_its_readers_expect() {
    for (word, label, direction) in
        [("李", "GBK", "ltr"), ("Я", "windows-1251", "ltr"), ("כן", "windows-1255", "rtl")]
    {
        let text = format!("1;{word}");
        let [wide, narrow] = seen(&format!("{text}\r\n"), label);
        assert_eq!(wide["title"], format!("Held: {NAME}"));
        assert_eq!(wide["encoding"], "UTF-8");
        assert_eq!(wide["active"], 0);
        assert_ne!(wide["background"], narrow["background"]);
        assert_eq!([&wide["overflows"], &narrow["overflows"]], [false, false]);

        let readings = wide["readings"].as_array().unwrap();
        assert_eq!(readings[0]["top"], readings[1]["top"], "the readings stand side by side");
        let right = readings
            .iter()
            .find(|reading| reading["text"] == text)
            .unwrap_or_else(|| panic!("no {text} in {wide}"));
        assert_eq!(right["folder"], format!("release/{label}/"));
        assert_eq!(right["marked"], word);
        assert_eq!(right["direction"], direction);
    }
}
