//! Long random lives come out the same to the last bit, however the memory is stored or saved.

mod digest;
mod story;

use story::WORLDS;

/// What each world comes to. Only a change of behaviour may move these.
const DIGESTS: [u64; 3] = [0x5567_bf44_688a_c8bc, 0xda59_f4c7_058a_123f, 0xb195_24a7_e75d_74b7];

#[test]
fn a_long_life_has_its_recorded_digest() {
    assert_eq!(WORLDS.map(|world| world.live(|_| {})), DIGESTS);
}

#[cfg(feature = "serde")]
#[test]
fn saving_and_restoring_changes_neither_a_life_nor_its_later_saves() {
    use fatima_memory::EmotionalMemory;

    let owner = fatima_wfn::symbol!("Ann");
    for (world, recorded) in WORLDS.iter().zip(DIGESTS) {
        let mut unbroken = Vec::new();
        world.live(|memory| unbroken.push(memory.save()));
        let mut unbroken = unbroken.into_iter();
        let digest = world.live(|memory| {
            let saved = memory.save();
            assert_eq!(Some(&saved), unbroken.next().as_ref());
            let read = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
            *memory = EmotionalMemory::restore(memory.profile(), &owner, &read).unwrap();
            assert_eq!(memory.save(), saved);
        });
        assert_eq!(digest, recorded);
    }
}
