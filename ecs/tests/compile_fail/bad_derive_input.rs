use warpweft_ecs::prelude::*;

#[derive(Component)]
#[component(dense)]
struct UnknownOption;

#[derive(QueryData)]
#[query(writes)]
struct UnknownQueryOption(Entity);

#[derive(QueryData)]
struct UnknownFieldOption(#[query(with = Tag)] bool);

#[derive(Component)]
struct Tag;

#[derive(QueryData)]
struct BareHas(Has<Tag>);

#[derive(QueryData)]
struct TwoLifetimes<'a, 'b>(&'a Tag, &'b Tag);

#[derive(Bundle)]
enum NotAStruct {}

#[derive(Fields)]
struct Unnamed(f32, f32);

fn main() {}
