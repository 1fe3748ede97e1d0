//! The searches on sets, against plain traces from every node.

use super::branching::Nested;
use super::groups::Node;
use super::trace::Until;
use super::*;
use crate::board::BoardView;
use crate::rating::Rating;
use crate::rating::grid::{ALL, members};
use crate::rating::position::GROUPS;
use crate::rating::tests::{NEEDS, NESTED, checked_steps, solution_of};

/// The positions in which the test puzzles need chains.
fn positions() -> impl Iterator<Item = Groups> {
    let steps = NEEDS.iter().flat_map(|&(.., puzzle)| checked_steps(&puzzle.parse().unwrap()));
    steps.filter(|(step, _)| step.rating >= Rating(65)).map(|(step, candidates)| {
        let mut grid = Grid::new(step.board.view(), &solution_of(&step.board).0);
        for (cell, &digits) in candidates.0.iter().enumerate() {
            for digit in members(ALL & !digits) {
                grid.eliminate(cell, digit);
            }
        }
        let mut groups = Groups::default();
        groups.index(&grid);
        groups
    })
}

/// The nodes from the trace's assumption to `to`, if it is reached.
fn size(trace: &Trace, to: Node) -> Option<u32> {
    trace.reached.contains(to.index()).then(|| trace.depth(to))
}

fn trace(groups: &Groups, assumed: Node, rules: Rules) -> Trace {
    let mut trace = Trace::default();
    trace.run(groups, assumed, rules, Until { contradiction: false, depth: u32::MAX });
    trace
}

#[test]
fn a_spread_finds_the_first_of_the_shortest_chains() {
    let (mut spread, mut sizes) = (Consequences::default(), std::collections::BTreeSet::new());
    for groups in positions() {
        spread.index(&groups);
        for rules in [Rules::ONE_DIGIT, Rules::TWO_CANDIDATE_CELLS, Rules::MIXED] {
            let nodes = (0..2 * groups.len() as u16).map(Node);
            let chain = |node| Some((size(&trace(&groups, node, rules), node.opposite())?, node));
            let expected = nodes.filter_map(chain).min();
            spread.follow(rules, 162);
            assert!(spread.shortest_chain(162) == expected);
            sizes.insert(expected.map(|(size, _)| size));
        }
    }
    assert!(sizes.len() > 4, "{sizes:?}");
}

#[test]
fn a_forcing_chain_has_the_size_of_its_traces() {
    let (mut links, mut found) = (Links::default(), 0);
    for groups in positions() {
        let Some(best) = links.smallest_forcing_chain(&groups) else { continue };
        let (whole, branches) = (best.size, best.branches);
        let cases = Vec::from_iter(branches.iter().map(|(case, _)| case.candidate()));
        assert!((0..GROUPS).any(|group| groups.all_of(group).eq(cases.iter().copied())));
        let branch = |&(case, end): &(Node, Node)| size(&trace(&groups, case, Rules::MIXED), end);
        assert_eq!(branches.iter().map(branch).sum::<Option<u32>>(), Some(whole));
        found += 1;
    }
    assert!(found > 100, "{found}");
}

#[test]
fn the_search_without_a_solution_finds_chains_as_short() {
    let (mut spread, mut links, mut trace) = Default::default();
    for groups in positions() {
        let quick =
            simple::find(&groups, &mut spread, &mut links, &mut trace, &mut Notes::default());
        let mut ranks = Vec::new();
        simple::for_each(&groups, &mut links, &mut trace, &mut |rank, _, _| {
            ranks.push(rank.rating)
        });
        assert_eq!(ranks.into_iter().min(), quick.map(|step| step.rating));
    }
}

#[test]
fn bounds_spare_traces_without_changing_the_smallest_nested_chain() {
    let (mut search, mut branches) = (NestedSearch::default(), Branches::default());
    let steps = checked_steps(&NESTED.parse().unwrap());
    for (step, marks) in steps.iter().filter(|it| it.0.technique == Technique::NestedChain).take(2)
    {
        let board = BoardView { marks: Some(marks), ..step.board.view() };
        let (grid, mut groups) = (Grid::new(board, &solution_of(&step.board).0), Groups::default());
        groups.index(&grid);
        let no_bounds = vec![None; 2 * groups.len()];
        let [with, without] = [None, Some(&no_bounds[..])].map(|other| {
            search.lend(&groups, &Position::of(&grid), Nesting::Simple, &Cancel::default(), |it| {
                let nested = Nested { bounds: other.unwrap_or(it.bounds), inner: it.inner };
                let best = branches.smallest(&groups, Rules::DYNAMIC_PLUS, Some(nested));
                best.map(|best| (best.size, best.branches))
            })
        });
        assert!(with.is_some() && with == without);
    }
}

#[test]
fn a_rating_grows_with_the_logarithm_of_the_size() {
    let ratings = [6, 7, 8, 9, 10, 11, 14, 15, 98, 99].map(|size| rating_for(70, size).0);
    assert_eq!(ratings, [70, 71, 71, 72, 72, 73, 73, 74, 79, 80]);
}
