//! Puts the explainer's reasons into English. A sentence names two directions at most.

use tilesaver_game::notation::with_article;
use tilesaver_game::{Direction, GameKind, Rank, Rules};

use super::formation::pairs;
use super::{Analysis, Candidate, Damage, Fact, GAMBLE_RISK, Reason, Term, percent};

/// The most characters that fit one glance. A longer sentence leaves out the merge that is passed up.
const GLANCE: usize = 98;

/// A sentence in two parts, so that a caption can set off the first.
pub struct Sentence {
    /// The winning move with the term that decided, such as "Up wins on order:". It may be empty.
    pub lead: String,
    pub rest: String,
}

impl Sentence {
    pub fn text(&self) -> String {
        [&*self.lead, &self.rest].join(" ").trim().into()
    }
}

impl Analysis {
    /// The sentence for one of this analysis's reasons.
    pub fn sentence(&self, reason: &Reason) -> Sentence {
        let mut sentence = self.bare_sentence(reason);
        sentence.rest += &self.warning(reason);
        if reason.passed_up.is_some() && sentence.text().len() > GLANCE {
            return self.sentence(&Reason { passed_up: None, ..reason.clone() });
        }
        sentence
    }

    /// The risks that a reason about anything else must not hide: any of the winner's, and the
    /// rival's if that is a gamble or the winner has one too. It is empty if there are none.
    fn warning(&self, reason: &Reason) -> String {
        if matches!(reason.fact, Fact::OnlyMove { .. } | Fact::NoWayOut | Fact::Safer { .. }) {
            return String::new();
        }
        let with_risk = |candidate: &Candidate| {
            (candidate.direction().title(), percent(self.risk_of_losing(candidate)))
        };
        let rival = reason.rival.and_then(|rival| self.candidate(rival)).map(with_risk);
        match (with_risk(self.best()), rival) {
            ((_, 0), Some((rival, risk))) if risk >= percent(GAMBLE_RISK) => {
                format!(" {rival} risks {risk}%.")
            }
            ((_, 0), _) => String::new(),
            ((winner, own), Some((rival, risk @ 1..))) => {
                format!(" {winner} risks {own}%, {rival} {risk}%.")
            }
            ((winner, own), _) => format!(" {winner} risks {own}%."),
        }
    }

    fn bare_sentence(&self, reason: &Reason) -> Sentence {
        let (winner, rival) =
            (self.best().direction().title(), reason.rival.map_or("", Direction::title));
        let words = Words(self.rules);
        let alone = |rest: String| Sentence { lead: String::new(), rest };
        let rest = match reason.fact {
            Fact::Wins(top) => {
                return alone(format!("{winner} makes {}, which wins the game.", words.a(top)));
            }
            Fact::OnlyMove { risk: 0 } => return alone(format!("{winner} is the only move.")),
            Fact::OnlyMove { risk } => {
                return alone(format!("{winner} is the only move, and {}.", danger(risk)));
            }
            Fact::NoRival(direction) if direction == self.best().direction() => {
                return alone(format!("{winner} is the best move."));
            }
            Fact::NoRival(direction) => return alone(format!("{} is blocked.", direction.title())),
            Fact::NoWayOut => {
                return alone(format!("{winner} and {rival} both lose within two moves."));
            }
            Fact::NearlyEqual => {
                // In 2048 a small lead in merges often comes from putting off a small merge.
                let is_plain =
                    |term: &Term| *term != Term::Merges || self.rules.kind() == GameKind::Threes;
                let edge = (reason.term.filter(is_plain))
                    .map(|term| format!("; {winner} is just ahead on {}", term.name()));
                return alone(format!(
                    "{winner} and {rival} are nearly equal{}.",
                    edge.unwrap_or_default()
                ));
            }
            Fact::NothingSimple => {
                return alone(format!(
                    "{winner} beats {rival}, but nothing simple sets them apart."
                ));
            }
            _ if reason.fact.is_about_rival() => self.about_rival(reason, rival),
            _ => self.about_winner(reason, rival),
        };
        let lead = match reason.term {
            Some(Term::Risk) => format!("{winner} wins on safety:"),
            Some(term) => format!("{winner} wins on {}:", term.name()),
            None => format!("{winner} is better:"),
        };
        Sentence { lead, rest }
    }

    /// What would go wrong after the rival.
    fn about_rival(&self, reason: &Reason, rival: &str) -> String {
        let words = Words(self.rules);
        let would = match reason.passed_up {
            Some(made) => format!("{rival} makes {}, but would", words.a(made)),
            None => format!("{rival} would"),
        };
        match (reason.fact, reason.new_tile) {
            (Fact::Safer { risk: 0, rival_risk }, _) => format!("{rival} {}.", danger(rival_risk)),
            (Fact::Safer { risk, rival_risk }, _) => {
                format!("it risks {risk}%, and {rival} {}.", danger(rival_risk))
            }
            (Fact::Punished(damage), Some(tile)) => {
                let after = match reason.passed_up {
                    Some(made) => format!("{rival} makes {}, but then", words.a(made)),
                    None => format!("after {rival},"),
                };
                let (verb, object) = words.damage(damage, tile.spawn.rank);
                let could = if tile.chance < 1.0 { "could" } else { "would" };
                format!(
                    "{after} a new {} {could} {} {object}.",
                    words.tile(tile.spawn.rank),
                    verb[0]
                )
            }
            (Fact::LeavesCorner(top), _) => {
                format!("{would} pull the {} out of its corner.", words.tile(top))
            }
            (Fact::Wedges { tile, between }, _) => {
                format!("{would} trap {} between {}.", words.a(tile), words.both(between))
            }
            (Fact::Buries { tile, behind }, _) => {
                format!("{would} bury {} behind the {}.", words.a(tile), words.tile(behind))
            }
            (Fact::LeavesWall(tile), _) => {
                format!("{would} open a gap for the next tile behind the {}.", words.tile(tile))
            }
            (Fact::BreaksChain(link), _) => {
                format!("{would} break the chain between {}.", words.both(link))
            }
            (Fact::Jumbles(line), _) => format!("{would} jumble the {}.", line.name()),
            _ => format!("the search finds more lost games after {rival}."),
        }
    }

    /// What the winner does, and the rival does not.
    fn about_winner(&self, reason: &Reason, rival: &str) -> String {
        let words = Words(self.rules);
        let unlike = match reason.passed_up {
            Some(made) => format!("{rival} would make {} instead", words.a(made)),
            None => format!("{rival} does not"),
        };
        let on_average = if self.plies > 1 { "on average, " } else { "" };
        let was_paired =
            |made| pairs(self.rules, &self.position.board).any(|pair| pair.made == made);
        match reason.fact {
            Fact::TakesCorner(top) => {
                format!("it brings the {} into a corner; {unlike}.", words.tile(top))
            }
            Fact::Sorts(line) => {
                format!("it sorts the {} by size; {unlike}.", line.name())
            }
            Fact::FillsLine(line, top) => format!(
                "a full {} holds the {} in place; {rival} leaves a gap.",
                line.name(),
                words.tile(top)
            ),
            Fact::ExtendsChain([large, small]) => format!(
                "it chains the {} to the {}; {unlike}.",
                words.tile(small),
                words.tile(large)
            ),
            Fact::TidierLater(line) => {
                format!("on average, the {} ends up tidier than after {rival}.", line.name())
            }
            Fact::TidierOverall => format!("{on_average}it leaves a tidier board than {rival}."),
            Fact::LinesUp(made) if was_paired(made) => {
                format!("it keeps {} lined up; {unlike}.", words.pair(made))
            }
            Fact::LinesUp(made) => format!("it lines up {}; {unlike}.", words.pair(made)),
            Fact::MorePairs { count: 1, .. } => {
                format!("it leaves a pair ready to merge, and {rival} none.")
            }
            Fact::MorePairs { count, rival_count: 0 } => {
                format!("it leaves {count} pairs ready to merge, and {rival} none.")
            }
            Fact::MorePairs { count, rival_count } => {
                format!("it leaves {count} pairs ready to merge, and {rival} only {rival_count}.")
            }
            Fact::Merges(made) => format!("it makes {}; {rival} does not.", words.a(made)),
            Fact::MergesLater(made) => {
                format!("it is likelier than {rival} to make {} soon.", words.a(made))
            }
            Fact::Room { cells, rival_cells } => {
                format!("it leaves {cells} cells free, and {rival} only {rival_cells}.")
            }
            _ if reason.term == Some(Term::Pairs) => {
                format!("{on_average}it leaves more matching tiles in line than {rival}.")
            }
            _ => format!("{on_average}it leaves more cells free than {rival}."),
        }
    }
}

/// What a new tile of rank `tile` did, in the past tense, as in "shut the 512 out of its corner".
pub fn damage_done(rules: &dyn Rules, damage: Damage, tile: Rank) -> String {
    let (verb, object) = Words(rules).damage(damage, tile);
    format!("{} {object}", verb[1])
}

/// The words for a game's tiles.
#[derive(Clone, Copy)]
struct Words<'a>(&'a dyn Rules);

impl Words<'_> {
    fn tile(self, rank: Rank) -> u32 {
        self.0.tile_value(rank)
    }

    fn a(self, rank: Rank) -> String {
        with_article(self.tile(rank))
    }

    fn both(self, [one, other]: [Rank; 2]) -> String {
        match one == other {
            true => format!("the two {}s", self.tile(one)),
            false => format!("the {} and the {}", self.tile(one), self.tile(other)),
        }
    }

    /// The two tiles that make this rank.
    fn pair(self, made: Rank) -> String {
        match (self.0.kind(), made) {
            (GameKind::Threes, 3) => "a 1 and a 2".into(),
            _ => format!("two {}s", self.tile(made - 1)),
        }
    }

    /// What a new tile of rank `tile` does: the verb, in the present and the past, and the rest.
    fn damage(self, damage: Damage, tile: Rank) -> ([&'static str; 2], String) {
        let land = ["land", "landed"];
        match damage {
            Damage::TakesCorner(top) => {
                (["shut"; 2], format!("the {} out of its corner", self.tile(top)))
            }
            Damage::ForcesOut(top) => {
                (["force", "forced"], format!("the {} out of its corner", self.tile(top)))
            }
            Damage::SplitsPair(rank) => (land, format!("between {}", self.both([rank; 2]))),
            Damage::CutsChain([large, small]) => {
                (["cut"; 2], format!("the {} off from the {}", self.tile(small), self.tile(large)))
            }
            Damage::Wedged(between) => {
                (["get", "got"], format!("trapped between {}", self.both(between)))
            }
            Damage::Buried(behind) => {
                (["slip", "slipped"], format!("in behind the {}", self.tile(behind)))
            }
            Damage::ForcesMove => (["leave", "left"], "only one legal move".into()),
            Damage::LeavesNoPair => (["leave", "left"], "a crowded board with no pair".into()),
            Damage::Stranded => (
                land,
                format!(
                    "by another {}, with no {} beside it",
                    self.tile(tile),
                    self.tile(3 - tile)
                ),
            ),
            Damage::Unnamed => (land, "in just the wrong place".into()),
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
