//! The table of states from which the goal cannot be met. It holds whole keys, so it may forget but
//! never err.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::puzzle::depth_of;
use crate::bitboard::lanes::Lanes;
use crate::search::field::Key;
use crate::search::tasks::lock;

#[inline(always)]
pub(super) fn hash(key: &Key) -> u64 {
    let mix = |a: u64, b: u64| {
        let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
        product as u64 ^ (product >> 64) as u64
    };
    mix(mix(key[0], key[1]) ^ key[4], mix(key[2], key[3]))
}

/// Without a call to `memcmp`, or a branch for each word.
#[inline(always)]
pub(super) fn is_same(a: &Key, b: &Key) -> bool {
    a.iter().zip(b).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

/// All threads share it. It is cut into shards, which lock and grow on their own.
pub(super) struct DeadEnds {
    shards: Vec<Mutex<Shard>>,
    most_buckets: usize,
    is_out_of_memory: AtomicBool,
}

type Bucket = [Key; 4];

/// Deeper than any state. Zeros would be mapped lazily, and the first write to each page would
/// interrupt every other core.
const UNUSED: Key = [u64::MAX; 5];

#[derive(Default)]
#[repr(align(64))]
struct Shard {
    buckets: Vec<Bucket>,
    insertions: usize,
}

impl DeadEnds {
    const SHARDS: usize = 256;

    pub(super) fn new(bytes: usize) -> DeadEnds {
        let shards = (0..DeadEnds::SHARDS).map(|_| Mutex::default()).collect();
        // A quarter is left for what the allocator keeps of the shards' earlier, smaller tables.
        let most_buckets = bytes / 4 * 3 / DeadEnds::SHARDS / size_of::<Bucket>();
        DeadEnds { shards, most_buckets, is_out_of_memory: AtomicBool::new(false) }
    }

    #[inline(always)]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        lock(&self.shards[hash as usize % DeadEnds::SHARDS])
    }

    /// Makes a later [`contains`](DeadEnds::contains) quick. Without it, each waits for memory in
    /// its turn.
    #[inline(always)]
    pub(super) fn prefetch<L: Lanes>(&self, key: &Key) {
        let hash = hash(key);
        if let Some(bucket) = self.shard(hash).bucket(hash) {
            // No two of these words are more than a cache line apart.
            let words = bucket.as_flattened();
            [0, 7, 14, words.len() - 1].into_iter().for_each(|word| L::prefetch(&words[word]));
        }
    }

    pub(super) fn contains(&self, key: &Key) -> bool {
        let hash = hash(key);
        let mut shard = self.shard(hash);
        shard.bucket(hash).is_some_and(|bucket| bucket.iter().any(|known| is_same(known, key)))
    }

    pub(super) fn insert(&self, key: Key) {
        let mut shard = self.shard(hash(&key));
        shard.insertions += 1;
        let buckets = shard.buckets.len();
        let is_crowded = shard.insertions > 2 * buckets;
        if is_crowded && buckets < self.most_buckets && !self.is_out_of_memory.load(Relaxed) {
            // Growing by halves of the limit ends exactly on it.
            let halvings = (self.most_buckets / (2 * buckets).max(4)).checked_ilog2().unwrap_or(0);
            match empty_buckets(self.most_buckets >> halvings) {
                Some(larger) => shard.move_into(larger),
                None => self.is_out_of_memory.store(true, Relaxed),
            }
        }
        shard.store(key);
    }
}

/// `None` if the system cannot spare them. The table can do without, which the rest cannot.
fn empty_buckets(count: usize) -> Option<Vec<Bucket>> {
    const LEFT_FOR_THE_REST: usize = 48 << 20;
    /// Asking for the reserve costs a system call, and all shards this small take 2.5 MiB.
    const TOO_FEW_TO_MATTER: usize = 64;

    let mut reserve = Vec::<u8>::new();
    if count > TOO_FEW_TO_MATTER {
        reserve.try_reserve_exact(LEFT_FOR_THE_REST).ok()?;
    }
    let mut buckets = Vec::new();
    buckets.try_reserve_exact(count).ok()?;
    // The compiler may leave out an allocation that nothing uses.
    drop(std::hint::black_box(reserve));
    buckets.resize(count, [UNUSED; 4]);
    Some(buckets)
}

impl Shard {
    fn move_into(&mut self, buckets: Vec<Bucket>) {
        let old = std::mem::replace(&mut self.buckets, buckets);
        old.into_iter()
            .flatten()
            .filter(|key| !is_same(key, &UNUSED))
            .for_each(|key| self.store(key));
    }

    fn bucket(&mut self, hash: u64) -> Option<&mut Bucket> {
        let index = ((hash >> 32) * self.buckets.len() as u64) >> 32;
        self.buckets.get_mut(index as usize)
    }

    /// The newest key goes first. A full bucket forgets its oldest deepest state, the cheapest to
    /// search again.
    fn store(&mut self, key: Key) {
        let Some(bucket) = self.bucket(hash(&key)) else { return };
        let spare = (0..bucket.len()).max_by_key(|&slot| depth_of(&bucket[slot])).unwrap_or(0);
        bucket.copy_within(..spare, 1);
        bucket[0] = key;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_the_system_refuses_is_no_error() {
        let most_that_can_be_asked_for = isize::MAX as usize / size_of::<Bucket>();
        assert!(empty_buckets(most_that_can_be_asked_for).is_none());
        assert_eq!(empty_buckets(100).map(|buckets| buckets.len()), Some(100));
    }
}
