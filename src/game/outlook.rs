//! What a card-counting Threes player knows of the tiles to come.
//!
//! Threes deals 1s, 2s and 3s from a shuffled deck of twelve cards, and previews the next tile. Its
//! draws come in blocks of 21. One draw in each block, the bonus slot, gives a larger bonus tile
//! instead of a card, provided that the board has a 48 or more. The preview of a bonus tile shows a
//! bonus set: a run of up to three tiles, one of which will come.
//!
//! This crate keeps no hidden deck and no hidden bonus slot. Each draw is made when it is due, with
//! the odds that follow from what has been seen. That deals the same games as shuffling ahead, and
//! means that a search cannot use anything that a player would not know.

use std::ops::RangeInclusive;

use super::Rank;

/// How many 1s a full deck has, and how many 2s and 3s.
const CARDS_OF_A_KIND: u8 = 4;
/// How many values the count of one kind of card can have.
const CARD_COUNTS: u8 = CARDS_OF_A_KIND + 1;
/// The length of a block, which has one bonus slot.
const BLOCK_DRAWS: u8 = 21;
/// How many values of [`Outlook::bonus_index`] are set aside for blocks that have no bonus slot to
/// come. Such a block is identified by its draws left, of which there are at most 31, at the
/// opening.
const SLOTLESS_BLOCKS: u32 = 32;
/// The rank of 6, the smallest bonus tile.
const FIRST_BONUS: Rank = 4;
/// How many ranks a bonus tile stays below the highest tile: it is at most an eighth as large.
const BONUS_LAG: Rank = 3;

/// The preview of the next tile, with all that past draws reveal about later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// How many 1s, 2s and 3s are left in the deck.
    deck: [u8; 3],
    /// The next tile has one of the ranks from `lowest` to `highest`, all equally likely.
    lowest: Rank,
    highest: Rank,
    /// Draws left in this block, the next one included.
    block_left: u8,
    /// How many draws of this block could be its bonus slot, given what has been seen, or 0 if no
    /// bonus is to come. Past draws count too, if the tiles were then too small for a bonus to
    /// show.
    slots: u8,
}

impl Outlook {
    /// The outlook with a full deck, and `draws` to come before the first block that has a bonus.
    pub fn fresh(draws: u8) -> Outlook {
        Outlook { deck: [CARDS_OF_A_KIND; 3], lowest: 1, highest: 3, block_left: draws, slots: 0 }
    }

    /// An outlook that previews `ranks`, for a position whose past is unknown. It is `None` if
    /// those ranks are not a possible preview.
    pub fn showing(ranks: RangeInclusive<Rank>) -> Option<Outlook> {
        let (lowest, highest) = ranks.into_inner();
        let mut outlook =
            Outlook { lowest, highest, slots: BLOCK_DRAWS, ..Outlook::fresh(BLOCK_DRAWS) };
        if lowest == highest && (1..FIRST_BONUS).contains(&lowest) {
            outlook.deck[usize::from(lowest - 1)] -= 1;
        }
        let is_one_kind = lowest >= FIRST_BONUS || lowest == highest || (lowest, highest) == (1, 3);
        Outlook::from_digits(outlook.digits()).filter(|_| is_one_kind)
    }

    /// The ranks that the next tile may have. They are equally likely.
    #[inline(always)]
    pub fn preview(self) -> RangeInclusive<Rank> {
        self.lowest..=self.highest
    }

    /// The possible next draws on a board whose highest tile has `top_rank`.
    #[inline(always)]
    pub fn draws(self, top_rank: Rank) -> Draws {
        let largest = top_rank.saturating_sub(BONUS_LAG);
        let may_be_bonus = self.slots > 0 && largest >= FIRST_BONUS;
        // A set is identified by its highest tile, which is under 24 only if no larger bonus is
        // allowed.
        let (first_set, last_set) = (largest.min(FIRST_BONUS + 2), largest);
        let sets = if may_be_bonus { last_set - first_set + 1 } else { 0 };
        let mut after = Outlook { slots: self.slots - u8::from(may_be_bonus), ..self };
        after.block_left -= 1;
        Draws {
            after,
            per_card: if may_be_bonus { u32::from(after.slots * sets) } else { 1 },
            per_set: self.deck.iter().map(|&count| u32::from(count)).sum(),
            first_set,
            sets,
            next: 0,
            is_abridged: false,
        }
    }

    /// Which of a 1, a 2, a 3 and a bonus tile comes next, counted from 0.
    #[inline(always)]
    pub fn previewed_kind(self) -> usize {
        usize::from(self.highest.min(FIRST_BONUS) - 1)
    }

    /// The cards left, as a number below 125 with a base-5 digit for each kind.
    #[inline(always)]
    pub fn deck_index(self) -> u32 {
        let [ones, twos, threes] = self.deck;
        u32::from((ones * CARD_COUNTS + twos) * CARD_COUNTS + threes)
    }

    /// A number below 64 that tells how soon a bonus tile may come.
    #[inline(always)]
    pub fn bonus_index(self) -> u32 {
        if self.slots == 0 {
            self.block_left.into()
        } else {
            SLOTLESS_BLOCKS + u32::from(self.slots)
        }
    }

    /// The whole outlook as a number below 2^19, for the transposition table's key. Different
    /// outlooks that a draw can give have different numbers.
    #[inline(always)]
    pub fn index(self) -> u32 {
        // Mixed-radix digits: each kind of card, the preview's highest rank, and the block.
        const PREVIEW_RANKS: u32 = 14;
        const BLOCKS: u32 = SLOTLESS_BLOCKS + BLOCK_DRAWS as u32 * (BLOCK_DRAWS as u32 + 1) / 2 + 1;
        let (left, slots) = (u32::from(self.block_left), u32::from(self.slots));
        // There are never fewer slots than draws left, so triangular numbers index the pairs.
        let block =
            if slots == 0 { left } else { SLOTLESS_BLOCKS + slots * (slots - 1) / 2 + left };
        (self.deck_index() * PREVIEW_RANKS + u32::from(self.highest)) * BLOCKS + block
    }

    /// The fields as numbers, which is how a save stores them.
    pub fn digits(self) -> [u8; 7] {
        let [ones, twos, threes] = self.deck;
        [ones, twos, threes, self.lowest, self.highest, self.block_left, self.slots]
    }

    /// The inverse of [`Self::digits`]. It is `None` for numbers that no game has.
    pub fn from_digits(digits: [u8; 7]) -> Option<Outlook> {
        let [ones, twos, threes, lowest, highest, block_left, slots] = digits;
        let deck = [ones, twos, threes];
        let is_valid = deck != [0; 3]
            && deck.iter().all(|&count| count <= CARDS_OF_A_KIND)
            && (1..=15 - BONUS_LAG).contains(&highest)
            && (highest.saturating_sub(2).max(1)..=highest).contains(&lowest)
            && (1..=BLOCK_DRAWS).contains(&block_left)
            && (slots == 0 || (block_left..=BLOCK_DRAWS).contains(&slots));
        is_valid.then_some(Outlook { deck, lowest, highest, block_left, slots })
    }
}

/// An iterator over the outlook after each possible draw, with its weight. The three cards come
/// first, and then the bonus sets.
#[derive(Clone, Copy)]
pub struct Draws {
    /// The outlook with this draw counted off its block, before the drawn tile is applied.
    after: Outlook,
    /// The weight of each card in the deck.
    per_card: u32,
    /// The weight of each bonus set, which equals the number of cards in the deck.
    per_set: u32,
    /// The highest rank in the lowest bonus set. Each further set is one rank up.
    first_set: Rank,
    /// How many bonus sets are possible.
    sets: u8,
    /// The draw to yield next: 0 to 2 for the cards, and from 3 on for the sets.
    next: u8,
    is_abridged: bool,
}

impl Draws {
    #[inline(always)]
    pub fn total_weight(&self) -> u32 {
        self.per_set * (self.per_card + u32::from(self.sets))
    }

    /// The weights of a 1, a 2, a 3 and any bonus tile.
    #[inline(always)]
    pub fn weights_by_kind(&self) -> [u32; 4] {
        let ([ones, twos, threes], cards) =
            (self.after.deck, |count| self.per_card * u32::from(count));
        [cards(ones), cards(twos), cards(threes), self.per_set * u32::from(self.sets)]
    }

    /// The same draws, with one middling tile in place of all the bonus sets. It makes the deepest
    /// chance nodes of a search cheaper.
    #[inline(always)]
    pub fn abridged(self) -> Draws {
        Draws { is_abridged: true, ..self }
    }
}

impl Iterator for Draws {
    type Item = (Outlook, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(Outlook, u32)> {
        let mut after = self.after;
        while self.next < 3 && self.per_card * u32::from(after.deck[usize::from(self.next)]) == 0 {
            self.next += 1;
        }
        let weight = if let Some(count) = after.deck.get_mut(usize::from(self.next)) {
            let weight = self.per_card * u32::from(*count);
            *count -= 1;
            (after.lowest, after.highest) = (self.next + 1, self.next + 1);
            weight
        } else if self.next - 3 >= self.sets {
            return None;
        } else if self.is_abridged {
            let middle = (self.first_set + self.sets / 2 - 1).max(FIRST_BONUS);
            (after.lowest, after.highest, after.slots) = (middle, middle, 0);
            self.next += self.sets;
            self.per_set * u32::from(self.sets)
        } else {
            let highest = self.first_set + self.next - 3;
            (after.lowest, after.highest, after.slots) = (FIRST_BONUS.max(highest - 2), highest, 0);
            self.per_set
        };
        self.next += 1;
        if after.deck == [0; 3] {
            after.deck = [CARDS_OF_A_KIND; 3];
        }
        if after.block_left == 0 {
            (after.block_left, after.slots) = (BLOCK_DRAWS, BLOCK_DRAWS);
        }
        Some((after, weight))
    }
}
