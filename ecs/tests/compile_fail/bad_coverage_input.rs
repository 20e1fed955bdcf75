use warpweft_ecs::prelude::*;

#[derive(Component)]
#[component(left_out)]
struct LeftOutOfATable;

#[derive(Component)]
#[component(sparse, link, left_out)]
struct LeftOutLink(Entity);

#[derive(Fields)]
#[fields(left_out)]
struct LeftOutFields {
    x: f32,
}

#[derive(Resource)]
#[resource(covered, cosmetic)]
struct TwoCoverages;

#[derive(Event)]
#[event(sparse)]
struct UnknownOption;

#[derive(Event)]
struct UnknownFieldOption(#[event(id)] u8);

#[derive(Event)]
#[repr(C, packed)]
struct PackedKey(#[event(key)] u32);

#[derive(Inspect)]
struct UnknownInspectOption(#[inspect(hide)] u8);

#[derive(Inspect)]
union Bits {
    whole: u32,
}

#[derive(Component)]
#[component(link)]
struct LinkToNothing;

#[derive(Component)]
#[component(link)]
enum LinkOfVariants {}

fn main() {}
