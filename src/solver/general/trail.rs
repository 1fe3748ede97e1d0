//! The literals that are true so far, in order, each with its reason.

use super::cover::Literal;

/// Why a literal is true.
#[derive(Clone, Copy, Default)]
pub enum Reason {
    #[default]
    Guess,
    /// It rules out a group-mate of this true literal.
    Rival(Literal),
    /// All other members of this group are false.
    Last(u16),
    /// All other literals of the learned clause at this place are false.
    Clause(u32),
}

#[derive(Clone, Copy, Default)]
pub struct TrailEntry {
    pub reason: Reason,
    /// How many guesses stood when it was made.
    pub level: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    Unknown,
    True,
    False,
}

#[derive(Default)]
pub struct Trail {
    pub literals: Vec<Literal>,
    /// For each guess that stands, its index in `literals`.
    pub guesses: Vec<usize>,
    /// For each literal.
    truths: Vec<Truth>,
    /// For each variable that has a value.
    pub steps: Vec<TrailEntry>,
}

impl Trail {
    pub fn reset(&mut self, variables: usize) {
        self.literals.clear();
        self.guesses.clear();
        self.truths.clear();
        self.truths.resize(2 * variables, Truth::Unknown);
        self.steps.resize(variables, TrailEntry::default());
    }

    #[inline]
    pub fn truth(&self, literal: Literal) -> Truth {
        self.truths[literal.index()]
    }

    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.steps[literal.variable()].level as usize
    }

    pub fn is_full(&self) -> bool {
        self.literals.len() == self.steps.len()
    }

    #[inline]
    pub fn push(&mut self, literal: Literal, reason: Reason) {
        self.truths[literal.index()] = Truth::True;
        self.truths[(!literal).index()] = Truth::False;
        self.steps[literal.variable()] = TrailEntry { reason, level: self.guesses.len() as u32 };
        self.literals.push(literal);
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.push(literal, Reason::Guess);
    }

    /// Takes back all that came after this many guesses, and hands each literal to `undone`.
    #[inline]
    pub fn backtrack(&mut self, level: usize, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.guesses.get(level) else { return };
        self.guesses.truncate(level);
        for literal in self.literals.drain(start..) {
            self.truths.as_chunks_mut().0[literal.variable()] = [Truth::Unknown; 2];
            undone(literal);
        }
    }
}
