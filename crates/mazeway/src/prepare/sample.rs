//! Choosing hubs: the nodes that most of a sample of routes pass through (Delling and others 2014).

use std::collections::BinaryHeap;

use super::allowance::{Allowance, Stop};
use super::corner::NONE;
use crate::memory::{Grow, OutOfMemory, collected};

/// A node that a search reached, and the place in its list of the node before.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub node: u32,
    pub parent: u32,
}

/// A node in one tree of routes. Its links are places in [`Sample::tree_nodes`].
struct TreeNode {
    node: u32,
    parent: u32,
    child: u32,
    sibling: u32,
    /// The same node in another tree.
    twin: u32,
    /// The routes from the root that pass here, and through no node chosen so far.
    routes: u32,
}

pub(super) struct Sample {
    tree_nodes: Vec<TreeNode>,
    /// For each node: one of its places in the trees, and the sum of their routes.
    tree_node_of: Vec<u32>,
    routes: Vec<u64>,
}

impl Sample {
    pub fn new(nodes: usize, allowance: &mut Allowance) -> Result<Self, Stop> {
        Ok(Self {
            tree_nodes: Vec::new(),
            tree_node_of: allowance.filled(NONE, nodes)?,
            routes: allowance.filled(0, nodes)?,
        })
    }

    pub fn len(&self) -> usize {
        self.tree_nodes.len()
    }

    pub fn clear(&mut self) {
        self.tree_nodes.clear();
        self.tree_node_of.fill(NONE);
        self.routes.fill(0);
    }

    /// Adds a tree, in which each visit comes after its parent.
    pub fn add(&mut self, tree: &[Visit], allowance: &mut Allowance) -> Result<(), Stop> {
        allowance.reserve(&mut self.tree_nodes, tree.len())?;
        let root = self.tree_nodes.len();
        for &Visit { node, parent } in tree {
            let (at, parent) = (self.tree_nodes.len() as u32, parent.saturating_add(root as u32));
            let twin = std::mem::replace(&mut self.tree_node_of[node as usize], at);
            let sibling =
                self.tree_nodes.get_mut(parent as usize).map_or(NONE, |up| std::mem::replace(&mut up.child, at));
            self.tree_nodes.push(TreeNode { node, parent, child: NONE, sibling, twin, routes: 1 });
        }
        for at in (root + 1..self.tree_nodes.len()).rev() {
            let TreeNode { node, parent, routes, .. } = self.tree_nodes[at];
            self.tree_nodes[parent as usize].routes += routes;
            self.routes[node as usize] += u64::from(routes);
        }
        Ok(())
    }

    /// Up to `count` of `nodes`, each on the most routes that the ones before it miss.
    pub fn busiest(&mut self, nodes: &[u32], count: usize, allowance: &mut Allowance) -> Result<Vec<u32>, Stop> {
        let mut queue = BinaryHeap::from(collected(nodes.iter().map(|&node| (self.routes[node as usize], node)))?);
        let (mut chosen, mut stack) = (Vec::new(), Vec::new());
        while chosen.len() < count
            && let Some((routes, node)) = queue.pop()
        {
            allowance.work(16)?;
            if routes > self.routes[node as usize] {
                queue.push((self.routes[node as usize], node));
                continue;
            }
            chosen.try_push(node)?;
            let mut at = self.tree_node_of[node as usize];
            while at != NONE {
                allowance.work(1 + self.tree_nodes[at as usize].routes as usize)?;
                self.cut(at, &mut stack)?;
                at = self.tree_nodes[at as usize].twin;
            }
        }
        Ok(chosen)
    }

    /// Forgets the routes through the tree node `at`.
    fn cut(&mut self, at: u32, stack: &mut Vec<u32>) -> Result<(), OutOfMemory> {
        let TreeNode { routes, parent: mut above, .. } = self.tree_nodes[at as usize];
        while routes > 0 && above != NONE {
            above = self.forget(above, routes).parent;
        }
        stack.try_push(at)?;
        while let Some(at) = stack.pop() {
            let routes = self.tree_nodes[at as usize].routes;
            let mut child = if routes > 0 { self.forget(at, routes).child } else { NONE };
            while child != NONE {
                stack.try_push(child)?;
                child = self.tree_nodes[child as usize].sibling;
            }
        }
        Ok(())
    }

    fn forget(&mut self, at: u32, routes: u32) -> &TreeNode {
        let passed = &mut self.tree_nodes[at as usize];
        passed.routes -= routes;
        // A root is on all its own routes, which says nothing about it, so they were never counted.
        if passed.parent != NONE {
            self.routes[passed.node as usize] -= u64::from(routes);
        }
        passed
    }
}
