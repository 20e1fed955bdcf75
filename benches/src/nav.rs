//! The `nav/` suite: the shortest paths through a maze, with eight moves and no corner cutting.
//!
//! The maze has the form of Moving AI's `maze512-32`: corridors 32 tiles wide between walls of one,
//! and no loops. Its problems are as many as every 40th of that scenario's. The checksum counts the
//! paths' tiles, which all shortest paths agree on.

use pathfinding::directed::astar::astar;
use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::{PathFinder, PathOutcome, PathRules};
use warpweft_procgen::Random;

use crate::harness::{Contender, Metric, OURS, Workload};

const PATHFINDING: &str = "pathfinding";
const PROBLEMS: usize = 201;

/// The workloads of this suite. A size is the side of the maze.
pub fn workloads() -> Vec<Workload> {
    vec![Workload {
        name: "nav/maze512",
        metric: Metric::Time,
        size: 512,
        other_size: 128,
        tiny_size: 24,
        unit: "path",
        units: |_| PROBLEMS,
        threads: 1,
        settling_runs: 1,
        baseline: PATHFINDING,
        against: &[PATHFINDING],
        libraries: vec![OURS, PATHFINDING],
        contender: Box::new(|library, side| match library {
            OURS => Some(ours(side)),
            PATHFINDING => Some(contender(side, theirs)),
            _ => None,
        }),
    }]
}

fn ours(side: usize) -> Contender {
    let mut search = PathFinder::new();
    contender(side, move |maze, start, goal| {
        let outcome = search.find(&|tile| maze.is_open(tile), PathRules::default(), start, goal);
        assert_eq!(outcome, PathOutcome::Reached);
        search.path().len()
    })
}

fn theirs(maze: &Maze, start: IVec2, goal: IVec2) -> usize {
    const STRAIGHT: u64 = 100_000_000;
    const DIAGONAL: u64 = 141_421_356;
    const STEPS: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let steps = |&tile: &IVec2| {
        STEPS.into_iter().filter_map(move |(x, y)| {
            let (next, is_straight) = (tile + ivec2(x, y), x == 0 || y == 0);
            let is_clear = || maze.is_open(tile + ivec2(x, 0)) && maze.is_open(tile + ivec2(0, y));
            (maze.is_open(next) && (is_straight || is_clear()))
                .then_some((next, if is_straight { STRAIGHT } else { DIAGONAL }))
        })
    };
    let octile = |&tile: &IVec2| {
        let apart = (goal - tile).abs().as_uvec2();
        u64::from(apart.max_element()) * STRAIGHT
            + u64::from(apart.min_element()) * (DIAGONAL - STRAIGHT)
    };
    astar(&start, steps, octile, |&tile| tile == goal).expect("the maze is connected").0.len()
}

fn contender(
    side: usize,
    mut solve: impl FnMut(&Maze, IVec2, IVec2) -> usize + 'static,
) -> Contender {
    let mut random = Random::new(9);
    let maze = Maze::new(side as i32, &mut random);
    let anywhere = || ivec2(random.within(0..maze.side), random.within(0..maze.side));
    let open = std::iter::repeat_with(anywhere).filter(|&tile| maze.is_open(tile));
    let ends: Vec<_> = open.take(2 * PROBLEMS).collect();
    Contender::new(
        0,
        move |tiles| *tiles = ends.chunks(2).map(|it| solve(&maze, it[0], it[1]) as u64).sum(),
        |tiles| *tiles,
    )
}

struct Maze {
    side: i32,
    open: Vec<bool>,
}

impl Maze {
    /// Sixteen rooms each way at most, joined by a walk that backs up at dead ends.
    fn new(side: i32, random: &mut Random) -> Self {
        let pitch = side / 16 + 1;
        let mut maze = Self { side, open: vec![false; (side * side) as usize] };
        let mut walk = vec![IVec2::ONE];
        while let Some(&room) = walk.last() {
            let beside =
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|it| room + it * pitch);
            let is_new = |&room: &IVec2| maze.index(room).is_some() && !maze.is_open(room);
            let new: Vec<_> = beside.into_iter().filter(is_new).collect();
            let Some(&next) = random.pick(&new) else {
                walk.pop();
                continue;
            };
            let (min, end) = (room.min(next), room.max(next) + pitch - 1);
            for tile in (min.y..end.y).flat_map(|y| (min.x..end.x).map(move |x| ivec2(x, y))) {
                if let Some(index) = maze.index(tile) {
                    maze.open[index] = true;
                }
            }
            walk.push(next);
        }
        maze
    }

    #[inline]
    fn index(&self, IVec2 { x, y }: IVec2) -> Option<usize> {
        let is_inside = (x as u32) < self.side as u32 && (y as u32) < self.side as u32;
        is_inside.then(|| (y * self.side + x) as usize)
    }

    #[inline]
    fn is_open(&self, tile: IVec2) -> bool {
        self.index(tile).is_some_and(|index| self.open[index])
    }
}
