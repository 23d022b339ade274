//! Stable sorting with one copy of the algorithm. The standard library's methods compile a copy for each call, which
//! comes to a tenth of the worker's download.

use std::cmp::Ordering;

/// Sorts as a slice's `sort` methods do, but compiles the algorithm only once.
pub trait Order<Item> {
    fn order_by(&mut self, compare: impl Fn(&Item, &Item) -> Ordering);

    fn order_by_cached_key<Key: Ord>(&mut self, key: impl Fn(&Item) -> Key);

    fn order_by_key<Key: Ord>(&mut self, key: impl Fn(&Item) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        Item: Ord,
    {
        self.order_by(Item::cmp);
    }
}

impl<Item> Order<Item> for [Item] {
    fn order_by(&mut self, compare: impl Fn(&Item, &Item) -> Ordering) {
        let places = places(self.len(), &|a, b| compare(&self[a], &self[b]));
        rearrange(places, &mut |a, b| self.swap(a, b));
    }

    fn order_by_cached_key<Key: Ord>(&mut self, key: impl Fn(&Item) -> Key) {
        let keys: Vec<Key> = self.iter().map(key).collect();
        let places = places(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        rearrange(places, &mut |a, b| self.swap(a, b));
    }
}

/// For each position, the place at which its item belongs.
fn places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    let mut places = vec![0; count];
    for (place, position) in positions.into_iter().enumerate() {
        places[position] = place;
    }
    places
}

fn rearrange(mut places: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for position in 0..places.len() {
        while places[position] != position {
            let place = places[position];
            swap(position, place);
            places.swap(position, place);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_the_standard_stable_sort(items: Vec<u8>) {
            let [mut expected, mut by_key, mut by_cached_key] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item % 5);
            by_key.order_by_key(|item| item % 5);
            by_cached_key.order_by_cached_key(|item| item % 5);
            prop_assert_eq!([by_key, by_cached_key], [expected.clone(), expected]);
        }
    }
}
