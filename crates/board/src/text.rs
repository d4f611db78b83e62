/// A stranger's text, cut to `limit` characters, without any that could break a line, hide or reorder text.
pub(crate) fn plain(text: &str, limit: usize) -> String {
    let mut kept = text.chars().filter(|&c| !c.is_control() && !is_format(c));
    let mut plain: String = kept.by_ref().take(limit).collect();
    plain.extend(kept.next().map(|_| '…'));
    plain
}

/// Direction marks, zero-width characters, line and paragraph separators, and tags.
fn is_format(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn text_loses_its_controls_and_its_excess() {
        assert_eq!(plain("a\u{1b}[2J\n\u{202e}b\u{2066}é\u{9b}", 20), "a[2Jbé");
        assert_eq!(plain("ééé", 3), "ééé");
        assert_eq!(plain("éééé", 3), "ééé…");
    }
}
