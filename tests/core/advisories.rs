//! OSV's records, as files and fetched.

use relsift::Format;
use relsift::internal::engine::{Request, Response, Sharing};
use serde_json::{Value, json};

use crate::links;
use crate::mock::*;
use crate::support::*;

const NOTES: &str = "## [1.2.0](https://github.com/example/moor/compare/v1.1.0...v1.2.0)\n- Tow\n\n### CVE-2099-0001: A leak\nAffected Versions:\n- moor <= v1.1.0\n\nFixed Versions:\n- moor v1.2.0\n\n## 1.1.0\n- Moor\n## 1.0.0\n- First";
const UPGRADE: &str = "from:1.1.0 to:1.2.0";

pub fn record(id: &str, alias: &str, package: &str, events: Value) -> Value {
    json!({ "id": id, "modified": "2099-01-01T00:00:00Z", "aliases": [alias], "summary": "A made-up flaw",
        "affected": [{ "package": { "name": package, "ecosystem": "crates.io" }, "ranges": [{ "type": "SEMVER", "events": events }] }] })
}

pub fn fixed_in(id: &str, alias: &str, fix: &str) -> Value {
    record(
        id,
        alias,
        "moor",
        json!([{ "introduced": "0" }, { "fixed": fix }]),
    )
}

fn report(records: &[Value]) -> Value {
    ask(
        &[
            ("CHANGELOG.md", NOTES),
            ("osv.json", &json!(records).to_string()),
        ],
        UPGRADE,
    )["upgrade"]
        .clone()
}

#[test]
fn one_flaw_is_one_row_and_open_if_any_source_says_so() {
    let report = report(&[
        fixed_in("GO-1", "GHSA-aaaa-bbbb-cccc", "1.2.0"),
        fixed_in("GHSA-aaaa-bbbb-cccc", "CVE-2099-0001", "1.2.1"),
    ]);
    assert_eq!(column(&report["advisories"], "id"), ["CVE-2099-0001"]);
    assert_eq!(strings(&report["open_cves"]), ["CVE-2099-0001"]);
    assert_eq!(
        report["advisories"][0]["explanation"],
        "The sources disagree: 1.2.0 is affected according to OSV’s GHSA-aaaa-bbbb-cccc, and not according to the changelog. First fixed on 1.2 in 1.2.1."
    );
    assert_eq!(report["advisory_database"], true);
}

#[test]
fn withdrawn_records_and_other_packages_count_for_nothing() {
    let mut withdrawn = fixed_in("X-1", "CVE-2099-0002", "9.0.0");
    withdrawn["withdrawn"] = "2099-01-02T00:00:00Z".into();
    let mut look_alike = fixed_in("X-3", "CVE-2099-0004", "9.0.0");
    look_alike["references"] = json!([{ "url": "https://github.com/stranger/moor/issues/1" }]);
    let report = report(&[
        withdrawn,
        record(
            "X-2",
            "CVE-2099-0003",
            "tow",
            json!([{ "introduced": "0" }]),
        ),
        look_alike,
    ]);
    assert_eq!(
        (&report["open_cves"], &report["advisory_database"]),
        (&json!([]), &json!(false))
    );
}

#[test]
fn the_lowest_release_that_closes_all_that_can_be_closed() {
    let mut rated = record(
        "X-2",
        "CVE-2099-0003",
        "moor",
        json!([{ "fixed": "1.2.3" }, { "introduced": "1.3.0" }, { "introduced": "0" }, { "fixed": "1.3.2" }]),
    );
    rated["severity"] =
        json!([{ "type": "CVSS_V3", "score": "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" }]);
    let report = report(&[
        fixed_in("X-1", "CVE-2099-0002", "1.3.0"),
        rated,
        record(
            "X-3",
            "CVE-2099-0004",
            "moor",
            json!([{ "introduced": "1.2.0" }]),
        ),
    ]);
    assert_eq!(report["closes_all"], "1.3.2");
    assert_eq!(strings(&report["reopened_cves"]), ["CVE-2099-0004"]);
    assert_eq!(report["advisories"][1]["severity"], "Critical (9.8)");
    assert_eq!(report["advisories"][1]["fixed_in"], "1.2.3");
}

#[test]
fn a_link_carries_the_records() {
    let mut sender = engine(&[
        ("CHANGELOG.md", NOTES),
        (
            "osv.json",
            &fixed_in("X-1", "CVE-2099-0002", "1.3.0").to_string(),
        ),
    ]);
    let asked = Sharing {
        query: UPGRADE.into(),
        local: vec![1.into(), 2.into()],
        ..Sharing::default()
    };
    let Response::Share { offers, .. } = sender.answer(Request::Share(asked)) else {
        panic!()
    };
    for data in [offers.whole, offers.extract] {
        let shown = ask_engine(&mut links::open(&data.unwrap()).unwrap(), UPGRADE);
        assert_eq!(strings(&shown["upgrade"]["open_cves"]), ["CVE-2099-0002"]);
    }
}

#[test]
fn a_block_copied_from_a_page_is_read() {
    let text = "v1.1.0\nCVE-2099-0001: A leak\nIt leaks.\n\nAffected Versions:\n\nmoor moor = v1.0.0\nFixed Versions:\n\nmoor v1.1.0\nv1.0.0\nFirst launch";
    assert!(
        load(&[("a.txt", text)])
            .export("from:1.0.0", Format::Markdown)
            .unwrap()
            .text
            .contains("**Fixed: CVE-2099-0001**")
    );
}

fn fetch(second_page: fn() -> Answer) -> Run {
    Sandbox::with(&[("CHANGELOG.md", NOTES)]).run_against(&["--fetch", "-f", "json", "-q", UPGRADE, "CHANGELOG.md"], move |seen| match seen.address.as_str() {
        "api.deps.dev/v3/projects/github.com%2Fexample%2Fmoor:packageversions" => ok(json!({ "versions": [{ "versionKey": { "system": "CARGO", "name": "moor" } }, { "versionKey": { "system": "NPM", "name": "a-fork" } }] })),
        "api.osv.dev/v1/query" if seen.body.contains("page_token") => second_page(),
        "api.osv.dev/v1/query" => ok(json!({ "vulns": [fixed_in("X-1", "CVE-2099-0002", "1.3.0")], "next_page_token": "2" })),
        _ => status(404, ""),
    })
}

#[test]
fn the_command_fetches_every_page_and_names_no_version() {
    let run = fetch(|| ok(json!({ "vulns": [fixed_in("X-2", "CVE-2099-0003", "1.3.0")] })));
    assert_eq!(
        strings(&run.json()["upgrade"]["open_cves"]),
        ["CVE-2099-0002", "CVE-2099-0003"]
    );
    assert_eq!(run.json()["upgrade"]["advisory_database"], true);
    assert!(run.errors.contains("Asks api.deps.dev"));
    assert!(
        run.seen.len() == 3
            && run
                .seen
                .iter()
                .all(|seen| !seen.body.contains("1.2") && seen.token.is_none())
    );
}

#[test]
fn a_partial_reply_is_kept_but_is_no_consultation() {
    for second_page in [|| status(500, ""), || ok("<html>")] {
        let report = fetch(second_page).json()["upgrade"].clone();
        assert_eq!(
            (
                strings(&report["open_cves"]).len(),
                &report["advisory_database"]
            ),
            (1, &json!(false))
        );
    }
}

#[test]
fn without_leave_nothing_is_sent_and_a_folder_of_records_is_read() {
    let files = [
        ("CHANGELOG.md", NOTES),
        (
            "osv/X-1.json",
            &fixed_in("X-1", "CVE-2099-0002", "1.3.0").to_string(),
        ),
    ];
    let run = Sandbox::with(&files).run(&["-f", "json", "-q", UPGRADE, "CHANGELOG.md", "osv"]);
    assert!(run.seen.is_empty());
    assert_eq!(
        strings(&run.json()["upgrade"]["open_cves"]),
        ["CVE-2099-0002"]
    );
}
