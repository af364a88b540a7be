//! Puts the explainer's facts into English.

use tilesaver_game::{Direction, Rank};

use super::fact::{largest_made, pulled_from_corner};
use super::{Analysis, CLOSE_CALL_RISK, Candidate, Fact, Reason, percent};

impl Analysis {
    /// One sentence that says why the best move won.
    pub fn sentence(&self) -> String {
        let Reason { fact, rival, twin, .. } = self.reason();
        let [rival, twin] = [rival, twin].map(|direction| direction.map_or("", Direction::title));
        let winner = self.best().direction().title();
        let best = match twin {
            "" => winner.into(),
            _ => format!("{winner}, nearly tied with {twin},"),
        };
        let tile = |rank: Rank| self.rules.tile_value(rank);
        let a = |rank: Rank| with_article(tile(rank));
        match fact {
            Fact::Wins(top) => format!("{winner} makes {}, which wins the game.", a(top)),
            Fact::OnlyMove { risk: 0 } => format!("{winner} is the only move."),
            Fact::OnlyMove { risk } => format!("{winner} is the only move, and {}.", danger(risk)),
            Fact::NoWayOut { risk } => format!("Every move {}.", danger(risk)),
            Fact::Safer { risk: 0, rival_risk } => {
                format!("{best} is safe; {rival} {}.", danger(rival_risk))
            }
            Fact::Safer { risk, rival_risk } => {
                format!("{best} risks {risk}%; {rival} {}.", danger(rival_risk))
            }
            Fact::Riskier { risk, .. } => {
                format!("{best} rates highest, but {}; {rival} is safer.", danger(risk))
            }
            Fact::KeepsCorner { tile: top, given_up: None } => {
                format!("{best} keeps the {} in its corner; {rival} would pull it out.", tile(top))
            }
            Fact::KeepsCorner { tile: top, given_up: Some(made) } => format!(
                "{best} keeps the {} in its corner; {rival} would make {}, but lose the corner.",
                tile(top),
                a(made)
            ),
            Fact::TakesCorner(top) => {
                format!("{best} puts the {} in a corner; {rival} would not.", tile(top))
            }
            Fact::Merges { tile: made, rival_tile: None } => {
                format!("{best} makes {}; {rival} would merge nothing.", a(made))
            }
            Fact::Merges { tile: made, rival_tile: Some(less) } => {
                format!("{best} makes {}; {rival} would make only {}.", a(made), a(less))
            }
            Fact::Pairs { tile: paired, given_up: None } => format!(
                "{best} leaves two {}s side by side, ready to merge; {rival} would not.",
                tile(paired)
            ),
            Fact::Pairs { tile: paired, given_up: Some(made) } => format!(
                "{best} leaves two {}s ready to merge; {rival} would just make {}.",
                tile(paired),
                a(made)
            ),
            Fact::Neighbours(top, second) => format!(
                "{best} leaves the {} next to the {}; {rival} would not.",
                tile(second),
                tile(top)
            ),
            Fact::Room { cells, rival_cells } => {
                format!("{best} leaves {cells} cells free; {rival} would leave only {rival_cells}.")
            }
            Fact::RatesHigher => {
                format!("{best} rates higher than {rival}, on average over the new tiles.")
            }
            Fact::Tie => format!("{winner} and {twin} are nearly equal."),
        }
    }

    /// The most striking thing about one move, in a few words.
    pub fn remark(&self, candidate: &Candidate) -> String {
        let (slide, risk) = (&candidate.slide, percent(self.risk_of_losing(candidate)));
        match (pulled_from_corner(slide), largest_made(slide)) {
            _ if risk == 100 => "loses within two moves".into(),
            _ if risk > 0 => format!("{risk}% chance of losing"),
            _ if self.worst_risk() >= CLOSE_CALL_RISK => "safe".into(),
            (Some(top), _) => format!("the {} leaves its corner", self.rules.tile_value(top)),
            (None, Some(made)) => format!("makes {}", with_article(self.rules.tile_value(made))),
            (None, None) => "nothing merges".into(),
        }
    }
}

/// A risk as the predicate of a sentence about a move.
fn danger(percent: u32) -> String {
    match percent {
        100 => "loses within two moves".into(),
        _ => format!("has {}% chance of losing within two moves", with_article(percent)),
    }
}

/// A tile or a percentage with its indefinite article, as in "a 4" and "an 8".
pub fn with_article(number: u32) -> String {
    let is_vowel = number.to_string().starts_with('8') || number == 11 || number == 18;
    format!("{} {number}", if is_vowel { "an" } else { "a" })
}
