//! A static library with no allocator: it does not build if anything in it needs one.

#![cfg_attr(not(test), no_std)]

use wireview::{ByValue, Edit, Encode, Enum, Iter, Open, Result, Unread, View, Visit, patch};

#[derive(Enum, Clone, Copy, PartialEq)]
enum Unit {
    Volt = 0,
    Kelvin = 1,
}

#[derive(View, Visit)]
struct Sensor<'a> {
    #[wire(1)]
    name: &'a str,
    #[wire(2)]
    unit: Open<Unit>,
}

#[derive(View, Visit)]
enum Action<'a> {
    #[wire(4)]
    Read(&'a Sensor<'a>),
    #[wire(5)]
    Reset(bool),
}

#[derive(View, Visit)]
struct Request<'a> {
    #[wire(1, required)]
    id: u32,
    #[wire(2, sint)]
    samples: &'a [i32],
    #[wire(3)]
    gains: &'a [(&'a str, i32)],
    #[wire(oneof)]
    action: Option<Action<'a>>,
}

#[derive(Encode)]
struct Calibrated {
    #[wire(2)]
    unit: Edit<Unit>,
}

#[derive(Encode)]
struct Reply<S, I> {
    #[wire(1)]
    id: u32,
    #[wire(2)]
    sensor: Option<S>,
    #[wire(3, sint)]
    scaled: Iter<I>,
}

fn answer(request: &[u8], reply: &mut [u8]) -> Result<usize> {
    let request = RequestView::parse(request)?;
    request.validate()?;
    let (sensor, gain) = match request.action()? {
        Some(ActionView::Read(sensor)) => (Some(sensor), request.gains().get(sensor.name()?)?),
        Some(ActionView::Reset(_)) | None => (None, None),
    };
    let unit = Edit::Set(Unit::Kelvin);
    let samples = request.samples()?.iter();
    Reply {
        id: request.id(),
        sensor: sensor.map(|sensor| patch(sensor, Calibrated { unit })),
        scaled: Iter(samples.map(move |sample| sample.saturating_mul(gain.unwrap_or(1)))),
    }
    .encode_to_slice(reply)
}

/// Answers the first `len` bytes of `request`, and gives the length of the reply or -1.
#[unsafe(no_mangle)]
pub extern "C" fn firmware_answer(request: &[u8; 256], len: u8, reply: &mut [u8; 256]) -> isize {
    answer(&request[..len.into()], reply).map_or(-1, |len| len as isize)
}

struct Peak(i32);

impl ActionVisitor<'_> for Peak {}

impl RequestVisitor<'_> for Peak {
    fn samples(&mut self, sample: i32) -> Result<()> {
        self.0 = self.0.max(sample);
        Ok(())
    }
}

/// The highest sample above zero in the first `len` bytes of `request`, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn firmware_peak(request: &[u8; 256], len: u8) -> i32 {
    let mut peak = Peak(0);
    let outcome =
        Unread::<Request>::new(&request[..len.into()]).and_then(|request| request.visit(&mut peak));
    outcome.map_or(-1, |()| peak.0)
}

/// Whether two requests of `len` bytes ask for the same.
#[unsafe(no_mangle)]
pub extern "C" fn firmware_is_repeat(last: &[u8; 256], next: &[u8; 256], len: u8) -> bool {
    let parse = |request| RequestView::parse(request).ok().map(ByValue);
    parse(&last[..len.into()]).is_some_and(|last| Some(last) == parse(&next[..len.into()]))
}

#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

#[test]
fn answers_a_request_and_refuses_a_cut_one() {
    let bytes = b"\x08\x07\x12\x02\x02\x03\x1a\x05\x0a\x01t\x10\x03\x22\x03\x0a\x01t";
    let (mut request, mut reply) = ([0; 256], [0; 256]);
    request[..18].copy_from_slice(bytes);
    assert_eq!(firmware_answer(&request, 18, &mut reply), 13);
    assert_eq!(
        &reply[..13],
        b"\x08\x07\x12\x05\x0a\x01t\x10\x01\x1a\x02\x06\x0b"
    );
    assert_eq!(firmware_answer(&request, 17, &mut reply), -1);
    assert_eq!([18, 17].map(|len| firmware_peak(&request, len)), [1, -1]);
}

#[test]
fn sorts_a_map_of_more_than_one_batch_with_no_heap() {
    let request = |keys: Vec<u8>| {
        let entries = keys.iter().flat_map(|&key| [0x1a, 3, 0x0a, 1, key]);
        let mut bytes = Vec::from_iter([0x08, 7].into_iter().chain(entries));
        bytes.resize(256, 0);
        <[u8; 256]>::try_from(bytes).unwrap()
    };
    let backwards = request((1..=50).rev().collect());
    assert!(firmware_is_repeat(
        &backwards,
        &request((1..=50).collect()),
        252
    ));
    assert!(!firmware_is_repeat(
        &backwards,
        &request((1..50).chain([51]).collect()),
        252
    ));
}
