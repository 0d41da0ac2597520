//! Between days since 1970 and dates of the Gregorian calendar.

/// Days from the start of 1970 to the start of a month, which may be the 13th.
///
/// Years are taken to start in March. That puts the leap day last, and the other months' lengths
/// in a pattern of 153 days to five months.
pub(super) fn days_until(year: i64, month: i64) -> i64 {
    let (year, month) = if month < 3 {
        (year - 1, month + 9)
    } else {
        (year, month - 3)
    };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (month * 153 + 2) / 5 - 719_468
}

/// The year, month and day that lie this many days after the start of 1970.
pub(super) fn date(days: i64) -> (i64, i64, i64) {
    // Both guesses are the answer or one more.
    let mut year = 1970 + ((days + 2) * 400).div_euclid(146_097);
    year -= i64::from(days < days_until(year, 1));
    let mut month = ((days - days_until(year, 1)) / 29 + 1).min(12);
    month -= i64::from(days < days_until(year, month));
    (year, month, days - days_until(year, month) + 1)
}
