//! What `bench` prints when its games are over.

use serde_json::{Map, Value, json};
use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_game::notation::{counted, grouped};
use tilesaver_lab::{Batch, Estimate, Report, Starts};

use super::gpu::Adapter;

/// A batch's report, with the settings that it was played under.
pub struct Summary<'a> {
    pub report: Report,
    /// With `--until-sum`, the share of the games that got as far as they were let.
    pub passed: Option<Estimate>,
    pub batch: &'a Batch,
    pub player: PlayerKind,
    /// The seed as text, which a later run can be given.
    pub seed: &'a str,
    /// The GPU, if the batch was played on one.
    pub adapter: Option<Adapter>,
}

impl Summary<'_> {
    pub fn as_json(&self) -> Value {
        let Summary { report, passed, batch, player, seed, adapter } = self;
        let by_tile = |read: fn(&Estimate) -> Value| -> Map<_, _> {
            report.reached.iter().map(|(tile, rate)| (tile.to_string(), read(rate))).collect()
        };
        let mut fields = json!({
            "game": batch.rules.name(),
            "player": player.name(),
            "depth": match batch.depth {
                Depth::Auto => json!("auto"),
                Depth::Fixed(plies) | Depth::Unpruned(plies) => json!(plies),
            },
            "version": env!("CARGO_PKG_VERSION"),
            "games": report.games,
            "seed": seed,
            "moves": report.moves,
            "mean_score": report.mean_score.value,
            "mean_score_interval": [report.mean_score.low, report.mean_score.high],
            "median_score": report.median_score,
            "reached": by_tile(|rate| json!(rate.value)),
            "reached_intervals": by_tile(|rate| json!([rate.low, rate.high])),
            "ms_per_move": report.ms_per_move,
            "slides_per_second": report.slides_per_second,
            "games_per_hour": report.games_per_hour,
            "signature": report.signature,
        });
        if let Some(Estimate { value, low, high }) = passed {
            fields["passed"] = json!(value);
            fields["passed_interval"] = json!([low, high]);
        }
        if let Some(Adapter { name, is_software }) = adapter {
            fields["adapter"] = json!(name);
            fields["software_adapter"] = json!(is_software);
        }
        if let Some(scope) = self.scope() {
            fields["note"] = scope.into();
        }
        fields
    }

    pub fn as_text(&self) -> String {
        let Summary { report, seed, adapter, .. } = self;
        let whole = |number: f64| grouped(number.round() as u64);
        let Estimate { value, low, high } = report.mean_score;
        let mut lines = vec![
            format!("games         {} with seed {seed}", grouped(report.games as u64)),
            match report.games {
                1 => format!("mean score    {} (one game gives no interval)", whole(value)),
                _ => format!(
                    "mean score    {} (95%: {} to {})",
                    whole(value),
                    whole(low),
                    whole(high)
                ),
            },
            format!("median score  {}", whole(report.median_score)),
            format!(
                "thinking      {:.4} ms a move, over {}",
                report.ms_per_move,
                counted(report.moves, "move")
            ),
            format!(
                "speed         {} slides a second, {} an hour",
                whole(report.slides_per_second),
                counted(report.games_per_hour.round() as u64, "game")
            ),
            format!("signature     {}", report.signature),
        ];
        lines.extend(self.passed.map(|rate| {
            let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| 100.0 * share);
            format!("passed        {value:.1}% (95%: {low:.1} to {high:.1})")
        }));
        lines.extend(adapter.as_ref().map(|Adapter { name, is_software }| {
            format!(
                "adapter       {name}{}",
                if *is_software { ": software, on the CPU" } else { "" }
            )
        }));
        lines.extend(self.scope().map(|scope| format!("note          {scope}")));
        lines.push("\n   tile   reached   95% interval".into());
        // The table runs from the last tile that every game made to the first that none did.
        let first = report.reached.iter().rposition(|(_, rate)| rate.value == 1.0).unwrap_or(0);
        for (tile, rate) in &report.reached[first..] {
            let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| 100.0 * share);
            lines.push(format!("{tile:>7}{value:>9.1}%{low:>8.1} to {high:.1}"));
            if value == 0.0 {
                break;
            }
        }
        lines.join("\n")
    }

    /// A note that says how the games differed from whole ones, if they did, since their figures
    /// then mean something else.
    fn scope(&self) -> Option<String> {
        let batch = self.batch;
        let start = match &batch.starts {
            Starts::First(_) if batch.games > 1 => {
                Some("--board set only the first game, and --starts sets them all".to_owned())
            }
            Starts::InTurn(boards) => Some(match boards.len().min(batch.games as usize) {
                1 => "every game started from the same board".into(),
                count => format!("games started from {} boards in turn", grouped(count as u64)),
            }),
            _ => None,
        };
        let end =
            batch.until.map(|rank| format!("games stopped at {}", batch.rules.tile_value(rank)));
        let sum = batch.until_sum.map(|sum| format!("games stopped at a sum of {}", grouped(sum)));
        [start, end, sum].into_iter().flatten().reduce(|start, end| format!("{start}; {end}"))
    }
}
