//! The loops of a sub, however its labels and jumps happen to spell them.
//!
//! A depth-first search finds the headers: the blocks that an edge returns to while they are
//! still being searched. A header's loop is what lies below it in the search and can reach it.
//! A loop that is also entered from the side is found all the same.

use crate::flow::Flow;

/// How the blocks of a [`Flow`] are ordered and nested.
#[derive(Debug)]
pub struct Loops {
    /// When the search entered and left each block.
    visits: Vec<(u32, u32)>,
    /// The header of the innermost loop around each block, other than its own.
    enclosing: Vec<Option<u32>>,
    /// For each header, the blocks directly in its loop, itself first. Inner loops show only
    /// their headers.
    members: Vec<Vec<u32>>,
}

impl Loops {
    /// Finds the loops of `flow`.
    pub fn of(flow: &Flow) -> Self {
        let count = flow.blocks.len();
        let mut loops = Self {
            visits: search(flow),
            enclosing: vec![None; count],
            members: vec![Vec::new(); count],
        };
        let mut inner_first: Vec<u32> = (0..count as u32).collect();
        inner_first.sort_unstable_by_key(|&block| loops.visits[block as usize].1);
        // The outermost header found so far around each block, with paths shortened on the way.
        let mut outermost: Vec<u32> = (0..count as u32).collect();
        for header in inner_first {
            let mut pending = flow.blocks[header as usize].predecessors.clone();
            while let Some(mut block) = pending.pop() {
                if !loops.is_below(block, header) {
                    continue;
                }
                while outermost[block as usize] != block {
                    let next = outermost[outermost[block as usize] as usize];
                    (outermost[block as usize], block) = (next, next);
                }
                let members = &mut loops.members[header as usize];
                if members.is_empty() {
                    members.push(header);
                }
                if block != header {
                    members.push(block);
                    outermost[block as usize] = header;
                    loops.enclosing[block as usize] = Some(header);
                    pending.extend(&flow.blocks[block as usize].predecessors);
                }
            }
        }
        loops
    }

    /// Whether `block` is the header of a loop.
    pub fn is_header(&self, block: u32) -> bool {
        !self.members[block as usize].is_empty()
    }

    /// The header of the innermost loop that `block` is in.
    pub fn innermost(&self, block: u32) -> Option<u32> {
        if self.is_header(block) { Some(block) } else { self.enclosing[block as usize] }
    }

    /// The blocks of the loop that `header` heads, or with `None` of the whole sub. Each comes
    /// before its successors, but for the edges that go back to a header.
    pub fn blocks(&self, header: Option<u32>) -> Vec<u32> {
        let mut blocks: Vec<u32> =
            header.map_or_else(|| (0..self.visits.len() as u32).collect(), |header| vec![header]);
        let mut searched = 0;
        while let Some(&block) = blocks.get(searched).filter(|_| header.is_some()) {
            blocks.extend(self.members[block as usize].iter().skip(1));
            searched += 1;
        }
        blocks.sort_unstable_by_key(|&block| std::cmp::Reverse(self.visits[block as usize].1));
        blocks
    }

    fn is_below(&self, block: u32, ancestor: u32) -> bool {
        let ((entered, left), (first, last)) =
            (self.visits[block as usize], self.visits[ancestor as usize]);
        first <= entered && left <= last
    }
}

/// Searches from the first block, then from those that only a continuation can reach. Later
/// successors go first, which leaves the blocks close to the order of their code.
fn search(flow: &Flow) -> Vec<(u32, u32)> {
    let mut visits = vec![(0, 0); flow.blocks.len()];
    let mut clock = 0;
    let mut path = Vec::new();
    for root in 0..flow.blocks.len() {
        let mut next = Some(root);
        loop {
            if let Some(block) = next.filter(|&block| visits[block].0 == 0) {
                clock += 1;
                visits[block].0 = clock;
                path.push((block, flow.blocks[block].successors.iter().rev()));
            }
            let Some((block, successors)) = path.last_mut() else { break };
            next = successors.next().map(|&successor| successor as usize);
            if next.is_none() {
                clock += 1;
                visits[*block].1 = clock;
                path.pop();
            }
        }
    }
    visits
}
