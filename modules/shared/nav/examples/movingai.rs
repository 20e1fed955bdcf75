//! Solves a Moving AI benchmark, and compares each path's length with the published one.
//!
//! `cargo run --release -p warpweft-nav --example movingai -- MAP SCENARIO`

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;
use std::{env, fs};

use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::{PathFinder, PathOutcome, PathRules};

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), Box<dyn Error>> {
    let [_, map, scenario] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give a `.map` file and then a `.scen` file".into());
    };
    let read = |path| fs::read_to_string(path).map_err(|error| format!("{path}: {error}"));
    let (drawing, problems) = (read(map)?, read(scenario)?);
    let rows = drawing.lines().skip_while(|line| line.trim() != "map").skip(1);
    let rows: Vec<Vec<_>> =
        rows.map(|row| row.chars().map(|it| ".GS".contains(it)).collect()).collect();
    if rows.is_empty() {
        return Err(format!("{map}: no rows follow a line that says `map`").into());
    }
    let grid = |tile: IVec2| {
        rows.get(tile.y as usize).and_then(|row| row.get(tile.x as usize)) == Some(&true)
    };

    let (mut search, rules) = (PathFinder::new(), PathRules::default().with_budget(u32::MAX));
    let (mut count, mut wrong, began) = (0, 0, Instant::now());
    for (number, line) in (1..).zip(problems.lines()).skip(1).filter(|it| !it.1.trim().is_empty()) {
        let (start, goal, published) = problem(line).ok_or_else(|| {
            format!("{scenario}, line {number}: it should end with a start, a goal and a length")
        })?;
        let outcome = search.find(&grid, rules, start, goal);
        if outcome != PathOutcome::Reached || (search.cost() - published).abs() > 1e-4 {
            println!("line {number}: {outcome:?} at {}, and not {published}", search.cost());
            wrong += 1;
        }
        count += 1;
    }
    if count == 0 {
        return Err(
            format!("{scenario}: no problems follow the line that gives its version").into()
        );
    }
    println!("{} of {count} have the published length, in {:.2?}", count - wrong, began.elapsed());
    if wrong == 0 { Ok(()) } else { Err(format!("{wrong} differ").into()) }
}

fn problem(line: &str) -> Option<(IVec2, IVec2, f64)> {
    let [.., x0, y0, x1, y1, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let tile = |x: &str, y: &str| Some(ivec2(x.parse().ok()?, y.parse().ok()?));
    Some((tile(x0, y0)?, tile(x1, y1)?, length.parse().ok()?))
}
