//! Worlds as bytes: saving, loading, merging, refusing bad data, and joining late.

mod contradictions;
mod damage;
mod exact_parts;
mod formats;
mod game;
mod golden;
mod kit;
mod late_join;
mod limits;
mod names;
mod resources;
mod versions;

#[path = "."]
mod table {
    const SPARSE: bool = false;

    macro_rules! components {
        ($($item:item)*) => { $(#[derive(Component)] $item)* };
    }

    mod editing;
    mod links;
    mod merging;
    mod odd_types;
    mod partial;
    mod replacing;
    mod required;
    mod stored;
}

#[path = "."]
mod sparse {
    const SPARSE: bool = true;

    macro_rules! components {
        ($($item:item)*) => { $(#[derive(Component)] #[component(sparse)] $item)* };
    }

    mod editing;
    mod links;
    mod merging;
    mod odd_types;
    mod partial;
    mod replacing;
    mod required;
    mod stored;
}
