//! The C expression by which a catalogue numbers its forms.

use super::size_of;

/// It bounds the depth of an expression too. Cornish, which has the longest, takes about half.
const MOST_BYTES: usize = 1000;

type Operation = fn(u64, u64) -> Option<u64>;

/// Each operator's sign and precedence. A sign comes before any that it starts with.
const OPERATORS: [(&str, u8, Operation); 13] = [
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("==", 3, |a, b| Some((a == b).into())),
    ("!=", 3, |a, b| Some((a != b).into())),
    ("<=", 4, |a, b| Some((a <= b).into())),
    (">=", 4, |a, b| Some((a >= b).into())),
    ("<", 4, |a, b| Some((a < b).into())),
    (">", 4, |a, b| Some((a > b).into())),
    ("+", 5, |a, b| Some(a.wrapping_add(b))),
    ("-", 5, |a, b| Some(a.wrapping_sub(b))),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, u64::checked_div),
    ("%", 6, u64::checked_rem),
];

#[derive(Debug)]
pub(crate) enum Formula {
    Count,
    Number(u64),
    Not(Box<Self>),
    Binary(Operation, Box<[Self; 2]>),
    Choice(Box<[Self; 3]>),
}

impl Formula {
    /// Reads `nplurals=2; plural=n != 1;`. There is none in a template's field, which is not filled in.
    pub(crate) fn from_header(field: &str) -> Result<Option<Self>, &'static str> {
        if field.len() > MOST_BYTES {
            return Err("has over 1,000 bytes");
        }
        let mut settings = field.split(';').filter_map(|setting| setting.split_once('='));
        match settings.find(|(name, _)| name.trim() == "plural").map(|(_, text)| text.trim()) {
            None | Some("EXPRESSION") => Ok(None),
            Some(text) => {
                let mut parser = Parser(text);
                let formula = parser.choice().filter(|_| parser.0.is_empty());
                formula.map(Some).ok_or("is not an expression of `n`")
            }
        }
    }

    /// `None` after a division by zero.
    pub(crate) fn form(&self, count: i128) -> Option<usize> {
        self.value(size_of(count))?.try_into().ok()
    }

    fn value(&self, n: u64) -> Option<u64> {
        match self {
            Self::Count => Some(n),
            Self::Number(number) => Some(*number),
            Self::Not(inner) => Some((inner.value(n)? == 0).into()),
            Self::Binary(operation, sides) => operation(sides[0].value(n)?, sides[1].value(n)?),
            Self::Choice(parts) => parts[if parts[0].value(n)? != 0 { 1 } else { 2 }].value(n),
        }
    }
}

/// What is left to read. It never starts with a space.
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn take(&mut self, sign: &str) -> bool {
        self.0.strip_prefix(sign).map(|rest| self.0 = rest.trim_start()).is_some()
    }

    fn choice(&mut self) -> Option<Formula> {
        let test = self.binary(0)?;
        if !self.take("?") {
            return Some(test);
        }
        let then = self.choice().filter(|_| self.take(":"))?;
        Some(Formula::Choice([test, then, self.choice()?].into()))
    }

    fn binary(&mut self, above: u8) -> Option<Formula> {
        let mut left = self.operand()?;
        while let Some(&(_, precedence, operation)) =
            OPERATORS.iter().find(|&&(sign, precedence, _)| precedence > above && self.take(sign))
        {
            left = Formula::Binary(operation, [left, self.binary(precedence)?].into());
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Formula> {
        if self.take("n") {
            Some(Formula::Count)
        } else if self.take("!") {
            Some(Formula::Not(self.operand()?.into()))
        } else if self.take("(") {
            self.choice().filter(|_| self.take(")"))
        } else {
            let digits = self.0.split(|letter: char| !letter.is_ascii_digit()).next()?;
            self.take(digits);
            digits.parse().ok().map(Formula::Number)
        }
    }
}
