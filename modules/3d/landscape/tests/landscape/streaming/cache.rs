use std::collections::BTreeSet;

use proptest::prelude::*;
use warpweft_landscape::streaming::{Cache, CacheKey, CacheLimits, CacheLists};

use crate::terrain::seeded;

/// Its hundreds are its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Id(u16);

impl CacheKey for Id {
    fn level(&self) -> u8 {
        (self.0 / 100) as u8
    }
}

type Names = Cache<Id, &'static str>;

fn ask(cache: &mut Names, lists: [&[u16]; 3]) -> Vec<u16> {
    let [wanted, drawn, nearby] =
        lists.map(|list| list.iter().copied().map(Id).collect::<Vec<_>>());
    cache.update(&CacheLists::default().with_wanted(wanted).with_drawn(drawn).with_nearby(nearby));
    cache.requests().iter().map(|id| id.0).collect()
}

fn want(cache: &mut Names, wanted: &[u16]) -> Vec<u16> {
    ask(cache, [wanted, &[], &[]])
}

fn load(cache: &mut Names, wanted: &[u16]) {
    want(cache, wanted).into_iter().for_each(|id| cache.succeed(Id(id), "old"));
}

fn state(cache: &Names, id: u16) -> Option<(&'static str, bool)> {
    cache.get(Id(id)).map(|held| (*held.value, held.stale))
}

#[test]
fn it_asks_for_the_wanted_coarsest_first_then_the_nearby_eight_at_a_time() {
    let (mut cache, lists) =
        (Names::default(), [&[2, 101, 1, 201, 102, 1, 3][..], &[77], &[4, 5, 301, 6]]);
    assert_eq!(ask(&mut cache, lists), [201, 101, 102, 2, 1, 3, 301, 4]);
    assert_eq!(ask(&mut cache, lists), [0; 0]);
    cache.succeed(Id(101), "here");
    assert_eq!((ask(&mut cache, lists), cache.pending()), (vec![5], 8));
}

#[test]
fn it_holds_1024_and_frees_the_one_wanted_longest_ago() {
    let mut cache = Names::default();
    (0..1024).for_each(|id| load(&mut cache, &[id]));
    load(&mut cache, &[0]);
    assert!(cache.iter().count() == 1024 && cache.evictions().is_empty());
    assert_eq!(ask(&mut cache, [&[2000], &[1], &[2]]), [2000]);
    assert_eq!((cache.evictions(), state(&cache, 3)), (&[(Id(3), 3)][..], None));
}

#[test]
fn a_stale_value_stays_until_it_is_replaced_by_one_from_after_the_last_change() {
    let mut cache = Names::default();
    load(&mut cache, &[1, 2]);
    cache.invalidate(|id| id == Id(1));
    assert_eq!((want(&mut cache, &[1, 2]), state(&cache, 1)), (vec![1], Some(("old", true))));
    cache.invalidate(|id| id == Id(1));
    cache.succeed(Id(1), "overtaken");
    assert_eq!((want(&mut cache, &[1, 2]), state(&cache, 1)), (vec![1], Some(("overtaken", true))));
    cache.succeed(Id(1), "new");
    cache.succeed(Id(1), "not asked for");
    assert_eq!((want(&mut cache, &[1, 2]), state(&cache, 1)), (vec![], Some(("new", false))));
}

#[test]
fn the_third_failure_gives_up_until_the_key_is_invalidated() {
    let mut cache = Names::default();
    let attempts = [(); 4].map(|()| (want(&mut cache, &[1]).len(), cache.fail(Id(1))));
    assert_eq!(attempts, [(1, false), (1, false), (1, true), (0, false)]);
    cache.invalidate(|_| true);
    assert_eq!(want(&mut cache, &[1]), [1]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn it_keeps_its_limits_and_never_frees_what_is_listed(
        capacity in 0..12_u16,
        frames in prop::collection::vec((prop::array::uniform3(prop::collection::vec(90..115_u16, 0..7)), any::<u64>()), 40),
    ) {
        let mut cache = Names::new(CacheLimits::default().with_capacity(capacity).with_at_once(3));
        let mut loading = BTreeSet::new();
        for (lists, luck) in frames {
            for id in ask(&mut cache, lists.each_ref().map(Vec::as_slice)) {
                prop_assert!(loading.insert(id) && (lists[0].contains(&id) || lists[2].contains(&id)));
            }
            prop_assert!(cache.evictions().iter().all(|(id, _)| !lists.concat().contains(&id.0)));
            prop_assert!(loading.len() <= 3 && loading.len() == cache.pending());
            loading.retain(|&id| {
                let fate = luck >> (id % 30 * 2) & 3;
                match fate {
                    0 => {}
                    1 => _ = cache.fail(Id(id)),
                    _ => cache.succeed(Id(id), "here"),
                }
                fate == 0
            });
            cache.invalidate(|id| u64::from(id.0) == luck % 200);
            prop_assert!(cache.iter().all(|held| held.slot < capacity && cache.get(held.key) == Some(held)));
        }
    }
}
