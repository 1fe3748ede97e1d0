//! A point in the search, and all that follows from it.

use super::clauses::Clauses;
use super::cover::{Cover, Literal, Seat};
use super::trail::{Reason, Trail, Truth};

/// A reason for a literal that is false.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub literal: Literal,
    pub reason: Reason,
}

#[derive(Default)]
pub struct Position {
    pub cover: Cover,
    pub trail: Trail,
    pub clauses: Clauses,
    /// For each group without a true variable, the places of those that are not known to be false.
    open: Vec<u32>,
    /// `open` before each guess that stands. A copy costs less than putting back each place.
    saved: Vec<u32>,
    /// The groups that have come down to one place, with that place, and room to spare.
    lasts: Vec<(u16, u32)>,
    /// How many of the trail's literals the groups have followed up, and how many the clauses have.
    followed: usize,
    followed_by_clauses: usize,
}

/// Follows literals through the groups.
///
/// Nearly all of the search's time is spent here, and most of that on branches that the CPU cannot
/// foresee. So groups that are down to one place are listed without a branch, and seen to later.
struct Follower<'a, const HAS_FURTHER_SEATS: bool> {
    cover: &'a Cover,
    trail: &'a mut Trail,
    open: &'a mut [u32],
    lasts: &'a mut [(u16, u32)],
    last_count: usize,
}

impl Position {
    /// Starts on a new `cover`.
    pub fn reset(&mut self) {
        self.trail.reset(self.cover.variables());
        self.clauses.reset(self.cover.variables());
        self.open.clone_from(&self.cover.places);
        self.saved.clear();
        self.lasts.resize(self.open.len() + 1, (0, 0));
        (self.followed, self.followed_by_clauses) = (0, 0);
    }

    /// The groups go first, since they cost less and give shorter reasons.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            match self.cover.has_further_seats() {
                true => self.follow_groups::<true>()?,
                false => self.follow_groups::<false>()?,
            }
            while self.followed == self.trail.literals.len() {
                let unseen = &self.trail.literals[self.followed_by_clauses..];
                let Some(at) = self.clauses.first_watched(unseen) else {
                    self.followed_by_clauses = self.followed;
                    return Ok(());
                };
                self.followed_by_clauses += at + 1;
                if let Err(clause) = self.clauses.propagate(!unseen[at], &mut self.trail) {
                    let literal = self.clauses.get(clause)[0];
                    return Err(Conflict { literal, reason: Reason::Clause(clause) });
                }
            }
        }
    }

    #[inline(never)]
    fn follow_groups<const HAS_FURTHER_SEATS: bool>(&mut self) -> Result<(), Conflict> {
        let Self { cover, trail, open, lasts, followed, .. } = self;
        let given = *followed..trail.literals.len();
        let mut follower =
            Follower::<HAS_FURTHER_SEATS> { cover, trail, open, lasts, last_count: 0 };
        for at in given {
            follower.follow(follower.trail.literals[at])?;
        }
        follower.follow_lasts()?;
        *followed = trail.literals.len();
        Ok(())
    }

    /// The fewest open places among the groups of a variable that has no value.
    pub fn smallest_group(&self, variable: usize) -> u32 {
        let seats = self.cover.seats(variable);
        seats.iter().fold(u32::MAX, |least, seat| {
            least.min(self.open[usize::from(seat.group)].count_ones())
        })
    }

    pub fn guess(&mut self, literal: Literal) {
        self.saved.extend_from_slice(&self.open);
        self.trail.guess(literal);
    }

    /// Takes back all that came after this many guesses, and hands each literal to `undone`.
    #[inline]
    pub fn backtrack(&mut self, level: usize, undone: impl FnMut(Literal)) {
        if let Some(saved) = self.saved.chunks(self.open.len()).nth(level) {
            self.open.copy_from_slice(saved);
            self.saved.truncate(level * self.open.len());
        }
        self.trail.backtrack(level, undone);
        self.followed = self.followed.min(self.trail.literals.len());
        self.followed_by_clauses = self.followed_by_clauses.min(self.followed);
    }

    /// Whether `holds` is true of every literal that, being false, is part of the `reason` for
    /// `literal`.
    #[inline]
    pub fn all_causes(
        &self,
        literal: Literal,
        reason: Reason,
        mut holds: impl FnMut(Literal) -> bool,
    ) -> bool {
        let mut holds_unless_itself = |cause| cause == literal || holds(cause);
        match reason {
            Reason::Guess => false,
            Reason::Rival(rival) => holds(!rival),
            Reason::Last(group) => {
                let mut members =
                    self.cover.members(group.into(), self.cover.places[usize::from(group)]);
                members.all(|variable| holds_unless_itself(Literal::new(variable, true)))
            }
            Reason::Clause(clause) => {
                self.clauses.get(clause).iter().copied().all(holds_unless_itself)
            }
        }
    }
}

impl<const HAS_FURTHER_SEATS: bool> Follower<'_, HAS_FURTHER_SEATS> {
    fn follow(&mut self, literal: Literal) -> Result<(), Conflict> {
        let seats = self.cover.seats(literal.variable());
        if literal.is_positive() {
            return self.rule_out_rivals(literal);
        }
        if self.open[usize::from(seats[0].group)] >> seats[0].place & 1 == 1 {
            self.leave_groups(literal.variable());
        }
        Ok(())
    }

    #[inline(always)]
    fn follow_lasts(&mut self) -> Result<(), Conflict> {
        let mut next = 0;
        while next < self.last_count {
            let (group, left) = self.lasts[next];
            next += 1;
            let literal =
                Literal::new(self.cover.member(group.into(), left.trailing_zeros() as usize), true);
            if self.imply(literal, Reason::Last(group))? {
                self.rule_out_rivals(literal)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn rule_out_rivals(&mut self, literal: Literal) -> Result<(), Conflict> {
        let [cell, row, column, square] = self.cover.seats(literal.variable());
        // Neither pair of groups shares a rival, so each needs only one loop.
        self.rule_out_in([cell, square], literal)?;
        self.rule_out_in([row, column], literal)?;
        if HAS_FURTHER_SEATS {
            for seat in self.cover.further_seats(literal.variable()) {
                let places = std::mem::take(&mut self.open[usize::from(seat.group)]);
                for rival in self.cover.members(seat.group.into(), places & !(1 << seat.place)) {
                    self.rule_out(rival, literal)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn rule_out_in(&mut self, pair: [Seat; 2], literal: Literal) -> Result<(), Conflict> {
        let [low, high] = pair.map(|Seat { group, place }| {
            u64::from(std::mem::take(&mut self.open[usize::from(group)]) & !(1 << place))
        });
        let mut rivals = low | high << 32;
        while rivals != 0 {
            let bit = rivals.trailing_zeros() as usize;
            rivals &= rivals - 1;
            let rival = self.cover.member(pair[bit / 32 % 2].group.into(), bit % 32);
            self.rule_out(rival, literal)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn rule_out(&mut self, rival: usize, literal: Literal) -> Result<(), Conflict> {
        self.imply(Literal::new(rival, false), Reason::Rival(literal))?;
        self.leave_groups(rival);
        Ok(())
    }

    #[inline(always)]
    fn leave_groups(&mut self, variable: usize) {
        for seat in self.cover.seats(variable) {
            self.leave_group(seat);
        }
        if HAS_FURTHER_SEATS {
            self.cover.further_seats(variable).iter().for_each(|&seat| self.leave_group(seat));
        }
    }

    #[inline(always)]
    fn leave_group(&mut self, Seat { group, place }: Seat) {
        let left = self.open[usize::from(group)] & !(1 << place);
        self.open[usize::from(group)] = left;
        self.lasts[self.last_count] = (group, left);
        self.last_count += usize::from(left ^ left.wrapping_sub(1) > left.wrapping_sub(1));
    }

    /// Tells whether that is news.
    #[inline(always)]
    fn imply(&mut self, literal: Literal, reason: Reason) -> Result<bool, Conflict> {
        match self.trail.truth(literal) {
            Truth::Unknown => self.trail.push(literal, reason),
            Truth::True => return Ok(false),
            Truth::False => return Err(Conflict { literal, reason }),
        }
        Ok(true)
    }
}
