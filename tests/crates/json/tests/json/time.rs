//! `Timestamp` and `Duration`.

use std::time::{self, SystemTime};

use wireview::json;
use wireview::well_known::{Duration, Timestamp};

use crate::{again, refusal};

#[test]
fn dates_agree_with_counting_day_by_day() {
    let mut seconds = -62_135_596_800;
    for year in 1..=9999 {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let lengths = [
            31,
            28 + i64::from(is_leap),
            31,
            30,
            31,
            30,
            31,
            31,
            30,
            31,
            30,
            31,
        ];
        for (month, len) in (1..).zip(lengths) {
            // Both ends of each year, and of each month in some.
            if matches!(month, 1 | 12) || year % 25 == 0 {
                let ends = [
                    (1, "00:00:00", seconds),
                    (len, "23:59:59", seconds + len * 86_400 - 1),
                ];
                for (day, time, seconds) in ends {
                    let text = format!("\"{year:04}-{month:02}-{day:02}T{time}Z\"");
                    let stamp = Timestamp { seconds, nanos: 0 };
                    assert_eq!(json::to_string(&stamp).unwrap(), text);
                    assert_eq!(json::from_str::<Timestamp>(&text).unwrap(), stamp);
                }
            }
            seconds += len * 86_400;
        }
    }
    assert_eq!(seconds, 253_402_300_800);
}

#[test]
fn offsets_become_utc_and_decimals_come_in_threes() {
    for (given, printed) in [
        ("1970-01-01T00:00:00.1+01:30", "1969-12-31T22:30:00.100Z"),
        (
            "2024-02-28T23:00:00.0001-02:00",
            "2024-02-29T01:00:00.000100Z",
        ),
        (
            "2000-01-01T00:00:00.0000001Z",
            "2000-01-01T00:00:00.000000100Z",
        ),
        ("2000-01-01T00:00:00.000Z", "2000-01-01T00:00:00Z"),
    ] {
        assert_eq!(
            again::<Timestamp>(&format!("{given:?}")),
            format!("{printed:?}")
        );
    }
}

#[test]
fn malformed_timestamps_are_refused() {
    for text in [
        "",
        "2023-02-29T00:00:00Z",
        "1900-02-29T00:00:00Z",
        "2023-13-01T00:00:00Z",
        "2023-00-01T00:00:00Z",
        "2023-01-00T00:00:00Z",
        "2023-01-01T24:00:00Z",
        "2023-01-01T00:60:00Z",
        "2023-01-01T00:00:60Z",
        "2023-01-01t00:00:00Z",
        "2023-01-01T00:00:00z",
        "2023-01-01T00:00:00",
        "2023-1-01T00:00:00Z",
        "2023-01-01T00:00:00.Z",
        "2023-01-01T00:00:00.0000000001Z",
        "2023-01-01T00:00:00+0100",
        "2023-01-01T00:00:00+25:00",
        "2023-01-01T00:00:00+01:00Z",
        "2023-01-01T00:00:é Z",
        "0001-01-01T00:00:00+00:01",
        "9999-12-31T23:59:59-00:01",
        "+023-01-01T00:00:00Z",
    ] {
        assert!(refusal::<Timestamp>(&format!("{text:?}")).starts_with("expected a time"));
    }
}

#[test]
fn durations_keep_their_sign() {
    for (text, seconds, nanos) in [
        ("0s", 0, 0),
        ("-0.500s", 0, -500_000_000),
        ("1.000340012s", 1, 340_012),
        ("-315576000000.999999999s", -315_576_000_000, -999_999_999),
    ] {
        let span = Duration { seconds, nanos };
        assert_eq!(json::to_value(&span).unwrap(), text);
        assert_eq!(
            json::from_value::<Duration>(json::Value::from(text)).unwrap(),
            span
        );
    }
    for text in [
        "1",
        "s",
        "-s",
        "--1s",
        "+-1s",
        ".s",
        "1..s",
        "1.5.s",
        "1e3s",
        "1.-5s",
        "315576000001s",
        "99999999999999999999s",
    ] {
        assert!(refusal::<Duration>(&format!("{text:?}")).starts_with("expected a duration"));
    }
}

#[test]
fn a_duration_may_have_a_point_and_no_decimals() {
    assert_eq!(again::<Duration>(r#""1.s""#), r#""1s""#);
    assert_eq!(again::<Duration>(r#""-20.s""#), r#""-20s""#);
}

#[test]
fn invalid_values_neither_print_nor_convert() {
    for (seconds, nanos) in [
        (-62_135_596_801, 0),
        (253_402_300_800, 0),
        (0, -1),
        (0, 1_000_000_000),
        (i64::MIN, i32::MIN),
    ] {
        let stamp = Timestamp { seconds, nanos };
        assert!(
            json::to_string(&stamp).is_err() && SystemTime::try_from(stamp).is_err(),
            "{stamp:?}"
        );
    }
    for (seconds, nanos) in [
        (315_576_000_001, 0),
        (1, -1),
        (-1, 1),
        (0, 1_000_000_000),
        (i64::MIN, i32::MIN),
    ] {
        let span = Duration { seconds, nanos };
        assert!(
            json::to_string(&span).is_err() && time::Duration::try_from(span).is_err(),
            "{span:?}"
        );
    }
}

#[test]
fn standard_types_convert_both_ways() {
    let span = time::Duration::new(5, 7);
    assert_eq!(
        span.try_into(),
        Ok(Duration {
            seconds: 5,
            nanos: 7
        })
    );
    assert_eq!(
        Duration {
            seconds: 5,
            nanos: 7
        }
        .try_into(),
        Ok(span)
    );
    assert!(
        time::Duration::try_from(Duration {
            seconds: 0,
            nanos: -1
        })
        .is_err()
    );
    let epoch = SystemTime::UNIX_EPOCH;
    for (time, seconds, nanos) in [(epoch + span, 5, 7), (epoch - span, -6, 999_999_993)] {
        assert_eq!(time.try_into(), Ok(Timestamp { seconds, nanos }));
        assert_eq!(Timestamp { seconds, nanos }.try_into(), Ok(time));
    }
    assert!(Timestamp::try_from(epoch + time::Duration::from_secs(253_402_300_800)).is_err());
}
