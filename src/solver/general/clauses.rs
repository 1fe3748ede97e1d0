//! The clauses that failures have taught: lists of literals of which at least one is true.
//!
//! Each *watches* its first two literals, and is looked at only when one of those turns false.

use super::cover::Literal;
use super::trail::{Reason, Trail, Truth};

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    witness: Literal,
}

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    length: u16,
    /// Over how many levels it spread. The fewer, the more it is worth; 0 is never dropped.
    levels: u16,
}

#[derive(Default)]
pub struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn reset(&mut self, variables: usize) {
        self.clear_watches();
        self.clauses.clear();
        self.literals.clear();
        if self.watches.len() < 2 * variables {
            self.watches.resize_with(2 * variables, Vec::new);
        }
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    #[inline]
    pub fn get(&self, clause: u32) -> &[Literal] {
        let Clause { start, length, .. } = self.clauses[clause as usize];
        &self.literals[start as usize..][..length.into()]
    }

    pub fn add(&mut self, literals: &[Literal], levels: usize) -> u32 {
        let (clause, start) = (self.clauses.len() as u32, self.literals.len() as u32);
        self.clauses.push(Clause { start, length: literals.len() as u16, levels: levels as u16 });
        self.literals.extend_from_slice(literals);
        if let [first, second, ..] = *literals {
            self.watches[first.index()].push(Watch { clause, witness: second });
            self.watches[second.index()].push(Watch { clause, witness: first });
        }
        clause
    }

    /// The index of the first of these true literals whose opposite is watched.
    #[inline]
    pub fn first_watched(&self, literals: &[Literal]) -> Option<usize> {
        literals.iter().position(|&literal| !self.watches[(!literal).index()].is_empty())
    }

    /// Follows up a literal that has turned false. It fails with a clause that is all false.
    #[inline]
    pub fn propagate(&mut self, lost: Literal, trail: &mut Trail) -> Result<(), u32> {
        let mut watches = std::mem::take(&mut self.watches[lost.index()]);
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if trail.truth(watch.witness) == Truth::True || result.is_err() {
                return true;
            }
            let Clause { start, length, .. } = self.clauses[watch.clause as usize];
            let [first, second, rest @ ..] = &mut self.literals[start as usize..][..length.into()]
            else {
                unreachable!("a watched clause has two literals")
            };
            *first = if *first == lost { *second } else { *first };
            (*second, watch.witness) = (lost, *first);
            if trail.truth(*first) == Truth::True {
                return true;
            }
            if let Some(other) = rest.iter_mut().find(|it| trail.truth(**it) != Truth::False) {
                std::mem::swap(second, other);
                self.watches[second.index()].push(*watch);
                return false;
            }
            match trail.truth(*first) {
                Truth::False => result = Err(watch.clause),
                _ => trail.push(*first, Reason::Clause(watch.clause)),
            }
            true
        });
        self.watches[lost.index()] = watches;
        result
    }

    /// Drops the worse half, except those that `trail` rests on.
    pub fn halve(&mut self, trail: &mut Trail) {
        let mut ranks = Vec::from_iter(self.clauses.iter().map(|it| (it.levels, it.length)));
        let middle = ranks.len() / 2;
        let worst = *ranks.select_nth_unstable(middle).1;
        self.clear_watches();
        let literals = std::mem::take(&mut self.literals);
        for (old, clause) in (0..).zip(std::mem::take(&mut self.clauses)) {
            let literals = &literals[clause.start as usize..][..clause.length.into()];
            let is_true = trail.truth(literals[0]) == Truth::True;
            let reason = &mut trail.steps[literals[0].variable()].reason;
            let is_reason = is_true && matches!(*reason, Reason::Clause(it) if it == old);
            if is_reason || clause.levels == 0 || (clause.levels, clause.length) < worst {
                let new = self.add(literals, clause.levels.into());
                if is_reason {
                    *reason = Reason::Clause(new);
                }
            }
        }
    }

    fn clear_watches(&mut self) {
        for clause in &self.clauses {
            for literal in self.literals[clause.start as usize..].iter().take(2) {
                self.watches[literal.index()].clear();
            }
        }
    }
}
