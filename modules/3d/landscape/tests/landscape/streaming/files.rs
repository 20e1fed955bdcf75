use glam::{DVec2, dvec2};
use warpweft_landscape::streaming::{Border, Catalog, Region};

pub(super) const RUIN: &str = include_str!("ruin.json");

#[test]
fn an_outline_is_at_zero_inside_else_at_its_nearest_edge_and_empty_is_infinitely_far() {
    let corners = [[0.0, 0.0], [10.0, 0.0], [10.0, 4.0], [4.0, 4.0], [4.0, 10.0], [0.0, 10.0]];
    let mut bent = Border(corners.map(DVec2::from).into());
    for _ in 0..2 {
        let places = [[2.0, 4.0], [7.0, 5.0], [-3.0, 4.0], [13.0, -4.0]];
        assert_eq!(places.map(|at| bent.distance(at.into())), [0.0, 1.0, 3.0, 5.0]);
        bent.0.reverse();
    }
    assert_eq!(Border(vec![dvec2(3.0, 4.0)]).distance(DVec2::ZERO), 5.0);
    assert_eq!(Border::default().distance(DVec2::ZERO), f64::INFINITY);
}

#[test]
fn a_region_reads_alike_however_it_was_saved_and_after_it_is_written() {
    let region = Region::from_json(RUIN.as_bytes()).unwrap();
    assert_eq!((region.features.len(), region.kits[0].scale, region.kits[1].scale), (3, 1.0, 2.0));
    let marked = format!("\u{feff}{}", RUIN.replace('\n', "\r\n"));
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, marked.into_bytes(), serde_json::to_vec(&region).unwrap()] {
        assert_eq!(Region::from_json(&bytes).as_ref(), Ok(&region));
    }
}

#[test]
fn a_bad_region_file_names_its_field() {
    let faults = [
        (
            r#""radius": 80"#,
            r#""radius": "80""#,
            "line 5, column 44: `features[0].hill.radius`: invalid type",
        ),
        (
            r#""radius": 80"#,
            r#""radius": -1"#,
            "`features[0].hill.radius` is -1; make it from 0.01 to",
        ),
        (r#""radius": 80"#, r#""radius": 1e39"#, "`features[0].hill.radius`"),
        (r#""radius": 80, "#, "", "`features[0].hill`: missing field `radius`"),
        (r#""radius": 80"#, r#""raduis": 80"#, "`features[0].hill.raduis`: unknown field"),
        (
            r#""hill""#,
            r#""mound""#,
            "`features[0]`: unknown variant `mound`, expected one of `hill`",
        ),
        (
            r#""seed": 4"#,
            r#""octaves": 99"#,
            "`features[1].noise.octaves` is 99; make it from 1 to 16",
        ),
        ("[40, 70]", "[70, 40]", "`features[1].noise.mask.fall[1]` is 40; make it from 70"),
        (r#""fall""#, r#""rise""#, "`features[1].noise.mask` needs a `fall`"),
        ("[[0, 0], [30, 40]]", "[]", "`paths[0].line` has 0 items"),
        ("[30, 40]", "[30, 0, 40]", "`paths[0].line[1]`"),
        ("[50, 50]", "[50, 1e12]", "`outline[2][1]` is 1000000000000"),
        (r#""rock": {}"#, r#""rock": { "width": 1e6 }"#, "`kits[2].kit.rock.width` is 1000000"),
        (r#""rock": {}"#, r#""rock": { "wide": 1 }"#, "`kits[2].kit.rock.wide`: unknown field"),
        ("1.5", "90", "`kits[1].yaw` is 90; make it from -7 to 7, in radians"),
        (r#""paths""#, r#""roads""#, "`roads`: unknown field"),
        (
            r#""version": 1"#,
            r#""caves": [], "version": 2"#,
            "`version` is 2, and this game reads 1",
        ),
        (r#""version": 1"#, r#""version": "1""#, "`version` must be the number 1"),
        (r#""version": 1,"#, "", "`version` is missing; make it 1"),
        (r#""paths""#, r#"// "paths""#, "JSON has no comments"),
    ];
    for (good, bad, message) in faults {
        let error = Region::from_json(RUIN.replacen(good, bad, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(message), "{bad}: {error}");
    }
    assert!((0..RUIN.len() - 2).all(|cut| Region::from_json(&RUIN.as_bytes()[..cut]).is_err()));
}

#[test]
fn a_region_that_would_make_each_sample_slow_is_refused() {
    let ridge =
        format!(r#"{{"ridge": {{"line": {:?}, "radius": 1, "height": 1}}}}"#, [[0, 0]; 1000]);
    let file = format!(r#"{{"version": 1, "features": [{}]}}"#, [&*ridge; 5].join(","));
    let error = Region::from_json(file.as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "`features` have 5000 points in all; keep to 4096");
}

#[test]
fn a_catalog_lists_each_file_once() {
    let entry = r#"{ "file": "a.json", "outline": [[1, 2]] }"#;
    let read = |list: &str| {
        Catalog::from_json(format!(r#"{{ "version": 1, "regions": [{list}] }}"#).as_bytes())
    };
    assert_eq!(read(entry), Ok(Catalog::default().with_region("a.json", [dvec2(1.0, 2.0)])));
    let error = read(&[entry; 2].join(",")).unwrap_err();
    assert!(error.to_string().starts_with("`regions[1].file` is listed already"), "{error}");
}
