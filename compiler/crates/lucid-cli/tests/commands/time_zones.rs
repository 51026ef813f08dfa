//! The `time` module under `$TZ`. The zones are spelt out as POSIX rules, so that no database is needed.

use crate::sandbox::{Finish, Sandbox, engines};

const PROGRAM: &str = r#"import time
print(time.timezone, time.altzone, time.daylight, time.tzname[0], time.tzname[1])
for seconds in [1700000000, 1720000000]:
    moment = time.localtime(seconds)
    print(time.strftime("%F %T %Z %z %s", moment), moment.tm_isdst, time.mktime(moment), time.ctime(seconds))
print(time.mktime(time.strptime("2024-07-01 12", "%Y-%m-%d %H")))
"#;

/// What CPython 3.13 prints in each zone.
const ZONES: &[(&str, &str)] = &[
    (
        "KST-9",
        "\
-32400 -32400 0 KST KST
2023-11-15 07:13:20 KST +0900 1700000000 0 1700000000.0 Wed Nov 15 07:13:20 2023
2024-07-03 18:46:40 KST +0900 1720000000 0 1720000000.0 Wed Jul  3 18:46:40 2024
1719802800.0
",
    ),
    (
        "EST5EDT,M3.2.0,M11.1.0",
        "\
18000 14400 1 EST EDT
2023-11-14 17:13:20 EST -0500 1700000000 0 1700000000.0 Tue Nov 14 17:13:20 2023
2024-07-03 05:46:40 EDT -0400 1720000000 1 1720000000.0 Wed Jul  3 05:46:40 2024
1719849600.0
",
    ),
    (
        "ACST-9:30ACDT,M10.1.0,M4.1.0/3",
        "\
-34200 -37800 1 ACST ACDT
2023-11-15 08:43:20 ACDT +1030 1700000000 1 1700000000.0 Wed Nov 15 08:43:20 2023
2024-07-03 19:16:40 ACST +0930 1720000000 0 1720000000.0 Wed Jul  3 19:16:40 2024
1719801000.0
",
    ),
];

#[test]
fn local_times_follow_the_zone() {
    let sandbox = Sandbox::with(&[("zone.lucid", PROGRAM)]);
    for engine in engines() {
        for (zone, expected) in ZONES {
            sandbox.lucid(engine).arg("zone.lucid").env("TZ", zone).finish().prints(expected);
        }
    }
}
