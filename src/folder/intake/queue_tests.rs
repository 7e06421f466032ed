use std::path::Path;

use super::*;
use crate::folder::disk::Stamp;
use crate::folder::spot::Origin;

const SETTLE: Duration = Duration::from_secs(2);

fn spot(path: &str) -> Spot {
    Spot { origin: Origin::Input, path: Path::new(path).into() }
}

fn see(queue: &mut Queue, path: &str, size: u64, now: Instant) {
    let (stamp, changed) = (Stamp::of_size(size), jiff::Timestamp::UNIX_EPOCH);
    queue.see(
        &Sighting {
            spot: spot(path),
            stamp,
            changed,
            is_linked: false,
            standing: Standing::Waiting(SETTLE),
        },
        now,
    );
}

fn end(queue: &mut Queue, mut attempt: Attempt, fate: Fate, now: Instant) {
    attempt.is_claimed = matches!(fate, Fate::Handled | Fate::Failed(_));
    attempt.set_aside = matches!(fate, Fate::Failed(_)).then(|| spot(".charsetd/1.again/a"));
    attempt.fate = fate;
    queue.settle(&attempt, now);
}

#[test]
fn only_a_change_restarts_the_settle_time() {
    let (mut queue, start) = (Queue::new(false), Instant::now());
    for (path, second_size) in [("still", 1), ("growing", 2)] {
        see(&mut queue, path, 1, start);
        see(&mut queue, path, second_size, start + SETTLE / 2);
    }
    assert!(queue.take(Lane::Small, start + SETTLE / 2).is_empty());
    assert!(
        matches!(&queue.take(Lane::Small, start + SETTLE)[..], [only] if only.spot == spot("still"))
    );
    assert_eq!(queue.next_due(Lane::Small), Some(start + SETTLE / 2 + SETTLE));
}

#[test]
fn batches_are_capped_and_large_files_go_alone() {
    let (mut queue, start) = (Queue::new(false), Instant::now());
    (0..300).for_each(|n| see(&mut queue, &n.to_string(), 1, start));
    (0..2).for_each(|n| see(&mut queue, &format!("large {n}"), MOST_BYTES, start));
    let lanes = [Lane::Small, Lane::Small, Lane::Large, Lane::Large];
    assert_eq!(lanes.map(|lane| queue.take(lane, start + SETTLE).len()), [256, 44, 1, 1]);
}

#[test]
fn files_that_find_no_room_are_counted_and_scanned_for_again() {
    let (mut queue, start) = (Queue::new(false), Instant::now());
    (0..MOST_DUE + 7).for_each(|n| see(&mut queue, &n.to_string(), 1, start));
    assert_eq!((queue.entries.len(), queue.backlog().0), (MOST_DUE, MOST_DUE + 7));
    while queue.due_count() >= MOST_DUE / 2 {
        assert!(!queue.calls_for_scan());
        queue.take(Lane::Small, start + SETTLE);
    }
    assert!(queue.calls_for_scan());
}

#[test]
fn a_namesake_that_comes_during_a_batch_is_not_forgotten() {
    let (mut queue, start) = (Queue::new(false), Instant::now());
    see(&mut queue, "a", 1, start);
    let attempt = queue.take(Lane::Small, start + SETTLE).remove(0);
    see(&mut queue, "a", 2, start + SETTLE);
    assert!(queue.take(Lane::Small, start + 9 * SETTLE).is_empty());
    end(&mut queue, attempt, Fate::Handled, start + 9 * SETTLE);
    assert_eq!(queue.take(Lane::Small, start + 10 * SETTLE)[0].stamp.size, 2);
}

#[test]
fn failures_back_off_and_show_until_one_try_succeeds() {
    let (mut queue, mut now) = (Queue::new(false), Instant::now());
    see(&mut queue, "a", 1, now);
    let mut waits = Vec::new();
    for fate in vec![Fate::Failed("full".into()); 8].into_iter().chain([Fate::Handled]) {
        let due = queue.next_due(Lane::Small).unwrap();
        waits.push((due - std::mem::replace(&mut now, due)).as_millis());
        assert_eq!(queue.errors().count(), usize::from(waits.len() > 1));
        let attempt = queue.take(Lane::Small, now).remove(0);
        end(&mut queue, attempt, fate, now);
    }
    assert_eq!(waits[1..], [500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
    assert_eq!((queue.errors().count(), queue.backlog().0), (0, 0));
}

#[test]
fn a_wait_between_two_failures_forgets_neither_the_count_nor_the_error() {
    let (mut queue, mut now) = (Queue::new(false), Instant::now());
    see(&mut queue, "a", 1, now);
    for fate in [Fate::Failed("full".into()), Fate::Unsettled(SETTLE), Fate::Failed("full".into())]
    {
        now += 9 * SETTLE;
        let attempt = queue.take(Lane::Small, now).remove(0);
        end(&mut queue, attempt, fate, now);
        assert_eq!(queue.errors().count(), 1);
    }
    assert_eq!(queue.next_due(Lane::Small), Some(now + back_off(2)));
}

#[test]
fn where_outputs_overwrite_an_older_file_never_lands_on_a_newer() {
    for (overwrites, first) in [(false, "a"), (true, ".charsetd/1.again/a")] {
        let (mut queue, start) = (Queue::new(overwrites), Instant::now());
        see(&mut queue, "a", 1, start);
        let attempt = queue.take(Lane::Small, start + SETTLE).remove(0);
        end(&mut queue, attempt, Fate::Failed("full".into()), start + 3 * SETTLE);
        see(&mut queue, "a", 2, start + SETTLE);
        let taken = queue.take(Lane::Small, start + 9 * SETTLE);
        assert!(matches!(&taken[..], [only] if only.spot == spot(first)), "{taken:?}");
    }
}
