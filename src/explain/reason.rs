//! Chooses the reason why the best move beat a rival.
//!
//! For a heuristic, the term with the largest lead decided, and the fact is one that shows that term
//! on the board. A network has no terms. Its reason is a risk or a new tile that punishes the rival,
//! both of which the search itself found. Failing those, the fact is only a difference that can be
//! seen, and is not given as the cause.

use tilesaver_game::{Board, CELLS, Direction, GameKind, Rank, Slide, Spawn};

use super::contrast::{Contrast, Finding};
use super::damage::{SMALLEST_PAIRED, damages, punishment};
use super::formation::{BoardLine, largest_made, pairs};
use super::terms::{Breakdown, index_of_largest};
use super::{Analysis, Candidate, Damage, Fact, Outcome, Term, percent};

/// The least difference between two risks, in percent, that is a network's reason for a move.
const RISK_THAT_MATTERS: u32 = 3;
/// The least share of the gap that a punishing tile accounts for, if its damage has a name.
const TELLING_SHARE: f64 = 1.0 / 3.0;
/// The same if it has none. It is also the share of a lead that one line must hold to be named.
const MOST: f64 = 0.5;
/// The least lead, in a chance or in a mean number of pairs, that is worth a mention.
const TELLING_LEAD: f64 = 0.15;
/// The most that the search's rounding of its means can add to a gap.
const ROUNDING: f64 = 2.0;

/// Why the best move won.
#[derive(Clone, Debug)]
pub struct Reason {
    pub fact: Fact,
    /// The move that the best one is compared with.
    pub rival: Option<Direction>,
    /// The term that decided. Of a network's reasons, only a risk has one.
    pub term: Option<Term>,
    /// A heuristic's lead over the rival in each term.
    pub leads: Option<[f64; 5]>,
    /// The cells that the fact is about, apart from the new tile's. They are on the board after the
    /// rival's slide if [`Fact::is_about_rival`], and otherwise after the winner's.
    pub cells: Vec<usize>,
    /// The new tile that punishes the rival.
    pub new_tile: Option<Outcome>,
    /// The tile that the rival would make, if that is worth a mention and the winner passes it up.
    pub passed_up: Option<Rank>,
}

impl Fact {
    /// Whether the fact shows on the rival's board, and not on the winner's.
    pub fn is_about_rival(self) -> bool {
        matches!(
            self,
            Fact::Safer { .. }
                | Fact::LosesSooner
                | Fact::Punished(_)
                | Fact::LeavesCorner(_)
                | Fact::Wedges { .. }
                | Fact::Buries { .. }
                | Fact::LeavesWall(_)
                | Fact::BreaksChain(_)
                | Fact::Jumbles(_)
        )
    }
}

impl Damage {
    /// Whether this is how a new tile would cost a move in that term.
    fn shows(self, term: Term) -> bool {
        match self {
            Damage::SplitsPair(_) => term != Term::Room,
            Damage::LeavesNoPair | Damage::Stranded => matches!(term, Term::Pairs | Term::Merges),
            _ => term == Term::Order,
        }
    }
}

impl Analysis {
    /// Why the best move beat the runner-up. It is worked out once, when first asked for.
    pub fn reason(&self) -> &Reason {
        self.reason.get_or_init(|| {
            Box::new(match self.candidates.get(1) {
                Some(runner_up) => self.reason_against(runner_up.direction()),
                None => self.without_rival(Fact::OnlyMove { risk: percent(self.best().risk) }),
            })
        })
    }

    /// Why the best move beat this one.
    pub fn reason_against(&self, direction: Direction) -> Reason {
        let Some(rival) =
            self.candidate(direction).filter(|_| direction != self.best().direction())
        else {
            return self.without_rival(Fact::NoRival(direction));
        };
        let winner = self.best();
        let contrast = Contrast { rules: self.rules, winner: &winner.slide, rival: &rival.slide };
        let passed_up = largest_made(&rival.slide)
            .filter(|&made| made > SMALLEST_PAIRED + 1 && Some(made) > largest_made(&winner.slide));
        let mut reason =
            Reason { rival: Some(direction), passed_up, ..self.without_rival(Fact::NothingSimple) };
        if let Fact::Wins(_) = reason.fact {
            return reason;
        }
        let lead = self.lead_over(rival);
        let [risk, rival_risk] = [winner, rival].map(|each| percent(self.risk_of_losing(each)));
        reason.leads = lead.as_ref().map(|lead| lead.terms);
        reason.term = match reason.leads {
            Some(leads) => Some(Term::ALL[index_of_largest(&leads)]),
            None => (rival_risk >= risk + RISK_THAT_MATTERS).then_some(Term::Risk),
        };

        let finding = if risk == 100 && rival_risk == 100 {
            Some((Fact::NoWayOut, vec![]))
        } else if reason.term == Some(Term::Risk) && risk < rival_risk {
            reason.new_tile = deadliest_tile(rival);
            Some((Fact::Safer { risk, rival_risk }, vec![]))
        } else if reason.term == Some(Term::Risk) {
            Some((Fact::LosesSooner, vec![]))
        } else if rival.gap <= self.margins.slight {
            Some((Fact::NearlyEqual, vec![]))
        } else if let Some((tile, damage, cells)) = self.punishing_tile(rival, reason.term) {
            reason.new_tile = Some(tile);
            Some((Fact::Punished(damage), cells))
        } else if let Some((term, lead)) = reason.term.zip(lead) {
            showing_term(term, &lead, contrast, self.plies)
        } else {
            plain_difference(contrast)
        };
        (reason.fact, reason.cells) = finding.unwrap_or((Fact::NothingSimple, vec![]));
        // A sentence about two different tiles of one size would be read as being about one.
        let is_namesake = |&cell: &usize| {
            Some(rival.slide.after.0[cell]) == passed_up && !rival.slide.merged[cell]
        };
        if reason.fact.is_about_rival() && reason.cells.iter().any(is_namesake) {
            reason.passed_up = None;
        }
        reason
    }

    /// Why a move that someone played was a mistake. It is the reason against that move, with the new
    /// tile that punishes it wherever there is one. That tile also stands in for a fact that cannot be
    /// seen on the boards.
    pub fn correction(&self, played: Direction) -> Reason {
        let mut reason = self.reason_against(played);
        let Some(rival) = self.candidate(played).filter(|_| reason.new_tile.is_none()) else {
            return reason;
        };
        reason.new_tile = punishment(self, rival).map(|found| found.outcome);
        if let (Some(tile), Fact::NothingSimple | Fact::TidierOverall | Fact::JustAhead) =
            (reason.new_tile, reason.fact)
            && let Some((damage, cells)) = self.damages_to(rival, tile.spawn).next()
        {
            (reason.fact, reason.cells, reason.term) = (Fact::Punished(damage), cells, None);
        }
        reason
    }

    /// The board that shows a reason after the winner or its rival, with the cells to point at there.
    /// The rival's board has the new tile that punishes it.
    pub fn illustration(&self, reason: &Reason, candidate: &Candidate) -> (Board, Vec<usize>) {
        let is_rival = candidate.direction() != self.best().direction();
        let mut cells = match is_rival == reason.fact.is_about_rival() {
            true => reason.cells.clone(),
            false => self.cells_after(reason, candidate),
        };
        let spawn = reason.new_tile.filter(|_| is_rival).map(|outcome| outcome.spawn);
        cells.extend(spawn.map(|spawn| spawn.cell));
        (spawn.map_or(candidate.slide.after, |spawn| spawn.onto(&candidate.slide.after)), cells)
    }

    /// Where the tiles that a reason is about stand before any move.
    pub fn cells_before(&self, reason: &Reason) -> Vec<usize> {
        let rival = reason
            .rival
            .and_then(|rival| self.candidate(rival))
            .filter(|_| reason.fact.is_about_rival());
        let Slide { before, destinations, .. } = rival.unwrap_or(self.best()).slide;
        (0..CELLS)
            .filter(|&cell| {
                before.0[cell] != 0 && reason.cells.contains(&destinations[cell].into())
            })
            .collect()
    }

    /// Where those tiles stand after a move. A reason about a whole line is about that line after any
    /// move, and one that counts pairs is about each board's own.
    pub fn cells_after(&self, reason: &Reason, candidate: &Candidate) -> Vec<usize> {
        if let Fact::MorePairs { .. } = reason.fact {
            return pairs(self.rules, &candidate.slide.after).flat_map(|pair| pair.cells).collect();
        }
        if BoardLine::ALL.iter().any(|line| line.cells()[..] == reason.cells) {
            return reason.cells.clone();
        }
        self.cells_before(reason)
            .into_iter()
            .map(|cell| candidate.slide.destinations[cell].into())
            .collect()
    }

    /// A reason with nothing but its fact, or else that the best move wins the game.
    fn without_rival(&self, fact: Fact) -> Reason {
        let after = &self.best().slide.after;
        let fact = if self.rules.ends_at_once(after) { Fact::Wins(after.top_rank()) } else { fact };
        Reason {
            fact,
            rival: None,
            term: None,
            leads: None,
            cells: vec![],
            new_tile: None,
            passed_up: None,
        }
    }

    /// A heuristic's lead over a rival. A search of over three plies is split only to that depth, so
    /// its terms count only if they account for at least half of the gap.
    fn lead_over(&self, rival: &Candidate) -> Option<Breakdown> {
        if !self.has_terms || rival.gap == 0 {
            return None;
        }
        let of = |candidate: &Candidate| {
            Breakdown::of(self.rules, &self.position, candidate.direction(), self.plies)
        };
        let lead = of(self.best()).lead_over(&of(rival));
        let total = lead.terms.iter().sum::<f64>();
        (total > 0.0 && total + ROUNDING >= MOST * f64::from(rival.gap)).then_some(lead)
    }

    /// What a new tile would do to a rival, and what sets it apart from the winner. So a damage does
    /// not count if a new tile can do the same after the winner, and nor does a trap in a cell where
    /// the winner too leaves a tile that is smaller than those around it.
    fn damages_to(
        &self,
        rival: &Candidate,
        tile: Spawn,
    ) -> impl Iterator<Item = (Damage, Vec<usize>)> {
        let Candidate { slide, outcomes, .. } = self.best();
        let is_winners_too = move |damage: Damage| match damage {
            Damage::Wedged([_, beside]) | Damage::Buried(beside)
                if (1..beside).contains(&slide.after.0[tile.cell]) =>
            {
                true
            }
            _ => outcomes.iter().any(|outcome| {
                damages(self.rules, slide, outcome.spawn).iter().any(|(own, _)| *own == damage)
            }),
        };
        let found = damages(self.rules, &rival.slide, tile).into_iter();
        found.filter(move |(damage, _)| !is_winners_too(*damage))
    }

    /// The new tile that punishes a rival in a way that shows `term`, with its damage and the cells
    /// of that.
    fn punishing_tile(
        &self,
        rival: &Candidate,
        term: Option<Term>,
    ) -> Option<(Outcome, Damage, Vec<usize>)> {
        let found = punishment(self, rival).filter(|found| found.share >= TELLING_SHARE)?;
        let mut named = self.damages_to(rival, found.outcome.spawn);
        let named = named.find(|(damage, _)| term.is_none_or(|term| damage.shows(term)));
        let unnamed = (term.is_none() && found.share >= MOST).then_some((Damage::Unnamed, vec![]));
        named.or(unnamed).map(|(damage, cells)| (found.outcome, damage, cells))
    }
}

/// The new tile that adds most to a move's risk.
fn deadliest_tile(candidate: &Candidate) -> Option<Outcome> {
    let cost = |outcome: &&Outcome| outcome.risk * outcome.chance;
    candidate.outcomes.iter().max_by(|a, b| cost(a).total_cmp(&cost(b))).copied()
}

/// A fact that shows the winner's lead in a term other than risk. One that can be seen on the two
/// boards comes before one about the end of the search.
fn showing_term(term: Term, lead: &Breakdown, contrast: Contrast, plies: u8) -> Option<Finding> {
    let looks_ahead = plies > 1;
    // The search renumbers the tiles of a board that has one over 32768.
    let has_true_ranks = contrast.winner.before.top_rank() < 15;
    let is_telling =
        |leads: &[f64], rank: Rank| has_true_ranks && leads[usize::from(rank)] >= TELLING_LEAD;
    let largest_telling = |leads: &[f64], smallest: Rank| {
        (smallest..leads.len() as Rank).rfind(|&rank| is_telling(leads, rank))
    };
    let just_ahead = Some((Fact::JustAhead, vec![]));
    match term {
        Term::Order => {
            let index = index_of_largest(&lead.order_by_line);
            let line = BoardLine::ALL[index];
            let holds_most = lead.order_by_line[index] >= MOST * lead.terms[term as usize];
            let later = looks_ahead.then(|| (Fact::TidierLater(line), line.cells().into()));
            let in_line = holds_most.then(|| contrast.order_in(line).or(later)).flatten();
            // Losing the corner often spoils several lines at once, so none need hold most.
            let lines = BoardLine::ALL.into_iter().zip(lead.order_by_line);
            let corner = || {
                lines.filter(|&(_, lead)| lead > 0.0).find_map(|(line, _)| contrast.corner(line))
            };
            in_line.or_else(corner).or(Some((Fact::TidierOverall, vec![])))
        }
        Term::Pairs => {
            let made = largest_telling(&lead.pairs_by_rank, SMALLEST_PAIRED);
            made.and_then(|made| contrast.pair_of(made))
                .or_else(|| contrast.more_pairs())
                .or(just_ahead)
        }
        Term::Merges => {
            // Only merges that make at least a 64, or in Threes a 6, lower the tiles' bulk.
            let smallest = if contrast.rules.kind() == GameKind::Classic { 6 } else { 4 };
            let made = largest_telling(&lead.chance_made, smallest)?;
            let now = contrast.larger_merge().filter(|(fact, _)| *fact == Fact::Merges(made));
            let later = || contrast.pair_of(made).unwrap_or((Fact::MergesLater(made), vec![]));
            now.or_else(|| looks_ahead.then(later))
        }
        Term::Room | Term::Risk => contrast.more_room().or(just_ahead),
    }
}

/// The most telling difference that can be seen between the two boards, for a player with no terms.
/// Room is left out, since where nothing else shows, a network more often picks the move with less.
/// There is none if a far larger difference speaks for the rival, since a small one would hide that.
fn plain_difference(contrast: Contrast) -> Option<Finding> {
    if contrast.rival_pairs_largest() {
        return None;
    }
    let is_big =
        |(fact, _): &Finding| matches!(fact, Fact::Merges(made) if *made > SMALLEST_PAIRED + 1);
    contrast
        .most_disordered_line()
        .and_then(|line| contrast.order_in(line))
        .or_else(|| contrast.larger_pair())
        .or_else(|| contrast.larger_merge().filter(is_big))
        .or_else(|| contrast.formation())
}
