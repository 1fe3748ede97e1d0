//! Chains as a player reads them. `r1c2=5` is a candidate that is on, and `r1c2≠5` one that is off.

use super::branching::Branches;
use super::cases::{Argument, Conclusion};
use super::groups::{Groups, Node};
use super::patterns::Premises;
use super::trace::{Implication, InnerChain, Trace};
use crate::board::CELLS;
use crate::rating::Technique;
use crate::rating::deduction::Reason;
use crate::rating::grid::{CellSet, cell_name, house_name};
use crate::rating::words::removal;

pub fn chain(groups: &Groups, trace: &Trace, assumed: Node) -> Reason {
    let (links, cells) = derivation(groups, trace, &[assumed.opposite()]);
    let verdict = verdict(groups, assumed.opposite());
    Reason { cells, text: format!("Suppose {links}. That contradicts itself, so {verdict}.") }
}

pub fn cycle(groups: &Groups, nodes: &[Node], losers: &[CellSet; 9]) -> Reason {
    let links = Vec::from_iter(nodes.iter().chain(&nodes[..1]).map(|&node| name(groups, node)));
    let text = format!(
        "{} is a loop, so either all of it holds or none does. Each way, {}.",
        links.join(" → "),
        removal(losers),
    );
    Reason { cells: cells_of(groups, nodes), text }
}

pub fn branches(groups: &Groups, traces: &Branches, conclusion: &Conclusion) -> Reason {
    let Conclusion { argument, branches, proved, .. } = conclusion;
    let links_from = |case: Node, ends: &[Node]| derivation(groups, traces.trace_of(case), ends);
    let verdict = verdict(groups, *proved);
    let cases = Vec::from_iter(branches.iter().map(|&(assumed, _)| assumed));
    let first = groups.entries[cases[0].candidate()].candidate;
    let opening = match argument {
        Argument::Contradiction => {
            let ends = [branches[1].1, branches[0].1];
            let (links, cells) = links_from(cases[0], &ends);
            let [a, b] = ends.map(|end| name(groups, end));
            let text = format!("Suppose {links}. But {a} and {b} cannot both hold, so {verdict}.");
            return Reason { cells, text };
        }
        Argument::EitherWay => {
            format!("{} is {} or it is not.", cell_name(first.cell.into()), first.digit + 1)
        }
        Argument::Cell => {
            format!("{} holds one of its {} candidates.", cell_name(first.cell.into()), cases.len())
        }
        Argument::House => {
            let house = group_name(conclusion.group(groups).expect("the cases are a group"));
            format!("{} is in one of {} places in {house}.", first.digit + 1, cases.len())
        }
    };
    let mut reason = Reason { cells: 0, text: opening };
    for case in cases {
        let (links, cells) = links_from(case, &[*proved]);
        reason.cells |= cells;
        reason.text += &format!(" Suppose {links}.");
    }
    reason.text += &format!(" In every case, {verdict}.");
    reason
}

/// The links that lead to `ends`, and their cells. An arrow follows from the node just before it;
/// after a semicolon, a link starts with what it follows from.
fn derivation(groups: &Groups, trace: &Trace, ends: &[Node]) -> (String, CellSet) {
    let mut nodes = Vec::new();
    for &end in ends {
        add_after_parents(groups, trace, end, &mut nodes);
    }
    let mut text = name(groups, nodes[0]);
    for (&previous, &node) in nodes.iter().zip(&nodes[1..]) {
        let mut parents = Vec::new();
        trace.for_each_parent(groups, node, |parent| {
            if !parents.contains(&parent) {
                parents.push(parent);
            }
        });
        if parents != [previous] {
            let names = Vec::from_iter(parents.iter().map(|&parent| name(groups, parent)));
            text += &format!("; {}", names.join(" and "));
        }
        text += &format!(" → {}", name(groups, node));
        match trace.cause(node) {
            Implication::Last(group) if usize::from(group) >= CELLS => {
                text += &format!(" (in {})", group_name(group.into()));
            }
            Implication::Pattern(index) => {
                text += &pattern_name(trace.patterns[usize::from(index)])
            }
            _ => text.extend(trace.inner_chain(node).map(inner_name)),
        }
    }
    (text, cells_of(groups, &nodes))
}

fn pattern_name(Premises { technique, bases }: Premises) -> String {
    let [first, second] = bases.map(|(group, _)| group_name(group));
    match technique {
        Technique::HiddenPair => format!(" (by a hidden pair in {first})"),
        Technique::NakedPair => format!(" (by a naked pair in {first} and {second})"),
        Technique::XWing => format!(" (by an X-wing in {first} and {second})"),
        _ => format!(" (by locked candidates in {first})"),
    }
}

fn inner_name(InnerChain { technique, size, .. }: &InnerChain) -> String {
    format!(" (by an inner {} of {size} nodes)", technique.name().replace('_', " "))
}

/// The name of its cell or its house.
fn group_name(group: usize) -> String {
    group.checked_sub(CELLS).map_or_else(|| cell_name(group), |rest| house_name(rest / 9))
}

fn add_after_parents(groups: &Groups, trace: &Trace, node: Node, nodes: &mut Vec<Node>) {
    if !nodes.contains(&node) {
        trace.for_each_parent(groups, node, |parent| {
            add_after_parents(groups, trace, parent, nodes)
        });
        nodes.push(node);
    }
}

fn name(groups: &Groups, node: Node) -> String {
    let candidate = groups.entries[node.candidate()].candidate;
    let sign = if node.is_on() { '=' } else { '≠' };
    format!("{}{sign}{}", cell_name(candidate.cell.into()), candidate.digit + 1)
}

fn verdict(groups: &Groups, node: Node) -> String {
    let candidate = groups.entries[node.candidate()].candidate;
    let verb = if node.is_on() { "is" } else { "is not" };
    format!("{} {verb} {}", cell_name(candidate.cell.into()), candidate.digit + 1)
}

fn cells_of(groups: &Groups, nodes: &[Node]) -> CellSet {
    nodes.iter().fold(0, |cells, node| cells | 1 << groups.entries[node.candidate()].candidate.cell)
}
