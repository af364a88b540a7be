//! `cargo xtask plot`: draws the measured results of docs/strength.md, so that the two agree.

use anyhow::{Context, Result, ensure};
use xshell::Shell;

const RESULTS: &str = "docs/strength.md";
const PLOT: &str = "docs/strength.svg";

/// The left edge of the plotting area, in the SVG's units. The other three edges follow.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 710.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = 350.0;
/// The score at the top of the vertical axis.
const TOP_SCORE: u32 = 800_000;
/// The ends of the logarithmic time axis, as powers of ten of a millisecond.
const DECADES: (i32, i32) = (-4, 3);
/// The time for which the show searches in one frame, which is marked with a dashed line.
const SLICE_MS: f64 = 3.0;
/// Each of tilesaver's players, and the colour of its curve.
const PLAYERS: [(&str, &str); 2] = [("learned", "#5eead4"), ("heuristic", "#fbbf24")];
/// The colour of the peers, which are other authors' programs.
const PEER_COLOUR: &str = "#c3cbdc";

/// One measured result, from a row of a table in docs/strength.md.
struct Point {
    player: String,
    /// The search depth, or `None` for a peer.
    depth: Option<String>,
    score: f64,
    /// Half the width of the mean score's 95% interval, or 0 if none is given.
    margin: f64,
    /// The time that a move takes.
    ms: f64,
}

/// Writes the plot.
pub fn draw(sh: &Shell) -> Result<()> {
    Ok(sh.write_file(PLOT, svg(&points(&sh.read_file(RESULTS)?)?))?)
}

/// Fails if the plot's file differs from what the tables would give now.
pub fn ensure_current(sh: &Shell) -> Result<()> {
    let is_current = sh.read_file(PLOT)? == svg(&points(&sh.read_file(RESULTS)?)?);
    ensure!(is_current, "{PLOT} does not show what {RESULTS} says; run `cargo xtask plot`");
    Ok(())
}

/// Reads a point from every table row under the heading "2048" that has both a score and a time.
fn points(results: &str) -> Result<Vec<Point>> {
    let section = results.split("\n## ").find(|section| section.starts_with("2048"));
    let section = section.with_context(|| format!("{RESULTS} has no heading 2048"))?;
    let mut points = Vec::new();
    for table in section.split("\n\n").filter(|block| block.starts_with('|')) {
        let mut rows = table.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
        let names = rows.next().unwrap_or_default();
        points.extend(rows.filter_map(|row| {
            let cell = |name| row.get(names.iter().position(|&found| found == name)?).copied();
            let score = cell("Mean score")?;
            Some(Point {
                player: cell("Player")?.into(),
                depth: cell("Depth").map(String::from),
                score: first_number(score)?,
                margin: score.split("± ").nth(1).and_then(first_number).unwrap_or(0.0),
                ms: first_number(cell("ms a move")?)?,
            })
        }));
    }
    Ok(points)
}

/// The number with which a table's cell starts.
fn first_number(cell: &str) -> Option<f64> {
    cell.split([' ', '-']).next()?.replace(',', "").parse().ok()
}

fn x_of(ms: f64) -> f64 {
    let share = (ms.log10() - f64::from(DECADES.0)) / f64::from(DECADES.1 - DECADES.0);
    (LEFT + share * (RIGHT - LEFT)).round()
}

fn y_of(score: f64) -> f64 {
    (BOTTOM - score / f64::from(TOP_SCORE) * (BOTTOM - TOP)).round()
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}

fn svg(points: &[Point]) -> String {
    let mut lines = vec![
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 400" font-family="system-ui,sans-serif" font-size="12" fill="#8592ac">"##.into(),
        "<title>Mean 2048 score against time a move</title>".into(),
        r##"<rect width="740" height="400" rx="12" fill="#0f141d"/>"##.into(),
    ];
    lines.extend(axes());
    for (index, (player, colour)) in PLAYERS.into_iter().enumerate() {
        let own: Vec<_> = points.iter().filter(|point| point.player == player).collect();
        let path: Vec<_> =
            own.iter().map(|point| format!("{},{}", x_of(point.ms), y_of(point.score))).collect();
        let legend = format!("{player}, by depth");
        lines.extend([
            format!(r#"<g fill="{colour}">"#),
            text(LEFT + 14.0, TOP + 22.0 + 18.0 * index as f64, "start", &legend),
            format!(r#"<polyline fill="none" stroke="{colour}" points="{}"/>"#, path.join(" ")),
        ]);
        lines.extend(own.into_iter().map(|point| mark(point, colour)));
        lines.push("</g>".into());
    }
    lines.push(format!(r#"<g fill="{PEER_COLOUR}">"#));
    let peers = points.iter().filter(|point| point.depth.is_none());
    lines.extend(peers.map(|point| mark(point, PEER_COLOUR)));
    lines.join("\n") + "\n</g>\n</svg>\n"
}

fn axes() -> Vec<String> {
    let mut lines = Vec::new();
    for score in (0..=TOP_SCORE).step_by(200_000) {
        let y = y_of(score.into());
        let label = if score == 0 { "0".into() } else { format!("{},000", score / 1000) };
        lines.push(format!(r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#1b2231"/>"##));
        lines.push(text(LEFT - 8.0, y + 4.0, "end", &label));
    }
    for decade in DECADES.0..=DECADES.1 {
        let (ms, decimals) = (10_f64.powi(decade), (-decade).max(0) as usize);
        lines.push(text(x_of(ms), BOTTOM + 20.0, "middle", &format!("{ms:.decimals$}")));
    }
    let x = x_of(SLICE_MS);
    lines.extend([
        text((LEFT + RIGHT) / 2.0, BOTTOM + 40.0, "middle", "ms a move; bars are 95% intervals"),
        format!(r##"<path d="M{x} {TOP}V{BOTTOM}" stroke="#8592ac" stroke-dasharray="3 4"/>"##),
        text(x, TOP - 8.0, "middle", "one slice"),
    ]);
    lines
}

/// The SVG for a point: a dot, its error bar, and a label with the depth or the peer's author.
fn mark(Point { player, depth, score, margin, ms }: &Point, colour: &str) -> String {
    let (x, y) = (x_of(*ms), y_of(*score));
    let (low, high) = (y_of(score - margin), y_of(score + margin));
    let label = match depth {
        Some(depth) => text(x - 8.0, y - 6.0, "end", depth),
        None => text(x + 8.0, y + 14.0, "start", player.split('/').next().unwrap_or(player)),
    };
    format!(
        r#"<path d="M{x} {low}V{high}" stroke="{colour}"/><circle cx="{x}" cy="{y}" r="4"/>{label}"#
    )
}
