//! Aseprite exports the line breaks and tabs of user data as they are, which JSON does not allow.

const KEY: &str = r#""data": ""#;

/// Escapes those. Each line break is put back after its string, so that an error's line is the file's.
pub(super) fn user_data(json: &str) -> String {
    let (mut escaped, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(key) = rest.find(KEY) {
        let (before, from_text) = rest.split_at(key + KEY.len());
        let Some(end) = closing_quote(from_text) else { break };
        let (text, after) = from_text.split_at(end + 1);
        escaped += before;
        escaped += &text.replace('\r', "").replace('\n', r"\n").replace('\t', r"\t");
        escaped.extend(text.matches('\n'));
        rest = after;
    }
    escaped + rest
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}
