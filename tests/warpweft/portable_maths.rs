//! Simulations take from `math` every function whose result differs between platforms.

use crate::workspace::{Role, packages};

/// Methods of `f32` and `f64`. Even `powi` may round as it likes.
const UNPORTABLE: [&str; 25] = [
    "sin", "cos", "tan", "sin_cos", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh",
    "asinh", "acosh", "atanh", "exp", "exp2", "exp_m1", "ln", "ln_1p", "log2", "log10", "powf",
    "powi", "hypot", "cbrt",
];
/// What makes nothing but samples and pictures.
const EXEMPT: [&str; 2] = ["modules/shared/audio/src", "examples/arena/src/view"];

fn unportable_calls(text: &str) -> Vec<&'static str> {
    let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or(text);
    let code = product.lines().filter(|line| !line.trim_start().starts_with("//"));
    let is_call = |line: &str, name: &str| {
        let paths = ["f32", "f64"].map(|float| format!("{float}::{name}"));
        let mut words = line.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
        line.contains(&format!(".{name}(")) || words.any(|word| paths.iter().any(|it| it == word))
    };
    code.flat_map(|line| {
        UNPORTABLE.into_iter().filter(move |name| line.contains(name) && is_call(line, name))
    })
    .collect()
}

#[test]
fn no_simulation_calls_the_platforms_maths() {
    let mut found = Vec::new();
    for package in packages()
        .iter()
        .filter(|it| matches!(it.role, Role::Runtime | Role::Module | Role::Example))
    {
        for (path, text) in &package.sources {
            let is_exempt =
                path.ancestors().any(|above| EXEMPT.iter().any(|it| above.ends_with(it)));
            if !is_exempt && !path.ends_with("tests.rs") {
                let calls = unportable_calls(text).into_iter();
                found.extend(calls.map(|name| format!("{} calls `{name}`", path.display())));
            }
        }
    }
    assert_eq!(found, [""; 0], "use `math`, or multiply");
}

#[test]
fn a_method_or_a_path_is_found_and_a_call_of_math_is_not() {
    let text = "let a = x.sin() + math::cos(x); // x\n// x.tan()\nxs.map(f64::exp2).map(math::ln)";
    assert_eq!(unportable_calls(text), ["sin", "exp2"]);
}
