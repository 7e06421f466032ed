//! The bar chart of docs/performance.md.

use crate::results::Pair;

const WIDTH: f64 = 720.0;
const LEFT: f64 = 180.0;
const TOP: f64 = 64.0;
const ROW: f64 = 28.0;
const BAR: f64 = 11.0;
const SERIES: [(&str, &str); 2] = [("two cores", "#1f5fa8"), ("one core", "#8fb8e0")];

pub fn svg(pairs: &[Pair]) -> String {
    let ratios = |pair: &Pair| [pair.ours, pair.one_core].map(|seconds| pair.ratio(seconds));
    let scale = (WIDTH - LEFT - 40.0) / pairs.iter().flat_map(ratios).fold(1.0, f64::max);
    let bottom = TOP + ROW * pairs.len() as f64;
    let title = "Times as fast as the faster of iconv and uconv, with the proof on";
    let mut shapes = vec![text(LEFT, 22.0, "font-weight='bold'", title)];
    for (place, (name, colour)) in (0..).map(f64::from).zip(SERIES) {
        let x = LEFT + 110.0 * place;
        shapes.extend([bar(x, 36.0, BAR, colour), text(x + 16.0, 46.0, "", name)]);
    }
    for (place, pair) in (0..).map(f64::from).zip(pairs) {
        let top = TOP + ROW * place;
        shapes.push(text(LEFT - 8.0, top + 15.0, "text-anchor='end'", &pair.name));
        for ((y, ratio), (_, colour)) in [top, top + BAR].into_iter().zip(ratios(pair)).zip(SERIES)
        {
            let width = scale * ratio;
            shapes.push(bar(LEFT, y, width, colour));
            shapes.push(text(
                LEFT + width + 4.0,
                y + 9.0,
                "font-size='10'",
                &format!("{ratio:.1}"),
            ));
        }
    }
    let level = LEFT + scale;
    shapes.push(format!("<path d='M{level:.0} {}V{bottom}' stroke='#c33'/>", TOP - 6.0));
    shapes.push(text(level, bottom + 14.0, "text-anchor='middle' fill='#c33'", "the peer"));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{}' \
         font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{}\n</svg>\n",
        bottom + 24.0,
        shapes.join("\n"),
    )
}

fn bar(x: f64, y: f64, width: f64, colour: &str) -> String {
    format!("<rect x='{x}' y='{y}' width='{width:.0}' height='{BAR}' fill='{colour}'/>")
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!("<text x='{x:.0}' y='{y}' {attributes}>{words}</text>")
}
