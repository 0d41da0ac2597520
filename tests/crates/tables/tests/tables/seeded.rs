use wireview_test_oracle::generate::Generator;

use crate::judge;

#[test]
fn tables_of_shuffled_split_padded_and_damaged_input_are_the_naive_decoders() {
    let (mut random, mut rows, mut refused) = (fastrand::Rng::with_seed(24), 0, 0);
    for _ in 0..2500 {
        let dice = Vec::from_iter((0..3000).map(|_| random.u8(..)));
        let counts = judge::check(&mut Generator::new(&dice));
        (rows, refused) = (rows + counts.0, refused + counts.1);
    }
    assert!(rows > 3000 && refused > 1000, "{rows} {refused}");
}
